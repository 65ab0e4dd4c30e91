package io.github.cu2pt.maven.describe;

import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.resolver.filter.ArtifactFilter;
import org.apache.maven.artifact.resolver.filter.ScopeArtifactFilter;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The jars that a module's tests compile and run with, including those that Surefire adds. */
final class TestLibraries {
    final Providers providers;
    private final MavenProject project;
    private final PluginSettings surefire;
    private final List<Artifact> artifacts = new ArrayList<>();

    TestLibraries(MavenProject project, PluginSettings surefire) {
        this.project = project;
        this.surefire = surefire;
        Map<String, String> versions = new HashMap<>();
        for (Artifact artifact : project.getArtifacts()) {
            if (artifact.getArtifactHandler().isAddedToClasspath() && artifact.getFile() != null) {
                artifacts.add(artifact);
                versions.put(name(artifact), artifact.getBaseVersion());
            }
        }
        providers = new Providers(surefire, versions);
    }

    List<File> forCompiling() {
        return files(artifact -> true);
    }

    /** Where the build analyses its dependencies, a test may use only those that it declares. */
    List<File> undeclared() {
        Set<String> declared = new HashSet<>();
        project.getDependencies()
                .forEach(each -> declared.add(each.getGroupId() + ":" + each.getArtifactId()));
        boolean analyses = BuildSteps.has(project, "maven-dependency-plugin:analyze(-only)?");
        return files(artifact -> analyses && !declared.contains(name(artifact)));
    }

    List<File> forRunning(Repositories repositories) throws RepositoryException {
        String scope = surefire.value("classpathDependencyScopeExclude", null);
        ArtifactFilter inScope = scope == null ? it -> false : new ScopeArtifactFilter(scope);
        List<File> files = files(it -> !excluded().contains(name(it)) && !inScope.include(it));
        List<String> additional = surefire.coordinates("additionalClasspathDependencies");
        surefire.list("additionalClasspathElements", "maven.test.additionalClasspath")
                .forEach(path -> files.add(surefire.inModule(path)));
        if (!additional.isEmpty()) {
            files.addAll(repositories.jarsWithDependencies(additional));
        }
        files.addAll(repositories.jars(providers.addedEngines()));
        return files;
    }

    /** Exclusions are modelled only as a whole group and artifact. */
    boolean excludesByPattern() {
        return !excluded().stream().allMatch(name -> name.matches("[\\w.-]+:[\\w.-]+"));
    }

    private List<String> excluded() {
        return surefire.list("classpathDependencyExcludes", "maven.test.dependency.excludes");
    }

    private List<File> files(Predicate<Artifact> wanted) {
        return artifacts.stream()
                .filter(wanted)
                .map(Artifact::getFile)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static String name(Artifact artifact) {
        return artifact.getGroupId() + ":" + artifact.getArtifactId();
    }
}
