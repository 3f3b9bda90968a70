package tpe.stepping;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import tpe.pool.PoolClass;
import tpe.stepping.library.SteppedPool;
import tpe.stepping.rewriting.RewritingLoader;
import tpe.stepping.runtime.Dispatcher;

/**
 * Speaks the protocol of docs/reference/stepping.md for a pool whose source is not touched.
 *
 * <p>The package rewriting copies the pool's classes, with a hook before each operation on shared
 * state. The package library turns those operations into stops, and runtime exchanges the stops
 * for the runner's orders.
 */
public final class Stepping {
    private final Class<?> original;
    private PoolClass rewritten;

    private Stepping(Class<?> original) {
        this.original = original;
    }

    /** The value of "stepping" in the hello line. */
    public static Map<String, Object> hello() {
        Map<String, Object> hello = new LinkedHashMap<>();
        hello.put("version", 1);
        hello.put("semantics", "jdk");
        hello.put("faults", Arrays.asList(
                "threadFactory", "threadStart", "beforeExecute", "afterExecute", "terminated"));
        hello.put("extras", Arrays.asList("purge", "setKeepAliveTime", "callsInTasks"));
        return hello;
    }

    /** Call it when the first run has begun. Other threads go on reading after it returns. */
    public static void serve(Class<?> original) {
        System.setOut(System.err); // What the pool prints is not protocol.
        Stepping stepping = new Stepping(original);
        new Dispatcher(() -> new SteppedPool(stepping::rewritten)).passOn();
    }

    /** Runs inside the first call, so that the runner hears why a class does not load. */
    private PoolClass rewritten() {
        if (rewritten == null) {
            ClassLoader own = original.getClassLoader();
            ClassLoader source = own != null ? own : ClassLoader.getSystemClassLoader();
            rewritten = new PoolClass(new RewritingLoader(source).copyOf(original));
        }
        return rewritten;
    }
}
