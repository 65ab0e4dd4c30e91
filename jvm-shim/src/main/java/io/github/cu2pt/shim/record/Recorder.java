package io.github.cu2pt.shim.record;

import java.lang.reflect.Method;
import java.util.function.ObjIntConsumer;

/**
 * The one class of the shim that instrumented tests name. A loader such as EvoSuite's defines a
 * copy of it, which then leads on to the runner's own classes.
 */
public final class Recorder {
    private static final Method ORIGINAL = original();

    private Recorder() {}

    /** See {@link Frame#enter}. */
    public static ObjIntConsumer<Object> enter(String method, int first, int end, int slots)
            throws ReflectiveOperationException {
        if (ORIGINAL == null) {
            return Frame.enter(method, first, end, slots);
        }
        @SuppressWarnings("unchecked")
        ObjIntConsumer<Object> frame =
                (ObjIntConsumer<Object>) ORIGINAL.invoke(null, method, first, end, slots);
        return frame;
    }

    private static Method original() {
        try {
            Class<?> own = ClassLoader.getSystemClassLoader().loadClass(Recorder.class.getName());
            return own == Recorder.class
                    ? null
                    : own.getMethod("enter", String.class, int.class, int.class, int.class);
        } catch (ReflectiveOperationException problem) {
            throw new IllegalStateException(problem);
        }
    }
}
