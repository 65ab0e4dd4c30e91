package io.github.cu2pt.maven.describe;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import io.github.cu2pt.client.Folders;

import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Maven's folder of compiled tests, in which classes of earlier builds lie among the resources. */
final class TestOutput {
    private static final Pattern OTHER_SOURCE =
            Pattern.compile("\\w\\.(kt|groovy|scala)[\\x01-\\x12\\x00]");

    private final Path folder;
    private final List<Resource> resources;
    private final boolean hasOtherCompiler;

    TestOutput(MavenProject project) {
        folder = Paths.get(project.getBuild().getTestOutputDirectory());
        resources = project.getTestResources();
        hasOtherCompiler = BuildSteps.hasOtherCompiler(project);
    }

    private static List<Path> filesIn(Path folder) {
        return Folders.files(folder).stream().map(Paths::get).collect(Collectors.toList());
    }

    void copyResourcesTo(Path target) throws IOException {
        for (Path name : filesIn(folder)) {
            Path from = folder.resolve(name);
            Path to = target.resolve(name);
            if (isResource(name) && !haveSameStamp(from, to)) {
                Files.createDirectories(to.getParent());
                Files.copy(from, to, REPLACE_EXISTING, COPY_ATTRIBUTES);
            }
        }
    }

    /**
     * Deletes the classes of the Java sources that {@code isGone} names by their relative paths.
     */
    void deleteClasses(Predicate<Path> isGone) throws IOException {
        for (Path name : filesIn(folder)) {
            String source = name.getFileName().toString().replaceFirst("[$.].*", ".java");
            if (!isResource(name) && isGone.test(name.resolveSibling(source))) {
                Files.delete(folder.resolve(name));
            }
        }
    }

    /** Makes the target hold the resources and nothing else. */
    void mirrorResourcesTo(Path target) throws IOException {
        for (Path name : filesIn(target)) {
            if (!Files.exists(folder.resolve(name)) || !isResource(name)) {
                Files.delete(target.resolve(name));
            }
        }
        copyResourcesTo(target);
    }

    /** To javac, a class from another language is a resource too. It names its source file. */
    private boolean isResource(Path name) {
        return !name.toString().endsWith(".class")
                || hasOtherCompiler
                        && OTHER_SOURCE.matcher(Folders.bytesAsText(folder.resolve(name))).find()
                || resources.stream()
                        .anyMatch(
                                each -> Files.exists(Paths.get(each.getDirectory()).resolve(name)));
    }

    private static boolean haveSameStamp(Path a, Path b) {
        return a.toFile().lastModified() == b.toFile().lastModified()
                && a.toFile().length() == b.toFile().length();
    }
}
