import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import staging.Breakpoint;
import staging.Gate;
import staging.Stage;

/** R7: a scheduled pool accepts a task and terminates, and the task's future is never done. */
public final class StrandedTimer {
    public static void main(String[] args) throws Exception {
        Gate beforeTidying = Breakpoint.beforeRead(StrandedTimer.class, "tryTerminate", "mainLock");
        Gate beforeAdd = new Gate();
        Gate afterRecheck = new Gate();
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1) {
            @Override
            public boolean isShutdown() {
                boolean answer = super.isShutdown();
                beforeAdd.pass();
                return answer;
            }

            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(
                    Runnable command, RunnableScheduledFuture<V> task) {
                return pausingInIsPeriodic(task, afterRecheck);
            }
        };

        CompletableFuture<Future<?>> accepted = new CompletableFuture<>();
        Stage.inBackground(() -> accepted.complete(pool.submit(Stage.NOTHING)));
        beforeAdd.awaitArrival();      // The submitter has seen a running pool.
        CompletableFuture<Void> shutdown = Stage.inBackground(pool::shutdown);
        beforeTidying.awaitArrival();  // The shutdown has seen an empty queue.
        beforeAdd.open();
        afterRecheck.awaitArrival();   // The task is queued, and the pool has not stopped.
        beforeTidying.open();
        shutdown.join();
        afterRecheck.open();
        boolean done = accepted.join().isDone();

        Stage.conclude("terminated: true, 1 queued, done: false",
                "terminated: %b, %d queued, done: %b",
                pool.isTerminated(), pool.getQueue().size(), done);
    }

    @SuppressWarnings("unchecked")
    private static <V> RunnableScheduledFuture<V> pausingInIsPeriodic(
            RunnableScheduledFuture<V> task, Gate gate) {
        return (RunnableScheduledFuture<V>) Proxy.newProxyInstance(
                StrandedTimer.class.getClassLoader(),
                new Class<?>[] {RunnableScheduledFuture.class},
                (proxy, method, arguments) -> {
                    if (method.getName().equals("isPeriodic")) {
                        gate.pass();
                    }
                    return method.invoke(task, arguments);
                });
    }
}
