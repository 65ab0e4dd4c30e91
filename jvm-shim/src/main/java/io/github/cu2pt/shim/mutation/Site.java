package io.github.cu2pt.shim.mutation;

import org.pitest.reloc.asm.Opcodes;
import org.pitest.reloc.asm.tree.AbstractInsnNode;
import org.pitest.reloc.asm.tree.ClassNode;
import org.pitest.reloc.asm.tree.InsnList;
import org.pitest.reloc.asm.tree.InsnNode;
import org.pitest.reloc.asm.tree.IntInsnNode;
import org.pitest.reloc.asm.tree.JumpInsnNode;
import org.pitest.reloc.asm.tree.LabelNode;
import org.pitest.reloc.asm.tree.LdcInsnNode;
import org.pitest.reloc.asm.tree.LineNumberNode;
import org.pitest.reloc.asm.tree.MethodInsnNode;
import org.pitest.reloc.asm.tree.MethodNode;
import org.pitest.reloc.asm.tree.TableSwitchInsnNode;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** An instruction with its mutants, and the switch between them that takes its place. */
final class Site implements Opcodes {
    private static final String SWITCH = "io/github/cu2pt/shim/mutantrun/ActiveMutant";

    /** No test is expected to check these calls. PIT passes over them too. */
    private static final Pattern LOGGING =
            Pattern.compile(
                    "(java/util/logging|org/slf4j|org/apache/(log4j|logging|commons/logging))/.*");

    final MethodNode method;
    final AbstractInsnNode instruction;
    final int line;
    final List<Change> changes;

    private Site(MethodNode method, AbstractInsnNode instruction, int line, List<Change> changes) {
        this.method = method;
        this.instruction = instruction;
        this.line = line;
        this.changes = changes;
    }

    static List<Site> in(ClassNode type, MethodNode method) {
        List<Site> sites = new ArrayList<>();
        if (!isWrittenAndRepeatable(type, method)) {
            return sites;
        }
        PitOperators pit = new PitOperators(type, method);
        Set<Integer> loggingLines = new HashSet<>();
        boolean keepsConstructorCalls = makesObjectsUnusually(method);
        int line = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            MethodInsnNode call =
                    instruction instanceof MethodInsnNode ? (MethodInsnNode) instruction : null;
            if (instruction instanceof LineNumberNode) {
                line = ((LineNumberNode) instruction).line;
            } else if (call != null && line > 0 && LOGGING.matcher(call.owner).matches()) {
                loggingLines.add(line);
            }
            if (instruction.getOpcode() < 0
                    || call != null && call.name.equals("<init>") && keepsConstructorCalls) {
                continue;
            }
            // Ours come first, since of two that do the same, ours says more exactly what it is.
            List<Change> changes = OperandOperators.of(method, instruction);
            changes.addAll(pit.of(instruction));
            Set<Object> effects = new HashSet<>();
            changes.removeIf(it -> it.returnsTheSameAs(instruction) || !effects.add(it.effect()));
            if (!changes.isEmpty()) {
                sites.add(new Site(method, instruction, line, changes));
            }
        }
        sites.removeIf(site -> loggingLines.contains(site.line));
        return sites;
    }

    /** A comparison takes a number for each of less, equal and greater. */
    int numbersTaken() {
        return Change.isComparison(instruction) ? 3 : 1;
    }

    /** About how many bytes its switch adds. */
    int size() {
        int size = 16;
        for (Change change : changes) {
            size += 7 + 3 * change.code.size();
        }
        // A mutant of a switch statement holds a whole table.
        return instruction.getOpcode() == TABLESWITCH || instruction.getOpcode() == LOOKUPSWITCH
                ? size + 8 * changes.size() * changes.size()
                : size;
    }

    /** Has the instruction report that it is reached and, if asked to, give way to a mutant. */
    void insert(int number, boolean withMutants) {
        InsnList before = question(number);
        if (withMutants) {
            LabelNode unchanged = new LabelNode();
            LabelNode end = new LabelNode();
            TableSwitchInsnNode choice = new TableSwitchInsnNode(1, changes.size(), unchanged);
            choice.labels = new ArrayList<>();
            before.add(choice);
            for (Change change : changes) {
                LabelNode start = new LabelNode();
                choice.labels.add(start);
                before.add(start);
                before.add(change.code);
                if (Locals.fallsThrough(before.getLast())) {
                    before.add(new JumpInsnNode(GOTO, end));
                }
            }
            before.add(unchanged);
            method.instructions.insert(instruction, end);
        } else {
            before.add(new InsnNode(POP));
        }
        method.instructions.insertBefore(instruction, before);
    }

    /** Leaves the number of the mutant to run on the stack, or 0. */
    private InsnList question(int number) {
        InsnList code = new InsnList();
        int opcode = instruction.getOpcode();
        String operands = "";
        if (Change.isComparison(instruction)) {
            boolean hasTwo = opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE;
            boolean onNumbers = opcode < IF_ACMPEQ;
            code.add(new InsnNode(hasTwo ? DUP2 : DUP));
            if (!hasTwo) {
                code.add(new InsnNode(onNumbers ? ICONST_0 : ACONST_NULL));
            }
            operands = onNumbers ? "II" : "Ljava/lang/Object;Ljava/lang/Object;";
        }
        code.add(
                number <= Short.MAX_VALUE
                        ? new IntInsnNode(SIPUSH, number)
                        : new LdcInsnNode(number));
        code.add(new MethodInsnNode(INVOKESTATIC, SWITCH, "at", "(" + operands + "I)I"));
        return code;
    }

    /** A static initialiser has run before any mutant is switched on. */
    private static boolean isWrittenAndRepeatable(ClassNode type, MethodNode method) {
        boolean isEnumSupport =
                (type.access & ACC_ENUM) != 0
                        && (method.name.equals("values") && method.desc.startsWith("()")
                                || method.name.equals("valueOf")
                                        && method.desc.startsWith("(Ljava/lang/String;)"));
        return !method.name.equals("<clinit>")
                && !isEnumSupport
                && ((method.access & ACC_SYNTHETIC) == 0 || method.name.startsWith("lambda$"));
    }

    /** PIT removes a constructor call only rightly where the new object is on the stack twice. */
    private static boolean makesObjectsUnusually(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            AbstractInsnNode next = instruction.getNext();
            if (instruction.getOpcode() == NEW
                    && (next.getOpcode() != DUP || next.getNext().getOpcode() == ASTORE)) {
                return true;
            }
        }
        return false;
    }
}
