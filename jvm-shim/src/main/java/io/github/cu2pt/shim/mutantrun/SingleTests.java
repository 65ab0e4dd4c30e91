package io.github.cu2pt.shim.mutantrun;

import io.github.cu2pt.shim.runner.Framework;
import io.github.cu2pt.shim.runner.Step;
import io.github.cu2pt.shim.runner.TestListener;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs one test at a time, and says only whether it passed. */
final class SingleTests {
    /** It ran out of steps, time or memory. Which of those comes first depends on the machine. */
    static final int ENDLESS = -1;

    private final List<Framework> frameworks;
    private final Map<String, TestClass> classes = new HashMap<>();

    SingleTests(List<Framework> frameworks) {
        this.frameworks = frameworks;
    }

    /**
     * {@link #ENDLESS}, or one of {@link TestListener}'s outcomes. A test that does not run at all
     * counts as skipped.
     */
    int run(String className, String method) {
        try {
            TestClass testClass = classes.get(className);
            if (testClass == null) {
                testClass = new TestClass(className);
                classes.put(className, testClass);
            }
            return testClass.run(method);
        } catch (ReflectiveOperationException | RuntimeException | Error problem) {
            return outcomeOf(problem);
        } finally {
            // As JUnit does, so that the next test does not start out interrupted.
            Thread.interrupted();
        }
    }

    private static int outcomeOf(Throwable thrown) {
        String name = thrown.getClass().getSimpleName();
        if (name.equals("AssumptionViolatedException") || name.equals("TestAbortedException")) {
            return TestListener.SKIPPED;
        }
        return thrown instanceof OutOfMemoryError ? ENDLESS : TestListener.FAILED;
    }

    private final class TestClass {
        private final Class<?> type;
        private final List<Framework> accepting = new ArrayList<>();

        /**
         * Empty unless JUnit would only call each test on a new instance. Millions of such calls
         * are made, and JUnit's way takes ten times as long.
         */
        private final Map<String, Method> bareTests = new HashMap<>();

        private Constructor<?> constructor;

        TestClass(String name) throws ReflectiveOperationException {
            type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
            if (!findBareTests()) {
                bareTests.clear();
                for (Framework framework : frameworks) {
                    if (framework.accepts(type)) {
                        accepting.add(framework);
                    }
                }
            }
        }

        int run(String method) throws ReflectiveOperationException {
            Method bare = bareTests.get(method);
            if (bare == null) {
                Outcome outcome = new Outcome();
                for (Framework framework : accepting) {
                    framework.run(type, Step.repeated(type.getName(), method), outcome);
                }
                return outcome.worst;
            }
            try {
                bare.invoke(constructor.newInstance());
                return TestListener.PASSED;
            } catch (InvocationTargetException wrapped) {
                return outcomeOf(wrapped.getCause());
            }
        }

        private boolean findBareTests() throws ReflectiveOperationException {
            List<AnnotatedElement> others = new ArrayList<>();
            others.add(type);
            Collections.addAll(others, type.getDeclaredFields());
            for (AnnotatedElement other : others) {
                for (Annotation annotation : other.getAnnotations()) {
                    if (!annotation.annotationType().getName().equals("org.junit.FixMethodOrder")) {
                        return false;
                    }
                }
            }
            for (Method method : type.getDeclaredMethods()) {
                for (Annotation annotation : method.getAnnotations()) {
                    if (!isBareTest(annotation) || method.getParameterCount() > 0) {
                        return false;
                    }
                    method.setAccessible(true);
                    bareTests.put(method.getName(), method);
                }
            }
            constructor = type.getDeclaredConstructors()[0];
            constructor.setAccessible(true);
            return type.getSuperclass() == Object.class
                    && type.getInterfaces().length == 0
                    && type.getEnclosingClass() == null
                    && type.getDeclaredConstructors().length == 1
                    && constructor.getParameterCount() == 0;
        }

        private boolean isBareTest(Annotation annotation) throws ReflectiveOperationException {
            Class<? extends Annotation> kind = annotation.annotationType();
            if (!kind.getName().equals("org.junit.Test")) {
                return kind.getName().equals("org.junit.jupiter.api.Test");
            }
            // The mutants' own limits stand in for a timeout.
            Method expected = kind.getMethod("expected");
            return expected.invoke(annotation).equals(expected.getDefaultValue());
        }
    }

    private static final class Outcome implements TestListener {
        int worst = SKIPPED;

        @Override
        public void started(String className, String method, int row) {}

        @Override
        public void ended(int outcome, Throwable thrown) {
            if (worst != FAILED && worst != ENDLESS && outcome != SKIPPED) {
                worst = thrown instanceof OutOfMemoryError ? ENDLESS : outcome;
            }
        }
    }
}
