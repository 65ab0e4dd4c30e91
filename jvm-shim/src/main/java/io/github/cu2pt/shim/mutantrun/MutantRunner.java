package io.github.cu2pt.shim.mutantrun;

import static io.github.cu2pt.shim.mutantrun.SingleTests.ENDLESS;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.github.cu2pt.shim.runner.Framework;
import io.github.cu2pt.shim.runner.Main;
import io.github.cu2pt.shim.runner.TestListener;
import io.github.cu2pt.shim.wire.Incoming;
import io.github.cu2pt.shim.wire.Outgoing;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Runs single tests against single mutants, for as long as the helper asks and the JVM is sound.
 * Its answers go to a file, since tests and the JVM may print anything. src/jvm/mutant_runner.rs is
 * the other side.
 */
public final class MutantRunner {
    /** The numbers that the helper reads when the JVM stalls or dies. */
    private static final int TRIAL = 0;

    private static final int POSITION = 1;
    private static final int IS_MUTATED = 2;
    private static final int USUAL_MILLIS = 3;
    private static final int RUNS = 4;
    private static final int STATUS_BYTES = 20;

    /** Printed after the answers to a request. */
    private static final String BELL = "cu2pt has answered";

    /** A mutant may take this many times a test's usual steps, and some more. */
    private static final long SLOWDOWN = 50;

    private static final long SPARE_STEPS = 200_000;
    private static final long SPARE_MILLIS = 500;

    /** A test's first run may loop as well, once a mutant has spoilt some state. */
    private static final long MILLIS_FOR_A_FIRST_RUN = 2000;

    /** The search for a test that fails under an endless mutant ends after these, or a slow one. */
    private static final int MOST_ENDLESS_RUNS = 8;

    private final OutputStream answers;
    private final IntBuffer status;
    private final SingleTests tests;
    private final List<String> classNames;
    private final List<String> methods;

    /** What each test took without a mutant, or -1 before it has passed in this JVM. */
    private final long[] usualSteps;

    private final int[] usualMillis;

    /** No mutant has run yet, so no state is corrupt. */
    private boolean isFresh = true;

    private MutantRunner(Incoming setup) throws IOException, ReflectiveOperationException {
        answers = new FileOutputStream(setup.text());
        try (RandomAccessFile file = new RandomAccessFile(setup.text(), "rw")) {
            status =
                    file.getChannel()
                            .map(FileChannel.MapMode.READ_WRITE, 0, STATUS_BYTES)
                            .asIntBuffer();
        }
        ActiveMutant.prepare(setup.number());
        Main.instrumentation()
                .addTransformer(new MutatedClasses(setup.texts(), setup.text(), setup.texts()));
        MutatedClasses.hideSwitchFromEvoSuite();
        tests = new SingleTests(Framework.named(setup));
        classNames = setup.texts();
        methods = setup.texts();
        usualSteps = new long[methods.size()];
        usualMillis = new int[methods.size()];
        Arrays.fill(usualSteps, -1);
    }

