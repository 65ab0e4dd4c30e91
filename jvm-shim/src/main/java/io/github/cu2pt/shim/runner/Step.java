package io.github.cu2pt.shim.runner;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** One class to run: which of its tests, and in what order. */
public final class Step {
    private static final int NATURAL = 0;
    private static final int REVERSED = 1;

    final String className;
    private final Map<String, Integer> ranks = new HashMap<>();
    private final int order;
    private final Map<String, Set<String>> skipped;
    private boolean isRepeated;

    /**
     * @param methods the tests to run, in order, or empty for all
     * @param order natural, reversed, or the seed of a shuffle
     * @param skipped methods by class, where the empty name stands for the whole class
     */
    Step(String className, List<String> methods, int order, Map<String, Set<String>> skipped) {
        this.className = className;
        for (String method : methods) {
            ranks.put(method, ranks.size());
        }
        this.order = order;
        this.skipped = skipped;
    }

    /** One test, of a class from which this JVM will run many more. */
    public static Step repeated(String className, String method) {
        Step step =
                new Step(
                        className,
                        Collections.singletonList(method),
                        NATURAL,
                        Collections.emptyMap());
        step.isRepeated = true;
        return step;
    }

    public boolean isRepeated() {
        return isRepeated;
    }

    public boolean keeps(String testClass, String method) {
        Set<String> methods = skipped.get(testClass);
        if (methods != null && (methods.contains(method) || methods.contains(""))) {
            return false;
        }
        return ranks.isEmpty() || (ranks.containsKey(method) && testClass.equals(className));
    }

    public boolean reorders() {
        return order != NATURAL || !ranks.isEmpty();
    }

    /** Puts siblings in order. {@code methods} names each of them, and is empty for a container. */
    public <T> List<T> arrange(List<T> siblings, List<String> methods) {
        List<T> arranged = new ArrayList<>(siblings);
        if (!ranks.isEmpty()) {
            long[] keys = new long[siblings.size()];
            for (int i = 0; i < keys.length; i++) {
                keys[i] = (long) ranks.getOrDefault(methods.get(i), 0) << 32 | i;
            }
            Arrays.sort(keys);
            for (int i = 0; i < keys.length; i++) {
                arranged.set(i, siblings.get((int) keys[i]));
            }
        } else if (order == REVERSED) {
            Collections.reverse(arranged);
        } else if (order != NATURAL) {
            Collections.shuffle(arranged, new Random(order * 0x9E3779B97F4A7C15L));
        }
        return arranged;
    }

    boolean isWholeClass() {
        return ranks.isEmpty();
    }
}
