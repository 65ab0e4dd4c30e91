package io.github.cu2pt.shim.junit4;

import static org.junit.Assert.assertEquals;

import org.junit.Test;
import org.junit.runner.Description;

public class TestNameTest {
    private static String parts(String method) {
        TestName name = new TestName(Description.createTestDescription("a.Outer$Inner", method));
        return name.className + " " + name.method + " " + name.row;
    }

    @Test
    public void aRowIsTheNumberThatOpensItsLabel() {
        assertEquals("a.Outer$Inner adds -1", parts("adds"));
        assertEquals("a.Outer$Inner adds 12", parts("adds[12]"));
        assertEquals("a.Outer$Inner adds 3", parts("adds[3: f(x) = [4: y]]"));
    }

    @Test
    public void otherLabelsNameNoRow() {
        assertEquals("a.Outer$Inner adds -1", parts("adds[3 apples]"));
        assertEquals("a.Outer$Inner adds -1", parts("adds[12345678901]"));
    }

    @Test
    public void aClassHasNoMethod() {
        TestName name = new TestName(Description.createSuiteDescription("a.Suite"));
        assertEquals("a.Suite", name.className);
        assertEquals("", name.method);
    }
}
