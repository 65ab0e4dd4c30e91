package io.github.cu2pt.shim.runner;

/** A way to run tests. Each is compiled apart, against the project's own JUnit. */
public interface Framework {
    /** Loads the framework's own code while the tests are still being compiled. */
    default void warmUp() throws ReflectiveOperationException {}

    /** Whether the class may hold tests of this framework. Runs none of the user's code. */
    boolean accepts(Class<?> testClass);

    /** Does what can be done ahead of this JVM's turn. Runs none of the user's code. */
    void prepare(Class<?> testClass);

    void run(Class<?> testClass, Step step, Reporter reporter) throws ReflectiveOperationException;
}
