//! Picks the form in which a group leaves least to read, or declines to merge it.

use itertools::Itertools;

use super::table::Table;
use super::{Candidate, CloneGroup, loops};
use crate::java::code::{Node, Op};
use crate::java::value::Value;
use crate::rewrite::Form;
use crate::rewrite::cost::Cost;
use crate::rewrite::frameworks::Framework;
use crate::rewrite::read::Body;

/// A value takes at most 11 bytes of a method's 65,535. The rest is room for a last, heavy row.
const MOST_VALUES: usize = 5_000;
const MOST_ROWS: usize = 1_500;
/// The characters that a real table may cost, since it shows its cases side by side.
const TABLE_ALLOWANCE: usize = 160;
/// Calls under one helper show them less well.
const CALLS_ALLOWANCE: usize = 100;
/// About what the imports of a table take.
const TABLE_IMPORTS: usize = 220;

/// The forms that a group may take.
#[derive(Clone, Copy)]
pub struct Forms {
    pub table: Option<(Form, &'static dyn Framework)>,
    /// Whether a small group may take `calls` although a table is possible.
    pub calls: bool,
    pub thrift: Thrift,
}

/// How sparingly tests that keep their text are merged. Each step is for a module that the one before would enlarge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thrift {
    None,
    /// Each table must pay for its imports.
    Tables,
    /// Nor may calls cost anything.
    Calls,
    KeepText,
}

impl Forms {
    pub const CALLS: Self = Self { table: None, calls: true, thrift: Thrift::None };
}

pub(super) fn total(groups: &[CloneGroup]) -> Cost {
    groups.iter().map(|group| group.cost).sum()
}

pub(super) fn single(candidate: &Candidate<'_>) -> CloneGroup {
    let code = &candidate.body.code;
    let looping =
        candidate.rolled.filter(|_| candidate.body.as_written.is_none()).and_then(|_| loops::roll_alone(code));
    let looping = looping.map(Table::alone).filter(|table| table.stands_for([code].into_iter()));
    let table = looping.unwrap_or_else(|| Table::alone(code.clone()));
    let cost = single_cost(&table.template, candidate.body);
    CloneGroup { tests: vec![candidate.test], table, form: Form::Single, cost, comments: Vec::new() }
}

