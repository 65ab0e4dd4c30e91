package io.github.cu2pt.client;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes the tests in {@code inputs} part of a build that has no rewrite of them. That must work
 * without the binary, so it cannot be left to the helper.
 */
public final class Inputs {
    private static final String QUOTED = "\"(?:\\\\.|[^\"\\\\\\n])*+\"|'(?:\\\\.|[^'\\\\\\n])*+'";

    private Inputs() {}

    /** Makes {@code target} hold the inputs that the test source folders lack, and nothing else. */
    public static void copy(Collection<File> inputs, Collection<File> roots, Path target)
            throws IOException {
        Map<String, Path> taken = new HashMap<>();
        for (File root : roots) {
            Folders.files(root.toPath()).forEach(it -> taken.put(it, root.toPath().resolve(it)));
        }
        Set<String> stale = new HashSet<>(Folders.files(target));
        for (File folder : inputs) {
            for (String path : Folders.files(folder.toPath())) {
                if (!path.endsWith(".java")) {
                    continue;
                }
                String text = Folders.bytesAsText(folder.toPath().resolve(path));
                // DSpot keeps the tests that it started from there.
                boolean isSeed = path.startsWith("original/") && !text.contains("package original");
                while (taken.containsKey(path) && !holds(taken.get(path), text)) {
                    String name = path.replaceAll(".*/|\\.java$", "");
                    String free = name.startsWith("Test") ? name + "Ampl" : "Ampl" + name;
                    text = renamed(text, name, free);
                    path = path.substring(0, path.lastIndexOf('/') + 1) + free + ".java";
                }
                Path copy = target.resolve(path);
                if (!isSeed && taken.putIfAbsent(path, copy) == null) {
                    // A file that is already right keeps its time, and is not compiled again.
                    if (!stale.remove(path) || !holds(copy, text)) {
                        Files.createDirectories(copy.getParent());
                        Files.write(copy, text.getBytes(StandardCharsets.ISO_8859_1));
                    }
                }
            }
        }
        for (String path : stale) {
            Files.delete(target.resolve(path));
        }
    }

    private static boolean holds(Path file, String text) {
        return Folders.bytesAsText(file).equals(text);
    }

    private static String renamed(String text, String name, String newName) {
        Matcher word = Pattern.compile(QUOTED + "|\\b" + Pattern.quote(name) + "\\b").matcher(text);
        StringBuffer result = new StringBuffer();
        while (word.find()) {
            boolean isName = word.group().equals(name);
            word.appendReplacement(result, isName ? Matcher.quoteReplacement(newName) : "$0");
        }
        return word.appendTail(result).toString();
    }
}
