//! A result that nothing reads needs no local. The call stays.

use super::{IsSubtype, is_watcher_call, unchecked_type};
use crate::java::classes::Classes;
use crate::java::code::{Node, Op};
use crate::java::overloads::CONSTRUCTOR;
use crate::java::types::Type;

pub fn apply(body: &mut Node, classes: &Classes<'_>) {
    let mut counts = body.use_counts();
    body.edit_blocks(&mut |block| {
        for at in (0..block.len()).rev() {
            let (Op::Declare(local), [value]) = (&block[at].op, &block[at].args[..]) else { continue };
            if counts[*local] > 0 {
                continue;
            }
            // Storing the result could unbox it or check its class, and either can fail.
            let is_stored_as_it_is = value.value().is_some() || classes.is_subtype(unchecked_type(value), block[at].ty);
            if is_stored_as_it_is && is_inert(value, &|from, to| classes.is_subtype(from, to)) {
                block.remove(at).visit(&mut |node| node.local().into_iter().for_each(|local| counts[local] -= 1));
            } else if is_stored_as_it_is && value.callee().is_some() {
                block[at] = block[at].args.remove(0);
            }
        }
    });
}

/// Whether an expression can neither fail nor run code under test, so that it may run at any time, or never.
pub fn is_inert(node: &Node, is_subtype: IsSubtype<'_>) -> bool {
    let stays_as_it_is =
        |child: &Node, ty| is_inert(child, is_subtype) && (child.value().is_some() || is_subtype(child.ty, ty));
    match &node.op {
        Op::Value { .. } | Op::Local(_) => true,
        Op::Cast => node.args[0].value().is_none() && stays_as_it_is(&node.args[0], node.ty),
        Op::ArrayOf => node.ty.element().is_some_and(|ty| node.args.iter().all(|item| stays_as_it_is(item, ty))),
        Op::ArraySized => {
            let is_small = |size: &Node| size.literal()?.integer().filter(|size| (0..=10_000).contains(size));
            matches!(&node.args[..], [size] if is_small(size).is_some())
        }
        // It only takes a copy of a new array.
        Op::Call(_) if is_watcher_call(node) => node.args.len() == 2,
        Op::Call(callee) => node.ty == Type::object() && callee.name == CONSTRUCTOR,
        _ => false,
    }
}
