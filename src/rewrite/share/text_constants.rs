//! A long string that the tests of a class spell out again and again becomes a constant of that class.

use std::sync::Arc;

use itertools::Itertools;

use crate::java::code::Node;
use crate::java::literal::Literal;
use crate::java::value::Value;
use crate::rewrite::cost::{LONG_TEXT, LONG_TEXT_WIDTH};
use crate::rewrite::name::words;

/// The width of a constant's declaration around its value, and the burden of looking it up.
const DECLARATION: usize = 110;

/// The texts that are worth a constant, each with a name that `is_free` allows, sorted by name.
pub fn choose<'a>(
    bodies: impl Iterator<Item = &'a Node>,
    cells: impl Iterator<Item = &'a Value>,
    is_free: impl Fn(&str) -> bool,
) -> Vec<(String, Arc<[u16]>)> {
    let mut texts = Vec::new();
    bodies.for_each(|body| body.visit(&mut |node| node.value().into_iter().for_each(|it| collect(it, &mut texts))));
    cells.for_each(|cell| collect(cell, &mut texts));
    let pays = |(uses, text): &(usize, &Arc<[u16]>)| (uses - 1) * text.len() > DECLARATION + uses * LONG_TEXT_WIDTH;
    let repeated = texts.into_iter().sorted().dedup_with_count().filter(pays);
    let by_stem = repeated.into_group_map_by(|(_, text)| words::constant(&String::from_utf16_lossy(text)));
    let mut constants = Vec::new();
    for (stem, texts) in by_stem.into_iter().sorted() {
        let unnumbered = (texts.len() == 1).then(|| stem.clone());
        let names = unnumbered.into_iter().chain((1..).map(|number| format!("{stem}_{number}")));
        constants.extend(names.filter(|name| is_free(name)).zip(texts.into_iter().map(|(_, text)| text.clone())));
    }
    constants
}

fn collect<'a>(value: &'a Value, texts: &mut Vec<&'a Arc<[u16]>>) {
    match value {
        Value::Literal(Literal::String(text)) if text.len() >= LONG_TEXT => texts.push(text),
        Value::Array(_, items) => items.iter().for_each(|item| collect(item, texts)),
        _ => {}
    }
}
