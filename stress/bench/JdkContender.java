import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;

/** The JDK's side of the benchmark: the work of measure.hpp, step for step. */
public final class JdkContender {
    private static final ConcurrentLinkedQueue<AtomicLongArray> COUNTERS =
            new ConcurrentLinkedQueue<>();
    /** The middle of an array keeps a counter off its neighbours' cache lines. */
    private static final int SLOT = 16;

    private record Job(String work, int tasks, int producers, int workers, int taskNanos) { }

    /** Only some work has a time for each task. */
    private record Sample(int tasks, double wallNanos, double cpuNanos, double bytes,
            long... times) {
        Sample with(long[] timeOfEach) {
            return new Sample(tasks, wallNanos, cpuNanos, bytes, timeOfEach);
        }

        String asReply() {
            long[] sorted = times.length > 0 ? times.clone() : new long[1];
            Arrays.sort(sorted);
            String reply = tasks + " " + wallNanos + " " + cpuNanos + " " + bytes;
            for (long permille : new long[] {500, 990, 999}) {
                reply += " " + sorted[(int) (sorted.length * permille / 1000)];
            }
            return reply;
        }
    }

    /** Every thread that may run a task is one of these, so that counting needs no look-up. */
    private static final class CountingThread extends Thread {
        private final AtomicLongArray counter = new AtomicLongArray(2 * SLOT);

        CountingThread(Runnable body) {
            super(body);
            setDaemon(true);
            COUNTERS.add(counter);
        }
    }

    private static final class Stopwatch {
        private final long cpuStart = cpuNanos();
        private final long wallStart = System.nanoTime();

        Sample per(int tasks) {
            double wall = System.nanoTime() - wallStart;
            return new Sample(tasks, wall / tasks, (double) (cpuNanos() - cpuStart) / tasks, 0);
        }
    }

    private JdkContender() { }

