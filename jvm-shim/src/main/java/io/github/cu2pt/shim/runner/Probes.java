package io.github.cu2pt.shim.runner;

import io.github.cu2pt.shim.wire.Outgoing;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The probes of all instrumented classes, numbered in the order in which the classes first ran. */
public final class Probes {
    /** Instrumented classes find this by reflection. */
    public static final Probes INSTANCE = new Probes();

    final StaticState state = new StaticState();

    private final Map<String, boolean[]> arraysByKey = new HashMap<>();
    private final List<boolean[]> arrays = new ArrayList<>();
    private final List<boolean[]> blanks = new ArrayList<>();
    private final Map<IntBuffer, Integer> setNumbers = new HashMap<>();
    private final BitSet ofTest = new BitSet();
    private final BitSet shared = new BitSet();
    private final List<String> classes = new ArrayList<>();
    private Set<String> classesThatRan = new HashSet<>();
    private int initialiserDepth;
    private Events events;

    private Probes() {}

    /**
     * The one method that instrumented code can call without naming this class. JaCoCo passes an
     * array to ask for a class's probes. A boolean says that a static initialiser begins, and a
     * class's name that it ends.
     */
    @Override
    public boolean equals(Object message) {
        if (message instanceof String) {
            state.initialiserEnds((String) message);
        }
        hear(message);
        return message == this;
    }

    private synchronized void hear(Object message) {
        if (message instanceof Object[]) {
            Object[] slots = (Object[]) message;
            slots[0] = arrayFor((String) slots[1], (Integer) slots[2]);
        } else if (message instanceof Boolean || message instanceof String) {
            drain();
            initialiserDepth =
                    Math.max(0, initialiserDepth + (message instanceof Boolean ? 1 : -1));
        }
    }

    @Override
    public int hashCode() {
        return 0;
    }

    synchronized void reportTo(Events events) {
        this.events = events;
    }

    /** The number of the set of probes that were hit since the last call. */
    synchronized int takeForTest() {
        drain();
        // An initialiser that throws never says that it ended.
        initialiserDepth = 0;
        return take(ofTest);
    }

    /** The VM names of the classes whose probes have been taken since the last call. */
    synchronized Set<String> takeClasses() {
        Set<String> names = classesThatRan;
        classesThatRan = new HashSet<>();
        return names;
    }

    /** Reports what ran outside any test: static initialisers, and the set-up of classes. */
    synchronized void reportShared() {
        drain();
        shared.or(ofTest);
        ofTest.clear();
        if (!shared.isEmpty()) {
            events.add(new Outgoing("shared probes").number(take(shared)));
        }
    }

    private boolean[] arrayFor(String key, int size) {
        boolean[] array = arraysByKey.get(key);
        if (array == null) {
            array = new boolean[size];
            arraysByKey.put(key, array);
            arrays.add(array);
            classes.add(key.substring(0, key.lastIndexOf('@')));
            blanks.add(new boolean[size]);
            events.add(new Outgoing("class in use").text(key));
        }
        return array;
    }

    private void drain() {
        BitSet target = initialiserDepth > 0 ? shared : ofTest;
        int offset = 0;
        for (int i = 0; i < arrays.size(); i++) {
            boolean[] array = arrays.get(i);
            // Most classes are untouched, and the JDK compares many probes at a time.
            if (!Arrays.equals(array, blanks.get(i))) {
                classesThatRan.add(classes.get(i));
                for (int probe = 0; probe < array.length; probe++) {
                    if (array[probe]) {
                        array[probe] = false;
                        target.set(offset + probe);
                    }
                }
            }
            offset += array.length;
        }
    }

    /** Thousands of tests share a few sets, so each set is sent once. */
    private int take(BitSet hits) {
        int[] probes = new int[hits.cardinality()];
        for (int i = 0, probe = -1; i < probes.length; i++) {
            probe = hits.nextSetBit(probe + 1);
            probes[i] = probe;
        }
        hits.clear();
        IntBuffer set = IntBuffer.wrap(probes);
        Integer number = setNumbers.get(set);
        if (number == null) {
            number = setNumbers.size();
            setNumbers.put(set, number);
            events.add(new Outgoing("probe set").numbers(probes));
        }
        return number;
    }
}
