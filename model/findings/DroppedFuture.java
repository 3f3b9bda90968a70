import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Stage;

/** R4: the future of a discarded task never ends, so its waiters never wake. */
public final class DroppedFuture {
    public static void main(String[] args) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS,
                new SynchronousQueue<>(), new ThreadPoolExecutor.DiscardPolicy());

        pool.shutdown();
        Future<?> discarded = pool.submit(Stage.NOTHING);

        Stage.conclude("terminated: true, done: false", "terminated: %b, done: %b",
                pool.isTerminated(), discarded.isDone());
    }
}
