package io.github.cu2pt.client;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A run of the build's own test task that the helper has asked for. It is a folder, which
 * src/project/trial.rs describes.
 */
public final class Trial {
    private final Path folder;

    public Trial(String folder) {
        this.folder = Paths.get(folder);
    }

    public boolean isFor(File module) {
        return module.toPath().equals(Paths.get(lines("module").get(0)));
    }

    public String sourceSet() {
        return lines("module").get(1);
    }

    /** The folders that {@link #sources} stands in for. */
    public List<String> replacedRoots() {
        return lines("roots");
    }

    /** It ends as the usual folder does, since checks waive their rules by path. */
    public File sources() {
        return file("src/test/java");
    }

    public File reports() {
        return file("reports");
    }

    public File file(String name) {
        return folder.resolve(name).toFile();
    }

    /** JaCoCo's agent, where the run measures the project's other tests. */
    public List<String> jvmArguments() {
        return lines("jvm-arguments");
    }

    /** The top-level classes in these folders that the run leaves out, as in {@code a/b/C}. */
    public Set<String> leftOut(Iterable<File> classFolders) {
        Set<String> ours = new HashSet<>(lines("classes"));
        boolean runsOurs = jvmArguments().isEmpty();
        Set<String> leftOut = new TreeSet<>();
        for (File classes : classFolders) {
            for (String path : Folders.files(classes.toPath())) {
                String name = path.replaceFirst("(\\$[^/]*)?\\.class$", "");
                if (!name.equals(path) && ours.contains(name.replace('/', '.')) != runsOurs) {
                    leftOut.add(name);
                }
            }
        }
        return leftOut;
    }

    private List<String> lines(String name) {
        try {
            return Files.readAllLines(folder.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
