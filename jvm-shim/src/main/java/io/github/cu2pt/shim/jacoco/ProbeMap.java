package io.github.cu2pt.shim.jacoco;

import org.jacoco.core.internal.flow.ClassProbesAdapter;
import org.jacoco.core.internal.flow.ClassProbesVisitor;
import org.jacoco.core.internal.flow.IFrame;
import org.jacoco.core.internal.flow.LabelInfo;
import org.jacoco.core.internal.flow.MethodProbesVisitor;
import org.jacoco.core.internal.instr.InstrSupport;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Label;

import java.util.ArrayList;
import java.util.List;

/** The method and line of each probe in a class. JaCoCo has no public API for this. */
final class ProbeMap extends ClassProbesVisitor {
    final List<String> methods = new ArrayList<>();
    final List<Integer> lines = new ArrayList<>();
    String sourceFile = "";

    static ProbeMap of(byte[] bytes) {
        ProbeMap map = new ProbeMap();
        InstrSupport.classReaderFor(bytes)
                .accept(new ClassProbesAdapter(map, false), ClassReader.SKIP_FRAMES);
        return map;
    }

    @Override
    public void visitSource(String source, String debug) {
        sourceFile = source == null ? "" : source;
    }

    @Override
    public MethodProbesVisitor visitMethod(
            int access, String name, String type, String generic, String[] thrown) {
        return new MethodMap(name);
    }

    @Override
    public void visitTotalProbeCount(int count) {}

    private final class MethodMap extends MethodProbesVisitor {
        private final String name;
        private int line;

        MethodMap(String name) {
            this.name = name;
        }

        @Override
        public void visitLineNumber(int line, Label start) {
            this.line = line;
        }

        /** JaCoCo numbers probes in the order in which it visits them. */
        @Override
        public void visitProbe(int id) {
            while (methods.size() <= id) {
                methods.add(name);
                lines.add(line);
            }
        }

        @Override
        public void visitJumpInsnWithProbe(int opcode, Label label, int id, IFrame frame) {
            visitProbe(id);
        }

        @Override
        public void visitInsnWithProbe(int opcode, int id) {
            visitProbe(id);
        }

        @Override
        public void visitTableSwitchInsnWithProbes(
                int min, int max, Label otherwise, Label[] cases, IFrame frame) {
            visitLookupSwitchInsnWithProbes(otherwise, null, cases, frame);
        }

        @Override
        public void visitLookupSwitchInsnWithProbes(
                Label otherwise, int[] keys, Label[] cases, IFrame frame) {
            visitProbe(LabelInfo.getProbeId(otherwise));
            for (Label label : cases) {
                visitProbe(LabelInfo.getProbeId(label));
            }
        }
    }
}
