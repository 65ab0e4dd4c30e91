//! The few members that rewritten tests may need, beside them or in a class of helpers.

use ustr::ustr;

use crate::java::code::{Node, Op};
use crate::java::imports::Imports;
use crate::java::print::{Idiom, Printer, ThrowsForm, Variables};
use crate::java::wrap::Lines;
use crate::rewrite::frameworks::parameterized::{self, LABELLED_TABLE};
use crate::rewrite::frameworks::{Framework, JUPITER, Libraries};
use crate::rewrite::share::Support;
use crate::rewrite::share::origins::Origin;
use crate::rewrite::tidy::WATCHED_ARRAYS;

const THROWING_CALL: &str = "ThrowingCall";
const THROWING_RUNNABLE: &str = "org/junit/function/ThrowingRunnable";
const EXECUTABLE: &str = "org/junit/jupiter/api/function/Executable";

/// The class that it declares.
pub fn class(support: Support) -> &'static str {
    match support {
        Support::WatchedArrays => WATCHED_ARRAYS,
        Support::LabelledTable => LABELLED_TABLE,
        Support::AssertThrows => THROWING_CALL,
    }
}

/// `access` is a modifier with its space, or empty.
pub fn write(
    support: Support,
    access: &str,
    (framework, libraries): (&dyn Framework, &Libraries),
    out: &mut Lines,
    imports: &mut Imports,
) {
    match support {
        Support::WatchedArrays => write_watched_arrays(access, framework.assertions(), out, imports),
        Support::LabelledTable => parameterized::write_labelled_table(out, imports),
        Support::AssertThrows => write_assert_throws(access, libraries, out, imports),
    }
}

/// For JUnit before 4.13, and for runners that must see an unexpected exception as it was thrown.
fn write_assert_throws(access: &str, libraries: &Libraries, out: &mut Lines, imports: &mut Imports) {
    let call = if libraries.junit4_assert_throws {
        out.line("/** Unlike JUnit's own, it lets the runner see any other unchecked exception. */");
        imports.import(THROWING_RUNNABLE)
    } else {
        out.open(&format!("{access}interface {THROWING_CALL}"));
        out.line("void run() throws Throwable;");
        out.close("}");
        out.blank();
        THROWING_CALL.to_owned()
    };
    out.open(&format!("{access}static <T extends Throwable> T assertThrows(Class<T> type, {call} call)"));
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

pub fn write_origin(origin: &Origin, idiom: Idiom, libraries: &Libraries, out: &mut Lines, imports: &mut Imports) {
    let call = match idiom.throws {
        ThrowsForm::Native if idiom.assertions == JUPITER.assertions() => imports.import(EXECUTABLE),
        _ if libraries.junit4_assert_throws => imports.import(THROWING_RUNNABLE),
        ThrowsForm::Helper(Some(owner)) => format!("{}.{THROWING_CALL}", imports.class(owner)),
        _ => THROWING_CALL.to_owned(),
    };
    let [class, throwable] = ["java/lang/Class", "java/lang/Throwable"].map(|it| imports.import(it));
    out.open(&format!("private static void {}({class}<? extends {throwable}> type, {call} call)", origin.helper));
    let thrown = Printer::new(imports, idiom, &Variables::default()).assert_throws() + "(type, call)";
    let mut check = origin.check.clone();
    check.args[1].op = Op::Column(0);
    let variables = Variables { columns: vec![thrown], ..Variables::default() };
    Printer::new(imports, idiom, &variables).statements(&Node::block(vec![check]), out);
    out.close("}");
}

/// Stands for one `assertArrayEquals` of each array, at the end of a test.
fn write_watched_arrays(access: &str, assertions: &str, out: &mut Lines, imports: &mut Imports) {
    let [list, array_list, array, objects] =
        ["java/util/List", "java/util/ArrayList", "java/lang/reflect/Array", "java/util/Objects"]
            .map(|it| imports.import(it));
    out.line("/** Checks arrays at the end of a test, to show that no later call has changed them. */");
    out.open(&format!("{access}static class {WATCHED_ARRAYS}"));
    for field in ["<Object> expected", "<Object> actual", "<Throwable> origins"] {
        out.line(&format!("private final {list}{field} = new {array_list}<>();"));
    }
    out.blank();
    out.open("<T> T expect(T items, T array)");
    out.line("expected.add(items);");
    out.line("actual.add(array);");
    out.line("origins.add(new Throwable());");
    out.line("return array;");
    out.close("}");
    out.blank();
    out.line("/** Expects the items that the array has now. */");
    out.open("<T> T watch(T array)");
    out.line(&format!(
        "Object copy = {array}.newInstance(array.getClass().getComponentType(), {array}.getLength(array));"
    ));
    out.line(&format!("System.arraycopy(array, 0, copy, 0, {array}.getLength(array));"));
    out.line("expect(copy, array);");
    out.line("return array;");
    out.close("}");
    out.blank();
    out.line("/** A failure points at the line that made the first wrong array. */");
    out.open("void verify()");
    out.open("try");
    let check = imports.static_method(ustr(assertions), "assertArrayEquals");
    out.line(&format!("{check}(expected.toArray(), actual.toArray());"));
    out.outdent();
    out.open("} catch (AssertionError failure)");
    out.line("int wrong = 0;");
    out.open(&format!("while ({objects}.deepEquals(expected.get(wrong), actual.get(wrong)))"));
    out.line("wrong++;");
    out.close("}");
    out.line("failure.setStackTrace(origins.get(wrong).getStackTrace());");
    out.line("throw failure;");
    out.close("}");
    out.close("}");
    out.close("}");
}
