package io.github.cu2pt.maven.describe;

import io.github.cu2pt.client.Json;

import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.DirectoryScanner;
import org.eclipse.aether.RepositoryException;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** How maven-compiler-plugin compiles a module's tests. */
final class CompilerSettings {
    private final PluginSettings settings;
    private final MavenProject project;

    CompilerSettings(PluginSettings settings, MavenProject project) {
        this.settings = settings;
        this.project = project;
    }

    Json describe(List<File> classpath, Repositories repositories) throws RepositoryException {
        String release = settings.isAtLeast("3.6") ? forTests("release", "testRelease") : null;
        Json compiler = new Json().with("classpath", classpath).with("release", release);
        if (release == null) {
            compiler.with("source", level("source", "testSource"));
            compiler.with("target", level("target", "testTarget"));
        }
        String encoding = settings.value("encoding", "encoding");
        List<String> processors = settings.coordinates("annotationProcessorPaths");
        if (!processors.isEmpty()) {
            compiler.with("processorPath", repositories.jarsWithDependencies(processors));
        }
        List<String> includes = settings.list("testIncludes", null);
        List<String> excludes = settings.list("testExcludes", null);
        if (!includes.isEmpty() || !excludes.isEmpty()) {
            compiler.with("excludedSources", excludedSources(includes, excludes));
        }
        return compiler.with("arguments", arguments())
                .with("outputDirectory", project.getBuild().getTestOutputDirectory())
                .with(
                        "encoding",
                        encoding != null
                                ? encoding
                                : settings.value("encoding", "project.build.sourceEncoding"));
    }

    private String forTests(String general, String specific) {
        String value = settings.value(specific, "maven.compiler." + specific);
        return value != null ? value : settings.value(general, "maven.compiler." + general);
    }

    private String level(String general, String specific) {
        String level = forTests(general, specific);
        if (level != null) {
            return level;
        }
        // The plugin's default is not the JDK's, and a rewrite must not use more than it allows.
        return settings.isAtLeast("3.11") ? "1.8" : settings.isAtLeast("3.9") ? "1.7" : "1.6";
    }

    private List<String> arguments() {
        List<String> arguments = new ArrayList<>(settings.list("compilerArgs", null));
        arguments.addAll(namedArguments());
        arguments.addAll(jvmArguments());
        if (settings.flag("showDeprecation", "maven.compiler.showDeprecation", false)) {
            arguments.add("-deprecation");
        } else if (!settings.flag(
                "showWarnings", "maven.compiler.showWarnings", settings.isAtLeast("3.11"))) {
            arguments.add("-nowarn");
        }
        String single = forTests("compilerArgument", "testCompilerArgument");
        if (single != null) {
            arguments.add(single);
        }
        if (settings.flag("parameters", "maven.compiler.parameters", false)) {
            arguments.add("-parameters");
        }
        if (settings.flag("enablePreview", "maven.compiler.enablePreview", false)) {
            arguments.add("--enable-preview");
        }
        if (settings.flag("failOnWarning", "maven.compiler.failOnWarning", false)) {
            arguments.add("-Werror");
        }
        String proc = settings.value("proc", "maven.compiler.proc");
        if (proc != null) {
            arguments.add("-proc:" + proc);
        }
        List<String> processors = settings.list("annotationProcessors", null);
        if (!processors.isEmpty()) {
            arguments.add("-processor");
            arguments.add(String.join(",", processors));
        }
        return arguments;
    }

    /** Flags by name, each with its value if it has one. */
    private List<String> namedArguments() {
        Map<String, String> named = settings.map("testCompilerArguments");
        List<String> arguments = new ArrayList<>();
        (named.isEmpty() ? settings.map("compilerArguments") : named)
                .forEach((name, value) -> {
                    String flag = name.startsWith("-") ? name : "-" + name;
                    if (flag.startsWith("-A") && !value.isEmpty()) {
                        arguments.add(flag + "=" + value);
                    } else {
                        Collections.addAll(arguments, flag, value);
                    }
                });
        arguments.removeIf(String::isEmpty);
        return arguments;
    }

    /** Unless it forks, javac has what Maven's own JVM opens to it, as Error Prone needs. */
    private List<String> jvmArguments() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(it -> it.matches("--add-(exports|opens)=jdk\\.compiler/.*"))
                .filter(it -> !settings.flag("fork", "maven.compiler.fork", false))
                .map(it -> "-J" + it)
                .collect(Collectors.toList());
    }

    /** The sources that the patterns rule out, by the scanner that the plugin uses. */
    private List<File> excludedSources(List<String> includes, List<String> excludes) {
        List<File> excluded = new ArrayList<>();
        for (String root : ModuleDescriber.testSourceRoots(project)) {
            if (new File(root).isDirectory()) {
                DirectoryScanner scanner = new DirectoryScanner();
                scanner.setBasedir(root);
                scanner.setIncludes(includes.isEmpty() ? null : includes.toArray(new String[0]));
                scanner.setExcludes(excludes.toArray(new String[0]));
                scanner.scan();
                for (String[] paths :
                        Arrays.asList(scanner.getNotIncludedFiles(), scanner.getExcludedFiles())) {
                    Arrays.stream(paths).forEach(path -> excluded.add(new File(root, path)));
                }
            }
        }
        return excluded;
    }
}
