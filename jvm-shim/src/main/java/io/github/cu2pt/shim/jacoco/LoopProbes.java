package io.github.cu2pt.shim.jacoco;

import io.github.cu2pt.shim.instrument.Frames;

import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Has each probe of a tight loop stored once in a call, behind a local flag. With a store in every
 * round the JIT cannot unroll the loop, which then takes twenty times as long on JDK 8.
 */
final class LoopProbes implements Opcodes {
    private static final int MOST_PROBES = 4;

    /** JaCoCo's probe loads its array, an index and true, and stores. */
    private static final int INSTRUCTIONS_OF_A_PROBE = 4;

    private LoopProbes() {}

    /** For a method that JaCoCo has instrumented, with expanded frames. */
    static void storeOnce(String owner, MethodNode method, boolean hasFrames) {
        AbstractInsnNode[] code = method.instructions.toArray();
        Map<Integer, FrameNode> probes = inTightLoops(method, code);
        if (hasFrames && !probes.isEmpty()) {
            findFrames(owner, method, code, probes);
            probes.values().removeIf(frame -> frame == null);
        }
        int firstFlag = method.maxLocals;
        for (Map.Entry<Integer, FrameNode> probe : probes.entrySet()) {
            int flag = method.maxLocals++;
            LabelNode stored = new LabelNode();
            InsnList before = new InsnList();
            before.add(new VarInsnNode(ILOAD, flag));
            before.add(new JumpInsnNode(IFNE, stored));
            InsnList after = setFlag(flag, ICONST_1);
            after.add(stored);
            if (hasFrames) {
                after.add(probe.getValue());
                // Two frames may not stand at one instruction.
                after.add(new InsnNode(NOP));
            }
            method.instructions.insertBefore(code[probe.getKey()], before);
            method.instructions.insert(code[probe.getKey() + INSTRUCTIONS_OF_A_PROBE - 1], after);
            method.instructions.insert(setFlag(flag, ICONST_0));
        }
        for (int flag = firstFlag; flag < method.maxLocals; flag++) {
            Frames.addLocal(method, flag, INTEGER);
        }
    }

    /** By the index of each probe's first instruction, as yet without a frame. */
    private static Map<Integer, FrameNode> inTightLoops(
            MethodNode method, AbstractInsnNode[] code) {
        Map<Integer, FrameNode> probes = new LinkedHashMap<>();
        int array = -1;
        for (int end = 0; end < code.length; end++) {
            if (array < 0 && code[end].getOpcode() == ASTORE) {
                array = ((VarInsnNode) code[end]).var;
            } else if (code[end] instanceof JumpInsnNode) {
                List<Integer> inLoop = new ArrayList<>();
                for (int at = method.instructions.indexOf(((JumpInsnNode) code[end]).label);
                        at < end;
                        at++) {
                    if (code[at].getOpcode() == ALOAD && ((VarInsnNode) code[at]).var == array) {
                        inLoop.add(at);
                    }
                }
                if (inLoop.size() <= MOST_PROBES) {
                    inLoop.forEach(at -> probes.put(at, null));
                }
            }
        }
        return probes;
    }

    /** A probe in the middle of an expression gets none. */
    private static void findFrames(
            String owner,
            MethodNode method,
            AbstractInsnNode[] code,
            Map<Integer, FrameNode> probes) {
        AnalyzerAdapter types =
                new AnalyzerAdapter(owner, method.access, method.name, method.desc, null);
        for (int at = 0; at < code.length; at++) {
            if (probes.containsKey(at) && types.locals != null && types.stack.isEmpty()) {
                List<Object> locals = new ArrayList<>();
                for (int local = 0; local < types.locals.size(); local++) {
                    Object type = types.locals.get(local);
                    locals.add(type);
                    local += type == LONG || type == DOUBLE ? 1 : 0;
                }
                if (locals.stream().noneMatch(type -> type instanceof Label)) {
                    probes.put(
                            at,
                            new FrameNode(
                                    F_NEW, locals.size(), locals.toArray(), 0, new Object[0]));
                }
            }
            code[at].accept(types);
        }
    }

    private static InsnList setFlag(int flag, int value) {
        InsnList code = new InsnList();
        code.add(new InsnNode(value));
        code.add(new VarInsnNode(ISTORE, flag));
        return code;
    }
}
