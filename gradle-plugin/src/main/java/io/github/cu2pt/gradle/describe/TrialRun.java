package io.github.cu2pt.gradle.describe;

import io.github.cu2pt.client.Trial;

import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceTask;
import org.gradle.api.tasks.testing.Test;
import org.gradle.testing.jacoco.plugins.JacocoTaskExtension;
import org.gradle.testing.jacoco.tasks.JacocoReportBase;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds the task {@code cu2ptTrial}: some tests of one source set, from other sources. */
public final class TrialRun {
    private TrialRun() {}

    public static void register(Project project, String folder) {
        Trial trial = new Trial(folder);
        project.getGradle()
                .projectsEvaluated(gradle -> {
                    DescribeTask.switchOffPlugin(project);
                    if (trial.isFor(project.getProjectDir())) {
                        SourceSet set = TestSources.allIn(project).getByName(trial.sourceSet());
                        prepare(new TestSources(project, set), trial);
                    }
                });
    }

    /** They would report, or fail on, the coverage of a part of the tests. */
    static void skipCoverageReports(Project project) {
        project.getRootProject()
                .allprojects(each ->
                        each.getTasks()
                                .withType(JacocoReportBase.class)
                                .configureEach(task -> task.setEnabled(false)));
    }

    private static void prepare(TestSources sources, Trial trial) {
        Project project = sources.project;
        List<Task> tasks = new ArrayList<>(Collections.singleton(sources.testTask()));
        configure(sources.testTask(), trial);
        skipCoverageReports(project);
        sources.compileTask().setSource(sources.replacedIn(sources.compileTask(), trial.sources()));
        for (String check : Arrays.asList("checkstyle", "pmd")) {
            Task task = project.getTasks().findByName(sources.set.getTaskName(check, null));
            if (task instanceof SourceTask) {
                ((SourceTask) task)
                        .setSource(sources.replacedIn((SourceTask) task, trial.sources()));
                tasks.add(task);
            }
        }
        project.getTasks().register("cu2ptTrial", task -> task.dependsOn(tasks));
    }

    private static void configure(Test test, Trial trial) {
        // It only ever adds an exclusion, so a test that the build has lost stays lost.
        Map<Trial, Set<String>> leftOut = new HashMap<>();
        test.exclude(file ->
                leftOut.computeIfAbsent(trial, it -> it.leftOut(test.getTestClassesDirs()))
                                .contains(file.getPath().replaceFirst("(\\$[^/]*)?\\.class$", ""))
                        && !file.isDirectory());
        test.doNotTrackState("It runs a part of its tests");
        test.setIgnoreFailures(true);
        test.setFailFast(false);
        test.setDebug(false);
        test.getFilter().setFailOnNoMatchingTests(false);
        test.getBinaryResultsDirectory().set(trial.file("binary-results"));
        test.getReports().getHtml().getRequired().set(false);
        test.getReports().getJunitXml().getRequired().set(true);
        test.getReports().getJunitXml().getOutputLocation().set(trial.file("reports/test"));
        test.jvmArgs(trial.jvmArguments());
        JacocoTaskExtension jacoco = test.getExtensions().findByType(JacocoTaskExtension.class);
        if (jacoco != null) {
            jacoco.setDestinationFile(trial.file("build.exec"));
            jacoco.setEnabled(jacoco.isEnabled() && trial.jvmArguments().isEmpty());
        }
    }
}
