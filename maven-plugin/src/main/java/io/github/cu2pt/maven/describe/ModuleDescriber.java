package io.github.cu2pt.maven.describe;

import io.github.cu2pt.client.Dependents;
import io.github.cu2pt.client.Json;
import io.github.cu2pt.client.Tools;
import io.github.cu2pt.client.Unknown;

import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositoryException;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Describes a module to the helper, for the plugin and the command line alike. The module has been
 * through {@code process-test-resources}, and its test dependencies are resolved.
 */
public final class ModuleDescriber {
    private static final String COMPILER = "maven-compiler-plugin";
    private static final String SUREFIRE = "maven-surefire-plugin";

    private final MavenSession session;
    private final MavenProject project;
    private final ToolchainManager toolchains;
    private final Repositories repositories;
    private final MavenPluginManager plugins;

    public ModuleDescriber(
            MavenSession session,
            MavenProject project,
            ToolchainManager toolchains,
            MavenPluginManager plugins,
            Repositories repositories) {
        this.session = session;
        this.project = project;
        this.toolchains = toolchains;
        this.plugins = plugins;
        this.repositories = repositories;
    }

    public static boolean canHoldTests(MavenProject project) {
        return !project.getPackaging().equals("pom");
    }

    /** The folders that people and generators write to, without those that javac and cu2pt fill. */
    public static List<String> testSourceRoots(MavenProject project) {
        List<String> roots = new ArrayList<>(project.getTestCompileSourceRoots());
        for (String name : new String[] {"test-annotations", "cu2pt"}) {
            roots.remove(inBuildFolder(project, "generated-test-sources/" + name).getPath());
        }
        return roots;
    }

    /** Otherwise the compiler plugin leaves the classes of sources that are gone. */
    static boolean compilesIncrementally(MavenSession session, MavenProject project) {
        return PluginSettings.of(session, project, COMPILER, "testCompile")
                .flag(
                        "useIncrementalCompilation",
                        "maven.compiler.useIncrementalCompilation",
                        true);
    }

    /** The setting by which Surefire runs no test, or null. */
    public static String skippedBy(MavenSession session, MavenProject project) {
        if (!PluginSettings.executions(session, project, SUREFIRE, "test").isEmpty()) {
            return null;
        }
        String parameter = PluginSettings.of(session, project, SUREFIRE, "test").skippedBy();
        return parameter == null ? "Surefire's phase" : "Surefire's " + parameter;
    }

    /** Only a job that reduces needs PIT among the tools. */
    public Json describe(boolean reduces) throws IOException, RepositoryException {
        PluginSettings compilerPlugin = settings(COMPILER, "testCompile");
        PluginSettings surefirePlugin = settings(SUREFIRE, "test");
        SurefireSettings surefire = new SurefireSettings(surefirePlugin, session, project);
        TestLibraries libraries = new TestLibraries(project, surefirePlugin);
        Providers providers = libraries.providers;

        // Stale test classes on the class path could stand in for ones that a rewrite has lost.
        File resources = inBuildFolder(project, "cu2pt-test-resources");
        new TestOutput(project).mirrorResourcesTo(resources.toPath());
        File mainClasses = new MainClasses(project).uninstrumented();
        List<File> compileClasspath = classpath(resources, mainClasses, libraries.forCompiling());
        List<File> runClasspath =
                classpath(resources, mainClasses, libraries.forRunning(repositories));
        List<String> tools = new ArrayList<>(Tools.coverage());
        tools.addAll(providers.missingLauncher());
        if (reduces) {
            tools.add(Tools.mutation());
        }
        List<Object> filters = filters();

        return new Json()
                .with("name", project.getArtifactId())
                .with("buildTool", "maven")
                .with("root", project.getBasedir())
                .with("buildDirectory", project.getBuild().getDirectory())
                .with("testSourceRoots", testSourceRoots(project))
                .with(
                        "mainClasses",
                        mainClasses.exists() ? Collections.singleton(mainClasses) : null)
                .with("javaHome", javaHome(surefirePlugin))
                .with(
                        "compiler",
                        new CompilerSettings(compilerPlugin, project)
                                .describe(compileClasspath, repositories)
                                .with("undeclared", libraries.undeclared()))
                .with("testJvm", surefire.testJvm(runClasspath, providers))
                .with("filter", filters.isEmpty() ? null : filters.remove(0))
                .with("otherFilters", filters)
                .with("skippedBy", skippedBy(session, project))
                .with("unknownSettings", unknownSettings(compilerPlugin, surefire, libraries))
                .with("classesUsedElsewhere", classesUsedElsewhere())
                .with("command", BuildCommand.describe(session, project))
                .with("toolJars", repositories.jars(tools))
                .with("testReports", Collections.singleton(surefire.reports()))
                .with(
                        "coverageReport",
                        new File(
                                project.getModel().getReporting().getOutputDirectory(),
                                "jacoco/jacoco.xml"));
    }

