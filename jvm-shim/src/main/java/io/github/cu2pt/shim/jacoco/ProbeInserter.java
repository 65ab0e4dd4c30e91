package io.github.cu2pt.shim.jacoco;

import io.github.cu2pt.shim.instrument.Methods;

import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.internal.instr.InstrSupport;
import org.jacoco.core.runtime.IExecutionDataAccessorGenerator;
import org.jacoco.core.runtime.RuntimeData;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

import java.io.IOException;

/**
 * Adds JaCoCo's probes to a class. The added code names only JDK classes and finds the runner by
 * reflection, so it works in any module and under any class loader.
 */
public final class ProbeInserter {
    private static final String PROBES = "io.github.cu2pt.shim.runner.Probes";

    private ProbeInserter() {}

    /**
     * Returns the instrumented class, the name of its source file, and the method name and line of
     * each probe. Only JDK types can leave this class's loader.
     */
    public static Object[] instrument(byte[] original, String key) throws IOException {
        ProbeMap map = ProbeMap.of(original);
        IExecutionDataAccessorGenerator accessor =
                new IExecutionDataAccessorGenerator() {
                    @Override
                    public int generateDataAccessor(
                            long classId, String name, int probes, MethodVisitor code) {
                        pushRunner(code);
                        RuntimeData.generateAccessCall(classId, key, probes, code);
                        return 6;
                    }
                };
        byte[] instrumented = new Instrumenter(accessor).instrument(original, key);
        return new Object[] {finish(instrumented), map.sourceFile, map.methods, map.lines};
    }

    /**
     * What JaCoCo has instrumented gets quicker loops, and an initialiser that announces itself.
     */
    static byte[] finish(byte[] bytes) {
        ClassReader reader = InstrSupport.classReaderFor(bytes);
        return Methods.edit(
                reader,
                (method, out) -> {
                    LoopProbes.peel(method);
                    method.accept(
                            method.name.equals("<clinit>")
                                    ? new Announcer(out, reader.getClassName())
                                    : out);
                });
    }

    private static void pushRunner(MethodVisitor code) {
        String loader = "java/lang/ClassLoader";
        String field = "java/lang/reflect/Field";
        code.visitMethodInsn(
                Opcodes.INVOKESTATIC, loader, "getSystemClassLoader", "()L" + loader + ";", false);
        code.visitLdcInsn(PROBES);
        call(code, loader, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
        code.visitLdcInsn("INSTANCE");
        call(code, "java/lang/Class", "getField", "(Ljava/lang/String;)L" + field + ";");
        code.visitInsn(Opcodes.ACONST_NULL);
        call(code, field, "get", "(Ljava/lang/Object;)Ljava/lang/Object;");
    }

    private static void call(MethodVisitor code, String owner, String name, String type) {
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, name, type, false);
    }

    /** What a static initialiser covers must not be credited to whichever test comes first. */
    private static final class Announcer extends MethodVisitor {
        private final String className;

        Announcer(MethodVisitor code, String className) {
            super(InstrSupport.ASM_API_VERSION, code);
            this.className = className;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            pushRunner(mv);
            mv.visitFieldInsn(
                    Opcodes.GETSTATIC, "java/lang/Boolean", "TRUE", "Ljava/lang/Boolean;");
            announce();
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == Opcodes.RETURN) {
                pushRunner(mv);
                mv.visitLdcInsn(className);
                announce();
            }
            super.visitInsn(opcode);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            super.visitMaxs(stack + 2, locals);
        }

        private void announce() {
            call(mv, "java/lang/Object", "equals", "(Ljava/lang/Object;)Z");
            mv.visitInsn(Opcodes.POP);
        }
    }
}
