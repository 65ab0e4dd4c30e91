package io.github.cu2pt.shim.instrument;

import org.jacoco.core.internal.InputStreams;
import org.jacoco.core.internal.instr.InstrSupport;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the class that declares a member, from class files, without loading any class. */
final class Declarations {
    private final File testClasses;
    private final ClassLoader loader;
    private final Map<String, ClassNode> classes = new ConcurrentHashMap<>();
    private final Map<String, Boolean> areTests = new ConcurrentHashMap<>();
    private final Map<String, Boolean> testMethods = new ConcurrentHashMap<>();

    Declarations(File testClasses, ClassLoader loader) {
        this.testClasses = testClasses;
        this.loader = loader;
    }

    boolean isTestClass(String name) {
        Boolean isTest = areTests.get(name);
        if (isTest == null) {
            isTest = new File(testClasses, name + ".class").isFile();
            areTests.put(name, isTest);
        }
        return isTest;
    }

    boolean isTestMethod(String owner, String name, String descriptor) {
        if (!isTestClass(owner)) {
            return false;
        }
        String key = owner + '.' + name + descriptor;
        Boolean isTest = testMethods.get(key);
        if (isTest == null) {
            isTest = false;
            for (MethodNode method : read(owner).methods) {
                isTest |= method.name.equals(name) && method.desc.equals(descriptor);
            }
            for (String parent : parentsOf(owner)) {
                isTest |= isTestMethod(parent, name, descriptor);
            }
            testMethods.put(key, isTest);
        }
        return isTest;
    }

    /** The class itself or, for one of the tests, its nearest superclass in other code. */
    String outsideTests(String name) {
        return isTestClass(name) ? outsideTests(read(name).superName) : name;
    }

    /** Null if it cannot be found. */
    String ownerOfField(String owner, String name) {
        if (field(owner, name) != null) {
            return owner;
        }
        for (String parent : parentsOf(owner)) {
            String found = ownerOfField(parent, name);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** Null unless that very class declares it. */
    FieldNode field(String owner, String name) {
        for (FieldNode field : read(owner).fields) {
            if (field.name.equals(name)) {
                return field;
            }
        }
        return null;
    }

    private List<String> parentsOf(String name) {
        List<String> parents = new ArrayList<>(read(name).interfaces);
        if (read(name).superName != null) {
            parents.add(read(name).superName);
        }
        return parents;
    }

    /** A class that has no file has no members. */
    private ClassNode read(String name) {
        ClassNode node = classes.get(name);
        if (node == null) {
            node = new ClassNode();
            try (InputStream file = loader.getResourceAsStream(name + ".class")) {
                if (file != null) {
                    InstrSupport.classReaderFor(InputStreams.readFully(file))
                            .accept(node, ClassReader.SKIP_CODE);
                }
            } catch (IOException problem) {
                throw new UncheckedIOException(problem);
            }
            classes.put(name, node);
        }
        return node;
    }
}
