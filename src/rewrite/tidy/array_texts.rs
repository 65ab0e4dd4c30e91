//! A check of an array's text becomes a check of the array, where only one array has that text.

use ustr::ustr;

use crate::java::classes::Classes;
use crate::java::code::{Check, Node, Op};
use crate::java::literal::Literal;
use crate::java::types::{Primitive, Type};
use crate::java::value::Value;
use crate::rewrite::frameworks::JUNIT4_ASSERT;

/// A longer array would take several lines, where its text can go by a constant's name.
const LONGEST: usize = 64;

pub fn apply(body: &mut Node, classes: &Classes<'_>) {
    body.edit_blocks(&mut |block| {
        for statement in block {
            if let Some(check) = array_check(statement, classes) {
                *statement = check;
            }
        }
    });
}

fn array_check(statement: &Node, classes: &Classes<'_>) -> Option<Node> {
    let (Op::Check(Check::Equal), [expected, actual]) = (&statement.op, &statement.args[..]) else { return None };
    let ([array], Some(callee)) = (&actual.args[..], actual.callee()) else { return None };
    if callee.name != "toString" || callee.owner != Type::class("java/util/Arrays") {
        return None;
    }
    // The two zeros have different texts, but are equal within any tolerance.
    let element = array.ty.element()?.primitive().filter(|it| !it.is_floating())?;
    let text = expected.literal()?.text()?;
    let list = text.strip_prefix('[')?.strip_suffix(']')?;
    let items = list.split(", ").filter(|_| !list.is_empty()).map(|text| item(text, element).map(Value::Literal));
    let items = items.collect::<Option<Vec<_>>>().filter(|items| items.len() <= LONGEST)?;
    // JUnit 4.11 cannot compare arrays of flags.
    if element == Primitive::Boolean {
        classes.bind(Type::class(JUNIT4_ASSERT), ustr("assertArrayEquals"), &[array.ty; 2])?;
    }
    let expected = Node::constant(Value::Array(Type::Primitive(element), items.into()));
    Some(Node::check(Check::ArrayEqual, vec![expected, array.clone()]))
}

fn item(text: &str, ty: Primitive) -> Option<Literal> {
    match ty {
        Primitive::Boolean => text.parse().ok().map(Literal::Boolean),
        Primitive::Char => matches!(text.as_bytes(), [_]).then(|| Literal::Char(text.as_bytes()[0].into())),
        _ => Literal::Long(text.parse().ok()?)
            .cast(ty)
            .filter(|it| it.integer().is_some_and(|it| it.to_string() == text)),
    }
}
