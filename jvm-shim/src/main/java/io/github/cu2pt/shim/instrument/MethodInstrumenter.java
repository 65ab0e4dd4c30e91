package io.github.cu2pt.shim.instrument;

import io.github.cu2pt.shim.record.Hook;
import io.github.cu2pt.shim.record.Site;

import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Adds hooks to one method of the tests, so that its record shows each call, each comparison, and
 * where their operands came from. Local n has slot n + 1, and expressions have the slots above.
 *
 * <p>A mistake in following the stack can spoil a record, but not the code: each hook takes its
 * types from the instruction itself.
 */
final class MethodInstrumenter implements Opcodes {
    private static final Type INT = Type.INT_TYPE;
    private static final Type ANY = Type.getType(Object.class);
    private static final Type STRING = Type.getType(String.class);
    private static final String BUILDER = "java/lang/StringBuilder";

    /** In the order of the opcodes for loads, stores, returns and arithmetic. */
    private static final Type[] TYPES = {
        INT, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE, ANY, INT, INT, INT
    };

    /**
     * From I2L on: the types before and after, by their index in TYPES. A '!' loses information.
     */
    private static final String[] CONVERSIONS = {
        "01", "02", "03", "10!", "12", "13", "20!", "21!", "23", "30!", "31!", "32!", "00!", "00!",
        "00!"
    };

    /** In the order of the opcodes for jumps. A condition and its opposite are one relation. */
    private static final String[] RELATIONS = {
        "equal", "equal", "less", "less", "greater", "greater"
    };

    private final MethodNode method;
    private final String caller;
    private final Hooks hooks;
    private final Declarations declarations;
    private final SlotStack stack;
    private final AbstractInsnNode[] original;

    /** A local that is set only once needs no slot of its own. */
    private final int[] stores;

    private final int[] slotsOfLocals;
    private final Map<LabelNode, Integer> conditions = new HashMap<>();

    /** The slots of the try blocks that have yet to make their first call. */
    private final List<Integer> newTries = new ArrayList<>();

    private final Map<LabelNode, Integer> tries = new HashMap<>();
    private final Map<LabelNode, Handler> handlers = new HashMap<>();
    private int slots;
    private boolean hasCalls;

    /**
     * @param caller what each call's site ends with
     */
    MethodInstrumenter(MethodNode method, Hooks hooks, Declarations declarations, String caller) {
        this.caller = caller;
        this.method = method;
        this.hooks = hooks;
        this.declarations = declarations;
        stack = new SlotStack(method.maxStack);
        original = method.instructions.toArray();
        stores = new int[method.maxLocals];
        slotsOfLocals = new int[method.maxLocals];
        slots = method.maxLocals + 1;
    }

    void run() {
        countStores();
        findHandlers();
        String expected = Patterns.expectedException(method);
        int wholeMethod = slots++;
        if (expected != null) {
            newTries.add(wholeMethod);
        }
        if (Patterns.annotation(method, "Lorg/junit/experimental/theories/Theory;") != null) {
            hooks.say(Hook.OPERATION, Site.ROW + "..", Hook.LITERAL).before(original[0]);
        }
        for (AbstractInsnNode instruction : original) {
            if (instruction instanceof LabelNode) {
                label((LabelNode) instruction);
            } else if (instruction.getOpcode() > NOP) {
                follow(instruction, instruction.getOpcode());
            }
        }
        // A handler may not span a constructor's call of its superclass's.
        if ((hasCalls || expected != null) && !method.name.equals("<init>")) {
            caught(expected, true, wholeMethod, Hook.LITERAL);
            hooks.catchAll();
        }
        hooks.finish(slots);
    }

