//! Puts each assertion in its idiomatic form, with the expected value first, where that means the same.

use super::assertion;
use crate::java::classes::Classes;
use crate::java::code::{CallKind, Check, Node, Op};
use crate::java::literal::Literal;
use crate::java::types::{Primitive, Type};
use crate::java::value::Value;

pub fn apply(body: &mut Node, _: &Classes<'_>) {
    body.edit_blocks(&mut |block| {
        for statement in block {
            if let Some(check) = assertion(statement).and_then(|(name, _)| check(name, &statement.args)) {
                *statement = check;
            }
        }
    });
}

/// None for an assertion with a message, which stays as it is.
fn check(name: &str, args: &[Node]) -> Option<Node> {
    let is_tolerance = |first: &Node, last: &Node| first.ty != Type::string() && last.ty.primitive().is_some();
    Some(match (name, args) {
        ("assertTrue" | "assertFalse", [condition]) => holds(name == "assertTrue", condition),
        ("assertNull" | "assertNotNull", [actual]) => is_null(name == "assertNull", actual),
        ("assertEquals", [first, second]) => equal(first, second),
        ("assertEquals", [first, _, last]) if is_tolerance(first, last) => constant_first(Check::Equal, args),
        ("assertArrayEquals", [first, _, rest @ ..]) if rest.iter().all(|last| is_tolerance(first, last)) => {
            // Of other elements, it matters whose `equals` is called.
            let is_symmetric = |array: &Node| {
                let holds_only_nulls =
                    array.value().and_then(Value::items).is_some_and(|it| it.iter().all(|it| *it == Value::Null));
                holds_only_nulls || array.ty.element().is_some_and(Type::is_scalar)
            };
            if is_symmetric(first) || args[1].value().is_some() && is_symmetric(&args[1]) && args[1].ty == first.ty {
                constant_first(Check::ArrayEqual, args)
            } else {
                first.value().map(|_| Node::check(Check::ArrayEqual, args.to_vec()))?
            }
        }
        _ => return None,
    })
}

fn constant_first(check: Check, args: &[Node]) -> Node {
    let mut args = args.to_vec();
    if args[0].value().is_none() && args[1].value().is_some() {
        args.swap(0, 1);
    }
    Node::check(check, args)
}

fn equal(first: &Node, second: &Node) -> Node {
    match (first.value(), second.value()) {
        (Some(Value::Null), _) if second.ty.is_reference() => is_null(true, second),
        (Some(Value::Literal(Literal::Boolean(flag))), _) if second.ty == Type::BOOLEAN => holds(*flag, second),
        (None, Some(value)) if !first.ty.is_scalar() && !matches!(value, Value::Enum(ty, _) if *ty == first.ty) => {
            Node::check(Check::EqualByActual, vec![second.clone(), first.clone()])
        }
        _ => constant_first(Check::Equal, &[first.clone(), second.clone()]),
    }
}

/// For text, null is one more value that may be expected.
pub fn is_null(expected: bool, actual: &Node) -> Node {
    if expected && actual.ty == Type::string() {
        let null = Node::new(Op::Value { value: Value::Null, cast: false }, actual.ty, Vec::new());
        return Node::check(Check::Equal, vec![null, actual.clone()]);
    }
    Node::flag(Check::IsNull, expected, actual.clone())
}

fn holds(expected: bool, condition: &Node) -> Node {
    let specific = match (&condition.op, &condition.args[..]) {
        (Op::Unary(_), [operand]) => Some(holds(!expected, operand)),
        (Op::Binary(operator), [actual, constant]) if *operator == "==" || *operator == "!=" => {
            comparison(expected == (*operator == "=="), actual, constant)
        }
        (Op::Call(callee), [actual]) if expected && callee.name == "isNaN" && callee.kind == CallKind::OnClass => {
            let primitive = callee.owner.unboxed().filter(|it| actual.ty.unboxed() == Some(*it));
            primitive.and_then(|primitive| exactly(Literal::Double(f64::NAN.to_bits()).cast(primitive)?, actual))
        }
        (Op::Call(callee), [actual, constant])
            if expected && callee.name == "equals" && callee.kind == CallKind::OnObject =>
        {
            let takes_object = callee.method.is_some_and(|method| method.parameters == [Type::object()]);
            // Beside a box, a bare number would make `assertEquals` ambiguous.
            let is_comparable = actual.ty.unboxed().is_none() && constant.value().is_some_and(|it| *it != Value::Null);
            (takes_object && is_comparable).then(|| equal(actual, constant))
        }
        _ => None,
    };
    specific.unwrap_or_else(|| Node::flag(Check::Holds, expected, condition.clone()))
}

fn comparison(are_equal: bool, actual: &Node, constant: &Node) -> Option<Node> {
    let literal = match constant.value()? {
        Value::Null => return Some(is_null(are_equal, actual)),
        value => value.literal()?,
    };
    // Between two references, `==` compares identities.
    let (from, to) = (constant.ty.primitive()?, actual.ty.unboxed()?);
    if let Literal::Boolean(flag) = literal {
        return Some(holds(*flag == are_equal, actual));
    }
    let promoted = if from == Primitive::Char && to == from { to } else { to.max(Primitive::Int) };
    if !are_equal || !from.widens_to(promoted) || literal.number()?.is_nan() {
        return None;
    }
    exactly(literal.cast(promoted)?, actual)
}

/// A tolerance of zero keeps `0.0` equal to `-0.0`, as `==` has it.
fn exactly(expected: Literal, actual: &Node) -> Option<Node> {
    let primitive = actual.ty.unboxed()?;
    let mut args = vec![Node::constant(Value::Literal(expected)), actual.clone()];
    if primitive.is_floating() {
        args.push(Node::constant(Value::Literal(Literal::Int(0).cast(primitive)?)));
    } else if actual.ty.is_reference() {
        args[1] = Node::new(Op::Cast, Type::Primitive(primitive), vec![actual.clone()]);
    }
    Some(Node::check(Check::Equal, args))
}
