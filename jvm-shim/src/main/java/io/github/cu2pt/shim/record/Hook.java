package io.github.cu2pt.shim.record;

/**
 * What instrumented test code tells its {@link Frame}. Each hook passes one value and one slot. A
 * slot stands for a local or an expression, and holds the step that produced its value.
 */
public enum Hook {
    /** The value is the next operand. */
    OPERAND,
    /** The value names a call into other code, which is about to get the operands. */
    CALL,
    /** The value is the result of that call. */
    RETURNED,
    /** That call has ended without a result. */
    FINISHED,
    /** The value is an exception that has reached this method. */
    THROWN,
    /** The value names something that test code does with the operands, such as a comparison. */
    OPERATION,
    /** The value is the number of a slot whose origin this slot takes over. */
    COPY,
    /** The slot stands for the last of the operands that has an origin. */
    JOIN,
    /** The value names a method of the tests, which is about to get the operands. */
    PASS,
    /** This method returns what the slot stands for. */
    GIVE_RESULT,
    /** The slot stands for what a method of the tests has just returned. */
    TAKE_RESULT,
    /** The value names a field of the tests, which gets what the slot stands for. */
    STORE_FIELD,
    /** The slot stands for the field of the tests that the value names. */
    LOAD_FIELD,
    /** The value names a static field of the tests, from which the operand has been read. */
    READ_STATIC,
    /** The value names a static field of the tests, which is about to be set. */
    WRITE_STATIC,
    /** This static initialiser is about to return. */
    INITIALISED;

    /** The slot of all that the test wrote down itself. It never holds a step. */
    public static final int LITERAL = 0;

    private static final int BITS = 4;
    private static final Hook[] ALL = values();

    /** One number for this hook and a slot. */
    public int with(int slot) {
        return slot << BITS | ordinal();
    }

    static Hook of(int code) {
        return ALL[code & (1 << BITS) - 1];
    }

    static int slotOf(int code) {
        return code >>> BITS;
    }
}
