//! Names the groups of one class and their rows, in the mode that the user chose.

use std::ops::Range;

use itertools::Itertools;

use super::behaviour::{self, Rows};
use super::goals::{self, Goals};
use super::{Registry, helpers, words, written};
use crate::model::Names;
use crate::rewrite::Form;
use crate::rewrite::cost::{self, Cost};
use crate::rewrite::group::CloneGroup;
use crate::rewrite::read::Suite;

/// What a one-line test leaves for its name, its annotations and its statement.
const ROOM: usize = 97;

pub struct Titles {
    /// The test's name, or in the `calls` style the helper's.
    pub method: String,
    /// In the `calls` style, each row's.
    pub rows: Vec<String>,
    pub comment: Option<String>,
}

/// The first `in_place` groups keep the names of their tests.
pub fn choose(
    suite: &Suite,
    goals: &Goals<'_>,
    groups: &[CloneGroup],
    in_place: usize,
    names: &mut Registry,
) -> Vec<Titles> {
    let mode = suite.settings.names;
    let is_tidied = |group: &CloneGroup| suite.cases[group.tests[0]].is_tidied();
    let helper = |group: &CloneGroup| {
        (group.form == Form::Calls && is_tidied(group))
            .then(|| names.take(&helpers::row_candidates(rows(group, 0..group.tests.len()))))
    };
    let helpers: Vec<_> = groups.iter().map(helper).collect();
    let wishes = (in_place..groups.len()).filter(|index| is_tidied(&groups[*index])).flat_map(|index| {
        // The parts of a long table follow each other.
        let is_part =
            |other: &&CloneGroup| other.form != Form::Single && other.table.template == groups[index].table.template;
        wishes(
            suite,
            goals,
            &groups[index],
            helpers[index].as_deref(),
            groups[..index].iter().rev().take_while(is_part).count(),
        )
    });
    let mut chosen = names.take_all(&wishes.collect_vec()).into_iter();
    let title = |(index, (group, helper)): (usize, (&CloneGroup, Option<String>))| {
        if !is_tidied(group) {
            return as_written(suite, group, names);
        }
        let mut rows = Vec::new();
        for row in 0..if helper.is_some() { group.tests.len() } else { 1 } {
            rows.push(match repetition(suite, group, row) {
                _ if index < in_place => suite.member(group.tests[row]).name.clone(),
                0 => chosen.next().expect("each first row had a wish"),
                1 => names.take(&[format!("{}Again", rows[row - 1])]),
                count => {
                    names.take(&[format!("{}A{}", rows[row - count], words::capitalised(&words::nth("time", count)))])
                }
            });
        }
        let comment = (mode != Names::Keep).then(|| goals::comment(&goals.of(&group.tests), &rows[0])).flatten();
        Titles { method: helper.unwrap_or_else(|| rows.remove(0)), rows, comment }
    };
    groups.iter().zip(helpers).enumerate().map(title).collect()
}

/// Tests that keep their text keep their names, unless one comes from a sibling class and its name is taken.
fn as_written(suite: &Suite, group: &CloneGroup, names: &mut Registry) -> Titles {
    let own = |test: usize| suite.member(test).name.clone();
    let row = |&test: &usize| match &suite.class(test).name {
        class if *class == suite.class(group.tests[0]).name => own(test),
        class => names.take(&[own(test), format!("{}In{class}", own(test))]),
    };
    let rows = group.tests.iter().filter(|_| group.form == Form::Calls).map(row).collect();
    let method =
        if group.form == Form::Single { own(group.tests[0]) } else { names.take(&written::candidates(suite, group)) };
    Titles { method, rows, comment: None }
}

fn rows(group: &CloneGroup, range: Range<usize>) -> Rows<'_> {
    Rows { template: &group.table.template, rows: &group.table.rows[range], visible: group.visible }
}

/// How many rows before this one are exact duplicates of it. No condition can tell such rows apart.
fn repetition(suite: &Suite, group: &CloneGroup, row: usize) -> usize {
    let rows = &group.table.rows;
    rows[..row].iter().rev().take_while(|it| suite.settings.names == Names::Behaviour && **it == rows[row]).count()
}

/// The candidates for each test method of a group.
fn wishes(suite: &Suite, goals: &Goals<'_>, group: &CloneGroup, helper: Option<&str>, part: usize) -> Vec<Vec<String>> {
    let mode = suite.settings.names;
    let annotations = suite.body(group.tests[0]).timeouts.annotations_width();
    let candidates = |range: Range<usize>, statement: usize| {
        let tests = &group.tests[range.clone()];
        let goals = goals.of(tests);
        let natic = goals::natic_name(&goals).filter(|_| mode == Names::Natic);
        let kept = (mode == Names::Keep).then(|| suite.member(tests[0]).name.clone());
        let mut names =
            natic.or(kept).map_or_else(|| behaviour::candidates(rows(group, range), &goals), |name| vec![name]);
        names.sort_by_key(|name| (name.len() + statement + annotations > ROOM, name.len() + statement > ROOM));
        names
    };
    if let Some(helper) = helper {
        let first_rows = (0..group.tests.len()).filter(|row| repetition(suite, group, *row) == 0);
        return first_rows
            .map(|row| candidates(row..row + 1, helper.len() + cost::row_width(&group.table.rows[row]) + 1))
            .collect();
    }
    let body = Cost::of(&group.table.template);
    let mut names =
        candidates(0..group.tests.len(), if body.lines == 1 && group.form == Form::Single { body.chars } else { 0 });
    if let Some(part) = words::number(part as i64 + 1).filter(|_| part > 0) {
        names.iter_mut().for_each(|name| name.extend(["Part", &part]));
    }
    vec![names]
}
