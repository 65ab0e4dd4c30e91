//! Drops a cast that cannot fail, unless it chooses an overload.

use crate::java::classes::Classes;
use crate::java::code::{CallKind, Callee, Node, Op};
use crate::java::types::Type;

pub fn apply(body: &mut Node, classes: &Classes<'_>) {
    body.edit(&mut |node| match node.op {
        Op::Cast if node.args[0].ty == node.ty => *node = node.args.remove(0),
        Op::Call(callee) if node.args.iter().any(|child| uncast_type(child, classes).is_some()) => {
            on_receiver(node, *callee, classes);
            on_arguments(node, *callee, classes);
        }
        Op::ArrayOf => {
            let element = node.ty.element();
            for item in node.args.iter_mut().filter(|it| Some(it.ty) == element && uncast_type(it, classes).is_some()) {
                drop_cast(item);
            }
        }
        _ => {}
    });
}

/// The type without its cast, if that cast is to a supertype.
fn uncast_type(node: &Node, classes: &Classes<'_>) -> Option<Type> {
    let inner = match &node.op {
        Op::Value { value, cast: true } => value.ty(),
        Op::Cast => node.args[0].ty,
        _ => return None,
    };
    // A box may be unboxed again, and a cast with other type arguments may be what lets the call compile.
    let keeps_arguments =
        inner.arguments().is_empty() || node.ty.arguments().is_empty() || inner.arguments() == node.ty.arguments();
    (node.ty.unboxed().is_none() && keeps_arguments && classes.is_convertible(inner, node.ty)).then_some(inner)
}

fn drop_cast(node: &mut Node) {
    match &mut node.op {
        Op::Value { cast, .. } => *cast = false,
        _ => *node = node.args.remove(0),
    }
}

/// An instance method without parameters is the same method through any supertype.
fn on_receiver(call: &mut Node, callee: Callee, classes: &Classes<'_>) {
    let is_virtual = callee.kind == CallKind::OnObject && callee.method.is_some_and(|method| !method.is_static);
    if let [receiver] = &mut call.args[..]
        && is_virtual
        && call.ty.is_scalar()
        && receiver.op == Op::Cast
        && uncast_type(receiver, classes).is_some_and(Type::is_reference)
    {
        drop_cast(receiver);
    }
}

fn on_arguments(call: &mut Node, callee: Callee, classes: &Classes<'_>) {
    let Some(method) = callee.method else { return };
    let first = usize::from(callee.kind == CallKind::OnObject);
    let mut types: Vec<_> = call.arguments().iter().map(Node::printed_type).collect();
    for (index, argument) in call.args[first..].iter_mut().enumerate() {
        let Some(inner) = uncast_type(argument, classes) else { continue };
        let may_spread = method.is_varargs && index + 1 >= method.parameters.len();
        let guides_inference = method.has_type_parameters
            && (inner.arguments().is_empty() || inner.arguments() != argument.ty.arguments());
        let cast_type = std::mem::replace(&mut types[index], inner);
        // As the only applicable method, it is chosen whichever of the values later become typed columns.
        if !may_spread
            && !guides_inference
            && classes.applicable(callee.owner, callee.name, &types) == Some(vec![method])
        {
            drop_cast(argument);
        } else {
            types[index] = cast_type;
        }
    }
}
