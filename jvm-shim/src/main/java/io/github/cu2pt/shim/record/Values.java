package io.github.cu2pt.shim.record;

import io.github.cu2pt.shim.wire.Outgoing;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Describes the values of one test. It runs none of the user's code, and keeps no object alive. */
final class Values {
    private static final int TEXT_SHOWN = 80;
    private static final int MESSAGE_SHOWN = 300;
    private static final int NUMBERS_SHOWN = 8;
    private static final int OBJECTS_SHOWN = 64;
    private static final int DEEPEST = 4;

    /** A method's code cannot spell out a longer text or array. */
    private static final int LONGEST_DIGESTED = 1 << 16;

    private static final int MOST_ITEMS = 20_000_000;
    private static final int CHARACTERS_AN_ITEM = 8;

    private static final Map<Object, List<String>> CONSTANTS = new IdentityHashMap<>();

    /** By identity hash, the objects that tests have lately brought along. */
    private static final Sighting[] INPUTS = new Sighting[1 << 14];

    private final Outgoing message;
    private final Map<Integer, Sighting> objects = new HashMap<>();
    private final Object test = new Object();
    private Sighting lastThrown;
    private int objectCount;
    private int itemsLeft = MOST_ITEMS;

    /** In the order of {@code TAGS} in src/jvm/record/values.rs. */
    private enum Tag {
        NULL,
        BOOLEAN,
        BYTE,
        SHORT,
        CHAR,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        STRING,
        CLASS,
        ENUM,
        OBJECT
    }

    Values(Outgoing message) {
        this.message = message;
    }

    static void nameConstant(Object value, String field) {
        synchronized (CONSTANTS) {
            List<String> fields = CONSTANTS.get(value);
            if (fields == null) {
                fields = new ArrayList<>();
                CONSTANTS.put(value, fields);
            }
            if (!fields.contains(field)) {
                fields.add(field);
            }
        }
    }

    boolean isExhausted() {
        return itemsLeft < 0;
    }

    private void name(String name) {
        message.number(Names.numberOf(name));
    }

    /**
     * @param isInput whether the test has it from no earlier step
     */
    void write(Object value, boolean withContent, boolean isInput) {
        write(value, withContent ? DEEPEST : 0, isInput);
    }

    void writeThrown(Throwable thrown) {
        // It passes through one frame after another.
        boolean isNew = lastThrown == null || lastThrown.get() != thrown;
        message.flag(isNew);
        if (!isNew) {
            return;
        }
        lastThrown = new Sighting(thrown, test, 0);
        Kind kind = Kind.of(thrown.getClass());
        StackTraceElement site = null;
        for (StackTraceElement frame :
                kind.hasJdkStackTrace ? thrown.getStackTrace() : new StackTraceElement[0]) {
            if (!Kind.isOfJdk(frame.getClassName())) {
                site = frame;
                break;
            }
        }
        boolean isInTest = site != null && Kind.isTestClass(site.getClassName());
        // The JVM words this message from the names of the test's locals.
        boolean namesLocals = isInTest && thrown instanceof NullPointerException;
        String text = kind.hasJdkMessage && !namesLocals ? thrown.getMessage() : null;
        name(kind.name);
        message.flag(text != null).text(text == null ? "" : start(text, MESSAGE_SHOWN));
        message.flag(site != null && !isInTest);
        if (site != null && !isInTest) {
            name(site.getClassName());
            name(site.getMethodName());
            message.number(Math.max(0, site.getLineNumber()));
        }
    }

    private void write(Object value, int depth, boolean isInput) {
        Tag tag = tagOf(value);
        message.number(tag.ordinal());
        switch (tag) {
            case NULL:
                break;
            case STRING:
                String text = (String) value;
                message.text(start(text, TEXT_SHOWN)).number(text.length());
                writeLong(digestOfText(text));
                break;
            case CLASS:
                name(Kind.of((Class<?>) value).name);
                break;
            case ENUM:
                name(Kind.of(((Enum<?>) value).getDeclaringClass()).name);
                name(((Enum<?>) value).name());
                break;
            case OBJECT:
                writeObject(value, depth, isInput);
                break;
            default:
                writeLong(bits(tag, value));
        }
    }

    private void writeObject(Object value, int depth, boolean isInput) {
        Kind kind = Kind.of(value.getClass());
        Sighting sighting = sight(value, isInput && kind.isMutable);
        name(kind.name);
        message.number(sighting.number).flag(sighting.isReused);
        synchronized (CONSTANTS) {
            List<String> fields = CONSTANTS.getOrDefault(value, Collections.<String>emptyList());
            message.number(fields.size());
            for (String field : fields) {
                name(field);
            }
        }
        boolean isArray = kind.shape == Kind.Shape.ARRAY;
        Object items = depth > 0 || isArray ? itemsOf(value, kind) : null;
        message.flag(items != null);
        if (items != null) {
            int length = Array.getLength(items);
            int most = items instanceof Object[] ? OBJECTS_SHOWN : NUMBERS_SHOWN;
            int shown = depth == 0 || kind.isUnordered() ? 0 : Math.min(length, most);
            message.number(length).number(shown);
            for (int i = 0; i < shown; i++) {
                write(Array.get(items, i), depth - 1, isInput);
            }
            writeLong(depth == 0 ? 0 : digestOfItems(items, kind, depth));
        }
    }

