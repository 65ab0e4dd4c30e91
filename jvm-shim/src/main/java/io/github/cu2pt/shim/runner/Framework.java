package io.github.cu2pt.shim.runner;

import io.github.cu2pt.shim.wire.Incoming;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A way to run tests. Each is compiled apart, against the project's own JUnit. */
public interface Framework {
    /** Reads what the build tells the frameworks, their classes, and then the system properties. */
    static List<Framework> named(Incoming setup) throws ReflectiveOperationException {
        List<String> includedTags = setup.texts();
        List<String> excludedTags = setup.texts();
        Map<String, String> parameters = setup.textsByName();
        List<Framework> frameworks = new ArrayList<>();
        for (String name : setup.texts()) {
            Framework framework = (Framework) Class.forName(name).getConstructor().newInstance();
            framework.configure(includedTags, excludedTags, parameters);
            frameworks.add(framework);
        }
        // The JVM has read this one by now, and the build's tests would not see it.
        System.clearProperty("jdk.reflect.useNativeAccessorOnly");
        // By the time that a build tool sets these, its own code has fixed the JVM's locale.
        Locale.getDefault(Locale.Category.FORMAT);
        System.getProperties().putAll(setup.textsByName());
        return frameworks;
    }

    /** Takes the build's tag expressions and its parameters for the JUnit Platform. */
    default void configure(
            List<String> includedTags, List<String> excludedTags, Map<String, String> parameters) {}

    /** Loads the framework's own code while the tests are still being compiled. */
    default void warmUp() throws ReflectiveOperationException {}

    /** Whether the class may hold tests of this framework. Runs none of the user's code. */
    boolean accepts(Class<?> testClass);

    /** Does what can be done ahead of this JVM's turn. Runs none of the user's code. */
    void prepare(Class<?> testClass);

    void run(Class<?> testClass, Step step, TestListener reporter)
            throws ReflectiveOperationException;
}