    private List<Object> filters() throws IOException, RepositoryException {
        List<Object> filters = new ArrayList<>();
        for (String[] goal :
                new String[][] {{"surefire", "test"}, {"failsafe", "integration-test"}}) {
            String plugin = "maven-" + goal[0] + "-plugin";
            for (PluginSettings each :
                    PluginSettings.executions(session, project, plugin, goal[1])) {
                SurefireSettings settings = new SurefireSettings(each, session, project);
                Providers providers = new TestLibraries(project, each).providers;
                List<File> jars = providers.filterJars(repositories, settings.hasGroups());
                Set<String> unknown = settings.unknown();
                if (settings.limitsThreads()) {
                    unknown.add("parallel");
                }
                Json filter = settings.filter(goal[0], providers).with("jars", jars);
                filters.add(filter.with("unknownSettings", unknown).toMap());
            }
        }
        return filters;
    }

    private List<Object> unknownSettings(
            PluginSettings compiler, SurefireSettings surefire, TestLibraries libraries)
            throws IOException, RepositoryException {
        List<Object> unknown = new ArrayList<>();
        for (String name : Parameters.COMPILER.unknownIn(compiler)) {
            // Under these two, the build would not compile what cu2pt gives it.
            boolean moves = name.matches("compileSourceRoots|outputDirectory");
            Unknown effect = moves ? Unknown.ANYTHING : Unknown.COMPILATION;
            unknown.add(effect.setting("the compiler plugin's " + name));
        }
        int compilations =
                PluginSettings.executions(session, project, COMPILER, "testCompile").size();
        if (compilations != 1) {
            unknown.add(Unknown.ANYTHING.setting(compilations + " executions of testCompile"));
        }
        Set<String> parameters = surefire.unknown();
        if (libraries.excludesByPattern()) {
            parameters.add("classpathDependencyExcludes");
        }
        parameters.forEach(name -> unknown.add(Unknown.ANYTHING.setting("Surefire's " + name)));
        for (String name : libraries.providers.unknown(repositories)) {
            unknown.add(Unknown.ANYTHING.setting("Surefire's provider " + name));
        }
        for (String step : new BuildSteps(session, project, plugins).beforeTests()) {
            unknown.add(Unknown.PREPARATION.setting("the goal " + step));
        }
        return unknown;
    }

    /** Other modules reach test classes through a test-jar, and other languages directly. */
    private Set<String> classesUsedElsewhere() {
        List<File> folders = new ArrayList<>();
        if (BuildSteps.has(project, "maven-jar-plugin:test-jar")) {
            File top = session.getTopLevelProject().getBasedir();
            while (top.getParentFile() != null && new File(top.getParent(), "pom.xml").isFile()) {
                top = top.getParentFile();
            }
            folders.add(top);
        } else if (BuildSteps.hasOtherCompiler(project)) {
            folders.add(new File(project.getBasedir(), "src"));
        }
        return Dependents.usedClasses(
                testSourceRoots(project).stream().map(File::new).collect(Collectors.toList()),
                folders);
    }

    private static List<File> classpath(File resources, File mainClasses, List<File> libraries) {
        List<File> entries = new ArrayList<>(libraries);
        entries.add(0, resources);
        entries.add(1, mainClasses);
        entries.removeIf(entry -> !entry.exists());
        return entries;
    }

    private File javaHome(PluginSettings surefire) throws IOException {
        File java = surefire.file("jvm", "jvm");
        if (java == null) {
            Map<String, String> wanted = surefire.map("jdkToolchain");
            Toolchain toolchain =
                    wanted.isEmpty()
                            ? toolchains.getToolchainFromBuildContext("jdk", session)
                            : toolchains.getToolchains(session, "jdk", wanted).stream()
                                    .findFirst()
                                    .orElse(null);
            String tool = toolchain == null ? null : toolchain.findTool("java");
            java = tool == null ? null : new File(tool);
        }
        return jdkAt(
                java == null
                        ? new File(System.getProperty("java.home"))
                        : java.getCanonicalFile().getParentFile().getParentFile());
    }

    static File jdkAt(File home) {
        // Java 8 names the runtime inside its JDK.
        return home.getName().equals("jre") ? home.getParentFile() : home;
    }

    private PluginSettings settings(String plugin, String goal) {
        return PluginSettings.of(session, project, plugin, goal);
    }

    private static File inBuildFolder(MavenProject project, String path) {
        return new File(project.getBuild().getDirectory(), path);
    }
}
