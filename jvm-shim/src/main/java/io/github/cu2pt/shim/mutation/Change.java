package io.github.cu2pt.shim.mutation;

import org.pitest.reloc.asm.Opcodes;
import org.pitest.reloc.asm.tree.AbstractInsnNode;
import org.pitest.reloc.asm.tree.FieldInsnNode;
import org.pitest.reloc.asm.tree.IincInsnNode;
import org.pitest.reloc.asm.tree.InsnList;
import org.pitest.reloc.asm.tree.IntInsnNode;
import org.pitest.reloc.asm.tree.JumpInsnNode;
import org.pitest.reloc.asm.tree.LdcInsnNode;
import org.pitest.reloc.asm.tree.VarInsnNode;

import java.util.ArrayList;
import java.util.List;

/** One mutant: the code that runs in place of one instruction. */
final class Change implements Opcodes {
    /** Bits for a comparison whose left side is less, equal and greater. */
    private static final int ALWAYS = 0b111;

    /**
     * When the jumps for ==, !=, &lt;, &gt;=, &gt; and &lt;= are taken, in the order of their
     * opcodes.
     */
    private static final int[] TAKEN = {0b010, 0b101, 0b001, 0b110, 0b100, 0b011};

    final String description;
    final InsnList code = new InsnList();

    Change(String description, AbstractInsnNode... instructions) {
        this.description = description;
        for (AbstractInsnNode instruction : instructions) {
            code.add(instruction);
        }
    }

    static boolean isComparison(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return opcode >= IFEQ && opcode <= IF_ACMPNE || opcode == IFNULL || opcode == IFNONNULL;
    }

    /** The number that an instruction pushes, or null. */
    static Number constantOf(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode >= ICONST_M1 && opcode <= ICONST_5) {
            return opcode - ICONST_0;
        } else if (opcode == LCONST_0 || opcode == LCONST_1) {
            return (long) (opcode - LCONST_0);
        } else if (opcode >= FCONST_0 && opcode <= FCONST_2) {
            return (float) (opcode - FCONST_0);
        } else if (opcode == DCONST_0 || opcode == DCONST_1) {
            return (double) (opcode - DCONST_0);
        } else if (opcode == BIPUSH || opcode == SIPUSH) {
            return ((IntInsnNode) instruction).operand;
        }
        Object loaded = opcode == LDC ? ((LdcInsnNode) instruction).cst : null;
        return loaded instanceof Number ? (Number) loaded : null;
    }

    /**
     * The results of a comparison for which this mutant takes the other branch, as bits. A test
     * that has none of them cannot kill it. Any other instruction has one result.
     */
    int differsFrom(AbstractInsnNode original) {
        return isComparison(original) ? taken(original) ^ taken(code.getLast()) : 1;
    }

    /** Equal for two mutants of one instruction that do the same. */
    Object effect() {
        List<Object> parts = new ArrayList<>();
        for (AbstractInsnNode instruction : code) {
            parts.add(effectOf(instruction));
        }
        return parts;
    }

    /** Whether it only makes {@code return 0} return 0, or the like. */
    boolean returnsTheSameAs(AbstractInsnNode original) {
        return original.getOpcode() >= IRETURN
                && original.getOpcode() <= ARETURN
                && code.size() == 3
                && (code.getFirst().getOpcode() == POP || code.getFirst().getOpcode() == POP2)
                && effectOf(code.get(1)).equals(effectOf(original.getPrevious()));
    }

    private static Object effectOf(AbstractInsnNode instruction) {
        Number constant = constantOf(instruction);
        int opcode = instruction.getOpcode();
        if (constant != null) {
            return constant;
        } else if (instruction instanceof VarInsnNode) {
            return opcode + " " + ((VarInsnNode) instruction).var;
        } else if (instruction instanceof IincInsnNode) {
            return opcode + " " + ((IincInsnNode) instruction).incr;
        }
        // A mutant jumps to the original's target, and uses the original's field.
        boolean isKnownByOpcode =
                instruction.getType() == AbstractInsnNode.INSN
                        || instruction instanceof JumpInsnNode
                        || instruction instanceof FieldInsnNode;
        return isKnownByOpcode ? String.valueOf(opcode) : instruction;
    }

    private static int taken(AbstractInsnNode last) {
        int opcode = last.getOpcode();
        if (opcode >= IFEQ && opcode <= IF_ACMPNE) {
            return TAKEN[(opcode - IFEQ) % TAKEN.length];
        } else if (opcode == IFNULL || opcode == IFNONNULL) {
            return TAKEN[opcode - IFNULL];
        }
        return opcode == GOTO ? ALWAYS : 0;
    }
}
