package io.github.cu2pt.shim.tools;

import java.lang.reflect.Executable;
import java.util.Arrays;

/** Jars that the shim is not compiled against, and calls into them. */
final class Library {
    final ClassLoader loader;

    Library(ClassLoader loader) {
        this.loader = loader;
    }

    /** The first of these that the library has, since versions move classes. */
    Class<?> type(String name, String... olderNames) throws ClassNotFoundException {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException absent) {
            if (olderNames.length == 0) {
                throw absent;
            }
            return type(olderNames[0], Arrays.copyOfRange(olderNames, 1, olderNames.length));
        }
    }

    static Object make(Class<?> type, Object... arguments) throws ReflectiveOperationException {
        return fitting(type.getDeclaredConstructors(), type.getName(), arguments)
                .newInstance(arguments);
    }

    /** A class as the target stands for a static call. */
    static Object call(Object target, String name, Object... arguments)
            throws ReflectiveOperationException {
        Class<?> type = target instanceof Class ? (Class<?>) target : target.getClass();
        return fitting(type.getMethods(), name, arguments).invoke(target, arguments);
    }

    private static <T extends Executable> T fitting(T[] candidates, String name, Object[] arguments)
            throws NoSuchMethodException {
        for (T candidate : candidates) {
            Class<?>[] types = candidate.getParameterTypes();
            boolean fits = candidate.getName().equals(name) && types.length == arguments.length;
            for (int i = 0; fits && i < types.length; i++) {
                fits =
                        types[i].isPrimitive()
                                || arguments[i] == null
                                || types[i].isInstance(arguments[i]);
            }
            if (fits) {
                candidate.setAccessible(true);
                return candidate;
            }
        }
        throw new NoSuchMethodException(name);
    }
}
