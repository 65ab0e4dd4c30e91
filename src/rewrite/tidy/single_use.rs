//! A local that is read once gives way to its expression, if every call keeps its turn and the line stays short.

use super::constant_locals::substitute;
use super::unused_results::is_inert;
use super::{IsSubtype, is_barrier, is_watcher_call, unchecked_type};
use crate::java::classes::Classes;
use crate::java::code::{CallKind, Check, Local, Node, Op};
use crate::java::types::Type;
use crate::rewrite::cost;

/// Constants count at a fixed width, so that clones are inlined alike whatever their values.
const WIDEST_STATEMENT: usize = 110;
/// The estimate for a check counts an expected value that its name mostly implies.
const WIDEST_CHECK: usize = 125;
const MOST_CALLS: usize = 3;

pub fn apply(body: &mut Node, classes: &Classes<'_>) {
    inline(body, &|from, to| classes.is_subtype(from, to));
}

/// The same rule where no class path is at hand, so that only equal types are known to fit.
pub fn inline_locals(body: &mut Node) {
    inline(body, &|from, to| from == to);
}

fn inline(body: &mut Node, is_subtype: IsSubtype<'_>) {
    let counts = body.use_counts();
    body.edit_blocks(&mut |block| {
        for at in (0..block.len()).rev() {
            let Op::Declare(local) = block[at].op else { continue };
            let user = || block[at + 1..].iter().position(|statement| statement.uses(local));
            if counts[local] == 1
                && let Some(distance) = user()
                && let Some(value) =
                    replacement(&block[at], local, &block[at + 1 + distance], distance == 0, is_subtype)
            {
                block.remove(at);
                substitute(&mut block[at + distance..=at + distance], local, &value);
            }
        }
    });
}

fn replacement(
    declaration: &Node,
    local: Local,
    user: &Node,
    is_next: bool,
    is_subtype: IsSubtype<'_>,
) -> Option<Node> {
    let value = &declaration.args[0];
    if !is_inert(value, is_subtype) && (!is_next || runs_first(user, local) != Some(true)) {
        return None;
    }
    // In a loop, the expression would run more than once.
    let may_repeat_it = |node: &Node| (node.op == Op::Repeat || node.is_opaque()) && node.uses(local);
    let (statement, parent) = user_of(user, local).filter(|_| !user.any(&may_repeat_it))?;
    let is_checked = matches!(parent.op, Op::Check(_) | Op::Return);
    // Elsewhere another static type could choose another overload, or skip a cast.
    let keeps_type = value.ty == declaration.ty
        || parent.op == Op::Check(Check::IsNull)
            && unchecked_type(value).is_reference()
            && is_subtype(unchecked_type(value), declaration.ty)
        || matches!(parent.op, Op::Check(_))
            && value.ty != Type::Unknown
            && value.ty.erased() == declaration.ty.erased();
    let is_bare_creation = value.callee().is_none() && !matches!(value.op, Op::Field { .. } | Op::Index | Op::Cast);
    let needs_variable = is_bare_creation && parent.receiver().is_some_and(|it| it.local() == Some(local))
        || matches!(parent.op, Op::Binary(operator) if operator == "+");
    // A bare `new Options()` reads as a value does.
    let counts = |it: &Node| it.callee().is_some_and(|callee| callee.kind != CallKind::New || !it.args.is_empty());
    let calls = |node: &Node| node.count(&|node| counts(node) && !is_watcher_call(node));
    let widest = if matches!(statement.op, Op::Check(_)) { WIDEST_CHECK } else { WIDEST_STATEMENT };
    let stays_short = is_checked
        || cost::shape_width(statement) + cost::shape_width(value) <= widest
            && calls(statement) + calls(value) <= MOST_CALLS;
    (keeps_type && !needs_variable && stays_short).then(|| value.clone())
}

/// The simple statement that reads the local, and the local's parent in it.
fn user_of(node: &Node, local: Local) -> Option<(&Node, &Node)> {
    let child = node.args.iter().find(|child| child.uses(local))?;
    if child.local().is_some() {
        return Some((node, node));
    }
    let (statement, parent) = user_of(child, local)?;
    Some((if node.op == Op::Block || is_barrier(node) { statement } else { node }, parent))
}

/// Whether the local is read before anything else can be seen to run. None if nothing in the node settles that.
fn runs_first(node: &Node, local: Local) -> Option<bool> {
    match node.op {
        Op::Local(other) => (other == local).then_some(true),
        Op::Value { .. } | Op::Column(_) => None,
        Op::Call(_) if is_watcher_call(node) && node.args.len() == 2 => None,
        Op::Try(_) | Op::Throws(_) | Op::Block | Op::Repeat | Op::Opaque(_) => Some(false),
        Op::Cast if node.args[0].ty.is_reference() && node.ty == Type::object() => runs_first(&node.args[0], local),
        _ => node.args.iter().find_map(|child| runs_first(child, local)).or(Some(false)),
    }
}
