package io.github.cu2pt.gradle.describe;

import io.github.cu2pt.client.Folders;
import io.github.cu2pt.client.Json;

import org.gradle.StartParameter;
import org.gradle.api.Named;
import org.gradle.api.Project;
import org.gradle.api.internal.TaskInternal;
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
import java.util.stream.Collectors;

/** Reads what the build tells the tasks that compile and run tests, apart from class paths. */
final class TestSettings {
    private final TestSources sources;
    private final Project project;
    private final JavaCompile compile;
    private final Test test;

    TestSettings(TestSources sources) {
        this.sources = sources;
        project = sources.project;
        compile = sources.compileTask();
        test = sources.testTask();
    }

    /** The setting by which the build runs none of these tests, or null. */
    static String skippedBy(TestSources sources) {
        Test test = sources.testTask();
        if (sources.testTasks().isEmpty()) {
            return "the lack of a Test task for " + sources.name();
        }
        if (!((TaskInternal) test).getOnlyIf().isSatisfiedBy(test)) {
            return test.getName() + (test.getEnabled() ? "'s onlyIf" : "'s enabled");
        }
        Set<String> excluded =
                sources.project.getGradle().getStartParameter().getExcludedTaskNames();
        if (excluded.contains(test.getName()) || excluded.contains(test.getPath())) {
            return "--exclude-task";
        }
        return test.getDryRun().getOrElse(false) ? test.getName() + "'s dryRun" : null;
    }

    Map<String, Object> module() {
        JacocoReport coverage =
                project.getTasks()
                        .withType(JacocoReport.class)
                        .findByName(sources.set.getTaskName("jacoco", "report"));
        File results = test.getReports().getJunitXml().getOutputLocation().get().getAsFile();
        return new Json()
                .with("name", project.getName())
                .with("buildTool", "gradle")
                .with("root", project.getProjectDir())
                .with("buildDirectory", project.getLayout().getBuildDirectory().get().getAsFile())
                .with("sourceSet", sources.name())
                .with("skippedBy", skippedBy(sources))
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
        List<String> arguments = new ArrayList<>(options.getAllCompilerArgs());
        if (!options.isWarnings()) {
            arguments.add("-nowarn");
        }
        if (options.isDeprecation()) {
            arguments.add("-deprecation");
        }
        if (options.isFork()) {
            options.getForkOptions().getAllJvmArgs().forEach(it -> arguments.add("-J" + it));
        }
        return compiler.with("encoding", options.getEncoding())
                .with("arguments", arguments)
                .toMap();
    }

    Map<String, Object> testJvm() {
        Map<String, String> environment = texts(test.getEnvironment());
        Set<String> removed = new TreeSet<>(System.getenv().keySet());
        removed.removeAll(environment.keySet());
        environment.entrySet().removeAll(System.getenv().entrySet());
        boolean isModule =
                sources.set.getJava().getSrcDirs().stream()
                        .anyMatch(root -> new File(root, "module-info.java").isFile());
        boolean hasOneJvm = test.getMaxParallelForks() == 1 && test.getForkEvery() == 0;
        return new Json()
                .with("workingDirectory", test.getWorkingDir())
                .with("arguments", jvmArguments())
                // Gradle sets this when it starts a test JVM.
                .with("systemProperties", Collections.singletonMap("org.gradle.test.worker", "1"))
                .with("environment", environment)
                .with("excludedEnvironment", removed)
                .with("modulePath", isModule && test.getModularity().getInferModulePath().get())
                .with(
                        "runsJunit4",
                        test.getOptions() instanceof JUnitOptions || runsEngine("junit-vintage"))
                .with("runsJupiter", runsEngine("junit-jupiter"))
                .with("needsEngines", test.getOptions() instanceof JUnitPlatformOptions)
                .with("hasOtherTests", test.getTestClassesDirs().getFiles().size() > 1)
                .with("classOrder", hasOneJvm ? "sorted" : "varying")
                .toMap();
    }

    Map<String, Object> filter() {
        return filter(test).toMap();
    }

