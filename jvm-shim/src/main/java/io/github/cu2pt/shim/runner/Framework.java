package io.github.cu2pt.shim.runner;

import java.util.List;

/** A way to run tests. Each is compiled apart, against the project's own JUnit. */
public interface Framework {
    /** Loads the framework's own code while the tests are still being compiled. */
    default void warmUp() throws ReflectiveOperationException {}

    /** Whether the class may hold tests of this framework. Runs none of the user's code. */
    boolean accepts(Class<?> testClass);

    /**
     * Does what can be done ahead of this JVM's turn. Runs none of the user's code.
     *
     * @param plainTests the tests of a JUnit 4 class that is to run without a runner, or empty
     */
    void prepare(Class<?> testClass, List<String> plainTests);

    void run(Class<?> testClass, Step step, Recorder recorder) throws ReflectiveOperationException;
}
