package io.github.cu2pt.gradle.describe;

import io.github.cu2pt.client.Json;

import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileSystemLocation;
import org.gradle.api.provider.Provider;

/** Reads the {@code cu2pt} block by reflection, since the command line has none of its classes. */
public final class BuildOptions {
    private static final String NAMES =
            "scope style names reruns flaky inputs includes excludes outputDirectory cacheDirectory"
                    + " coverageBaseline coverageReports reduce onlyNew reduceSeconds";

    private BuildOptions() {}

    /** Takes null for a project without the plugin. */
    public static Json describe(Object block) {
        Json options = new Json();
        for (String name : NAMES.split(" ")) {
            options.with(name, value(block, name));
        }
        return options;
    }

    /** Null where the block, or this version of it, lacks the option. */
    static Object property(Object block, String name) {
        String getter = "get" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
        try {
            return block == null ? null : block.getClass().getMethod(getter).invoke(block);
        } catch (ReflectiveOperationException absent) {
            return null;
        }
    }

    static Object value(Object block, String name) {
        Object value = property(block, name);
        value = value instanceof Provider ? ((Provider<?>) value).getOrNull() : value;
        if (value instanceof FileCollection) {
            return ((FileCollection) value).getFiles();
        }
        return value instanceof FileSystemLocation
                ? ((FileSystemLocation) value).getAsFile()
                : value;
    }
}
