package io.github.cu2pt.shim.junit4;

import io.github.cu2pt.shim.runner.Recorder;
import io.github.cu2pt.shim.runner.Step;

import org.junit.internal.AssumptionViolatedException;
import org.junit.runners.model.FrameworkMethod;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A class for which JUnit's runner would only call each test on a new instance. Finding that out
 * takes the runner longer than the tests take, so the helper says it.
 */
final class PlainClass {
    private final Constructor<?> constructor;
    private final List<String> names;
    private final List<FrameworkMethod> tests = new ArrayList<>();

    /**
     * @param names its tests, in the order that JUnit gives them
     */
    PlainClass(Class<?> type, List<String> names) {
        this.constructor = type.getConstructors()[0];
        this.names = names;
        // Class.getMethod would search all methods for each name.
        Map<String, Method> methods = new HashMap<>();
        for (Method method : type.getDeclaredMethods()) {
            if (method.getParameterCount() == 0) {
                methods.put(method.getName(), method);
            }
        }
        for (String name : names) {
            tests.add(new FrameworkMethod(methods.get(name)));
        }
    }

    void run(Step step, Recorder recorder) {
        String className = constructor.getName();
        for (FrameworkMethod test : step.arrange(tests, names)) {
            if (step.keeps(className, test.getName())) {
                recorder.started(className, test.getName(), -1);
                Throwable thrown = call(test);
                if (thrown instanceof AssumptionViolatedException) {
                    recorder.ended(Recorder.SKIPPED, null);
                } else {
                    recorder.ended(thrown == null ? Recorder.PASSED : Recorder.FAILED, thrown);
                }
            }
        }
    }

    /** Returns what the test threw, or null. */
    private Throwable call(FrameworkMethod test) {
        try {
            test.invokeExplosively(newInstance());
            return null;
        } catch (Throwable thrown) {
            return thrown;
        } finally {
            // As JUnit does, so that the next test does not start out interrupted.
            Thread.interrupted();
        }
    }

    private Object newInstance() throws Throwable {
        try {
            return constructor.newInstance();
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }
}
