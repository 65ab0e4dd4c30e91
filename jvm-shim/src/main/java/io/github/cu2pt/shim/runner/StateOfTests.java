package io.github.cu2pt.shim.runner;

import io.github.cu2pt.shim.record.Statics;
import io.github.cu2pt.shim.wire.Outgoing;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Sees which static fields of the tests' own classes a test reads and changes. */
final class StateOfTests implements Statics {
    private final Map<String, Read> reads = new LinkedHashMap<>();
    private final Set<String> written = new LinkedHashSet<>();
    private final Set<String> initialiserCalls = new LinkedHashSet<>();

    @Override
    public synchronized void read(String field, Object value) {
        if (!reads.containsKey(field)) {
            reads.put(field, new Read(value));
        }
    }

    @Override
    public synchronized void written(String field) {
        written.add(field);
    }

    @Override
    public synchronized void initialiserCalls(String site) {
        initialiserCalls.add(site);
    }

    /**
     * Adds the fields that were read, and the calls of initialisers. Changed fields join the list.
     */
    synchronized void report(Outgoing event, List<String> changes) {
        for (Map.Entry<String, Read> read : reads.entrySet()) {
            if (read.getValue().hasChanged()) {
                written.add(read.getKey());
            }
        }
        changes.addAll(written);
        event.texts(changes).texts(reads.keySet()).texts(initialiserCalls);
        reads.clear();
        written.clear();
        initialiserCalls.clear();
    }

    private static final class Read {
        final Object value;
        final long digest;

        Read(Object value) {
            this.value = value;
            digest = digest();
        }

        /** Each use of these moves them on, which their closed fields do not show. */
        boolean hasChanged() {
            return value instanceof Random || value instanceof Iterator || digest != digest();
        }

        private long digest() {
            try {
                return new StateDigest(value).value;
            } catch (IllegalAccessException | RuntimeException | LinkageError unreadable) {
                return 0;
            }
        }
    }
}
