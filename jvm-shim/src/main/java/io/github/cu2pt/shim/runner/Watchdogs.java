package io.github.cu2pt.shim.runner;

import io.github.cu2pt.shim.wire.Outgoing;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Ends this JVM when the helper is gone, and reports a test that can never go on. */
final class Watchdogs {
    private static final long MILLIS_FOR_SHUTDOWN_HOOKS = 10_000;
    private static final long MILLIS_BETWEEN_LOOKS = 250;
    private static final int LOOKS_FOR_A_DEADLOCK = 12;

    private final Thread testThread = Thread.currentThread();

    /** Tests that list their threads do not look here. */
    private final ThreadGroup systemGroup = testThread.getThreadGroup().getParent();

    private volatile List<Thread> threadsOfJvm;
    private volatile boolean exiting;

    Watchdogs(InputStream helper, Events events) {
        start(
                new Thread(systemGroup, "cu2pt lifeline") {
                    @Override
                    public void run() {
                        haltAfter(helper);
                    }
                });
        start(
                new Thread(systemGroup, "cu2pt deadlock watch") {
                    @Override
                    public void run() {
                        awaitDeadlock(events);
                    }
                });
        threadsOfJvm = SideEffects.threadsOf(systemGroup);
    }

    /** From now on, shutdown hooks get their time, so that files marked for deletion go. */
    void allowExit() {
        exiting = true;
    }

    private static void start(Thread thread) {
        thread.setDaemon(true);
        thread.start();
    }

    private void haltAfter(InputStream helper) {
        try {
            // The helper sends nothing more, so this returns when it closes the pipe or dies.
            helper.read();
        } catch (IOException gone) {
            exiting = false;
        }
        if (exiting) {
            pause(MILLIS_FOR_SHUTDOWN_HOOKS);
        }
        Runtime.getRuntime().halt(1);
    }

    private void awaitDeadlock(Events events) {
        int looks = 0;
        while (looks < LOOKS_FOR_A_DEADLOCK) {
            int count = events.count();
            pause(MILLIS_BETWEEN_LOOKS);
            looks = count == events.count() && allWaitForever() ? looks + 1 : 0;
        }
        events.send(new Outgoing("deadlock"));
    }

    private boolean allWaitForever() {
        List<Thread> threads = SideEffects.threadsOf(systemGroup);
        for (Thread thread : threads) {
            Thread.State state = thread.getState();
            boolean waits = state == Thread.State.WAITING || state == Thread.State.BLOCKED;
            if (!waits && (thread == testThread || !threadsOfJvm.contains(thread))) {
                return false;
            }
        }
        return !threads.isEmpty();
    }

    private static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException byATest) {
            // The watch goes on.
        }
    }
}
