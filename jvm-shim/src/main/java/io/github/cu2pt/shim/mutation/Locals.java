package io.github.cu2pt.shim.mutation;

import org.pitest.reloc.asm.Opcodes;
import org.pitest.reloc.asm.tree.AbstractInsnNode;
import org.pitest.reloc.asm.tree.IincInsnNode;
import org.pitest.reloc.asm.tree.InsnList;
import org.pitest.reloc.asm.tree.JumpInsnNode;
import org.pitest.reloc.asm.tree.LocalVariableNode;
import org.pitest.reloc.asm.tree.LookupSwitchInsnNode;
import org.pitest.reloc.asm.tree.MethodNode;
import org.pitest.reloc.asm.tree.TableSwitchInsnNode;
import org.pitest.reloc.asm.tree.TryCatchBlockNode;
import org.pitest.reloc.asm.tree.VarInsnNode;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/** What a method does with its local variables. */
final class Locals implements Opcodes {
    private Locals() {}

    static String nameOf(MethodNode method, AbstractInsnNode use, int slot) {
        for (LocalVariableNode local : method.localVariables) {
            if (local.index == slot && isBetween(method, use, local.start, local.end)) {
                return local.name;
            }
        }
        return "local" + slot;
    }

    /** Whether some path from an instruction may read the variable before it writes it. */
    static boolean isReadAfter(MethodNode method, AbstractInsnNode start, int slot) {
        BitSet seen = new BitSet();
        Deque<AbstractInsnNode> open = new ArrayDeque<>(successors(method, start));
        while (!open.isEmpty()) {
            AbstractInsnNode next = open.pop();
            int index = method.instructions.indexOf(next);
            if (seen.get(index)) {
                continue;
            }
            seen.set(index);
            boolean usesIt = next instanceof VarInsnNode && ((VarInsnNode) next).var == slot;
            if (usesIt && next.getOpcode() <= ALOAD
                    || next instanceof IincInsnNode && ((IincInsnNode) next).var == slot
                    || next.getOpcode() == RET) {
                return true;
            } else if (!usesIt) {
                open.addAll(successors(method, next));
            }
        }
        return false;
    }

    static boolean fallsThrough(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return opcode != GOTO && opcode != ATHROW && (opcode < TABLESWITCH || opcode > RETURN);
    }

    private static List<AbstractInsnNode> successors(MethodNode method, AbstractInsnNode from) {
        List<AbstractInsnNode> all = new ArrayList<>();
        if (fallsThrough(from) && from.getNext() != null) {
            all.add(from.getNext());
        }
        if (from instanceof JumpInsnNode) {
            all.add(((JumpInsnNode) from).label);
        } else if (from instanceof TableSwitchInsnNode) {
            all.addAll(((TableSwitchInsnNode) from).labels);
            all.add(((TableSwitchInsnNode) from).dflt);
        } else if (from instanceof LookupSwitchInsnNode) {
            all.addAll(((LookupSwitchInsnNode) from).labels);
            all.add(((LookupSwitchInsnNode) from).dflt);
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            if (isBetween(method, from, block.start, block.end)) {
                all.add(block.handler);
            }
        }
        return all;
    }

    private static boolean isBetween(
            MethodNode method, AbstractInsnNode it, AbstractInsnNode start, AbstractInsnNode end) {
        InsnList code = method.instructions;
        return code.indexOf(start) <= code.indexOf(it) && code.indexOf(it) < code.indexOf(end);
    }
}
