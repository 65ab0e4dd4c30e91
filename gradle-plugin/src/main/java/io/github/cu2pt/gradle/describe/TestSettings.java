package io.github.cu2pt.gradle.describe;

import io.github.cu2pt.client.Json;

import org.gradle.api.Named;
import org.gradle.api.Project;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.compile.CompileOptions;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.junit.JUnitOptions;
import org.gradle.api.tasks.testing.junitplatform.JUnitPlatformOptions;
import org.gradle.process.CommandLineArgumentProvider;
import org.gradle.testing.jacoco.tasks.JacocoReport;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads what the build tells {@code compileTestJava} and {@code test}, apart from class paths. */
final class TestSettings {
    private final Project project;
    private final SourceSet sources;
    private final JavaCompile compile;
    private final Test test;

    TestSettings(Project project, SourceSet sources, JavaCompile compile, Test test) {
        this.project = project;
        this.sources = sources;
        this.compile = compile;
        this.test = test;
    }

    Map<String, Object> module() {
        JacocoReport coverage =
                project.getTasks().withType(JacocoReport.class).findByName("jacocoTestReport");
        File results = test.getReports().getJunitXml().getOutputLocation().get().getAsFile();
        return new Json()
                .with("name", project.getName())
                .with("buildTool", "gradle")
                .with("root", project.getProjectDir())
                .with("buildDirectory", project.getLayout().getBuildDirectory().get().getAsFile())
                .with("filter", filter(test))
                .with("otherFilters", otherFilters())
                .with("testReports", Collections.singletonList(results))
                .with(
                        "coverageReport",
                        coverage == null
                                ? null
                                : coverage.getReports()
                                        .getXml()
                                        .getOutputLocation()
                                        .get()
                                        .getAsFile())
                .toMap();
    }

    Map<String, Object> compiler() {
        CompileOptions options = compile.getOptions();
        Json compiler = new Json();
        if (options.getRelease().isPresent()) {
            compiler.with("release", options.getRelease().get().toString());
        } else if (!options.getAllCompilerArgs().contains("--release")) {
            compiler.with("source", compile.getSourceCompatibility());
            compiler.with("target", compile.getTargetCompatibility());
        }
        return compiler.with("encoding", options.getEncoding())
                .with("includes", union(sources.getJava().getIncludes(), compile.getIncludes()))
                .with("excludes", union(sources.getJava().getExcludes(), compile.getExcludes()))
                .with("arguments", new ArrayList<>(options.getAllCompilerArgs()))
                .toMap();
    }

    Map<String, Object> testJvm() {
        Map<String, String> environment = texts(test.getEnvironment());
        environment.entrySet().removeAll(System.getenv().entrySet());
        Map<String, String> properties = texts(test.getSystemProperties());
        // Gradle adds this when it starts a test JVM.
        properties.put("org.gradle.test.worker", "1");
        boolean isModule =
                sources.getJava().getSrcDirs().stream()
                        .anyMatch(root -> new File(root, "module-info.java").isFile());
        return new Json()
                .with("workingDirectory", test.getWorkingDir())
                .with("arguments", jvmArguments())
                .with("systemProperties", properties)
                .with("environment", environment)
                .with("modulePath", isModule && test.getModularity().getInferModulePath().get())
                .with("junitPlatform", test.getOptions() instanceof JUnitPlatformOptions)
                .toMap();
    }

    private List<String> jvmArguments() {
        List<String> arguments = new ArrayList<>();
        if (test.getJvmArgs() != null) {
            arguments.addAll(test.getJvmArgs());
        }
        for (CommandLineArgumentProvider provider : test.getJvmArgumentProviders()) {
            // cu2pt measures coverage itself, and must not add its runs to the build's data.
            if (!(provider instanceof Named
                    && ((Named) provider).getName().equals("jacocoAgent"))) {
                provider.asArguments().forEach(arguments::add);
            }
        }
        if (test.getEnableAssertions()) {
            arguments.add("-ea");
        }
        if (test.getMinHeapSize() != null) {
            arguments.add("-Xms" + test.getMinHeapSize());
        }
        arguments.add("-Xmx" + (test.getMaxHeapSize() == null ? "512m" : test.getMaxHeapSize()));
        arguments.add("-Dfile.encoding=" + test.getDefaultCharacterEncoding());
        return arguments;
    }

    private List<Map<String, Object>> otherFilters() {
        List<Map<String, Object>> filters = new ArrayList<>();
        for (Test other : project.getTasks().withType(Test.class)) {
            if (other != test
                    && other.getTestClassesDirs() != null
                    && other.getTestClassesDirs()
                            .contains(compile.getDestinationDirectory().get().getAsFile())) {
                filters.add(filter(other).toMap());
            }
        }
        return filters;
    }

    private static Set<String> union(Set<String> some, Set<String> more) {
        Set<String> all = new TreeSet<>(some);
        all.addAll(more);
        return all;
    }

    private static Json filter(Test test) {
        Json filter =
                new Json()
                        .with("includes", new TreeSet<>(test.getIncludes()))
                        .with("excludes", new TreeSet<>(test.getExcludes()))
                        .with("includedTests", new TreeSet<>(test.getFilter().getIncludePatterns()))
                        .with(
                                "excludedTests",
                                new TreeSet<>(test.getFilter().getExcludePatterns()));
        if (test.getOptions() instanceof JUnitPlatformOptions) {
            JUnitPlatformOptions options = (JUnitPlatformOptions) test.getOptions();
            filter.with("includedGroups", new TreeSet<>(options.getIncludeTags()));
            filter.with("excludedGroups", new TreeSet<>(options.getExcludeTags()));
        } else if (test.getOptions() instanceof JUnitOptions) {
            JUnitOptions options = (JUnitOptions) test.getOptions();
            filter.with("includedGroups", new TreeSet<>(options.getIncludeCategories()));
            filter.with("excludedGroups", new TreeSet<>(options.getExcludeCategories()));
        }
        return filter;
    }

    private static Map<String, String> texts(Map<String, ?> values) {
        Map<String, String> texts = new TreeMap<>();
        values.forEach((name, value) -> texts.put(name, value == null ? "" : value.toString()));
        return texts;
    }
}
