package io.github.cu2pt.client;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The files in folders. */
public final class Folders {
    private Folders() {}

    /** The files at any depth, sorted, as paths from the folder with {@code /} between names. */
    public static List<String> files(Path folder) {
        return files(folder, inner -> true);
    }

    /** A missing folder, a dangling link or a loop of links holds no file. */
    public static List<String> files(Path folder, Predicate<Path> enters) {
        List<String> paths = new ArrayList<>();
        SimpleFileVisitor<Path> visitor =
                new SimpleFileVisitor<Path>() {
                    @Override
                    public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes it) {
                        return inner.equals(folder) || enters.test(inner)
                                ? FileVisitResult.CONTINUE
                                : FileVisitResult.SKIP_SUBTREE;
                    }

                    @Override
                    public FileVisitResult visitFile(Path file, BasicFileAttributes it) {
                        if (it.isRegularFile()) {
                            String path = folder.relativize(file).toString();
                            paths.add(path.replace(File.separatorChar, '/'));
                        }
                        return FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFileFailed(Path file, IOException problem) {
                        return FileVisitResult.CONTINUE;
                    }
                };
        try {
            Files.walkFileTree(
                    folder, EnumSet.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Collections.sort(paths);
        return paths;
    }

    /** One character for each byte, which finds ASCII in any encoding and loses nothing. */
    public static String bytesAsText(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The top-level classes that the Java files in these folders are named for. */
    public static Set<String> classNames(Iterable<File> roots) {
        Set<String> names = new TreeSet<>();
        for (File root : roots) {
            for (String path : files(root.toPath())) {
                if (path.endsWith(".java")) {
                    names.add(path.replaceFirst("\\.java$", "").replace('/', '.'));
                }
            }
        }
        return names;
    }
}
