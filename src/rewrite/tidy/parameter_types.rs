//! A constant that is passed without a cast takes its parameter's type, so that it is alike to one that has a cast.

use crate::java::classes::Classes;
use crate::java::code::{Node, Op};
use crate::java::types::Type;

pub fn apply(body: &mut Node, _: &Classes<'_>) {
    body.edit(&mut |node| {
        let Some(method) = node.callee().and_then(|callee| callee.method).filter(|it| !it.is_varargs) else { return };
        let first = usize::from(node.receiver().is_some());
        for (argument, parameter) in node.args[first..].iter_mut().zip(&method.declared_parameters) {
            if matches!(argument.op, Op::Value { cast: false, .. }) && matches!(parameter, Type::Class(_)) {
                argument.ty = *parameter;
            }
        }
    });
}
