package io.github.cu2pt.maven.describe;

import io.github.cu2pt.client.Folders;
import io.github.cu2pt.client.Trial;

import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.FileUtils;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;

/**
 * Has the compiler plugin compile a folder in place of the original tests, for the rest of a build.
 * Every other goal goes on seeing the originals, so that it says what it would without cu2pt.
 *
 * <p>Without {@code useIncrementalCompilation}, the compiler plugin keeps the classes of sources
 * that are gone. There the rewrite compiles to a folder of its own, or a test could run twice, even
 * with cu2pt taken out.
 */
public final class Rewrite {
    private static final String IN_USE = Rewrite.class.getName();

    private final MavenProject project;
    private final List<String> originalRoots;
    private final String originalOutput;
    private final TestOutput ordinaryClasses;
    private final File sources;
    private final Path classes;
    private boolean isSwapped;

    private Rewrite(MavenProject project, List<String> originalRoots, File sources, Path classes) {
        this.project = project;
        this.originalRoots = originalRoots;
        this.sources = sources;
        this.classes = classes;
        originalOutput = project.getBuild().getTestOutputDirectory();
        ordinaryClasses = new TestOutput(project);
    }

    public static void use(
            MavenSession session, MavenProject project, List<String> roots, File sources)
            throws IOException {
        Path classes =
                ModuleDescriber.compilesIncrementally(session, project)
                        ? Paths.get(project.getBuild().getTestOutputDirectory())
                        : Paths.get(project.getBuild().getDirectory(), "cu2pt-test-classes");
        Rewrite rewrite = new Rewrite(project, roots, sources, classes);
        // An IDE may have compiled them, and then the compiler plugin does not know of them.
        rewrite.ordinaryClasses.deleteClasses(rewrite::isMergedAway);
        if (rewrite.hasOwnFolder()) {
            rewrite.emptyOwnFolderIfStale();
        }
        rewrite.begin(session, false);
    }

    /** A trial leaves the ordinary folder of classes alone, and shows its sources to checks too. */
    static void tryOut(MavenSession session, MavenProject project, Trial trial) {
        Path classes = trial.file("test-classes").toPath();
        new Rewrite(project, trial.replacedRoots(), trial.sources(), classes).begin(session, true);
    }

    /** Lets another goal of the same build start from the originals. */
    public static void putBackOriginals(MavenProject project) {
        Rewrite rewrite = (Rewrite) project.getContextValue(IN_USE);
        if (rewrite != null) {
            rewrite.swap(false);
            project.getBuild().setTestOutputDirectory(rewrite.originalOutput);
            project.setContextValue(IN_USE, null);
        }
    }

    private void begin(MavenSession session, boolean isChecked) {
        project.setContextValue(IN_USE, this);
        project.getBuild().setTestOutputDirectory(classes.toString());
        BuildSteps.beforeEach(
                session,
                project,
                goal -> {
                    if (project.getContextValue(IN_USE) == this) {
                        swap(
                                goal.getArtifactId().equals("maven-compiler-plugin")
                                                && goal.getGoal().equals("testCompile")
                                        || isChecked
                                                && BuildSteps.isCheck(
                                                        goal.getArtifactId(), goal.getGoal()));
                        // A later step may write a resource to the ordinary folder.
                        if (hasOwnFolder()) {
                            ordinaryClasses.copyResourcesTo(classes);
                        }
                    }
                });
    }

    private void swap(boolean toRewrite) {
        if (toRewrite) {
            originalRoots.forEach(this::removeRoot);
            project.addTestCompileSourceRoot(sources.getPath());
        } else if (isSwapped) {
            removeRoot(sources.getPath());
            originalRoots.forEach(project::addTestCompileSourceRoot);
        }
        isSwapped = toRewrite;
    }

    private boolean hasOwnFolder() {
        return !classes.equals(Paths.get(originalOutput));
    }

    private boolean isMergedAway(Path source) {
        return !Files.exists(sources.toPath().resolve(source))
                && originalRoots.stream()
                        .anyMatch(root -> Files.exists(Paths.get(root).resolve(source)));
    }

    private void emptyOwnFolderIfStale() throws IOException {
        StringBuilder stamps = new StringBuilder();
        for (String name : Folders.files(sources.toPath())) {
            File file = new File(sources, name);
            stamps.append(name + " " + file.length() + " " + file.lastModified() + "\n");
        }
        byte[] now = stamps.toString().getBytes(StandardCharsets.UTF_8);
        Path compiled = classes.resolveSibling("cu2pt-test-classes.txt");
        if (!Files.exists(compiled) || !Arrays.equals(now, Files.readAllBytes(compiled))) {
            FileUtils.deleteDirectory(classes.toFile());
            Files.createDirectories(classes);
            Files.write(compiled, now);
        }
    }

    /**
     * Maven 3.9.10 has a method for this, and warns about changes to the list. Earlier ones have
     * none.
     */
    private void removeRoot(String root) {
        try {
            MavenProject.class
                    .getMethod("removeTestCompileSourceRoot", String.class)
                    .invoke(project, root);
        } catch (ReflectiveOperationException e) {
            project.getTestCompileSourceRoots().remove(root);
        }
    }
}
