//! A local that only names a `static final` field gives way to the field, which is read through its class.

use super::constant_locals::substitute;
use super::is_barrier;
use crate::java::classes::Classes;
use crate::java::code::{Node, Op};
use crate::java::types::Type;

pub fn apply(body: &mut Node, _: &Classes<'_>) {
    body.edit(&mut |node| {
        if let (Op::Field { owner, is_static: true, .. }, [object]) = (&mut node.op, &node.args[..])
            && object.local().is_some()
        {
            *owner = Some(object.ty.erased());
            node.args.clear();
        }
    });
    let block = &mut body.args;
    let mut at = 0;
    while at < block.len() {
        if let (Op::Declare(local), [field]) = (&block[at].op, &block[at].args[..])
            && let Op::Field { owner: Some(owner), is_final: true, .. } = field.op
            // Its streams are final only in name.
            && owner != Type::class("java/lang/System")
            && field.ty == block[at].ty
            // A constant of these types could be folded into its neighbours.
            && !field.ty.is_scalar()
        {
            // The first read runs the class's initialiser, which must not slip past other code.
            let next_reads_first = block.get(at + 1).is_some_and(|next| {
                starts_with(next, &|node| node.local() == Some(*local) || initialises(node, owner))
            });
            if next_reads_first || block[..at].iter().any(|earlier| earlier.any(&|node| initialises(node, owner))) {
                let local = *local;
                let field = block.remove(at).args.remove(0);
                substitute(&mut block[at..], local, &field);
                continue;
            }
        }
        at += 1;
    }
}

fn initialises(node: &Node, class: Type) -> bool {
    match node.op {
        Op::Field { owner, .. } => owner == Some(class) && !node.ty.is_scalar(),
        Op::Call(callee) => callee.owner == class && node.receiver().is_none(),
        _ => false,
    }
}

/// Whether the first thing that a statement does, apart from reading constants, passes the test.
fn starts_with(node: &Node, test: &impl Fn(&Node) -> bool) -> bool {
    match node.args.iter().find(|child| child.value().is_none()) {
        Some(first) => !is_barrier(node) && starts_with(first, test),
        None => test(node),
    }
}
