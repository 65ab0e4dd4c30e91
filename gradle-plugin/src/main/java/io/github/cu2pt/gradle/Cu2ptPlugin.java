package io.github.cu2pt.gradle;

import io.github.cu2pt.client.Action;
import io.github.cu2pt.client.Binary;
import io.github.cu2pt.gradle.describe.ModuleDescription;

import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.file.Directory;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.SourceDirectorySet;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.api.tasks.util.PatternSet;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Adds the {@code cu2pt} block and three tasks to a Java project. */
public final class Cu2ptPlugin implements Plugin<Project> {
    static final String DEFAULT_OUTPUT = "generated/sources/cu2pt/java/test";

    private static final String COMPRESS = "compressTests";

    @Override
    public void apply(Project project) {
        Cu2ptExtension options = project.getExtensions().create("cu2pt", Cu2ptExtension.class);
        setDefaults(project, options);
        project.getPluginManager().withPlugin("java", java -> addTasks(project, options));
    }

    /**
     * What the build script leaves unset can come from {@code -Pcu2pt.NAME} or {@code
     * -Dcu2pt.NAME}.
     */
    private static void setDefaults(Project project, Cu2ptExtension options) {
        Directory root = project.getLayout().getProjectDirectory();
        Provider<Directory> output = project.getLayout().getBuildDirectory().dir(DEFAULT_OUTPUT);
        options.getAutomatic().convention(flag(project, "automatic"));
        options.getScope().convention(text(project, "scope"));
        options.getStyle().convention(text(project, "style"));
        options.getNames().convention(text(project, "names"));
        options.getReruns().convention(text(project, "reruns").map(Integer::valueOf));
        options.getFlaky().convention(text(project, "flaky"));
        options.getInputs().from(list(project, "inputs"));
        options.getIncludes().convention(list(project, "includes"));
        options.getExcludes().convention(list(project, "excludes"));
        options.getOutputDirectory()
                .convention(root.dir(text(project, "outputDirectory")).orElse(output));
        options.getCacheDirectory().convention(root.dir(text(project, "cacheDirectory")));
        options.getCoverageBaseline().convention(root.file(text(project, "coverageBaseline")));
        options.getCoverageReports().convention(flag(project, "coverageReports"));
        options.getReduce().convention(flag(project, "reduce"));
        options.getOnlyNew().convention(flag(project, "onlyNew"));
        options.getReduceSeconds().convention(text(project, "reduceSeconds").map(Integer::valueOf));
        options.getSkip().convention(flag(project, "skip"));
        options.getStrict().convention(flag(project, "strict"));
        options.getExecutable().convention(root.file(text(project, "executable")));
    }

    private static void addTasks(Project project, Cu2ptExtension options) {
        DirectoryProperty build = project.getLayout().getBuildDirectory();
        TaskProvider<CompressTask> compress =
                register(project, options, COMPRESS, CompressTask.class);
        compress.configure(
                task -> {
                    task.setDescription(
                            "Writes a verified rewrite of the generated tests to the build"
                                    + " folder.");
                    task.getJob()
                            .set(
                                    project.provider(
                                            () ->
                                                    isAutomatic(project, options)
                                                            ? Action.AUTOMATIC
                                                            : Action.COMPRESS));
                    // What a reduction keeps depends on method bodies, which are no input here.
                    Provider<Boolean> reduces = reduces(options);
                    task.getOutputs().upToDateWhen(unused -> !reduces.get());
                    task.getOutputs().doNotCacheIf("it reduces", unused -> reduces.get());
                    task.getOutputDirectory().set(options.getOutputDirectory());
                    task.getReportDirectory().set(build.dir("reports/cu2pt"));
                    task.getRewrittenMark().set(build.file("tmp/compressTests/rewritten"));
                });
        TaskProvider<JobTask> apply =
                register(project, options, "applyCompressedTests", JobTask.class);
        apply.configure(
                task -> {
                    task.setDescription(
                            "Replaces the generated tests with their verified rewrite.");
                    task.getJob().set(Action.APPLY);
                });
        TaskProvider<JobTask> check =
                register(project, options, "checkCompressedTests", JobTask.class);
        check.configure(
                task -> {
                    task.setDescription("Fails if applyCompressedTests would change something.");
                    task.getJob().set(Action.CHECK);
                    task.mustRunAfter(apply);
                });
        compress.configure(task -> task.mustRunAfter(apply));

        TaskProvider<JavaCompile> compile =
                project.getTasks().named("compileTestJava", JavaCompile.class);
        compile.configure(
                task -> {
                    task.mustRunAfter(compress, apply);
                    task.dependsOn(
                            project.provider(
                                    () ->
                                            isAutomatic(project, options)
                                                    ? Collections.singleton(compress)
                                                    : Collections.emptySet()));
                });
        project.getGradle()
                .getTaskGraph()
                .whenReady(
                        graph -> {
                            String path = project.absoluteProjectPath(COMPRESS);
                            if (graph.hasTask(path) && !options.getSkip().get()) {
                                compileRewrite(project, compile.get(), compress.get());
                            }
                        });
    }

