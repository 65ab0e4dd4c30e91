//! AssertJ, whose assertions people use under any framework.

use crate::java::code::Node;
use crate::java::literal::Literal;

/// The name of a static method of AssertJ that a node calls.
pub fn entry_point(node: &Node) -> Option<&'static str> {
    let callee = node.callee().filter(|_| node.receiver().is_none())?;
    callee.owner.class_name()?.starts_with("org/assertj/").then_some(callee.name.as_str())
}

/// Whether a call is an entry point, or one of those that follow it.
pub fn is_chain(call: &Node) -> bool {
    std::iter::successors(Some(call), |node| node.receiver()).last().and_then(entry_point).is_some()
}

/// The value that a check compares with, where it means the same as `isEqualTo` of that value.
pub fn implied_value(check: &Node) -> Option<Literal> {
    let callee = check.callee().filter(|_| check.arguments().is_empty() && is_chain(check))?;
    // Floating-point assertions tell the two zeros apart in one form and not in the other.
    let is_integer = matches!(callee.owner.simple_name(), "AbstractIntegerAssert" | "AbstractLongAssert");
    match callee.name.as_str() {
        "isTrue" | "isFalse" => Some(Literal::Boolean(callee.name == "isTrue")),
        "isZero" | "isOne" if is_integer => Some(Literal::Int((callee.name == "isOne").into())),
        _ => None,
    }
}
