package io.github.cu2pt.shim.mutantrun;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The values that a mutant such as {@code table[i]++} has written over. Putting them back after
 * each test keeps a shared table sound, and so spares a new JVM.
 */
public final class Overwritten {
    /** What a loop writes after that is left to the check that follows each kill. */
    private static final int MOST_KEPT = 10_000;

    private static final Deque<Overwritten> KEPT = new ArrayDeque<>();

    private final Object holder;
    private final Field field;
    private final int index;
    private final Object value;

    private Overwritten(Object holder, Field field, int index, Object value) {
        this.holder = holder;
        this.field = field;
        this.index = index;
        this.value = value;
    }

    public static synchronized void element(Object array, int index) {
        if (KEPT.size() < MOST_KEPT) {
            KEPT.push(new Overwritten(array, null, index, Array.get(array, index)));
        }
    }

    public static synchronized void field(Object holder, String name) {
        Class<?> type = holder.getClass();
        for (; type != null && KEPT.size() < MOST_KEPT; type = type.getSuperclass()) {
            try {
                Field field = type.getDeclaredField(name);
                field.setAccessible(true);
                KEPT.push(new Overwritten(holder, field, 0, field.get(holder)));
                return;
            } catch (ReflectiveOperationException | RuntimeException notHere) {
                // It is inherited, or its module is closed.
            }
        }
    }

    static synchronized void putBack() {
        for (Overwritten it = KEPT.poll(); it != null; it = KEPT.poll()) {
            try {
                if (it.field == null) {
                    Array.set(it.holder, it.index, it.value);
                } else {
                    it.field.set(it.holder, it.value);
                }
            } catch (IllegalAccessException isFinal) {
                // Then the mutant could not write it either.
            }
        }
    }
}
