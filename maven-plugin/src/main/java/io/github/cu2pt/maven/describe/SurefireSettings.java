package io.github.cu2pt.maven.describe;

import io.github.cu2pt.client.Json;

import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.cli.CommandLineUtils;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Which of a module's tests Surefire runs, and in what surroundings. */
final class SurefireSettings {
    private final PluginSettings settings;
    private final MavenSession session;
    private final MavenProject project;

    SurefireSettings(PluginSettings settings, MavenSession session, MavenProject project) {
        this.settings = settings;
        this.session = session;
        this.project = project;
    }

    Json testJvm(List<File> classpath, boolean junitPlatform) throws IOException {
        File folder = settings.file("workingDirectory", null);
        boolean modulePath =
                new File(project.getBuild().getOutputDirectory(), "module-info.class").isFile()
                        && settings.isAtLeast("2.21")
                        && settings.flag("useModulePath", "surefire.useModulePath", true);
        return new Json()
                .with("classpath", classpath)
                .with("workingDirectory", folder == null ? project.getBasedir() : folder)
                .with("arguments", arguments())
                .with("systemProperties", systemProperties())
                .with("environment", settings.map("environmentVariables"))
                .with("modulePath", modulePath)
                .with("junitPlatform", junitPlatform);
    }

    /**
     * A {@code -Dtest} on the command line picks tests for one run, and is no part of the build.
     */
    Json filter() throws IOException {
        return filter(patterns("includes"));
    }

    private Json filter(List<String> includes) throws IOException {
        String test = settings.value("test", null);
        return new Json()
                .with("includes", includes)
                .with("excludes", patterns("excludes"))
                .with(
                        "includedTests",
                        listOf(test != null ? test : project.getProperties().getProperty("test")))
                .with("includedGroups", listOf(settings.value("groups", "groups")))
                .with("excludedGroups", listOf(settings.value("excludedGroups", "excludedGroups")));
    }

    /** Failsafe has Surefire's patterns, with other defaults. */
    Json failsafeFilter() throws IOException {
        List<String> includes = patterns("includes");
        return filter(
                includes.isEmpty()
                        ? listOf("**/IT*.java, **/*IT.java, **/*ITCase.java")
                        : includes);
    }

    File reports() {
        File folder = settings.file("reportsDirectory", null);
        return folder != null
                ? folder
                : new File(project.getBuild().getDirectory(), "surefire-reports");
    }

    private List<String> arguments() throws IOException {
        List<String> arguments = new ArrayList<>();
        if (settings.flag("enableAssertions", "enableAssertions", true)) {
            arguments.add("-ea");
        }
        String line = settings.value("argLine", "argLine");
        try {
            String oneLine = line == null ? "" : line.replaceAll("\\s", " ");
            arguments.addAll(Arrays.asList(CommandLineUtils.translateCommandline(oneLine)));
        } catch (Exception e) {
            throw new IOException("Surefire's argLine cannot be read: " + e.getMessage(), e);
        }
        // cu2pt measures coverage itself, and must not add its runs to the build's data.
        arguments.removeIf(
                argument -> argument.matches("-javaagent:[^=]*jacoco[^/\\\\=]*\\.jar(=.*)?"));
        return arguments;
    }

    /** In Surefire's order, where the last wins. */
    private Map<String, String> systemProperties() throws IOException {
        Properties merged = new Properties();
        merged.putAll(settings.map("systemProperties"));
        File file = settings.file("systemPropertiesFile", "surefire.systemPropertiesFile");
        if (file != null && file.isFile()) {
            try (InputStream stream = Files.newInputStream(file.toPath())) {
                merged.load(stream);
            }
        }
        merged.putAll(settings.map("systemPropertyVariables"));
        merged.putAll(session.getUserProperties());
        merged.put("basedir", project.getBasedir().getPath());
        Map<String, String> properties = new TreeMap<>();
        merged.forEach((name, value) -> properties.put(name.toString(), value.toString()));
        properties
                .keySet()
                .removeIf(name -> name.matches("test|cu2pt\\..*|maven\\.ext\\.class\\.path"));
        return properties;
    }

    private List<String> patterns(String kind) throws IOException {
        List<String> patterns = settings.list(kind, "surefire." + kind);
        File file = settings.file(kind + "File", "surefire." + kind + "File");
        if (file != null && file.isFile()) {
            Files.readAllLines(file.toPath()).forEach(line -> patterns.add(line.trim()));
            patterns.removeIf(line -> line.isEmpty() || line.startsWith("#"));
        }
        return patterns;
    }

    private static List<String> listOf(String value) {
        return value == null ? Collections.emptyList() : Collections.singletonList(value);
    }
}
