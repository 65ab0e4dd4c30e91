package io.github.cu2pt.shim.mutation;

import org.pitest.reloc.asm.Opcodes;
import org.pitest.reloc.asm.Type;
import org.pitest.reloc.asm.tree.AbstractInsnNode;
import org.pitest.reloc.asm.tree.FieldInsnNode;
import org.pitest.reloc.asm.tree.InsnList;
import org.pitest.reloc.asm.tree.InsnNode;
import org.pitest.reloc.asm.tree.JumpInsnNode;
import org.pitest.reloc.asm.tree.LabelNode;
import org.pitest.reloc.asm.tree.LdcInsnNode;
import org.pitest.reloc.asm.tree.MethodInsnNode;
import org.pitest.reloc.asm.tree.MethodNode;
import org.pitest.reloc.asm.tree.TypeInsnNode;
import org.pitest.reloc.asm.tree.VarInsnNode;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The operators that PIT had until 1.7: on operands (ABS, UOI), constants (CRCR), arithmetic (AOR,
 * AOD, OBBN), comparisons (ROR) and returned values. Tests that are chosen without them miss many
 * small slips.
 */
final class OperandOperators implements Opcodes {
    private static final String OVERWRITTEN = "io/github/cu2pt/shim/mutantrun/Overwritten";

    /** In the order of the opcodes, such as IADD, LADD, FADD and DADD. */
    private static final Type[] NUMBERS = {
        Type.INT_TYPE, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE
    };

    private static final String[] ARITHMETIC = {"+", "-", "*", "/", "%"};

    /** What the source says, which is the opposite of the jump that javac writes for it. */
    private static final String[] RELATIONS = {"!=", "==", ">=", "<", "<=", ">"};

    private final MethodNode method;
    private final AbstractInsnNode original;
    private final List<Change> changes = new ArrayList<>();

    private OperandOperators(MethodNode method, AbstractInsnNode original) {
        this.method = method;
        this.original = original;
    }

    static List<Change> of(MethodNode method, AbstractInsnNode instruction) {
        OperandOperators operators = new OperandOperators(method, instruction);
        operators.find(instruction.getOpcode());
        return operators.changes;
    }

    private void find(int opcode) {
        Number constant = Change.constantOf(original);
        if (constant != null) {
            constant(constant);
        } else if (opcode >= ILOAD && opcode <= DLOAD) {
            local(NUMBERS[opcode - ILOAD], ((VarInsnNode) original).var);
        } else if (opcode >= IALOAD && opcode <= DALOAD) {
            element(NUMBERS[opcode - IALOAD]);
        } else if (opcode == BALOAD || opcode == SALOAD) {
            element(opcode == BALOAD ? Type.BYTE_TYPE : Type.SHORT_TYPE);
        } else if (opcode == GETFIELD || opcode == GETSTATIC) {
            field((FieldInsnNode) original);
        } else if (opcode >= IADD && opcode <= DREM) {
            arithmetic(NUMBERS[(opcode - IADD) % 4], (opcode - IADD) / 4);
        } else if (opcode >= IAND && opcode <= LOR) {
            oneOperand(NUMBERS[(opcode - IAND) % 2], opcode < IOR ? "&" : "|");
        } else if (opcode >= IFEQ && opcode <= IF_ICMPLE) {
            relation(opcode < IF_ICMPEQ ? IFEQ : IF_ICMPEQ);
        } else if (opcode >= IRETURN && opcode <= ARETURN) {
            returned(opcode);
        }
    }

    private void constant(Number value) {
        Number[] others;
        if (value instanceof Integer) {
            int it = value.intValue();
            others = new Number[] {1, 0, -1, -it, it + 1, it - 1};
        } else if (value instanceof Long) {
            long it = value.longValue();
            others = new Number[] {1L, 0L, -1L, -it, it + 1, it - 1};
        } else if (value instanceof Float) {
            float it = value.floatValue();
            others = new Number[] {1f, 0f, -1f, -it, it + 1, it - 1};
        } else {
            double it = value.doubleValue();
            others = new Number[] {1d, 0d, -1d, -it, it + 1, it - 1};
        }
        for (Number other : others) {
            if (!other.equals(value)) {
                add("Substituted " + value + " with " + other, new LdcInsnNode(other));
            }
        }
    }

    private void local(Type type, int slot) {
        String name = Locals.nameOf(method, original, slot);
        negate(type, name);
        // Changing a variable that is never read again changes nothing.
        boolean isReadAgain = Locals.isReadAfter(method, original, slot);
        for (Step step : Step.values()) {
            if (step.isBefore || isReadAgain) {
                VarInsnNode store = new VarInsnNode(type.getOpcode(ISTORE), slot);
                step(step, name, type, NOP, DUP, store);
            }
        }
    }

    private void element(Type type) {
        negate(type, "element");
        for (Step step : Step.values()) {
            step(step, "element", type, DUP2, DUP_X2, op(type.getOpcode(IASTORE)));
            keepOldValue("element", "I", op(DUP2));
        }
    }

