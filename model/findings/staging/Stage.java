package staging;

import java.util.concurrent.CompletableFuture;

/** What every finding needs. */
public final class Stage {
    public static final Runnable NOTHING = () -> { };

    /** A task that never ends. */
    public static final Runnable ENDLESS = () -> new Gate().pass();

    private Stage() { }

    /** Makes a call on a thread of its own. */
    public static CompletableFuture<Void> inBackground(Runnable call) {
        return CompletableFuture.runAsync(call, task -> new Thread(task).start());
    }

    /** Prints what was seen and ends the program, with status 0 only if that was expected. */
    public static void conclude(String expected, String format, Object... values) {
        String seen = String.format(java.util.Locale.ROOT, format, values);
        System.out.println(seen.equals(expected) ? seen : seen + "\nbut expected: " + expected);
        System.exit(seen.equals(expected) ? 0 : 1);
    }
}
