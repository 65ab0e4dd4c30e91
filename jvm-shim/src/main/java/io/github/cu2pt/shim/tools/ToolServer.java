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
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * The JVM that stays warm between jobs. It compiles, instruments tests, reads the JDK's classes and
 * counts coverage, each request on its own thread. It runs no test.
 */
public final class ToolServer {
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
        String kind = request.text();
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

    private void answer(String kind, Incoming request, Outgoing reply) throws Exception {
        switch (kind) {
            case "describe":
                reply.text(System.getProperty("java.specification.version"));
                break;
            case "heap megabytes":
                reply.number((int) (peakOfHeap() >> 20));
                break;
            case "read class":
                URL resource = ClassLoader.getSystemResource(request.text() + ".class");
                reply.bytes(resource == null ? new byte[0] : Support.read(resource));
                break;
            case "compile":
                Compilation.run(request.texts(), request.texts(), reply);
                break;
            case "compile quietly":
                Compilation.runQuietly(request.texts(), reply);
                break;
            case "count coverage":
                countCoverage(request, reply);
                break;
            case "convert":
                byte[] converted =
                        Conversion.convert(request.bytes(), request.text(), request.text());
                reply.flag(converted != null).bytes(converted == null ? new byte[0] : converted);
                break;
            case "select":
                List<String> jars = request.texts();
                Selector.answer(jars, loaderOf(jars), request, reply);
                break;
            case "instrument tests":
                loaderOf(request.texts())
                        .loadClass("io.github.cu2pt.shim.instrument.TestInstrumenter")
                        .getMethod("copy", String.class, String.class, List.class)
                        .invoke(null, request.text(), request.text(), request.texts());
                break;
            default:
                throw new IllegalArgumentException("unknown request " + kind);
        }
    }

    private static long peakOfHeap() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getPeakUsage().getUsed())
                .sum();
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
