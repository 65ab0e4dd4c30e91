package io.github.cu2pt.maven.describe;

import io.github.cu2pt.client.Trial;

import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns {@code mvn test} into a trial: some tests of one module, from other sources. */
final class TrialRun {
    private final MavenSession session;
    private final Trial trial;

    TrialRun(MavenSession session, Trial trial) {
        this.session = session;
        this.trial = trial;
    }

    void prepare(MavenProject project) {
        BuildSteps.drop(
                project,
                "jacoco-maven-plugin:(?!prepare-agent$).*|maven-failsafe-plugin:.*"
                        + (trial.jvmArguments().isEmpty() ? "" : "|jacoco-maven-plugin:.*"));
        if (!trial.isFor(project.getBasedir())) {
            BuildSteps.drop(project, "maven-surefire-plugin:test");
            return;
        }
        // The compiler plugin keeps its list of class files under this name, for the next build.
        BuildSteps.find(project, (plugin, goal) -> goal.equals("testCompile"))
                .forEach((execution, plugin) -> {
                    execution.setId(execution.getId() + "-cu2pt");
                    plugin.flushExecutionMap();
                });
        BuildSteps.find(project, BuildSteps::isCheck)
                .forEach((execution, plugin) -> runAfterTests(project, plugin, execution));
        Rewrite.tryOut(session, project, trial);
        BuildSteps.beforeEach(
                session,
                project,
                goal -> {
                    if (goal.getArtifactId().equals("maven-surefire-plugin")) {
                        configure(project, goal);
                    }
                });
    }

    private static void runAfterTests(MavenProject project, Plugin plugin, PluginExecution check) {
        check.setPhase("test");
        List<String> goals = new ArrayList<>(check.getGoals());
        goals.removeIf(goal -> !BuildSteps.isCheck(plugin.getArtifactId(), goal));
        check.setGoals(goals);
        List<Plugin> plugins = new ArrayList<>(project.getBuildPlugins());
        plugins.remove(plugins.indexOf(plugin));
        plugins.add(plugin);
        project.getBuild().setPlugins(plugins);
    }

    private void configure(MavenProject project, MojoExecution goal) {
        Xpp3Dom configuration = goal.getConfiguration();
        PluginSettings settings = PluginSettings.of(session, project, goal);
        File classes = new File(project.getBuild().getTestOutputDirectory());
        narrow(configuration, settings, trial.leftOut(Collections.singleton(classes)));
        set(configuration, "reportsDirectory", trial.file("reports/" + goal.getExecutionId()));
        set(configuration, "testFailureIgnore", true);
        set(configuration, "skipAfterFailureCount", 0);
        for (String name : "failIfNoTests failIfNoSpecifiedTests disableXmlReport".split(" ")) {
            set(configuration, name, false);
        }
        // The first may phrase names in ways of its own. The others run or wait for other code.
        for (String name :
                "statelessTestsetReporter dependenciesToScan debugForkedProcess".split(" ")) {
            remove(configuration, name);
        }
        for (String argument : trial.jvmArguments()) {
            String line = settings.value("argLine", "argLine");
            set(configuration, "argLine", "\"" + argument + "\" " + (line == null ? "" : line));
        }
    }

    /** Only ever adds an exclusion, so a test that the build has lost stays lost. */
    private static void narrow(
            Xpp3Dom configuration, PluginSettings settings, Set<String> leftOut) {
        if (leftOut.isEmpty()) {
            return;
        }
        // Surefire matches this with paths, and from 3.6 with class names too.
        String pattern =
                leftOut.stream()
                        .map(name -> name.replaceAll("\\W", "."))
                        .collect(Collectors.joining("|", "%regex[(", ")(\\$.*)?(\\.class)?]"));
        String test = settings.value("test", "test");
        if (test != null) {
            set(configuration, "test", test + ",!" + pattern);
            return;
        }
        List<String> excludes = settings.list("excludes", "surefire.excludes");
        if (excludes.isEmpty() && settings.value("excludesFile", "surefire.excludesFile") == null) {
            excludes.add("**/*$*");
        }
        excludes.add(pattern);
        remove(configuration, "excludes");
        Xpp3Dom list = new Xpp3Dom("excludes");
        for (String exclude : excludes) {
            Xpp3Dom item = new Xpp3Dom("exclude");
            item.setValue(exclude);
            list.addChild(item);
        }
        configuration.addChild(list);
    }

    /** A parameter that this version lacks has no element, and gets none. */
    private static void set(Xpp3Dom configuration, String name, Object value) {
        Xpp3Dom element = configuration.getChild(name);
        if (element != null) {
            element.setValue(value.toString());
        }
    }

    private static void remove(Xpp3Dom configuration, String name) {
        for (int i = configuration.getChildCount() - 1; i >= 0; i--) {
            if (configuration.getChild(i).getName().equals(name)) {
                configuration.removeChild(i);
            }
        }
    }
}
