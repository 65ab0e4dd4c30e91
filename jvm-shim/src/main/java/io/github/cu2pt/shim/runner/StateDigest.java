package io.github.cu2pt.shim.runner;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A number that changes when a value does, or one of the first objects that it leads to. It reads
 * fields, and calls no method of the user's.
 */
final class StateDigest {
    private static final int DEEPEST = 6;
    private static final int MOST_OBJECTS = 500;
    private static final int LONGEST_ARRAY = 4096;

    private static final ClassValue<List<Field>> FIELDS =
            new ClassValue<List<Field>>() {
                @Override
                protected List<Field> computeValue(Class<?> type) {
                    List<Field> fields = new ArrayList<>();
                    for (Class<?> at = type; !isOfJdk(at); at = at.getSuperclass()) {
                        fields.addAll(fieldsOf(at, false));
                    }
                    return fields;
                }
            };

    /** It is 0 for null, zero and false. */
    final long value;

    /** Whether it met anything that could change. */
    boolean canChange;

    private int objectsLeft = MOST_OBJECTS;

    StateDigest(Object root) throws IllegalAccessException {
        value = digest(root, DEEPEST);
    }

    /** Those that the class declares, and that its module lets us read. */
    static List<Field> fieldsOf(Class<?> type, boolean areStatic) {
        List<Field> fields = new ArrayList<>();
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) == areStatic && !field.isSynthetic()) {
                try {
                    field.setAccessible(true);
                    fields.add(field);
                } catch (RuntimeException closed) {
                    // Its changes go unseen.
                }
            }
        }
        return fields;
    }

    private long digest(Object object, int depth) throws IllegalAccessException {
        if (object == null || depth == 0 || objectsLeft-- <= 0) {
            return 0;
        }
        Class<?> type = object.getClass();
        if (type.isArray()) {
            int length = Array.getLength(object);
            canChange |= length > 0;
            if (object instanceof Object[]) {
                return digestAll(Arrays.asList((Object[]) object), length, depth);
            }
            return length > LONGEST_ARRAY ? length : Arrays.deepHashCode(new Object[] {object});
        } else if (isOfJdk(type)) {
            return digestOfJdk(object, type.getName(), depth);
        }
        long digest = object instanceof Enum ? ((Enum<?>) object).ordinal() + 1 : 1;
        digest += type.getName().hashCode();
        for (Field field : FIELDS.get(type)) {
            canChange |= !Modifier.isFinal(field.getModifiers());
            digest = digest * 1_000_003 + digest(field.get(object), depth - 1);
        }
        return digest;
    }

    private long digestOfJdk(Object object, String name, int depth) throws IllegalAccessException {
        // A view may lead to the user's collection, and the collector changes a weak map.
        boolean isReadable =
                name.startsWith("java.util.")
                        && !name.contains("Unmodifiable")
                        && !name.contains("Weak");
        if (object instanceof Boolean) {
            return (Boolean) object ? 1 : 0;
        } else if (object instanceof String || object instanceof Character) {
            return Objects.hashCode(object) + (object instanceof String ? 1L << 32 : 0);
        } else if (object instanceof Number && !name.startsWith("java.math.")) {
            canChange |= name.contains(".atomic.");
            Number number = (Number) object;
            return Double.doubleToLongBits(number.doubleValue()) * 31 + number.longValue();
        } else if (isReadable && object instanceof Collection) {
            canChange = true;
            return digestAll((Collection<?>) object, ((Collection<?>) object).size(), depth);
        } else if (isReadable && object instanceof Map) {
            canChange = true;
            Map<?, ?> map = (Map<?, ?>) object;
            return digestAll(map.values(), map.size(), depth) * 31
                    + digestAll(map.keySet(), 0, depth);
        } else if (object instanceof AtomicReference) {
            canChange = true;
            return 1 + digest(((AtomicReference<?>) object).get(), depth - 1);
        } else if (object instanceof AtomicBoolean || name.startsWith("java.lang.StringBu")) {
            canChange = true;
            return 1L << 32 | object.toString().hashCode() & 0xFFFFFFFFL;
        }
        return System.identityHashCode(object);
    }

    private long digestAll(Iterable<?> items, int size, int depth) throws IllegalAccessException {
        long digest = size + 1;
        for (Object item : items) {
            if (objectsLeft <= 0) {
                break;
            }
            digest = digest * 1_000_003 + digest(item, depth - 1);
        }
        return digest;
    }

    private static boolean isOfJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getSystemClassLoader().getParent();
    }
}
