package io.github.cu2pt.gradle;

import io.github.cu2pt.client.Action;
import io.github.cu2pt.client.Binary;
import io.github.cu2pt.gradle.describe.ModuleDescription;
import io.github.cu2pt.gradle.describe.TestSources;

import org.gradle.api.Project;
import org.gradle.api.file.Directory;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.compile.JavaCompile;

import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The three tasks of one source set. Those of {@code test} have the plain names, and depend on
 * those of the other source sets that the option {@code sourceSets} lists.
 */
final class CompressionTasks {
    private static final String COMPRESS = "compressTests";

    private final Project project;
    private final Cu2ptExtension options;
    private final SourceSet set;
    private final TestSources sources;

    CompressionTasks(Project project, Cu2ptExtension options, SourceSet set) {
        this.project = project;
        this.options = options;
        this.set = set;
        sources = new TestSources(project, set);
    }

    void add() {
        TaskProvider<JobTask> apply =
                job(
                        "applyCompressedTests",
                        JobTask.class,
                        "Replaces the generated tests with their verified rewrite.");
        apply.configure(task -> task.getJob().set(Action.APPLY));
        job(
                        "checkCompressedTests",
                        JobTask.class,
                        "Fails if applyCompressedTests would change something.")
                .configure(task -> task.mustRunAfter(apply));
        TaskProvider<CompressTask> compress =
                job(
                        COMPRESS,
                        CompressTask.class,
                        "Writes a verified rewrite of the generated tests to the build folder.");
        compress.configure(task -> configure(task, apply));
        project.getTasks()
                .withType(JavaCompile.class)
                .named(set.getCompileJavaTaskName()::equals)
                .configureEach(task -> {
                    task.mustRunAfter(compress, apply);
                    task.dependsOn(
                            project.provider(() ->
                                    joinsEveryBuild()
                                            ? Collections.singleton(compress)
                                            : Collections.emptySet()));
                });
        project.getGradle()
                .getTaskGraph()
                .whenReady(graph -> {
                    String path = project.absoluteProjectPath(compress.getName());
                    if (graph.hasTask(path) && isListed() && !options.getSkip().get()) {
                        compileRewrite(compress.get());
                    }
                });
    }

    static <T extends HelperTask> TaskProvider<T> register(
            Project project,
            Cu2ptExtension options,
            String name,
            Class<T> type,
            Consumer<T> configure) {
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
                project.provider(() ->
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
                            task.getExecutable().set(options.getExecutable());
                            task.getBinary().from(ModuleDescription.artifacts(project, needed));
                            configure.accept(task);
                        });
    }

    private <T extends JobTask> TaskProvider<T> job(
            String name, Class<T> type, String description) {
        Provider<Boolean> isListed = project.provider(this::isListed);
        return register(
                project,
                options,
                taskName(name, set.getName()),
                type,
                task -> {
                    task.setDescription(description);
                    task.onlyIf("cu2pt.sourceSets lists its tests", unused -> isListed.get());
                    task.getJob().convention(Action.CHECK);
                    task.getOptions().set(options);
                    task.getTakesInputs()
                            .set(project.provider(() -> listed().indexOf(set.getName()) == 0));
                    task.getModule().follow(sources, reduces());
                    task.getRewriteDirectory().set(output());
                    if (isTest()) {
                        task.dependsOn(project.provider(() -> othersOf(name)));
                    } else {
                        task.setGroup(null);
                    }
                });
    }

    private void configure(CompressTask task, TaskProvider<JobTask> apply) {
        DirectoryProperty build = project.getLayout().getBuildDirectory();
        task.mustRunAfter(apply);
        task.getJob()
                .set(
                        project.provider(() ->
                                isAskedFor() || !options.getAutomatic().get()
                                        ? Action.COMPRESS
                                        : Action.AUTOMATIC));
        task.getKeepsOriginals().set(project.provider(() -> !isAskedFor() && selectsByName()));
        task.getOutputDirectory().set(task.getRewriteDirectory());
        task.getInputsDirectory().set(build.dir("cu2pt-inputs/" + set.getName()));
        task.getReportDirectory()
                .set(build.dir(isTest() ? "reports/cu2pt" : "reports/cu2pt-" + set.getName()));
        task.getRewrittenMark().set(build.file("tmp/" + task.getName() + "/rewritten"));
        // A reduction may end at its time limit, so another run can give another result.
        Provider<Boolean> reduces = reduces();
        task.getOutputs().upToDateWhen(unused -> !reduces.get());
        task.getOutputs().doNotCacheIf("it reduces", unused -> reduces.get());
    }

    /**
     * Only the compiler's input changes, so an IDE goes on seeing the originals and nothing else.
     */
    private void compileRewrite(CompressTask compress) {
        JavaCompile compile = sources.compileTask();
        FileCollection rewrite = sources.replacedIn(compile, compress.getOutputDirectory());
        FileCollection originals =
                compile.getSource()
                        .plus(project.files(compress.getInputsDirectory()).getAsFileTree());
        compile.setSource(
                compress.getRewrittenMark()
                        .map(mark -> mark.getAsFile().exists() ? rewrite : originals));
    }

    /** Where tests are selected by name, the task only has the inputs to bring in. */
    private boolean joinsEveryBuild() {
        boolean isIdeImport = project.getProviders().systemProperty("idea.sync.active").isPresent();
        return options.getAutomatic().get()
                && !options.getSkip().get()
                && isListed()
                && !isIdeImport
                && !(selectsByName() && options.getInputs().isEmpty());
    }

    private boolean isAskedFor() {
        return words().anyMatch(word -> word.contains(COMPRESS));
    }

    private boolean selectsByName() {
        return words().anyMatch(word -> word.startsWith("--tests"));
    }

    private Stream<String> words() {
        return project.getGradle().getStartParameter().getTaskNames().stream();
    }

    private List<String> listed() {
        return TestSources.named(project, options.getSourceSets().get()).stream()
                .map(TestSources::name)
                .collect(Collectors.toList());
    }

    private boolean isListed() {
        return listed().contains(set.getName());
    }

    private boolean isTest() {
        return set.getName().equals(SourceSet.TEST_SOURCE_SET_NAME);
    }

    private List<String> othersOf(String name) {
        return listed().stream()
                .map(other -> taskName(name, other))
                .filter(other -> !other.equals(name))
                .collect(Collectors.toList());
    }

    private Provider<Directory> output() {
        // The configuration cache stores this function, so it must not hold the project.
        String sibling = "../" + set.getName();
        Provider<Directory> ofTest = options.getOutputDirectory();
        return isTest() ? ofTest : ofTest.map(folder -> folder.dir(sibling));
    }

    private Provider<Boolean> reduces() {
        return options.getReduce().zip(options.getOnlyNew(), Boolean::logicalOr);
    }

    private static String taskName(String name, String sourceSet) {
        String capitalised = Character.toUpperCase(sourceSet.charAt(0)) + sourceSet.substring(1);
        return sourceSet.equals(SourceSet.TEST_SOURCE_SET_NAME) ? name : name + "In" + capitalised;
    }
}
