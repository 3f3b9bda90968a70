package staging;

import java.util.concurrent.CompletableFuture;

/** A place where threads stop until it is opened. Waiting here leaves interrupts pending. */
public final class Gate {
    private final CompletableFuture<Void> reached = new CompletableFuture<>();
    private final CompletableFuture<Void> opened = new CompletableFuture<>();

    public void pass() {
        reached.complete(null);
        opened.join();
    }

    public void awaitArrival() {
        reached.join();
    }

    public void open() {
        opened.complete(null);
    }
}
