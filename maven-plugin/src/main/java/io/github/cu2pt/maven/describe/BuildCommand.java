package io.github.cu2pt.maven.describe;

import io.github.cu2pt.client.Json;

import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** How to start this build again, with the same settings, for one of its modules. */
final class BuildCommand {
    /** These steer cu2pt or one run, and are no part of the build. */
    static final String PASSING_PROPERTIES = "test|cu2pt\\..*|maven\\.ext\\.class\\.path";

    private BuildCommand() {}

    static Json describe(MavenSession session, MavenProject project) {
        MavenExecutionRequest request = session.getRequest();
        List<String> arguments = new ArrayList<>();
        BiConsumer<String, File> file =
                (option, path) -> {
                    if (path != null && path.isFile()) {
                        Collections.addAll(arguments, option, path.getPath());
                    }
                };
        file.accept("--file", request.getPom());
        file.accept("--settings", request.getUserSettingsFile());
        file.accept("--global-settings", request.getGlobalSettingsFile());
        file.accept("--toolchains", request.getUserToolchainsFile());
        if (request.isOffline()) {
            arguments.add("--offline");
        }
        request.getActiveProfiles().forEach(profile -> arguments.add("-P" + profile));
        request.getInactiveProfiles().forEach(profile -> arguments.add("-P-" + profile));
        new TreeMap<>(session.getUserProperties())
                .forEach((name, value) -> {
                    if (!name.toString().matches(PASSING_PROPERTIES)) {
                        arguments.add("-D" + name + "=" + value);
                    }
                });
        String module = project.getGroupId() + ":" + project.getArtifactId();
        Collections.addAll(arguments, "--projects", module);
        if (!session.getProjectDependencyGraph().getUpstreamProjects(project, false).isEmpty()) {
            arguments.add("--also-make");
        }
        return new Json()
                .with("toolHome", System.getProperty("maven.home"))
                .with("javaHome", ModuleDescriber.jdkAt(new File(System.getProperty("java.home"))))
                .with("folder", System.getProperty("user.dir"))
                .with("arguments", arguments);
    }
}
