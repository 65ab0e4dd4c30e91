package io.github.cu2pt.shim.runner;

import io.github.cu2pt.shim.record.Frame;
import io.github.cu2pt.shim.record.Names;
import io.github.cu2pt.shim.record.Recording;
import io.github.cu2pt.shim.wire.Outgoing;

import java.util.HashSet;
import java.util.Set;

/**
 * Reports each test with its outcome, side effects, probes and record, whichever framework runs it.
 */
public final class Reporter implements TestListener {
    private static final int MESSAGE_LENGTH = 300;

    private final Events events;
    private final boolean records;
    private final StateOfTests stateOfTests = new StateOfTests();
    private final SideEffects sideEffects = new SideEffects();
    private final Set<String> classes = new HashSet<>();
    private String lastClass;
    private long startNanos;

    Reporter(Events events, boolean records) {
        this.records = records;
        Frame.reportTo(stateOfTests);
        this.events = events;
    }

    @Override
    public synchronized void started(String className, String method, int row) {
        try {
            if (!className.equals(lastClass)) {
                lastClass = className;
                classes.add(className);
                classes.add(className.split("\\$", 2)[0]);
            }
            Probes.INSTANCE.reportShared();
            sideEffects.testStarted();
            // Sent at once, so that the helper knows whom to blame if the JVM dies.
            events.send(new Outgoing("test started").text(className).text(method).number(row));
            if (records) {
                Recording.begin(new Outgoing("record"));
            }
            startNanos = System.nanoTime();
        } catch (VirtualMachineError exhausted) {
            Main.die(exhausted);
        }
    }

    @Override
    public synchronized void ended(int outcome, Throwable thrown) {
        try {
            int millis = (int) ((System.nanoTime() - startNanos) / 1_000_000);
            sendRecord(Recording.end());
            Outgoing event = new Outgoing("test ended");
            event.text(outcome == PASSED ? "passed" : outcome == FAILED ? "failed" : "skipped");
            event.text(sideEffects.testEnded());
            event.number(Probes.INSTANCE.takeForTest()).number(millis);
            stateOfTests.report(
                    event, Probes.INSTANCE.state.takeChanges(Probes.INSTANCE.takeClasses()));
            event.text(thrown == null ? "" : thrown.getClass().getName()).text(messageOf(thrown));
            events.send(event);
        } catch (VirtualMachineError exhausted) {
            Main.die(exhausted);
        }
        if (thrown instanceof OutOfMemoryError) {
            // What filled the heap may still be held, and would fail innocent tests.
            events.send(new Outgoing("out of memory"));
            Main.die(thrown);
        }
    }

    /** Whether tests of this class have run, say through a suite or an enclosing class. */
    synchronized boolean hasSeen(String className) {
        return classes.contains(className);
    }

    synchronized void stepBegins(String className) {
        lastClass = null;
        events.send(new Outgoing("step").text(className));
    }

    private void sendRecord(Outgoing record) {
        if (record != null) {
            events.add(new Outgoing("names").texts(Names.takeNew()));
            events.add(record);
        }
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
