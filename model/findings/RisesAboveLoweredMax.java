import java.util.concurrent.CompletableFuture;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Gate;
import staging.Stage;

/** Refutes LoweredMaxBinds: a worker that was reserved under the old max joins under the new. */
public final class RisesAboveLoweredMax {
    public static void main(String[] args) {
        Gate inFactory = new Gate();
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(0, 2, 0, TimeUnit.SECONDS, new SynchronousQueue<>());

        pool.execute(Stage.ENDLESS);
        pool.setThreadFactory(worker -> {
            inFactory.pass();
            return new Thread(worker);
        });
        CompletableFuture<Void> second = Stage.inBackground(() -> pool.execute(Stage.ENDLESS));
        inFactory.awaitArrival();
        pool.setMaximumPoolSize(1);
        int onReturn = pool.getPoolSize();
        inFactory.open();
        second.join();

        Stage.conclude("max 1, pool size 1 and then 2", "max %d, pool size %d and then %d",
                pool.getMaximumPoolSize(), onReturn, pool.getPoolSize());
    }
}
