//! A JUnit 4 `Parameterized` class, nested under `Enclosed`.

use itertools::Itertools;

use super::support::{LABELLED_TABLE, open_table};
use super::{Cell, GroupText};
use crate::java::imports::Imports;
use crate::java::literal::{Literal, Primitive};
use crate::java::wrap::Lines;

/// The methods of a table, which would hide a helper of the same name.
pub const OWN_METHODS: [&str; 2] = ["rows", ROW_MAKER];
const ROW_MAKER: &str = "row";

const LONGEST_LABEL_TEXT: usize = 60;
/// javac looks up `valueOf` anew for each value that it boxes, which is a third of its work on a wide table of
/// numbers. From this size on, a typed method that makes the rows is worth its text.
const FEWEST_BOXED_COLUMNS: usize = 3;
const FEWEST_BOXED_VALUES: usize = 1_000;

/// Whether `MessageFormat` would garble some value, or print it in a way that reports cannot hold.
pub fn needs_label_support(written: &GroupText<'_>) -> bool {
    name_pattern(written).is_none()
}

/// A pattern that prints each row as it stands in the source.
fn name_pattern(written: &GroupText<'_>) -> Option<String> {
    if written.has_labels() {
        return Some("{0}".to_owned());
    }
    let format = |column: usize, cell: &Cell| match cell.literal.as_ref()? {
        Literal::Boolean(_) => Some(format!("{{{column}}}")),
        Literal::String(text) if text.len() <= LONGEST_LABEL_TEXT && !cell.text.contains('\\') => {
            Some(format!("\"{{{column}}}\""))
        }
        Literal::Char(_) if !cell.text.contains('\\') => Some(format!("''{{{column}}}''")),
        Literal::Char(_) => None,
        literal => literal.integer().map(|_| format!("{{{column},number,#}}")),
    };
    let column_format = |column: usize| {
        let cells = || written.rows.iter().map(|row| &row.cells[column]);
        let is_short =
            |cell: &Cell| cell.literal.as_ref().and_then(Literal::integer).is_some_and(|it| it.unsigned_abs() < 1000);
        let format = cells().map(|cell| format(column, cell)).all_equal_value().ok()??;
        Some(if cells().all(is_short) { format.replace(",number,#", "") } else { format })
    };
    Some((0..written.columns.len()).map(column_format).collect::<Option<Vec<_>>>()?.join(", "))
}

/// Returns the line of each row.
pub fn write(written: &GroupText<'_>, class: &str, out: &mut Lines, imports: &mut Imports) -> Vec<usize> {
    let parameter = imports.import("org/junit/runners/Parameterized$Parameter");
    let pattern = name_pattern(written);
    let base = pattern.is_none().then_some(LABELLED_TABLE);
    open_table(&format!("public static class {class}"), base, out, imports);
    if written.has_labels() {
        out.line(&format!("@{parameter}(0) public String label;"));
    }
    let first = usize::from(pattern.is_none() || written.has_labels());
    for (index, column) in written.columns.iter().enumerate() {
        out.line(&format!("@{parameter}({}) public {} {};", first + index, column.ty, column.name));
    }
    out.blank();
    written.write_without_parameters(out, imports);
    out.blank();
    let name = Literal::from(&*format!("{{index}}: {}", pattern.as_deref().unwrap_or("{0}")));
    out.unwrapped(&format!("@{}(name = {name})", imports.import("org/junit/runners/Parameterized$Parameters")));
    out.open("public static Object[][] rows()");
    out.open(if pattern.is_some() { "return new Object[][]" } else { "return labelled(new Object[][]" });
    let maker = boxes_much(written).then_some(ROW_MAKER);
    let lines = written.write_rows(maker, out);
    out.close(if pattern.is_some() { "};" } else { "});" });
    out.close("}");
    if maker.is_some() {
        write_row_maker(written, out);
    }
    out.close("}");
    lines
}

fn boxes_much(written: &GroupText<'_>) -> bool {
    let primitives = written.columns.iter().filter(|column| Primitive::named(&column.ty).is_some()).count();
    primitives >= FEWEST_BOXED_COLUMNS && primitives * written.rows.len() >= FEWEST_BOXED_VALUES
}

fn write_row_maker(written: &GroupText<'_>, out: &mut Lines) {
    let (parameter, label) = if written.has_labels() { ("String label, ", "label, ") } else { ("", "") };
    let names = written.columns.iter().map(|column| &column.name).join(", ");
    out.blank();
    out.open(&format!("private static Object[] {ROW_MAKER}({parameter}{})", written.parameters()));
    out.line(&format!("return new Object[] {{{label}{names}}};"));
    out.close("}");
}
