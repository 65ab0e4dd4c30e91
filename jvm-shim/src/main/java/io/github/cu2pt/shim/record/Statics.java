package io.github.cu2pt.shim.record;

/** Hears what test code does that outlasts a test. */
public interface Statics {
    /** The field goes by a name such as {@code a/b/C.field}. */
    void read(String field, Object value);

    void written(String field);

    /** A static initialiser of the tests makes the call that this {@link Site} stands for. */
    void initialiserCalls(String site);
}
