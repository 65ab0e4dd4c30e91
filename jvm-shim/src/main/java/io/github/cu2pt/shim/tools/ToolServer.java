package io.github.cu2pt.shim.tools;

import io.github.cu2pt.shim.wire.Incoming;
import io.github.cu2pt.shim.wire.Outgoing;
import io.github.cu2pt.shim.wire.Support;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * The JVM that stays warm between jobs. It compiles, reads the JDK's classes and counts coverage,
 * each request on its own thread. It runs no test.
 */
public final class ToolServer {
    private static final int DESCRIBE = 0;
    private static final int READ_CLASS = 1;
    private static final int COMPILE = 2;
    private static final int COUNT_COVERAGE = 3;
    private static final int COMPILE_QUIETLY = 4;
    private static final int CONVERT = 5;
    private static final int SELECT = 6;

    private final OutputStream replies = new FileOutputStream(FileDescriptor.out);
    private final Map<List<String>, ClassLoader> loaders = new HashMap<>();

    private ToolServer() {}

    public static void main(String[] arguments) throws IOException {
        DataInputStream requests = new DataInputStream(new BufferedInputStream(System.in));
        // Annotation processors may use the standard streams, which carry the protocol.
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(System.err);
        ToolServer server = new ToolServer();
        ExecutorService threads = Executors.newCachedThreadPool();
        while (true) {
            Incoming request = Incoming.read(requests);
            if (request == null) {
                System.exit(0);
            }
            threads.execute(() -> server.serve(request));
        }
    }

    private void serve(Incoming request) {
        int kind = request.number();
        int id = request.number();
        Outgoing reply = new Outgoing(id).flag(true);
        try {
            answer(kind, request, reply);
        } catch (Throwable problem) {
            StringWriter trace = new StringWriter();
            problem.printStackTrace(new PrintWriter(trace));
            reply = new Outgoing(id).flag(false).text(trace.toString());
        }
        synchronized (replies) {
            try {
                reply.writeTo(replies);
            } catch (IOException helperIsGone) {
                Runtime.getRuntime().halt(1);
            }
        }
    }

    private void answer(int kind, Incoming request, Outgoing reply) throws Exception {
        switch (kind) {
            case DESCRIBE:
                reply.text(System.getProperty("java.specification.version"));
                break;
            case READ_CLASS:
                URL resource = ClassLoader.getSystemResource(request.text() + ".class");
                reply.bytes(resource == null ? new byte[0] : Support.read(resource));
                break;
            case COMPILE:
                Compilation.run(request.texts(), request.texts(), reply);
                break;
            case COMPILE_QUIETLY:
                Compilation.runQuietly(request.texts(), reply);
                break;
            case COUNT_COVERAGE:
                countCoverage(request, reply);
                break;
            case CONVERT:
                byte[] converted =
                        Conversion.convert(request.bytes(), request.text(), request.text());
                reply.flag(converted != null).bytes(converted == null ? new byte[0] : converted);
                break;
            case SELECT:
                List<String> jars = request.texts();
                Selector.answer(jars, loaderOf(jars), request, reply);
                break;
            default:
                throw new IllegalArgumentException("unknown request " + kind);
        }
    }

    private void countCoverage(Incoming request, Outgoing reply) throws Exception {
        Class<?> counter =
                loaderOf(request.texts()).loadClass("io.github.cu2pt.shim.jacoco.CoverageCounter");
        String xmlFile = request.text();
        String title = request.text();
        List<String> folders = request.texts();
        byte[][] classes = new byte[request.number()][];
        byte[][] probes = new byte[classes.length][];
        for (int i = 0; i < classes.length; i++) {
            classes[i] = request.bytes();
            probes[i] = request.bytes();
        }
        Class<?>[] types = {byte[][].class, byte[][].class, List.class, String.class, String.class};
        Object[] arguments = {classes, probes, folders, title, xmlFile};
        reply.numbers((int[]) counter.getMethod("count", types).invoke(null, arguments));
    }

    private synchronized ClassLoader loaderOf(List<String> jars) throws IOException {
        if (!loaders.containsKey(jars)) {
            loaders.put(jars, Support.isolatedLoader(jars));
        }
        return loaders.get(jars);
    }
}
