import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Gate;
import staging.Stage;

/** R8: under remove-on-cancel, a cancelled periodic timer goes back into the queue. */
public final class CancelledTimerReturns {
    public static void main(String[] args) {
        Gate beforeAdd = new Gate();
        Gate afterRun = new Gate();
        ThreadLocal<Boolean> hasRunHere = ThreadLocal.withInitial(() -> false);
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1) {
            @Override
            public boolean isShutdown() {
                if (hasRunHere.get()) {
                    beforeAdd.pass();
                }
                return super.isShutdown();
            }

            @Override
            protected void afterExecute(Runnable task, Throwable failure) {
                afterRun.pass();
            }
        };
        pool.setRemoveOnCancelPolicy(true);

        Future<?> timer =
                pool.scheduleAtFixedRate(() -> hasRunHere.set(true), 0, 1, TimeUnit.DAYS);
        beforeAdd.awaitArrival();  // The first run is over, and has seen no cancel.
        timer.cancel(false);       // It finds nothing to remove.
        beforeAdd.open();
        afterRun.awaitArrival();

        Stage.conclude("cancelled: true, 1 queued", "cancelled: %b, %d queued",
                timer.isCancelled(), pool.getQueue().size());
    }
}
