//! Rules that make one generated test shorter and clearer. After each, the test fails on the same code as before.

mod array_fill;
mod array_texts;
mod assertions;
mod casts;
mod constant_checks;
mod constant_locals;
mod constants;
mod early_checks;
mod expected_exceptions;
mod implied_checks;
mod known_values;
mod messages;
mod null_probes;
mod parameter_types;
mod single_use;
mod static_constants;
mod unused_results;
mod watched_arrays;

pub use constant_checks::checked_constant;
pub use constant_locals::substitute;
pub use implied_checks::is_fixed_reference;
pub use single_use::inline_locals;
pub use watched_arrays::{WATCHED_ARRAYS, is_watcher_call};

use crate::java::classes::Classes;
use crate::java::code::{CallKind, Callee, Node, Op};
use crate::java::types::Type;
use crate::rewrite::frameworks::assertion;
use crate::rewrite::read::Body;

type IsSubtype<'a> = &'a dyn Fn(Type, Type) -> bool;
type Rule = fn(&mut Node, &Classes<'_>);

/// In order: each rule may count on the forms that earlier ones leave.
const RULES: &[Rule] = &[
    constants::apply,
    messages::apply,
    array_fill::apply,
    assertions::apply,
    array_texts::apply,
    null_probes::apply,
    known_values::classes,
    constant_locals::apply,
    early_checks::apply,
    known_values::checked_primitives,
    constants::apply,
    casts::apply,
    expected_exceptions::apply,
    implied_checks::apply,
    static_constants::apply,
    implied_checks::apply,
    watched_arrays::apply,
    unused_results::apply,
    single_use::apply,
    constants::apply,
    casts::apply,
    implied_checks::repeated,
    constant_checks::apply,
    parameter_types::apply,
];

pub fn tidy(body: &mut Body, classes: &Classes<'_>) {
    RULES.iter().for_each(|rule| rule(&mut body.code, classes));
    body.code.edit(&mut |node| node.args.shrink_to_fit());
    body.names = body.code.renumber().into_iter().map(|old| body.names.get(old).copied().flatten()).collect();
}

/// Whether the test can end as skipped, or early. Then it matters which of two statements stops it first.
fn may_be_skipped(body: &Node) -> bool {
    let may_assume = |callee: &Callee| callee.kind == CallKind::Member || callee.owner.simple_name().contains("Assum");
    body.any(&|node| node.callee().is_some_and(may_assume) || jumps(node))
}

fn jumps(node: &Node) -> bool {
    matches!(&node.op, Op::Opaque(tokens) if tokens.contains(" return "))
}

/// Whether a node handles exceptions or decides what runs, so that code must not move into it or out of it.
fn is_barrier(node: &Node) -> bool {
    matches!(node.op, Op::Try(_) | Op::Throws(_) | Op::Opaque(_))
}

/// The erased type of what an expression gives before javac adds any cast for generics.
fn unchecked_type(node: &Node) -> Type {
    node.callee()
        .and_then(|it| it.method)
        .filter(|it| it.erased_result != Type::Void)
        .map_or(node.ty, |it| it.erased_result)
}
