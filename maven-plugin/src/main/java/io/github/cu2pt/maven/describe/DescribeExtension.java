package io.github.cu2pt.maven.describe;

import io.github.cu2pt.client.Json;
import io.github.cu2pt.client.Trial;

import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.graph.DependencyNode;

import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Singleton;

/**
 * The command line's way into a build that has no cu2pt plugin. It writes a description of each
 * module to the folder that the property {@code cu2pt.descriptions} names, or runs the trial that
 * {@code cu2pt.trial} names.
 */
@Named("cu2pt")
@Singleton
public final class DescribeExtension extends AbstractMavenLifecycleParticipant {
    private final RepositorySystem repositorySystem;
    private final ProjectDependenciesResolver dependencies;
    private final ToolchainManager toolchains;
    private final MavenPluginManager plugins;

    @Inject
    public DescribeExtension(
            RepositorySystem repositorySystem,
            ProjectDependenciesResolver dependencies,
            ToolchainManager toolchains,
            MavenPluginManager plugins) {
        this.repositorySystem = repositorySystem;
        this.dependencies = dependencies;
        this.toolchains = toolchains;
        this.plugins = plugins;
    }

    @Override
    public void afterProjectsRead(MavenSession session) {
        String trial = session.getUserProperties().getProperty("cu2pt.trial");
        for (MavenProject project : session.getProjects()) {
            // JaCoCo would leave instrumented classes to the next build, which refuses them.
            BuildSteps.drop(project, "cu2pt-maven-plugin:.*|" + MainClasses.INSTRUMENT);
            if (trial != null) {
                new TrialRun(session, new Trial(trial)).prepare(project);
            } else if (needsCompiledTests(session, project)) {
                session.getRequest().setGoals(Collections.singletonList("process-test-classes"));
            }
        }
    }

    /** Test classes that javac cannot make here, and steps that prepare for the tests. */
    private boolean needsCompiledTests(MavenSession session, MavenProject project) {
        return project.getDependencies().stream()
                        .filter(DescribeExtension::isTestCode)
                        .anyMatch(each -> isModule(session, each))
                || BuildSteps.hasOtherCompiler(project)
                || !new BuildSteps(session, project, plugins).beforeTests().isEmpty();
    }

    @Override
    public void afterSessionEnd(MavenSession session) throws MavenExecutionException {
        String folder = session.getUserProperties().getProperty("cu2pt.descriptions");
        if (folder == null || session.getResult().hasExceptions()) {
            return;
        }
        int number = 0;
        for (MavenProject project : session.getProjects()) {
            if (!ModuleDescriber.canHoldTests(project)) {
                continue;
            }
            session.setCurrentProject(project);
            try {
                describe(session, project)
                        .writeTo(
                                new File(
                                        folder, String.format(Locale.ROOT, "%06d.json", number++)));
            } catch (IOException | RepositoryException | DependencyResolutionException e) {
                throw new MavenExecutionException(e.getMessage(), project.getFile());
            }
        }
    }

    private Json describe(MavenSession session, MavenProject project)
            throws IOException, RepositoryException, DependencyResolutionException {
        resolveTestDependencies(session, project);
        Repositories repositories = new Repositories(repositorySystem, session, project);
        Json options = BuildOptions.describe(session, project);
        return new Json()
                .with("options", options)
                .with(
                        "project",
                        new ModuleDescriber(session, project, toolchains, plugins, repositories)
                                .describe(BuildOptions.reduces(session, options)));
    }

    private void resolveTestDependencies(MavenSession session, MavenProject project)
            throws DependencyResolutionException {
        DependencyNode graph =
                dependencies
                        .resolve(
                                new DefaultDependencyResolutionRequest(
                                        project, session.getRepositorySession()))
                        .getDependencyGraph();
        Set<Artifact> artifacts = new LinkedHashSet<>();
        RepositoryUtils.toArtifacts(
                artifacts, graph.getChildren(), Collections.singletonList(project.getId()), null);
        project.setArtifacts(artifacts);
    }

    private static boolean isTestCode(Dependency dependency) {
        return "test-jar".equals(dependency.getType())
                || "tests".equals(dependency.getClassifier());
    }

    private static boolean isModule(MavenSession session, Dependency dependency) {
        return session.getProjects().stream()
                .anyMatch(each ->
                        each.getGroupId().equals(dependency.getGroupId())
                                && each.getArtifactId().equals(dependency.getArtifactId()));
    }
}
