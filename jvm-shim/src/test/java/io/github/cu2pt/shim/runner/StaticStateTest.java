package io.github.cu2pt.shim.runner;

import static org.junit.Assert.assertEquals;

import org.junit.Before;
import org.junit.Test;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

public class StaticStateTest {
    private static final String SHOP = Shop.class.getName().replace('.', '/');

    private final StaticState state = new StaticState();

    static final class Shop {
        private static final Shop ONLY = new Shop();
        private static final AtomicInteger VISITS = new AtomicInteger();
        private static int mode = 3;
        private static Object lazy;

        final List<Object> items = new ArrayList<>();

        @Override
        public int hashCode() {
            throw new AssertionError();
        }

        @Override
        public boolean equals(Object other) {
            throw new AssertionError();
        }
    }

    @Before
    public void watch() {
        state.classLoads(SHOP, Shop.class.getClassLoader());
        state.initialiserEnds(SHOP);
    }

    private String changes() {
        return String.join(" ", state.takeChanges(Collections.singleton(SHOP)))
                .replace(SHOP + '.', "");
    }

    @Test
    public void aChangeShowsOnceAndOneThatIsUndoneNever() {
        assertEquals("", changes());
        Shop.mode++;
        assertEquals("mode", changes());
        Shop.mode++;
        Shop.mode--;
        assertEquals("", changes());
    }

    @Test
    public void aChangeInsideAnObjectShowsWithoutTheUsersCode() {
        Shop.ONLY.items.add(Shop.ONLY);
        assertEquals("ONLY", changes());
        Shop.VISITS.incrementAndGet();
        assertEquals("VISITS", changes());
    }

    @Test
    public void aFieldsFirstObjectIsToldFromLaterOnes() {
        Shop.lazy = "first";
        assertEquals("lazy!", changes());
        Shop.lazy = "second";
        assertEquals("lazy", changes());
    }
}
