package io.github.cu2pt.maven.describe;

import io.github.cu2pt.client.Tools;

import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Dependency;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The jars that a module's tests compile and run with, including those that Surefire adds. */
final class TestLibraries {
    private static final String JUPITER_API = "org.junit.jupiter:junit-jupiter-api";
    private static final String JUPITER_ENGINE = "org.junit.jupiter:junit-jupiter-engine";
    private static final String VINTAGE_ENGINE = "org.junit.vintage:junit-vintage-engine";
    private static final String PLATFORM_COMMONS = "org.junit.platform:junit-platform-commons";
    private static final String PLATFORM_ENGINE = "org.junit.platform:junit-platform-engine";
    private static final String LAUNCHER = "org.junit.platform:junit-platform-launcher";

    private final PluginSettings surefire;
    private final List<Artifact> artifacts = new ArrayList<>();
    private final Map<String, String> versions = new HashMap<>();

    TestLibraries(MavenProject project, PluginSettings surefire) {
        this.surefire = surefire;
        for (Artifact artifact : project.getArtifacts()) {
            if (artifact.getArtifactHandler().isAddedToClasspath() && artifact.getFile() != null) {
                artifacts.add(artifact);
                versions.put(name(artifact), artifact.getBaseVersion());
            }
        }
    }

    boolean runOnJUnitPlatform() {
        return versions.containsKey(PLATFORM_COMMONS) && surefire.isAtLeast("2.22");
    }

    List<File> forCompiling() {
        List<File> files = new ArrayList<>();
        artifacts.forEach(artifact -> files.add(artifact.getFile()));
        return files;
    }

    List<File> forRunning(Repositories repositories) throws RepositoryException {
        List<String> excluded =
                surefire.list("classpathDependencyExcludes", "maven.test.dependency.excludes");
        List<File> files = new ArrayList<>();
        artifacts.stream()
                .filter(artifact -> !excluded.contains(name(artifact)))
                .forEach(artifact -> files.add(artifact.getFile()));
        surefire.list("additionalClasspathElements", "maven.test.additionalClasspath")
                .forEach(path -> files.add(surefire.inModule(path)));
        files.addAll(repositories.jars(addedEngines()));
        return files;
    }

    List<File> tools(Repositories repositories, boolean reduces) throws RepositoryException {
        List<String> tools = new ArrayList<>(Tools.coverage());
        if (reduces) {
            tools.add(Tools.mutation());
        }
        if (versions.containsKey(PLATFORM_COMMONS) && !versions.containsKey(LAUNCHER)) {
            tools.add(Tools.launcher(versions.get(PLATFORM_COMMONS)));
        }
        return repositories.jars(tools);
    }

    /**
     * Surefire runs the engines among its own dependencies, and finds those that an API implies.
     */
    private List<String> addedEngines() {
        List<String> added = new ArrayList<>();
        if (!runOnJUnitPlatform()) {
            return added;
        }
        Map<String, String> engines = new HashMap<>();
        engines.put(PLATFORM_ENGINE, versions.get(PLATFORM_COMMONS));
        String jupiter = versions.get(JUPITER_API);
        if (jupiter != null) {
            engines.put(JUPITER_ENGINE, jupiter);
            if (versions.containsKey("junit:junit") && surefire.isAtLeast("3.6")) {
                engines.put(VINTAGE_ENGINE, jupiter);
            }
        }
        for (Dependency own : surefire.dependencies()) {
            String name = own.getGroupId() + ":" + own.getArtifactId();
            if (name.equals(JUPITER_ENGINE) || name.equals(VINTAGE_ENGINE)) {
                engines.put(name, own.getVersion());
            }
        }
        engines.keySet().removeAll(versions.keySet());
        engines.forEach((name, version) -> added.add(name + ":" + version));
        added.sort(null);
        return added;
    }

    private static String name(Artifact artifact) {
        return artifact.getGroupId() + ":" + artifact.getArtifactId();
    }
}
