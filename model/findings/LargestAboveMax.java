import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Breakpoint;
import staging.Gate;
import staging.Stage;

/** Refutes LargestAtMostMax: a new worker joins the set before a retiring one has left it. */
public final class LargestAboveMax {
    public static void main(String[] args) throws Exception {
        Gate leaving =
                Breakpoint.beforeRead(LargestAboveMax.class, "processWorkerExit", "mainLock");
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(0, 1, 1, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>());

        pool.execute(Stage.NOTHING);
        leaving.awaitArrival();  // The worker has timed out, and is no longer counted.
        pool.execute(Stage.NOTHING);
        leaving.open();

        Stage.conclude("max 1, largest pool size 2", "max %d, largest pool size %d",
                pool.getMaximumPoolSize(), pool.getLargestPoolSize());
    }
}
