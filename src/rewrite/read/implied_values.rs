//! `assertTrue`, `assertNull` and their like name their expected value. Here it becomes a value like any other.
//!
//! The value has no text, so the check is printed as it was written unless the value comes to vary.

use std::sync::Arc;

use ustr::ustr;

use crate::java::classes::Classes;
use crate::java::code::{Callee, Ignored, Node, Op, Spelling};
use crate::java::text;
use crate::java::types::Type;
use crate::java::value::{Value, Written};
use crate::rewrite::frameworks::{assertion, assertj};

pub fn spell_out(body: &mut Node, classes: &Classes<'_>) {
    body.edit(&mut |node| {
        if node.gaps().iter().all(|gap| text::comments(gap).next().is_none())
            && let Some((name, at, value)) = equality(node, classes)
        {
            compare_with(node, name, at, value, classes);
        }
    });
}

/// The check for equality that means the same, and where it takes which value.
fn equality(check: &Node, classes: &Classes<'_>) -> Option<(&'static str, usize, Value)> {
    if let Some(literal) = assertj::implied_value(check) {
        return Some(("isEqualTo", 1, Value::Literal(literal)));
    }
    // On a collection, the two checks ask the code under test different things.
    if check.calls("isEmpty")
        && assertj::is_chain(check)
        && check.callee()?.owner.simple_name().ends_with("ArrayAssert")
    {
        let method = classes.bind(check.callee()?.owner, ustr("containsExactly"), &[])?;
        let items =
            Written { is_spread: true, has_identity: true, ..Written::of(*method.declared_parameters.first()?) };
        return Some(("containsExactly", 1, Value::Written(Arc::new(items))));
    }
    let (name, framework) = assertion(check)?;
    let at = if framework.takes_message_first() { check.args.len().checked_sub(1)? } else { 0 };
    // Jupiter also takes a lambda that gives the condition.
    let actual = check
        .args
        .get(at)
        .filter(|actual| !matches!(&actual.op, Op::Opaque(key) if key.contains("- >") || key.contains(": :")))?;
    match name {
        "assertTrue" | "assertFalse" => Some(("assertEquals", at, Value::boolean(name == "assertTrue"))),
        "assertNull" if actual.ty.is_reference() => Some(("assertEquals", at, Value::Null)),
        _ => None,
    }
}

fn compare_with(check: &mut Node, name: &str, at: usize, value: Value, classes: &Classes<'_>) {
    let Some(&callee) = check.callee() else { return };
    let value = match value.literal().map(ToString::to_string) {
        Some(code) => {
            let (tokens, ty) = (text::tokens_only(&code), value.ty());
            Value::Written(Arc::new(Written { tokens, text: Ignored(code), meaning: Some(value), ..Written::of(ty) }))
        }
        None => value,
    };
    check.args.insert(at, Node::constant(value).spelled(Spelling { gaps: vec![String::new()], ..Spelling::default() }));
    check.gaps_mut().into_iter().for_each(|gaps| gaps.insert(at + 1, String::new()));
    let own_type = |argument: &Node| argument.value().map_or(argument.ty, Value::ty);
    let is_spread = |argument: &&Node| argument.value().and_then(Value::written).is_some_and(|it| it.is_spread);
    let types: Vec<_> = check.arguments().iter().filter(|it| !is_spread(it)).map(own_type).collect();
    let method = classes.bind(callee.owner, ustr(name), &types);
    let parameter = method.map(|method| method.declared_parameters[at - usize::from(check.receiver().is_some())]);
    check.args[at].ty = parameter.filter(|ty| ty.is_known()).unwrap_or(check.args[at].ty);
    check.ty = method.map_or(Type::Unknown, |method| method.result);
    check.op = Op::Call(Callee { name: ustr(name), method, ..callee }.into());
}