    private static <T extends JobTask> TaskProvider<T> register(
            Project project, Cu2ptExtension options, String name, Class<T> type) {
        String binary =
                String.join(
                                ":",
                                Binary.GROUP,
                                Binary.ARTIFACT,
                                Binary.version(),
                                Binary.classifier())
                        + "@"
                        + Binary.EXTENSION;
        Provider<Boolean> skip = options.getSkip();
        Provider<List<String>> needed =
                project.provider(
                        () ->
                                skip.get() || options.getExecutable().isPresent()
                                        ? Collections.emptyList()
                                        : Collections.singletonList(binary));
        return project.getTasks()
                .register(
                        name,
                        type,
                        task -> {
                            task.setGroup("verification");
                            task.onlyIf("cu2pt.skip is not set", unused -> !skip.get());
                            task.getOptions().set(options);
                            task.getModule().follow(project, reduces(options));
                            task.getBinary().from(ModuleDescription.artifacts(project, needed));
                        });
    }

    /**
     * Only the compiler's input changes, so an IDE goes on seeing the originals and nothing else.
     */
    private static void compileRewrite(
            Project project, JavaCompile compile, CompressTask compress) {
        SourceSetContainer sourceSets = project.getExtensions().getByType(SourceSetContainer.class);
        SourceDirectorySet java = sourceSets.getByName("test").getJava();
        FileCollection originals = compile.getSource();
        FileCollection rewrite =
                project.files(compress.getOutputDirectory())
                        .getAsFileTree()
                        .matching(java.getFilter())
                        .matching(
                                new PatternSet()
                                        .include(java.getIncludes())
                                        .exclude(java.getExcludes()))
                        .plus(originals.minus(java).getAsFileTree());
        compile.setSource(
                compress.getRewrittenMark()
                        .map(mark -> mark.getAsFile().exists() ? rewrite : originals));
    }

    /** A build that names the task, or that selects tests by name, wants exactly that. */
    private static boolean isAutomatic(Project project, Cu2ptExtension options) {
        boolean stepsAside =
                project.getGradle().getStartParameter().getTaskNames().stream()
                        .anyMatch(word -> word.endsWith(COMPRESS) || word.startsWith("--tests"));
        boolean isIdeImport = project.getProviders().systemProperty("idea.sync.active").isPresent();
        return options.getAutomatic().get()
                && !options.getSkip().get()
                && !stepsAside
                && !isIdeImport;
    }

    private static Provider<Boolean> reduces(Cu2ptExtension options) {
        return options.getReduce().zip(options.getOnlyNew(), Boolean::logicalOr);
    }

    private static Provider<String> text(Project project, String option) {
        ProviderFactory providers = project.getProviders();
        return providers
                .gradleProperty("cu2pt." + option)
                .orElse(providers.systemProperty("cu2pt." + option));
    }

    private static Provider<Boolean> flag(Project project, String option) {
        return text(project, option)
                .map(value -> value.isEmpty() || Boolean.parseBoolean(value))
                .orElse(false);
    }

    private static Provider<List<String>> list(Project project, String option) {
        return text(project, option)
                .map(value -> Arrays.asList(value.split(",")))
                .orElse(Collections.emptyList());
    }
}
