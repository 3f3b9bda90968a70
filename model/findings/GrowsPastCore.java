import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Breakpoint;
import staging.Gate;
import staging.Stage;

/** Refutes UnboundedStaysAtCore: a dead worker is replaced twice, and two tasks run at once. */
public final class GrowsPastCore {
    public static void main(String[] args) throws Exception {
        Gate leaving = Breakpoint.beforeRead(GrowsPastCore.class, "processWorkerExit", "mainLock");
        Gate inSecond = new Gate();
        Gate inThird = new Gate();
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> { });
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(1, 2, 1, TimeUnit.DAYS, new LinkedBlockingQueue<>());

        pool.execute(() -> {
            throw new IllegalStateException();
        });
        leaving.awaitArrival();        // The worker is no longer counted,
        pool.execute(inSecond::pass);  // so the submitter starts one.
        pool.execute(inThird::pass);
        leaving.open();                // The dead worker starts its own replacement too.
        inSecond.awaitArrival();
        inThird.awaitArrival();

        Stage.conclude("core 1, 2 tasks running", "core %d, %d tasks running",
                pool.getCorePoolSize(), pool.getActiveCount());
    }
}
