//! A local that only holds a column gives way to the column.

use crate::java::code::{Node, Op};
use crate::rewrite::tidy::substitute;

/// Returns each such column, with its local. That of a supplier stays, since it must be asked once and in its turn.
pub fn apply(template: &mut Node, suppliers: &[usize]) -> Vec<(usize, usize)> {
    let mut replaced = Vec::new();
    template.edit(&mut |block| {
        for at in (0..if block.op == Op::Block { block.args.len() } else { 0 }).rev() {
            if let (Op::Declare(local), [value]) = (&block.args[at].op, &block.args[at].args[..])
                && let Op::Column(column) = value.op
                && (value.ty == block.args[at].ty || value.spelling().is_some())
                && !has_own_comment(block, at)
            {
                let (local, value) = (*local, Node::new(Op::Column(column), value.ty, Vec::new()));
                replaced.push((column, local));
                if suppliers.contains(&column) {
                    continue;
                }
                block.args.remove(at);
                block.gaps_mut().into_iter().for_each(|gaps| close_gap(gaps, at));
                substitute(&mut block.args[at..], local, &value);
            }
        }
    });
    replaced
}

fn has_own_comment(block: &Node, at: usize) -> bool {
    let rest_of_line = block.gaps().get(at + 1).and_then(|gap| gap.lines().next());
    block.args[at].has_comments() || rest_of_line.is_some_and(|rest| !rest.trim().is_empty())
}

/// Joins the text around a statement that has gone, and leaves no blank line in its place.
fn close_gap(gaps: &mut Vec<String>, at: usize) {
    let after = gaps.remove(at + 1);
    let (is_last, before) = (at + 1 == gaps.len(), &mut gaps[at]);
    let ends_paragraph = at > 0 && before.trim().is_empty() && after.matches('\n').count() > 1;
    if is_last || ends_paragraph {
        *before = before.trim_end().to_owned() + &after;
    } else {
        before.push_str(after.trim_start());
    }
}
