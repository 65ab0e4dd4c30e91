package io.github.cu2pt.shim.record;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What an instruction of test code does, as the text {@code kind.class.name.descriptor}. A call by
 * a nested class adds {@code .SimpleName}. The helper gives each kind its meaning, in
 * src/jvm/record/site.rs.
 */
public final class Site {
    public static final String CALL = "call.";
    public static final String STATIC_CALL = "static.";
    public static final String TEXT = "text.";
    public static final String FIELD = "field.";
    public static final String CONSTANT = "constant.";
    public static final String LENGTH = "length.";
    public static final String ITEM = "item.";
    public static final String STORE_ITEM = "storeItem.";
    public static final String OPERATOR = "operator.";
    public static final String CONDITION = "condition.";
    public static final String BRANCH = "branch.";
    public static final String INSTANCE_OF = "instanceOf.";
    public static final String TRY = "try.";
    public static final String CATCH = "catch.";
    public static final String MUST_CATCH = "mustCatch.";
    public static final String ROW = "row.";
    static final String PARAMETER = "parameter.";

    private static final Map<String, Site> KNOWN = new ConcurrentHashMap<>();

    final int number;

    /** Whether its operands leave test code, so that their content counts. */
    final boolean isCall;

    /** Whether it says nothing where all its operands are the test's own. */
    final boolean needsOrigin;

    /** The full name of the constant that it reads, or null. */
    final String field;

    private Site(String text) {
        number = Names.numberOf(text);
        isCall = text.startsWith(CALL) || text.startsWith(STATIC_CALL);
        needsOrigin = text.startsWith(OPERATOR) || text.startsWith(BRANCH);
        field =
                text.startsWith(CONSTANT)
                        ? text.substring(CONSTANT.length(), text.lastIndexOf('.')).replace('/', '.')
                        : null;
    }

    static Site named(String text) {
        Site site = KNOWN.get(text);
        if (site == null) {
            site = new Site(text);
            KNOWN.put(text, site);
        }
        return site;
    }
}
