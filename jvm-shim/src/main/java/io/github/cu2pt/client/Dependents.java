package io.github.cu2pt.client;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the test classes that code outside their own folders depends on by name. */
public final class Dependents {
    private static final Pattern SOURCE = Pattern.compile(".*\\.(java|kt|groovy|scala|xml)");
    private static final Pattern NAME = Pattern.compile("\\b[A-Z][\\w$]*");

    private Dependents() {}

    /** Returns the classes in {@code ownRoots} that a file in {@code folders} names. */
    public static Set<String> usedClasses(Collection<File> ownRoots, Collection<File> folders) {
        Set<String> used = new TreeSet<>();
        Set<String> own = folders.isEmpty() ? used : Folders.classNames(ownRoots);
        Map<String, List<String>> bySimpleName =
                own.stream().collect(Collectors.groupingBy(name -> name.replaceFirst(".*\\.", "")));
        for (File folder : folders) {
            Predicate<Path> enters = inner -> !ownRoots.contains(inner.toFile()) && isKept(inner);
            for (String path : Folders.files(folder.toPath(), enters)) {
                if (SOURCE.matcher(path).matches()) {
                    Path file = folder.toPath().resolve(path);
                    String text = Folders.bytesAsText(file);
                    // Surefire would run our classes there, under patterns of its own.
                    if (text.contains("<dependenciesToScan>")) {
                        return own;
                    }
                    addNamed(file, text, bySimpleName, used);
                }
            }
        }
        return used;
    }

    private static void addNamed(
            Path file, String text, Map<String, List<String>> bySimpleName, Set<String> used) {
        for (Matcher word = NAME.matcher(text); word.find(); ) {
            for (String name : bySimpleName.getOrDefault(word.group(), Collections.emptyList())) {
                // Another module may have a class of the same name.
                if (!used.contains(name)
                        && text.contains(name.substring(0, Math.max(0, name.lastIndexOf('.'))))
                        && (!Files.exists(file.resolveSibling(word.group() + ".java"))
                                || !file.resolveSibling(word.group())
                                        .endsWith(name.replace('.', '/')))) {
                    used.add(name);
                }
            }
        }
    }

    private static boolean isKept(Path folder) {
        String name = folder.getFileName().toString();
        boolean isBuilt = name.equals("target") && Files.exists(folder.resolveSibling("pom.xml"));
        return !isBuilt
                && !name.startsWith(".")
                && !name.equals("node_modules")
                && !folder.endsWith("src/main");
    }
}
