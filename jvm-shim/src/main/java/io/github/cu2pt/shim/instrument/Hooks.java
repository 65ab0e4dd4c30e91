package io.github.cu2pt.shim.instrument;

import io.github.cu2pt.shim.record.Frame;
import io.github.cu2pt.shim.record.Hook;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Writes the code that talks to a method's {@link Frame}, which it keeps in one more local. */
final class Hooks implements Opcodes {
    private static final String RECORDER = "io/github/cu2pt/shim/record/Recorder";
    private static final String CONSUMER = "java/util/function/ObjIntConsumer";

    /** By {@link Type#getSort}. */
    private static final String[] BOXES = {
        null,
        "java/lang/Boolean",
        "java/lang/Character",
        "java/lang/Byte",
        "java/lang/Short",
        "java/lang/Integer",
        "java/lang/Float",
        "java/lang/Long",
        "java/lang/Double"
    };

    private static final String[] BOXINGS = new String[BOXES.length];

    static {
        for (int sort = 1; sort < BOXES.length; sort++) {
            BOXINGS[sort] = "(" + "VZCBSIFJD".charAt(sort) + ")L" + BOXES[sort] + ";";
        }
    }

    private final MethodNode method;
    private final boolean hasFrames;
    private final int frame;
    private final InsnList code = new InsnList();

    Hooks(MethodNode method, boolean hasFrames) {
        this.method = method;
        this.hasFrames = hasFrames;
        frame = method.maxLocals++;
        method.maxStack += 8;
    }

    static boolean isBox(String name) {
        for (String box : BOXES) {
            if (name.equals(box)) {
                return true;
            }
        }
        return false;
    }

    /** Puts the code so far ahead of an instruction. */
    void before(AbstractInsnNode instruction) {
        method.instructions.insertBefore(instruction, code);
    }

    void after(AbstractInsnNode instruction) {
        method.instructions.insert(instruction, code);
    }

    /** A hook with a text, or with no value. */
    Hooks say(Hook hook, String text, int slot) {
        code.add(new VarInsnNode(ALOAD, frame));
        code.add(text == null ? new InsnNode(ACONST_NULL) : new LdcInsnNode(text));
        return send(hook, slot);
    }

    Hooks copy(int from, int to) {
        code.add(new VarInsnNode(ALOAD, frame));
        push(from);
        box(Type.INT_TYPE);
        return send(Hook.COPY, to);
    }

    /** A hook with the value on top of the stack, which stays there. */
    Hooks show(Hook hook, Type type, int slot) {
        code.add(new InsnNode(type.getSize() == 2 ? DUP2 : DUP));
        box(type);
        code.add(new VarInsnNode(ALOAD, frame));
        code.add(new InsnNode(SWAP));
        return send(hook, slot);
    }

    /**
     * Shows these values from the top of the stack as operands. A negative slot passes one over.
     */
    Hooks operands(Type[] types, int[] slots) {
        int[] locals = new int[types.length];
        int free = frame + 1;
        for (int i = types.length - 1; i > 0; i--) {
            locals[i] = free;
            free += types[i].getSize();
            code.add(new VarInsnNode(types[i].getOpcode(ISTORE), locals[i]));
        }
        method.maxLocals = Math.max(method.maxLocals, free);
        for (int i = 0; i < types.length; i++) {
            if (i > 0) {
                code.add(new VarInsnNode(types[i].getOpcode(ILOAD), locals[i]));
            }
            if (i > 0 && types[i].getSort() >= Type.ARRAY) {
                // A test may wait for the object to be collected.
                code.add(new InsnNode(ACONST_NULL));
                code.add(new VarInsnNode(ASTORE, locals[i]));
            }
            if (slots[i] >= 0) {
                show(Hook.OPERAND, types[i], slots[i]);
            }
        }
        return this;
    }

    /** Leaves the method as it is, and spoils the record of each test that runs it. */
    void giveUp() {
        if (method.name.equals(Frame.INITIALISER)) {
            return;
        }
        enter(Frame.TOO_LARGE);
        code.add(new InsnNode(POP));
        method.instructions.insert(code);
    }

    /** Puts the code so far in a handler for all that would leave the method. */
    void catchAll() {
        LabelNode start = new LabelNode();
        LabelNode handler = new LabelNode();
        method.instructions.insert(start);
        method.instructions.add(handler);
        if (hasFrames) {
            Object[] thrown = {"java/lang/Throwable"};
            method.instructions.add(new FrameNode(F_NEW, 0, new Object[0], 1, thrown));
        }
        code.add(new InsnNode(ATHROW));
        method.instructions.add(code);
        method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    }

    /** Has the method get its frame first of all. */
    void finish(int slots) {
        enter(slots);
        code.add(new VarInsnNode(ASTORE, frame));
        method.instructions.insert(code);
        Frames.addLocal(method, frame, CONSUMER);
    }

    private void enter(int slots) {
        int first = (method.access & ACC_STATIC) == 0 ? 2 : 1;
        int end = first + (Type.getArgumentsAndReturnSizes(method.desc) >> 2) - 1;
        String name = end == first ? "" : method.name + method.desc;
        name = method.name.equals(Frame.INITIALISER) ? Frame.INITIALISER : name;
        code.add(new LdcInsnNode(name));
        push(first);
        push(end);
        push(slots);
        invoke(INVOKESTATIC, RECORDER, "enter", "(Ljava/lang/String;III)L" + CONSUMER + ";");
    }

    private Hooks send(Hook hook, int slot) {
        push(hook.with(slot));
        invoke(INVOKEINTERFACE, CONSUMER, "accept", "(Ljava/lang/Object;I)V");
        return this;
    }

    private void box(Type type) {
        if (type.getSort() < Type.ARRAY) {
            invoke(INVOKESTATIC, BOXES[type.getSort()], "valueOf", BOXINGS[type.getSort()]);
        }
    }

    private void invoke(int opcode, String owner, String name, String descriptor) {
        code.add(new MethodInsnNode(opcode, owner, name, descriptor));
    }

    private void push(int number) {
        if (number >= -1 && number <= 5) {
            code.add(new InsnNode(ICONST_0 + number));
        } else if (number <= Short.MAX_VALUE) {
            code.add(new IntInsnNode(number <= Byte.MAX_VALUE ? BIPUSH : SIPUSH, number));
        } else {
            code.add(new LdcInsnNode(number));
        }
    }
}
