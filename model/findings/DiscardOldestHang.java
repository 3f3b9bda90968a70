import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Gate;
import staging.Stage;

/** R2: the policy empties the queue after shutdown, and the last worker waits for ever. */
public final class DiscardOldestHang {
    public static void main(String[] args) throws InterruptedException {
        Gate inTask = new Gate();
        Gate beforePoll = new Gate();
        Gate beforeTake = new Gate();
        @SuppressWarnings("serial")
        ArrayBlockingQueue<Runnable> queue = new ArrayBlockingQueue<>(1) {
            @Override
            public Runnable poll() {
                beforePoll.pass();
                return super.poll();
            }

            @Override
            public Runnable take() throws InterruptedException {
                beforeTake.pass();
                return super.take();
            }
        };
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, queue,
                new ThreadPoolExecutor.DiscardOldestPolicy());

        pool.execute(inTask::pass);
        inTask.awaitArrival();
        pool.execute(Stage.NOTHING);
        CompletableFuture<Void> third = Stage.inBackground(() -> pool.execute(Stage.NOTHING));
        beforePoll.awaitArrival();  // The policy has seen a running pool.
        pool.shutdown();            // The worker is busy, so it is not interrupted.
        inTask.open();
        beforeTake.awaitArrival();  // It has seen a task in the queue, and goes to take it.
        beforePoll.open();
        third.join();               // The policy has discarded that task.
        beforeTake.open();

        boolean terminated = pool.awaitTermination(500, TimeUnit.MILLISECONDS);
        Stage.conclude("0 queued, 1 worker, terminated: false",
                "%d queued, %d worker, terminated: %b",
                queue.size(), pool.getPoolSize(), terminated);
    }
}
