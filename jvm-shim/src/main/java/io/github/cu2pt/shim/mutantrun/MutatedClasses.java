package io.github.cu2pt.shim.mutantrun;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts the classes with mutants in place of the originals, as they are loaded. */
final class MutatedClasses implements ClassFileTransformer {
    private final Map<String, byte[]> originals = new HashMap<>();
    private final Map<String, byte[]> mutated = new HashMap<>();

    /**
     * @param versions folders of classes with mutants, of which the first that has a class counts
     */
    MutatedClasses(List<String> names, String originalFolder, List<String> versions)
            throws IOException {
        for (String name : names) {
            originals.put(name, Files.readAllBytes(Paths.get(originalFolder, name + ".class")));
            for (String version : versions) {
                Path file = Paths.get(version, name + ".class");
                if (!mutated.containsKey(name) && Files.exists(file)) {
                    mutated.put(name, Files.readAllBytes(file));
                }
            }
        }
    }

    @Override
    public byte[] transform(
            ClassLoader loader,
            String name,
            Class<?> redefined,
            ProtectionDomain domain,
            byte[] bytes) {
        return Arrays.equals(bytes, originals.get(name)) ? mutated.get(name) : null;
    }

    /** EvoSuite's loader would otherwise make a switch of its own, which nobody turns. */
    @SuppressWarnings("unchecked")
    static void hideSwitchFromEvoSuite() throws ReflectiveOperationException {
        try {
            Class<?> list = Class.forName("org.evosuite.runtime.instrumentation.ExcludedClasses");
            ((Collection<String>) list.getField("excludedClasses").get(null))
                    .add(ActiveMutant.class.getPackage().getName());
        } catch (ClassNotFoundException withoutEvoSuite) {
            return;
        }
    }
}
