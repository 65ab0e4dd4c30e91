//! A value that is already certain is written as a constant, which lets more tests be alike.

use super::constant_locals::substitute;
use crate::java::classes::Classes;
use crate::java::code::{CallKind, Check, Node, Op};
use crate::java::value::Value;

/// The class of an object that the test itself creates is a class literal.
pub fn classes(body: &mut Node, _: &Classes<'_>) {
    let mut created = Vec::new();
    for statement in &mut body.args {
        let (Op::Declare(local), [value]) = (&statement.op, &mut statement.args[..]) else { continue };
        let is_array = matches!(value.op, Op::ArrayOf | Op::Value { value: Value::Array(..), cast: false });
        if is_array || value.callee().is_some_and(|callee| callee.kind == CallKind::New) {
            created.push((*local, value.ty.erased()));
        } else if let (true, [object]) = (value.calls("getClass") && value.receiver().is_some(), &value.args[..])
            && let Some((_, class)) = created.iter().find(|(local, _)| object.local() == Some(*local))
        {
            *value = Node::constant_as(Value::Class(*class), statement.ty);
        }
    }
}

/// After a check has pinned a primitive to one value, later statements may as well use that value.
pub fn checked_primitives(body: &mut Node, _: &Classes<'_>) {
    for at in 0..body.args.len() {
        let (Op::Check(Check::Equal | Check::Holds), [expected, actual, tolerance @ ..]) =
            (&body.args[at].op, &body.args[at].args[..])
        else {
            continue;
        };
        let (Some(local), Some(primitive)) = (actual.local(), actual.ty.primitive()) else { continue };
        let Some(literal) = expected.literal() else { continue };
        // Two zeros are equal and yet differ, and so are two NaNs.
        let is_zero = |node: &Node| node.literal().and_then(|it| it.number()) == Some(0.0);
        let is_single = if primitive.is_floating() {
            literal.number().is_some_and(|it| it.abs() > 0.0)
        } else {
            literal.ty().primitive().is_some_and(|it| !it.is_floating())
        };
        let is_exact = is_single && tolerance.iter().all(is_zero);
        let constant = literal.cast(primitive).filter(|cast| is_exact && cast.number() == literal.number());
        let is_argument = |statement: &Node| {
            !statement.any(&|node| {
                // A helper of the test class may check the value, and the record must see where it came from.
                (node.callee().is_none() || node.member().is_some())
                    && node.op != Op::Cast
                    && node.op != Op::ArrayOf
                    && node.args.iter().any(|it| it.local() == Some(local))
            })
        };
        if let Some(constant) = constant.filter(|_| body.args[at + 1..].iter().all(is_argument)) {
            substitute(&mut body.args[at + 1..], local, &Node::constant(Value::Literal(constant)));
        }
    }
}
