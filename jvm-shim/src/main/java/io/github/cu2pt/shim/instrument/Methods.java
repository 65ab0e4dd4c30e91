package io.github.cu2pt.shim.instrument;

import org.jacoco.core.internal.instr.InstrSupport;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

import java.util.function.BiConsumer;

/** Copies a class, with a change to each method that has code. */
public final class Methods {
    private Methods() {}

    /** {@code edit} gets a method with expanded frames, and must hand it on to the visitor. */
    public static byte[] edit(ClassReader reader, BiConsumer<MethodNode, MethodVisitor> edit) {
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(
                new ClassVisitor(InstrSupport.ASM_API_VERSION, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String type, String generic, String[] thrown) {
                        MethodVisitor out = super.visitMethod(access, name, type, generic, thrown);
                        if ((access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) != 0) {
                            return out;
                        }
                        return new MethodNode(api, access, name, type, generic, thrown) {
                            @Override
                            public void visitEnd() {
                                edit.accept(this, out);
                            }
                        };
                    }
                },
                ClassReader.EXPAND_FRAMES);
        return writer.toByteArray();
    }
}
