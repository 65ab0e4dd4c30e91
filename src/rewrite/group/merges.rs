//! Chooses which verbatim clones of one class to merge, and how.

use itertools::Itertools;

use super::grouping::group_by;
use super::verbatim::{Role, Verbatim};
use crate::java::lexer;
use crate::java::literal::Literal;
use crate::java::outline::{Annotation, Member};
use crate::rewrite::cost::Cost;
use crate::rewrite::read::{Case, Content, File};
use crate::rewrite::{Form, Size};

const MOST_COLUMNS: usize = 6;
const MOST_ROWS: usize = 500;
const FEWEST_TABLE_ROWS: usize = 3;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub test: usize,
    pub member: &'a Member,
    pub body: &'a Verbatim,
    /// It need not stay a method of its own, in its own turn.
    pub is_free: bool,
}

pub struct Merge<'a> {
    pub rows: Vec<Row<'a>>,
    /// The holes that each column fills.
    pub columns: Vec<Vec<usize>>,
    pub form: Form,
}

impl<'a> Row<'a> {
    pub fn of(test: usize, case: &'a Case, file: &'a File, is_free: bool) -> Option<Self> {
        let Content::Verbatim(body) = &case.content else { return None };
        Some(Self { test, member: case.member(&file.outline), body, is_free })
    }

    pub fn display_name(&self) -> Option<&'a Annotation> {
        self.member.annotations.iter().find(|annotation| annotation.simple_name() == "DisplayName")
    }

    /// A table that is switched off would be reported as one skipped test.
    fn is_conditional(&self) -> bool {
        let is_condition = |name: &str| name.starts_with("Enabled") || name.starts_with("Disabled");
        self.member.annotations.iter().any(|annotation| is_condition(annotation.simple_name()))
    }

    /// The annotations that a table carries for all its rows.
    pub fn shared_annotations<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let shared = self.member.annotations.iter().filter(|it| !matches!(it.simple_name(), "Test" | "DisplayName"));
        shared.map(|annotation| &text[annotation.span.clone()]).collect()
    }

    /// What the test is called in reports.
    pub fn label(&self, text: &str) -> Option<Literal> {
        match self.display_name() {
            Some(annotation) => Literal::read(text[annotation.arguments.clone()?].trim()),
            None => Some(self.member.name.as_str().into()),
        }
    }
}

/// How many of these tests would be merged if they were in scope.
pub fn count(file: &File, cases: &[Case]) -> usize {
    let merged = |cases: Vec<&Case>| {
        let rows = cases.iter().filter_map(|case| Row::of(0, case, file, false)).collect();
        choose(file, cases[0].class, rows).iter().map(|merge| merge.rows.len()).sum::<usize>()
    };
    group_by(cases, |case| case.class).into_iter().map(merged).sum()
}

pub fn choose<'a>(file: &File, class: usize, mut rows: Vec<Row<'a>>) -> Vec<Merge<'a>> {
    let text = &*file.source.text;
    let members = &file.outline.classes[class].members;
    // A test that only calls a helper of its class is as merged as it can be.
    rows.retain(|row| {
        let body = row.member.method.as_ref().map_or("", |method| &text[method.body.clone()]);
        let is_one_statement = lexer::tokens(body).filter(|token| token.text == ";").count() == 1;
        let first = lexer::words(body).next();
        first.is_some_and(|first| !is_one_statement || members.iter().all(|it| it.name != first || it.method.is_none()))
    });
    let mut merges = Vec::new();
    for clones in group_by(rows, |row| &row.body.shape) {
        let (free, mut rest): (Vec<_>, Vec<_>) =
            clones.into_iter().partition(|row| row.is_free && !row.is_conditional() && row.label(text).is_some());
        for alike in group_by(free, |row| row.shared_annotations(text)) {
            for chunk in alike.chunks(MOST_ROWS) {
                match merge(chunk.to_vec(), Form::Jupiter, text) {
                    Some(table) => merges.push(table),
                    None => rest.extend(chunk),
                }
            }
        }
        rest.sort_by_key(|row| row.member.span.start);
        merges.extend(merge(rest, Form::Calls, text));
    }
    merges
}

/// None unless the result is shorter.
fn merge<'a>(rows: Vec<Row<'a>>, form: Form, text: &str) -> Option<Merge<'a>> {
    let first = rows.first()?;
    let cell = |row: &Row<'_>, hole: usize| &text[row.body.holes[hole].span.clone()];
    let varying = (0..first.body.holes.len()).filter(|hole| !rows.iter().map(|row| cell(row, *hole)).all_equal());
    // Two columns of flags agree by chance too often.
    let is_flag = |hole: usize| matches!(cell(first, hole), "true" | "false");
    let columns = group_by(varying, |hole| {
        (is_flag(*hole).then_some(*hole), rows.iter().map(|row| cell(row, *hole)).collect_vec())
    });
    // People expect to read the inputs first.
    let is_expected = |holes: &Vec<usize>| {
        holes.iter().all(|it| matches!(&first.body.holes[*it].role, Role::Named(name) if name == "expected"))
    };
    let columns = columns.into_iter().sorted_by_key(is_expected).collect_vec();
    let row_lines = |row: &Row<'_>| {
        let cells = columns.iter().map(|holes| cell(row, holes[0])).join(", ");
        let head = row.member.method.as_ref().map_or(0, |method| method.body.start - row.member.span.start);
        let lines =
            Cost::line(cells.len() + if form == Form::Calls { head + 20 } else { 30 }).lines.max(cells.lines().count());
        if form == Form::Calls && lines > 1 { lines + row.member.annotations.len() + 1 } else { lines }
    };
    let lines_of = |row: &Row<'_>| Size::of(&text[row.member.span.clone()]).lines;
    let lifted_lines: usize = columns.iter().flatten().map(|hole| cell(first, *hole).lines().count() - 1).sum();
    let frame = if form == Form::Calls { 0 } else { 6 };
    let after =
        (lines_of(first) + frame).saturating_sub(lifted_lines + 1).max(3) + rows.iter().map(row_lines).sum::<usize>();
    let suits_form = form == Form::Calls || rows.len() >= FEWEST_TABLE_ROWS && !columns.is_empty();
    let pays = after < rows.iter().map(lines_of).sum();
    (rows.len() > 1 && columns.len() <= MOST_COLUMNS && suits_form && pays).then_some(Merge { rows, columns, form })
}
