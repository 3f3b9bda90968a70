import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Gate;
import staging.Stage;

/** Refutes RejectsOnlyWhenSaturated: the only worker is between two tasks. */
public final class RejectedWhileIdle {
    public static void main(String[] args) {
        Gate beforeTake = new Gate();
        @SuppressWarnings("serial")
        SynchronousQueue<Runnable> queue = new SynchronousQueue<>() {
            @Override
            public Runnable take() throws InterruptedException {
                beforeTake.pass();
                return super.take();
            }
        };
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, queue);

        pool.execute(Stage.NOTHING);
        beforeTake.awaitArrival();  // Its task has ended, and it is not yet waiting for the next.
        boolean rejected = false;
        try {
            pool.execute(Stage.NOTHING);
        } catch (RejectedExecutionException expected) {
            rejected = true;
        }

        Stage.conclude("rejected: true, 0 active", "rejected: %b, %d active",
                rejected, pool.getActiveCount());
    }
}
