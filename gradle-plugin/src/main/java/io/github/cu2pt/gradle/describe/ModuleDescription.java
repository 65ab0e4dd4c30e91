package io.github.cu2pt.gradle.describe;

import io.github.cu2pt.client.Dependents;
import io.github.cu2pt.client.Folders;
import io.github.cu2pt.client.Json;
import io.github.cu2pt.client.Tools;

import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.ModuleVersionIdentifier;
import org.gradle.api.artifacts.result.ResolvedComponentResult;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.SetProperty;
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
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.util.PatternSet;
import org.gradle.jvm.toolchain.JavaLauncher;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;

/** A module as the inputs of a task, for the plugin and the command line alike. */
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
    @Classpath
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
    public abstract MapProperty<String, Object> getFilter();

    @Internal
    public abstract MapProperty<String, Object> getCommand();

    @Input
    public abstract ListProperty<Object> getUnknownSettings();

    @Internal
    public abstract ListProperty<PatternSet> getSourcePatterns();

    @Internal
    public abstract Property<PatternSet> getClassPatterns();

    @Internal
    public abstract Property<File> getClasses();

    @Internal
    public abstract SetProperty<File> getOtherSourceFolders();

    @Internal
    public abstract Property<File> getCheckout();

    /** The test classes that other source sets or projects name. */
    @Input
    public Set<String> getClassesUsedElsewhere() {
        return Dependents.usedClasses(
                getTestSourceRoots().getFiles(), getOtherSourceFolders().get());
    }

    /** The classes that the test task's closures rule out. */
    @Input
    public Set<String> getRejectedClasses() {
        PatternSet patterns = getClassPatterns().get();
        if (!Closures.areIn(patterns)) {
            return Collections.emptySet();
        }
        Set<String> names = Folders.classNames(getTestSourceRoots());
        names.removeIf(name ->
                Closures.select(patterns, getClasses().get(), name.replace('.', '/') + ".class"));
        // Stands for the classes that do not exist yet, of which the closures cannot be asked.
        names.add("*");
        return names;
    }

    /** The settings in a form that is the same wherever the project is checked out. */
    @Input
    public String getRelocatableSettings() {
        Map<String, Object> module = new HashMap<>(getModule().get());
        module.remove("name");
        String settings =
                ""
                        + module
                        + getCompiler().get()
                        + getTestJvm().get()
                        + getFilter().get()
                        + excludedSources();
        return settings.replace(getCheckout().get().getPath(), "<checkout>");
    }

    /** Connects everything lazily, so it does not matter when the build script configures it. */
    public void follow(TestSources sources, Provider<Boolean> reduces) {
        Project project = sources.project;
        SourceSet main = TestSources.allIn(project).getByName(SourceSet.MAIN_SOURCE_SET_NAME);
        SourceSet tests = sources.set;
        JavaCompile compile = sources.compileTask();
        Provider<Test> test = project.provider(sources::testTask);
        Configuration runtime =
                project.getConfigurations().getByName(tests.getRuntimeClasspathConfigurationName());

        getTestSourceRoots().from(tests.getJava().getSourceDirectories());
        getCompileClasspath().from((Callable<?>) compile::getClasspath);
        getProcessorPath().from((Callable<?>) compile.getOptions()::getAnnotationProcessorPath);
        getRuntimeLibraries()
                .from(main.getOutput(), runtime)
                .from(project.files((Callable<?>) tests.getOutput()::getResourcesDir))
                .builtBy(tests.getProcessResourcesTaskName());
        // Plain files, since the class path itself would depend on compiling the tests.
        getRuntimeClasspath()
                .from(
                        (Callable<?>)
                                () ->
                                        test.get()
                                                .getClasspath()
                                                .minus(project.files(sources.classes()))
                                                .getFiles());
        getMainClasses().from(main.getOutput().getClassesDirs());
        getTools().from(artifacts(project, project.provider(() -> tools(runtime, reduces.get()))));
        getLauncher().set(test.flatMap(Test::getJavaLauncher));
        getCheckout().set(project.getRootDir());

        Provider<TestSettings> settings = project.provider(() -> new TestSettings(sources));
        getModule().set(settings.map(TestSettings::module));
        getCompiler().set(settings.map(TestSettings::compiler));
        getTestJvm().set(settings.map(TestSettings::testJvm));
        getFilter().set(settings.map(TestSettings::filter));
        getCommand().set(settings.map(TestSettings::command));
        getUnknownSettings().set(project.provider(() -> UnknownSettings.of(sources)));
        getSourcePatterns().add((PatternSet) tests.getJava().getFilter());
        getSourcePatterns().add(project.provider(() -> Closures.patternsOf(tests.getJava())));
        getSourcePatterns().add(Closures.patternsOf(compile));
        getClassPatterns().set(test.map(Closures::patternsOf));
        getClasses().set(project.provider(sources::classes));
        getOtherSourceFolders().set(project.provider(sources::otherSourceFolders));
    }

    /** Null where nothing but the ending filters the sources. */
    private List<File> excludedSources() {
        List<PatternSet> all = getSourcePatterns().get();
        if (all.stream().skip(1).allMatch(PatternSet::isEmpty)) {
            return null;
        }
        List<File> excluded = new ArrayList<>();
        for (File root : getTestSourceRoots()) {
            for (String path : Folders.files(root.toPath())) {
                if (!all.stream().allMatch(patterns -> Closures.select(patterns, root, path))) {
                    excluded.add(new File(root, path));
                }
            }
        }
        return excluded;
    }

    /** Leaves out what cannot be had, so that a task can decide whether that fails the build. */
    public static FileCollection artifacts(Project project, Provider<List<String>> coordinates) {
        Configuration configuration = project.getConfigurations().detachedConfiguration();
        configuration.setTransitive(false);
        configuration.withDependencies(all ->
                coordinates.get().forEach(each -> all.add(project.getDependencies().create(each))));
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
        compiler.with("excludedSources", excludedSources());
        Json filter = json(getFilter()).with("rejectedClasses", getRejectedClasses());
        filter.with("jars", TestSettings.filterJars((File) getCommand().get().get("toolHome")));
        return module.with("testSourceRoots", getTestSourceRoots().getFiles())
                .with("mainClasses", existing(getMainClasses()))
                .with(
                        "javaHome",
                        getLauncher().get().getMetadata().getInstallationPath().getAsFile())
                .with("compiler", compiler.with("processorPath", existing(getProcessorPath())))
                .with(
                        "testJvm",
                        json(getTestJvm()).with("classpath", existing(getRuntimeClasspath())))
                .with("filter", filter)
                .with("command", getCommand().get())
                .with("unknownSettings", getUnknownSettings().get())
                .with("classesUsedElsewhere", getClassesUsedElsewhere())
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
