//! Drops an assertion's message where it only repeats the values that JUnit reports anyway.

use super::assertion;
use crate::java::classes::Classes;
use crate::java::code::{Node, Op};
use crate::java::literal::Literal;
use crate::java::types::Type;
use crate::java::value::Value;

/// The words that Randoop puts around the values. Any others are a person's.
const FRAME: [&str; 2] = ["'", "' != '"];

pub fn apply(body: &mut Node, _: &Classes<'_>) {
    body.edit_blocks(&mut |block| {
        for statement in block {
            let operands = match assertion(statement).filter(|(_, framework)| framework.takes_message_first()) {
                Some(("assertTrue" | "assertFalse", _)) => 1,
                Some(("assertEquals", _)) => 2,
                _ => continue,
            };
            if let [message, checked @ ..] = &statement.args[..]
                && checked.len() == operands
                && message.ty == Type::string()
                && matches!(message.op, Op::Binary(_))
                && only_repeats(message, checked)
            {
                statement.args.remove(0);
            }
        }
    });
}

fn only_repeats(part: &Node, checked: &[Node]) -> bool {
    match part.op {
        Op::Binary(_) => part.args.iter().all(|part| only_repeats(part, checked)),
        Op::Value { value: ref text @ Value::Literal(Literal::String(_)), .. } => {
            let is_checked = |operand: &Node| operand.any(&|node| node.value() == Some(text));
            FRAME.iter().any(|frame| *text == Value::Literal((*frame).into())) || checked.iter().any(is_checked)
        }
        Op::Value { .. } => true,
        // Building the message calls `toString`. That is the JDK's own if the local equals a constant.
        Op::Local(local) => {
            checked.iter().any(|operand| operand.uses(local)) && (part.ty.is_scalar() || equals_constant(checked))
        }
        _ => false,
    }
}

fn equals_constant(checked: &[Node]) -> bool {
    match checked {
        [local, constant] => local.local().is_some() && constant.value().is_some(),
        [comparison] if comparison.calls("equals") => equals_constant(&comparison.args),
        _ => false,
    }
}
