package io.github.cu2pt.gradle.describe;

import org.gradle.api.GradleException;
import org.gradle.api.file.FileTreeElement;
import org.gradle.api.file.RelativePath;
import org.gradle.api.specs.Spec;
import org.gradle.api.tasks.util.PatternSet;

import java.io.File;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Asks a task's includes and excludes about files that need not exist yet, closures and all. */
final class Closures {
    private Closures() {}

    /** Tasks and source folders have no public way to their closures. */
    static PatternSet patternsOf(Object owner) {
        for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().matches("patternSet|patterns")) {
                    field.setAccessible(true);
                    try {
                        return (PatternSet) field.get(owner);
                    } catch (IllegalAccessException e) {
                        throw new IllegalStateException(e);
                    }
                }
            }
        }
        throw new GradleException("cu2pt cannot read the patterns of " + owner + ".");
    }

    static boolean areIn(PatternSet patterns) {
        return !patterns.getIncludeSpecs().isEmpty() || !patterns.getExcludeSpecs().isEmpty();
    }

    /** A closure that wants a file's content cannot be answered, which counts as no. */
    static boolean select(PatternSet patterns, File root, String path) {
        Spec<FileTreeElement> spec = patterns.getAsSpec();
        RelativePath each = RelativePath.parse(true, path);
        try {
            while (each.getSegments().length > 0 && spec.isSatisfiedBy(element(root, each))) {
                each = each.getParent();
            }
        } catch (RuntimeException unanswered) {
            return false;
        }
        return each.getSegments().length == 0;
    }

    private static FileTreeElement element(File root, RelativePath path) {
        Map<String, Object> answers = new HashMap<>();
        answers.put("getRelativePath", path);
        answers.put("getPath", path.getPathString());
        answers.put("getName", path.getLastName());
        answers.put("getFile", path.getFile(root));
        answers.put("isDirectory", !path.isFile());
        answers.put("toString", path.toString());
        Class<FileTreeElement> type = FileTreeElement.class;
        return type.cast(
                java.lang.reflect.Proxy.newProxyInstance(
                        type.getClassLoader(),
                        new Class<?>[] {type},
                        (proxy, method, arguments) ->
                                Objects.requireNonNull(answers.get(method.getName()))));
    }
}
