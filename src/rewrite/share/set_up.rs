//! Statements with which several tests of a class build the same thing, or check the same properties of one, become
//! one helper.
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
use crate::rewrite::name::{Registry, checks, helpers};
use crate::rewrite::tidy;

const MOST_STATEMENTS: usize = 14;
const MOST_PARAMETERS: usize = 3;
/// An object, and three values that it should have.
const MOST_PARAMETERS_OF_CHECKS: usize = 4;
const FEWEST_LINES_SAVED: usize = 3;
/// A helper may call those from the rounds before, and nests no deeper.
const ROUNDS: [FindRuns; 3] = [runs_of_checks, repeated_runs, repeated_runs];
/// Columns pass for locals with numbers from here on.
const FIRST_COLUMN: usize = 1 << 20;

type FindRuns = fn(&[Node]) -> Vec<Run>;

#[derive(Clone)]
pub struct Helper {
    pub name: String,
    /// Its parameters are its columns.
    pub body: Node,
    pub parameters: Vec<Type>,
    pub result: Type,
    /// The indexes of the templates that call it. A helper for the whole package has none.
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
    fn only_checks(&self) -> bool {
        self.code.args.iter().all(|statement| matches!(statement.op, Op::Check(_)))
    }

    fn most_parameters(&self) -> usize {
        if self.only_checks() { MOST_PARAMETERS_OF_CHECKS } else { MOST_PARAMETERS }
    }

    fn output_in_code(&self) -> Option<Local> {
        self.output.map(|(local, ..)| local)
    }
}

/// Answers the helpers and each group's new template. The groups keep the old ones, which name their helpers.
pub fn extract(groups: &[CloneGroup], names: &mut Registry) -> (Vec<Helper>, Vec<Node>) {
    let (mut helpers, mut templates) =
        (Vec::new(), groups.iter().map(|group| group.table.template.clone()).collect_vec());
    for find_runs in ROUNDS {
        let runs = find_runs(&templates);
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

/// Each whole run of checks that read one object's properties, or one class's constants.
fn runs_of_checks(templates: &[Node]) -> Vec<Run> {
    let subject = |statement: &Node| {
        let actual =
            statement.args.get(1).filter(|_| matches!(statement.op, Op::Check(_)) && is_straight(statement))?;
        let property =
            Some(actual.without_casts()).filter(|it| it.args.len() == 1 && statement.args[0].args.is_empty());
        let is_fixed = |it: &&Node| matches!(it.op, Op::Local(_) | Op::Field { owner: Some(_), is_final: true, .. });
        let object = property.and_then(Node::receiver).filter(is_fixed).map(|it| it.op.clone());
        let class = tidy::checked_constant(statement).map(|(class, _)| class);
        (object.is_some() || class.is_some()).then_some((object, class))
    };
    let mut runs = Vec::new();
    for (index, template) in templates.iter().enumerate() {
        let mut start = 0;
        for checks in template.args.chunk_by(|a, b| subject(a).is_some() && subject(a) == subject(b)) {
            runs.extend((checks.len() > 1).then(|| run(index, template, start..start + checks.len())).flatten());
            start += checks.len();
        }
    }
    runs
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
                let is_own_helper =
                    statement.args.is_empty() && statement.callee().is_some_and(|it| it.kind == CallKind::Helper);
                let belongs = is_own_helper
                    || statement.declared().is_some()
                    || declared.iter().any(|local| statement.uses(*local));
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
    Some(Run { template: index, span, code, inputs, output })
        .filter(|run| ends_well && run.inputs.len() <= run.most_parameters())
}

/// The helper, and the statement that takes each run's place.
fn helper(runs: &[&Run], names: &mut Registry) -> Option<(Helper, Vec<Node>)> {
    let first = *runs.first().filter(|_| saving(runs) >= FEWEST_LINES_SAVED)?;
    let table = Table::lift(&runs.iter().map(|run| &run.code).collect_vec());
    let inputs = first.inputs.len();
    if inputs + table.columns.len() > first.most_parameters() || !table.stands_for(runs.iter().map(|run| &run.code)) {
        return None;
    }
    let name = names.first_free(&match first.only_checks() {
        true => checks::candidates(&first.code.args),
        false => helpers::set_up_candidates(&table, first.output_in_code()),
    })?;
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
