import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Gate;
import staging.Stage;

/** R11: the interrupt of a cancel reaches the next task of a caller that runs tasks itself. */
public final class StrayInterrupt {
    public static void main(String[] args) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS,
                new SynchronousQueue<>(), new ThreadPoolExecutor.CallerRunsPolicy());
        Gate inTask = new Gate();
        FutureTask<Void> first = new FutureTask<>(inTask::pass, null);
        CompletableFuture<Boolean> secondIsInterrupted = new CompletableFuture<>();

        pool.execute(Stage.ENDLESS);  // The only worker is busy, so the caller runs the others.
        Stage.inBackground(() -> {
            pool.execute(first);
            pool.execute(() -> secondIsInterrupted.complete(Thread.interrupted()));
        });
        inTask.awaitArrival();
        first.cancel(true);
        inTask.open();

        Stage.conclude("the next task is interrupted: true", "the next task is interrupted: %b",
                secondIsInterrupted.join());
    }
}
