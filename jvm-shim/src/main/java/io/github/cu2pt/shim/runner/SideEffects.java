package io.github.cu2pt.shim.runner;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Notices what a test does to the JVM that it shares with the others. */
final class SideEffects {
    private static final long FLOOD_BYTES = 4 << 20;
    private static final long MILLIS_FOR_A_THREAD_TO_END = 200;

    private final ThreadGroup group = Thread.currentThread().getThreadGroup();
    private long millisForAllThreadsToEnd = 5000;
    private List<Thread> threadsBefore;
    private PrintStream outBefore;
    private PrintStream errBefore;
    private volatile long written;
    private volatile boolean closed;
    private volatile boolean read;

    SideEffects() {
        System.setOut(sink());
        System.setErr(sink());
        System.setIn(
                new InputStream() {
                    @Override
                    public int read() {
                        read = true;
                        return -1;
                    }
                });
    }

    void testStarted() {
        written = 0;
        closed = false;
        read = false;
        outBefore = System.out;
        errBefore = System.err;
        threadsBefore = threadsOf(group);
    }

    /** The name of the test's side effect, or nothing. */
    String testEnded() {
        if (closed || System.out != outBefore || System.err != errBefore) {
            return "tampered with output";
        }
        if (read) {
            return "read input";
        }
        if (written > FLOOD_BYTES) {
            return "flooded output";
        }
        for (Thread thread : threadsOf(group)) {
            // Jupiter starts a thread of its own with the first test that has a timeout.
            boolean isHarmless = thread.isDaemon() || thread.getName().startsWith("junit-");
            if (!isHarmless && !threadsBefore.contains(thread) && !endsSoon(thread)) {
                return "left threads";
            }
        }
        return "";
    }

    static List<Thread> threadsOf(ThreadGroup group) {
        try {
            Thread[] threads = new Thread[group.activeCount() + 8];
            return Arrays.asList(threads).subList(0, group.enumerate(threads));
        } catch (SecurityException sandboxed) {
            return new ArrayList<>();
        }
    }

    private boolean endsSoon(Thread thread) {
        long start = System.nanoTime();
        try {
            thread.join(
                    Math.max(1, Math.min(MILLIS_FOR_A_THREAD_TO_END, millisForAllThreadsToEnd)));
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        millisForAllThreadsToEnd -= (System.nanoTime() - start) / 1_000_000;
        return !thread.isAlive();
    }

    private PrintStream sink() {
        OutputStream counter =
                new OutputStream() {
                    @Override
                    public void write(int oneByte) {
                        written++;
                    }

                    @Override
                    public void write(byte[] bytes, int offset, int length) {
                        written += length;
                    }
                };
        return new PrintStream(counter) {
            @Override
            public void close() {
                closed = true;
            }
        };
    }
}
