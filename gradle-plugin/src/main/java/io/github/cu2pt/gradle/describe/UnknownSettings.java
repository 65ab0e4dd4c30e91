package io.github.cu2pt.gradle.describe;

import io.github.cu2pt.client.Unknown;

import org.gradle.api.Action;
import org.gradle.api.GradleException;
import org.gradle.api.Named;
import org.gradle.api.Task;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.compile.CompileOptions;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.api.tasks.testing.AbstractTestTask;
import org.gradle.api.tasks.testing.Test;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

import javax.inject.Inject;

/**
 * What a build tells its compile and test tasks, that cu2pt neither models nor knows as harmless.
 */
final class UnknownSettings {
    /** Every getter of the two tasks in Gradle 8.11 to 9.3. */
    private static final String MODELLED =
            "AllCompilerArgs AllJvmArgs AnnotationProcessorPath Classpath CompilerArgs"
                    + " CompilerArgumentProviders DefaultCharacterEncoding Deprecation DryRun"
                    + " EnableAssertions Encoding Environment Excludes Executable Filter ForkEvery"
                    + " ForkOptions Includes JavaLauncher JvmArgs JvmArgumentProviders MaxHeapSize"
                    + " MaxParallelForks MinHeapSize Modularity Options Release Reports"
                    + " ScanForTestClasses Source SystemProperties TestClassesDirs TestFramework"
                    + " TestFrameworkProperty Warnings WorkingDir BootstrapClasspath";

    private static final String HARMLESS =
            "BinResultsDir BinaryResultsDirectory CandidateClassFiles Debug DebugOptions FailFast"
                    + " FailOnError FailOnNoDiscoveredTests Fork GeneratedSourceOutputDirectory"
                    + " AnnotationProcessorGeneratedSourcesDirectory HeaderOutputDirectory"
                    + " IgnoreFailures Incremental IncrementalAfterFailure JavaCompiler"
                    + " JavaModuleMainClass JavaModuleVersion JavaVersion ListFiles TestLogging"
                    + " Verbose";

    /** Gradle's own actions, and those of its JaCoCo, retry and Develocity plugins. */
    private static final String OWN_ACTION = "(org|com)\\.gradle\\.(?!api\\.internal\\.Abstract).*";

    private static final String BUILDS_CODE =
            "(.*:)?((clean|compile|process).*|.*[cC]lasses|jar|assemble)";

    private final List<Object> found = new ArrayList<>();

    static List<Object> of(TestSources sources) {
        UnknownSettings unknown = new UnknownSettings();
        unknown.inTest(sources.testTask());
        unknown.inCompiler(sources.compileTask());
        for (Test task : sources.testTasks()) {
            if (Closures.areIn(Closures.patternsOf(task))) {
                unknown.add(Unknown.NAMES, task, "include or exclude closure");
            }
            if (task != sources.testTask() && hasActions(task, true)) {
                unknown.add(Unknown.NAMES, task, "doFirst");
            }
        }
        return unknown.found;
    }

    /** Whether the build does something for the tests just before it starts them. */
    static boolean prepares(Test test) {
        return hasActions(test, true) || !preparingTasks(test).isEmpty();
    }

    /** The place of the action that the task's class brings. */
    static int mainAction(Task task) {
        List<Action<? super Task>> actions = task.getActions();
        for (int i = 0; i < actions.size(); i++) {
            if (actions.get(i)
                    .getClass()
                    .getName()
                    .matches(".*\\.(Standard|Incremental)TaskAction")) {
                return i;
            }
        }
        throw new GradleException("cu2pt cannot find the action of " + task + ".");
    }

    private void inTest(Test test) {
        if (test.getClass().getSuperclass() != Test.class) {
            add(Unknown.ANYTHING, test, "class");
        }
        if (hasActions(test, true)) {
            add(Unknown.PREPARATION, test, "doFirst");
        }
        if (hasActions(test, false)) {
            add(Unknown.RESULTS, test, "doLast");
        }
        preparingTasks(test).forEach(name -> add(Unknown.PREPARATION, test, "dependsOn " + name));
        for (Class<?> type : Arrays.asList(Test.class, AbstractTestTask.class)) {
            otherProperties(type, test).forEach(name -> add(Unknown.ANYTHING, test, name));
        }
    }

    private void inCompiler(JavaCompile compile) {
        CompileOptions options = compile.getOptions();
        Set<String> names = otherProperties(CompileOptions.class, options);
        names.addAll(otherProperties(JavaCompile.class, compile));
        if (hasActions(compile, true) || hasActions(compile, false)) {
            names.add("doFirst or doLast");
        }
        if (options.getBootstrapClasspath() != null) {
            names.add("bootstrapClasspath");
        }
        if (options.getForkOptions().getExecutable() != null) {
            names.add("executable");
        }
        names.forEach(name -> add(Unknown.COMPILATION, compile, name));
    }

    private void add(Unknown effect, Task task, String name) {
        found.add(effect.setting(task.getName() + "'s " + name));
    }

    private static boolean hasActions(Task task, boolean before) {
        List<Action<? super Task>> all = new ArrayList<>(task.getActions());
        int main = mainAction(task);
        return (before ? all.subList(0, main) : all.subList(main + 1, all.size()))
                .stream().anyMatch(action -> !implementation(action).matches(OWN_ACTION));
    }

    /** Gradle wraps each action that is added to a task. */
    private static String implementation(Object action) {
        try {
            Field inner = action.getClass().getDeclaredField("action");
            inner.setAccessible(true);
            return implementation(inner.get(action));
        } catch (ReflectiveOperationException | RuntimeException unwrapped) {
            return action.getClass().getName();
        }
    }

    private static List<String> preparingTasks(Test test) {
        List<String> names = new ArrayList<>();
        List<Object> pending = new ArrayList<>(test.getDependsOn());
        while (!pending.isEmpty()) {
            Object each = pending.remove(0);
            if (each instanceof Collection) {
                pending.addAll((Collection<?>) each);
            } else if (each instanceof Named) {
                names.add(((Named) each).getName());
            } else {
                names.add(each instanceof CharSequence ? each.toString() : "a provider");
            }
        }
        names.removeIf(name -> name.matches(BUILDS_CODE));
        return names;
    }

    /** The properties that are on neither list, and are set. */
    private static Set<String> otherProperties(Class<?> type, Object owner) {
        List<String> known = Arrays.asList((MODELLED + " " + HARMLESS).split(" "));
        Set<String> names = new TreeSet<>();
        for (Method getter : type.getDeclaredMethods()) {
            String name = getter.getName().replaceFirst("^(get|is)(?=[A-Z])", "");
            if (!name.equals(getter.getName())
                    && Modifier.isPublic(getter.getModifiers())
                    && getter.getParameterCount() == 0
                    && !getter.isAnnotationPresent(Inject.class)
                    && !known.contains(name)
                    && isSet(getter, owner)) {
                names.add(Character.toLowerCase(name.charAt(0)) + name.substring(1));
            }
        }
        return names;
    }

    private static boolean isSet(Method getter, Object owner) {
        Object value;
        try {
            value = getter.invoke(owner);
        } catch (ReflectiveOperationException e) {
            return true;
        }
        value = value instanceof Provider ? ((Provider<?>) value).getOrNull() : value;
        return value instanceof Iterable
                ? ((Iterable<?>) value).iterator().hasNext()
                : value != null && !Boolean.FALSE.equals(value);
    }
}
