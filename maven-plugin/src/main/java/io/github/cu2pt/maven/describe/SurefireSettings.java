package io.github.cu2pt.maven.describe;

import io.github.cu2pt.client.Json;

import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.cli.CommandLineUtils;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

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

    Json testJvm(List<File> classpath, Providers providers) throws IOException {
        File folder = settings.file("workingDirectory", null);
        boolean isModule =
                new File(project.getBuild().getOutputDirectory(), "module-info.class").isFile()
                        || ModuleDescriber.testSourceRoots(project).stream()
                                .anyMatch(root -> new File(root, "module-info.java").isFile());
        boolean modulePath =
                isModule
                        && forks()
                        && settings.isAtLeast("2.21")
                        && settings.flag("useModulePath", "surefire.useModulePath", true);
        Json jvm = new Json();
        if (forks()) {
            String excluded = "excludedEnvironmentVariables";
            jvm.with("environment", settings.map("environmentVariables"))
                    .with("excludedEnvironment", settings.list(excluded, "surefire." + excluded));
        }
        return jvm.with("classpath", classpath)
                .with(
                        "workingDirectory",
                        folder == null || !forks() ? project.getBasedir() : folder)
                .with("arguments", arguments())
                .with("systemProperties", systemProperties())
                .with("modulePath", modulePath)
                .with("runsJunit4", providers.runsJUnit4())
                .with("runsJupiter", providers.runsJupiter())
                .with("configurationParameters", configurationParameters())
                .with(
                        "hasOtherTests",
                        BuildSteps.hasOtherCompiler(project)
                                || !settings.list("dependenciesToScan", "dependenciesToScan")
                                        .isEmpty())
                .with("classOrder", classOrder())
                .with("limitsThreads", limitsThreads());
    }

    boolean limitsThreads() {
        return !"none".equals(valueOr("parallel", "none"));
    }

    /**
     * A {@code -Dtest} on the command line picks tests for one run, and is no part of the build.
     *
     * @param prefix that of the properties: {@code surefire} or {@code failsafe}
     */
    Json filter(String prefix, Providers providers) throws IOException {
        List<String> includes = patterns(prefix, "includes");
        List<String> excludes = patterns(prefix, "excludes");
        String test = settings.value("test", null);
        if (test == null) {
            test =
                    project.getProperties()
                            .getProperty(prefix.equals("surefire") ? "test" : "it.test");
        }
        if (includes.isEmpty() && prefix.equals("failsafe")) {
            includes = listOf("**/IT*.java, **/*IT.java, **/*ITCase.java");
        } else if (includes.isEmpty() && !settings.isAtLeast("2.20")) {
            includes = listOf("**/Test*.java, **/*Test.java, **/*TestCase.java");
        }
        Json filter = new Json().with("includes", includes).with("excludes", excludes);
        String language = providers.groupLanguage();
        if (language != null) {
            // The JUnit Platform's provider takes a list, and JUnit 4's one expression.
            Function<String, List<String>> groups =
                    name ->
                            language.equals("surefire")
                                    ? listOf(settings.value(name, name))
                                    : settings.list(name, name);
            filter.with("groupLanguage", language)
                    .with("includedGroups", groups.apply("groups"))
                    .with("excludedGroups", groups.apply("excludedGroups"));
        }
        return filter.with("includedTests", listOf(test));
    }

    boolean hasGroups() {
        return valueOr("groups", valueOr("excludedGroups", null)) != null;
    }

    /** Those among its parameters, and among the properties for its provider. */
    Set<String> unknown() {
        Set<String> names = Parameters.SUREFIRE.unknownIn(settings);
        Map<String, String> properties = new TreeMap<>(settings.map("properties"));
        // It only loads EvoSuite's classes ahead of other tests, which cu2pt does not run.
        properties.remove("listener", "org.evosuite.runtime.InitializingListener");
        properties.keySet().stream()
                .filter(name -> !name.equals("configurationParameters"))
                .forEach(name -> names.add("properties/" + name));
        return names;
    }

    private boolean forks() {
        return !valueOr("forkCount", "1").equals("0")
                && !valueOr("forkMode", "once").matches("never|none");
    }

    /** The order holds only within one JVM, so with several it is as good as unknown. */
    private String classOrder() {
        String order = settings.value("runOrder", "surefire.runOrder");
        boolean hasOneJvm =
                valueOr("forkCount", "1").matches("[01]")
                        && valueOr("forkMode", "once").matches("never|none|once")
                        && settings.flag("reuseForks", "reuseForks", true)
                        && !limitsThreads();
        if (!hasOneJvm || order != null && !order.matches("(reverse)?alphabetical|filesystem")) {
            return "varying";
        }
        return "reversealphabetical".equals(order) ? "reversed" : "sorted";
    }

    private Map<String, String> configurationParameters() throws IOException {
        Properties parameters = new Properties();
        String text = settings.map("properties").getOrDefault("configurationParameters", "");
        parameters.load(new StringReader(text));
        return texts(parameters);
    }

    /** For a parameter whose property has the same name. */
    private String valueOr(String name, String byDefault) {
        String value = settings.value(name, name);
        return value == null ? byDefault : value;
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
        if (!forks()) {
            ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                    .filter(it -> it.matches("-D.*|-Xm[sx].*|-Xss.*|--add-(opens|exports)=.*"))
                    .forEach(arguments::add);
            return arguments;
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
        if (settings.flag("promoteUserPropertiesToSystemProperties", null, true)) {
            merged.putAll(session.getUserProperties());
        }
        merged.put("basedir", project.getBasedir().getPath());
        merged.put("localRepository", session.getLocalRepository().getBasedir());
        Map<String, String> properties = texts(merged);
        properties.keySet().removeIf(name -> name.matches(BuildCommand.PASSING_PROPERTIES));
        return properties;
    }

    private static Map<String, String> texts(Properties properties) {
        Map<String, String> texts = new TreeMap<>();
        properties.forEach((name, value) -> texts.put(name.toString(), value.toString()));
        return texts;
    }

    private List<String> patterns(String prefix, String kind) throws IOException {
        List<String> patterns = settings.list(kind, prefix + "." + kind);
        File file = settings.file(kind + "File", prefix + "." + kind + "File");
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
