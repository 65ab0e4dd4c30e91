package io.github.cu2pt.shim.record;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the names in records, so that a JVM sends each only once. */
public final class Names {
    private static final Map<String, Integer> NUMBERS = new HashMap<>();
    private static List<String> unsent = new ArrayList<>();

    private Names() {}

    /** The names that have got their numbers since the last call, in order. */
    public static synchronized List<String> takeNew() {
        List<String> names = unsent;
        unsent = new ArrayList<>();
        return names;
    }

    static synchronized int numberOf(String name) {
        Integer number = NUMBERS.get(name);
        if (number == null) {
            number = NUMBERS.size();
            unsent.add(name);
            NUMBERS.put(name, number);
        }
        return number;
    }
}
