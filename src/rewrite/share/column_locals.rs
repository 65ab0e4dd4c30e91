//! A local that only holds a column gives way to the column.

use crate::java::code::{Node, Op};
use crate::rewrite::tidy::substitute;

/// Returns each such column, with the local that it replaced.
pub fn apply(template: &mut Node) -> Vec<(usize, usize)> {
    let mut replaced = Vec::new();
    template.edit_blocks(&mut |block| {
        for at in (0..block.len()).rev() {
            if let (Op::Declare(local), [value]) = (&block[at].op, &block[at].args[..])
                && let Op::Column(column) = value.op
                && value.ty == block[at].ty
            {
                let local = *local;
                let value = block.remove(at).args.remove(0);
                substitute(&mut block[at..], local, &value);
                replaced.push((column, local));
            }
        }
    });
    replaced
}
