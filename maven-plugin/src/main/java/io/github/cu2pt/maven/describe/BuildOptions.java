package io.github.cu2pt.maven.describe;

import io.github.cu2pt.client.Json;
import io.github.cu2pt.client.Tools;

import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;

/** The plugin's options as the POM and its properties give them, for the command line. */
final class BuildOptions {
    private static final String PLUGIN = "io.github.cu2pt:cu2pt-maven-plugin";

    private BuildOptions() {}

    static Json describe(MavenSession session, MavenProject project) {
        Plugin plugin = project.getPlugin(PLUGIN);
        if (plugin == null && project.getPluginManagement() != null) {
            plugin = project.getPluginManagement().getPluginsAsMap().get(PLUGIN);
        }
        PluginSettings settings =
                PluginSettings.of(session, project, plugin == null ? new Plugin() : plugin);
        Json options = new Json();
        for (String name : "scope style names flaky".split(" ")) {
            options.with(name, settings.value(name, "cu2pt." + name));
        }
        for (String name : "outputDirectory cacheDirectory coverageBaseline".split(" ")) {
            options.with(name, settings.file(name, "cu2pt." + name));
        }
        for (String name : "inputs includes excludes".split(" ")) {
            options.with(name, settings.list(name, "cu2pt." + name));
        }
        for (String name : "coverageReports reduce onlyNew".split(" ")) {
            options.with(name, settings.flag(name, "cu2pt." + name, false));
        }
        for (String name : "reruns reduceSeconds".split(" ")) {
            String text = settings.value(name, "cu2pt." + name);
            boolean isNumber = text != null && text.matches("\\d{1,9}");
            options.with(name, isNumber ? Integer.valueOf(text) : text);
        }
        return options;
    }

    /** The command line's own flag comes as a property, and wins over the POM. */
    static boolean reduces(MavenSession session, Json options) {
        return Boolean.parseBoolean(session.getUserProperties().getProperty("cu2pt.reduce"))
                || Tools.areNeededForMutants(options.toMap());
    }
}