    /** It moves in ticks of 10 ms, which is fine only over rounds much longer than that. */
    private static long cpuNanos() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime();
    }

    private static void count() {
        AtomicLongArray counter = ((CountingThread) Thread.currentThread()).counter;
        counter.setRelease(SLOT, counter.getPlain(SLOT) + 1);
    }

    private static long counted() {
        long sum = 0;
        for (AtomicLongArray counter : COUNTERS) {
            sum += counter.getAcquire(SLOT);
        }
        return sum;
    }

    private static void await(long tasks) {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        while (counted() < tasks && System.nanoTime() < deadline) {
            LockSupport.parkNanos(200_000);
        }
        if (counted() != tasks) {
            throw new IllegalStateException(counted() + " tasks ran, of " + tasks);
        }
    }

    private static void spinUntil(long end) {
        while (System.nanoTime() < end) {
            continue;
        }
    }

    private static void spinFor(int nanos) {
        spinUntil(System.nanoTime() + nanos);
    }

    private static Sample flood(ExecutorService pool, Job job) {
        int each = job.tasks() / job.producers();
        int nanos = job.taskNanos();
        Runnable task = () -> {
            if (nanos > 0) {
                spinFor(nanos);
            }
            count();
        };
        Runnable produce = () -> {
            for (int i = 0; i < each; i++) {
                pool.execute(task);
            }
        };
        Stopwatch stopwatch = new Stopwatch();
        for (int producer = 1; producer < job.producers(); producer++) {
            new CountingThread(produce).start();
        }
        produce.run();
        await((long) each * job.producers());
        return stopwatch.per(each * job.producers());
    }

    private static Sample captures(ExecutorService pool, Job job) {
        Stopwatch stopwatch = new Stopwatch();
        for (long task = 0; task < job.tasks(); task++) {
            pool.execute(holding(task, task, task, task, task, task, task, task));
        }
        await(job.tasks());
        return stopwatch.per(job.tasks());
    }

    private static Runnable holding(long a, long b, long c, long d, long e, long f, long g,
            long h) {
        return () -> {
            if (a + b + c + d + e + f + g + h >= 0) {
                count();
            }
        };
    }

    private static Sample roundTrip(ExecutorService pool, Job job) throws Exception {
        long[] times = new long[job.tasks()];
        Stopwatch stopwatch = new Stopwatch();
        for (int i = 0; i < times.length; i++) {
            long start = System.nanoTime();
            pool.submit(JdkContender::count).get();
            times[i] = System.nanoTime() - start;
        }
        Sample sample = stopwatch.per(job.tasks());
        await(job.tasks());
        return sample.with(times);
    }

    private static Sample batch(ExecutorService pool, Job job) throws Exception {
        List<Future<Long>> futures = new ArrayList<>(job.tasks());
        Stopwatch stopwatch = new Stopwatch();
        for (int i = 0; i < job.tasks(); i++) {
            long task = i;
            futures.add(pool.submit(() -> task));
        }
        for (int i = 0; i < job.tasks(); i++) {
            if (futures.get(i).get() != i) {
                throw new IllegalStateException("a future has another task's result");
            }
        }
        futures.clear();
        return stopwatch.per(job.tasks());
    }

    private static Sample chain(ExecutorService pool, Job job) {
        final int links = 1000;
        Stopwatch stopwatch = new Stopwatch();
        int tasks = 0;
        for (; tasks < job.tasks(); tasks += links) {
            CompletableFuture<Integer> future = CompletableFuture.supplyAsync(() -> 0, pool);
            for (int link = 0; link < links; link++) {
                future = future.thenApplyAsync(value -> value + 1, pool);
            }
            if (future.join() != links) {
                throw new IllegalStateException("a chain lost a link");
            }
        }
        return stopwatch.per(tasks);
    }

    private static Sample halfLoad(ExecutorService pool, Job job) {
        flood(pool, new Job("flood", job.workers(), 1, job.workers(), 0));
        long[] times = new long[job.tasks()];
        int nanos = job.taskNanos();
        Stopwatch stopwatch = new Stopwatch();
        long due = System.nanoTime();
        for (int i = 0; i < times.length; i++) {
            due += 2 * nanos / job.workers();
            spinUntil(due);
            int task = i;
            times[task] = System.nanoTime();
            pool.execute(() -> {
                times[task] = System.nanoTime() - times[task];
                spinFor(nanos);
                count();
            });
        }
        await(job.workers() + job.tasks());
        return stopwatch.per(job.tasks()).with(times);
    }

    private static long liveBytes() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /** The collection that weighs the queue is not timed. */
    private static Sample backlog(ExecutorService pool, Job job) {
        CountDownLatch gate = new CountDownLatch(1);
        pool.submit(() -> gate.await(1, TimeUnit.HOURS));
        long heapBefore = liveBytes();
        Stopwatch filling = new Stopwatch();
        for (int i = 0; i < job.tasks(); i++) {
            int task = i;
            pool.execute(() -> {
                if (task >= 0) {
                    count();
                }
            });
        }
        Sample filled = filling.per(job.tasks());
        double bytes = liveBytes() - heapBefore;
        Stopwatch draining = new Stopwatch();
        gate.countDown();
        await(job.tasks());
        Sample drained = draining.per(job.tasks());
        return new Sample(job.tasks(), filled.wallNanos() + drained.wallNanos(),
                filled.cpuNanos() + drained.cpuNanos(), bytes / job.tasks());
    }

    private static Sample trickle(ExecutorService pool, Job job) {
        Stopwatch stopwatch = new Stopwatch();
        for (int i = 0; i < job.tasks(); i++) {
            pool.execute(JdkContender::count);
            LockSupport.parkNanos(200_000);
        }
        await(job.tasks());
        return stopwatch.per(job.tasks());
    }

    private static Sample idle(ExecutorService pool, Job job) throws InterruptedException {
        flood(pool, new Job("flood", 1000, 1, job.workers(), 0));
        Thread.sleep(10);
        Stopwatch stopwatch = new Stopwatch();
        Thread.sleep(job.tasks());
        return stopwatch.per(job.tasks());
    }

    private static Sample lifecycle(Job job) throws InterruptedException {
        Stopwatch stopwatch = new Stopwatch();
        for (int round = 0; round < job.tasks(); round++) {
            ExecutorService pool = Executors.newFixedThreadPool(job.workers(), CountingThread::new);
            pool.execute(JdkContender::count);
            close(pool);
        }
        await(job.tasks());
        return stopwatch.per(job.tasks());
    }

    private static Sample timers(ScheduledThreadPoolExecutor pool, Job job) {
        pool.setRemoveOnCancelPolicy(true);
        List<Future<?>> futures = new ArrayList<>(job.tasks());
        Stopwatch stopwatch = new Stopwatch();
        for (long timer = 0; timer < job.tasks(); timer++) {
            long millis = 3_600_000 + timer * 7919 % 1_000_000;
            futures.add(pool.schedule(() -> { }, millis, TimeUnit.MILLISECONDS));
        }
        for (int i = 0; i < job.tasks(); i++) {
            futures.set(i, null).cancel(false);
        }
        if (!pool.getQueue().isEmpty()) {
            throw new IllegalStateException("a cancelled timer is still queued");
        }
        return stopwatch.per(job.tasks());
    }

    private static void close(ExecutorService pool) throws InterruptedException {
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.HOURS);
    }

    private static ExecutorService poolFor(Job job) {
        return switch (job.work()) {
            case "cached" -> Executors.newCachedThreadPool(CountingThread::new);
            case "callerRuns" -> new ThreadPoolExecutor(job.workers(), job.workers(), 0,
                    TimeUnit.SECONDS, new ArrayBlockingQueue<>(1024), CountingThread::new,
                    new ThreadPoolExecutor.CallerRunsPolicy());
            case "timers" -> new ScheduledThreadPoolExecutor(job.workers(), CountingThread::new);
            default -> Executors.newFixedThreadPool(job.workers(), CountingThread::new);
        };
    }

    private static Sample measure(Job job) throws Exception {
        ExecutorService pool = poolFor(job);
        try {
            return switch (job.work()) {
                case "captures" -> captures(pool, job);
                case "roundTrip", "newPool" -> roundTrip(pool, job);
                case "batch" -> batch(pool, job);
                case "chain" -> chain(pool, job);
                case "halfLoad" -> halfLoad(pool, job);
                case "timers" -> timers((ScheduledThreadPoolExecutor) pool, job);
                case "lifecycle" -> lifecycle(job);
                case "backlog" -> backlog(pool, job);
                case "trickle" -> trickle(pool, job);
                case "idle" -> idle(pool, job);
                default -> flood(pool, job);
            };
        } finally {
            close(pool);
        }
    }

    private static void answer(Job job) {
        try {
            String reply = measure(job).asReply();
            // No garbage is left to be collected during another contender's round.
            System.gc();
            System.out.println(reply);
        } catch (Exception | Error failure) {
            failure.printStackTrace();
            System.exit(1);
        }
    }

    /** Answers each line with the figures of one round. The input's end cuts a round short. */
    public static void main(String[] arguments) throws Exception {
        BufferedReader input =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] words = line.split(" ");
            Job job = new Job(words[0], Integer.parseInt(words[1]), Integer.parseInt(words[2]),
                    Integer.parseInt(words[3]), Integer.parseInt(words[4]));
            COUNTERS.clear();
            new CountingThread(() -> answer(job)).start();
        }
    }
}
