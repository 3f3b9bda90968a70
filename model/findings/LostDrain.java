import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Stage;

/** R12: terminated() throws inside shutdownNow, and the drained task reaches nobody. */
public final class LostDrain {
    public static void main(String[] args) {
        // With no worker, shutdownNow is sure to be the one that runs the hook.
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                0, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), body -> null) {
            @Override
            protected void terminated() {
                throw new IllegalStateException();
            }
        };
        pool.execute(Stage.NOTHING);

        String ending;
        try {
            ending = "returns " + pool.shutdownNow().size();
        } catch (IllegalStateException fromTheHook) {
            ending = "throws";
        }
        Stage.conclude("shutdownNow throws, 0 queued, 0 completed",
                "shutdownNow %s, %d queued, %d completed",
                ending, pool.getQueue().size(), pool.getCompletedTaskCount());
    }
}
