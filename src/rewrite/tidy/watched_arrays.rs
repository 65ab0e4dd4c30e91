//! Many checks that an input array is unchanged at the end become one, so the arrays need not be spelled twice.

use crate::java::classes::Classes;
use crate::java::code::{CallKind, Callee, Check, Local, Node, Op};
use crate::java::overloads::CONSTRUCTOR;
use crate::java::types::Type;

/// The class that `emit` writes beside the tests that use it.
pub const WATCHED_ARRAYS: &str = "WatchedArrays";
/// The watcher takes two lines of its own.
const FEWEST: usize = 3;

pub fn apply(body: &mut Node, _: &Classes<'_>) {
    let watcher = Node::new(Op::Local(body.use_counts().len()), Type::class(WATCHED_ARRAYS), Vec::new());
    let block = &mut body.args;
    // Among final checks that call nothing, the order cannot matter.
    let calls_nothing =
        |statement: &&Node| matches!(statement.op, Op::Check(_)) && !statement.any(&|it| it.callee().is_some());
    let tail = block.len() - block.iter().rev().take_while(calls_nothing).count();
    let watched: Vec<_> =
        (tail..block.len()).filter_map(|at| Some((at, unchanged_input(&block[at], block)?))).collect();
    if watched.len() < FEWEST {
        return;
    }
    for &(check, local) in watched.iter().rev() {
        block.remove(check);
        for declaration in block.iter_mut().filter(|it| it.op == Op::Declare(local) && it.args[0].value().is_some()) {
            let array = declaration.args.remove(0);
            declaration.args.push(call(CallKind::OnObject, "watch", array.ty, vec![watcher.clone(), array]));
        }
    }
    let creation = call(CallKind::New, CONSTRUCTOR, watcher.ty, Vec::new());
    block.insert(0, Node::new(Op::Declare(watcher.local().unwrap_or_default()), watcher.ty, vec![creation]));
    block.push(call(CallKind::OnObject, "assertUnchanged", Type::Void, vec![watcher]));
}

pub fn is_watcher_call(node: &Node) -> bool {
    node.callee().is_some_and(|callee| callee.owner.class_name().is_some_and(|name| name == WATCHED_ARRAYS))
}

/// The local, if the check compares it with the constant that it started as.
fn unchanged_input(check: &Node, block: &[Node]) -> Option<Local> {
    let (Op::Check(Check::ArrayEqual), [expected, actual]) = (&check.op, &check.args[..]) else { return None };
    let local = actual.local().filter(|_| actual.ty.element().is_some_and(Type::is_scalar))?;
    block
        .iter()
        .any(|it| it.op == Op::Declare(local) && it.args[0] == *expected && expected.value().is_some())
        .then_some(local)
}

fn call(kind: CallKind, name: &str, ty: Type, args: Vec<Node>) -> Node {
    Node::call(Callee::new(kind, Type::class(WATCHED_ARRAYS), name), ty, args)
}
