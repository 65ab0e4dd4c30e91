package io.github.cu2pt.shim.mutation;

import org.pitest.classinfo.ClassName;
import org.pitest.mutationtest.engine.Location;
import org.pitest.mutationtest.engine.MutationIdentifier;
import org.pitest.mutationtest.engine.gregor.ClassInfo;
import org.pitest.mutationtest.engine.gregor.MethodInfo;
import org.pitest.mutationtest.engine.gregor.MethodMutatorFactory;
import org.pitest.mutationtest.engine.gregor.MutationContext;
import org.pitest.mutationtest.engine.gregor.config.Mutator;
import org.pitest.reloc.asm.Label;
import org.pitest.reloc.asm.MethodVisitor;
import org.pitest.reloc.asm.Opcodes;
import org.pitest.reloc.asm.tree.AbstractInsnNode;
import org.pitest.reloc.asm.tree.ClassNode;
import org.pitest.reloc.asm.tree.LabelNode;
import org.pitest.reloc.asm.tree.MethodNode;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All of PIT's operators, for one method. Each replaces a single instruction, so it is shown one at
 * a time, and what it writes is kept.
 */
final class PitOperators implements MutationContext {
    private static final Collection<MethodMutatorFactory> ALL = Mutator.all();

    private final ClassInfo owner;
    private final Location location;
    private final Map<Label, LabelNode> labels = new HashMap<>();
    private final List<MethodVisitor> operators = new ArrayList<>();
    private final MethodNode written =
            new MethodNode(Opcodes.ASM9) {
                @Override
                protected LabelNode getLabelNode(Label label) {
                    return labels.computeIfAbsent(label, unknown -> new LabelNode());
                }
            };
    private String description;

    PitOperators(ClassNode type, MethodNode method) {
        owner = new ClassInfo(type.access, type.name, type.superName);
        location = Location.location(ClassName.fromString(type.name), method.name, method.desc);
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LabelNode) {
                labels.put(((LabelNode) instruction).getLabel(), (LabelNode) instruction);
            }
        }
        MethodInfo info =
                new MethodInfo()
                        .withOwner(owner)
                        .withAccess(method.access)
                        .withMethodName(method.name)
                        .withMethodDescriptor(method.desc);
        for (MethodMutatorFactory factory : ALL) {
            MethodVisitor operator = factory.create(this, info, written);
            if (operator != null) {
                operators.add(operator);
            }
        }
    }

    List<Change> of(AbstractInsnNode instruction) {
        List<Change> changes = new ArrayList<>();
        for (MethodVisitor operator : operators) {
            description = null;
            instruction.accept(operator);
            if (description != null) {
                Change change = new Change(description);
                change.code.add(written.instructions);
                changes.add(change);
            }
            written.instructions.clear();
        }
        return changes;
    }

    @Override
    public MutationIdentifier registerMutation(MethodMutatorFactory factory, String text) {
        description = text;
        return new MutationIdentifier(location, 0, factory.getGloballyUniqueId());
    }

    @Override
    public void registerMutation(MutationIdentifier id, String text) {
        description = text;
    }

    @Override
    public boolean shouldMutate(MutationIdentifier id) {
        return true;
    }

    @Override
    public ClassInfo getClassInfo() {
        return owner;
    }

    @Override
    public void registerCurrentLine(int line) {}

    @Override
    public void registerNewBlock() {}

    @Override
    public void registerNewMethodStart() {}
}
