package probe;

import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Tells {@link Worlds} of Jupiter's tests. */
final class JupiterWorlds implements TestExecutionListener {
    private static final Launcher LAUNCHER = LauncherFactory.create();

    /** Whether the class holds any. */
    static boolean run(Class<?> tests) {
        TestPlan plan =
                LAUNCHER.discover(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(tests))
                                .build());
        LAUNCHER.execute(plan, new JupiterWorlds());
        return plan.containsTests();
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        if (test.isTest()) {
            MethodSource method = (MethodSource) test.getSource().get();
            String last = test.getUniqueIdObject().getLastSegment().getValue();
            String row =
                    last.startsWith("#") ? "[" + (Integer.parseInt(last.substring(1)) - 1) : "";
            Worlds.start(method.getClassName() + "#" + method.getMethodName() + row);
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (test.isTest()) {
            Worlds.finish(result.getStatus() != TestExecutionResult.Status.SUCCESSFUL);
        }
    }
}
