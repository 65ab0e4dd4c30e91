package io.github.cu2pt.shim.jacoco;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Has a short loop go on, after one whole round, in a copy without the probes that each round hits.
 * With those stores the JIT cannot unroll the loop, which then takes twenty times as long on JDK 8.
 */
final class LoopProbes implements Opcodes {
    private static final int LONGEST_LOOP = 60;

    /** A longer method could grow past what the JIT compiles. */
    private static final int LONGEST_METHOD = 1000;

    /** JaCoCo's probe loads its array, an index and true, and stores. */
    private static final int INSTRUCTIONS_OF_A_PROBE = 4;

    private final MethodNode method;
    private final AbstractInsnNode[] code;

    /** For each instruction, the index that it jumps to, or -1. */
    private final int[] targets;

    private final Map<LabelNode, Integer> labels = new HashMap<>();
    private int localOfProbes = -1;
    private boolean hasSwitch;

    private LoopProbes(MethodNode method) {
        this.method = method;
        code = method.instructions.toArray();
        targets = new int[code.length];
        for (int at = 0; at < code.length; at++) {
            AbstractInsnNode next = code[at];
            targets[at] =
                    next instanceof JumpInsnNode
                            ? method.instructions.indexOf(((JumpInsnNode) next).label)
                            : -1;
            hasSwitch |=
                    next instanceof TableSwitchInsnNode || next instanceof LookupSwitchInsnNode;
            if (next instanceof LabelNode) {
                labels.put((LabelNode) next, at);
            } else if (localOfProbes < 0 && next.getOpcode() == ASTORE) {
                localOfProbes = ((VarInsnNode) next).var;
            }
        }
    }

    /** For a method that JaCoCo has instrumented, with expanded frames. */
    static void peel(MethodNode method) {
        if (method.instructions.size() <= LONGEST_METHOD) {
            LoopProbes loops = new LoopProbes(method);
            for (int end = 0; end < loops.code.length && !loops.hasSwitch; end++) {
                if (loops.endsSimpleLoop(end)) {
                    loops.peel(loops.targets[end], end);
                }
            }
        }
    }

    /**
     * One that is entered only at its start, and holds neither another loop nor an end of a try
     * block.
     */
    private boolean endsSimpleLoop(int end) {
        int start = targets[end];
        if (code[end].getOpcode() != GOTO || start > end || end - start > LONGEST_LOOP) {
            return false;
        }
        for (int at = 0; at < code.length; at++) {
            boolean isInside = at >= start && at < end;
            if (isInside
                    ? targets[at] >= 0 && targets[at] < at
                    : targets[at] > start && targets[at] <= end) {
                return false;
            }
        }
        return method.tryCatchBlocks.stream()
                .flatMap(block ->
                        Stream.of(
                                labels.get(block.end),
                                labels.get(block.handler),
                                labels.get(block.start)))
                .noneMatch(at -> at > start && at <= end);
    }

    private void peel(int start, int end) {
        Map<LabelNode, LabelNode> copies = new HashMap<>();
        labels.forEach((label, at) ->
                copies.put(label, at >= start && at <= end ? new LabelNode() : label));
        InsnList copy = new InsnList();
        // A round may jump over all that comes before this index.
        int certainFrom = start;
        for (int at = start; at <= end; at++) {
            if (targets[at] <= end) {
                certainFrom = Math.max(certainFrom, targets[at]);
            }
            boolean isProbe =
                    code[at].getOpcode() == ALOAD && ((VarInsnNode) code[at]).var == localOfProbes;
            if (isProbe && at >= certainFrom) {
                at += INSTRUCTIONS_OF_A_PROBE - 1;
                // Two frames may not stand at one instruction.
                copy.add(new InsnNode(NOP));
            } else {
                copy.add(code[at].clone(copies));
            }
        }
        ((JumpInsnNode) code[end]).label = copies.get(code[start]);
        method.instructions.insert(code[end], copy);
    }
}
