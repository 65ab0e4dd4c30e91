package io.github.cu2pt.shim.runner;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

public class StepTest {
    private static final List<String> METHODS = Arrays.asList("a", "b", "c", "d", "e", "f");
    private static final List<String> ALL = Collections.emptyList();

    private static List<String> arranged(List<String> chosen, int order) {
        return new Step("T", chosen, order, Collections.emptyMap()).arrange(METHODS, METHODS);
    }

    @Test
    public void testsRunAsTheyAreReversedOrShuffledByASeed() {
        assertEquals(METHODS, arranged(ALL, 0));
        assertEquals(Arrays.asList("f", "e", "d", "c", "b", "a"), arranged(ALL, 1));
        assertEquals(arranged(ALL, 5), arranged(ALL, 5));
        assertNotEquals(arranged(ALL, 5), arranged(ALL, 6));
        assertEquals(new HashSet<>(METHODS), new HashSet<>(arranged(ALL, 5)));
    }

    @Test
    public void chosenTestsRunAloneInTheirOwnOrder() {
        Step step = new Step("T", Arrays.asList("e", "b"), 0, Collections.emptyMap());
        List<String> run = step.arrange(METHODS, METHODS);
        run.removeIf(method -> !step.keeps("T", method));
        assertEquals(Arrays.asList("e", "b"), run);
        assertFalse(step.keeps("T$Nested", "e"));
    }

    @Test
    public void theEmptyNameSkipsAWholeClass() {
        Map<String, Set<String>> skipped = Collections.singletonMap("U", Collections.singleton(""));
        Step step = new Step("T", ALL, 0, skipped);
        assertTrue(step.keeps("T", "a"));
        assertFalse(step.keeps("U", "a"));
    }
}
