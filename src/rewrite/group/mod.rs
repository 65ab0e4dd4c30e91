//! Finds tests that differ only in their constants, and turns each such group into one body and a table.

pub mod comments;
mod forms;
pub mod loops;
pub mod near_misses;
pub mod shape;
pub mod table;

use std::hash::Hash;

use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

pub use forms::{Forms, Thrift};
use shape::Shape;
use table::Table;

use crate::java::code::Node;
use crate::java::types::Type;
use crate::rewrite::Form;
use crate::rewrite::cost::Cost;
use crate::rewrite::read::Body;

/// Wider tables are split, since nobody can match so many values to their columns.
const MOST_COLUMNS: usize = 10;
/// A test that a person wrote can already be read, so its table must be easier still.
const MOST_COLUMNS_AS_WRITTEN: usize = 7;

/// Tests that are printed together.
#[derive(Clone, Debug)]
pub struct CloneGroup {
    /// In the order of the rows. Among calls, a test that keeps its text may have several in a row.
    pub tests: Vec<usize>,
    pub table: Table,
    pub form: Form,
    pub cost: Cost,
    /// The comments that only one row's body had, by test.
    pub comments: Vec<(usize, String)>,
}

/// Groups in one pass, and keeps the order of first appearance.
pub fn group_by<T, K: Hash + Eq>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut groups = IndexMap::<K, Vec<T>, FxBuildHasher>::default();
    for item in items {
        groups.entry(key(&item)).or_default().push(item);
    }
    groups.into_values().collect()
}

#[derive(Clone, Copy)]
struct Candidate<'a> {
    test: usize,
    body: &'a Body,
    rolled: Option<&'a Node>,
}

/// Puts each test in exactly one group, which may hold no other. A group's body is written as its first test's was.
pub fn find(tests: &[(usize, &Body)], forms: Forms) -> Vec<CloneGroup> {
    let rolled = loops::roll_all(&tests.iter().map(|(_, body)| &body.code).collect_vec());
    let candidates =
        tests.iter().zip(&rolled).map(|(&(test, body), rolled)| Candidate { test, body, rolled: rolled.as_ref() });
    let families = group_by(candidates, |it| {
        // Only calls can give each row its own annotations.
        let annotations = it.body.as_written.as_ref().filter(|_| forms.table.is_some()).map(|it| &it.annotations);
        (Shape(it.rolled.unwrap_or(&it.body.code)), &it.body.timeouts, annotations)
    });
    let plan = |family: Vec<Candidate<'_>>| {
        let same_length = group_by(family.iter().copied(), |it| Shape(&it.body.code));
        let unrolled: Vec<_> = same_length.iter().flat_map(|clones| plan(clones, false, forms)).collect();
        let may_loop = family[0].rolled.is_some() && (same_length.len() > 1 || family[0].body.as_written.is_none());
        let merges = |groups: &Vec<CloneGroup>| groups.iter().any(|group| group.form != Form::Single);
        match may_loop.then(|| plan(&family, true, forms)).filter(merges) {
            Some(looping) if forms::total(&looping).total() < forms::total(&unrolled).total() => looping,
            _ => unrolled,
        }
    };
    families.into_par_iter().flat_map(plan).collect()
}

fn plan(clones: &[Candidate<'_>], with_loops: bool, forms: Forms) -> Vec<CloneGroup> {
    let apart = || clones.iter().map(forms::single).collect::<Vec<_>>();
    if clones.len() == 1 {
        return apart();
    }
    let mut rolled: Vec<_> = clones.iter().filter(|_| with_loops).filter_map(|it| it.rolled.cloned()).collect();
    loops::drop_steady_series(&mut rolled);
    let bodies = if with_loops { rolled.iter().collect_vec() } else { clones.iter().map(|it| &it.body.code).collect() };
    let mut table = Table::lift(&bodies);
    let most_columns = if clones[0].body.as_written.is_some() { MOST_COLUMNS_AS_WRITTEN } else { MOST_COLUMNS };
    if table.columns.len() > most_columns || table.columns.contains(&Type::Unknown) {
        let Some(parts) = table.split() else { return apart() };
        let part = |rows: Vec<usize>| plan(&rows.iter().map(|row| clones[*row]).collect::<Vec<_>>(), with_loops, forms);
        return parts.into_iter().flat_map(part).collect();
    }
    if !table.stands_for(clones.iter().map(|it| &it.body.code)) || !loops::read_well(&table.template) {
        return apart();
    }
    let comments = comments::set_apart(&mut table.template, &bodies);
    let comments = comments.into_iter().map(|(row, comment)| (clones[row].test, comment)).collect_vec();
    forms::merge(clones, table, &comments, forms).unwrap_or_else(apart)
}
