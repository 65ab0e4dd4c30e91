package io.github.cu2pt.shim.instrument;

import io.github.cu2pt.shim.record.Hook;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LabelNode;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Follows a method's operand stack, with the slot that stands for each word on it. */
final class SlotStack implements Opcodes {
    /** Marks an array that is still being filled with its first items. */
    static final int NEW_ARRAY = 1 << 28;

    /** Marks the builder with which javac joins strings. */
    static final int CONCATENATION = 1 << 29;

    /** Marks an object whose constructor is still to be called. */
    static final int NEW_OBJECT = 1 << 30;

    private final Map<LabelNode, int[]> atLabels = new HashMap<>();
    private final int[] words;
    private int size;
    private boolean isReached = true;

    SlotStack(int capacity) {
        words = new int[capacity];
    }

    static int slotOf(int word) {
        return word & NEW_ARRAY - 1;
    }

    /** The word that lies this far below the top. */
    int peek(int depth) {
        return depth < size ? words[size - 1 - depth] : Hook.LITERAL;
    }

    void push(int word, int count) {
        for (int i = 0; i < count; i++) {
            words[size++] = word;
        }
    }

    void pop(int count) {
        size = Math.max(0, size - count);
    }

    /** Takes values off the stack, and returns their slots. */
    int[] pop(Type... types) {
        int[] slots = new int[types.length];
        for (int i = types.length - 1; i >= 0; i--) {
            slots[i] = slotOf(peek(0));
            pop(types[i].getSize());
        }
        return slots;
    }

    /** Does what an instruction from POP to SWAP does. */
    void shuffle(int opcode) {
        if (opcode <= POP2) {
            pop(opcode - POP + 1);
        } else if (opcode == SWAP) {
            duplicate(1, 1);
            pop(1);
        } else {
            duplicate((opcode - DUP) / 3 + 1, (opcode - DUP) % 3);
        }
    }

    /** Where paths with different slots meet, the value counts as the test's own. */
    void jumpTo(LabelNode label) {
        int[] known = atLabels.get(label);
        if (known == null) {
            atLabels.put(label, Arrays.copyOf(words, size));
            return;
        }
        for (int i = 0; i < Math.min(size, known.length); i++) {
            known[i] = known[i] == words[i] ? known[i] : Hook.LITERAL;
        }
    }

    /** The next instruction is reached only by a jump. */
    void leave() {
        isReached = false;
        size = 0;
    }

    void arriveAt(LabelNode label) {
        if (atLabels.containsKey(label)) {
            if (isReached) {
                jumpTo(label);
            }
            size = atLabels.get(label).length;
            System.arraycopy(atLabels.get(label), 0, words, 0, size);
        }
        isReached = true;
    }

    private void duplicate(int count, int below) {
        int start = size - count - below;
        System.arraycopy(words, start, words, start + count, count + below);
        System.arraycopy(words, size, words, start, count);
        size += count;
    }
}
