//! The calls that a rewrite may add, drop or spell differently. docs/guarantees.md lists them, and there are no others.
//!
//! None of them runs the code under test, except for an `equals` that becomes a check.

use ustr::ustr;

use crate::model::record::{Method, Value};

/// The rewrite's own class that collects arrays, to check their items at the end.
const ARRAY_WATCHER: &str = "WatchedArrays";
const ASSERTJ: &str = "org.assertj.core.api.";
/// It returns nothing, since `isNull` does not.
pub const ASSERTJ_EQUALITY: &str = "(Lorg/assertj/Expected;)V";

/// A call that the record leaves out, if its operands are as each variant says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exempt {
    /// Makes a plain object, an array or a collection from the test's own values. A table may do so ahead of the test.
    Builder,
    /// By the array watcher, into the JDK.
    Bookkeeping,
    /// Demands that its receiver is not null.
    GetClass,
    /// On a string, a box or an enum constant, or one that finds an object equal to a constant.
    Equals,
    IsNan,
    /// Turns a string, a box or an enum constant into text, as some compilers do for a message.
    ValueText,
    /// Turns an array of such values into text.
    ArrayText,
    /// Compares two arrays of such values.
    ArrayEquals,
    IsInstance,
    Cast,
    /// AssertJ's `as`, which only words the failure.
    Description,
    /// Runs a lambda of the tests, whose own calls are recorded.
    Lambda,
}

impl Exempt {
    /// `caller` is the simple name of the nested class that makes the call, if it is one.
    pub fn of(method: Method, caller: &str) -> Option<Self> {
        let takes_nothing = method.descriptor.starts_with("()");
        Some(match (method.class.as_str(), method.name.as_str()) {
            (class, _) if caller == ARRAY_WATCHER && class.starts_with("java.") => Self::Bookkeeping,
            ("java.lang.Object", "<init>")
            | ("java.util.List" | "java.util.Set" | "java.util.Map", "of" | "entry" | "ofEntries")
            | ("java.util.Optional", "of" | "empty")
            | ("java.util.Arrays", "asList") => Self::Builder,
            ("java.util.Collections", name) if name.starts_with("empty") || name.starts_with("singleton") => {
                Self::Builder
            }
            (class, "clone") if class.starts_with('[') => Self::Builder,
            (_, "getClass") if takes_nothing => Self::GetClass,
            (_, "equals") if method.descriptor == "(Ljava/lang/Object;)Z" => Self::Equals,
            ("java.lang.Double" | "java.lang.Float", "isNaN") => Self::IsNan,
            ("java.lang.String", "valueOf") if method.descriptor.starts_with("(Ljava/lang/Object;") => Self::ValueText,
            ("java.util.Arrays", "toString" | "deepToString") => Self::ArrayText,
            ("java.util.Arrays", "equals" | "deepEquals") => Self::ArrayEquals,
            ("java.lang.Class", "isInstance") => Self::IsInstance,
            ("java.lang.Class", "cast") => Self::Cast,
            (class, "as" | "describedAs") if class.starts_with(ASSERTJ) => Self::Description,
            (_, "get" | "call" | "run" | "execute") if takes_nothing => Self::Lambda,
            _ => return None,
        })
    }
}

/// One method for all of AssertJ's ways to say `isEqualTo`, and the value that this one implies.
pub fn assertj_equality(method: Method) -> Option<(Method, Option<Value>)> {
    let number = i32::from(method.name == "isOne");
    let expected = match (method.class.strip_prefix(ASSERTJ)?, method.name.as_str()) {
        (_, "isTrue") => Some(Value::Boolean(true)),
        (_, "isFalse") => Some(Value::Boolean(false)),
        (_, "isNull") => Some(Value::Null),
        ("AbstractIntegerAssert", "isZero" | "isOne") => Some(Value::Int(number)),
        ("AbstractLongAssert", "isZero" | "isOne") => Some(Value::Long(number.into())),
        (_, "isEqualTo")
            if ["(Z)", "(I)", "(J)", "(Ljava/lang/Object;)"].iter().any(|it| method.descriptor.starts_with(it)) =>
        {
            None
        }
        _ => return None,
    };
    Some((Method { name: ustr("isEqualTo"), descriptor: ustr(ASSERTJ_EQUALITY), ..method }, expected))
}

/// One method for AssertJ's `isEmpty` on an array, and for its `containsExactly` if the test has given that no items.
pub fn assertj_emptiness(method: Method, has_no_items: bool) -> Option<Method> {
    let is_it = method.name == "isEmpty" || method.name == "containsExactly" && has_no_items;
    (is_it && method.class.starts_with(ASSERTJ) && method.class.ends_with("ArrayAssert")).then(|| Method {
        name: ustr("isEmpty"),
        descriptor: ustr(ASSERTJ_EQUALITY),
        ..method
    })
}
