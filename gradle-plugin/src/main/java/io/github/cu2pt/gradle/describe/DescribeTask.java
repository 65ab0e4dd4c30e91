package io.github.cu2pt.gradle.describe;

import io.github.cu2pt.client.Json;
import io.github.cu2pt.client.Tools;

import org.gradle.api.Action;
import org.gradle.api.DefaultTask;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.testing.Test;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;

/** The command line's way into a build that has no cu2pt plugin. An init script registers it. */
@UntrackedTask(because = "The command line reads the description once")
public abstract class DescribeTask extends DefaultTask {
    private Runnable work;

    /** Gives every project the task, so that a build with no Java in it is no error. */
    public static void register(Project project, File folder) {
        project.getTasks()
                .register(
                        "cu2ptDescribe",
                        task ->
                                task.dependsOn(
                                        (Callable<?>)
                                                () ->
                                                        project.getTasks()
                                                                .withType(DescribeTask.class)));
        project.getGradle()
                .projectsEvaluated(gradle -> {
                    if (project.getPluginManager().hasPlugin("java")) {
                        Object block = switchOffPlugin(project);
                        for (TestSources sources : wanted(project, block)) {
                            describe(sources, block, folder);
                        }
                    }
                });
    }

    /** Returns the {@code cu2pt} block, or null. */
    @SuppressWarnings("unchecked")
    static Object switchOffPlugin(Project project) {
        Object block = project.getExtensions().findByName("cu2pt");
        if (block != null) {
            ((Property<Boolean>) BuildOptions.property(block, "skip")).set(true);
        }
        return block;
    }

    /** The command line's own flag wins, and need not fit every project. */
    @SuppressWarnings("unchecked")
    private static List<TestSources> wanted(Project project, Object block) {
        String flag = project.getProviders().systemProperty("cu2pt.sourceSets").getOrNull();
        if (flag == null) {
            List<String> names = (List<String>) BuildOptions.value(block, "sourceSets");
            return TestSources.named(project, names == null ? Collections.emptyList() : names);
        }
        List<String> names = new ArrayList<>(Arrays.asList(flag.split(",")));
        names.retainAll(TestSources.allIn(project).getNames());
        return names.isEmpty() ? Collections.emptyList() : TestSources.named(project, names);
    }

    private static void describe(TestSources sources, Object block, File folder) {
        Project project = sources.project;
        String path = project.getPath().replace("%", "%%").replace(":", "%3A");
        File file = new File(folder, path + "%" + sources.name() + ".json");
        Provider<Boolean> reduces =
                project.provider(() ->
                        project.getProviders().systemProperty("cu2pt.reduce").isPresent()
                                || Tools.areNeededForMutants(BuildOptions.describe(block).toMap()));
        DescribeTask task =
                project.getTasks()
                        .register(
                                sources.set.getTaskName("cu2ptDescribe", null), DescribeTask.class)
                        .get();
        task.getModule().follow(sources, reduces);
        task.dependsOn(
                project.files(block == null ? null : BuildOptions.property(block, "inputs")));
        task.work = () -> write(file, task.getModule().toJson(), block);
        Test test = sources.testTask();
        if (UnknownSettings.prepares(test) && TestSettings.skippedBy(sources) == null) {
            describeInPlaceOfTests(sources, task, reduces, file, block);
        }
    }

    /** Only the test task itself, at the moment when it would start the tests, knows their JVM. */
    private static void describeInPlaceOfTests(
            TestSources sources,
            DescribeTask task,
            Provider<Boolean> reduces,
            File file,
            Object block) {
        Test test = sources.testTask();
        List<Object> unknown = UnknownSettings.of(sources);
        ModuleDescription module =
                sources.project.getObjects().newInstance(ModuleDescription.class);
        module.follow(sources, reduces);
        module.getUnknownSettings().set(unknown);
        Action<Task> describe = unused -> write(file, module.toJson(), block);
        int main = UnknownSettings.mainAction(test);
        test.getActions().remove(main);
        test.getActions().add(main, describe);
        test.doNotTrackState("It runs no test");
        TrialRun.skipCoverageReports(sources.project);
        // The plain description stands if the task has no classes to run.
        task.getModule().getUnknownSettings().set(unknown);
        task.finalizedBy(test);
        test.mustRunAfter(task);
    }

    private static void write(File file, Json module, Object block) {
        try {
            new Json()
                    .with("project", module)
                    .with("options", BuildOptions.describe(block))
                    .writeTo(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Nested
    public abstract ModuleDescription getModule();

    @TaskAction
    public void describe() {
        work.run();
    }
}
