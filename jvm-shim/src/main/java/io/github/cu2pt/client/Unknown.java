package io.github.cu2pt.client;

import java.util.Locale;
import java.util.Map;

/** What a setting of the build may affect, where cu2pt does not know what it does. */
public enum Unknown {
    /** Which classes and methods run. */
    NAMES,
    /** What becomes of the results. */
    RESULTS,
    /** Whether a rewrite compiles. */
    COMPILATION,
    /** What the tests find when they start. A run of the build up to its tests shows that. */
    PREPARATION,
    /** Anything. */
    ANYTHING;

    /** The setting as a member of a description. */
    public Map<String, Object> setting(String name) {
        return new Json()
                .with("name", name)
                .with("affects", name().toLowerCase(Locale.ROOT))
                .toMap();
    }
}
