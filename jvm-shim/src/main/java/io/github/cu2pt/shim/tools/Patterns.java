package io.github.cu2pt.shim.tools;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;

/** Asks a build tool's own classes what its patterns select. */
abstract class Patterns {
    /** Whether the build starts from this class. */
    abstract boolean scans(String className) throws ReflectiveOperationException;

    /** Whether a test runs when the build reaches it from the class {@code start}. */
    abstract boolean admits(String start, String className, String method)
            throws ReflectiveOperationException;

    static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    static final class OfSurefire extends Patterns {
        private final Class<?> resolver;
        private final Object classes;
        private final Object methods;

        OfSurefire(
                Library surefire, List<String> includes, List<String> excludes, List<String> test)
                throws ReflectiveOperationException {
            resolver =
                    surefire.type(
                            "org.apache.maven.surefire.api.testset.TestListResolver",
                            "org.apache.maven.surefire.testset.TestListResolver");
            // The parameter test replaces both lists, and with them their defaults.
            List<String> none = Collections.emptyList();
            classes =
                    test.isEmpty()
                            ? Library.make(
                                    resolver,
                                    or(
                                            includes,
                                            "**/Test*.java, **/*Test.java, **/*Tests.java,"
                                                    + " **/*TestCase.java"),
                                    or(excludes, "**/*$*"))
                            : Library.make(resolver, test, none);
            Object specific =
                    test.isEmpty()
                            ? Library.make(resolver, ifForMethods(includes), ifForMethods(excludes))
                            : classes;
            methods = Library.call(resolver, "optionallyWildcardFilter", specific);
        }

        @Override
        boolean scans(String className) throws ReflectiveOperationException {
            return runs(classes, className, null);
        }

        @Override
        boolean admits(String start, String className, String method)
                throws ReflectiveOperationException {
            return runs(methods, className, method);
        }

        private boolean runs(Object patterns, String className, String method)
                throws ReflectiveOperationException {
            Method shouldRun = resolver.getMethod("shouldRun", String.class, String.class);
            return (Boolean) shouldRun.invoke(patterns, fileOf(className), method);
        }

        private static List<String> or(List<String> given, String byDefault) {
            return given.isEmpty() ? Collections.singletonList(byDefault) : given;
        }

        /** Only a file of patterns may name methods, and only such patterns apply inside suites. */
        private static List<String> ifForMethods(List<String> patterns) {
            return patterns.toString().contains("#") ? patterns : Collections.<String>emptyList();
        }
    }

    static final class OfGradle extends Patterns {
        private final Object includes;
        private final Object excludes;
        private final Object filter;

        OfGradle(
                Library gradle,
                List<String> includes,
                List<String> excludes,
                List<String> includedTests,
                List<String> excludedTests)
                throws ReflectiveOperationException {
            Class<?> files =
                    gradle.type("org.gradle.api.internal.file.pattern.PatternMatcherFactory");
            this.includes = Library.call(files, "getPatternsMatcher", true, true, includes);
            this.excludes =
                    excludes.isEmpty()
                            ? null
                            : Library.call(files, "getPatternsMatcher", false, true, excludes);
            String filters = "org.gradle.api.internal.tasks.testing.filter.";
            Object names =
                    Library.make(
                            gradle.type(filters + "TestFilterSpec"),
                            new HashSet<>(includedTests),
                            new HashSet<>(excludedTests),
                            Collections.emptySet());
            filter = Library.make(gradle.type(filters + "TestSelectionMatcher"), names);
        }

        @Override
        boolean scans(String className) throws ReflectiveOperationException {
            String[] path = fileOf(className).split("/");
            // Gradle walks the folders, and does not enter one that is ruled out.
            for (int length = 1; length <= path.length; length++) {
                Object[] element = {Arrays.copyOf(path, length), length == path.length};
                if (!(Boolean) Library.call(includes, "test", element)
                        || excludes != null && (Boolean) Library.call(excludes, "test", element)) {
                    return false;
                }
            }
            return (Boolean) Library.call(filter, "mayIncludeClass", className);
        }

        @Override
        boolean admits(String start, String className, String method)
                throws ReflectiveOperationException {
            boolean isWholeSuite =
                    !start.equals(className)
                            && (Boolean) Library.call(filter, "matchesTest", start, null);
            return isWholeSuite || (Boolean) Library.call(filter, "matchesTest", className, method);
        }
    }
}