    /** The jars of Gradle's own code that evaluates patterns and categories. */
    static List<File> filterJars(File gradleHome) {
        String needed =
                "(.*/)?(guava|commons-lang3?|gradle-(files|base-services|stdlib-java-extensions"
                        + "|testing-(base|jvm)(-infrastructure)?))-\\d.*\\.jar";
        File lib = new File(gradleHome, "lib");
        return Folders.files(lib.toPath()).stream()
                .filter(path -> path.matches(needed))
                .map(path -> new File(lib, path))
                .collect(Collectors.toList());
    }

    /** How to start this build again, with the same settings. */
    Map<String, Object> command() {
        StartParameter start = project.getGradle().getStartParameter();
        List<String> arguments = new ArrayList<>();
        Collections.addAll(arguments, "--gradle-user-home", start.getGradleUserHomeDir().getPath());
        if (start.isOffline()) {
            arguments.add("--offline");
        }
        start.getProjectProperties().forEach((name, it) -> arguments.add("-P" + name + "=" + it));
        start.getSystemPropertiesArgs()
                .forEach((name, it) -> arguments.add("-D" + name + "=" + it));
        start.getInitScripts().forEach(script -> arguments.add("--init-script=" + script));
        arguments.removeIf(
                it -> it.matches("-[PD]cu2pt\\..*|--init-script=.*cu2pt\\.init\\.gradle"));
        return new Json()
                .with("toolHome", project.getGradle().getGradleHomeDir())
                .with("javaHome", System.getProperty("java.home").replaceFirst(".jre$", ""))
                .with("folder", project.getProjectDir())
                .with("arguments", arguments)
                .toMap();
    }

    private boolean runsEngine(String id) {
        if (!(test.getOptions() instanceof JUnitPlatformOptions)) {
            return false;
        }
        JUnitPlatformOptions options = (JUnitPlatformOptions) test.getOptions();
        return (options.getIncludeEngines().isEmpty() || options.getIncludeEngines().contains(id))
                && !options.getExcludeEngines().contains(id);
    }

    /** Gradle's own list, which has the locale, the encoding and the other properties too. */
    private List<String> jvmArguments() {
        // cu2pt measures coverage itself, and must not add its runs to the build's data.
        List<CommandLineArgumentProvider> providers = test.getJvmArgumentProviders();
        List<CommandLineArgumentProvider> all = new ArrayList<>(providers);
        providers.removeIf(
                it -> it instanceof Named && ((Named) it).getName().equals("jacocoAgent"));
        List<String> arguments = new ArrayList<>(test.getAllJvmArgs());
        providers.clear();
        providers.addAll(all);
        if (test.getMaxHeapSize() == null) {
            arguments.add("-Xmx512m");
        }
        return arguments;
    }

    private List<Map<String, Object>> otherFilters() {
        return sources.testTasks().stream()
                .skip(1)
                .map(other -> filter(other).toMap())
                .collect(Collectors.toList());
    }

    private static Json filter(Test test) {
        Set<String> includes = new TreeSet<>(test.getIncludes());
        Set<String> excludes = new TreeSet<>(test.getExcludes());
        if (!test.isScanForTestClasses() && includes.isEmpty() && excludes.isEmpty()) {
            Collections.addAll(includes, "**/*Tests.class", "**/*Test.class");
            excludes.add("**/Abstract*.class");
        }
        // Closures and patterns decide together, so with closures the description lists classes.
        if (Closures.areIn(Closures.patternsOf(test))) {
            includes.clear();
        }
        Json filter =
                new Json()
                        .with("includes", includes)
                        .with("excludes", excludes)
                        .with("includedTests", new TreeSet<>(test.getFilter().getIncludePatterns()))
                        .with(
                                "excludedTests",
                                new TreeSet<>(test.getFilter().getExcludePatterns()));
        if (test.getOptions() instanceof JUnitPlatformOptions) {
            JUnitPlatformOptions options = (JUnitPlatformOptions) test.getOptions();
            filter.with("groupLanguage", "tags");
            filter.with("includedGroups", new TreeSet<>(options.getIncludeTags()));
            filter.with("excludedGroups", new TreeSet<>(options.getExcludeTags()));
        } else if (test.getOptions() instanceof JUnitOptions) {
            JUnitOptions options = (JUnitOptions) test.getOptions();
            filter.with("groupLanguage", "gradle");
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
