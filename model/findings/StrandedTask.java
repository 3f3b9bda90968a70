import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Gate;
import staging.Stage;

/** R1: an accepted task never runs, and the pool never terminates. */
public final class StrandedTask {
    public static void main(String[] args) {
        Gate inFactory = new Gate();
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(), worker -> {
                    inFactory.pass();
                    return new Thread(worker);
                });

        CompletableFuture<Void> first = Stage.inBackground(() -> pool.execute(Stage.NOTHING));
        inFactory.awaitArrival();     // The first submitter has reserved the only worker,
        pool.execute(Stage.NOTHING);  // so this task is queued.
        pool.shutdown();
        inFactory.open();             // The first submitter backs out, and is rejected.
        first.exceptionally(rejection -> null).join();

        Stage.conclude("1 queued, 0 workers, terminated: false",
                "%d queued, %d workers, terminated: %b",
                pool.getQueue().size(), pool.getPoolSize(), pool.isTerminated());
    }
}
