//! A check whose verdict is settled once a local has its value moves up to that local.

use super::may_be_skipped;
use crate::java::classes::Classes;
use crate::java::code::{Check, Local, Node, Op};

pub fn apply(body: &mut Node, _: &Classes<'_>) {
    if may_be_skipped(body) {
        return;
    }
    let mut declared_at = vec![0; body.use_counts().len()];
    let mut placed = Vec::with_capacity(body.args.len());
    for (at, statement) in body.args.drain(..).enumerate() {
        if let Op::Declare(local) = statement.op {
            declared_at[local] = at;
        }
        placed.push((settled_by(&statement).map_or(at, |local| declared_at[local]), statement));
    }
    placed.sort_by_key(|(at, _)| *at);
    body.args.extend(placed.into_iter().map(|(_, statement)| statement));
}

/// The local that a check reads, if nothing that runs later can change the verdict.
pub fn settled_by(statement: &Node) -> Option<Local> {
    let (Op::Check(check), [expected, actual, tolerance @ ..]) = (&statement.op, &statement.args[..]) else {
        return None;
    };
    if expected.value().is_none() || tolerance.iter().any(|it| it.value().is_none()) {
        return None;
    }
    if *check == Check::IsNull { actual.local() } else { unchanging(actual) }
}

fn unchanging(node: &Node) -> Option<Local> {
    match (&node.op, &node.args[..]) {
        (Op::Local(local), _) => node.ty.is_scalar().then_some(*local),
        (Op::Cast, [operand]) => unchanging(operand),
        (Op::Binary(_), [operand, constant]) => constant.value().and(unchanging(operand)),
        (Op::Field { .. }, [array]) => array.ty.element().and(array.local()),
        _ => None,
    }
}
