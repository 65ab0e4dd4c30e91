package io.github.cu2pt.shim.jacoco;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import io.github.cu2pt.shim.Loaded;
import io.github.cu2pt.shim.runner.Probes;

import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.RuntimeData;
import org.junit.Test;
import org.objectweb.asm.Opcodes;

import java.lang.reflect.Method;
import java.util.Arrays;

public class LoopProbesTest {
    private static boolean[] probes;

    /** Instrumented code asks this for its array, as it asks {@link Probes}. */
    public static final Object RUNTIME =
            new Object() {
                @Override
                public boolean equals(Object message) {
                    Object[] slots = (Object[]) message;
                    slots[0] = probes = new boolean[(Integer) slots[2]];
                    return false;
                }

                @Override
                public int hashCode() {
                    return 0;
                }
            };

    public static class Loops {
        public static long sum(int rounds) {
            long total = 0;
            for (int i = 0; i < rounds; i++) {
                total += (long) (i % 3 == 2 ? Math.abs(total) : 1.5);
            }
            do {
                total += 100 / (rounds - 4);
            } while (--rounds > 3);
            return total;
        }
    }

    private static String hits(byte[] instrumented, int rounds) throws Exception {
        Method sum = Loaded.from(instrumented).getMethod("sum", int.class);
        try {
            return sum.invoke(null, rounds) + Arrays.toString(probes);
        } catch (ReflectiveOperationException thrown) {
            return thrown.getCause().getClass() + Arrays.toString(probes);
        }
    }

    @Test
    public void aPeeledLoopHitsJacocosProbes() throws Exception {
        Instrumenter instrumenter =
                new Instrumenter((id, name, count, code) -> {
                    String self = LoopProbesTest.class.getName().replace('.', '/');
                    code.visitFieldInsn(Opcodes.GETSTATIC, self, "RUNTIME", "Ljava/lang/Object;");
                    RuntimeData.generateAccessCall(id, name, count, code);
                    return 6;
                });
        byte[] plain = instrumenter.instrument(Loaded.bytesOf(Loops.class), "Loops");
        byte[] once = ProbeInserter.finish(plain);
        assertTrue("the loops have copies", once.length > plain.length + 20);
        for (int rounds = 0; rounds < 8; rounds++) {
            assertEquals(hits(plain, rounds), hits(once, rounds));
        }
    }
}
