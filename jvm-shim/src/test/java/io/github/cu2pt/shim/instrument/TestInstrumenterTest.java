package io.github.cu2pt.shim.instrument;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import io.github.cu2pt.shim.Loaded;
import io.github.cu2pt.shim.record.Names;
import io.github.cu2pt.shim.record.Recording;
import io.github.cu2pt.shim.wire.Outgoing;

import org.junit.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.LongUnaryOperator;

public class TestInstrumenterTest implements Opcodes {
    /** Much of what javac can do to the stack. */
    public static class Sample implements Callable<String> {
        long total;

        @Override
        public String call() {
            long[] numbers = {1, 2, Math.abs(-3L)};
            LongUnaryOperator twice = number -> number << numbers[0];
            StringBuilder text = new StringBuilder(total == 0 ? "a" : "b");
            for (int i = 0; i < numbers.length; i++) {
                total += numbers[i] += twice.applyAsLong(i);
                switch (i) {
                    case 1:
                        continue;
                    default:
                        text.append(numbers[i] > 2.5 && text instanceof CharSequence);
                }
            }
            try {
                synchronized (text) {
                    Integer.parseInt("x");
                }
            } catch (IllegalStateException | NumberFormatException problem) {
                text.append(problem.getStackTrace()[3].getMethodName());
            } finally {
                text.append((char) ('a' + total % 26));
            }
            return text + " " + total + Arrays.toString(numbers);
        }
    }

    private static Class<?> instrumented(byte[] bytes) throws Exception {
        File tests =
                new File(Sample.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        return Loaded.from(
                TestInstrumenter.instrument(
                        bytes, new Declarations(tests, Sample.class.getClassLoader())));
    }

    @Test
    public void aRecordedTestDoesWhatItDidBefore() throws Exception {
        Callable<?> copy =
                (Callable<?>)
                        instrumented(Loaded.bytesOf(Sample.class)).getConstructor().newInstance();
        Recording.begin(new Outgoing("record"));
        Object result = copy.call();
        assertNotNull(Recording.end());
        assertEquals(new Sample().call(), result);
        List<String> names = Names.takeNew();
        assertTrue(names.toString(), names.contains("static.java/lang/Math.abs.(J)J.Sample"));
        assertTrue(names.toString(), names.contains("java.lang.NumberFormatException"));
    }

    @Test
    public void aMethodWithoutRoomForHooksRunsAndLeavesNoRecord() throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V1_8, ACC_PUBLIC, "Large", null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "()I", null, null);
        code.visitInsn(ICONST_M1);
        for (int i = 0; i < 10_000; i++) {
            code.visitMethodInsn(INVOKESTATIC, "java/lang/Math", "abs", "(I)I", false);
        }
        code.visitInsn(IRETURN);
        code.visitMaxs(0, 0);
        Class<?> large = instrumented(writer.toByteArray());
        Recording.begin(new Outgoing("record"));
        assertEquals(1, large.getMethod("run").invoke(null));
        assertNull(Recording.end());
    }
}
