package io.github.cu2pt.shim.tools;

import io.github.cu2pt.shim.wire.Incoming;
import io.github.cu2pt.shim.wire.Outgoing;
import io.github.cu2pt.shim.wire.Support;

import java.io.IOException;
import java.net.URLClassLoader;
import java.util.List;

/** Answers which classes and tests one filter of the build selects. */
final class Selector {
    private Selector() {}

    /** {@code tool} holds the build tool's own jars. src/jvm/selector.rs writes the request. */
    static void answer(List<String> jars, ClassLoader tool, Incoming request, Outgoing reply)
            throws IOException, ReflectiveOperationException {
        boolean isGradle = request.flag();
        List<String> includes = request.texts();
        List<String> excludes = request.texts();
        List<String> includedTests = request.texts();
        List<String> excludedTests = request.texts();
        Library library = new Library(tool);
        Patterns patterns =
                isGradle
                        ? new Patterns.OfGradle(
                                library, includes, excludes, includedTests, excludedTests)
                        : new Patterns.OfSurefire(library, includes, excludes, includedTests);
        List<String> classPath = request.texts();
        classPath.addAll(jars);
        try (URLClassLoader tests = Support.isolatedLoader(classPath)) {
            Categories categories =
                    new Categories(
                            new Library(tests), request.text(), request.texts(), request.texts());
            int questions = request.number();
            reply.number(questions);
            for (int left = questions; left > 0; left--) {
                String start = request.text();
                String className = request.text();
                String method = request.text();
                boolean hasCategories = request.flag();
                reply.flag(
                        method.isEmpty()
                                ? patterns.scans(start)
                                : patterns.admits(start, className, method)
                                        && (!hasCategories
                                                || categories.admit(start, className, method)));
            }
        }
    }
}
