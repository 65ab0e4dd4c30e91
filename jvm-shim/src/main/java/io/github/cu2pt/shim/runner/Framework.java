package io.github.cu2pt.shim.runner;

import io.github.cu2pt.shim.wire.Incoming;

import java.util.ArrayList;
import java.util.List;

/** A way to run tests. Each is compiled apart, against the project's own JUnit. */
public interface Framework {
    /** Reads the groups to include and to exclude, and then the frameworks' classes. */
    static List<Framework> named(Incoming setup) throws ReflectiveOperationException {
        List<String> includedGroups = setup.texts();
        List<String> excludedGroups = setup.texts();
        List<Framework> frameworks = new ArrayList<>();
        for (String name : setup.texts()) {
            frameworks.add(
                    Class.forName(name)
                            .asSubclass(Framework.class)
                            .getConstructor(List.class, List.class)
                            .newInstance(includedGroups, excludedGroups));
        }
        return frameworks;
    }

    /** Loads the framework's own code while the tests are still being compiled. */
    default void warmUp() throws ReflectiveOperationException {}

    /** Whether the class may hold tests of this framework. Runs none of the user's code. */
    boolean accepts(Class<?> testClass);

    /** Does what can be done ahead of this JVM's turn. Runs none of the user's code. */
    void prepare(Class<?> testClass);

    void run(Class<?> testClass, Step step, TestListener reporter)
            throws ReflectiveOperationException;
}
