package io.github.cu2pt.maven.describe;

import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What one goal of one of Maven's own plugins is told, by the POM or by a property. */
final class PluginSettings {
    /** Properties that plugins set during the build are still placeholders in the model. */
    private static final Pattern PLACEHOLDER = Pattern.compile("[$@]\\{([^}]+)\\}");

    private final MavenSession session;
    private final MavenProject project;
    private final Plugin plugin;
    private final Xpp3Dom configuration;

    private PluginSettings(
            MavenSession session, MavenProject project, Plugin plugin, Object configuration) {
        this.session = session;
        this.project = project;
        this.plugin = plugin;
        this.configuration =
                configuration == null ? new Xpp3Dom("configuration") : (Xpp3Dom) configuration;
    }

    /** The goal's main execution, or else the plugin's own configuration. */
    static PluginSettings of(
            MavenSession session, MavenProject project, String artifactId, String goal) {
        List<PluginSettings> executions = executions(session, project, artifactId, goal);
        Plugin plugin = plugin(project, artifactId);
        return executions.isEmpty()
                ? new PluginSettings(session, project, plugin, plugin.getConfiguration())
                : executions.get(0);
    }

    /** A goal that is about to run. */
    static PluginSettings of(MavenSession session, MavenProject project, MojoExecution goal) {
        return new PluginSettings(session, project, goal.getPlugin(), goal.getConfiguration());
    }

    /** A plugin's own configuration, with that of its first execution laid over it. */
    static PluginSettings of(MavenSession session, MavenProject project, Plugin plugin) {
        Object configuration =
                plugin.getExecutions().stream()
                        .map(PluginExecution::getConfiguration)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(plugin.getConfiguration());
        return new PluginSettings(session, project, plugin, configuration);
    }

    /** Each execution of the goal that is switched on, the default one first. */
    static List<PluginSettings> executions(
            MavenSession session, MavenProject project, String artifactId, String goal) {
        Plugin plugin = plugin(project, artifactId);
        return plugin.getExecutions().stream()
                .filter(execution -> execution.getGoals().contains(goal))
                .filter(execution -> !"none".equals(execution.getPhase()))
                .sorted((a, b) -> Boolean.compare(isDefault(b), isDefault(a)))
                .map(execution ->
                        new PluginSettings(
                                session,
                                project,
                                plugin,
                                execution.getConfiguration() != null
                                        ? execution.getConfiguration()
                                        : plugin.getConfiguration()))
                .filter(settings -> settings.skippedBy() == null)
                .collect(Collectors.toList());
    }

    /** The parameter that switches the goal off, or null. */
    String skippedBy() {
        boolean runsTests = !plugin.getArtifactId().equals("maven-compiler-plugin");
        if (flag("skip", "maven.test.skip", false)) {
            return "skip";
        }
        if (runsTests && flag("skipTests", "skipTests", false)) {
            return "skipTests";
        }
        return runsTests && flag("skipExec", "maven.test.skip.exec", false) ? "skipExec" : null;
    }

    private static Plugin plugin(MavenProject project, String artifactId) {
        Plugin declared = project.getPlugin("org.apache.maven.plugins:" + artifactId);
        Plugin absent = new Plugin();
        absent.setArtifactId(artifactId);
        return declared == null ? absent : declared;
    }

    boolean isAtLeast(String version) {
        String own = plugin.getVersion();
        return own == null
                || new ComparableVersion(own).compareTo(new ComparableVersion(version)) >= 0;
    }

    String version() {
        return plugin.getVersion();
    }

    Set<String> elements() {
        return Arrays.stream(configuration.getChildren())
                .map(Xpp3Dom::getName)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Each child of the element as {@code group:artifact:version[:classifier]}. */
    List<String> coordinates(String element) {
        List<String> coordinates = new ArrayList<>();
        for (Xpp3Dom path : children(element)) {
            String name = text(path.getChild("groupId")) + ":" + text(path.getChild("artifactId"));
            String version = text(path.getChild("version"));
            Artifact managed = project.getManagedVersionMap().get(name + ":jar");
            if (version == null && managed != null) {
                version = managed.getVersion();
            }
            String classifier = text(path.getChild("classifier"));
            coordinates.add(name + ":" + version + (classifier == null ? "" : ":" + classifier));
        }
        return coordinates;
    }

    List<Dependency> dependencies() {
        return plugin.getDependencies();
    }

    /** The element, or else the property. Null where neither is set. */
    String value(String element, String property) {
        String value = text(configuration.getChild(element));
        return value != null || property == null || property.isEmpty()
                ? value
                : expand(property(property));
    }

    boolean flag(String element, String property, boolean byDefault) {
        String value = value(element, property);
        return value == null ? byDefault : Boolean.parseBoolean(value);
    }

    File file(String element, String property) {
        String path = value(element, property);
        return path == null ? null : inModule(path);
    }

    File inModule(String path) {
        return project.getBasedir().toPath().resolve(path).normalize().toFile();
    }

    /** The children of the element, or else the comma-separated value. */
    List<String> list(String element, String property) {
        List<String> values = new ArrayList<>();
        for (Xpp3Dom child : children(element)) {
            values.add(text(child));
        }
        String joined = values.isEmpty() ? value(element, property) : null;
        for (String value : joined == null ? new String[0] : joined.split(",")) {
            values.add(value.trim());
        }
        values.removeIf(value -> value == null || value.isEmpty());
        return values;
    }

    /** Takes {@code <a>b</a>} and {@code <property><name>a</name><value>b</value></property>}. */
    Map<String, String> map(String element) {
        Map<String, String> values = new TreeMap<>();
        for (Xpp3Dom child : children(element)) {
            boolean isPair = child.getChild("name") != null;
            String name = isPair ? text(child.getChild("name")) : child.getName();
            String value = text(isPair ? child.getChild("value") : child);
            values.put(String.valueOf(name), value == null ? "" : value);
        }
        return values;
    }

    Xpp3Dom[] children(String element) {
        Xpp3Dom parent = configuration.getChild(element);
        return parent == null ? new Xpp3Dom[0] : parent.getChildren();
    }

    String text(Xpp3Dom element) {
        return element == null ? null : expand(element.getValue());
    }

    private String expand(String text) {
        if (text == null) {
            return null;
        }
        StringBuffer expanded = new StringBuffer();
        Matcher placeholder = PLACEHOLDER.matcher(text);
        while (placeholder.find()) {
            String value = evaluate(placeholder.group(1));
            placeholder.appendReplacement(
                    expanded, value == null ? "" : Matcher.quoteReplacement(value));
        }
        String result = placeholder.appendTail(expanded).toString().trim();
        return result.isEmpty() ? null : result;
    }

    private String evaluate(String name) {
        if (name.equals("surefire.forkNumber")) {
            return "1";
        }
        String property = property(name);
        if (property != null) {
            return property;
        }
        try {
            // Maven itself knows such names as settings.localRepository.
            Object value =
                    new PluginParameterExpressionEvaluator(session, new MojoExecution(null))
                            .evaluate("${" + name + "}");
            return value == null ? null : value.toString();
        } catch (ExpressionEvaluationException unknown) {
            return null;
        }
    }

    private String property(String name) {
        String fromProject = project.getProperties().getProperty(name);
        String fromSystem = session.getSystemProperties().getProperty(name, fromProject);
        return session.getUserProperties().getProperty(name, fromSystem);
    }

    private static boolean isDefault(PluginExecution execution) {
        return execution.getId().startsWith("default-");
    }
}
