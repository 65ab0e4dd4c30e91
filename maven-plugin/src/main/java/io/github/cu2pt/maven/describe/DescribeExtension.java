package io.github.cu2pt.maven.describe;

import io.github.cu2pt.client.Json;

import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Profile;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Singleton;

/**
 * The command line's way into a build that has no cu2pt plugin. It writes a description of each
 * module to the folder that the property {@code cu2pt.descriptions} names.
 */
@Named("cu2pt")
@Singleton
public final class DescribeExtension extends AbstractMavenLifecycleParticipant {
    private final RepositorySystem repositorySystem;
    private final ProjectDependenciesResolver dependencies;
    private final ToolchainManager toolchains;

    @Inject
    public DescribeExtension(
            RepositorySystem repositorySystem,
            ProjectDependenciesResolver dependencies,
            ToolchainManager toolchains) {
        this.repositorySystem = repositorySystem;
        this.dependencies = dependencies;
        this.toolchains = toolchains;
    }

    @Override
    public void afterProjectsRead(MavenSession session) {
        if (modulesShareTestCode(session)) {
            session.getRequest().setGoals(Collections.singletonList("test-compile"));
        }
        session.getProjects().forEach(project -> new EarlyPhases(project).dropIdleSteps());
    }

    @Override
    public void afterSessionEnd(MavenSession session) throws MavenExecutionException {
        if (session.getResult().hasExceptions()) {
            return;
        }
        String folder = session.getUserProperties().getProperty("cu2pt.descriptions");
        int number = 0;
        for (MavenProject project : session.getProjects()) {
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
        Json description = new Json();
        List<File> watched = buildFiles(session.getRequest(), project);
        if (ModuleDescriber.canHoldTests(project)) {
            resolveTestDependencies(session, project);
            Repositories repositories = new Repositories(repositorySystem, session, project);
            ModuleDescriber describer =
                    new ModuleDescriber(session, project, toolchains, repositories);
            String reduce = session.getUserProperties().getProperty("cu2pt.reduce");
            description.with("project", describer.describe(Boolean.parseBoolean(reduce)));
            watched.addAll(describer.filesRead());
            watched.addAll(new EarlyPhases(project).inputs());
        }
        return description.with("watched", dependsOnFilesAlone(session, project) ? watched : null);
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

    private static List<File> buildFiles(MavenExecutionRequest request, MavenProject project) {
        List<File> files = new ArrayList<>();
        for (MavenProject each = project; each != null; each = each.getParent()) {
            files.add(each.getFile());
        }
        Collections.addAll(
                files,
                request.getUserSettingsFile(),
                request.getGlobalSettingsFile(),
                request.getUserToolchainsFile(),
                new File(request.getMultiModuleProjectDirectory(), ".mvn"),
                new File(System.getProperty("user.home"), ".mavenrc"));
        files.removeIf(Objects::isNull);
        return files;
    }

    /** Whether Maven would say the same again for as long as the watched files stay as they are. */
    private static boolean dependsOnFilesAlone(MavenSession session, MavenProject project) {
        boolean mayMove =
                project.getArtifacts().stream()
                                .anyMatch(
                                        each ->
                                                each.isSnapshot()
                                                        && !isModule(
                                                                session,
                                                                each.getGroupId(),
                                                                each.getArtifactId()))
                        || project.getDependencies().stream()
                                .anyMatch(
                                        each ->
                                                each.getVersion()
                                                        .matches("[\\[(].*|LATEST|RELEASE"));
        for (MavenProject each = project; each != null; each = each.getParent()) {
            mayMove |= each.getFile() == null && each.getArtifact().isSnapshot();
            mayMove |=
                    each.getModel().getProfiles().stream()
                            .anyMatch(DescribeExtension::looksAtFiles);
        }
        File usualBuildFolder = new File(project.getBasedir(), "target");
        return !mayMove
                && !modulesShareTestCode(session)
                && new EarlyPhases(project).areStandard()
                && usualBuildFolder.equals(new File(project.getBuild().getDirectory()));
    }

    private static boolean looksAtFiles(Profile profile) {
        return profile.getActivation() != null && profile.getActivation().getFile() != null;
    }

    /** A module's test classes reach another module only once they are compiled. */
    private static boolean modulesShareTestCode(MavenSession session) {
        return session.getProjects().stream()
                .flatMap(project -> project.getDependencies().stream())
                .filter(DescribeExtension::isTestCode)
                .anyMatch(each -> isModule(session, each.getGroupId(), each.getArtifactId()));
    }

    private static boolean isTestCode(Dependency dependency) {
        return "test-jar".equals(dependency.getType())
                || "tests".equals(dependency.getClassifier());
    }

    private static boolean isModule(MavenSession session, String groupId, String artifactId) {
        return session.getProjects().stream()
                .anyMatch(
                        each ->
                                each.getGroupId().equals(groupId)
                                        && each.getArtifactId().equals(artifactId));
    }
}
