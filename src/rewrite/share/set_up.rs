//! Statements with which several tests build the same thing, or do the same with one, become one helper.
//!
//! A helper must earn a name that says what it does and that no other has. Otherwise the statements stay.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::helper::{Helper, Template};
use super::runs::{Finder, Kind, Run};
use crate::java::code::{Local, Node, Op};
use crate::java::types::Type;
use crate::java::value::{Value, Written};
use crate::rewrite::group::group_by;
use crate::rewrite::group::shape::is_hole;
use crate::rewrite::group::table::Table;
use crate::rewrite::name::{Registry, checks, helpers, steps};
use crate::rewrite::tidy;

/// A helper may call those from the rounds before, and nests no deeper.
const ROUNDS: [fn(&Finder<'_>) -> Vec<Run>; 4] = [|it| it.checks(), |it| it.all(), |it| it.all(), |it| it.all()];
/// Most runs that would need too many parameters show that in this many of them.
const SAMPLE: usize = 8;

impl Kind {
    fn most_parameters(self) -> usize {
        match self {
            Self::Checks | Self::States => 6,
            Self::SetUp | Self::Steps => 4,
        }
    }

    /// A helper for a few steps is worth knowing only if the reader meets it again and again.
    fn fewest_lines_saved(self) -> usize {
        if self == Self::Steps { 12 } else { 3 }
    }
}

/// A run's statements, with their locals numbered afresh.
struct Excerpt {
    code: Node,
    /// What it reads from outside, by its number in `code`.
    inputs: Vec<(Local, Node)>,
    /// The one local that later statements need, by its number in `code` and in the template.
    output: Option<(Local, Local, Type)>,
}

pub fn extract(templates: &mut [Template<'_>], names: &mut Registry) -> Vec<Helper> {
    let mut helpers = Vec::new();
    for find in ROUNDS {
        let found = templates.par_iter().enumerate().flat_map_iter(|(index, it)| find(&Finder::new(index, it)));
        let runs: Vec<_> = found.collect();
        let mut calls = choose(runs, templates, names, &mut helpers);
        calls.sort_by_key(|(run, _)| Reverse((run.template, run.span().start)));
        calls.into_iter().for_each(|(run, call)| templates[run.template as usize].replace(run.span(), call));
    }
    helpers
}

/// Makes helpers, always the one that saves most. Answers the statement that takes each run's place.
fn choose(
    mut runs: Vec<Run>,
    templates: &[Template<'_>],
    names: &mut Registry,
    helpers: &mut Vec<Helper>,
) -> Vec<(Run, Node)> {
    runs.par_sort_by_key(|run| run.shape);
    let pays = |runs: &[Run]| runs.first().is_some_and(|it| saving(runs, templates) >= it.kind.fewest_lines_saved());
    let mut groups = Vec::new();
    for alike in runs.chunk_by(|a, b| a.shape == b.shape).filter(|it| pays(it)) {
        let equal = group_by(alike.iter().copied(), |run| run.constants);
        groups.extend((equal.len() > 1).then(|| alike.to_vec()));
        groups.extend(equal.into_iter().filter(|it| pays(it)));
    }
    // Hashes differ from one process to the next, so they must not decide between equals.
    let rank = |runs: &[Run], group: usize| {
        (saving(runs, templates), Reverse((runs[0].template, runs[0].span().start, runs[0].span().end, group)))
    };
    let mut queue: BinaryHeap<_> = groups.iter().enumerate().map(|(group, runs)| rank(runs, group)).collect();
    let mut is_taken = templates.iter().map(|template| vec![false; template.code.args.len()]).collect_vec();
    let mut calls = Vec::new();
    while let Some((_, Reverse((.., group)))) = queue.pop() {
        let (runs, mut last) = (&mut groups[group], None::<Run>);
        let count = runs.len();
        runs.retain(|run| {
            let is_free = !is_taken[run.template as usize][run.span()].contains(&true)
                && last.is_none_or(|last| last.template != run.template || last.span().end <= run.span().start);
            last = if is_free { Some(*run) } else { last };
            is_free
        });
        if runs.len() < count {
            queue.extend(pays(runs).then(|| rank(runs, group)));
        } else if let Some((helper, statements)) = named_helper(runs, templates, names) {
            runs.iter().for_each(|run| is_taken[run.template as usize][run.span()].fill(true));
            calls.extend(runs.iter().copied().zip(statements));
            helpers.push(helper);
        }
    }
    calls
}

/// In lines, less the helper's own and an import in each further class.
fn saving(runs: &[Run], templates: &[Template<'_>]) -> usize {
    let (length, classes) = (runs[0].span().len(), runs.iter().map(|run| templates[run.template as usize].class));
    (runs.len() * (length - 1)).saturating_sub(length + 2 + classes.dedup().count())
}

fn named_helper(runs: &[Run], templates: &[Template<'_>], names: &mut Registry) -> Option<(Helper, Vec<Node>)> {
    let (first, template) = (&runs[0], &templates[runs[0].template as usize]);
    let mut code = Node::block(template.spelled_out(&first.span()).to_vec());
    if !runs.iter().map(|run| run.constants).all_equal() {
        // The name must hold for any values.
        code.edit(&mut |node| node.op = if is_hole(node) { Op::Column(0) } else { node.op.clone() });
    }
    let candidates = match first.kind {
        Kind::Checks => checks::candidates(&code.args),
        Kind::Steps => steps::in_turn(&code.args),
        Kind::States => steps::of_objects(&code),
        Kind::SetUp => {
            let output = output(first, &template.code).and_then(Node::declared);
            let by_state = output.map(|output| steps::by_state(&code, output)).unwrap_or_default();
            [helpers::set_up_candidates(&Table::alone(code), output), by_state].concat()
        }
    };
    let name = candidates.into_iter().find(|name| names.is_free(name))?;
    if runs.len() > SAMPLE {
        helper(&name, &runs.iter().copied().step_by(runs.len() / SAMPLE).collect_vec(), templates)?;
    }
    helper(&name, runs, templates).filter(|_| names.reserve(&name))
}

/// The declaration in a run that later statements need.
fn output<'a>(run: &Run, template: &'a Node) -> Option<&'a Node> {
    let later = &template.args[run.span().end..];
    template.args[run.span()].iter().find(|it| it.declared().is_some_and(|local| later.iter().any(|it| it.uses(local))))
}

/// A column passes for a constant that no other run has, and so becomes a parameter.
fn excerpt(number: usize, run: &Run, template: &Node) -> Excerpt {
    let mut code = Node::block(template.args[run.span()].to_vec());
    code.edit(&mut |node| {
        if let Op::Column(column) = node.op {
            let (tokens, has_identity) = (number.to_string(), node.ty.is_reference() && node.ty != Type::string());
            let stand_in = Written { tokens, ordinal: Some(column), has_identity, ..Written::of(node.ty) };
            *node = Node::constant(Value::Written(Arc::new(stand_in)));
        }
    });
    let (old, mut inputs) = (code.renumber(), Vec::new());
    code.visit(&mut |node| {
        if let Some(local) = node.local().filter(|local| code.args.iter().all(|it| it.op != Op::Declare(*local))) {
            inputs.push((local, Node::new(Op::Local(old[local]), node.ty, Vec::new())));
        }
    });
    let output = output(run, template)
        .and_then(|it| Some((old.iter().position(|old| it.declared() == Some(*old))?, it.declared()?, it.ty)));
    Excerpt { code, inputs: inputs.into_iter().unique_by(|(local, _)| *local).collect(), output }
}

/// The helper, and the statement that takes each run's place.
fn helper(name: &str, runs: &[Run], templates: &[Template<'_>]) -> Option<(Helper, Vec<Node>)> {
    let excerpts = runs.iter().enumerate().map(|(at, run)| excerpt(at, run, &templates[run.template as usize].code));
    let excerpts = excerpts.collect_vec();
    let (first, codes) = (&excerpts[0], excerpts.iter().map(|it| &it.code).collect_vec());
    let table = Table::lift(&codes);
    if first.inputs.len() + table.columns.len() > runs[0].kind.most_parameters()
        || table.columns.contains(&Type::Unknown)
        || !table.stands_for(codes.into_iter())
    {
        return None;
    }
    // An array that it hands on as variable arguments comes last, so that it can take them in the same way.
    let is_spread = |column: &usize| {
        table.template.any(&|node| matches!(node.op, Op::Spread(_)) && node.args[0].op == Op::Column(*column))
    };
    let order = (0..table.columns.len()).sorted_by_key(is_spread).collect_vec();
    let mut variadic = None;
    table.template.visit(&mut |node| match node.op {
        Op::Spread(name) if order.last().is_some_and(|last| node.args[0].op == Op::Column(*last)) => {
            variadic = Some(name)
        }
        _ => {}
    });
    let mut body = table.template;
    body.edit(&mut |node| match &mut node.op {
        Op::Column(column) | Op::CopyOfColumn(column) => {
            *column = first.inputs.len() + order.iter().take_while(|it| *it != column).count();
        }
        Op::Local(local) => {
            if let Some(input) = first.inputs.iter().position(|(input, _)| input == local) {
                node.op = Op::Column(input);
            }
        }
        _ => {}
    });
    let result = first.output.map_or(Type::Void, |(.., ty)| ty);
    if let Some((local, ..)) = first.output {
        body.args.push(Node::new(Op::Return, result, vec![Node::new(Op::Local(local), result, Vec::new())]));
    }
    tidy::inline_locals(&mut body);
    let parameters =
        first.inputs.iter().map(|(_, it)| it.ty).chain(order.iter().map(|at| table.columns[*at])).collect();
    let helper = Helper { name: name.to_owned(), body, parameters, variadic, result, callers: Vec::new() };
    let statement = |(excerpt, row): (&Excerpt, Vec<Value>)| {
        let argument = |at: &usize| {
            let column = row[*at].written().and_then(|stand_in| stand_in.ordinal).map(Op::Column);
            let op = column.unwrap_or_else(|| Op::Value { value: row[*at].clone(), cast: false });
            Node::new(op, table.columns[*at], Vec::new())
        };
        let call =
            helper.call(excerpt.inputs.iter().map(|(_, it)| it.clone()).chain(order.iter().map(argument)).collect());
        match excerpt.output {
            Some((_, local, ty)) => Node::new(Op::Declare(local), ty, vec![call]),
            None => call,
        }
    };
    let statements = excerpts.iter().zip(table.rows).map(statement).collect();
    Some((helper, statements))
}
