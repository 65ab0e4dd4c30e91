//! The call that a generator wrote a test for. Tidying moves calls into checks, so it is found before that.

use ustr::Ustr;

use crate::java::code::Node;
use crate::rewrite::frameworks::assertion;

/// The last call outside the assertions: its name, and how many calls of that name come before it.
pub fn find(code: &Node) -> Option<(Ustr, usize)> {
    fn collect(node: &Node, in_check: bool, found: &mut Vec<(Ustr, bool)>) {
        let in_check = in_check || assertion(node).is_some();
        node.args.iter().for_each(|child| collect(child, in_check, found));
        found.extend(node.callee().map(|callee| (callee.name, in_check || callee.name == "getClass")));
    }
    let mut calls = Vec::new();
    collect(code, false, &mut calls);
    let last = calls.iter().rposition(|(_, only_looks)| !only_looks)?;
    Some((calls[last].0, calls[..last].iter().filter(|(name, _)| *name == calls[last].0).count()))
}
