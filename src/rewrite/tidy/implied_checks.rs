//! Drops a check that cannot fail, or that fails only where another statement does.

use super::early_checks::settled_by;
use super::{assertion, checked_constant, is_barrier, may_be_skipped};
use crate::java::classes::Classes;
use crate::java::code::{CallKind, Check, Node, Op};
use crate::java::literal::Literal;
use crate::java::value::Value;

pub fn apply(body: &mut Node, _: &Classes<'_>) {
    if may_be_skipped(body) {
        return;
    }
    // One at a time, so that two checks cannot each be dropped in favour of the other.
    for at in (0..body.args.len()).rev() {
        // A test without any check would look unfinished.
        let is_verdict = |statement: &&Node| matches!(statement.op, Op::Check(_) | Op::Throws(_));
        if is_implied(at, &body.args) && body.args.iter().filter(is_verdict).nth(1).is_some() {
            body.args.remove(at);
        }
    }
}

/// Drops a check that an earlier one has made, if nothing can change its verdict or no code has run since.
pub fn repeated(body: &mut Node, _: &Classes<'_>) {
    let only_looks = |statement: &&Node| {
        matches!(statement.op, Op::Check(_))
            && statement.args[1].ty.is_scalar()
            && !statement.any(&|node| matches!(node.op, Op::Call(_) | Op::Assign | Op::Opaque(_)))
    };
    let block = &mut body.args;
    for at in (0..block.len()).rev() {
        let (earlier, check) = (&block[..at], &block[at]);
        let compares_references = matches!(assertion(check), Some(("assertSame" | "assertNotSame", _)))
            && check.args.iter().all(|it| is_fixed_reference(it) && it.ty.is_reference());
        let is_mirror = |other: &Node| other.op == check.op && other.args.iter().eq(check.args.iter().rev());
        if (compares_references || checked_constant(check).is_some()) && earlier.contains(check)
            || compares_references && (earlier.iter().any(is_mirror) || follows_from_others(check, earlier))
            || only_looks(&check) && earlier.iter().rev().take_while(only_looks).any(|it| it == check)
        {
            block.remove(at);
        }
    }
}

/// Whether earlier checks have found both objects of an `assertSame` to be the same as a third.
fn follows_from_others(check: &Node, earlier: &[Node]) -> bool {
    let is_link = |it: &&Node| {
        matches!(assertion(it), Some(("assertSame", _)))
            && it.args.len() == 2
            && it.args.iter().all(|it| is_fixed_reference(it) && !it.ty.is_scalar())
    };
    let (mut links, mut same) = (earlier.iter().filter(is_link).collect::<Vec<_>>(), vec![&check.args[0]]);
    while let Some(at) = links.iter().position(|link| link.args.iter().any(|it| same.contains(&it))) {
        same.extend(&links.swap_remove(at).args);
    }
    is_link(&check) && same[1..].contains(&&check.args[1])
}

/// The outcome of `==` or `!=` on two results that checks have pinned to a flag or an integer each.
fn settled_comparison(comparison: &Node, block: &[Node]) -> Option<Value> {
    let (Op::Binary(operator), [left, right]) = (&comparison.op, &comparison.args[..]) else { return None };
    let pinned = |local: &Node| {
        local.local().and(origin(local, block).callee()).and(local.ty.primitive()).filter(|it| !it.is_floating())?;
        let pins =
            |it: &&Node| matches!(it.op, Op::Check(Check::Equal | Check::Holds)) && it.args[1..] == [local.clone()];
        match block.iter().find(pins)?.args[0].literal()? {
            Literal::Boolean(flag) => Some(i64::from(*flag)),
            number => number.integer(),
        }
    };
    let are_equal = pinned(left)? == pinned(right)?;
    matches!(operator.as_str(), "==" | "!=").then(|| Value::boolean(are_equal == (*operator == "==")))
}

fn is_implied(at: usize, block: &[Node]) -> bool {
    let statement = &block[at];
    let (Op::Check(check), [expected, actual, ..]) = (&statement.op, &statement.args[..]) else { return false };
    let Some(expected) = expected.value() else { return false };
    let mut others = block[..at].iter().chain(&block[at + 1..]);
    let origin = origin(actual, block);
    let is_fixed = settled_by(statement).is_some() || *check == Check::IsNull && is_fixed_reference(actual);
    if is_fixed && block[..at].contains(statement) {
        return true;
    }
    match check {
        Check::IsNull if *expected == Value::boolean(true) => origin.value() == Some(&Value::Null),
        Check::IsNull if is_fixed => is_never_null(origin) || others.any(|other| fails_on_null(other, actual)),
        Check::IsNull => actual.value().is_some_and(|value| *value != Value::Null),
        Check::Holds => {
            origin.value() == Some(expected) || settled_comparison(actual, block).as_ref() == Some(expected)
        }
        Check::Equal | Check::EqualByActual => {
            origin.value() == Some(expected) && expected.items().is_none()
                || others.any(|other| fixes_length(other, actual, expected))
        }
        Check::ArrayEqual => {
            let stays_private = |local| others.all(|it| !it.uses(local) || only_reads(it));
            origin.value() == Some(expected)
                && (expected.value_count() == 1 || actual.local().is_some_and(stays_private))
        }
    }
}

fn origin<'a>(node: &'a Node, block: &'a [Node]) -> &'a Node {
    let declaration = node.local().and_then(|local| block.iter().find(|it| it.op == Op::Declare(local)));
    declaration.map_or(node, |declaration| &declaration.args[0])
}

pub fn is_fixed_reference(node: &Node) -> bool {
    matches!(node.op, Op::Local(_) | Op::Field { owner: Some(_), is_final: true, .. })
}

fn is_never_null(node: &Node) -> bool {
    match &node.without_casts().op {
        Op::Value { value, .. } => *value != Value::Null,
        Op::Call(callee) => callee.kind == CallKind::New || callee.name == "getClass" && node.arguments().is_empty(),
        Op::ArrayOf | Op::ArraySized => true,
        _ => false,
    }
}

fn fails_on_null(node: &Node, reference: &Node) -> bool {
    let rejects_null = match &node.op {
        Op::Check(Check::Equal | Check::EqualByActual | Check::ArrayEqual) => {
            node.args[1] == *reference && node.args[0].value().is_some_and(|expected| *expected != Value::Null)
        }
        Op::Call(callee) if callee.method.is_none_or(|method| method.is_static) => false,
        Op::Field { is_static: true, .. } => false,
        _ => node.receiver().is_some_and(|receiver| receiver.without_casts() == reference),
    };
    rejects_null || !is_barrier(node) && node.args.iter().any(|child| fails_on_null(child, reference))
}

/// Whether a statement compares the array with one of the expected length.
fn fixes_length(statement: &Node, length: &Node, expected: &Value) -> bool {
    let (Op::Check(Check::ArrayEqual), Op::Field { .. }, [array]) = (&statement.op, &length.op, &length.args[..])
    else {
        return false;
    };
    let items = statement.args[0].value().and_then(Value::items);
    array.local().is_some()
        && statement.args[1] == *array
        && items.is_some_and(|items| expected.literal().and_then(|it| it.integer()) == Some(items.len() as i64))
}

fn only_reads(statement: &Node) -> bool {
    matches!(statement.op, Op::Check(_)) && statement.args.iter().all(|child| child.args.is_empty())
}
