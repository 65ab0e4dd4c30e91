//! Statements that several tests of a class use to build the same thing become one helper.
//!
//! A helper must earn a name that says what it builds and that no other has. Otherwise the statements stay.

use std::cmp::Reverse;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHasher};

use crate::java::code::{CallKind, Callee, Checked, Local, Node, Op};
use crate::java::types::Type;
use crate::rewrite::group::shape::Shape;
use crate::rewrite::group::table::Table;
use crate::rewrite::group::{CloneGroup, group_by};
use crate::rewrite::name::{Registry, helpers};
use crate::rewrite::tidy;

const MOST_STATEMENTS: usize = 14;
const MOST_PARAMETERS: usize = 3;
const FEWEST_LINES_SAVED: usize = 3;
/// A helper may call one from the round before, and nests no deeper.
const ROUNDS: usize = 2;
/// Columns pass for locals with numbers from here on.
const FIRST_COLUMN: usize = 1 << 20;

pub struct Helper {
    pub name: String,
    /// Its parameters are its columns.
    pub body: Node,
    pub parameters: Vec<Type>,
    pub result: Type,
    /// The indexes of the templates that call it.
    pub callers: Vec<usize>,
}

/// A run of statements in one template.
struct Run {
    template: usize,
    span: Range<usize>,
    /// With locals numbered afresh.
    code: Node,
    /// What it reads from outside, by its number in `code`.
    inputs: Vec<(Local, Node)>,
    /// The one local that later statements need, by its number in `code` and in the template.
    output: Option<(Local, Local, Type)>,
}

impl Run {
    fn output_in_code(&self) -> Option<Local> {
        self.output.map(|(local, ..)| local)
    }
}

/// Answers the helpers and each group's new template. The groups keep the old ones, since names are made from those.
pub fn extract(groups: &mut [CloneGroup], names: &mut Registry) -> (Vec<Helper>, Vec<Node>) {
    let (mut helpers, mut templates) =
        (Vec::new(), groups.iter().map(|group| group.table.template.clone()).collect_vec());
    for _ in 0..ROUNDS {
        let runs = repeated_runs(&templates);
        let alike = group_by(&runs, |run| (Shape(&run.code), run.output_in_code()));
        let equal = group_by(&runs, |run| (&run.code, run.output_in_code()));
        let mut is_taken: Vec<_> = templates.iter().map(|template| vec![false; template.args.len()]).collect();
        let mut calls = Vec::new();
        for group in equal
            .into_iter()
            .chain(alike)
            .filter(|it| saving(it) >= FEWEST_LINES_SAVED)
            .sorted_by_key(|it| Reverse(saving(it)))
        {
            let mut free: Vec<&Run> = Vec::new();
            for run in group.into_iter().filter(|run| !is_taken[run.template][run.span.clone()].contains(&true)) {
                if free.last().is_none_or(|last| last.template != run.template || last.span.end <= run.span.start) {
                    free.push(run);
                }
            }
            let Some((helper, statements)) = helper(&free, names) else { continue };
            free.iter().for_each(|run| is_taken[run.template][run.span.clone()].fill(true));
            calls.extend(free.into_iter().zip(statements));
            helpers.push(helper);
        }
        calls.sort_by_key(|(run, _)| Reverse((run.template, run.span.start)));
        let changed: Vec<_> = calls.iter().map(|(run, _)| run.template).dedup().collect();
        for (run, call) in calls {
            let visible = &mut groups[run.template].visible;
            *visible = (templates[run.template].args.len() - run.span.end).min(*visible);
            templates[run.template].args.splice(run.span.clone(), [call]);
        }
        changed.into_iter().for_each(|template| tidy::inline_locals(&mut templates[template]));
    }
    (helpers, templates)
}

fn saving(runs: &[&Run]) -> usize {
    let Some(first) = runs.first() else { return 0 };
    (runs.len() * (first.span.len() - 1)).saturating_sub(first.span.len() + 2 + usize::from(first.output.is_some()))
}

/// Every run that could be a helper, and whose statements occur elsewhere too.
fn repeated_runs(templates: &[Node]) -> Vec<Run> {
    let mut spans = Vec::new();
    for (index, template) in templates.iter().enumerate() {
        // What the test is about stays in the test.
        let focus = template
            .args
            .iter()
            .rposition(|it| it.any(&|node| node.callee().is_some() && !tidy::is_watcher_call(node)));
        let statements = &template.args[..focus.unwrap_or_default()];
        let prints: Vec<_> = statements.iter().map(fingerprint).collect();
        for start in (0..statements.len()).filter(|start| matches!(statements[*start].op, Op::Declare(_))) {
            let (mut hasher, mut declared) = (FxHasher::default(), Vec::new());
            for end in (start..statements.len()).take(MOST_STATEMENTS) {
                let statement = &statements[end];
                let belongs = statement.declared().is_some() || declared.iter().any(|local| statement.uses(*local));
                if !belongs || !is_straight(statement) {
                    break;
                }
                declared.extend(statement.declared());
                prints[end].hash(&mut hasher);
                spans.extend((end > start).then(|| (hasher.finish(), index, start..end + 1)));
            }
        }
    }
    let mut counts = FxHashMap::<u64, usize>::default();
    spans.iter().for_each(|(print, ..)| *counts.entry(*print).or_default() += 1);
    let may_pay = |(print, _, span): &(u64, usize, Range<usize>)| {
        counts[print] * (span.len() - 1) >= span.len() + 2 + FEWEST_LINES_SAVED
    };
    spans.into_iter().filter(may_pay).filter_map(|(_, index, span)| run(index, &templates[index], span)).collect()
}

