//! Checks of static constants that stand together are sorted, so that they are the same run in every test.

use crate::java::classes::Classes;
use crate::java::code::{Node, Op};
use crate::java::types::Type;

pub fn apply(body: &mut Node, _: &Classes<'_>) {
    let class = |statement: &Node| checked_constant(statement).map(|(class, _)| class);
    for run in body.args.chunk_by_mut(|a, b| class(a).is_some() && class(a) == class(b)) {
        run.sort_by_key(|statement| checked_constant(statement).map(|(_, name)| name));
    }
}

/// The class and the name of the `static final` scalar that a statement compares with a value.
pub fn checked_constant(statement: &Node) -> Option<(Type, &'static str)> {
    let (Op::Check(_), [expected, actual, tolerance @ ..]) = (&statement.op, &statement.args[..]) else { return None };
    let Op::Field { owner: Some(class), name, is_final: true, .. } = actual.op else { return None };
    let is_fixed = actual.ty.is_scalar() && tolerance.iter().chain([expected]).all(|it| it.value().is_some());
    is_fixed.then_some((class, name.as_str()))
}
