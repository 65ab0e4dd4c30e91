package io.github.cu2pt.maven;

import io.github.cu2pt.client.Action;
import io.github.cu2pt.client.Binary;
import io.github.cu2pt.client.BuildLog;
import io.github.cu2pt.client.Helper;
import io.github.cu2pt.client.Inputs;
import io.github.cu2pt.client.JobFailure;
import io.github.cu2pt.client.Json;
import io.github.cu2pt.maven.describe.BuildSteps;
import io.github.cu2pt.maven.describe.MainClasses;
import io.github.cu2pt.maven.describe.ModuleDescriber;
import io.github.cu2pt.maven.describe.Repositories;
import io.github.cu2pt.maven.describe.Rewrite;

import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.FileUtils;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

import javax.inject.Inject;

/** The options of all goals, and the call to the helper. */
abstract class JobMojo extends AbstractMojo {
    /** Which tests to take: {@code generated} (the default), or {@code all}. */
    @Parameter(property = "cu2pt.scope")
    private String scope;

    /**
     * How to write a group of clones: {@code auto} (the default), {@code jupiter}, {@code
     * parameterized}, {@code theories} or {@code calls}.
     */
    @Parameter(property = "cu2pt.style")
    private String style;

    /** How to name tests: {@code behaviour} (the default), {@code natic} or {@code keep}. */
    @Parameter(property = "cu2pt.names")
    private String names;

    /** How often the originals run, to find flaky tests. The default is 5. */
    @Parameter(property = "cu2pt.reruns")
    private Integer reruns;

    /** What to do with flaky tests: {@code keep} (the default), or {@code disable}. */
    @Parameter(property = "cu2pt.flaky")
    private String flaky;

    /** Folders of generator output that are not test source folders. */
    @Parameter(property = "cu2pt.inputs")
    private List<File> inputs = Collections.emptyList();

    /** Patterns of the test files to take. The default is all. */
    @Parameter(property = "cu2pt.includes")
    private List<String> includes;

    /** Patterns of the test files to leave as they are. */
    @Parameter(property = "cu2pt.excludes")
    private List<String> excludes;

    /**
     * Where the rewritten sources go. The default is {@code target/generated-test-sources/cu2pt}.
     */
    @Parameter(property = "cu2pt.outputDirectory")
    private File outputDirectory;

    /** Where results are kept between builds. The default is in the build folder. */
    @Parameter(property = "cu2pt.cacheDirectory")
    private File cacheDirectory;

    /** A JaCoCo XML report of the existing suite, against which tests are named. */
    @Parameter(property = "cu2pt.coverageBaseline")
    private File coverageBaseline;

    /** Whether to write the coverage before and after as JaCoCo XML. */
    @Parameter(property = "cu2pt.coverageReports", defaultValue = "false")
    private boolean coverageReports;

    /** Whether to keep only the generated tests that add coverage, a kill or a kind of outcome. */
    @Parameter(property = "cu2pt.reduce", defaultValue = "false")
    private boolean reduce;

    /** Whether to reduce to what the project's other tests do not cover or kill. */
    @Parameter(property = "cu2pt.onlyNew", defaultValue = "false")
    private boolean onlyNew;

    /** The time that mutants may take, after which more tests stay. The default is 1200. */
    @Parameter(property = "cu2pt.reduceSeconds")
    private Integer reduceSeconds;

    /** Whether to do nothing. */
    @Parameter(property = "cu2pt.skip", defaultValue = "false")
    private boolean skip;

    /** A cu2pt binary to use in place of the one from the repository. */
    @Parameter(property = "cu2pt.executable")
    private File executable;

    @Parameter(defaultValue = "${session}", readonly = true)
    MavenSession session;

