package io.github.cu2pt.gradle.describe;

import org.gradle.api.DefaultTask;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.UntrackedTask;

import java.io.File;
import java.io.IOException;

/** The command line's way into a build that has no cu2pt plugin. An init script registers it. */
@UntrackedTask(because = "The command line reads the description once")
public abstract class DescribeTask extends DefaultTask {
    /** Gives every project the task, so that a build with no Java in it is no error. */
    public static void register(Project project, File folder) {
        TaskProvider<Task> describe = project.getTasks().register("cu2ptDescribe");
        File file =
                new File(
                        folder, project.getPath().replace("%", "%%").replace(":", "%3A") + ".json");
        Provider<Boolean> reduces =
                project.getProviders()
                        .systemProperty("cu2pt.reduce")
                        .map(Boolean::valueOf)
                        .orElse(false);
        project.getPluginManager()
                .withPlugin(
                        "java",
                        java -> {
                            TaskProvider<DescribeTask> module =
                                    project.getTasks()
                                            .register("cu2ptDescribeModule", DescribeTask.class);
                            module.configure(task -> task.getModule().follow(project, reduces));
                            module.configure(task -> task.getFile().set(file));
                            describe.configure(task -> task.dependsOn(module));
                        });
    }

    @Nested
    public abstract ModuleDescription getModule();

    @OutputFile
    public abstract RegularFileProperty getFile();

    @TaskAction
    public void describe() throws IOException {
        getModule().toJson().writeTo(getFile().get().getAsFile());
    }
}
