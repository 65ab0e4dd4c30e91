//! Helpers are named for what they build or check.

use itertools::Itertools;

use super::calls::{self, word as subject};
use super::gist::{Gists, Statement};
use super::trace::Trace;
use super::variables::{self, product};
use super::words::{capitalised, noun};
use crate::java::code::{CallKind, Local, Node, Op};
use crate::rewrite::group::CloneGroup;
use crate::rewrite::group::table::Table;
use crate::rewrite::tidy::is_watcher_call;

const LONGEST: usize = 50;

/// For the helper that a group's rows call. Short names come first, since each row should fit on a line.
pub fn row_candidates(gists: &Gists<'_>, group: &CloneGroup) -> Vec<String> {
    let Statement { method, claim, .. } = gists.statements(&group.tests).swap_remove(0);
    let subject_of = |test: &usize| gists.statements(&[*test]).swap_remove(0).method;
    if gists.of(group.tests[0]).cause.is_some() && !group.tests.iter().map(subject_of).all_equal() {
        // Its rows throw at different calls.
        return vec!["checkThrows".to_owned()];
    }
    let own = capitalised(&method);
    let outcome = if gists.of(group.tests[0]).cause.is_some() { "Throws" } else { "" };
    let others = calls::all(&group.table.template).into_iter().rev().map(word);
    let pairs = others.filter(|other| *other != own).map(|other| format!("{other}And{own}{outcome}"));
    let names = [format!("{own}{outcome}"), format!("{own}{claim}")].into_iter().chain(pairs);
    names.map(|name| format!("check{name}")).unique().sorted_by_key(String::len).collect()
}

/// For shared set-up. One that gives back the local `output` is named as that thing, and any other as what it does.
pub fn set_up_candidates(table: &Table, output: Option<Local>) -> Vec<String> {
    let trace = &Trace::new(&table.template, None);
    let mut calls = trace.calls.clone();
    calls.retain(|call| call.callee().is_none_or(|callee| callee.kind != CallKind::Helper));
    let declaration = output.and_then(|local| table.template.args.iter().find(|it| it.op == Op::Declare(local)));
    let names =
        declaration.map_or_else(|| step_names(trace, &calls), |declaration| thing_names(trace, declaration, &calls));
    names.into_iter().filter(|name| name.len() <= LONGEST).collect()
}

fn word(call: &Node) -> String {
    capitalised(&subject(call))
}

fn is_checked(trace: &Trace<'_>, call: &Node) -> bool {
    trace.code.args.iter().any(|it| matches!(it.op, Op::Check(_)) && std::ptr::eq(&it.args[1], call))
}

/// The last word, and then the last two.
fn endings(link: &str, words: impl DoubleEndedIterator<Item = String>) -> Vec<String> {
    let last: Vec<_> = words.rev().unique().take(2).collect();
    (1..=last.len()).map(|count| format!("{link}{}", last[..count].iter().rev().join("And"))).collect()
}

fn step_names<'a>(trace: &Trace<'a>, calls: &[&'a Node]) -> Vec<String> {
    let Some((last, earlier)) = calls.split_last() else { return Vec::new() };
    let start = if is_checked(trace, last) { format!("check{}", word(last)) } else { subject(last) };
    let origins = last.arguments().iter().map(|argument| trace.origin(argument));
    let sources =
        origins.filter_map(|origin| Some(format!("With{}{}", capitalised(&product(origin)?), owner(trace, origin)?)));
    let others = earlier.iter().map(|call| word(call)).filter(|other| *other != word(last));
    let plain = is_checked(trace, last).then(String::new);
    sources.chain(plain).chain(endings("After", others)).map(|rest| format!("{start}{rest}")).collect()
}

/// Whose method gave a value, as in `OfNewParser`.
fn owner<'a>(trace: &Trace<'a>, call: &'a Node) -> Option<String> {
    let receiver = trace.origin(call.receiver().filter(|_| !is_watcher_call(call))?);
    let is_new = receiver.callee().is_some_and(|callee| callee.kind == CallKind::New);
    Some(format!("Of{}{}", if is_new { "New" } else { "" }, capitalised(&noun(receiver.ty))))
}

fn thing_names<'a>(trace: &Trace<'a>, declaration: &'a Node, calls: &[&'a Node]) -> Vec<String> {
    let value = &declaration.args[0];
    let is_it = |node: &Node| node.local().is_some() && node.without_casts().local() == declaration.declared();
    let (queries, steps): (Vec<&Node>, Vec<&Node>) =
        calls.iter().filter(|call| call.receiver().is_some_and(is_it)).partition(|call| is_checked(trace, call));
    let mut qualifiers = Vec::new();
    // Only the last value that a setter gave still holds.
    qualifiers.extend(steps.last().and_then(|step| {
        let property =
            step.arguments().first().and_then(|it| trace.value(it).remarkable()).filter(|it| it.is_absence());
        Some(format!("With{}{}", property.map(|it| it.word()).unwrap_or_default(), subject(step).strip_prefix("set")?))
    }));
    qualifiers.extend(endings("After", steps.iter().map(|step| word(step))));
    let properties = queries.iter().filter(|it| it.arguments().is_empty()).filter_map(|query| product(query));
    qualifiers.extend(endings("WithChecked", properties.map(|it| capitalised(&it))));
    qualifiers
        .extend(endings("CheckedBy", queries.iter().filter(|it| !it.arguments().is_empty()).map(|query| word(query))));
    let users = calls.iter().filter(|call| call.arguments().iter().any(is_it));
    qualifiers.extend(endings("PassedTo", users.map(|call| word(call))));
    if calls.iter().any(|call| std::ptr::eq(*call, value)) && value.callee().is_some_and(|it| it.kind != CallKind::New)
    {
        qualifiers.extend(owner(trace, value).filter(|_| value.arguments().is_empty()));
        qualifiers.push(format!("From{}", word(value)));
    }
    let thing = variables::local_names(trace.code, declaration).swap_remove(0);
    let fresh = value
        .callee()
        .filter(|it| it.kind == CallKind::New && qualifiers.is_empty())
        .map(|_| format!("new{}", capitalised(&thing)));
    qualifiers.into_iter().map(|qualifier| format!("{thing}{qualifier}")).chain(fresh).collect()
}
