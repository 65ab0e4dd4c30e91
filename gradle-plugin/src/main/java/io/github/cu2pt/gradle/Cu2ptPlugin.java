package io.github.cu2pt.gradle;

import io.github.cu2pt.gradle.describe.TestSources;

import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.file.Directory;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.tasks.SourceSet;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Adds the {@code cu2pt} block and its tasks to a Java project. */
public final class Cu2ptPlugin implements Plugin<Project> {
    static final String OUTPUTS = "generated/sources/cu2pt/java";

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
        Provider<Directory> output = project.getLayout().getBuildDirectory().dir(OUTPUTS + "/test");
        options.getAutomatic().convention(flag(project, "automatic"));
        options.getScope().convention(text(project, "scope"));
        options.getStyle().convention(text(project, "style"));
        options.getNames().convention(text(project, "names"));
        options.getReruns().convention(text(project, "reruns").map(Integer::valueOf));
        options.getFlaky().convention(text(project, "flaky"));
        options.getSourceSets().convention(list(project, "sourceSets"));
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
        CompressionTasks.register(
                project,
                options,
                "undoCompressedTests",
                UndoTask.class,
                task -> {
                    task.setDescription("Brings back the originals that the last apply replaced.");
                    task.getRoot().set(project.getProjectDir());
                });
        TestSources.allIn(project)
                .matching(set -> !set.getName().equals(SourceSet.MAIN_SOURCE_SET_NAME))
                .all(set -> new CompressionTasks(project, options, set).add());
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
