package probe;

import static org.junit.Assert.assertEquals;

/** Has the check of an exception's origin that EvoSuite's tests call. */
public final class Origins {
    private Origins() {}

    public static void verifyException(String origin, Throwable thrown) {
        assertEquals(origin, thrown.getStackTrace()[0].getClassName());
    }
}
