//! A long string that a test spells out more than once gets a local, unless it is long enough for a constant.

use itertools::Itertools;

use crate::java::code::{Node, Op};
use crate::java::literal::Literal;
use crate::java::types::Type;
use crate::java::value::Value;
use crate::rewrite::cost::{Cost, LONG_TEXT};

const SHORTEST: usize = 40;

/// `next_local` is the first number that no local has.
pub fn apply(template: &mut Node, mut next_local: usize) {
    let mut texts = Vec::new();
    template.visit(&mut |node| texts.extend(long_text(node).cloned()));
    for text in texts.into_iter().duplicates() {
        let is_it = |node: &Node| long_text(node) == Some(&text);
        let Some(first) = template.args.iter().position(|statement| statement.any(&is_it)) else { continue };
        let mut shorter = template.clone();
        shorter.edit(&mut |node| {
            if is_it(node) {
                *node = Node::new(Op::Local(next_local), node.ty, Vec::new());
            }
        });
        shorter
            .args
            .insert(first, Node::new(Op::Declare(next_local), Type::string(), vec![Node::constant(text.clone())]));
        if Cost::of_code(&shorter).total() < Cost::of_code(template).total() {
            *template = shorter;
            next_local += 1;
        }
    }
}

fn long_text(node: &Node) -> Option<&Value> {
    let is_long = |value: &&Value| matches!(value, Value::Literal(Literal::String(text)) if (SHORTEST..LONG_TEXT).contains(&text.len()));
    node.value().filter(is_long).filter(|_| node.ty == Type::string())
}
