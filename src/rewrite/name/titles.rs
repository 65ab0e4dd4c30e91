//! Names the groups of one class and their rows, in the mode that the user chose.

use std::ops::Range;

use itertools::Itertools;

use super::behaviour::{self, Rows};
use super::goals::{self, Goals};
use super::{Registry, helpers, words};
use crate::model::Names;
use crate::rewrite::cost::{self, Cost};
use crate::rewrite::group::grouping::CloneGroup;
use crate::rewrite::{Form, Suite};

/// What a one-line test leaves for its name, its annotations and its statement.
const ROOM: usize = 97;

pub struct Titles {
    /// The test's name, or in the `calls` style the helper's.
    pub method: String,
    /// In the `calls` style, each row's.
    pub rows: Vec<String>,
    pub comment: Option<String>,
}

/// The first `in_place` units keep the names of their tests.
pub fn choose(
    suite: &Suite,
    goals: &Goals<'_>,
    units: &[CloneGroup],
    in_place: usize,
    names: &mut Registry,
) -> Vec<Titles> {
    let mode = suite.settings.names;
    let helper = |unit: &CloneGroup| {
        (unit.form == Form::Calls).then(|| names.take(&helpers::row_candidates(rows(unit, 0..unit.tests.len()))))
    };
    let helpers: Vec<_> = units.iter().map(helper).collect();
    let wishes = (in_place..units.len()).flat_map(|index| {
        // The parts of a long table follow each other.
        let is_part =
            |other: &&CloneGroup| other.form != Form::Single && other.table.template == units[index].table.template;
        wishes(
            suite,
            goals,
            &units[index],
            helpers[index].as_deref(),
            units[..index].iter().rev().take_while(is_part).count(),
        )
    });
    let mut chosen = names.take_all(&wishes.collect_vec()).into_iter();
    let title = |(index, (unit, helper)): (usize, (&CloneGroup, Option<String>))| {
        let mut rows = Vec::new();
        for row in 0..if helper.is_some() { unit.tests.len() } else { 1 } {
            rows.push(match repetition(suite, unit, row) {
                _ if index < in_place => suite.member(unit.tests[row]).name.clone(),
                0 => chosen.next().expect("each first row had a wish"),
                1 => names.take(&[format!("{}Again", rows[row - 1])]),
                count => {
                    names.take(&[format!("{}A{}", rows[row - count], words::capitalised(&words::nth("time", count)))])
                }
            });
        }
        let comment = (mode != Names::Keep).then(|| goals::comment(&goals.of(&unit.tests), &rows[0])).flatten();
        Titles { method: helper.unwrap_or_else(|| rows.remove(0)), rows, comment }
    };
    units.iter().zip(helpers).enumerate().map(title).collect()
}

fn rows(unit: &CloneGroup, range: Range<usize>) -> Rows<'_> {
    Rows { template: &unit.table.template, rows: &unit.table.rows[range], visible: unit.visible }
}

/// How many rows before this one are exact duplicates of it. No condition can tell such rows apart.
fn repetition(suite: &Suite, unit: &CloneGroup, row: usize) -> usize {
    let rows = &unit.table.rows;
    rows[..row].iter().rev().take_while(|it| suite.settings.names == Names::Behaviour && **it == rows[row]).count()
}

/// The candidates for each test method of a unit.
fn wishes(suite: &Suite, goals: &Goals<'_>, unit: &CloneGroup, helper: Option<&str>, part: usize) -> Vec<Vec<String>> {
    let mode = suite.settings.names;
    let annotations = suite.cases[unit.tests[0]].body().map_or(0, |body| body.harness.width());
    let candidates = |range: Range<usize>, statement: usize| {
        let tests = &unit.tests[range.clone()];
        let goals = goals.of(tests);
        let natic = goals::natic_name(&goals).filter(|_| mode == Names::Natic);
        let kept = (mode == Names::Keep).then(|| suite.member(tests[0]).name.clone());
        let mut names =
            natic.or(kept).map_or_else(|| behaviour::candidates(rows(unit, range), &goals), |name| vec![name]);
        names.sort_by_key(|name| (name.len() + statement + annotations > ROOM, name.len() + statement > ROOM));
        names
    };
    if let Some(helper) = helper {
        let first_rows = (0..unit.tests.len()).filter(|row| repetition(suite, unit, *row) == 0);
        return first_rows
            .map(|row| candidates(row..row + 1, helper.len() + cost::row_width(&unit.table.rows[row]) + 1))
            .collect();
    }
    let body = Cost::of(&unit.table.template);
    let mut names =
        candidates(0..unit.tests.len(), if body.lines == 1 && unit.form == Form::Single { body.chars } else { 0 });
    if let Some(part) = words::number(part as i64 + 1).filter(|_| part > 0) {
        names.iter_mut().for_each(|name| name.extend(["Part", &part]));
    }
    vec![names]
}
