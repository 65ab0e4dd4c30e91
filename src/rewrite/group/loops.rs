//! A run of one statement with changing constants becomes a loop over those constants.

use std::cmp::Reverse;
use std::iter::zip;
use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use super::group_by;
use super::shape::{Shape, holes, is_hole};
use crate::java::code::{Node, Op};
use crate::java::literal::Literal;
use crate::java::print::series;
use crate::java::types::Type;
use crate::java::value::Value;

const SHORTEST_RUN: usize = 3;
/// A loop takes three lines, so in a lone test it pays only from here.
const SHORTEST_LONE_RUN: usize = 4;

/// Rolls each body's runs, with every constant as a series. Tests whose runs differ only in length then have one shape.
///
/// People check one value as readily as three, so in their tests a single statement is a run too. In a generated test
/// a short run is rolled where that makes it like a larger group, whose runs are long.
pub fn roll_all(bodies: &[&Node]) -> Vec<Option<Node>> {
    let runs: Vec<_> = bodies.par_iter().map(|body| runs(body)).collect();
    // The length of each run, or none where it is a loop.
    let own_plan = |test: usize| {
        let shortest = if bodies[test].spelling().is_some() { 1 } else { SHORTEST_RUN };
        let is_loop = |run: &Range<usize>| may_repeat(&bodies[test].args[run.start]) && run.len() >= shortest;
        runs[test].iter().map(|run| (!is_loop(run)).then_some(run.len())).collect_vec()
    };
    let own: Vec<_> = (0..bodies.len()).map(own_plan).collect();
    let outline = |test: &usize| runs[*test].iter().map(|run| Shape(&bodies[*test].args[run.start])).collect_vec();
    let mut plans: Vec<_> = own.iter().collect();
    for relatives in group_by(0..bodies.len(), outline) {
        let mut groups = group_by(relatives, |test| &own[*test]);
        groups.sort_by_key(|group| Reverse(group.len()));
        for group in &groups {
            let covers =
                |plan: &&Vec<Option<usize>>| zip(*plan, &own[group[0]]).all(|(it, own)| it.is_none() || it == own);
            let plan = groups.iter().map(|other| &own[other[0]]).find(covers).unwrap_or(&own[group[0]]);
            group.iter().for_each(|test| plans[*test] = plan);
        }
    }
    let rolled = |test: usize| {
        let loops = runs[test].iter().zip(plans[test]).filter(|(_, length)| length.is_none());
        roll(bodies[test], loops.map(|(run, _)| run.clone()).collect())
    };
    (0..bodies.len()).into_par_iter().map(rolled).collect()
}

/// All statements, in runs of those that are alike.
fn runs(body: &Node) -> Vec<Range<usize>> {
    let is_bare =
        |at: usize| !body.args[at].has_comments() && body.gaps().get(at).is_none_or(|gap| gap.trim().is_empty());
    let (mut runs, mut start) = (Vec::new(), 0);
    for end in 1..=body.args.len() {
        let (first, next) = (&body.args[start], body.args.get(end));
        if !next.is_some_and(|next| may_repeat(first) && Shape(first) == Shape(next) && is_bare(end)) {
            runs.push(start..end);
            start = end;
        }
    }
    runs
}

fn roll(body: &Node, runs: Vec<Range<usize>>) -> Option<Node> {
    let mut rolled = (!runs.is_empty()).then(|| body.clone())?;
    runs.into_iter().rev().for_each(|run| rolled.replace_children(run.clone(), repeat(&body.args[run])));
    Some(rolled)
}

/// Whether a person would have written these loops: each walks one array of simple values.
pub fn read_well(template: &Node) -> bool {
    let is_odd = |node: &Node| {
        let is_simple =
            |each: &Node| matches!(each.ty, Type::Primitive(_) | Type::Class(_)) && each.ty != Type::object();
        node.op == Op::Repeat && (node.count(&Node::is_each) != 1 || !series(node).into_iter().all(is_simple))
    };
    template.spelling().is_none() || !template.any(&is_odd)
}

