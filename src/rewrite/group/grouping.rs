//! Sorts tests into groups by shape, and picks the form that leaves least to read.

use std::hash::Hash;

use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::loops;
use super::shape::Shape;
use super::table::Table;
use crate::java::code::Node;
use crate::java::value::Value;
use crate::rewrite::Form;
use crate::rewrite::cost::{self, Cost};
use crate::rewrite::read::Body;

/// Wider tables are split, since nobody can match so many values to their columns.
const MOST_COLUMNS: usize = 10;
/// A value takes at most 11 bytes of a method's 65,535. The rest is room for a last, heavy row.
const MOST_VALUES: usize = 5_000;
const MOST_ROWS: usize = 1_500;

/// Tests that are printed together.
#[derive(Clone, Debug)]
pub struct CloneGroup {
    /// In the order of the rows.
    pub tests: Vec<usize>,
    pub table: Table,
    pub form: Form,
    pub cost: Cost,
    /// How many closing statements stay in the test when shared set-up moves out.
    pub visible: usize,
}

/// The forms that a group may take.
#[derive(Clone, Copy, Debug)]
pub struct Forms {
    pub table: Option<Form>,
    /// Whether a small group may take `calls` although a table is possible.
    pub calls: bool,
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

pub fn units(tests: &[(usize, &Body)], forms: Forms) -> Vec<CloneGroup> {
    let rolled: Vec<_> = tests.par_iter().map(|(_, body)| loops::roll(&body.code)).collect();
    let candidates =
        tests.iter().zip(&rolled).map(|(&(test, body), rolled)| Candidate { test, body, rolled: rolled.as_ref() });
    let families = group_by(candidates, |it| (Shape(it.rolled.unwrap_or(&it.body.code)), &it.body.harness));
    let plan = |family: Vec<Candidate<'_>>| {
        let same_length = group_by(family.iter().copied(), |it| Shape(&it.body.code));
        let plain: Vec<_> = same_length.iter().flat_map(|clones| plan(clones, false, forms)).collect();
        match family[0].rolled.map(|_| plan(&family, true, forms)) {
            Some(looping) if total(&looping) < total(&plain) => looping,
            _ => plain,
        }
    };
    families.into_par_iter().flat_map(plan).collect()
}

fn total(units: &[CloneGroup]) -> usize {
    units.iter().map(|unit| unit.cost.total()).sum()
}

fn plan(clones: &[Candidate<'_>], with_loops: bool, forms: Forms) -> Vec<CloneGroup> {
    let apart = || clones.iter().map(single).collect::<Vec<_>>();
    if clones.len() == 1 {
        return apart();
    }
    let table = if with_loops {
        let mut bodies: Vec<_> = clones.iter().filter_map(|it| it.rolled.cloned()).collect();
        loops::drop_steady_series(&mut bodies);
        Table::lift(&bodies.iter().collect::<Vec<_>>())
    } else {
        Table::lift(&clones.iter().map(|it| &it.body.code).collect::<Vec<_>>())
    };
    if table.columns.len() > MOST_COLUMNS {
        let by = |column: usize| group_by(0..clones.len(), |row| &table.rows[*row][column]);
        let splits = (0..table.columns.len()).map(by).filter(|parts| parts.len() > 1);
        let Some(parts) = splits.min_by_key(Vec::len) else { return apart() };
        let part = |rows: Vec<usize>| plan(&rows.iter().map(|row| clones[*row]).collect::<Vec<_>>(), with_loops, forms);
        return parts.into_iter().flat_map(part).collect();
    }
    if !table.stands_for(clones.iter().map(|it| &it.body.code)) {
        return apart();
    }
    let merged = merge(clones, table, forms);
    // An explicit style is a request for tables, also where they save nothing.
    let apart_cost: usize = clones.iter().map(|it| single_cost(&it.body.code, it.body).total()).sum();
    if !forms.calls || total(&merged) < apart_cost { merged } else { apart() }
}

fn single(candidate: &Candidate<'_>) -> CloneGroup {
    let code = &candidate.body.code;
    let looping = candidate.rolled.and_then(|_| loops::roll_alone(code)).map(Table::alone);
    let table =
        looping.filter(|table| table.stands_for([code].into_iter())).unwrap_or_else(|| Table::alone(code.clone()));
    let (cost, visible) = (single_cost(&table.template, candidate.body), table.template.args.len());
    CloneGroup { tests: vec![candidate.test], table, form: Form::Single, cost, visible }
}

fn merge(clones: &[Candidate<'_>], table: Table, forms: Forms) -> Vec<CloneGroup> {
    let mut rows: Vec<_> = clones.iter().map(|it| it.test).zip(table.rows).collect();
    rows.sort_by(|(_, a), (_, b)| Value::row_order(a, b));
    let columns = table.columns.len();
    let shared = Cost::of(&table.template) + Cost::line(45 + 18 * columns) + Cost::new(1, 2);
    let cost = |form: Form, rows: &[(usize, Vec<Value>)]| {
        let widths = rows.iter().map(|(_, row)| cost::row_width(row));
        shared
            + match form {
                Form::Calls => widths.map(|width| test_cost(Cost::line(20 + width), clones[0].body)).sum(),
                Form::Jupiter => Cost::new(4, 130) + widths.map(|width| Cost::line(width + 2)).sum(),
                _ => Cost::new(9 + columns, 200 + 22 * columns) + widths.map(|width| Cost::line(width + 2)).sum(),
            }
    };
    let pays = |form: &Form| !forms.calls || cost(*form, &rows).total() < cost(Form::Calls, &rows).total();
    let form = forms.table.filter(|_| columns > 0).filter(pays).unwrap_or(Form::Calls);
    let weight = |(_, row): &(usize, Vec<Value>)| 1 + row.iter().map(Value::value_count).sum::<usize>();
    let total: usize = rows.iter().map(weight).sum();
    let share = total.div_ceil(total.div_ceil(MOST_VALUES).max(rows.len().div_ceil(MOST_ROWS)));
    let mut weight_so_far = 0;
    let parts = rows.into_iter().chunk_by(|row| {
        weight_so_far += weight(row);
        (weight_so_far - 1) / share
    });
    let unit = |rows: Vec<(usize, Vec<Value>)>| {
        let cost = cost(form, &rows);
        let (tests, rows) = rows.into_iter().unzip();
        CloneGroup {
            tests,
            table: Table { template: table.template.clone(), columns: table.columns.clone(), rows },
            form,
            cost,
            visible: table.template.args.len(),
        }
    };
    parts.into_iter().map(|(_, rows)| unit(rows.collect())).collect()
}

fn single_cost(code: &Node, body: &Body) -> Cost {
    test_cost(Cost::of(code), body)
}

/// A method with one short statement takes a line or two.
fn test_cost(statements: Cost, body: &Body) -> Cost {
    const SIGNATURE: usize = 54;
    /// Each method needs a name that tells it from its neighbours, and a reader must take that in.
    const NAME_BURDEN: usize = 25;
    let annotations = body.harness.width();
    let extra_lines = match (statements.lines, SIGNATURE + statements.chars) {
        (0 | 1, width) if width + annotations <= 116 => 0,
        (0 | 1, ..=116) => 1,
        _ => 3,
    };
    statements + Cost::new(extra_lines, SIGNATURE + annotations + NAME_BURDEN)
}
