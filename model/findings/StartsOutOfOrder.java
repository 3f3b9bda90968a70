import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import staging.Breakpoint;
import staging.Gate;
import staging.Stage;

/** Refutes StartsInOrder: after a task has thrown, C overtakes B on a single-thread executor. */
public final class StartsOutOfOrder {
    public static void main(String[] args) throws Exception {
        Gate leaving =
                Breakpoint.beforeRead(StartsOutOfOrder.class, "processWorkerExit", "mainLock");
        Gate inTask = new Gate();
        BlockingQueue<String> started = new LinkedBlockingQueue<>();
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> { });
        ExecutorService pool = Executors.newSingleThreadExecutor();

        pool.execute(() -> {
            started.add("A");
            inTask.pass();
            throw new IllegalStateException();
        });
        pool.execute(() -> started.add("B"));
        inTask.open();
        leaving.awaitArrival();                // The worker is no longer counted,
        pool.execute(() -> started.add("C"));  // so C becomes a new worker's first task.
        leaving.open();

        Stage.conclude("started A, C, B", "started %s, %s, %s",
                started.take(), started.take(), started.take());
    }
}
