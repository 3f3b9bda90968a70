import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import staging.Breakpoint;
import staging.Gate;
import staging.Stage;

/** R13: the core size falls to 0 during a schedule, and the timer gets no worker. */
public final class TimerWithoutWorker {
    public static void main(String[] args) throws Exception {
        Gate beforeBound =
                Breakpoint.beforeRead(TimerWithoutWorker.class, "addWorker", "corePoolSize");
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1);

        CompletableFuture<Void> submit = Stage.inBackground(() -> pool.submit(Stage.NOTHING));
        beforeBound.awaitArrival();  // ensurePrestart has chosen the core size as its bound.
        pool.setCorePoolSize(0);
        beforeBound.open();
        submit.join();
        pool.shutdown();

        Stage.conclude("1 queued, 0 workers, terminated: false",
                "%d queued, %d workers, terminated: %b",
                pool.getQueue().size(), pool.getPoolSize(), pool.isTerminated());
    }
}
