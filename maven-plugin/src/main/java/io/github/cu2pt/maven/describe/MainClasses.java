package io.github.cu2pt.maven.describe;

import io.github.cu2pt.client.Folders;

import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.FileUtils;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** A module's compiled main code, as it was before JaCoCo's offline instrumentation. */
public final class MainClasses {
    static final String INSTRUMENT = "jacoco-maven-plugin:instrument";

    private final Path folder;
    private final Path backup;
    private final List<String> instrumented = new ArrayList<>();

    public MainClasses(MavenProject project) {
        folder = Paths.get(project.getBuild().getOutputDirectory());
        backup = Paths.get(project.getBuild().getDirectory(), "generated-classes/jacoco");
        for (String name : Folders.files(backup)) {
            Path file = folder.resolve(name);
            if (Files.exists(file) && Folders.bytesAsText(file).contains("$jacocoInit")) {
                instrumented.add(name);
            }
        }
    }

    /** The ordinary folder, or else a copy of it with the original classes. */
    File uninstrumented() throws IOException {
        if (instrumented.isEmpty()) {
            return folder.toFile();
        }
        Path copy = backup.resolveSibling("cu2pt");
        FileUtils.deleteDirectory(copy.toFile());
        FileUtils.copyDirectoryStructure(folder.toFile(), copy.toFile());
        restoreIn(copy);
        return copy.toFile();
    }

    /** JaCoCo refuses to instrument a class twice, so the next build would fail without this. */
    public void restore() throws IOException {
        restoreIn(folder);
    }

    private void restoreIn(Path target) throws IOException {
        for (String name : instrumented) {
            Files.copy(
                    backup.resolve(name),
                    target.resolve(name),
                    StandardCopyOption.REPLACE_EXISTING);
        }
    }
}