    @Parameter(defaultValue = "${project}", readonly = true)
    MavenProject project;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true)
    private MojoExecution execution;

    @Inject private RepositorySystem repositorySystem;
    @Inject private ToolchainManager toolchains;
    @Inject private MavenPluginManager plugins;
    @Inject private LifecycleExecutor lifecycle;
    @Inject private BuildPluginManager goals;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        if (skip) {
            getLog().info("Skipped.");
            return;
        }
        if (!ModuleDescriber.canHoldTests(project) || isIdeImport()) {
            return;
        }
        try {
            work();
        } catch (JobFailure e) {
            throw new MojoFailureException(e.getMessage());
        } catch (IOException e) {
            throw new MojoExecutionException("Cannot prepare the tests: " + e, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException("The build was cancelled.", e);
        }
    }

    abstract void work() throws JobFailure, IOException, InterruptedException;

    /** Returns whether the output folder holds a rewrite. */
    final boolean run(Action action) throws JobFailure, IOException, InterruptedException {
        Rewrite.putBackOriginals(project);
        MavenProject prepared = preparedProject();
        Rewrite.putBackOriginals(prepared);
        // A forked lifecycle resolves only what its own goals ask for.
        if (prepared != project) {
            prepared.setArtifacts(project.getArtifacts());
        }
        try {
            return submit(action, prepared);
        } catch (JobFailure e) {
            // The Java tests may use classes that another language's compiler has yet to make.
            if (!e.getMessage().startsWith("The tests do not compile")
                    || !runOtherCompilers(prepared)) {
                throw e;
            }
            return submit(action, prepared);
        } finally {
            if (prepared != project) {
                new MainClasses(prepared).restore();
            }
        }
    }

    /** Makes the rest of this build run the rewrite, or else the originals and the inputs. */
    final void use(boolean rewritten) throws IOException {
        List<String> roots = ModuleDescriber.testSourceRoots(preparedProject());
        if (rewritten) {
            Rewrite.use(session, project, roots, output());
        } else if (!inputs.isEmpty()) {
            File copy = new File(project.getBuild().getDirectory(), "cu2pt-inputs");
            Inputs.copy(
                    inputs,
                    roots.stream().map(File::new).collect(Collectors.toList()),
                    copy.toPath());
            Rewrite.use(session, project, Collections.emptyList(), copy);
        }
    }

    final Helper helper() throws JobFailure {
        return new Helper(binary(repositories()), "maven", log());
    }

    private boolean submit(Action action, MavenProject prepared)
            throws JobFailure, IOException, InterruptedException {
        Json description;
        try {
            description =
                    new ModuleDescriber(session, prepared, toolchains, plugins, repositories())
                            .describe(reduce || onlyNew);
        } catch (RepositoryException e) {
            throw new JobFailure(
                    e.getMessage(), "Check the repositories, or build once while online.");
        }
        return helper().run(action, description, options());
    }

    private boolean runOtherCompilers(MavenProject prepared) {
        if (!BuildSteps.hasOtherCompiler(prepared)) {
            return false;
        }
        try {
            for (MojoExecution goal :
                    lifecycle.calculateExecutionPlan(session, "test-compile").getMojoExecutions()) {
                if (BuildSteps.isOtherCompiler(goal.getArtifactId(), goal.getGoal())) {
                    goals.executeMojo(session, goal);
                }
            }
            return true;
        } catch (Exception e) {
            getLog().debug("The other compiler failed as well.", e);
            return false;
        }
    }

    private Repositories repositories() {
        return new Repositories(repositorySystem, session, project);
    }

    /** A folder of the user's choosing may be a mistake in the POM, so it is never deleted. */
    final void discardRewrite() throws IOException {
        Rewrite.putBackOriginals(project);
        if (outputDirectory == null) {
            FileUtils.deleteDirectory(output());
        }
    }

    final boolean isPartOfLifecycle() {
        return execution.getSource() == MojoExecution.Source.LIFECYCLE;
    }

    final BuildLog log() {
        return new BuildLog(getLog()::debug, getLog()::info, getLog()::warn);
    }

    private File output() {
        if (outputDirectory != null) {
            return outputDirectory;
        }
        // IntelliJ takes the usual folder for a source root, and would always show each class
        // twice.
        boolean inIntelliJ = false;
        for (Path folder = project.getBasedir().toPath();
                folder != null;
                folder = folder.getParent()) {
            inIntelliJ |= Files.isDirectory(folder.resolve(".idea"));
        }
        return new File(
                project.getBuild().getDirectory(),
                inIntelliJ && isPartOfLifecycle()
                        ? "cu2pt-test-sources"
                        : "generated-test-sources/cu2pt");
    }

    /** The module as generators left it, which for a goal that forks is a copy. */
    private MavenProject preparedProject() {
        boolean forks = execution.getMojoDescriptor().getExecutePhase() != null;
        return forks ? project.getExecutionProject() : project;
    }

    /** IntelliJ sets this in the Maven that imports, and not in builds. m2e reads our metadata. */
    private boolean isIdeImport() {
        String name = "idea.maven.embedder.version";
        return session.getSystemProperties().containsKey(name)
                || session.getUserProperties().containsKey(name);
    }

    private File binary(Repositories repositories) throws JobFailure {
        if (executable != null) {
            return executable;
        }
        try {
            return Binary.runnable(
                    repositories.file(
                            new DefaultArtifact(
                                    Binary.GROUP,
                                    Binary.ARTIFACT,
                                    Binary.classifier(),
                                    Binary.EXTENSION,
                                    Binary.version())));
        } catch (RepositoryException e) {
            throw Binary.unavailable(e.getMessage());
        }
    }

    private Json options() {
        return new Json()
                .with("scope", scope)
                .with("style", style)
                .with("names", names)
                .with("reruns", reruns)
                .with("flaky", flaky)
                .with("inputs", inputs)
                .with("includes", includes)
                .with("excludes", excludes)
                .with("outputDirectory", output())
                .with("cacheDirectory", cacheDirectory)
                .with("coverageBaseline", coverageBaseline)
                .with("coverageReports", coverageReports)
                .with("reduce", reduce)
                .with("onlyNew", onlyNew)
                .with("reduceSeconds", reduceSeconds);
    }
}
