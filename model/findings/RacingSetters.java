import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Breakpoint;
import staging.Gate;
import staging.Stage;

/** R3: both setters pass their checks, and core ends above max. */
public final class RacingSetters {
    public static void main(String[] args) throws Exception {
        Gate afterCheck =
                Breakpoint.beforeRead(RacingSetters.class, "setCorePoolSize", "corePoolSize");
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(1, 2, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());

        CompletableFuture<Void> raising = Stage.inBackground(() -> pool.setCorePoolSize(2));
        afterCheck.awaitArrival();
        pool.setMaximumPoolSize(1);
        afterCheck.open();
        raising.join();

        Stage.conclude("core 2, max 1", "core %d, max %d",
                pool.getCorePoolSize(), pool.getMaximumPoolSize());
    }
}
