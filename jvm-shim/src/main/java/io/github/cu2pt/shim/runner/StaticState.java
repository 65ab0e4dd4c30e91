package io.github.cu2pt.shim.runner;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Sees which static fields of the code under test a test has changed. */
final class StaticState {
    /** The classes whose fields are not watched yet, by their VM names. */
    private final Map<String, ClassLoader> waiting = new ConcurrentHashMap<>();

    private final Queue<Watched> watched = new ConcurrentLinkedQueue<>();

    private static String outermost(String name) {
        int end = name.indexOf('$');
        return end < 0 ? name : name.substring(0, end);
    }

    void classLoads(String name, ClassLoader loader) {
        waiting.put(name, loader);
    }

    /** What an initialiser has written is where a class starts from. */
    void initialiserEnds(String name) {
        for (Watched field : fieldsOf(name)) {
            field.hasChanged();
            if (field.canChange) {
                watched.add(field);
            }
        }
    }

    /**
     * The fields that differ from the last call, as {@code a/b/C.field}. An exclamation mark
     * follows one that has only got its first object.
     *
     * @param ran the classes that have run since then. A private field has to be reached through
     *     one.
     */
    List<String> takeChanges(Set<String> ran) {
        Set<String> outermostOfThose = new HashSet<>();
        for (String name : ran) {
            outermostOfThose.add(outermost(name));
            watched.addAll(fieldsOf(name));
        }
        List<String> changes = new ArrayList<>();
        for (Watched field : watched) {
            boolean wasNull = field.isNull;
            if ((!field.isPrivate || outermostOfThose.contains(field.outermost))
                    && field.hasChanged()) {
                changes.add(wasNull ? field.name + '!' : field.name);
            }
        }
        return changes;
    }

    /** None after the first call for a class. */
    private List<Watched> fieldsOf(String name) {
        List<Watched> fields = new ArrayList<>();
        ClassLoader loader = waiting.remove(name);
        try {
            if (loader != null) {
                for (Field field :
                        StateDigest.fieldsOf(
                                Class.forName(name.replace('/', '.'), false, loader), true)) {
                    boolean isPlain =
                            field.getType().isPrimitive() || field.getType() == String.class;
                    if (!isPlain || !Modifier.isFinal(field.getModifiers())) {
                        fields.add(new Watched(name, field));
                    }
                }
            }
        } catch (ClassNotFoundException | LinkageError | SecurityException unreadable) {
            // A field's type is missing, so the tests can hardly have used it.
        }
        return fields;
    }

    private static final class Watched {
        final Field field;
        final String name;
        final String outermost;
        final boolean isPrivate;
        boolean canChange = true;
        boolean isNull;
        long digest;

        Watched(String className, Field field) {
            this.field = field;
            name = className + '.' + field.getName();
            outermost = outermost(className);
            isPrivate = Modifier.isPrivate(field.getModifiers());
            isNull = !field.getType().isPrimitive();
        }

        boolean hasChanged() {
            try {
                Object value = field.get(null);
                StateDigest now = new StateDigest(value);
                boolean differs = now.value != digest;
                digest = now.value;
                isNull = value == null;
                canChange = now.canChange || !Modifier.isFinal(field.getModifiers());
                return differs;
            } catch (IllegalAccessException | RuntimeException | LinkageError unreadable) {
                // Its initialiser has failed, or another thread is changing it.
                return false;
            }
        }
    }
}
