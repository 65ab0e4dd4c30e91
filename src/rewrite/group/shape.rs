//! Code with its constants masked. Their types still count, since types choose overloads.

use std::hash::{Hash, Hasher};

use crate::java::code::{Node, Op};
use crate::java::types::Type;

#[derive(Clone, Copy)]
pub struct Shape<'a>(pub &'a Node);

/// Whether a variable could stand for this constant. A bare `null` has no type that a variable could have.
pub fn is_hole(node: &Node) -> bool {
    node.value().is_some() && node.ty != Type::Null
}

/// The constants that a shape masks, in the order in which they run.
pub fn holes(code: &Node) -> Vec<&Node> {
    let mut found = Vec::new();
    code.visit(&mut |node| found.extend(Some(node).filter(|node| is_hole(node))));
    found
}

impl PartialEq for Shape<'_> {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.0, other.0);
        a.ty == b.ty
            && (is_hole(a) && is_hole(b) || a.is_each() && b.is_each() || a.op == b.op)
            && a.args.iter().map(Shape).eq(b.args.iter().map(Shape))
    }
}

impl Eq for Shape<'_> {}

impl Hash for Shape<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.visit(&mut |node| match &node.op {
            Op::Value { .. } | Op::Each { .. } => node.ty.hash(state),
            Op::Call(callee) => (callee.name, callee.method).hash(state),
            op => op.hash(state),
        });
    }
}
