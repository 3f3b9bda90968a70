import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Stage;

/** R8: a timer that is cancelled after a shutdown holds termination until it is due. */
public final class CancelledTimer {
    public static void main(String[] args) throws InterruptedException {
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1);
        Future<?> timer = pool.schedule(Stage.NOTHING, 1, TimeUnit.DAYS);
        pool.shutdown();
        timer.cancel(false);
        boolean terminated = pool.awaitTermination(100, TimeUnit.MILLISECONDS);

        Stage.conclude("cancelled: true, 1 queued, terminated: false",
                "cancelled: %b, %d queued, terminated: %b",
                timer.isCancelled(), pool.getQueue().size(), terminated);
    }
}