/// Rolls only the runs of a lone test that read well as a for-each loop.
pub fn roll_alone(body: &Node) -> Option<Node> {
    let is_long = |run: &Range<usize>| run.len() >= SHORTEST_LONE_RUN;
    let mut rolled = [roll(body, runs(body).into_iter().filter(is_long).collect())?];
    let lengths: Vec<_> = rolled[0].args.iter().map(count).collect();
    drop_steady_series(&mut rolled);
    let [rolled] = rolled;
    let mut originals = body.args.iter().cloned();
    let keep_or_undo = |(statement, length): (Node, usize)| {
        let run: Vec<_> = originals.by_ref().take(length).collect();
        let is_simple =
            statement.count(&Node::is_each) < 2 && !statement.any(&|it| it.is_each() && !it.ty.is_reifiable());
        if length >= SHORTEST_LONE_RUN && is_simple { vec![statement] } else { run }
    };
    Some(Node::block(rolled.args.into_iter().zip(lengths).flat_map(keep_or_undo).collect()))
}

fn may_repeat(statement: &Node) -> bool {
    matches!(statement.op, Op::Check(_) | Op::Call(_)) && !statement.any(&|it| it.value().is_some_and(Value::runs_code))
}

fn repeat(run: &[Node]) -> Node {
    let values: Vec<_> = run.iter().map(holes).collect();
    let (mut statement, mut hole) = (run[0].clone(), 0);
    statement.edit(&mut |node| {
        if is_hole(node) {
            let series =
                Value::Array(node.ty, values.iter().filter_map(|values| values[hole].value().cloned()).collect());
            let cast = matches!(node.op, Op::Value { cast: true, .. });
            (node.op, node.args) = (Op::Each { cast }, vec![Node::constant(series)]);
            hole += 1;
        }
    });
    let count = Node::constant(Value::Literal(Literal::Int(run.len() as i32)));
    Node::new(Op::Repeat, Type::Void, vec![statement, count])
}

/// How many statements a statement stands for.
fn count(statement: &Node) -> usize {
    if statement.op != Op::Repeat {
        return 1;
    }
    let counted = || Some(statement.args.get(1)?.literal()?.integer()? as usize);
    counted().or_else(|| Some(items(series(statement).first()?).len())).unwrap_or_default()
}

fn items(each: &Node) -> &[Value] {
    each.args[0].value().and_then(Value::items).unwrap_or_default()
}

/// In rolled clones, a series that never changes within any of them becomes one constant again, and a loop
/// that always runs once its statement.
pub fn drop_steady_series(bodies: &mut [Node]) {
    for at in 0..bodies.first().map_or(0, |body| body.args.len()) {
        if bodies.iter().all(|body| body.args[at].op == Op::Repeat && count(&body.args[at]) == 1) {
            bodies.iter_mut().for_each(|body| body.args[at] = turn(&body.args[at], 0));
        }
    }
    let mut is_steady = Vec::new();
    for body in bodies.iter() {
        let mut at = 0;
        body.visit(&mut |node| {
            if node.is_each() {
                is_steady.resize(is_steady.len().max(at + 1), true);
                // A person's constant takes a column of its own type, and so is boxed anew on each turn.
                let first = &items(node)[0];
                let ty = first.written().map_or(node.ty, |written| written.ty);
                is_steady[at] &= items(node).iter().all_equal() && !first.has_identity_as(ty);
                at += 1;
            }
        });
    }
    for body in bodies {
        let mut is_steady = is_steady.iter();
        body.edit(&mut |node| match node.op {
            Op::Each { .. } if is_steady.next() == Some(&true) => *node = item(node, 0),
            Op::Repeat if node.args[0].any(&Node::is_each) => node.args.truncate(1),
            _ => {}
        });
    }
}

fn item(each: &Node, index: usize) -> Node {
    let value = items(each)[index].clone();
    Node {
        op: Op::Value { value, cast: each.op == Op::Each { cast: true } },
        ty: each.ty,
        args: Vec::new(),
        spelling: each.spelling.clone(),
    }
}

/// The inverse of rolling.
pub fn unroll(body: Node) -> Node {
    let unrolled = |statement: Node| {
        if statement.op != Op::Repeat {
            return vec![statement];
        }
        (0..count(&statement)).map(|index| turn(&statement, index)).collect()
    };
    Node::block(body.args.into_iter().flat_map(unrolled).collect())
}

fn turn(repeat: &Node, index: usize) -> Node {
    let mut turn = repeat.args[0].clone();
    turn.edit(&mut |node| {
        if node.is_each() {
            *node = item(node, index);
        }
    });
    turn
}
