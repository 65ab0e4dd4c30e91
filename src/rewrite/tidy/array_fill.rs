//! A short array that is created and then filled with constants becomes one array constant.

use super::constants::converted;
use crate::java::classes::Classes;
use crate::java::code::{Node, Op};
use crate::java::literal::Literal;
use crate::java::types::Type;
use crate::java::value::Value;

/// A longer array would be mostly zeros that nobody wants to count.
const LONGEST: i64 = 12;

pub fn apply(body: &mut Node, classes: &Classes<'_>) {
    body.edit_blocks(&mut |block| {
        let mut at = 0;
        while at < block.len() {
            if let Some((array, stores)) = filled(&block[at], &block[at + 1..], classes) {
                block[at].args[0] = Node::constant(array);
                block.drain(at + 1..=at + stores);
            }
            at += 1;
        }
    });
}

/// The array's content, and how many of the following statements it stands for.
fn filled(declaration: &Node, following: &[Node], classes: &Classes<'_>) -> Option<(Value, usize)> {
    let (Op::Declare(local), [creation]) = (&declaration.op, &declaration.args[..]) else { return None };
    let (Op::ArraySized, [size]) = (&creation.op, &creation.args[..]) else { return None };
    let element = creation.ty.element()?;
    let size = size.literal()?.integer().filter(|size| (0..=LONGEST).contains(size))?;
    let mut items = vec![initial(element)?; size as usize];
    let mut store = |statement: &Node| {
        let (Op::Assign, [target, value]) = (&statement.op, &statement.args[..]) else { return None };
        if target.op != Op::Index || target.args[0].local() != Some(*local) {
            return None;
        }
        let index = usize::try_from(target.args[1].literal()?.integer()?).ok()?;
        *items.get_mut(index)? = converted(value, element, classes)?;
        Some(())
    };
    let stores = following.iter().map_while(&mut store).count();
    (stores > 0).then(|| (Value::Array(element, items.into()), stores))
}

fn initial(element: Type) -> Option<Value> {
    match element.primitive() {
        None => Some(Value::Null),
        Some(_) if element == Type::BOOLEAN => Some(Value::boolean(false)),
        Some(primitive) => Literal::Int(0).cast(primitive).map(Value::Literal),
    }
}
