package io.github.cu2pt.shim.tools;

import io.github.cu2pt.shim.wire.Outgoing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** One run of javac, inside this JVM. */
final class Compilation {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

    private Compilation() {}

    /** Replies with whether it succeeded, what javac printed, and each problem. */
    static void run(List<String> options, List<String> files, Outgoing reply) throws IOException {
        DiagnosticCollector<JavaFileObject> collector = new DiagnosticCollector<>();
        StringWriter printed = new StringWriter();
        boolean succeeded = false;
        // A file manager keeps jars open, and the user's jars change between jobs.
        try (StandardJavaFileManager manager =
                JAVAC.getStandardFileManager(collector, Locale.ROOT, null)) {
            Iterable<? extends JavaFileObject> units = manager.getJavaFileObjectsFromStrings(files);
            succeeded = JAVAC.getTask(printed, manager, collector, options, null, units).call();
        } catch (IllegalArgumentException badOption) {
            printed.append(badOption.getMessage());
        }
        List<Diagnostic<? extends JavaFileObject>> problems = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic : collector.getDiagnostics()) {
            if (!succeeded && diagnostic.getKind() != Diagnostic.Kind.NOTE) {
                problems.add(diagnostic);
            }
        }
        reply.flag(succeeded).text(printed.toString()).number(problems.size());
        for (Diagnostic<? extends JavaFileObject> problem : problems) {
            FileObject source = problem.getSource();
            reply.flag(problem.getKind() == Diagnostic.Kind.ERROR)
                    .text(source == null ? "" : source.getName())
                    .number((int) Math.max(0, problem.getLineNumber()))
                    .text(problem.getMessage(Locale.ROOT));
        }
    }

    /**
     * Replies only with whether it succeeded. Run as a command, javac keeps no comments and no end
     * positions, and frees each class when it is done, which saves a fifth of its time.
     */
    static void runQuietly(List<String> arguments, Outgoing reply) {
        OutputStream unread = new ByteArrayOutputStream();
        reply.flag(JAVAC.run(null, unread, unread, arguments.toArray(new String[0])) == 0);
    }
}
