package io.github.cu2pt.shim.platform;

import io.github.cu2pt.shim.runner.Framework;
import io.github.cu2pt.shim.runner.Step;
import io.github.cu2pt.shim.runner.TestListener;

import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs Jupiter through the JUnit Platform, versions 1 and 6. */
public final class Platform implements Framework {
    private List<String> includedTags;
    private List<String> excludedTags;
    private Map<String, String> parameters;
    private Launcher launcher;

    @Override
    public void configure(
            List<String> includedTags, List<String> excludedTags, Map<String, String> parameters) {
        this.includedTags = includedTags;
        this.excludedTags = excludedTags;
        this.parameters = parameters;
    }

    /** Discovery is slow, so a class that holds only JUnit 4 tests is spared it. */
    @Override
    public boolean accepts(Class<?> testClass) {
        boolean junit4 = false;
        for (Method method : testClass.getDeclaredMethods()) {
            for (Annotation annotation : method.getAnnotations()) {
                String name = annotation.annotationType().getName();
                if (name.startsWith("org.junit.jupiter.")) {
                    return true;
                }
                junit4 |= name.equals("org.junit.Test");
            }
        }
        return !junit4;
    }

    @Override
    public void prepare(Class<?> testClass) {
        if (accepts(testClass)) {
            launcher();
        }
    }

    @Override
    public void run(Class<?> testClass, Step step, TestListener reporter) {
        LauncherDiscoveryRequestBuilder request =
                LauncherDiscoveryRequestBuilder.request()
                        .selectors(DiscoverySelectors.selectClass(testClass))
                        .filters(EngineFilter.includeEngines("junit-jupiter"), new Arranger(step))
                        .configurationParameters(parameters)
                        // Probes can be told apart only if one test runs at a time.
                        .configurationParameter(
                                "junit.jupiter.execution.parallel.enabled", "false");
        if (!includedTags.isEmpty()) {
            request.filters(TagFilter.includeTags(includedTags));
        }
        if (!excludedTags.isEmpty()) {
            request.filters(TagFilter.excludeTags(excludedTags));
        }
        launcher().execute(request.build(), new Listener(reporter, testClass.getName()));
    }

    private Launcher launcher() {
        if (launcher == null) {
            launcher = LauncherFactory.create();
        }
        return launcher;
    }

    private static String methodOf(TestSource source) {
        return source instanceof MethodSource ? ((MethodSource) source).getMethodName() : "";
    }

    /** A filter is the one hook that sees the tree after a class's own orderer has sorted it. */
    private static final class Arranger implements PostDiscoveryFilter {
        private final Step step;
        private final Set<TestDescriptor> arranged =
                Collections.newSetFromMap(new IdentityHashMap<>());

        Arranger(Step step) {
            this.step = step;
        }

        @Override
        public FilterResult apply(TestDescriptor descriptor) {
            TestDescriptor root = descriptor;
            while (root.getParent().isPresent()) {
                root = root.getParent().get();
            }
            if (step.reorders() && arranged.add(root)) {
                arrange(root);
            }
            TestSource source = descriptor.getSource().orElse(null);
            return FilterResult.includedIf(
                    !(source instanceof MethodSource)
                            || step.keeps(
                                    ((MethodSource) source).getClassName(), methodOf(source)));
        }

        private void arrange(TestDescriptor parent) {
            List<TestDescriptor> children = new ArrayList<>(parent.getChildren());
            List<String> methods = new ArrayList<>();
            for (TestDescriptor child : children) {
                methods.add(methodOf(child.getSource().orElse(null)));
                arrange(child);
                parent.removeChild(child);
            }
            step.arrange(children, methods).forEach(parent::addChild);
        }
    }

    private static final class Listener implements TestExecutionListener {
        private final TestListener reporter;
        private final String stepClass;

        Listener(TestListener reporter, String stepClass) {
            this.reporter = reporter;
            this.stepClass = stepClass;
        }

        @Override
        public void executionStarted(TestIdentifier test) {
            if (test.isTest()) {
                start(test);
            }
        }

        @Override
        public void executionSkipped(TestIdentifier test, String reason) {
            start(test);
            reporter.ended(TestListener.SKIPPED, null);
        }

        @Override
        public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            boolean passed = result.getStatus() == TestExecutionResult.Status.SUCCESSFUL;
            if (!test.isTest()) {
                if (passed) {
                    return;
                }
                start(test);
            }
            if (result.getStatus() == TestExecutionResult.Status.FAILED) {
                reporter.ended(TestListener.FAILED, result.getThrowable().orElse(null));
            } else {
                reporter.ended(passed ? TestListener.PASSED : TestListener.SKIPPED, null);
            }
        }

        private void start(TestIdentifier test) {
            TestSource source = test.getSource().orElse(null);
            String id = test.getUniqueId();
            if (source instanceof MethodSource) {
                reporter.started(
                        ((MethodSource) source).getClassName(), methodOf(source), rowOf(id));
            } else if (test.isTest()) {
                reporter.started(stepClass, id, -1);
            } else if (source instanceof ClassSource) {
                reporter.started(((ClassSource) source).getClassName(), "", -1);
            } else {
                reporter.started(stepClass, "", -1);
            }
        }

        /** The id of a row ends like {@code /[test-template-invocation:#1]}. */
        private static int rowOf(String id) {
            String segment = id.substring(id.lastIndexOf('/') + 1);
            int number = segment.indexOf(":#");
            return number < 0 || !segment.matches(".*:#\\d{1,9}]")
                    ? -1
                    : Integer.parseInt(segment.substring(number + 2, segment.length() - 1)) - 1;
        }
    }
}
