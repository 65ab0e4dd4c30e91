package io.github.cu2pt.shim.record;

import io.github.cu2pt.shim.wire.Outgoing;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The steps of one test, as a message to the helper. Steps are numbered from 1, and each operand
 * names the step that it came from, or 0 if the test wrote it down itself.
 */
public final class Recording {
    private static final int MOST_STEPS = 50_000;

    /** How many static initialisers of the tests are running. */
    static final AtomicInteger INITIALISERS = new AtomicInteger();

    private static volatile Recording current;

    /** The origins of the arguments that each method of the tests was last given. */
    final Map<String, int[]> arguments = new HashMap<>();

    /** The origin of what each field of the tests holds. */
    final Map<String, Integer> fields = new HashMap<>();

    /** The origin of what a method of the tests last returned. */
    int result;

    private final Outgoing message;
    private final Values values;
    private volatile boolean isOpen = true;
    private volatile boolean hasRunTestCode;
    private int steps;
    private int openCall;

    /** In the order of {@code ENTRIES} in src/jvm/record/mod.rs. */
    private enum Entry {
        STEP,
        RETURNED,
        FINISHED,
        THREW
    }

    private Recording(Outgoing message) {
        this.message = message;
        this.values = new Values(message);
    }

    /** Records into this message until {@link #end}. */
    public static void begin(Outgoing message) {
        // An initialiser that throws never says that it ended.
        INITIALISERS.set(0);
        current = new Recording(message);
    }

    /** Returns the message, or null if it does not hold all that the test did. */
    public static Outgoing end() {
        Recording recording = current;
        current = null;
        if (recording == null) {
            return null;
        }
        synchronized (recording) {
            boolean isComplete = recording.isOpen && recording.hasRunTestCode && !isInInitialiser();
            recording.giveUp();
            return isComplete ? recording.message : null;
        }
    }

    static boolean isInInitialiser() {
        return INITIALISERS.get() > 0;
    }

    static Recording current() {
        Recording recording = current;
        return recording != null && recording.isOpen ? recording : null;
    }

    void enter() {
        hasRunTestCode = true;
    }

    boolean isOpen() {
        return isOpen;
    }

    void giveUp() {
        isOpen = false;
    }

    /** Returns the step's number, or 0 if it was not worth one. */
    int step(Site site, Object[] operands, int[] origins, int count) {
        boolean hasOrigin = false;
        for (int i = 0; i < count; i++) {
            hasOrigin |= origins[i] != 0;
        }
        if (site.needsOrigin && !hasOrigin) {
            return 0;
        }
        if (site.field != null) {
            Values.nameConstant(operands[0], site.field);
        }
        message.number(Entry.STEP.ordinal());
        message.number(site.number);
        message.number(count);
        for (int i = 0; i < count; i++) {
            message.number(origins[i]);
            values.write(operands[i], site.isCall, origins[i] == 0);
        }
        if (++steps > MOST_STEPS || values.isExhausted()) {
            giveUp();
        }
        return steps;
    }

    /** Returns the call that was open before. */
    int open(int call) {
        int outer = openCall;
        openCall = call;
        result = 0;
        return outer;
    }

    void close(int call, Hook how, Object value, int outer) {
        openCall = outer;
        if (how == Hook.RETURNED) {
            message.number(Entry.RETURNED.ordinal()).number(call).number(result);
            values.write(value, true, false);
        } else if (how == Hook.THROWN) {
            message.number(Entry.THREW.ordinal()).number(call);
            values.writeThrown((Throwable) value);
        } else {
            message.number(Entry.FINISHED.ordinal()).number(call);
        }
    }

    /** What test code did not pass comes from the call that is under way, or else from JUnit. */
    synchronized void takeArguments(String method, int[] origins, int first, int end) {
        // A lambda keeps what it captured for all its invocations.
        int[] passed =
                method.startsWith("lambda$") ? arguments.get(method) : arguments.remove(method);
        int given = passed == null ? 0 : Math.min(passed.length, end - 1);
        if (given > 0) {
            System.arraycopy(passed, 0, origins, 1, given);
        }
        for (int slot = Math.max(first, given + 1); slot < end && openCall != 0; slot++) {
            origins[slot] =
                    step(Site.named(Site.PARAMETER + ".."), new Object[1], new int[] {openCall}, 1);
        }
    }
}
