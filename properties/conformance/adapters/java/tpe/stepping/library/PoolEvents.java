package tpe.stepping.library;

import com.google.gson.JsonObject;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import tpe.stepping.runtime.Actor;
import tpe.stepping.runtime.Stop;

/** Tells the runner of the hooks, and of what purge and the pool's own policies let go of. */
public final class PoolEvents {
    /** The pool's own methods whose calls come here. */
    public static final List<String> METHODS =
            Arrays.asList("terminated", "beforeExecute", "afterExecute", "rejectedExecution",
                    "execute");

    /** Of the current run. */
    private static volatile JsonObject settings = new JsonObject();

    /** Why one thread may be letting go of tasks. */
    private static final class Causes {
        /** The tasks for which it is inside a policy, the innermost first. */
        final Deque<Task> rejections = new ArrayDeque<>();
        boolean isPurging;
    }

    private static final class HookFailure extends Task.Failure {
        private static final long serialVersionUID = 1;

        HookFailure(String hook) {
            super(hook);
        }
    }

    private PoolEvents() {}

    static void stopInHooksNamedBy(JsonObject argumentOfCreate) {
        settings = argumentOfCreate;
    }

    static void setPurging(boolean isPurging) {
        causes().isPurging = isPurging;
    }

    static Object step(Call call) throws Throwable {
        Object task = call.arity() == 0 ? null : call.argument(0);
        if (call.method.equals("terminated")) {
            stopInHook(call, new Stop("terminated"));
        } else if (call.method.equals("beforeExecute")) {
            if (settings.has(call.method) && call.arity() == 2) {
                String name = String.valueOf(call.argument(1));
                stopInHook(call, new Stop(call.method).with("task", name));
            }
        } else if (call.method.equals("afterExecute")) {
            if (settings.has(call.method) && call.arity() == 2
                    && !(call.argument(1) instanceof HookFailure)) {
                stopInHook(call, new Stop(call.method));
            }
        } else if (call.method.equals("execute")) {
            passOn(task);
        } else if (task instanceof Task) {
            return applyPolicy(call, (Task) task);
        }
        return call.proceed();
    }

    static void passOn(Object task) {
        if (task instanceof Task) {
            ((Task) task).timesPassedOn++;
        }
    }

    /** What a policy takes out of the queue, it drops; but for its own task, when it retries. */
    static Runnable takeOut(Runnable task) {
        Task rejected = causes().rejections.peek();
        boolean isDropped = causes().isPurging || rejected != null && rejected != task;
        if (isDropped && task instanceof Task) {
            noteDropped(task);
        }
        return task;
    }

    private static void stopInHook(Call call, Stop stop) {
        if (!call.actor.stop(stop).value.isJsonNull()) {
            throw new HookFailure(call.method);
        }
    }

    private static Object applyPolicy(Call call, Task task) throws Throwable {
        int timesBefore = task.timesPassedOn;
        Deque<Task> rejections = causes().rejections;
        rejections.push(task);
        try {
            Object result = call.proceed();
            if (task.timesPassedOn == timesBefore) {
                noteDropped(task);
                task.timesPassedOn++; // A policy that called this one must not drop it again.
            }
            return result;
        } finally {
            rejections.pop();
        }
    }

    private static Causes causes() {
        Actor actor = Actor.current();
        return actor.run.companion(actor, Causes.class, Causes::new);
    }

    private static void noteDropped(Runnable task) {
        Actor.current().note(new Stop("dropped").with("task", task.toString()));
    }
}
