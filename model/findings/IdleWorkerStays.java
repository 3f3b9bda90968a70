import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Gate;
import staging.Stage;

/** Refutes SurplusWorkerRetires: a worker chose to wait with no time-out before the pool grew. */
public final class IdleWorkerStays {
    public static void main(String[] args) throws InterruptedException {
        Gate beforeTake = new Gate();
        Gate inTask = new Gate();
        @SuppressWarnings("serial")
        SynchronousQueue<Runnable> queue = new SynchronousQueue<>() {
            @Override
            public Runnable take() throws InterruptedException {
                beforeTake.pass();
                return super.take();
            }
        };
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 2, 1, TimeUnit.MILLISECONDS, queue);

        pool.execute(Stage.NOTHING);
        beforeTake.awaitArrival();    // The only worker is a core worker, so it calls take.
        pool.execute(inTask::pass);   // It is not waiting yet, so a second worker starts.
        inTask.awaitArrival();
        beforeTake.open();
        Thread.sleep(500);            // Five hundred keep-alives.

        Stage.conclude("core 1, 2 workers, 1 active", "core %d, %d workers, %d active",
                pool.getCorePoolSize(), pool.getPoolSize(), pool.getActiveCount());
    }
}
