package io.github.cu2pt.shim.mutation;

import io.github.cu2pt.shim.wire.Incoming;
import io.github.cu2pt.shim.wire.Outgoing;
import io.github.cu2pt.shim.wire.Support;

import org.pitest.bytecode.FrameOptions;
import org.pitest.classinfo.ComputeClassWriter;
import org.pitest.reloc.asm.ClassReader;
import org.pitest.reloc.asm.ClassWriter;
import org.pitest.reloc.asm.Opcodes;
import org.pitest.reloc.asm.tree.ClassNode;
import org.pitest.reloc.asm.tree.MethodNode;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes all mutants of a class into the class itself, each behind a switch. Changing the mutant
 * then costs nothing, and works in any class loader. A method that would grow too large has its
 * mutants dealt out over several versions of the class.
 *
 * <p>It reads one request, and writes a message for each class to a file. It runs no user's code.
 */
public final class MutantWriter {
    /** Leaves room below the JVM's limit of 64 KB for EvoSuite, which adds code of its own. */
    private static final int BYTES_ADDED_TO_A_METHOD = 24_000;

    private static final int MAJOR_VERSION_OFFSET = 6;

    private final ClassLoader classPath;
    private final Map<String, String> commonSuperclasses = new HashMap<>();
    private int sitesNumbered;

    private MutantWriter(ClassLoader classPath) {
        this.classPath = classPath;
    }

    public static void main(String[] arguments) throws IOException {
        Incoming request = Incoming.read(new DataInputStream(System.in));
        try (OutputStream answer =
                new BufferedOutputStream(Files.newOutputStream(Paths.get(request.text())))) {
            MutantWriter writer = new MutantWriter(Support.isolatedLoader(request.texts()));
            for (int left = request.number(); left > 0; left--) {
                writer.answer(request.bytes()).writeTo(answer);
            }
        }
    }

    private Outgoing answer(byte[] original) {
        try {
            return mutate(original);
        } catch (RuntimeException | StackOverflowError problem) {
            return new Outgoing("failed").text(problem.toString());
        }
    }

    private Outgoing mutate(byte[] original) {
        Version first = new Version(original);
        Outgoing answer = new Outgoing("mutated").number(first.sites.size());
        for (int i = 0; i < first.sites.size(); i++) {
            Site site = first.sites.get(i);
            answer.text(site.method.name).number(site.line).number(first.numbers.get(i));
            answer.number(site.numbersTaken())
                    .number(first.versions.get(i))
                    .number(site.changes.size());
            for (Change change : site.changes) {
                answer.text(change.description).number(change.differsFrom(site.instruction));
            }
        }
        int count = 1 + first.versions.stream().mapToInt(it -> it).max().orElse(0);
        answer.number(count);
        for (int version = 0; version < count; version++) {
            answer.bytes((version == 0 ? first : new Version(original)).write(version));
        }
        sitesNumbered = first.nextNumber;
        return answer.number(sitesNumbered);
    }

    private Optional<byte[]> classBytes(String name) {
        URL resource = classPath.getResource(name.replace('.', '/') + ".class");
        try {
            return resource == null
                    ? Optional.empty()
                    : Optional.of(readable(Support.read(resource)));
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    /** PIT's ASM refuses a class of a later Java by its number alone. */
    private static byte[] readable(byte[] original) {
        ByteBuffer copy = ByteBuffer.wrap(original.clone());
        short version = (short) Math.min(copy.getShort(MAJOR_VERSION_OFFSET), Opcodes.V23);
        return copy.putShort(MAJOR_VERSION_OFFSET, version).array();
    }

    /** A class with its sites, which can be written once. */
    private final class Version {
        final List<Site> sites = new ArrayList<>();
        final List<Integer> numbers = new ArrayList<>();
        final List<Integer> versions = new ArrayList<>();
        int nextNumber = sitesNumbered;
        private final ClassNode type = new ClassNode();
        private final byte[] original;

        Version(byte[] original) {
            this.original = original;
            new ClassReader(readable(original)).accept(type, ClassReader.SKIP_FRAMES);
            for (MethodNode method : type.methods) {
                int added = 0;
                for (Site site : Site.in(type, method)) {
                    sites.add(site);
                    numbers.add(nextNumber);
                    versions.add(added / BYTES_ADDED_TO_A_METHOD);
                    nextNumber += site.numbersTaken();
                    added += site.size();
                }
            }
        }

        byte[] write(int version) {
            for (int i = 0; i < sites.size(); i++) {
                sites.get(i).insert(numbers.get(i), versions.get(i) == version);
            }
            ClassWriter writer =
                    new ComputeClassWriter(
                            MutantWriter.this::classBytes,
                            commonSuperclasses,
                            FrameOptions.pickFlags(original));
            type.accept(writer);
            byte[] bytes = writer.toByteArray();
            System.arraycopy(original, MAJOR_VERSION_OFFSET, bytes, MAJOR_VERSION_OFFSET, 2);
            return bytes;
        }
    }
}
