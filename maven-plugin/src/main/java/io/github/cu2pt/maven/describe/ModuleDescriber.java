package io.github.cu2pt.maven.describe;

import io.github.cu2pt.client.Json;

import org.apache.maven.execution.MavenSession;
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

/**
 * Describes a module to the helper, for the plugin and the command line alike. The module has been
 * through {@code process-test-resources}, and its test dependencies are resolved.
 */
public final class ModuleDescriber {
    private final MavenSession session;
    private final MavenProject project;
    private final ToolchainManager toolchains;
    private final Repositories repositories;
    private final List<File> filesRead = new ArrayList<>();

    public ModuleDescriber(
            MavenSession session,
            MavenProject project,
            ToolchainManager toolchains,
            Repositories repositories) {
        this.session = session;
        this.project = project;
        this.toolchains = toolchains;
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
    public static boolean compilesIncrementally(MavenSession session, MavenProject project) {
        return PluginSettings.of(session, project, "maven-compiler-plugin", "testCompile")
                .flag(
                        "useIncrementalCompilation",
                        "maven.compiler.useIncrementalCompilation",
                        true);
    }

    /** Only a job that reduces needs PIT among the tools. */
    public Json describe(boolean reduces) throws IOException, RepositoryException {
        PluginSettings compilerPlugin = settings("maven-compiler-plugin", "testCompile");
        PluginSettings surefirePlugin = settings("maven-surefire-plugin", "test");
        SurefireSettings surefire = new SurefireSettings(surefirePlugin, session, project);
        TestLibraries libraries = new TestLibraries(project, surefirePlugin);

        // Stale test classes on the class path could stand in for ones that a rewrite has lost.
        File resources = inBuildFolder(project, "cu2pt-test-resources");
        new TestOutput(project).mirrorResourcesTo(resources.toPath());
        File mainClasses = new File(project.getBuild().getOutputDirectory());
        List<File> compileClasspath = classpath(resources, mainClasses, libraries.forCompiling());
        List<File> runClasspath =
                classpath(resources, mainClasses, libraries.forRunning(repositories));
        List<File> tools = libraries.tools(repositories, reduces);
        filesRead.addAll(tools);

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
                                .describe(compileClasspath, repositories))
                .with("testJvm", surefire.testJvm(runClasspath, libraries.runOnJUnitPlatform()))
                .with("filter", surefire.filter())
                .with("otherFilters", otherFilters())
                .with("toolJars", tools)
                .with("testReports", Collections.singleton(surefire.reports()))
                .with(
                        "coverageReport",
                        new File(
                                project.getModel().getReporting().getOutputDirectory(),
                                "jacoco/jacoco.xml"));
    }

    /** The jars and folders that the description names, or would name if they existed. */
    List<File> filesRead() {
        return filesRead;
    }

    private List<Object> otherFilters() throws IOException {
        List<Object> filters = new ArrayList<>();
        List<PluginSettings> surefire =
                PluginSettings.executions(session, project, "maven-surefire-plugin", "test");
        for (PluginSettings execution :
                surefire.subList(Math.min(1, surefire.size()), surefire.size())) {
            filters.add(new SurefireSettings(execution, session, project).filter().toMap());
        }
        for (PluginSettings execution :
                PluginSettings.executions(
                        session, project, "maven-failsafe-plugin", "integration-test")) {
            filters.add(new SurefireSettings(execution, session, project).failsafeFilter().toMap());
        }
        return filters;
    }

    private List<File> classpath(File resources, File mainClasses, List<File> libraries) {
        List<File> entries = new ArrayList<>(libraries);
        entries.add(0, resources);
        entries.add(1, mainClasses);
        filesRead.addAll(entries);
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
        File home =
                java == null
                        ? new File(System.getProperty("java.home"))
                        : java.getCanonicalFile().getParentFile().getParentFile();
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
