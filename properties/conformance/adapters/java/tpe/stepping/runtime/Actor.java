package tpe.stepping.runtime;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** One of the runner's numbered threads: a client, or a thread that the pool has made. */
public final class Actor {
    /** Unwinds a thread whose run is over. */
    private static final class Abandoned extends Error {
        private static final long serialVersionUID = 1;

        Abandoned() {
            super("the run is over", null, false, false);
        }
    }

    private enum Phase { NEW, STARTED, BETWEEN_CALLS, ACTIVE, OPEN_TO_CALLS, ENDED }

    private static final Abandoned ABANDONED = new Abandoned();

    public final Run run;
    public final int number;

    /** The source line of the operation in hand, or null. */
    public String at;

    private Phase phase = Phase.NEW;
    private Supplier<Stop> body;
    private Carrier carrier;
    private volatile Order order;
    private volatile boolean isAbandoned;

    private boolean isSilent;
    private Supplier<?> accessed;
    private boolean casFailed;
    private final Set<String> notes = new LinkedHashSet<>();

    Actor(Run run, int number) {
        this.run = run;
        this.number = number;
    }

    /** Throws on a thread that is unwinding, which thus touches nothing of a later run. */
    public static Actor current() {
        if (isUnwinding()) {
            throw ABANDONED;
        }
        return ((Carrier) Thread.currentThread()).actor;
    }

    public static boolean isUnwinding() {
        return ((Carrier) Thread.currentThread()).actor.isAbandoned;
    }

    /** The body runs from the runner's first "go", and gives the thread's last line. */
    public void start(Supplier<Stop> body) {
        this.body = body;
        phase = Phase.STARTED;
    }

    public boolean isNew() {
        return phase == Phase.NEW;
    }

    public boolean hasEnded() {
        return phase == Phase.ENDED;
    }

    /** Returns when the runner lets this thread go on. */
    public Order stop(Stop stop) {
        return isSilent ? new Order() : exchange(stop);
    }

    /** Makes the calls that the runner asks for, until it lets this thread go on. */
    public void stopAndMakeCalls(Stop stop) {
        Stop line = stop;
        while (!isSilent) {
            phase = Phase.OPEN_TO_CALLS;
            Order next = exchange(line);
            if (next.call == null) {
                return;
            }
            line = run.clients.answer(next);
            at = null;
        }
    }

    /** Stops before an operation on an atomic. The next line tells what it holds by then. */
    public void stopToAccess(String op, String object, Supplier<?> value) {
        if (!isSilent) {
            exchange(new Stop(op, object));
            accessed = value;
        }
    }

    public void reportCas(boolean succeeded) {
        casFailed = !succeeded && !isSilent;
    }

    public void note(Stop note) {
        if (!isSilent) {
            notes.add(note.toString());
        }
    }

    /** For what happens once in a process, or before any other thread could see it. */
    public void silently(Runnable action) {
        boolean wasSilent = isSilent;
        isSilent = true;
        try {
            action.run();
        } finally {
            isSilent = wasSilent;
        }
    }

    /** Gives up on the pool, with no verdict. It never returns; throw its result all the same. */
    public Error refuse(String what) {
        String message = "cannot step " + what + (at == null ? "" : ", at " + at);
        while (true) {
            exchange(new Stop("confused").with("message", message));
        }
    }

    boolean isLiveWorker() {
        return body != null && (phase == Phase.ACTIVE || phase == Phase.OPEN_TO_CALLS);
    }

    void becomeClient() {
        phase = Phase.BETWEEN_CALLS;
    }

    boolean receive(Order next) {
        boolean fits = next.call != null ? phase == Phase.BETWEEN_CALLS
                                         : phase == Phase.STARTED || phase == Phase.ACTIVE;
        if (!fits && phase != Phase.OPEN_TO_CALLS) {
            return false;
        }
        phase = Phase.ACTIVE;
        if (carrier == null) {
            carrier = Carrier.hire();
            carrier.actor = this;
        }
        // Once the order is set, the turn is no longer the caller's.
        order = next;
        wake();
        return true;
    }

    void abandon() {
        isAbandoned = true;
        if (phase != Phase.ENDED) {
            wake();
        }
    }

    void live() {
        try {
            Order next = awaitOrder();
            while (body == null) {
                Stop answer = run.clients.answer(next);
                phase = Phase.BETWEEN_CALLS;
                at = null;
                next = exchange(answer);
            }
            Stop exit = body.get();
            phase = Phase.ENDED;
            at = null;
            send(exit);
        } catch (Abandoned runIsOver) {
            return;
        }
    }

    private Order exchange(Stop stop) {
        send(stop);
        return awaitOrder();
    }

    private void send(Stop stop) {
        if (isAbandoned) {
            throw ABANDONED;
        }
        if (at != null) {
            stop.with("at", at);
        }
        if (accessed != null) {
            stop.with("saw", run.names.ofValue(accessed.get()));
        }
        if (casFailed) {
            stop.with("failed", true);
        }
        if (!notes.isEmpty()) {
            stop.with("notes", notes);
        }
        accessed = null;
        casFailed = false;
        notes.clear();
        Wire.write(stop);
        run.dispatcher.passOn();
    }

    private Order awaitOrder() {
        while (order == null) {
            if (isAbandoned) {
                throw ABANDONED;
            }
            LockSupport.park();
        }
        Order next = order;
        order = null;
        return next;
    }

    private void wake() {
        if (carrier != Thread.currentThread()) {
            LockSupport.unpark(carrier);
        }
    }
}
