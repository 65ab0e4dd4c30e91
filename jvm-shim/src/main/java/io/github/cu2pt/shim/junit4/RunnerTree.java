package io.github.cu2pt.shim.junit4;

import io.github.cu2pt.shim.runner.Step;

import org.junit.runner.Description;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.Filterable;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runners.ParentRunner;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Chooses and orders the tests of a runner. JUnit's own sorter leaves a class with FixMethodOrder
 * alone, and its filter cannot be taken back, so this sets the children of each runner directly.
 */
final class RunnerTree {
    final Runner runner;
    private final List<Child> children = new ArrayList<>();

    RunnerTree(Runner runner) throws ReflectiveOperationException {
        this.runner = runner;
        if (runner instanceof ParentRunner) {
            Method list = ParentRunner.class.getDeclaredMethod("getFilteredChildren");
            Method describe = ParentRunner.class.getDeclaredMethod("describeChild", Object.class);
            list.setAccessible(true);
            describe.setAccessible(true);
            for (Object child : (Collection<?>) list.invoke(runner)) {
                children.add(
                        child instanceof Runner
                                ? new Child(child, new RunnerTree((Runner) child), null)
                                : new Child(
                                        child, null, (Description) describe.invoke(runner, child)));
            }
        }
    }

    boolean canBeArrangedAgain() {
        for (Child child : children) {
            if (child.tree != null && !child.tree.canBeArrangedAgain()) {
                return false;
            }
        }
        return runner instanceof ParentRunner;
    }

    /** Returns whether anything is left to run. */
    boolean arrange(Step step) throws ReflectiveOperationException {
        if (!(runner instanceof ParentRunner)) {
            return filter(step);
        }
        List<Object> kept = new ArrayList<>();
        List<String> methods = new ArrayList<>();
        for (Child child : children) {
            if (child.tree != null
                    ? child.tree.arrange(step)
                    : step.keeps(child.name.className, child.name.method)) {
                kept.add(child.value);
                methods.add(child.tree != null ? "" : child.name.method);
            }
        }
        Field field = childrenField();
        field.setAccessible(true);
        field.set(runner, step.arrange(kept, methods));
        return !kept.isEmpty();
    }

    private boolean filter(Step step) {
        if (!(runner instanceof Filterable)) {
            return true;
        }
        try {
            ((Filterable) runner)
                    .filter(
                            new Filter() {
                                @Override
                                public boolean shouldRun(Description description) {
                                    TestName name = new TestName(description);
                                    return name.method.isEmpty()
                                            || step.keeps(name.className, name.method);
                                }

                                @Override
                                public String describe() {
                                    return "the tests of this run";
                                }
                            });
            return true;
        } catch (NoTestsRemainException none) {
            return false;
        }
    }

    private static Field childrenField() throws NoSuchFieldException {
        try {
            return ParentRunner.class.getDeclaredField("filteredChildren");
        } catch (NoSuchFieldException beforeVersion412) {
            return ParentRunner.class.getDeclaredField("fFilteredChildren");
        }
    }

    /** Either a runner with children of its own, or a test. */
    private static final class Child {
        final Object value;
        final RunnerTree tree;
        final TestName name;

        Child(Object value, RunnerTree tree, Description description) {
            this.value = value;
            this.tree = tree;
            this.name = description == null ? null : new TestName(description);
        }
    }
}