fn is_straight(statement: &Node) -> bool {
    matches!(statement.op, Op::Declare(_) | Op::Check(_) | Op::Call(_) | Op::Assign)
        && !statement.any(&|node| matches!(node.op, Op::CopyOfColumn(_)) || node.member().is_some() || node.is_opaque())
}

/// Equal for statements that differ only in their constants and variables.
fn fingerprint(statement: &Node) -> u64 {
    let mut hasher = FxHasher::default();
    statement.visit(&mut |node| (node.ty, node.args.len(), node.callee().map(|callee| callee.name)).hash(&mut hasher));
    hasher.finish()
}

fn run(index: usize, template: &Node, span: Range<usize>) -> Option<Run> {
    let (statements, later) = (&template.args[span.clone()], &template.args[span.end..]);
    let outputs =
        statements.iter().filter(|it| it.declared().is_some_and(|local| later.iter().any(|it| it.uses(local))));
    let output = outputs.at_most_one().ok()?;
    let mut code = Node::block(statements.to_vec());
    code.edit(&mut |node| {
        if let Op::Column(column) = node.op {
            node.op = Op::Local(FIRST_COLUMN + column);
        }
    });
    let old = code.renumber();
    let mut inputs = Vec::new();
    code.visit(&mut |node| {
        if let Some(local) = node.local().filter(|local| code.args.iter().all(|it| it.op != Op::Declare(*local))) {
            let op = old[local].checked_sub(FIRST_COLUMN).map_or(Op::Local(old[local]), Op::Column);
            inputs.push((local, Node::new(op, node.ty, Vec::new())));
        }
    });
    let inputs: Vec<_> = inputs.into_iter().unique_by(|(local, _)| *local).collect();
    let output =
        output.and_then(|it| Some((old.iter().position(|old| it.declared() == Some(*old))?, it.declared()?, it.ty)));
    // The run must end with the thing that it builds, or the cut is an arbitrary one.
    let last = statements.last()?;
    let ends_well = output.is_none_or(|(_, local, _)| last.uses(local) || last.declared() == Some(local));
    (inputs.len() <= MOST_PARAMETERS && ends_well).then_some(Run { template: index, span, code, inputs, output })
}

/// The helper, and the statement that takes each run's place.
fn helper(runs: &[&Run], names: &mut Registry) -> Option<(Helper, Vec<Node>)> {
    let first = *runs.first().filter(|_| saving(runs) >= FEWEST_LINES_SAVED)?;
    let table = Table::lift(&runs.iter().map(|run| &run.code).collect_vec());
    let inputs = first.inputs.len();
    if inputs + table.columns.len() > MOST_PARAMETERS || !table.stands_for(runs.iter().map(|run| &run.code)) {
        return None;
    }
    let name = names.first_free(&helpers::set_up_candidates(&table, first.output_in_code()))?;
    let mut body = table.template;
    body.edit(&mut |node| match &mut node.op {
        Op::Column(column) | Op::CopyOfColumn(column) => *column += inputs,
        Op::Local(local) => {
            if let Some(input) = first.inputs.iter().position(|(input, _)| input == local) {
                node.op = Op::Column(input);
            }
        }
        _ => {}
    });
    let result = first.output.map_or(Type::Void, |(.., ty)| ty);
    if let Some(local) = first.output_in_code() {
        body.args.push(Node::new(Op::Return, result, vec![Node::new(Op::Local(local), result, Vec::new())]));
        tidy::inline_locals(&mut body);
    }
    let mut throws = Checked::Nothing;
    body.visit(&mut |node| throws = throws.max(node.callee().map_or(throws, |callee| callee.throws)));
    let callee = Callee { throws, ..Callee::new(CallKind::Helper, Type::Void, &name) };
    let statement = |(run, row): (&&Run, Vec<_>)| {
        let values = row
            .into_iter()
            .zip(&table.columns)
            .map(|(value, ty)| Node::new(Op::Value { value, cast: false }, *ty, Vec::new()));
        let call = Node::call(callee, result, run.inputs.iter().map(|(_, it)| it.clone()).chain(values).collect());
        match run.output {
            Some((_, local, ty)) => Node::new(Op::Declare(local), ty, vec![call]),
            None => call,
        }
    };
    let statements = runs.iter().zip(table.rows).map(statement).collect();
    let parameters = first.inputs.iter().map(|(_, input)| input.ty).chain(table.columns).collect();
    Some((
        Helper { name, body, parameters, result, callers: runs.iter().map(|run| run.template).dedup().collect() },
        statements,
    ))
}
