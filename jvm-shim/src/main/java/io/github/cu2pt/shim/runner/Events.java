package io.github.cu2pt.shim.runner;

import io.github.cu2pt.shim.wire.Outgoing;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * The file in which the runner tells the helper what happens. Tests cannot write into it by
 * accident, as they can into the standard output, and it outlives a JVM that dies. Each event
 * begins with its name, and src/jvm/events.rs reads them.
 */
final class Events {
    private final OutputStream file;
    private volatile int count;

    Events(String path) throws IOException {
        file = new BufferedOutputStream(new FileOutputStream(path, true), 1 << 16);
    }

    /** Adds an event that may be lost with the JVM, until the next call of {@link #send}. */
    synchronized void add(Outgoing event) {
        try {
            event.writeTo(file);
            count++;
        } catch (IOException problem) {
            Main.die(problem);
        }
    }

    synchronized void send(Outgoing event) {
        add(event);
        try {
            file.flush();
        } catch (IOException problem) {
            Main.die(problem);
        }
    }

    int count() {
        return count;
    }
}