    private void field(FieldInsnNode read) {
        if (read.desc.length() != 1 || !"BSIJFD".contains(read.desc)) {
            return;
        }
        Type type = Type.getType(read.desc);
        boolean isStatic = read.getOpcode() == GETSTATIC;
        negate(type, read.name);
        for (Step step : Step.values()) {
            FieldInsnNode write =
                    new FieldInsnNode(
                            isStatic ? PUTSTATIC : PUTFIELD, read.owner, read.name, read.desc);
            step(step, read.name, type, isStatic ? NOP : DUP, isStatic ? DUP : DUP_X1, write);
            if (!isStatic) {
                keepOldValue("field", "Ljava/lang/String;", op(DUP), new LdcInsnNode(read.name));
            }
        }
    }

    /** Has the last change begin by saying what it will overwrite. */
    private void keepOldValue(String kind, String key, AbstractInsnNode... arguments) {
        InsnList code = new Change("", arguments).code;
        String descriptor = "(Ljava/lang/Object;" + key + ")V";
        code.add(new MethodInsnNode(INVOKESTATIC, OVERWRITTEN, kind, descriptor));
        changes.get(changes.size() - 1).code.insert(code);
    }

    private void negate(Type type, String name) {
        add("Replaced " + name + " with -" + name, copy(), op(type.getOpcode(INEG)), narrow(type));
    }

    /**
     * @param keepAddress copies what the store needs as well as the load
     * @param keepValue copies an int to below that address
     */
    private void step(
            Step step,
            String name,
            Type type,
            int keepAddress,
            int keepValue,
            AbstractInsnNode store) {
        int keep = type.getSize() == 2 ? keepValue + (DUP2 - DUP) : keepValue;
        add(
                "Replaced " + name + " with " + step.text.replace("x", name),
                op(keepAddress),
                copy(),
                op(step.isBefore ? NOP : keep),
                one(type),
                op(type.getOpcode(step.arithmetic)),
                narrow(type),
                op(step.isBefore ? keep : NOP),
                store);
    }

    private void arithmetic(Type type, int operator) {
        for (int other = 0; other < ARITHMETIC.length; other++) {
            if (other != operator) {
                add(
                        "Replaced " + ARITHMETIC[operator] + " with " + ARITHMETIC[other],
                        op(type.getOpcode(IADD + 4 * other)));
            }
        }
        oneOperand(type, ARITHMETIC[operator]);
    }

    private void oneOperand(Type type, String operator) {
        int pop = type.getSize() == 2 ? POP2 : POP;
        int tuck = type.getSize() == 2 ? DUP2_X2 : DUP_X1;
        add("Replaced a " + operator + " b with a", op(pop));
        add("Replaced a " + operator + " b with b", op(tuck), op(pop), op(pop));
    }

    private void relation(int first) {
        int own = original.getOpcode() - first;
        for (int other = 0; other < RELATIONS.length; other++) {
            if (other != own) {
                add(
                        "Replaced " + RELATIONS[own] + " with " + RELATIONS[other],
                        new JumpInsnNode(first + other, ((JumpInsnNode) original).label));
            }
        }
    }

    private void returned(int opcode) {
        LabelNode otherwise = new LabelNode();
        if (opcode == IRETURN) {
            add(
                    "Returned x == 0 ? 1 : 0",
                    new JumpInsnNode(IFEQ, otherwise),
                    op(ICONST_0),
                    copy(),
                    otherwise,
                    op(ICONST_1),
                    copy());
        } else if (opcode == LRETURN) {
            add("Returned x + 1", op(LCONST_1), op(LADD), copy());
        } else if (opcode == ARETURN) {
            String thrown = "java/lang/RuntimeException";
            add(
                    "Returned null, or threw in place of null",
                    new JumpInsnNode(IFNULL, otherwise),
                    op(ACONST_NULL),
                    copy(),
                    otherwise,
                    new TypeInsnNode(NEW, thrown),
                    op(DUP),
                    new MethodInsnNode(INVOKESPECIAL, thrown, "<init>", "()V"),
                    op(ATHROW));
        } else {
            Type type = NUMBERS[opcode - IRETURN];
            AbstractInsnNode negate = op(type.getOpcode(INEG));
            add("Returned -(x + 1)", one(type), op(type.getOpcode(IADD)), negate, copy());
        }
    }

    private void add(String description, AbstractInsnNode... code) {
        Change change = new Change(description);
        for (AbstractInsnNode instruction : code) {
            if (instruction.getOpcode() != NOP) {
                change.code.add(instruction);
            }
        }
        changes.add(change);
    }

    private AbstractInsnNode copy() {
        return original.clone(Collections.emptyMap());
    }

    private static AbstractInsnNode one(Type type) {
        int[] ones = {ICONST_1, LCONST_1, FCONST_1, DCONST_1};
        return op(ones[type.getOpcode(IADD) - IADD]);
    }

    private static AbstractInsnNode narrow(Type type) {
        return op(type.getSort() == Type.BYTE ? I2B : type.getSort() == Type.SHORT ? I2S : NOP);
    }

    private static AbstractInsnNode op(int opcode) {
        return new InsnNode(opcode);
    }

    private enum Step {
        INCREMENT_AFTER("x++", IADD, false),
        DECREMENT_AFTER("x--", ISUB, false),
        INCREMENT_BEFORE("++x", IADD, true),
        DECREMENT_BEFORE("--x", ISUB, true);

        final String text;
        final int arithmetic;
        final boolean isBefore;

        Step(String text, int arithmetic, boolean isBefore) {
            this.text = text;
            this.arithmetic = arithmetic;
            this.isBefore = isBefore;
        }
    }
}
