package io.github.cu2pt.shim.junit4;

import io.github.cu2pt.shim.runner.Framework;
import io.github.cu2pt.shim.runner.Step;
import io.github.cu2pt.shim.runner.TestListener;

import junit.framework.TestCase;

import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;

/** Runs JUnit 4 classes directly, which is several times quicker than through the Platform. */
public final class JUnit4 implements Framework {
    private final Map<Class<?>, RunnerTree> prepared = new HashMap<>();

    @Override
    public void warmUp() throws ReflectiveOperationException {
        treeOf(Rehearsal.class).runner.run(new RunNotifier());
    }

    @Override
    public boolean accepts(Class<?> testClass) {
        if (prepared.containsKey(testClass)) {
            return true;
        }
        if (Modifier.isAbstract(testClass.getModifiers())) {
            return false;
        }
        if (buildsItsOwnRunner(testClass)) {
            return true;
        }
        for (Class<?> type = testClass; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (method.isAnnotationPresent(Test.class)) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public void prepare(Class<?> testClass) {
        if (accepts(testClass) && !buildsItsOwnRunner(testClass)) {
            try {
                prepared.put(testClass, treeOf(testClass));
            } catch (ReflectiveOperationException problem) {
                throw new IllegalStateException(problem);
            }
        }
    }

    @Override
    public void run(Class<?> testClass, Step step, TestListener reporter)
            throws ReflectiveOperationException {
        RunnerTree tree =
                prepared.containsKey(testClass) ? prepared.get(testClass) : treeOf(testClass);
        // EvoSuite's runner loads and instruments all classes anew each time that it is made.
        if (step.isRepeated() && tree.canBeArrangedAgain()) {
            prepared.put(testClass, tree);
        }
        if (tree.arrange(step)) {
            RunNotifier notifier = new RunNotifier();
            notifier.addListener(new Listener(reporter, testClass.getName()));
            tree.runner.run(notifier);
        }
    }

    /** Making such a runner runs the user's code, or sets global state as EvoSuite's does. */
    private static boolean buildsItsOwnRunner(Class<?> testClass) {
        return testClass.isAnnotationPresent(RunWith.class)
                || TestCase.class.isAssignableFrom(testClass);
    }

    private static RunnerTree treeOf(Class<?> testClass) throws ReflectiveOperationException {
        return new RunnerTree(Request.aClass(testClass).getRunner());
    }

    public static final class Rehearsal {
        @Test
        public void nothing() {}
    }

    private static final class Listener extends RunListener {
        private final TestListener reporter;
        private final String stepClass;
        private boolean running;
        private int outcome;
        private Throwable thrown;

        Listener(TestListener reporter, String stepClass) {
            this.reporter = reporter;
            this.stepClass = stepClass;
        }

        @Override
        public void testStarted(Description description) {
            TestName name = new TestName(description);
            running = true;
            outcome = TestListener.PASSED;
            thrown = null;
            // JUnit reports a class that it cannot run as a test of this name.
            String method = name.method.equals("initializationError") ? "" : name.method;
            reporter.started(name.className, method, name.row);
        }

        @Override
        public void testFinished(Description description) {
            if (running) {
                running = false;
                reporter.ended(outcome, thrown);
            }
        }

        @Override
        public void testFailure(Failure failure) {
            record(failure.getDescription(), TestListener.FAILED, failure.getException());
        }

        @Override
        public void testAssumptionFailure(Failure failure) {
            record(failure.getDescription(), TestListener.SKIPPED, null);
        }

        @Override
        public void testIgnored(Description description) {
            record(description, TestListener.SKIPPED, null);
        }

        private void record(Description description, int newOutcome, Throwable newThrown) {
            if (!running) {
                TestName name = new TestName(description);
                // The container of a table's row is named by its label, not by a class.
                String className = name.className.startsWith("[") ? stepClass : name.className;
                reporter.happened(className, name.method, name.row, newOutcome, newThrown);
            } else if (outcome != TestListener.FAILED) {
                outcome = newOutcome;
                thrown = newThrown;
            }
        }
    }
}
