package io.github.cu2pt.shim.runner;

import io.github.cu2pt.shim.wire.Outgoing;

import java.util.HashSet;
import java.util.Set;

/** Reports each test with its outcome, side effects and probes, whichever framework runs it. */
public final class Reporter implements TestListener {
    private static final int MESSAGE_LENGTH = 300;

    private final Events events;
    private final SideEffects sideEffects = new SideEffects();
    private final Set<String> classes = new HashSet<>();
    private String lastClass;
    private long startNanos;

    Reporter(Events events) {
        this.events = events;
    }

    @Override
    public synchronized void started(String className, String method, int row) {
        try {
            if (!className.equals(lastClass)) {
                lastClass = className;
                classes.add(className);
                classes.add(className.split("\\$", 2)[0]);
                Probes.INSTANCE.reportShared();
            }
            sideEffects.testStarted();
            // Sent at once, so that the helper knows whom to blame if the JVM dies.
            events.send(new Outgoing(Events.TEST_STARTED).text(className).text(method).number(row));
            startNanos = System.nanoTime();
        } catch (VirtualMachineError exhausted) {
            Main.die(exhausted);
        }
    }

    @Override
    public synchronized void ended(int outcome, Throwable thrown) {
        try {
            int millis = (int) ((System.nanoTime() - startNanos) / 1_000_000);
            int sideEffect = sideEffects.testEnded();
            Outgoing event = new Outgoing(Events.TEST_ENDED).number(outcome).number(sideEffect);
            event.number(Probes.INSTANCE.takeForTest()).number(millis);
            event.text(thrown == null ? "" : thrown.getClass().getName()).text(messageOf(thrown));
            events.send(event);
        } catch (VirtualMachineError exhausted) {
            Main.die(exhausted);
        }
        if (thrown instanceof OutOfMemoryError) {
            // What filled the heap may still be held, and would fail innocent tests.
            events.send(new Outgoing(Events.SPENT));
            Main.die(thrown);
        }
    }

    /** Whether tests of this class have run, say through a suite or an enclosing class. */
    synchronized boolean hasSeen(String className) {
        return classes.contains(className);
    }

    synchronized void stepBegins(String className) {
        lastClass = null;
        events.send(new Outgoing(Events.STEP).text(className));
    }

    private static String messageOf(Throwable thrown) {
        try {
            String message = thrown == null ? null : thrown.getMessage();
            return message == null
                    ? ""
                    : message.substring(0, Math.min(message.length(), MESSAGE_LENGTH));
        } catch (RuntimeException | StackOverflowError brokenMessage) {
            return "";
        }
    }
}
