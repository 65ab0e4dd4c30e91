//! What can truly be said of a value in every row.

use itertools::Itertools;

use super::words::{self, capitalised};
use crate::java::code::{Node, Op};
use crate::java::literal::Literal;
use crate::java::value::Value;
use crate::rewrite::group::table::Table;

/// A body, with the rows that a name must be true of.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub template: &'a Node,
    pub rows: &'a [Vec<Value>],
    /// How many closing statements a reader finds in the test itself, and not in a helper.
    pub visible: usize,
}

impl<'a> Rows<'a> {
    pub fn of(table: &'a Table) -> Self {
        Self { template: &table.template, rows: &table.rows, visible: table.template.args.len() }
    }

    /// The expression behind casts and locals.
    pub fn origin(self, node: &'a Node) -> &'a Node {
        let node = node.without_casts();
        let mut origin = node;
        if let Some(local) = node.local() {
            self.template.visit(&mut |it| {
                if it.op == Op::Declare(local) {
                    origin = self.origin(&it.args[0]);
                }
            });
        }
        origin
    }

    /// Every value that an expression takes, if it is a constant.
    pub fn values(self, node: &'a Node) -> Option<Vec<&'a Value>> {
        let origin = self.origin(node);
        match &origin.op {
            // A cast between primitives changes the value.
            _ if node.ty.primitive().is_some() && node.ty != origin.ty => None,
            Op::Value { value, .. } => Some(vec![value]),
            Op::Column(column) | Op::CopyOfColumn(column) => Some(self.rows.iter().map(|row| &row[*column]).collect()),
            Op::Each { .. } => {
                Some(self.values(&origin.args[0])?.into_iter().filter_map(Value::items).flatten().collect())
            }
            _ => None,
        }
    }
}

/// A remarkable property of all the values, such as `Null` or `Negative`.
pub fn remarkable(values: &[&Value]) -> Option<&'static str> {
    let property = |value: &&Value| match value {
        Value::Null => Some("Null"),
        Value::Array(_, items) if items.is_empty() => Some("Empty"),
        Value::Literal(Literal::String(text)) if text.is_empty() => Some("Empty"),
        Value::Literal(Literal::String(text)) if text.iter().all(|unit| matches!(unit, 9 | 10 | 13 | 32)) => {
            Some("Blank")
        }
        Value::Literal(Literal::Char(_)) => None,
        Value::Literal(literal) => match literal.number()? {
            number if number.is_nan() => Some("NaN"),
            number if number.is_infinite() => Some("Infinite"),
            number if number < 0.0 => Some("Negative"),
            number => (number == 0.0).then_some("Zero"),
        },
        _ => None,
    };
    values.iter().map(property).all_equal_value().ok()?
}

/// A plain property of all the values, such as `Positive`.
pub fn ordinary(values: &[&Value]) -> Option<&'static str> {
    let property = |value: &&Value| match value {
        Value::Array(_, items) => (!items.is_empty()).then_some("NonEmpty"),
        Value::Literal(Literal::String(text)) => (!text.is_empty()).then_some("NonEmpty"),
        Value::Literal(Literal::Char(unit)) => match char::from_u32((*unit).into())? {
            'a'..='z' => Some("LowerCase"),
            'A'..='Z' => Some("UpperCase"),
            '0'..='9' => Some("Digit"),
            other if other.is_ascii_punctuation() => Some("Punctuation"),
            other if other.is_ascii_control() => Some("Control"),
            other => (!other.is_ascii()).then_some("NonAscii"),
        },
        Value::Literal(literal) => (literal.number()? > 0.0).then_some("Positive"),
        _ => None,
    };
    values.iter().map(property).all_equal_value().ok()?
}

/// The one value that all rows have, in words.
pub fn exact(values: &[&Value]) -> Option<String> {
    match values.iter().all_equal_value().ok()? {
        Value::Null => Some("Null".to_owned()),
        Value::Enum(_, name) => Some(capitalised(name)),
        Value::Class(class) if class.element().is_none() => Some(capitalised(class.simple_name()) + "Class"),
        Value::Literal(Literal::Boolean(flag)) => Some(if *flag { "True" } else { "False" }.to_owned()),
        Value::Literal(Literal::String(text)) => {
            let text = String::from_utf16(text).ok()?;
            // Anything but plain words could be mistaken for another value.
            let is_word = (2..=16).contains(&text.len())
                && text.split(' ').all(|word| word.len() > 1)
                && text.bytes().skip(1).all(|it| it.is_ascii_lowercase() || it == b' ');
            let is_plain = text.starts_with(|it: char| it.is_ascii_alphabetic())
                && !["null", "true", "false"].contains(&&*text.to_lowercase());
            (is_word && is_plain).then(|| text.split(' ').map(capitalised).collect())
        }
        Value::Literal(Literal::Char(unit)) => match char::from_u32((*unit).into())? {
            ' ' => Some("Space".to_owned()),
            letter @ 'a'..='z' => Some(format!("Small{}", letter.to_ascii_uppercase())),
            letter @ 'A'..='Z' => Some(format!("Capital{letter}")),
            other => Some(format!("Digit{}", words::number(other.to_digit(10)?.into())?)),
        },
        Value::Literal(Literal::Int(i32::MAX) | Literal::Long(i64::MAX)) => Some("MaxValue".to_owned()),
        Value::Literal(Literal::Int(i32::MIN) | Literal::Long(i64::MIN)) => Some("MinValue".to_owned()),
        Value::Literal(literal) => match literal.number()? {
            number if number.is_nan() => Some("NaN".to_owned()),
            number => words::number(number as i64).filter(|_| number.fract() == 0.0),
        },
        _ => None,
    }
}

/// The length that all these arrays or strings have, in words.
pub fn length(values: &[&Value]) -> Option<String> {
    let length = |value: &&Value| match value {
        Value::Literal(Literal::String(text)) => Some(text.len()),
        _ => value.items().map(<[_]>::len),
    };
    words::number(values.iter().map(length).all_equal_value().ok()?.filter(|length| *length > 0)? as i64)
}