    public static void main(String[] arguments) {
        PrintStream helper = System.out;
        PrintStream errors = System.err;
        try {
            BlockingQueue<Incoming> requests = listen(System.in);
            System.setIn(new ByteArrayInputStream(new byte[0]));
            System.setOut(new PrintStream(new Discard()));
            System.setErr(new PrintStream(new Discard()));
            MutantRunner runner = new MutantRunner(requests.take());
            while (true) {
                runner.answer(requests.take());
                helper.println(BELL);
                helper.flush();
            }
        } catch (Throwable problem) {
            problem.printStackTrace(errors);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Reads on its own thread, so that a JVM that is stuck in a mutant ends with the helper. */
    private static BlockingQueue<Incoming> listen(InputStream helper) {
        BlockingQueue<Incoming> requests = new LinkedBlockingQueue<>();
        Runnable listen =
                () -> {
                    try (DataInputStream input = new DataInputStream(helper)) {
                        for (Incoming it = Incoming.read(input);
                                it != null;
                                it = Incoming.read(input)) {
                            requests.add(it);
                        }
                    } catch (IOException broken) {
                        throw new UncheckedIOException(broken);
                    } finally {
                        Runtime.getRuntime().halt(0);
                    }
                };
        Thread listener = new Thread(listen, "cu2pt");
        listener.setDaemon(true);
        listener.start();
        return requests;
    }

    private void answer(Incoming request) throws IOException {
        boolean findsReached = request.text().equals("find reached");
        int trials = request.number();
        for (int trial = 0; trial < trials; trial++) {
            status.put(TRIAL, trial);
            if (findsReached) {
                findReached(trial, request.number());
            } else if (!tryMutant(trial, request)) {
                break;
            }
        }
    }

    /** The first run also initialises classes and fills caches, which no mutant will see. */
    private void findReached(int trial, int test) throws IOException {
        if (passesUnchanged(test)) {
            ActiveMutant.forgetReached();
            if (passesUnchanged(test)) {
                send(new Outgoing("reached").number(trial).numbers(ActiveMutant.reached()));
            }
        }
    }

    /**
     * A kill counts only if the test then passes without the mutant, and fails with it again. So
     * what an earlier mutant left behind is never taken for a kill. Returns false if the JVM is no
     * longer of use.
     */
    private boolean tryMutant(int trial, Incoming request) throws IOException {
        int site = request.number();
        int choice = request.number();
        int killsWanted = request.number();
        int endlessRuns = 0;
        int count = request.number();
        for (int position = 0; position < count; position++) {
            int test = request.number();
            if (killsWanted == 0 || endlessRuns >= MOST_ENDLESS_RUNS) {
                continue;
            }
            status.put(POSITION, position);
            boolean wasFresh = isFresh;
            if (usualSteps[test] < 0 && !recovers(test)) {
                if (wasFresh) {
                    continue;
                }
                send(new Outgoing("spoiled").number(trial).number(position));
                return false;
            }
            long start = System.nanoTime();
            int outcome = runMutated(test, site, choice);
            if (!isKill(outcome)) {
                continue;
            }
            boolean wasSlow = System.nanoTime() - start > MILLISECONDS.toNanos(SPARE_MILLIS);
            boolean isSound = recovers(test);
            if (isSound) {
                outcome = runMutated(test, site, choice);
            }
            if (isKill(outcome) && (isSound || wasFresh)) {
                send(
                        new Outgoing("killed")
                                .number(trial)
                                .number(position)
                                .flag(outcome == ENDLESS));
                killsWanted -= outcome == ENDLESS ? 0 : 1;
                endlessRuns += outcome != ENDLESS ? 0 : wasSlow ? MOST_ENDLESS_RUNS : 1;
            }
            if (!isSound) {
                send(new Outgoing("spoiled").number(trial).number(position + (wasFresh ? 1 : 0)));
                return false;
            }
        }
        return true;
    }

    private static boolean isKill(int outcome) {
        return outcome == TestListener.FAILED || outcome == ENDLESS;
    }

    /** A test's own clean-up may mend what a mutant broke, as EvoSuite's does. */
    private boolean recovers(int test) {
        return passesUnchanged(test) || passesUnchanged(test);
    }

    private boolean passesUnchanged(int test) {
        long start = System.nanoTime();
        long steps = usualSteps[test] < 0 ? Long.MAX_VALUE : stepsAllowed(test);
        long nanos = isFresh ? Long.MAX_VALUE : nanosAllowed(test);
        ActiveMutant.switchOn(ActiveMutant.NONE, 0, steps, nanos);
        boolean passed = run(test, false) == TestListener.PASSED;
        long left = ActiveMutant.switchOff();
        if (passed && usualSteps[test] < 0) {
            usualSteps[test] = steps - left;
            usualMillis[test] = (int) ((System.nanoTime() - start) / 1_000_000);
        }
        return passed && left >= 0;
    }

    private int runMutated(int test, int site, int choice) {
        isFresh = false;
        ActiveMutant.switchOn(site, choice, stepsAllowed(test), nanosAllowed(test));
        int outcome = run(test, true);
        return ActiveMutant.switchOff() < 0 ? ENDLESS : outcome;
    }

    private long stepsAllowed(int test) {
        return usualSteps[test] * SLOWDOWN + SPARE_STEPS;
    }

    private long nanosAllowed(int test) {
        long usual = usualSteps[test] < 0 ? MILLIS_FOR_A_FIRST_RUN : usualMillis[test] * 5L;
        return MILLISECONDS.toNanos(usual + SPARE_MILLIS);
    }

    private int run(int test, boolean isMutated) {
        status.put(IS_MUTATED, isMutated ? 1 : 0);
        status.put(USUAL_MILLIS, usualSteps[test] < 0 ? -1 : usualMillis[test]);
        status.put(RUNS, status.get(RUNS) + 1);
        return tests.run(classNames.get(test), methods.get(test));
    }

    /** At once, since the next test may end the JVM. */
    private void send(Outgoing answer) throws IOException {
        answer.writeTo(answers);
    }

    private static final class Discard extends OutputStream {
        @Override
        public void write(int oneByte) {}

        @Override
        public void write(byte[] bytes, int offset, int length) {}
    }
}
