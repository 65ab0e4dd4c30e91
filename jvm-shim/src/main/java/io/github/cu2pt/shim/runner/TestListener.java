package io.github.cu2pt.shim.runner;

/** Hears of each test that a framework runs. */
public interface TestListener {
    int PASSED = 0;
    int FAILED = 1;
    int SKIPPED = 2;

    /**
     * @param method empty for the class as a whole
     * @param row from 0, or -1 outside a table
     */
    void started(String className, String method, int row);

    void ended(int outcome, Throwable thrown);

    /** For a test or class that was skipped, or failed outside any test. */
    default void happened(String className, String method, int row, int outcome, Throwable thrown) {
        started(className, method, row);
        ended(outcome, thrown);
    }
}