    private Sighting sight(Object value, boolean mayBeShared) {
        int hash = System.identityHashCode(value);
        for (Sighting known = objects.get(hash); known != null; known = known.next) {
            if (known.get() == value) {
                return known;
            }
        }
        Sighting sighting = new Sighting(value, test, objectCount++);
        sighting.next = objects.put(hash, sighting);
        if (mayBeShared) {
            Sighting earlier = INPUTS[hash % INPUTS.length];
            sighting.isReused = earlier != null && earlier.test != test && earlier.get() == value;
            INPUTS[hash % INPUTS.length] = sighting;
        }
        return sighting;
    }

    /** An array of what the object holds, or null if only the user's code could tell. */
    private static Object itemsOf(Object value, Kind kind) {
        switch (kind.shape) {
            case ARRAY:
                return value;
            case LIST:
            case SET:
                return ((Collection<?>) value).toArray();
            case MAP:
                List<Object> pairs = new ArrayList<>();
                for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                    pairs.add(new Object[] {entry.getKey(), entry.getValue()});
                }
                return pairs.toArray();
            case ENTRY:
                Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
                return new Object[] {entry.getKey(), entry.getValue()};
            case OPTIONAL:
                Optional<?> optional = (Optional<?>) value;
                return optional.isPresent() ? new Object[] {optional.get()} : new Object[0];
            case TEXT:
                return new Object[] {value.toString()};
            default:
                return null;
        }
    }

    private long digestOfItems(Object items, Kind kind, int depth) {
        int length = Array.getLength(items);
        long digest = length;
        for (int i = 0; i < Math.min(length, LONGEST_DIGESTED) && itemsLeft-- >= 0; i++) {
            long item = digest(itemAt(items, i), depth - 1);
            digest = kind.isUnordered() ? digest + mix(0, item) : mix(digest, item);
        }
        return digest;
    }

    /** Reflection is slow for the arrays that tend to be long. */
    private static Object itemAt(Object items, int index) {
        if (items instanceof Object[]) {
            return ((Object[]) items)[index];
        } else if (items instanceof byte[]) {
            return ((byte[]) items)[index];
        } else if (items instanceof char[]) {
            return ((char[]) items)[index];
        } else if (items instanceof int[]) {
            return ((int[]) items)[index];
        } else if (items instanceof double[]) {
            return ((double[]) items)[index];
        }
        return Array.get(items, index);
    }

    private long digest(Object value, int depth) {
        Tag tag = tagOf(value);
        switch (tag) {
            case NULL:
                return 0;
            case STRING:
                return digestOfText((String) value);
            case CLASS:
                return mix(tag.ordinal(), Kind.of((Class<?>) value).digest);
            case ENUM:
                Enum<?> constant = (Enum<?>) value;
                return mix(Kind.of(constant.getDeclaringClass()).digest, digest(constant.name()));
            case OBJECT:
                Kind kind = Kind.of(value.getClass());
                Object items = depth > 0 ? itemsOf(value, kind) : null;
                return mix(kind.digest, items == null ? 0 : digestOfItems(items, kind, depth));
            default:
                return mix(tag.ordinal(), bits(tag, value));
        }
    }

    private long digestOfText(String text) {
        itemsLeft -= Math.min(text.length(), LONGEST_DIGESTED) / CHARACTERS_AN_ITEM;
        return digest(text);
    }

    static long digest(String text) {
        long digest = ~text.length();
        for (int i = 0; i < Math.min(text.length(), LONGEST_DIGESTED); i++) {
            digest = mix(digest, text.charAt(i));
        }
        return digest;
    }

    private static long mix(long digest, long next) {
        long mixed = (digest * 0x9E3779B97F4A7C15L + next + 1) * 0xBF58476D1CE4E5B9L;
        return mixed ^ mixed >>> 29;
    }

    private static Tag tagOf(Object value) {
        if (value == null) {
            return Tag.NULL;
        } else if (value instanceof String) {
            return Tag.STRING;
        } else if (value instanceof Integer) {
            return Tag.INT;
        } else if (value instanceof Boolean) {
            return Tag.BOOLEAN;
        } else if (value instanceof Double) {
            return Tag.DOUBLE;
        } else if (value instanceof Long) {
            return Tag.LONG;
        } else if (value instanceof Character) {
            return Tag.CHAR;
        } else if (value instanceof Byte) {
            return Tag.BYTE;
        } else if (value instanceof Short) {
            return Tag.SHORT;
        } else if (value instanceof Float) {
            return Tag.FLOAT;
        } else if (value instanceof Class) {
            return Tag.CLASS;
        }
        return value instanceof Enum ? Tag.ENUM : Tag.OBJECT;
    }

    private static long bits(Tag tag, Object value) {
        switch (tag) {
            case BOOLEAN:
                return (Boolean) value ? 1 : 0;
            case CHAR:
                return (Character) value;
            case FLOAT:
                return Float.floatToIntBits((Float) value);
            case DOUBLE:
                return Double.doubleToLongBits((Double) value);
            default:
                return ((Number) value).longValue();
        }
    }

    private void writeLong(long number) {
        message.number((int) (number >>> 32)).number((int) number);
    }

    private static String start(String text, int length) {
        return text.substring(0, Math.min(text.length(), length));
    }

    private static final class Sighting extends WeakReference<Object> {
        final Object test;
        final int number;
        boolean isReused;

        /** Another object of this test with the same identity hash. */
        Sighting next;

        Sighting(Object object, Object test, int number) {
            super(object);
            this.test = test;
            this.number = number;
        }
    }
}
