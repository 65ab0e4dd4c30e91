//! Estimates of how much there is to read, for choosing between forms before anything is named or printed.

use itertools::Itertools;

use super::Size;
use crate::java::code::{CallKind, Node, Op};
use crate::java::literal::Literal;
use crate::java::types::Type;
use crate::java::value::Value;

/// The columns of a line that are left after typical indentation.
const ROOM: usize = 108;
/// A line is as much of a burden as this many characters.
const CHARS_PER_LINE: usize = 60;
const VARIABLE_WIDTH: usize = 9;
/// A string of this length is likely to go by a constant's name, and nobody reads it through in any case.
pub const LONG_TEXT: usize = 64;
pub const LONG_TEXT_WIDTH: usize = 24;

/// A size that is only estimated.
pub type Cost = Size;

impl Cost {
    pub(super) const fn new(lines: usize, chars: usize) -> Self {
        Self { lines, chars }
    }

    /// One line, which wraps if it must.
    pub(super) fn line(chars: usize) -> Self {
        Self::new(chars.div_ceil(ROOM), chars)
    }

    /// A value that keeps its layout starts on a line of its own.
    pub(super) fn row(values: &[Value], frame: usize) -> Self {
        let heights = values.iter().filter_map(Value::written).map(|it| it.text.0.lines().count());
        let Self { lines, chars } = Self::line(frame + row_width(values));
        Self::new(lines.max(1 + heights.filter(|height| *height > 1).sum::<usize>()), chars)
    }

    pub(super) fn total(self) -> usize {
        self.lines * CHARS_PER_LINE + self.chars
    }

    pub(super) fn of_code(statement: &Node) -> Self {
        match statement.op {
            Op::Block if statement.spelling().is_some() => Size::of(&outline(statement)),
            Op::Block => statement.args.iter().map(Self::of_code).sum(),
            Op::Try(_) => Self::new(3, 45) + statement.args.iter().map(Self::of_code).sum(),
            Op::Repeat => Self::new(2, 45) + Self::of_code(&statement.args[0]),
            Op::Throws(_) => {
                Self::new(0, 30 + type_width(statement.ty)) + statement.args.iter().map(Self::of_code).sum()
            }
            _ => Self::line(width(statement, &value_width) + 1),
        }
    }
}

/// Code that keeps its text, with a stand-in for whatever has none.
fn outline(node: &Node) -> String {
    match (&node.op, node.gaps()) {
        (Op::Column(_) | Op::Each { .. }, _) => "x".repeat(VARIABLE_WIDTH - 2),
        (Op::Repeat, _) => format!("for (String value : values) {{\n{}\n}}", outline(&node.args[0])),
        // The column takes the local's place.
        (Op::Declare(_), _) if matches!(node.args[0].op, Op::Column(_)) => String::new(),
        (_, gaps) => gaps.iter().cloned().interleave(node.args.iter().map(outline)).collect(),
    }
}

/// The width of a statement or an expression, whatever its constants are.
pub fn shape_width(node: &Node) -> usize {
    width(node, &|value| if value.items().is_some() { 25 } else { 5 })
}

fn width(node: &Node, value_width: &impl Fn(&Value) -> usize) -> usize {
    let own = match &node.op {
        Op::Value { value, cast } => value_width(value) + if *cast { type_width(node.ty) + 3 } else { 0 },
        Op::Local(_) | Op::Column(_) | Op::CopyOfColumn(_) => VARIABLE_WIDTH,
        Op::Field { owner, name, .. } => owner.map_or(0, type_width) + name.len(),
        Op::Call(callee) => match callee.kind {
            CallKind::New => type_width(callee.owner) + 5,
            CallKind::OnClass => type_width(callee.owner) + callee.name.len() + 2,
            _ => callee.name.len() + 1,
        },
        Op::Declare(_) => type_width(node.ty) + VARIABLE_WIDTH + 2,
        Op::Cast | Op::ArrayOf | Op::ArraySized => type_width(node.ty) + 4,
        Op::Check(_) => 12,
        Op::Comment(text) => text.len(),
        Op::Opaque(tokens) => tokens.len(),
        _ => 1,
    };
    own + node.args.iter().map(|child| width(child, value_width) + 2).sum::<usize>()
}

pub fn type_width(ty: Type) -> usize {
    ty.simple_name().len() + ty.arguments().iter().map(|argument| type_width(*argument) + 2).sum::<usize>()
}

pub fn value_width(value: &Value) -> usize {
    match value {
        Value::Null => 4,
        Value::Written(written) => {
            let creation =
                if written.is_spread || written.tokens.starts_with('{') { type_width(written.ty) + 8 } else { 0 };
            creation
                + written.text.0.lines().map(|line| line.trim().chars().count() + 1).sum::<usize>().saturating_sub(1)
        }
        Value::Literal(Literal::String(text)) if text.len() >= LONG_TEXT => LONG_TEXT_WIDTH,
        Value::Literal(Literal::String(text)) => text.len() + 2,
        Value::Literal(literal) => match literal.integer() {
            Some(integer) => integer.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 2,
            None => 5,
        },
        Value::Class(ty) => type_width(*ty) + 6,
        Value::Enum(ty, name) => type_width(*ty) + name.len() + 1,
        Value::Array(element, items) => type_width(*element) + 8 + row_width(items),
    }
}

fn row_width(values: &[Value]) -> usize {
    values.iter().map(|value| value_width(value) + 2).sum()
}
