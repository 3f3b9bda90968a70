package tpe.stepping.library;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import tpe.stepping.runtime.Actor;
import tpe.stepping.runtime.Stop;

/** One of the scenario's tasks. If it is to block, the runner holds it at its end. */
class Task implements Runnable {
    static class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure(String task) {
            super(task, null, false, false);
        }
    }

    /** What purge takes for a cancelled future. Its run stands for the one that does nothing. */
    static final class Cancelled extends Task implements Future<Void> {
        Cancelled(String name) {
            super(name);
        }

        @Override
        public boolean cancel(boolean mayInterrupt) {
            return false;
        }

        @Override
        public boolean isCancelled() {
            return true;
        }

        @Override
        public boolean isDone() {
            return true;
        }

        @Override
        public Void get() {
            throw new CancellationException();
        }

        @Override
        public Void get(long time, TimeUnit unit) {
            return get();
        }
    }

    boolean isToThrow;
    /** How often it has been run, queued or submitted again. */
    int timesPassedOn;

    private final String name;

    Task(String name) {
        this.name = name;
    }

    @Override
    public void run() {
        Actor actor = Actor.current();
        actor.at = null;
        timesPassedOn++;
        actor.stop(new Stop("begin").with("task", name));
        actor.stopAndMakeCalls(new Stop("end").with("task", name));
        if (isToThrow) {
            throw new Failure(name);
        }
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public String toString() {
        return name;
    }
}
