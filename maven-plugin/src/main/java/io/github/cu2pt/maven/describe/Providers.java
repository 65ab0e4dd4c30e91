package io.github.cu2pt.maven.describe;

import io.github.cu2pt.client.Tools;

import org.apache.maven.model.Dependency;
import org.eclipse.aether.RepositoryException;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.JarFile;

/** The frameworks that Surefire runs, by the rules with which it chooses its provider. */
final class Providers {
    private static final String JUPITER_API = "org.junit.jupiter:junit-jupiter-api";
    private static final String JUPITER_ENGINE = "org.junit.jupiter:junit-jupiter-engine";
    private static final String VINTAGE_ENGINE = "org.junit.vintage:junit-vintage-engine";
    private static final String PLATFORM_COMMONS = "org.junit.platform:junit-platform-commons";
    private static final String PLATFORM_ENGINE = "org.junit.platform:junit-platform-engine";
    private static final String LAUNCHER = "org.junit.platform:junit-platform-launcher";
    private static final String SUREFIRE = "org.apache.maven.surefire:";
    private static final String PLATFORM = "surefire-junit-platform";

    private final PluginSettings surefire;

    /** The versions of the module's dependencies, by group and artifact. */
    private final Map<String, String> versions;

    /** The same for the engines that Surefire adds. */
    private final Map<String, String> added = new TreeMap<>();

    private final Set<String> providers = new HashSet<>();

    /** Given only Jupiter's API, Surefire adds its engine, and the vintage engine too. */
    private final boolean impliesEngines;

    Providers(PluginSettings surefire, Map<String, String> versions) {
        this.surefire = surefire;
        this.versions = versions;
        for (Dependency own : surefire.dependencies()) {
            String name = own.getGroupId() + ":" + own.getArtifactId();
            if (name.equals(JUPITER_ENGINE) || name.equals(VINTAGE_ENGINE)) {
                added.put(name, own.getVersion());
            } else if (name.matches(SUREFIRE + "surefire-(junit.*|testng)")) {
                providers.add(own.getArtifactId());
            } else if (own.getArtifactId().equals("junit-platform-surefire-provider")) {
                providers.add(PLATFORM);
            }
        }
        if (providers.isEmpty()) {
            providers.add(chosenBySurefire());
        }
        impliesEngines =
                providers.contains(PLATFORM)
                        && surefire.isAtLeast("3.0.0-M4")
                        && added.isEmpty()
                        && versions.containsKey(JUPITER_API)
                        && !versions.containsKey(JUPITER_ENGINE);
        if (impliesEngines) {
            added.put(JUPITER_ENGINE, versions.get(JUPITER_API));
        }
        if (providers.contains(PLATFORM) && versions.containsKey(PLATFORM_COMMONS)) {
            added.put(PLATFORM_ENGINE, versions.get(PLATFORM_COMMONS));
        }
        added.keySet().removeAll(versions.keySet());
    }

    private String chosenBySurefire() {
        String sign = surefire.isAtLeast("3.0.0-M4") ? PLATFORM_COMMONS : PLATFORM_ENGINE;
        boolean hasPlatform =
                (versions.containsKey(sign) || !added.isEmpty())
                        && !versions.containsKey("org.junit.platform:junit-platform-runner");
        if (surefire.isAtLeast("3.6") || hasPlatform && surefire.isAtLeast("2.22")) {
            return PLATFORM;
        }
        return versions.containsKey("org.testng:testng") ? "surefire-testng" : "surefire-junit47";
    }

    boolean runsJUnit4() {
        boolean addsVintage = impliesEngines || surefire.isAtLeast("3.6");
        return providers.contains("surefire-junit4")
                || providers.contains("surefire-junit47")
                || runsEngine("junit-vintage") && (has(VINTAGE_ENGINE) || addsVintage);
    }

    boolean runsJupiter() {
        return runsEngine("junit-jupiter") && has(JUPITER_ENGINE);
    }

    /** How {@code groups} apply to JUnit 4's categories. Null where they are ignored. */
    String groupLanguage() {
        if (providers.contains(PLATFORM)) {
            return surefire.isAtLeast("3.6") ? "names" : "tags";
        }
        return providers.contains("surefire-junit47") ? "surefire" : null;
    }

    /** Two providers may each run a class, and one of another's making may do anything. */
    List<String> unknown(Repositories repositories) throws RepositoryException, IOException {
        List<String> names = new ArrayList<>();
        if (providers.size() > 1 && runsEngine("junit-vintage") && has(VINTAGE_ENGINE)) {
            names.add(PLATFORM);
        }
        for (Dependency own : surefire.dependencies()) {
            if (!own.getGroupId().matches("org\\.apache\\.maven\\.surefire|org\\.junit\\..*")
                    && own.getType().equals("jar")) {
                String name = own.getGroupId() + ":" + own.getArtifactId() + ":" + own.getVersion();
                File file = repositories.jars(Collections.singletonList(name)).get(0);
                try (JarFile jar = new JarFile(file)) {
                    if (jar.stream().anyMatch(it -> it.getName().endsWith(".SurefireProvider"))) {
                        names.add(own.getArtifactId());
                    }
                }
            }
        }
        return names;
    }

    /** The jars that Surefire puts on the tests' class path. */
    List<String> addedEngines() {
        List<String> coordinates = new ArrayList<>();
        added.forEach((name, version) -> coordinates.add(name + ":" + version));
        return coordinates;
    }

    /** The launcher, where the tests need one and have none. */
    List<String> missingLauncher() {
        return versions.containsKey(PLATFORM_COMMONS) && !versions.containsKey(LAUNCHER)
                ? Collections.singletonList(Tools.launcher(versions.get(PLATFORM_COMMONS)))
                : Collections.emptyList();
    }

    /** The jars of Surefire's own code that evaluates patterns and categories. */
    List<File> filterJars(Repositories repositories, boolean hasGroups) throws RepositoryException {
        // Before 2.19 its patterns are no class of their own, and milestones mix their versions.
        String version = surefire.isAtLeast("2.19") ? surefire.version() : "2.22.2";
        version = version == null || version.contains("-M") ? "3.0.0" : version;
        List<String> names = new ArrayList<>(Collections.singleton("surefire-api"));
        if (!version.startsWith("2.")) {
            names.add("surefire-shared-utils");
        }
        if (hasGroups && "surefire".equals(groupLanguage())) {
            Collections.addAll(names, "common-junit48", "common-junit4", "surefire-grouper");
        }
        List<String> coordinates = new ArrayList<>();
        for (String name : names) {
            coordinates.add(SUREFIRE + name + ":" + version);
        }
        return repositories.jars(coordinates);
    }

    private boolean runsEngine(String id) {
        List<String> included = engines("includeJUnit5Engines");
        return providers.contains(PLATFORM)
                && (included.isEmpty() || included.contains(id))
                && !engines("excludeJUnit5Engines").contains(id);
    }

    private List<String> engines(String element) {
        return surefire.list(element, "surefire." + element);
    }

    private boolean has(String name) {
        return versions.containsKey(name) || added.containsKey(name);
    }
}
