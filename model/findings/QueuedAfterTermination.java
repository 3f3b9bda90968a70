import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import staging.Gate;
import staging.Stage;

/** Refutes TerminatedQueueEmpty: a slow submitter's offer lands after termination. */
public final class QueuedAfterTermination {
    public static void main(String[] args) {
        Gate beforeOffer = new Gate();
        Gate afterOffer = new Gate();
        @SuppressWarnings("serial")
        LinkedBlockingQueue<Runnable> queue = new LinkedBlockingQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                beforeOffer.pass();
                boolean accepted = super.offer(task);
                afterOffer.pass();
                return accepted;
            }
        };
        ThreadPoolExecutor pool = new ThreadPoolExecutor(0, 1, 0, TimeUnit.SECONDS, queue);

        Stage.inBackground(() -> pool.execute(Stage.NOTHING));
        beforeOffer.awaitArrival();  // The submitter has seen a running pool.
        pool.shutdown();
        beforeOffer.open();
        afterOffer.awaitArrival();

        Stage.conclude("terminated: true, 1 queued", "terminated: %b, %d queued",
                pool.isTerminated(), queue.size());
    }
}
