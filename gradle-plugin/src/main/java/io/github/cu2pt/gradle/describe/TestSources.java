package io.github.cu2pt.gradle.describe;

import org.gradle.api.Project;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.SourceDirectorySet;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.SourceTask;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.api.tasks.testing.Test;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A source set of tests, with the tasks that compile and run it. */
public final class TestSources {
    final Project project;
    final SourceSet set;

    public TestSources(Project project, SourceSet set) {
        this.project = project;
        this.set = set;
    }

    public static SourceSetContainer allIn(Project project) {
        return project.getExtensions().getByType(SourceSetContainer.class);
    }

    /** Refuses a name that is no source set, since its tests would silently stay as they are. */
    public static List<TestSources> named(Project project, List<String> names) {
        List<TestSources> found = new ArrayList<>();
        for (String name : names.isEmpty() ? Collections.singletonList("test") : names) {
            found.add(new TestSources(project, allIn(project).getByName(name)));
        }
        return found;
    }

    public String name() {
        return set.getName();
    }

    public JavaCompile compileTask() {
        return (JavaCompile) project.getTasks().getByName(set.getCompileJavaTaskName());
    }

    /** The tasks that run its classes. The first is the one of its own name, if there is one. */
    List<Test> testTasks() {
        List<Test> tasks = new ArrayList<>();
        for (Test task : project.getTasks().withType(Test.class)) {
            if (task.getTestClassesDirs() != null
                    && task.getTestClassesDirs().contains(classes())) {
                tasks.add(task.getName().equals(name()) ? 0 : tasks.size(), task);
            }
        }
        return tasks;
    }

    /** A source set that no task runs still has to be described, so {@code test} stands in. */
    Test testTask() {
        return testTasks().stream()
                .findFirst()
                .orElseGet(() -> (Test) project.getTasks().getByName("test"));
    }

    File classes() {
        return compileTask().getDestinationDirectory().get().getAsFile();
    }

    /** What a task would read if {@code folder} stood in for the source set's Java folders. */
    public FileCollection replacedIn(SourceTask task, Object folder) {
        SourceDirectorySet java = set.getJava();
        return project.files(folder)
                .getAsFileTree()
                .matching(java.getFilter())
                .matching(Closures.patternsOf(java))
                .plus(task.getSource().minus(java).getAsFileTree());
    }

    /** The source folders of all other source sets that could use these classes. */
    Set<File> otherSourceFolders() {
        Set<File> folders = new TreeSet<>();
        for (Project each : project.getRootProject().getAllprojects()) {
            folders.add(each.file("src"));
            SourceSetContainer sets = each.getExtensions().findByType(SourceSetContainer.class);
            for (SourceSet other : sets == null ? Collections.<SourceSet>emptySet() : sets) {
                if (!other.getName().equals(SourceSet.MAIN_SOURCE_SET_NAME)) {
                    folders.addAll(other.getJava().getSrcDirs());
                }
            }
        }
        folders.removeAll(set.getJava().getSrcDirs());
        return folders;
    }
}
