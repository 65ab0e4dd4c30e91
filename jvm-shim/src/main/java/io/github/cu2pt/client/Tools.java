package io.github.cu2pt.client;

import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The jars that a job needs beside the project's own. The user's build tool gets them, so its
 * mirrors, credentials and offline mode apply.
 */
public final class Tools {
    private static final String JACOCO = "0.8.16";
    private static final String ASM = "9.11.1";

    /** The last line of PIT that runs on Java 8. */
    private static final String PIT = "1.17.4";

    private Tools() {}

    /** Each as {@code group:artifact:version}, with {@code :classifier} where there is one. */
    public static List<String> coverage() {
        return Arrays.asList(
                "org.jacoco:org.jacoco.core:" + JACOCO,
                "org.jacoco:org.jacoco.report:" + JACOCO,
                "org.jacoco:org.jacoco.agent:" + JACOCO + ":runtime",
                "org.ow2.asm:asm:" + ASM,
                "org.ow2.asm:asm-commons:" + ASM,
                "org.ow2.asm:asm-tree:" + ASM);
    }

    public static boolean areNeededForMutants(Map<String, Object> options) {
        return Boolean.TRUE.equals(options.get("reduce"))
                || Boolean.TRUE.equals(options.get("onlyNew"));
    }

    /** What {@code reduce} and {@code onlyNew} need as well. */
    public static String mutation() {
        return "org.pitest:pitest:" + PIT;
    }

    public static String launcher(String platformVersion) {
        return "org.junit.platform:junit-platform-launcher:" + platformVersion;
    }
}
