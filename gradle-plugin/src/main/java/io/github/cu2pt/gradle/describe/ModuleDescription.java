package io.github.cu2pt.gradle.describe;

import io.github.cu2pt.client.Json;
import io.github.cu2pt.client.Tools;

import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.ModuleVersionIdentifier;
import org.gradle.api.artifacts.result.ResolvedComponentResult;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.CompileClasspath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.api.tasks.testing.Test;
import org.gradle.jvm.toolchain.JavaLauncher;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * A module as the inputs of a task, for the plugin and the command line alike. Main code counts by
 * its signatures, so a change inside a method does not redo a compression.
 */
public abstract class ModuleDescription {
    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.RELATIVE)
    public abstract ConfigurableFileCollection getTestSourceRoots();

    @CompileClasspath
    public abstract ConfigurableFileCollection getCompileClasspath();

    @Classpath
    public abstract ConfigurableFileCollection getProcessorPath();

    /** What must be built before tests can run, short of the tests themselves. */
    @CompileClasspath
    public abstract ConfigurableFileCollection getRuntimeLibraries();

    @Classpath
    public abstract ConfigurableFileCollection getTools();

    @Nested
    public abstract Property<JavaLauncher> getLauncher();

    @Internal
    public abstract ConfigurableFileCollection getRuntimeClasspath();

    @Internal
    public abstract ConfigurableFileCollection getMainClasses();

    @Internal
    public abstract MapProperty<String, Object> getModule();

    @Internal
    public abstract MapProperty<String, Object> getCompiler();

    @Internal
    public abstract MapProperty<String, Object> getTestJvm();

    @Internal
    public abstract Property<File> getCheckout();

    /** The settings in a form that is the same wherever the project is checked out. */
    @Input
    public String getRelocatableSettings() {
        Map<String, Object> module = new HashMap<>(getModule().get());
        module.remove("name");
        String settings = "" + module + getCompiler().get() + getTestJvm().get();
        return settings.replace(getCheckout().get().getPath(), "<checkout>");
    }

    /** Connects everything lazily, so it does not matter when the build script configures it. */
    public void follow(Project project, Provider<Boolean> reduces) {
        SourceSetContainer sourceSets = project.getExtensions().getByType(SourceSetContainer.class);
        SourceSet main = sourceSets.getByName(SourceSet.MAIN_SOURCE_SET_NAME);
        SourceSet tests = sourceSets.getByName(SourceSet.TEST_SOURCE_SET_NAME);
        JavaCompile compile =
                (JavaCompile) project.getTasks().getByName(tests.getCompileJavaTaskName());
        Test test = (Test) project.getTasks().getByName("test");
        Configuration runtime =
                project.getConfigurations().getByName(tests.getRuntimeClasspathConfigurationName());

        getTestSourceRoots().from(tests.getJava().getSourceDirectories());
        getCompileClasspath().from((Callable<?>) compile::getClasspath);
        getProcessorPath().from((Callable<?>) compile.getOptions()::getAnnotationProcessorPath);
        getRuntimeLibraries()
                .from(main.getOutput(), runtime)
                .builtBy(tests.getProcessResourcesTaskName());
        // Plain files, since the class path itself would depend on compiling the tests.
        getRuntimeClasspath()
                .from(
                        (Callable<?>)
                                () ->
                                        test.getClasspath()
                                                .minus(tests.getOutput().getClassesDirs())
                                                .getFiles());
        getMainClasses().from(main.getOutput().getClassesDirs());
        getTools().from(artifacts(project, project.provider(() -> tools(runtime, reduces.get()))));
        getLauncher().set(test.getJavaLauncher());
        getCheckout().set(project.getRootDir());

        TestSettings settings = new TestSettings(project, tests, compile, test);
        getModule().set(project.provider(settings::module));
        getCompiler().set(project.provider(settings::compiler));
        getTestJvm().set(project.provider(settings::testJvm));
    }

    /** Leaves out what cannot be had, so that a task can decide whether that fails the build. */
    public static FileCollection artifacts(Project project, Provider<List<String>> coordinates) {
        Configuration configuration = project.getConfigurations().detachedConfiguration();
        configuration.setTransitive(false);
        configuration.withDependencies(
                all ->
                        coordinates
                                .get()
                                .forEach(each -> all.add(project.getDependencies().create(each))));
        return configuration.getIncoming().artifactView(view -> view.setLenient(true)).getFiles();
    }

    public Json toJson() {
        if (getTools().getFiles().size() < Tools.coverage().size()) {
            throw new GradleException(
                    "Cannot get "
                            + Tools.coverage()
                            + ".\nAdd a repository that has them, or build once while online.");
        }
        Json module = json(getModule());
        Json compiler = json(getCompiler()).with("classpath", existing(getCompileClasspath()));
        return module.with("testSourceRoots", getTestSourceRoots().getFiles())
                .with("mainClasses", existing(getMainClasses()))
                .with(
                        "javaHome",
                        getLauncher().get().getMetadata().getInstallationPath().getAsFile())
                .with("compiler", compiler.with("processorPath", existing(getProcessorPath())))
                .with(
                        "testJvm",
                        json(getTestJvm()).with("classpath", existing(getRuntimeClasspath())))
                .with("toolJars", getTools().getFiles());
    }

    private static List<String> tools(Configuration runtime, boolean reduces) {
        Map<String, String> platform = new HashMap<>();
        for (ResolvedComponentResult component :
                runtime.getIncoming().getResolutionResult().getAllComponents()) {
            ModuleVersionIdentifier id = component.getModuleVersion();
            if (id != null && id.getGroup().equals("org.junit.platform")) {
                platform.put(id.getName(), id.getVersion());
            }
        }
        List<String> tools = new ArrayList<>(Tools.coverage());
        if (reduces) {
            tools.add(Tools.mutation());
        }
        if (platform.containsKey("junit-platform-engine")
                && !platform.containsKey("junit-platform-launcher")) {
            tools.add(Tools.launcher(platform.get("junit-platform-engine")));
        }
        return tools;
    }

    private static Json json(MapProperty<String, Object> members) {
        Json json = new Json();
        members.get().forEach(json::with);
        return json;
    }

    private static List<File> existing(FileCollection files) {
        List<File> existing = new ArrayList<>(files.getFiles());
        existing.removeIf(file -> !file.exists());
        return existing;
    }
}
