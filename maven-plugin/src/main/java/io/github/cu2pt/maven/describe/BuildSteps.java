package io.github.cu2pt.maven.describe;

import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.ExecutionListener;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The goals that a module's lifecycle runs beside the usual ones. */
public final class BuildSteps {
    private static final String CHECKS =
            "maven-checkstyle-plugin:check|maven-pmd-plugin:(cpd-)?check"
                    + "|maven-dependency-plugin:analyze-only";
    private static final String OTHER_COMPILERS =
            "kotlin-maven-plugin:test-compile|gmavenplus-plugin:compileTests"
                    + "|scala-maven-plugin:testCompile";

    /** These leave the tests and their surroundings as they are, wherever they are bound. */
    private static final String HARMLESS =
            CHECKS
                    + "|maven-(compiler|surefire|enforcer|checkstyle|pmd|jar|source|javadoc)-plugin:.*"
                    + "|(spotless|spotbugs|animal-sniffer|cu2pt)-maven-plugin:.*|forbiddenapis:.*"
                    + "|jacoco-maven-plugin:(prepare-agent|report|check).*|evosuite-maven-plugin:prepare";

    private final MavenSession session;
    private final MavenProject project;
    private final MavenPluginManager plugins;

    public BuildSteps(MavenSession session, MavenProject project, MavenPluginManager plugins) {
        this.session = session;
        this.project = project;
        this.plugins = plugins;
    }

    /** A check of the test sources or classes, which a rewrite must pass as well. */
    static boolean isCheck(String artifactId, String goal) {
        return (artifactId + ":" + goal).matches(CHECKS);
    }

    /** It compiles tests in another language, whose classes the Java tests may use. */
    public static boolean isOtherCompiler(String artifactId, String goal) {
        return (artifactId + ":" + goal).matches(OTHER_COMPILERS);
    }

    /** Each execution that has a goal of which this is true, with its plugin. */
    static Map<PluginExecution, Plugin> find(
            MavenProject project, java.util.function.BiPredicate<String, String> wanted) {
        Map<PluginExecution, Plugin> found = new LinkedHashMap<>();
        for (Plugin plugin : project.getBuildPlugins()) {
            for (PluginExecution execution : plugin.getExecutions()) {
                if (!"none".equals(execution.getPhase())
                        && execution.getGoals().stream()
                                .anyMatch(goal -> wanted.test(plugin.getArtifactId(), goal))) {
                    found.put(execution, plugin);
                }
            }
        }
        return found;
    }

    /** Takes a pattern of {@code artifactId:goal}. */
    public static boolean has(MavenProject project, String pattern) {
        return !find(project, (plugin, goal) -> (plugin + ":" + goal).matches(pattern)).isEmpty();
    }

    public static boolean hasOtherCompiler(MavenProject project) {
        return has(project, OTHER_COMPILERS);
    }

    /** Takes goals out of this run of Maven, by a pattern of {@code artifactId:goal}. */
    static void drop(MavenProject project, String pattern) {
        for (Plugin plugin : project.getBuildPlugins()) {
            for (PluginExecution execution : plugin.getExecutions()) {
                List<String> kept = new ArrayList<>(execution.getGoals());
                kept.removeIf(goal -> (plugin.getArtifactId() + ":" + goal).matches(pattern));
                execution.setGoals(kept);
            }
        }
    }

    /** The unknown goals that run after cu2pt and before Surefire. */
    List<String> beforeTests() {
        List<String> steps = new ArrayList<>();
        for (Plugin plugin : project.getBuildPlugins()) {
            for (PluginExecution execution : plugin.getExecutions()) {
                for (String goal : execution.getGoals()) {
                    String step = plugin.getArtifactId() + ":" + goal;
                    if (!step.matches(HARMLESS + "|" + OTHER_COMPILERS)
                            && isLate(plugin, execution, goal)) {
                        steps.add(step);
                    }
                }
            }
        }
        return steps;
    }

    private boolean isLate(Plugin plugin, PluginExecution execution, String goal) {
        String phase = execution.getPhase();
        try {
            if (phase == null) {
                phase =
                        plugins.getMojoDescriptor(
                                        plugin,
                                        goal,
                                        project.getRemotePluginRepositories(),
                                        session.getRepositorySession())
                                .getPhase();
            }
        } catch (Exception unresolved) {
            return true;
        }
        return "test-compile".equals(phase) || "process-test-classes".equals(phase);
    }

    /** Calls {@code listener} just before each goal of the module reads its configuration. */
    static void beforeEach(MavenSession session, MavenProject project, Listener listener) {
        MavenExecutionRequest request = session.getRequest();
        synchronized (request) {
            ExecutionListener next = request.getExecutionListener();
            InvocationHandler handler =
                    (proxy, method, arguments) -> {
                        if (method.getName().equals("mojoStarted")) {
                            ExecutionEvent event = (ExecutionEvent) arguments[0];
                            if (event.getProject() == project) {
                                listener.before(event.getMojoExecution());
                            }
                        }
                        return next == null ? null : method.invoke(next, arguments);
                    };
            Class<ExecutionListener> type = ExecutionListener.class;
            request.setExecutionListener(
                    type.cast(
                            java.lang.reflect.Proxy.newProxyInstance(
                                    type.getClassLoader(), new Class<?>[] {type}, handler)));
        }
    }

    interface Listener {
        void before(MojoExecution goal) throws IOException;
    }
}
