//! One typed helper, and a one-line test for each row. It works under any runner, and keeps names and order possible.

use itertools::Itertools;

use crate::java::imports::Imports;
use crate::java::wrap::Lines;
use crate::rewrite::frameworks::{GroupText, Head, Row};

/// Returns the line of the row's test.
pub fn write_row(written: &GroupText<'_>, row: &Row, head: &Head, name: &str, out: &mut Lines) -> usize {
    row.write_comments(out);
    let line = out.count;
    head.write_short(name, &format!("{}({});", written.name, row.cells.iter().map(|cell| &cell.text).join(", ")), out);
    line
}

pub fn write_helper(written: &GroupText<'_>, out: &mut Lines, imports: &mut Imports) {
    let head = Head { annotations: Vec::new(), modifiers: "private void".to_owned(), ..written.head.clone() };
    written.write_test(&head, &written.parameters(), out, imports);
}
