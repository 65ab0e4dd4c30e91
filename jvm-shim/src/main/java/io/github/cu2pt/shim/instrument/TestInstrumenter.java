package io.github.cu2pt.shim.instrument;

import io.github.cu2pt.shim.wire.Support;

import org.jacoco.core.internal.instr.InstrSupport;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes the classes of the tests report what they do. It adds no member and no frame to a stack
 * trace. It works on disk, so that it sees what javac wrote, whichever loader changes that later.
 */
public final class TestInstrumenter {
    private TestInstrumenter() {}

    /**
     * Copies a folder of compiled tests, and instruments its classes on the way.
     *
     * @param classPath the folder itself, and all that the tests use
     */
    public static void copy(String from, String to, List<String> classPath) throws IOException {
        Path source = Paths.get(from);
        try (URLClassLoader loader = Support.isolatedLoader(classPath);
                Stream<Path> paths = Files.walk(source)) {
            Declarations declarations = new Declarations(source.toFile(), loader);
            paths.filter(Files::isRegularFile).collect(Collectors.toList()).parallelStream()
                    .forEach(file ->
                            copy(
                                    file,
                                    Paths.get(to).resolve(source.relativize(file)),
                                    declarations));
        }
    }

    private static void copy(Path from, Path to, Declarations declarations) {
        try {
            byte[] bytes = Files.readAllBytes(from);
            Files.createDirectories(to.getParent());
            Files.write(
                    to,
                    from.toString().endsWith(".class") ? instrument(bytes, declarations) : bytes);
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    /**
     * A method that has no room for the hooks only says so, and a test that runs it has no record.
     */
    static byte[] instrument(byte[] original, Declarations declarations) {
        Set<String> tooLarge = new HashSet<>();
        while (true) {
            try {
                return instrument(original, declarations, tooLarge::contains);
            } catch (MethodTooLargeException problem) {
                if (!tooLarge.add(problem.getMethodName() + problem.getDescriptor())) {
                    return original;
                }
            } catch (ClassTooLargeException problem) {
                return instrument(original, declarations, method -> true);
            }
        }
    }

    private static byte[] instrument(
            byte[] original, Declarations declarations, Predicate<String> isTooLarge) {
        ClassReader reader = InstrSupport.classReaderFor(original);
        boolean hasFrames = InstrSupport.needsFrames(InstrSupport.getMajorVersion(original));
        int nested = reader.getClassName().lastIndexOf('$');
        String caller = nested < 0 ? "" : "." + reader.getClassName().substring(nested + 1);
        return Methods.edit(
                reader,
                (method, out) -> {
                    Hooks hooks = new Hooks(method, hasFrames);
                    if (isTooLarge.test(method.name + method.desc)) {
                        hooks.giveUp();
                    } else {
                        new MethodInstrumenter(method, hooks, declarations, caller).run();
                    }
                    method.accept(out);
                });
    }
}
