package io.github.cu2pt.shim.tools;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Asks the filter that the build would use whether a JUnit 4 test's categories let it run. */
final class Categories {
    private final Library library;
    private final String language;
    private final List<String> included;
    private final List<String> excluded;

    Categories(Library library, String language, List<String> included, List<String> excluded) {
        this.library = library;
        this.language = language;
        this.included = included;
        this.excluded = excluded;
    }

    /** A filter sees the suite, then the class and then the test, and each must pass. */
    boolean admit(String start, String className, String methodName)
            throws ReflectiveOperationException {
        Class<?> testClass = library.type(className);
        Annotation[] annotations = {};
        for (Method method : testClass.getMethods()) {
            if (method.getName().equals(methodName) && method.getAnnotations().length > 0) {
                annotations = method.getAnnotations();
            }
        }
        if (language.equals("tags") || language.equals("names")) {
            List<Annotation> all = new ArrayList<>(Arrays.asList(annotations));
            Collections.addAll(all, testClass.getAnnotations());
            if (language.equals("tags")) {
                Collections.addAll(all, library.type(start).getAnnotations());
            }
            return admitOnPlatform(all);
        }
        Class<?> descriptions = library.type("org.junit.runner.Description");
        Object filter = filter();
        Object level =
                Library.call(
                        descriptions, "createTestDescription", testClass, methodName, annotations);
        for (String holder : new LinkedHashSet<>(Arrays.asList(className, start))) {
            if (!(Boolean) Library.call(filter, "shouldRun", level)) {
                return false;
            }
            Object parent =
                    Library.call(descriptions, "createSuiteDescription", library.type(holder));
            Library.call(parent, "addChild", level);
            level = parent;
        }
        return (Boolean) Library.call(filter, "shouldRun", level);
    }

    private Object filter() throws ReflectiveOperationException {
        if (language.equals("gradle")) {
            return Library.make(
                    library.type("org.gradle.api.internal.tasks.testing.junit.CategoryFilter"),
                    new HashSet<>(included),
                    new HashSet<>(excluded),
                    library.loader);
        }
        Map<String, String> properties = new HashMap<>();
        properties.put("groups", String.join(",", included));
        properties.put("excludegroups", String.join(",", excluded));
        Class<?> factory = library.type("org.apache.maven.surefire.common.junit48.FilterFactory");
        return Library.call(Library.make(factory, library.loader), "createGroupFilter", properties);
    }

    /** The vintage engine makes tags of categories. Surefire 3.6 compares their names instead. */
    private boolean admitOnPlatform(List<Annotation> annotations)
            throws ReflectiveOperationException {
        Set<String> names = new HashSet<>();
        for (Annotation annotation : annotations) {
            if (annotation.annotationType().getName().endsWith(".categories.Category")) {
                for (Class<?> category : (Class<?>[]) Library.call(annotation, "value")) {
                    names.add(category.getName());
                    names.add(
                            language.equals("names")
                                    ? category.getSimpleName()
                                    : category.getName());
                }
            }
        }
        if (language.equals("names")) {
            return (included.isEmpty() || !Collections.disjoint(names, included))
                    && Collections.disjoint(names, excluded);
        }
        Set<Object> tags = new HashSet<>();
        for (String name : names) {
            tags.add(
                    Library.call(
                            library.type("org.junit.platform.engine.TestTag"), "create", name));
        }
        Class<?>[] descriptor = {library.type("org.junit.platform.engine.TestDescriptor")};
        Object test =
                Proxy.newProxyInstance(library.loader, descriptor, (proxy, getTags, none) -> tags);
        return passes("includeTags", included, test) && passes("excludeTags", excluded, test);
    }

    private boolean passes(String kind, List<String> expressions, Object test)
            throws ReflectiveOperationException {
        if (expressions.isEmpty()) {
            return true;
        }
        Class<?> filters = library.type("org.junit.platform.launcher.TagFilter");
        Object result = Library.call(Library.call(filters, kind, expressions), "apply", test);
        return (Boolean) Library.call(result, "included");
    }
}
