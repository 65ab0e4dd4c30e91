//! The few members that a rewritten class may need beside its tests.

use ustr::ustr;

use crate::java::imports::Imports;
use crate::java::wrap::Lines;
use crate::rewrite::tidy::WATCHED_ARRAYS;

pub const THROWING_CALL: &str = "ThrowingCall";

/// For JUnit before 4.13, and for runners that must see an unexpected exception as it was thrown.
pub fn write_assert_throws(out: &mut Lines) {
    out.open(&format!("private interface {THROWING_CALL}"));
    out.line("void run() throws Throwable;");
    out.close("}");
    out.blank();
    out.open(&format!("private static <T extends Throwable> T assertThrows(Class<T> type, {THROWING_CALL} call)"));
    out.open("try");
    out.line("call.run();");
    out.outdent();
    out.open("} catch (Throwable thrown)");
    out.open("if (type.isInstance(thrown))");
    out.line("return type.cast(thrown);");
    out.close("}");
    out.line("throw thrown instanceof RuntimeException ? (RuntimeException) thrown : new RuntimeException(thrown);");
    out.close("}");
    out.line("throw new AssertionError(\"Expected \" + type.getName());");
    out.close("}");
}

/// Stands for one `assertArrayEquals` of each input array with the values that it started with.
pub fn write_watched_arrays(assertions: &str, out: &mut Lines, imports: &mut Imports) {
    let [list, array_list, array] =
        ["java/util/List", "java/util/ArrayList", "java/lang/reflect/Array"].map(|it| imports.import(it));
    out.line("/** Remembers input arrays, to check at the end that no call has changed them. */");
    out.open(&format!("private static class {WATCHED_ARRAYS}"));
    out.line(&format!("private final {list}<Object> arrays = new {array_list}<>();"));
    out.line(&format!("private final {list}<Object> copies = new {array_list}<>();"));
    out.blank();
    out.open("<T> T watch(T array)");
    out.line(&format!(
        "Object copy = {array}.newInstance(array.getClass().getComponentType(), {array}.getLength(array));"
    ));
    out.line(&format!("System.arraycopy(array, 0, copy, 0, {array}.getLength(array));"));
    out.line("arrays.add(array);");
    out.line("copies.add(copy);");
    out.line("return array;");
    out.close("}");
    out.blank();
    out.open("void assertUnchanged()");
    out.line(&format!(
        "{}(copies.toArray(), arrays.toArray());",
        imports.static_method(ustr(assertions), "assertArrayEquals")
    ));
    out.close("}");
    out.close("}");
}
