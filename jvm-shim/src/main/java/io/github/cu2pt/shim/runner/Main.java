package io.github.cu2pt.shim.runner;

import io.github.cu2pt.shim.record.Kind;
import io.github.cu2pt.shim.wire.Incoming;
import io.github.cu2pt.shim.wire.Outgoing;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs tests once, in a JVM of their own. The helper sends three messages: the set-up, the classes
 * to load, and the plan. None of the user's code runs before the plan arrives, so several JVMs can
 * get ready at once although they take turns to run.
 *
 * <p>The runner avoids lambdas and streams, whose first use would add to every start.
 */
public final class Main {
    private static final PrintStream STANDARD_ERROR = System.err;
    private static Instrumentation instrumentation;

    private final DataInputStream helper = new DataInputStream(System.in);
    private final List<Framework> frameworks = new ArrayList<>();
    private Events events;
    private Transformer transformer;
    private Reporter reporter;

    private Main() {}

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
    }

    public static Instrumentation instrumentation() {
        return instrumentation;
    }

    public static void main(String[] arguments) {
        try {
            Main runner = new Main();
            runner.setUp(runner.next());
            runner.load(runner.next());
            runner.run(runner.next());
        } catch (Throwable problem) {
            die(problem);
        }
    }

    static void die(Throwable problem) {
        try {
            problem.printStackTrace(STANDARD_ERROR);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private Incoming next() throws IOException {
        Incoming message = Incoming.read(helper);
        if (message == null) {
            Runtime.getRuntime().halt(0);
        }
        return message;
    }

    private void setUp(Incoming setup) throws IOException, ReflectiveOperationException {
        events = new Events(setup.text());
        String recordedTests = setup.text();
        boolean isInstrumented = !recordedTests.isEmpty();
        Kind.findTestsIn(new File(recordedTests));
        reporter = new Reporter(events, isInstrumented);
        Probes.INSTANCE.reportTo(events);
        transformer =
                new Transformer(events, setup.texts(), setup.texts(), setup.texts(), setup.texts());
        frameworks.addAll(Framework.named(setup));
        int earlierJvms = setup.number();
        // A JVM hands out the same identity hashes on every start, which would hide their use.
        for (int left = earlierJvms; left > 0; left--) {
            System.identityHashCode(new Thread("cu2pt"));
        }
        if (earlierJvms == 0 && isInstrumented) {
            transformer.warmUp();
        }
        if (isInstrumented) {
            instrumentation.addTransformer(transformer);
        }
        if (setup.flag()) {
            warmUpFrameworks();
        }
    }

    private void warmUpFrameworks() {
        try {
            for (Framework framework : frameworks) {
                framework.warmUp();
            }
        } catch (ReflectiveOperationException | LinkageError | RuntimeException problem) {
            // It happens again in each class's step, which reports it.
        }
    }

    private void load(Incoming message) {
        rememberClasses(message);
        for (int left = message.number(); left > 0; left--) {
            String name = message.text();
            try {
                Class<?> testClass = find(name);
                for (Framework framework : frameworks) {
                    framework.prepare(testClass);
                }
            } catch (ClassNotFoundException | LinkageError | RuntimeException problem) {
                // It happens again in the class's step, which reports it.
            }
        }
        events.send(new Outgoing("ready"));
    }

    private void run(Incoming plan) {
        rememberClasses(plan);
        int order = plan.number();
        Map<String, Set<String>> skipped = new HashMap<>();
        for (int left = plan.number(); left > 0; left--) {
            skipped.put(plan.text(), new HashSet<>(plan.texts()));
        }
        Watchdogs watchdogs = new Watchdogs(helper, events);
        for (int left = plan.number(); left > 0; left--) {
            Step step = new Step(plan.text(), plan.texts(), order, skipped);
            reporter.stepBegins(step.className);
            if (!step.isWholeClass() || !reporter.hasSeen(step.className)) {
                runStep(step);
            }
        }
        Probes.INSTANCE.reportShared();
        watchdogs.allowExit();
        events.send(new Outgoing("done"));
        System.exit(0);
    }

    private void runStep(Step step) {
        try {
            Class<?> testClass = find(step.className);
            for (Framework framework : frameworks) {
                if (framework.accepts(testClass)) {
                    framework.run(testClass, step, reporter);
                }
            }
        } catch (ReflectiveOperationException | LinkageError | RuntimeException problem) {
            reporter.happened(step.className, "", -1, Reporter.FAILED, problem);
        }
    }

    private void rememberClasses(Incoming message) {
        for (int left = message.number(); left > 0; left--) {
            transformer.remember(message.text(), message.bytes());
        }
    }

    private static Class<?> find(String name) throws ClassNotFoundException {
        return Class.forName(name, false, ClassLoader.getSystemClassLoader());
    }
}
