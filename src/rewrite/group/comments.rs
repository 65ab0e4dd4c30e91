//! Which comments a group's body keeps, and which go with their rows.

use itertools::Itertools;

use crate::java::code::Node;
use crate::java::text;

/// A comment stays on its statement if most rows have it there. Answers all others, each with its row.
///
/// The template has the text of the first body, and all bodies have its shape.
pub fn set_apart(template: &mut Node, bodies: &[&Node]) -> Vec<(usize, String)> {
    let mut own = Vec::new();
    if template.spelling().is_some() {
        visit(template, bodies, &mut own);
    }
    own
}

fn visit(template: &mut Node, nodes: &[&Node], own: &mut Vec<(usize, String)>) {
    // The comments in a constant are part of its value.
    if nodes[0].value().is_some() {
        return;
    }
    for at in 0..=template.args.len() {
        let comments =
            |node: &'_ Node| node.gaps().get(at).map(|gap| text::comments(gap).map(str::to_owned).collect_vec());
        let rows = nodes.iter().map(|node| comments(node).unwrap_or_default()).collect_vec();
        let stays = |comment: &str| {
            let has_it = |row: &&Vec<String>| row.iter().any(|it| it == comment);
            has_it(&&rows[0]) && 2 * rows.iter().filter(has_it).count() > rows.len()
        };
        for (row, comments) in rows.iter().enumerate() {
            own.extend(comments.iter().filter(|it| !stays(it)).map(|comment| (row, comment.clone())));
        }
        if let Some(gap) = template.gaps_mut().and_then(|gaps| gaps.get_mut(at)) {
            *gap = text::without_comments(gap, |comment| !stays(comment));
        }
        if let Some(child) = template.args.get_mut(at) {
            visit(child, &nodes.iter().map(|node| &node.args[at]).collect_vec(), own);
        }
    }
}
