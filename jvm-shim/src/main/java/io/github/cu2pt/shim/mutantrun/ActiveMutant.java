package io.github.cu2pt.shim.mutantrun;

import java.util.Arrays;

/**
 * What mutated classes ask at each instruction that has mutants. Counting those questions ends an
 * endless loop within milliseconds, and at the same point on any machine.
 */
public final class ActiveMutant {
    static final int NONE = -1;

    private static final int STEPS_BETWEEN_LOOKS_AT_THE_CLOCK = 256;
    private static final Error TOO_MANY_STEPS = new TooManySteps();

    private static boolean[] reached;
    private static int activeSite = NONE;
    private static int choice;
    private static long stepsLeft = Long.MAX_VALUE;
    private static long start;
    private static long nanosAllowed = Long.MAX_VALUE;

    private ActiveMutant() {}

    /** The mutant to run at this site, counted from 1, or 0 for the original instruction. */
    public static int at(int site) {
        reached[site] = true;
        return step(site);
    }

    public static int at(int left, int right, int site) {
        reached[site + 1 + Integer.compare(left, right)] = true;
        return step(site);
    }

    public static int at(Object left, Object right, int site) {
        return at(left == right ? 0 : 1, 0, site);
    }

    private static int step(int site) {
        // Each step of a loop may call slow code that has no mutants.
        if (--stepsLeft % STEPS_BETWEEN_LOOKS_AT_THE_CLOCK == 0
                && System.nanoTime() - start > nanosAllowed) {
            stepsLeft = -1;
        }
        if (stepsLeft < 0) {
            throw TOO_MANY_STEPS;
        }
        return site == activeSite ? choice : 0;
    }

    static void prepare(int sites) {
        reached = new boolean[sites];
    }

    static void switchOn(int site, int mutant, long steps, long nanos) {
        activeSite = site;
        choice = mutant;
        stepsLeft = steps;
        start = System.nanoTime();
        nanosAllowed = nanos;
    }

    /** Returns the steps that were left, which is negative if they or the time ran out. */
    static long switchOff() {
        long left = stepsLeft;
        switchOn(NONE, 0, Long.MAX_VALUE, Long.MAX_VALUE);
        Overwritten.putBack();
        return left;
    }

    static void forgetReached() {
        Arrays.fill(reached, false);
    }

    static int[] reached() {
        int[] sites = new int[16];
        int count = 0;
        for (int site = 0; site < reached.length; site++) {
            if (reached[site]) {
                sites = count < sites.length ? sites : Arrays.copyOf(sites, 2 * count);
                sites[count++] = site;
            }
        }
        return Arrays.copyOf(sites, count);
    }

    private static final class TooManySteps extends Error {
        private static final long serialVersionUID = 1;

        TooManySteps() {
            super("The mutant takes too many steps", null, false, false);
        }
    }
}