    private void countStores() {
        int parameters = Type.getArgumentsAndReturnSizes(method.desc) >> 2;
        parameters -= (method.access & ACC_STATIC) == 0 ? 0 : 1;
        for (int local = 0; local < stores.length; local++) {
            stores[local] = local < parameters ? 1 : 0;
            slotsOfLocals[local] = local + 1;
        }
        for (AbstractInsnNode instruction : original) {
            if (instruction.getOpcode() >= ISTORE && instruction.getOpcode() <= ASTORE) {
                stores[((VarInsnNode) instruction).var]++;
            } else if (instruction instanceof IincInsnNode) {
                stores[((IincInsnNode) instruction).var]++;
            }
        }
    }

    private void findHandlers() {
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            Handler handler = handlers.get(block.handler);
            if (handler == null) {
                if (!tries.containsKey(block.start)) {
                    tries.put(block.start, slots++);
                }
                handler = new Handler(tries.get(block.start));
                handlers.put(block.handler, handler);
            }
            if (block.type != null && !handler.types.contains(block.type)) {
                handler.types.add(block.type);
            }
            handler.mustThrow = Patterns.mustThrow(block);
        }
    }

    private void label(LabelNode label) {
        stack.arriveAt(label);
        if (conditions.containsKey(label)) {
            stack.pop(1);
            stack.push(conditions.get(label), 1);
        }
        if (tries.containsKey(label)) {
            newTries.add(tries.get(label));
        }
        Handler handler = handlers.get(label);
        if (handler != null) {
            int slot = slots++;
            String types = handler.types.isEmpty() ? null : String.join("|", handler.types);
            caught(types, handler.mustThrow, handler.attempt, slot);
            hooks.before(Patterns.next(label));
            stack.pop(method.maxStack);
            stack.push(slot, 1);
        }
    }

    /** Without types, the exception only passes through. */
    private void caught(String types, boolean mustThrow, int attempt, int slot) {
        hooks.show(Hook.THROWN, ANY, Hook.LITERAL);
        if (types != null) {
            String kind = mustThrow ? Site.MUST_CATCH : Site.CATCH;
            hooks.say(Hook.OPERAND, null, attempt).say(Hook.OPERATION, kind + types + "..", slot);
        }
    }

    private void follow(AbstractInsnNode at, int opcode) {
        if (opcode <= SIPUSH) {
            boolean isWide =
                    opcode == LCONST_0
                            || opcode == LCONST_1
                            || opcode == DCONST_0
                            || opcode == DCONST_1;
            stack.push(Hook.LITERAL, isWide ? 2 : 1);
        } else if (opcode == LDC) {
            stack.push(Hook.LITERAL, sizeOf(((LdcInsnNode) at).cst));
        } else if (opcode <= ALOAD) {
            stack.push(slotsOfLocals[((VarInsnNode) at).var], TYPES[opcode - ILOAD].getSize());
        } else if (opcode <= SALOAD) {
            operation(at, Site.ITEM + "..", TYPES[opcode - IALOAD], ANY, INT);
        } else if (opcode <= ASTORE) {
            store((VarInsnNode) at);
        } else if (opcode <= SASTORE) {
            storeItem(at, TYPES[opcode - IASTORE]);
        } else if (opcode <= SWAP) {
            stack.shuffle(opcode);
        } else if (opcode <= I2S) {
            arithmetic(at, opcode);
        } else if (opcode <= DCMPG) {
            Type type = TYPES[opcode == LCMP ? 1 : opcode <= FCMPG ? 2 : 3];
            JumpInsnNode jump = (JumpInsnNode) Patterns.next(at);
            compare(at, jump, RELATIONS[jump.getOpcode() - IFEQ], type, type);
            stack.push(Hook.LITERAL, 1);
        } else if (at instanceof JumpInsnNode) {
            jump((JumpInsnNode) at, opcode);
        } else if (opcode <= RETURN) {
            leave(at, opcode);
        } else if (opcode <= PUTFIELD) {
            field((FieldInsnNode) at, opcode);
        } else if (opcode <= INVOKEINTERFACE) {
            call((MethodInsnNode) at, opcode);
        } else if (opcode == INVOKEDYNAMIC) {
            dynamicCall((InvokeDynamicInsnNode) at);
        } else {
            followObjects(at, opcode);
        }
    }

    private void followObjects(AbstractInsnNode at, int opcode) {
        if (opcode == NEW) {
            stack.push(SlotStack.NEW_OBJECT, 1);
        } else if (opcode == NEWARRAY || opcode == ANEWARRAY || opcode == MULTIANEWARRAY) {
            stack.pop(opcode == MULTIANEWARRAY ? ((MultiANewArrayInsnNode) at).dims : 1);
            stack.push(SlotStack.NEW_ARRAY, 1);
        } else if (opcode == ARRAYLENGTH) {
            operation(at, Site.LENGTH + "..", INT, ANY);
        } else if (opcode == INSTANCEOF) {
            operation(at, Site.INSTANCE_OF + ((TypeInsnNode) at).desc + "..", INT, ANY);
        } else if (opcode == ATHROW) {
            stack.leave();
        } else if (opcode != CHECKCAST) {
            stack.pop(1);
        }
    }

    private void store(VarInsnNode at) {
        int slot = stack.pop(TYPES[at.getOpcode() - ISTORE])[0];
        if (stores[at.var] == 1 && (slot == Hook.LITERAL || slot > stores.length)) {
            slotsOfLocals[at.var] = slot;
        } else {
            hooks.copy(slot, at.var + 1).before(at);
        }
    }

    private void storeItem(AbstractInsnNode at, Type item) {
        boolean isInitialiser = stack.peek(item.getSize() + 1) == SlotStack.NEW_ARRAY;
        if (isInitialiser && SlotStack.slotOf(stack.peek(0)) == Hook.LITERAL) {
            stack.pop(item.getSize() + 2);
        } else {
            operation(at, Site.STORE_ITEM + "..", Type.VOID_TYPE, ANY, INT, item);
        }
    }

    private void arithmetic(AbstractInsnNode at, int opcode) {
        if (opcode == IINC) {
            return;
        }
        Type result = opcode <= DNEG ? TYPES[(opcode - IADD) % 4] : TYPES[(opcode - ISHL) % 2];
        Type[] types = {result, opcode >= ISHL && opcode <= LUSHR ? INT : result};
        boolean changesValue = true;
        if (opcode >= I2L) {
            String conversion = CONVERSIONS[opcode - I2L];
            types = new Type[] {TYPES[conversion.charAt(0) - '0']};
            result = TYPES[conversion.charAt(1) - '0'];
            changesValue = conversion.endsWith("!");
        } else if (opcode >= INEG && opcode <= DNEG) {
            types = new Type[] {result};
        }
        int[] operands = stack.pop(types);
        int slot = lastOrigin(operands);
        if (changesValue && slot != Hook.LITERAL) {
            slot = slots++;
            hooks.operands(types, operands)
                    .say(Hook.OPERATION, Site.OPERATOR + '.' + opcode + '.', slot);
            hooks.before(at);
        }
        stack.push(slot, result.getSize());
    }

    private void jump(JumpInsnNode at, int opcode) {
        if (opcode == JSR) {
            throw new IllegalArgumentException("it has a subroutine");
        } else if (opcode == IFNULL || opcode == IFNONNULL) {
            compare(at, at, "same", ANY);
        } else if (opcode <= IFLE) {
            compare(at, at, RELATIONS[opcode - IFEQ], INT);
        } else if (opcode <= IF_ICMPLE) {
            compare(at, at, RELATIONS[opcode - IF_ICMPEQ], INT, INT);
        } else if (opcode <= IF_ACMPNE) {
            compare(at, at, "same", ANY, ANY);
        }
        stack.jumpTo(at.label);
        if (opcode == GOTO) {
            stack.leave();
        }
    }

    /** A single operand is compared with zero or null. */
    private void compare(AbstractInsnNode at, JumpInsnNode jump, String relation, Type... types) {
        int[] operands = stack.pop(types);
        LabelNode end = Patterns.endOfCondition(jump);
        if (end == null ? lastOrigin(operands) != Hook.LITERAL : !conditions.containsKey(end)) {
            int slot = slots++;
            String kind = end == null ? Site.BRANCH : Site.CONDITION;
            hooks.operands(types, operands).say(Hook.OPERATION, kind + '.' + relation + '.', slot);
            hooks.before(at);
            if (end != null) {
                conditions.put(end, slot);
            }
        }
    }

    private void leave(AbstractInsnNode at, int opcode) {
        List<LabelNode> targets = new ArrayList<>();
        if (at instanceof TableSwitchInsnNode) {
            targets.addAll(((TableSwitchInsnNode) at).labels);
            targets.add(((TableSwitchInsnNode) at).dflt);
        } else if (at instanceof LookupSwitchInsnNode) {
            targets.addAll(((LookupSwitchInsnNode) at).labels);
            targets.add(((LookupSwitchInsnNode) at).dflt);
        } else if (opcode != RETURN) {
            hooks.say(Hook.GIVE_RESULT, null, SlotStack.slotOf(stack.peek(0))).before(at);
        } else if (method.name.equals("<clinit>")) {
            hooks.say(Hook.INITIALISED, null, Hook.LITERAL).before(at);
        }
        stack.pop(1);
        for (LabelNode target : targets) {
            stack.jumpTo(target);
        }
        stack.leave();
    }

    private void field(FieldInsnNode at, int opcode) {
        Type type = Type.getType(at.desc);
        String declarer = declarations.ownerOfField(at.owner, at.name);
        String owner = declarer == null ? at.owner : declarer;
        boolean isStatic = opcode == GETSTATIC || opcode == PUTSTATIC;
        boolean isRead = opcode == GETSTATIC || opcode == GETFIELD;
        int access = declarer == null ? 0 : declarations.field(declarer, at.name).access;
        if (declarations.isTestClass(owner)) {
            int slot = isRead ? slots++ : stack.pop(type)[0];
            hooks.say(isRead ? Hook.LOAD_FIELD : Hook.STORE_FIELD, at.name, slot).before(at);
            if (opcode == GETSTATIC && (access & ACC_SYNTHETIC) == 0) {
                hooks.show(Hook.OPERAND, type, Hook.LITERAL);
                hooks.say(Hook.READ_STATIC, owner + '.' + at.name, Hook.LITERAL).after(at);
            } else if (opcode == PUTSTATIC) {
                hooks.say(Hook.WRITE_STATIC, owner + '.' + at.name, Hook.LITERAL).before(at);
            }
            stack.pop(isStatic ? 0 : 1);
            stack.push(slot, isRead ? type.getSize() : 0);
        } else if (!isRead) {
            String site = owner + '.' + at.name + "=.(" + at.desc + ")V";
            Type[] types = isStatic ? new Type[] {type} : new Type[] {ANY, type};
            record(at, (isStatic ? Site.STATIC_CALL : Site.CALL) + site, types, Type.VOID_TYPE);
        } else if (!isStatic || (access & ACC_FINAL) == 0 || owner.equals("java/lang/System")) {
            Type[] receiver = isStatic ? new Type[0] : new Type[] {ANY};
            operation(at, Site.FIELD + owner + '.' + at.name + '.' + at.desc, type, receiver);
        } else if ((access & ACC_ENUM) != 0 || type.getSort() < Type.ARRAY || type.equals(STRING)) {
            stack.push(Hook.LITERAL, type.getSize());
        } else if (at.name.equals("TYPE") && owner.startsWith("java/lang/")) {
            // This is how javac writes a literal such as int.class.
            stack.push(Hook.LITERAL, 1);
        } else {
            int slot = slots++;
            hooks.show(Hook.OPERAND, type, Hook.LITERAL);
            hooks.say(Hook.OPERATION, Site.CONSTANT + owner + '.' + at.name + '.', slot).after(at);
            stack.push(slot, 1);
        }
    }

    private void call(MethodInsnNode at, int opcode) {
        beginTries(at);
        Type[] arguments = Type.getArgumentTypes(at.desc);
        Type result = Type.getReturnType(at.desc);
        boolean isConstructor = at.name.equals("<init>");
        Type[] all = arguments;
        if (opcode != INVOKESTATIC) {
            all = new Type[arguments.length + 1];
            all[0] = ANY;
            System.arraycopy(arguments, 0, all, 1, arguments.length);
        }
        int argumentWords = (Type.getArgumentsAndReturnSizes(at.desc) >> 2) - 1;
        int receiver = opcode == INVOKESTATIC ? Hook.LITERAL : stack.peek(argumentWords);
        boolean isNew = isConstructor && receiver == SlotStack.NEW_OBJECT;
        if (all.length == 1 && isBoxing(at, all[0], result)) {
            stack.push(stack.pop(all)[0], result.getSize());
        } else if (at.owner.equals(BUILDER)
                && isNew
                && arguments.length == 0
                && isConcatenation(at)) {
            stack.pop(2);
            stack.push(SlotStack.CONCATENATION, 1);
        } else if ((receiver & SlotStack.CONCATENATION) != 0 && at.owner.equals(BUILDER)) {
            int slot = concatenate(at, all, 1);
            stack.push(
                    at.name.equals("append") ? slot | SlotStack.CONCATENATION : slot,
                    result.getSize());
        } else if (declarations.isTestMethod(at.owner, at.name, at.desc)) {
            pass(at, at.name + at.desc, all, arguments.length > 0);
            stack.pop(isNew ? 1 : 0);
            int slot = result.getSize() == 0 ? Hook.LITERAL : slots++;
            if (slot != Hook.LITERAL) {
                hooks.say(Hook.TAKE_RESULT, null, slot).after(at);
            }
            stack.push(slot, isNew ? 1 : result.getSize());
        } else {
            String site = declarations.outsideTests(at.owner) + '.' + at.name + '.' + at.desc;
            if (isConstructor) {
                record(at, Site.STATIC_CALL + site, arguments, isNew ? ANY : Type.VOID_TYPE);
                int made = stack.peek(0);
                stack.pop(isNew ? 3 : 1);
                stack.push(made, isNew ? 1 : 0);
            } else {
                record(at, (all == arguments ? Site.STATIC_CALL : Site.CALL) + site, all, result);
            }
        }
    }

    private void dynamicCall(InvokeDynamicInsnNode at) {
        Type[] types = Type.getArgumentTypes(at.desc);
        int slot = Hook.LITERAL;
        if (at.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
            Handle target = (Handle) at.bsmArgs[1];
            String owner = target.getOwner();
            if (declarations.isTestMethod(owner, target.getName(), target.getDesc())) {
                pass(at, target.getName() + target.getDesc(), types, types.length > 0);
            } else {
                String site =
                        declarations.outsideTests(owner)
                                + ".::"
                                + target.getName()
                                + '.'
                                + target.getDesc();
                record(at, Site.STATIC_CALL + site, types, Type.VOID_TYPE);
            }
        } else if (at.bsm.getOwner().equals("java/lang/invoke/StringConcatFactory")) {
            slot = concatenate(at, types, 0);
        } else {
            slot = lastOrigin(stack.pop(types));
        }
        stack.push(slot, Type.getReturnType(at.desc).getSize());
    }

    private void beginTries(AbstractInsnNode at) {
        for (int slot : newTries) {
            hooks.say(Hook.OPERATION, Site.TRY + "..", slot).before(at);
        }
        newTries.clear();
    }

    /** A call into other code. */
    private void record(AbstractInsnNode at, String site, Type[] types, Type result) {
        beginTries(at);
        int slot = result.getSize() == 0 ? Hook.LITERAL : slots++;
        hooks.operands(types, stack.pop(types)).say(Hook.CALL, site + caller, slot).before(at);
        if (slot == Hook.LITERAL) {
            hooks.say(Hook.FINISHED, null, slot).after(at);
        } else {
            hooks.show(Hook.RETURNED, result, Hook.LITERAL).after(at);
        }
        stack.push(slot, result.getSize());
        hasCalls = true;
    }

    /** A call within test code, where only the origins of the arguments count. */
    private void pass(AbstractInsnNode at, String callee, Type[] types, boolean hasParameters) {
        int[] operands = stack.pop(types);
        if (hasParameters) {
            for (int i = 0; i < types.length; i++) {
                for (int word = 0; word < types[i].getSize(); word++) {
                    hooks.say(Hook.OPERAND, null, operands[i]);
                }
            }
            hooks.say(Hook.PASS, callee, Hook.LITERAL).before(at);
        }
    }

    private void operation(AbstractInsnNode at, String site, Type result, Type... types) {
        int slot = result.getSize() == 0 ? Hook.LITERAL : slots++;
        hooks.operands(types, stack.pop(types)).say(Hook.OPERATION, site, slot).before(at);
        stack.push(slot, result.getSize());
    }

    /** Only an object's own {@code toString} could run the user's code. Returns the text's slot. */
    private int concatenate(AbstractInsnNode at, Type[] types, int first) {
        int[] operands = stack.pop(types);
        int[] objects = new int[types.length];
        boolean hasObject = false;
        for (int i = 0; i < types.length; i++) {
            boolean isObject =
                    i >= first && types[i].getSort() >= Type.ARRAY && !types[i].equals(STRING);
            objects[i] = isObject ? operands[i] : -1;
            hasObject |= isObject;
        }
        if (hasObject) {
            hooks.operands(types, objects)
                    .say(Hook.OPERATION, Site.TEXT + "..", Hook.LITERAL)
                    .before(at);
        }
        int[] origins = Arrays.stream(operands).filter(slot -> slot != Hook.LITERAL).toArray();
        if (origins.length < 2) {
            return lastOrigin(origins);
        }
        // Only the run can tell a row's value from a result.
        for (int origin : origins) {
            hooks.say(Hook.OPERAND, null, origin);
        }
        hooks.say(Hook.JOIN, null, slots).before(at);
        return slots++;
    }

    /**
     * A builder that a person made is stored or passed on, or gets calls that javac never makes.
     */
    private static boolean isConcatenation(MethodInsnNode constructor) {
        int open = 1;
        for (AbstractInsnNode at = constructor.getNext(); at != null; at = at.getNext()) {
            if (at.getOpcode() == ASTORE || at.getOpcode() == PUTFIELD) {
                return false;
            } else if (at instanceof MethodInsnNode
                    && ((MethodInsnNode) at).owner.equals(BUILDER)) {
                String name = ((MethodInsnNode) at).name;
                open += name.equals("<init>") ? 1 : name.equals("toString") ? -1 : 0;
                if (open == 0
                        || !name.equals("append")
                                && !name.equals("<init>")
                                && !name.equals("toString")) {
                    return open == 0;
                }
            }
        }
        return false;
    }

    private static boolean isBoxing(MethodInsnNode call, Type operand, Type result) {
        boolean boxes = call.name.equals("valueOf") && operand.getSort() < Type.ARRAY;
        boolean unboxes = call.name.endsWith("Value") && result.getSort() < Type.ARRAY;
        return (boxes || unboxes) && Hooks.isBox(call.owner);
    }

    private static int lastOrigin(int[] operands) {
        int last = Hook.LITERAL;
        for (int slot : operands) {
            last = slot == Hook.LITERAL ? last : slot;
        }
        return last;
    }

    private static int sizeOf(Object constant) {
        if (constant instanceof ConstantDynamic) {
            return ((ConstantDynamic) constant).getSize();
        }
        return constant instanceof Long || constant instanceof Double ? 2 : 1;
    }

    private static final class Handler {
        /** The slot of its try block. */
        final int attempt;

        /** None for {@code finally}. */
        final List<String> types = new ArrayList<>();

        boolean mustThrow;

        Handler(int attempt) {
            this.attempt = attempt;
        }
    }
}
