package io.github.cu2pt.shim.instrument;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodNode;

import java.util.ArrayList;
import java.util.List;

/** Keeps a method's expanded stack map frames right. */
final class Frames implements Opcodes {
    private Frames() {}

    /** Declares a new last local, which the method sets first of all. */
    static void addLocal(MethodNode method, int index, Object type) {
        for (AbstractInsnNode at = method.instructions.getFirst(); at != null; at = at.getNext()) {
            if (at instanceof FrameNode) {
                List<Object> locals = new ArrayList<>(((FrameNode) at).local);
                int size = 0;
                for (Object local : locals) {
                    size += local == LONG || local == DOUBLE ? 2 : 1;
                }
                for (; size < index; size++) {
                    locals.add(TOP);
                }
                locals.add(type);
                ((FrameNode) at).local = locals;
            }
        }
    }
}
