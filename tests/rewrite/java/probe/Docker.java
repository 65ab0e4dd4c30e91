package probe;

import org.junit.jupiter.api.Assumptions;

/** A library's helper that may skip the test that calls it. */
public final class Docker {
    private Docker() {}

    public static void require(int version) {
        Assumptions.assumeTrue(version < 30);
    }
}
