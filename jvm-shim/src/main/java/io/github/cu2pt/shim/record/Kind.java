package io.github.cu2pt.shim.record;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What a record can say about the objects of one class without running the user's code. */
public final class Kind {
    private static final String TEST_CODE = "(test code)";

    /** What follows these in a class's name changes from run to run. */
    private static final String[] GENERATED = {"$$", "$MockitoMock$", "$ByteBuddy$"};

    /** Views and wrappers are missing here, since they may lead to the user's collections. */
    private static final List<String> COLLECTIONS =
            Arrays.asList(
                    "ArrayDeque",
                    "ArrayList",
                    "Arrays$ArrayList",
                    "Collections$EmptyList",
                    "Collections$EmptyMap",
                    "Collections$EmptySet",
                    "Collections$SingletonList",
                    "Collections$SingletonMap",
                    "Collections$SingletonSet",
                    "HashMap",
                    "HashSet",
                    "LinkedHashMap",
                    "LinkedHashSet",
                    "LinkedList");

    private static final List<String> VALUE_CLASSES =
            Arrays.asList(
                    "java.io.File",
                    "java.lang.StringBuffer",
                    "java.lang.StringBuilder",
                    "java.math.BigDecimal",
                    "java.math.BigInteger",
                    "java.net.URI",
                    "java.time.Duration",
                    "java.time.Instant",
                    "java.time.LocalDate",
                    "java.time.LocalDateTime",
                    "java.time.LocalTime",
                    "java.time.MonthDay",
                    "java.time.OffsetDateTime",
                    "java.time.Period",
                    "java.time.Year",
                    "java.time.YearMonth",
                    "java.time.ZoneOffset",
                    "java.time.ZoneRegion",
                    "java.time.ZonedDateTime",
                    "java.util.Locale",
                    "java.util.UUID");

    private static final Map<String, Boolean> ARE_TESTS = new ConcurrentHashMap<>();
    private static volatile File testClasses;

    private static final ClassValue<Kind> KINDS =
            new ClassValue<Kind>() {
                @Override
                protected Kind computeValue(Class<?> type) {
                    return new Kind(type);
                }
            };

    enum Shape {
        ARRAY,
        LIST,
        SET,
        MAP,
        ENTRY,
        OPTIONAL,
        TEXT,
        OPAQUE
    }

    final String name;
    final long digest;
    final Shape shape;
    final boolean isMutable;
    final boolean hasJdkMessage;
    final boolean hasJdkStackTrace;

    private Kind(Class<?> type) {
        String own = type.getName();
        name = nameOf(type);
        digest = Values.digest(name);
        shape = shapeOf(type);
        isMutable =
                !name.equals(TEST_CODE)
                        && (shape != Shape.TEXT || own.startsWith("java.lang.StringBu"))
                        && shape != Shape.OPTIONAL
                        && !own.startsWith("java.util.ImmutableCollections$")
                        && !own.startsWith("java.util.Collections$");
        boolean isThrowable = Throwable.class.isAssignableFrom(type);
        hasJdkMessage = isThrowable && inheritsFromJdk(type, "getMessage");
        hasJdkStackTrace = isThrowable && inheritsFromJdk(type, "getStackTrace");
    }

    /** Says which folder holds the classes of the tests. */
    public static void findTestsIn(File folder) {
        testClasses = folder;
    }

    static Kind of(Class<?> type) {
        return KINDS.get(type);
    }

    static boolean isTestClass(String name) {
        Boolean isTest = ARE_TESTS.get(name);
        if (isTest == null) {
            isTest = new File(testClasses, name.replace('.', '/') + ".class").isFile();
            ARE_TESTS.put(name, isTest);
        }
        return isTest;
    }

    static boolean isOfJdk(String name) {
        return name.startsWith("java.")
                || name.startsWith("javax.")
                || name.startsWith("jdk.")
                || name.startsWith("sun.")
                || name.startsWith("com.sun.");
    }

    boolean isUnordered() {
        return shape == Shape.SET || shape == Shape.MAP;
    }

    private static String nameOf(Class<?> type) {
        String name = type.getName();
        if (type.isArray()) {
            String items = nameOf(type.getComponentType());
            return items.contains(TEST_CODE) ? "[" + items : name;
        }
        for (String mark : GENERATED) {
            int at = name.indexOf(mark);
            if (at >= 0) {
                String host = name.substring(0, at);
                return mark.equals("$$") && isTestClass(host) ? TEST_CODE : host + mark;
            }
        }
        if (isTestClass(name)) {
            // A rewrite may rename the outermost class, and javac then numbers its anonymous ones
            // anew.
            int nested = name.lastIndexOf('$');
            String own = nested < 0 ? "" : name.substring(nested + 1).replaceFirst("^[0-9]+", "");
            return TEST_CODE + '$' + own;
        }
        return name.contains("$Proxy") ? "$Proxy" : name;
    }

    private static Shape shapeOf(Class<?> type) {
        String name = type.getName();
        String inUtil = name.startsWith("java.util.") ? name.substring("java.util.".length()) : "";
        if (type.isArray()) {
            return Shape.ARRAY;
        } else if (COLLECTIONS.contains(inUtil)
                || inUtil.startsWith("ImmutableCollections$List")
                        && List.class.isAssignableFrom(type)
                || inUtil.startsWith("ImmutableCollections$Set") && Set.class.isAssignableFrom(type)
                || inUtil.startsWith("ImmutableCollections$Map")
                        && Map.class.isAssignableFrom(type)) {
            return Map.class.isAssignableFrom(type)
                    ? Shape.MAP
                    : Set.class.isAssignableFrom(type) ? Shape.SET : Shape.LIST;
        } else if (inUtil.equals("KeyValueHolder")) {
            return Shape.ENTRY;
        } else if (inUtil.equals("Optional")) {
            return Shape.OPTIONAL;
        }
        return VALUE_CLASSES.contains(name) ? Shape.TEXT : Shape.OPAQUE;
    }

    private static boolean inheritsFromJdk(Class<?> type, String method) {
        try {
            return isOfJdk(type.getMethod(method).getDeclaringClass().getName());
        } catch (NoSuchMethodException | LinkageError unknown) {
            return false;
        }
    }
}
