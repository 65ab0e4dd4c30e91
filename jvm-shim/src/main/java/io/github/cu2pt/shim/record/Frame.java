package io.github.cu2pt.shim.record;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/**
 * One invocation of a method of the tests. Instrumented code knows it only by a JDK interface, so
 * it works under any class loader.
 */
public final class Frame implements ObjIntConsumer<Object> {
    /** In place of a number of slots: this method was too large to be instrumented. */
    public static final int TOO_LARGE = -1;

    /** In place of a method's name: what a static initialiser does belongs to no test. */
    public static final String INITIALISER = "<clinit>";

    private static volatile Statics statics;

    private final Recording recording;
    private final boolean isInInitialiser;
    private final int[] origins;
    private Object[] operands = new Object[4];
    private int[] operandOrigins = new int[4];
    private int operandCount;
    private int openCall;
    private int outerCall;

    private Frame(Recording recording, int slots) {
        this.recording = recording;
        isInInitialiser = Recording.isInInitialiser();
        this.origins = new int[Math.max(slots, 0)];
    }

    /**
     * @param method its name and descriptor, or empty if it has no parameters
     * @param first the slot of its first declared parameter
     * @param end the slot after its last parameter
     */
    static ObjIntConsumer<Object> enter(String method, int first, int end, int slots) {
        if (method.equals(INITIALISER)) {
            Recording.INITIALISERS.incrementAndGet();
        }
        Recording recording = Recording.isInInitialiser() ? null : Recording.current();
        Frame frame = new Frame(recording, recording == null ? 0 : slots);
        if (recording != null) {
            recording.enter();
        }
        if (recording != null && slots == TOO_LARGE) {
            recording.giveUp();
        } else if (recording != null && !method.isEmpty()) {
            recording.takeArguments(method, frame.origins, first, end);
        }
        return frame;
    }

    public static void reportTo(Statics listener) {
        statics = listener;
    }

    @Override
    public void accept(Object value, int code) {
        if (recording != null && !recording.isOpen()) {
            return;
        }
        try {
            Hook hook = Hook.of(code);
            if (recording == null) {
                outsideTests(hook, value);
                return;
            }
            synchronized (recording) {
                record(hook, value, Hook.slotOf(code));
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError problem) {
            // The test must go on as if nobody watched.
            if (recording != null) {
                recording.giveUp();
            }
        }
    }

    /** A table's rows are made before its tests begin, and any test may set off an initialiser. */
    private void outsideTests(Hook hook, Object value) {
        if (hook == Hook.INITIALISED) {
            Recording.INITIALISERS.decrementAndGet();
        } else if (hook == Hook.CALL && isInInitialiser && statics != null) {
            statics.initialiserCalls((String) value);
        }
        if (hook == Hook.OPERATION && ((String) value).startsWith(Site.CONSTANT)) {
            Values.nameConstant(operands[0], Site.named((String) value).field);
        }
        operands[0] = hook == Hook.OPERAND ? value : null;
    }

    private void record(Hook hook, Object value, int slot) {
        switch (hook) {
            case OPERAND:
                if (operandCount == operands.length) {
                    operands = Arrays.copyOf(operands, 2 * operandCount);
                    operandOrigins = Arrays.copyOf(operandOrigins, 2 * operandCount);
                }
                operands[operandCount] = value;
                operandOrigins[operandCount++] = origins[slot];
                return;
            case CALL:
                openCall = step((String) value, slot);
                outerCall = recording.open(openCall);
                break;
            case OPERATION:
                step((String) value, slot);
                break;
            case RETURNED:
            case FINISHED:
            case THROWN:
                if (openCall != 0) {
                    recording.close(openCall, hook, value, outerCall);
                    openCall = 0;
                }
                break;
            case COPY:
                origins[slot] = origins[(Integer) value];
                break;
            case JOIN:
                origins[slot] = 0;
                for (int i = 0; i < operandCount; i++) {
                    origins[slot] = operandOrigins[i] == 0 ? origins[slot] : operandOrigins[i];
                }
                break;
            case PASS:
                recording.arguments.put(
                        (String) value, Arrays.copyOf(operandOrigins, operandCount));
                break;
            case GIVE_RESULT:
                recording.result = origins[slot];
                break;
            case TAKE_RESULT:
                origins[slot] = recording.result;
                break;
            case STORE_FIELD:
                recording.fields.put((String) value, origins[slot]);
                break;
            case LOAD_FIELD:
                origins[slot] = recording.fields.getOrDefault(value, 0);
                break;
            case READ_STATIC:
                statics.read((String) value, operands[0]);
                break;
            case WRITE_STATIC:
                statics.written((String) value);
                break;
            default:
                throw new IllegalArgumentException(hook.name());
        }
        // A test may wait for an object to be collected.
        Arrays.fill(operands, 0, operandCount, null);
        operandCount = 0;
    }

    private int step(String site, int slot) {
        int step = recording.step(Site.named(site), operands, operandOrigins, operandCount);
        if (slot != Hook.LITERAL) {
            origins[slot] = step;
        }
        return step;
    }
}
