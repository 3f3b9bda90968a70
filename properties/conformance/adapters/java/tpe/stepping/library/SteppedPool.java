package tpe.stepping.library;

import static java.util.stream.Collectors.toList;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;
import tpe.pool.Errors;
import tpe.pool.PoolClass;
import tpe.pool.PoolConfig;
import tpe.stepping.runtime.Actor;
import tpe.stepping.runtime.Dispatcher;
import tpe.stepping.runtime.Order;
import tpe.stepping.runtime.Stop;

/** The pool of one run, and the clients' calls on it. */
public final class SteppedPool implements Dispatcher.Clients {
    private static final Gson GSON = new Gson();

    private final Supplier<PoolClass> rewritten;
    private final Map<String, Task> tasks = new HashMap<>();
    private PoolClass type;
    private ExecutorService pool;

    public SteppedPool(Supplier<PoolClass> rewritten) {
        this.rewritten = rewritten;
    }

    @Override
    public Stop answer(Order order) {
        try {
            Object value = perform(order.call, order.args);
            Stop returned = new Stop("returned");
            return value == null ? returned : returned.with("value", GSON.toJsonTree(value));
        } catch (Throwable error) {
            return withError(new Stop("threw"), error);
        }
    }

    static Stop withError(Stop stop, Throwable error) {
        Actor actor = Actor.current();
        if (error instanceof LinkageError || error instanceof ReflectiveOperationException) {
            throw actor.refuse("a class that does not link: " + error);
        }
        return stop.with("error", kindOf(error)).with("message", error.toString());
    }

    private static String kindOf(Throwable error) {
        if (error instanceof SteppedThread.StartFailure) {
            return "threadStart";
        }
        return error instanceof Task.Failure ? "scripted" : Errors.kindOf(error);
    }

    private Object perform(String verb, JsonArray args) throws Throwable {
        if (verb.equals("create")) {
            prepareFor(args.get(0).getAsJsonObject());
            create(new PoolConfig(args.get(0).getAsJsonObject()));
            return null;
        } else if (pool == null) {
            throw Actor.current().refuse(verb + " before create");
        }
        switch (verb) {
            case "execute":
                Task task = task(args.get(0));
                task.isToThrow = args.get(1).getAsString().equals("throws");
                pool.execute(task);
                return null;
            case "remove":
                return type.invoke(pool, verb, task(args.get(0)));
            case "purge":
                PoolEvents.setPurging(true);
                try {
                    return type.invoke(pool, verb);
                } finally {
                    PoolEvents.setPurging(false);
                }
            case "shutdownNow":
                return pool.shutdownNow().stream().map(String::valueOf).collect(toList());
            case "snapshot":
                return snapshot(args);
            default:
                return type.perform(pool, verb, args);
        }
    }

    private void prepareFor(JsonObject settings) {
        PoolEvents.stopInHooksNamedBy(settings);
        if (settings.has("cancelled")) {
            for (JsonElement name : settings.getAsJsonArray("cancelled")) {
                tasks.put(name.getAsString(), new Task.Cancelled(name.getAsString()));
            }
        }
    }

    private void create(PoolConfig config) throws Throwable {
        Statics.reset();
        type = rewritten.get();
        int capacity = config.queue.equals("unbounded") ? Integer.MAX_VALUE : config.capacity;
        pool = type.create(config, new WorkQueue(capacity), SteppedThread::newThread,
                type.newPolicy(config.policy));
    }

    private Task task(JsonElement name) {
        return tasks.computeIfAbsent(name.getAsString(), Task::new);
    }

    private Map<String, Object> snapshot(JsonArray gauges) throws Throwable {
        Map<String, Object> values = new LinkedHashMap<>();
        for (JsonElement element : gauges) {
            String gauge = element.getAsString();
            values.put(gauge, gauge.equals("liveThreads") ? Actor.current().run.liveThreads()
                                                          : type.read(pool, gauge));
        }
        return values;
    }
}
