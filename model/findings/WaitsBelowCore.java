import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Gate;
import staging.Stage;

/** Refutes NoWaitBelowCore: the core size grows just before a task is queued. */
public final class WaitsBelowCore {
    public static void main(String[] args) {
        Gate beforeOffer = new Gate();
        @SuppressWarnings("serial")
        LinkedBlockingQueue<Runnable> queue = new LinkedBlockingQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                beforeOffer.pass();
                return super.offer(task);
            }
        };
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 2, 0, TimeUnit.SECONDS, queue);

        pool.execute(Stage.ENDLESS);
        CompletableFuture<Void> second = Stage.inBackground(() -> pool.execute(Stage.NOTHING));
        beforeOffer.awaitArrival();  // The submitter has seen a pool at its core size.
        pool.setCorePoolSize(2);     // The setter sees an empty queue, and starts nobody.
        beforeOffer.open();
        second.join();

        Stage.conclude("core 2, 1 worker, 1 queued", "core %d, %d worker, %d queued",
                pool.getCorePoolSize(), pool.getPoolSize(), queue.size());
    }
}
