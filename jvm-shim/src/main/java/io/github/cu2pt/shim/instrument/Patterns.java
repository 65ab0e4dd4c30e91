package io.github.cu2pt.shim.instrument;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

import java.util.HashSet;
import java.util.Set;

/** Recognises what javac makes of a few constructs. */
final class Patterns implements Opcodes {
    private static final int LONGEST_FAILURE = 100;

    private Patterns() {}

    /** The first real instruction after this one, or null. */
    static AbstractInsnNode next(AbstractInsnNode instruction) {
        AbstractInsnNode next = instruction.getNext();
        while (next != null && next.getOpcode() < 0) {
            next = next.getNext();
        }
        return next;
    }

    /** If the jump only turns its condition into a boolean, the label at which that is ready. */
    static LabelNode endOfCondition(JumpInsnNode jump) {
        AbstractInsnNode first = jump.getNext();
        while (first.getOpcode() < 0 && !(first instanceof FrameNode)) {
            first = first.getNext();
        }
        if (!isFlag(first) || next(first).getOpcode() != GOTO) {
            return null;
        }
        JumpInsnNode over = (JumpInsnNode) next(first);
        AbstractInsnNode second = next(over);
        boolean fits =
                isFlag(second) && second == next(jump.label) && next(second) == next(over.label);
        return fits ? over.label : null;
    }

    /** Whether the test fails if this try block ends without an exception. */
    static boolean mustThrow(TryCatchBlockNode block) {
        return failsAtEnd(block) || failsWithin(block);
    }

    /** DSpot adds calls after the failure, which no path reaches. */
    private static boolean failsWithin(TryCatchBlockNode block) {
        Set<AbstractInsnNode> passed = new HashSet<>();
        Set<AbstractInsnNode> targets = new HashSet<>();
        for (AbstractInsnNode at = block.start; at != null && at != block.end; at = at.getNext()) {
            passed.add(at);
            if (at instanceof JumpInsnNode) {
                targets.add(((JumpInsnNode) at).label);
            } else if (at.getOpcode() >= TABLESWITCH && at.getOpcode() <= RETURN) {
                return false;
            } else if (at instanceof MethodInsnNode
                    && ((MethodInsnNode) at).name.equals("fail")
                    && ((MethodInsnNode) at).owner.startsWith("org/junit/")
                    && passed.containsAll(targets)) {
                return true;
            }
        }
        return false;
    }

    private static boolean failsAtEnd(TryCatchBlockNode block) {
        AbstractInsnNode last = block.end;
        while (last.getOpcode() < 0 && last != block.start) {
            last = last.getPrevious();
        }
        if (last.getOpcode() == POP) {
            last = last.getPrevious();
        }
        AbstractInsnNode at = last;
        for (int left = LONGEST_FAILURE; left > 0 && at != null; left--) {
            int opcode = at.getOpcode();
            if (opcode == ATHROW
                    || at instanceof MethodInsnNode
                            && ((MethodInsnNode) at).name.startsWith("fail")) {
                return true;
            } else if (opcode == GOTO) {
                at = next(((JumpInsnNode) at).label);
            } else if (at instanceof JumpInsnNode
                    || opcode >= TABLESWITCH && opcode <= RETURN
                    || at != last
                            && at instanceof MethodInsnNode
                            && !wordsFailure((MethodInsnNode) at)) {
                return false;
            } else {
                at = next(at);
            }
        }
        return false;
    }

    /** The class in {@code @Test(expected = ...)}, or null. */
    static String expectedException(MethodNode method) {
        AnnotationNode test = annotation(method, "Lorg/junit/Test;");
        int at = test == null || test.values == null ? -1 : test.values.indexOf("expected");
        return at < 0 ? null : ((Type) test.values.get(at + 1)).getInternalName();
    }

    /** Null if the method has none of this type. */
    static AnnotationNode annotation(MethodNode method, String descriptor) {
        if (method.visibleAnnotations != null) {
            for (AnnotationNode annotation : method.visibleAnnotations) {
                if (annotation.desc.equals(descriptor)) {
                    return annotation;
                }
            }
        }
        return null;
    }

    private static boolean wordsFailure(MethodInsnNode call) {
        return call.owner.startsWith("java/lang/");
    }

    private static boolean isFlag(AbstractInsnNode instruction) {
        return instruction != null
                && (instruction.getOpcode() == ICONST_0 || instruction.getOpcode() == ICONST_1);
    }
}
