//! Many closing checks of arrays become one, and what each array should hold stands where the array is made.

use itertools::Itertools;

use crate::java::classes::Classes;
use crate::java::code::{CallKind, Callee, Check, Node, Op};
use crate::java::overloads::CONSTRUCTOR;
use crate::java::types::Type;

/// The class that `emit` writes for the tests that use it.
pub const WATCHED_ARRAYS: &str = "WatchedArrays";
/// The watcher takes two lines of its own.
const FEWEST_INPUTS: usize = 3;
/// Watching a result saves its line, but not its values.
const FEWEST_ARRAYS: usize = 4;

pub fn apply(body: &mut Node, _: &Classes<'_>) {
    let watcher = Node::new(Op::Local(body.use_counts().len()), Type::class(WATCHED_ARRAYS), Vec::new());
    let block = &mut body.args;
    // Among final checks that call nothing, the order cannot matter.
    let calls = |statement: &Node| statement.any(&|it| it.callee().is_some());
    let tail = block.len() - block.iter().rev().take_while(|it| matches!(it.op, Op::Check(_)) && !calls(it)).count();
    // The last call's result is what the test is about, so its check stays in sight.
    let last_call = block.iter().rposition(calls);
    let checks = (tail..block.len()).filter_map(|check| Some((check, declaration(&block[check], block)?)));
    let mut watched = checks.filter(|(_, it)| Some(*it) != last_call).unique_by(|(_, it)| *it).collect_vec();
    let is_input = |(check, declaration): &(usize, usize)| block[*declaration].args[0] == block[*check].args[0];
    if watched.len() < FEWEST_ARRAYS && !watched.iter().all(is_input) {
        watched.clear();
    }
    if watched.len() < FEWEST_INPUTS {
        return;
    }
    for &(check, declaration) in watched.iter().rev() {
        let (expected, array) = (block.remove(check).args.remove(0), block[declaration].args.remove(0));
        block[declaration].args.push(match expected == array {
            true => call(CallKind::OnObject, "watch", array.ty, vec![watcher.clone(), array]),
            false => call(CallKind::OnObject, "expect", array.ty, vec![watcher.clone(), expected, array]),
        });
    }
    let creation = call(CallKind::New, CONSTRUCTOR, watcher.ty, Vec::new());
    block.insert(0, Node::new(Op::Declare(watcher.local().unwrap_or_default()), watcher.ty, vec![creation]));
    block.push(call(CallKind::OnObject, "verify", Type::Void, vec![watcher]));
}

pub fn is_watcher_call(node: &Node) -> bool {
    node.callee().is_some_and(|callee| callee.owner.class_name().is_some_and(|name| name == WATCHED_ARRAYS))
}

/// Where the local is declared that a check compares with an array of constants.
fn declaration(check: &Node, block: &[Node]) -> Option<usize> {
    let (Op::Check(Check::ArrayEqual), [expected, actual]) = (&check.op, &check.args[..]) else { return None };
    let local = actual.local().filter(|_| actual.ty.element().is_some_and(Type::is_scalar))?;
    let is_constant = expected.value().is_some_and(|it| it.ty() == actual.ty);
    block.iter().position(|it| it.op == Op::Declare(local) && it.args[0].printed_type() == it.ty && is_constant)
}

fn call(kind: CallKind, name: &str, ty: Type, args: Vec<Node>) -> Node {
    Node::call(Callee::new(kind, Type::class(WATCHED_ARRAYS), name), ty, args)
}
