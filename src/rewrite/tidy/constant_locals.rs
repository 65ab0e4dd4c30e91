//! A local that only names a constant gives way to the constant, with the local's type.

use crate::java::classes::Classes;
use crate::java::code::{Local, Node, Op};

pub fn apply(body: &mut Node, _: &Classes<'_>) {
    body.edit_blocks(&mut |block| {
        for at in (0..block.len()).rev() {
            let (Op::Declare(local), [constant]) = (&block[at].op, &block[at].args[..]) else { continue };
            let (local, rest) = (*local, &block[at + 1..]);
            let is_shareable = constant.value().is_some_and(|value| !value.has_identity_as(constant.ty));
            if is_shareable && constant.ty == block[at].ty && !rest.iter().any(|it| needs_variable(it, local)) {
                let constant = block.remove(at).args.remove(0);
                substitute(&mut block[at..], local, &constant);
            }
        }
    });
}

pub fn substitute(statements: &mut [Node], local: Local, replacement: &Node) {
    for statement in statements {
        statement.edit(&mut |node| {
            if node.local() == Some(local) {
                *node = replacement.clone();
            }
        });
    }
}

/// `((Foo) null).bar()` reads badly, and javac would fold and intern a sum of constants.
fn needs_variable(statement: &Node, local: Local) -> bool {
    let is_local = |node: &Node| node.without_casts().local() == Some(local);
    statement.any(&|node| match node.op {
        Op::Binary(operator) if operator == "+" => node.args.iter().any(is_local),
        Op::Opaque(_) => node.args.iter().any(is_local),
        _ => node.receiver().is_some_and(is_local),
    })
}
