package io.github.cu2pt.shim.runner;

import io.github.cu2pt.shim.wire.Outgoing;
import io.github.cu2pt.shim.wire.Support;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;

/**
 * Instruments the code under test as it is loaded. Each class is instrumented once in a job: the
 * helper hands the result to later JVMs, which then need not load JaCoCo at all.
 */
final class Transformer implements ClassFileTransformer {
    private final Events events;
    private final ClassLoader jacoco;
    private final List<String> frameworkPackages;
    private final Set<File> mainFolders;
    private final Set<File> unmeasuredFolders;
    private final Map<String, byte[]> instrumented = new ConcurrentHashMap<>();

    Transformer(
            Events events,
            List<String> jacocoJars,
            List<String> frameworkPackages,
            List<String> mainFolders,
            List<String> unmeasuredFolders)
            throws IOException {
        this.events = events;
        this.jacoco = Support.isolatedLoader(jacocoJars);
        this.frameworkPackages = frameworkPackages;
        this.mainFolders = canonical(mainFolders);
        this.unmeasuredFolders = canonical(unmeasuredFolders);
    }

    void remember(String key, byte[] bytes) {
        instrumented.put(key, bytes);
    }

    /** Loads JaCoCo while the JVM has nothing else to do. */
    void warmUp() throws IOException, ReflectiveOperationException {
        insertProbes(Support.read(Probes.class.getResource("Probes.class")), "");
    }

    @Override
    public byte[] transform(
            ClassLoader loader,
            String name,
            Class<?> redefined,
            ProtectionDomain domain,
            byte[] bytes) {
        if (loader == null || loader == jacoco || name == null || redefined != null) {
            return null;
        }
        if (name.startsWith("io/github/cu2pt/shim/") || loader == jacoco.getParent()) {
            return null;
        }
        try {
            CodeSource source = domain == null ? null : domain.getCodeSource();
            if (source == null || source.getLocation() == null) {
                offerForOverlay(name);
                return null;
            }
            URL location = source.getLocation();
            File holder = location.getProtocol().equals("file") ? new File(location.toURI()) : null;
            if (holder == null || !isMeasured(name, holder)) {
                return null;
            }
            if (mainFolders.isEmpty() || mainFolders.contains(holder) || holder.isDirectory()) {
                Probes.INSTANCE.state.classLoads(name, loader);
            }
            String key = keyOf(name, bytes);
            // A class without a file is a mock or a proxy, whose name changes from run to run.
            if (!instrumented.containsKey(key) && loader.getResource(name + ".class") != null) {
                instrument(name, key, bytes);
            }
            return instrumented.get(key);
        } catch (Exception problem) {
            // As under JaCoCo's own agent, the class runs as it is.
            Throwable cause = problem;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            events.add(new Outgoing("not instrumented").text(name).text(cause.toString()));
            return null;
        }
    }

    /**
     * A loader such as EvoSuite's reads class files as resources and rewrites them, so they must be
     * instrumented before it reads them. The helper puts these first on later class paths.
     */
    private void offerForOverlay(String name) throws Exception {
        String file = name + ".class";
        URL resource = ClassLoader.getSystemResource(file);
        if (resource == null || resource.getProtocol().equals("jrt")) {
            return;
        }
        File location = null;
        if (resource.getProtocol().equals("file")) {
            String path = new File(resource.toURI()).getPath();
            location = new File(path.substring(0, path.length() - file.length()));
        }
        if (isMeasured(name, location)) {
            byte[] bytes = Support.read(resource);
            String key = keyOf(name, bytes);
            if (!instrumented.containsKey(key)) {
                instrument(name, key, bytes);
            }
            events.add(new Outgoing("wants overlay").text(key));
        }
    }

    private boolean isMeasured(String name, File location) {
        if (unmeasuredFolders.contains(location)) {
            return false;
        }
        for (String frameworkPackage : frameworkPackages) {
            if (name.startsWith(frameworkPackage)) {
                return mainFolders.contains(location);
            }
        }
        return true;
    }

    private void instrument(String name, String key, byte[] original)
            throws ReflectiveOperationException {
        Object[] parts = insertProbes(original, key);
        List<?> methods = (List<?>) parts[2];
        List<?> lines = (List<?>) parts[3];
        Outgoing event = new Outgoing("instrumented").text(key).text(name);
        event.bytes(original).bytes((byte[]) parts[0]).text((String) parts[1]);
        event.number(methods.size());
        for (int i = 0; i < methods.size(); i++) {
            event.text((String) methods.get(i)).number((Integer) lines.get(i));
        }
        events.add(event);
        remember(key, (byte[]) parts[0]);
    }

    private Object[] insertProbes(byte[] original, String key) throws ReflectiveOperationException {
        return (Object[])
                jacoco.loadClass("io.github.cu2pt.shim.jacoco.ProbeInserter")
                        .getMethod("instrument", byte[].class, String.class)
                        .invoke(null, original, key);
    }

    private static String keyOf(String name, byte[] bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        return name + '@' + Long.toHexString(checksum.getValue());
    }

    /** The class path is made canonical by the JVM, and the module path is not. */
    private static Set<File> canonical(List<String> paths) throws IOException {
        Set<File> files = new HashSet<>();
        for (String path : paths) {
            files.add(new File(path));
            files.add(new File(path).getCanonicalFile());
        }
        return files;
    }
}
