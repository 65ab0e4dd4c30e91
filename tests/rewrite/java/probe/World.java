package probe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Code under test that notes each call, and that has other bugs in each numbered world but 0. */
public class World {
    public static final World ORIGIN = new World();

    private static final Map<Object, Integer> SEEN = new IdentityHashMap<>();
    private static final StringBuilder CALLS = new StringBuilder();
    private static final boolean STRINGS_BY_VALUE = Boolean.getBoolean("stringsByValue");
    private static Random bugs;

    public int count;

    public enum Colour {
        RED,
        GREEN
    }

    /** Its keys depend on the default locale at the time of its first use. */
    public enum Unit {
        INCH,
        MILE,
        PINT,
        LITRE;

        public final String key = name().toLowerCase();
    }

    private World() {}

    public World(int start) {
        count = buggy("new", start) ? start + 1 : start;
    }

    static void begin(int world) {
        SEEN.clear();
        CALLS.setLength(0);
        bugs = world == 0 ? null : new Random(world * 0x9E3779B97F4A7C15L);
    }

    static String calls() {
        return CALLS.toString();
    }

    /** Objects are numbered, so that one object where there were two shows. */
    private static boolean buggy(String method, Object... arguments) {
        CALLS.append(method).append('(');
        for (Object given : arguments) {
            Object argument =
                    given instanceof String && STRINGS_BY_VALUE ? ((String) given).intern() : given;
            SEEN.putIfAbsent(argument, SEEN.size());
            String type = argument == null ? "" : argument.getClass().getSimpleName();
            Object shown = argument instanceof World ? "" : argument;
            CALLS.append(type).append('#').append(SEEN.get(argument));
            CALLS.append(Arrays.deepToString(new Object[] {shown}).replaceAll("@\\w+|[^ -~]", "?"));
        }
        CALLS.append(')');
        return bugs != null && bugs.nextInt(7) == 0;
    }

    public static int number(int n) {
        return buggy("number", n) ? n + 1 : n;
    }

    public static long large(long n) {
        return buggy("large", n) ? n + (1L << 32) : n;
    }

    public static char letter(char letter) {
        return buggy("letter", letter) ? '?' : letter;
    }

    public static boolean flag(boolean flag) {
        return buggy("flag", flag) != flag;
    }

    public static double real(double x) {
        return !buggy("real", x) ? x : bugs.nextBoolean() ? -x : Double.NaN;
    }

    public static Integer boxed(int n) {
        return buggy("boxed", n) ? null : Integer.valueOf(n);
    }

    public static String text(String text) {
        return !buggy("text", text) ? text : bugs.nextBoolean() ? null : text + "!";
    }

    public static Object same(Object value) {
        return !buggy("same", value) ? value : bugs.nextBoolean() ? null : String.valueOf(value);
    }

    public static int[] copy(int[] values) {
        if (!buggy("copy", values)) {
            return values.clone();
        }
        int[] result = values.clone();
        Arrays.fill(bugs.nextBoolean() ? values : result, 77);
        return bugs.nextInt(4) == 0 ? null : result;
    }

    @SuppressWarnings("unchecked")
    public static List<String> titles(String title) {
        List<Object> titles = new ArrayList<>();
        titles.add(buggy("titles", title) ? (Object) 1 : title);
        return (List<String>) (List<?>) titles;
    }

    public static void refuse(int n) {
        if (!buggy("refuse", n)) {
            throw new IllegalArgumentException();
        } else if (bugs.nextBoolean()) {
            throw bugs.nextBoolean() ? new IllegalStateException() : new NumberFormatException();
        }
    }

    public static void pair(Object left, Object right) {
        buggy("pair", left, right);
    }

    public static void both(Object left, Object right) {
        buggy("both Object", left, right);
    }

    public static void both(String left, String right) {
        buggy("both String", left, right);
    }

    public static void both(int[] left, int[] right) {
        buggy("both int[]", left, right);
    }

    public static void take(int value) {
        buggy("take int", value);
    }

    public static void take(long value) {
        buggy("take long", value);
    }

    public static void take(double value) {
        buggy("take double", value);
    }

    public static void take(Object value) {
        buggy("take Object", value);
    }

    public static void take(CharSequence value) {
        buggy("take CharSequence", value);
    }

    public static void spread(Object... values) {
        buggy("spread", (Object) values);
    }

    public void add(int amount) {
        count += buggy("add", this, amount) ? 0 : amount;
    }

    public int getCount() {
        return buggy("getCount", this) ? count++ : count;
    }

    public World self() {
        return buggy("self", this) ? null : this;
    }

    @Override
    public boolean equals(Object other) {
        return buggy("equals", this, other) != (this == other);
    }

    @Override
    public int hashCode() {
        return 0;
    }
}