/// None if the tests are better apart.
pub(super) fn merge(
    clones: &[Candidate<'_>],
    table: Table,
    comments: &[(usize, String)],
    forms: Forms,
) -> Option<Vec<CloneGroup>> {
    // A table makes all its rows ahead of the tests, where a call makes its arguments in its own test's run.
    let forms =
        Forms { table: forms.table.filter(|_| (0..table.columns.len()).all(|it| !table.runs_code(it))), ..forms };
    let Table { template, columns, rows: values } = table;
    let keeps_text = clones[0].body.as_written.is_some();
    let shared = Cost::of_code(&template)
        + Cost::line(if keeps_text { 28 + 13 * columns.len() } else { 45 + 18 * columns.len() })
        + Cost::new(1, 2);
    let table = forms.table.filter(|_| !columns.is_empty() && (!keeps_text || clones.len() > 2 || !forms.calls));
    let (frame, row_frame) = table.map(|(_, it)| it.table_cost(&columns, &values)).unwrap_or_default();
    let cost = |form: Form, rows: &[(&Candidate<'_>, Vec<Value>)]| {
        let row = |(clone, row): &(&Candidate<'_>, Vec<Value>)| match form {
            Form::Calls => test_cost(Cost::row(row, if keeps_text { 15 } else { 20 }), clone.body),
            _ => Cost::row(row, row_frame + clone.body.label_width()),
        };
        shared + rows.iter().map(row).sum() + if form == Form::Calls { Cost::default() } else { frame }
    };
    let mut rows: Vec<_> = clones.iter().zip(values).collect();
    if !keeps_text {
        rows.sort_by(|(_, a), (_, b)| Value::row_order(a, b));
    }
    let apart: Cost = clones.iter().map(|it| single_cost(&it.body.code, it.body)).sum();
    let pays = |form: &Form| match cost(*form, &rows) {
        _ if keeps_text && *form == Form::Calls && only_forwards(&template) => false,
        // Two duplicates are better pointed out, and any number must save something.
        merged if keeps_text && columns.is_empty() => rows.len() > 2 && merged.chars < apart.chars,
        merged if keeps_text => is_clearly_better(merged, apart, *form, rows.len(), forms),
        merged => merged.total() < apart.total(),
    };
    // A table that is a method reads better than calls, whatever they would save.
    let beats_calls = |form: &Form| {
        keeps_text && *form == Form::Jupiter || cost(*form, &rows).total() < cost(Form::Calls, &rows).total()
    };
    // An explicit style is a request for tables, also where they save nothing.
    let form = table.map(|(form, _)| form).filter(|form| !forms.calls || beats_calls(form) && pays(form));
    let form = form.or(Some(Form::Calls).filter(|calls| !forms.calls && !keeps_text || pays(calls)))?;
    let count = |(_, row): &(_, Vec<Value>)| 1 + row.iter().map(Value::value_count).sum::<usize>();
    let total: usize = rows.iter().map(count).sum();
    let share = total.div_ceil(total.div_ceil(MOST_VALUES).max(rows.len().div_ceil(MOST_ROWS)));
    let mut count_so_far = 0;
    let parts = rows.into_iter().chunk_by(|row| {
        count_so_far += count(row);
        (count_so_far - 1) / share
    });
    let group = |rows: Vec<(&Candidate<'_>, Vec<Value>)>| {
        let cost = cost(form, &rows);
        let (tests, rows) = rows.into_iter().map(|(clone, row)| (clone.test, row)).unzip();
        let table = Table { template: template.clone(), columns: columns.clone(), rows };
        CloneGroup { tests, table, form, cost, comments: comments.to_vec() }
    };
    Some(parts.into_iter().map(|(_, rows)| group(rows.collect())).collect())
}

/// Such a helper would only give the method under test another name.
fn only_forwards(template: &Node) -> bool {
    let is_column = |node: &Node| matches!(node.op, Op::Column(_));
    let [call] = &template.args[..] else { return false };
    let has_plain_receiver = || call.receiver().is_none_or(|it| it.args.is_empty());
    call.callee().is_some() && call.arguments().iter().all(is_column) && has_plain_receiver()
}

/// Characters decide, since lines can be saved by mere reformatting.
fn is_clearly_better(merged: Cost, apart: Cost, form: Form, rows: usize, forms: Forms) -> bool {
    let limit = match form {
        Form::Calls if rows == 2 => (apart.chars * 4 / 5).saturating_sub(CALLS_ALLOWANCE / 2),
        Form::Calls => apart.chars + if rows > 3 && forms.thrift < Thrift::Calls { CALLS_ALLOWANCE } else { 0 },
        _ if forms.thrift >= Thrift::Tables => apart.chars.saturating_sub(TABLE_IMPORTS),
        _ => apart.chars + if rows > 3 { TABLE_ALLOWANCE } else { 0 },
    };
    merged.chars <= limit && merged.lines < apart.lines
}

fn single_cost(code: &Node, body: &Body) -> Cost {
    body.as_written.as_ref().map_or_else(|| test_cost(Cost::of_code(code), body), |written| written.size)
}

/// A method with one short statement takes a line or two.
fn test_cost(statements: Cost, body: &Body) -> Cost {
    const SIGNATURE: usize = 54;
    /// Each new method needs a name that tells it from its neighbours, and a reader must take that in.
    const NAME_BURDEN: usize = 25;
    let (signature, annotations, burden) = match &body.as_written {
        Some(written) => (written.signature_width, written.annotations_width, 0),
        None => (SIGNATURE, body.timeouts.annotations_width(), NAME_BURDEN),
    };
    let extra_lines = match (statements.lines, signature + statements.chars) {
        (0 | 1, width) if width + annotations <= 116 => 0,
        (0 | 1, ..=116) => 1,
        _ => 3,
    };
    statements + Cost::new(extra_lines, signature + annotations + burden)
}
