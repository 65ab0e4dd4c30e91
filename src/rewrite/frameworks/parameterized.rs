//! A JUnit 4 `Parameterized` class: one that is nested under `Enclosed`, or the test class itself.

use itertools::Itertools;

use super::{Cell, GroupText, WrittenTable, run_with};
use crate::java::imports::Imports;
use crate::java::literal::Literal;
use crate::java::wrap::Lines;

/// The methods of a table, which would hide a helper of the same name.
pub const OWN_METHODS: [&str; 2] = ["rows", ROW_MAKER];
const ROW_MAKER: &str = "row";
pub const LABELLED_TABLE: &str = "LabelledTable";
const RUNNER: &str = "org/junit/runners/Parameterized";

const LONGEST_LABEL_TEXT: usize = 60;
/// javac looks up `valueOf` anew for each value that it boxes, which is a third of its work on a wide table of
/// numbers. From this size on, a typed method that makes the rows is worth its text.
const FEWEST_BOXED_COLUMNS: usize = 3;
const FEWEST_BOXED_VALUES: usize = 1_000;

/// A pattern that prints each row as it stands in the source.
fn name_pattern(group: &GroupText<'_>) -> Option<String> {
    if group.label.is_some() {
        return Some("{0}".to_owned());
    }
    let format = |column: usize, cell: &Cell| match cell.value.literal()? {
        Literal::Boolean(_) => Some(format!("{{{column}}}")),
        Literal::String(text) if text.len() <= LONGEST_LABEL_TEXT && !cell.text.contains('\\') => {
            Some(format!("\"{{{column}}}\""))
        }
        Literal::Char(_) if !cell.text.contains('\\') => Some(format!("''{{{column}}}''")),
        Literal::Char(_) => None,
        literal => literal.integer().map(|_| format!("{{{column},number,#}}")),
    };
    let column_format = |column: usize| {
        let cells = || group.rows.iter().map(|row| &row.cells[column]);
        let is_short =
            |cell: &Cell| cell.value.literal().and_then(Literal::integer).is_some_and(|it| it.unsigned_abs() < 1000);
        let format = cells().map(|cell| format(column, cell)).all_equal_value().ok()??;
        Some(if cells().all(is_short) { format.replace(",number,#", "") } else { format })
    };
    Some((0..group.columns.len()).map(column_format).collect::<Option<Vec<_>>>()?.join(", "))
}

pub fn write(group: &GroupText<'_>, class: Option<String>, out: &mut Lines, imports: &mut Imports) -> WrittenTable {
    let parameter = imports.import("org/junit/runners/Parameterized$Parameter");
    let pattern = name_pattern(group);
    if let Some(class) = &class {
        open_table(&format!("public static class {class}"), pattern.is_none().then_some(LABELLED_TABLE), out, imports);
    }
    for (index, (ty, name)) in group.variables().enumerate() {
        out.line(&format!("@{parameter}({}) public {ty} {name};", index + usize::from(pattern.is_none())));
    }
    out.blank();
    group.write_without_parameters(out, imports);
    out.blank();
    let name = Literal::from(&*format!("{{index}}: {}", pattern.as_deref().unwrap_or("{0}")));
    out.unwrapped(&format!("@{}(name = {name})", imports.import("org/junit/runners/Parameterized$Parameters")));
    out.open("public static Object[][] rows()");
    out.open(if pattern.is_some() { "return new Object[][]" } else { "return labelled(new Object[][]" });
    let has_maker = boxes_much(group);
    let rows = group
        .write_rows(out, |_, cells| if has_maker { format!("{ROW_MAKER}({cells}),") } else { format!("{{{cells}}},") });
    out.close(if pattern.is_some() { "};" } else { "});" });
    out.close("}");
    if has_maker {
        out.blank();
        out.open(&format!("private static Object[] {ROW_MAKER}({})", group.parameters()));
        out.line(&format!("return new Object[] {{{}}};", group.variables().map(|(_, name)| name).join(", ")));
        out.close("}");
    }
    class.iter().for_each(|_| out.close("}"));
    let class_annotation = class.is_none().then(|| run_with(RUNNER, imports));
    WrittenTable { rows, class, class_annotation, needs_labelled_table: pattern.is_none() }
}

fn boxes_much(group: &GroupText<'_>) -> bool {
    let primitives = group.columns.iter().filter(|column| column.ty.primitive().is_some()).count();
    primitives >= FEWEST_BOXED_COLUMNS && primitives * group.rows.len() >= FEWEST_BOXED_VALUES
}

/// Opens a class that `Parameterized` runs, either by its own annotation or through `base`.
fn open_table(declaration: &str, base: Option<&str>, out: &mut Lines, imports: &mut Imports) {
    match base {
        Some(base) => out.open(&format!("{declaration} extends {base}")),
        None => {
            out.line(&run_with(RUNNER, imports));
            out.open(declaration);
        }
    }
}

/// A base class for tables whose values `MessageFormat` cannot show, such as arrays and control characters.
pub fn write_labelled_table(out: &mut Lines, imports: &mut Imports) {
    let arrays = imports.import("java/util/Arrays");
    out.line("/** Shows a row's values in its test's name, as short and printable text. */");
    open_table(&format!("public abstract static class {LABELLED_TABLE}"), None, out, imports);
    out.line(&format!("@{}(0) public String label;", imports.import("org/junit/runners/Parameterized$Parameter")));
    out.blank();
    out.open("static Object[][] labelled(Object[][] rows)");
    out.open("for (int i = 0; i < rows.length; i++)");
    out.line(&format!("String values = {arrays}.deepToString(rows[i]).replaceAll(\"[^ -~]\", \"?\");"));
    out.line("Object[] row = {values.substring(1, Math.min(values.length() - 1, 100))};");
    out.line(&format!("row = {arrays}.copyOf(row, 1 + rows[i].length);"));
    out.line("System.arraycopy(rows[i], 0, row, 1, rows[i].length);");
    out.line("rows[i] = row;");
    out.close("}");
    out.line("return rows;");
    out.close("}");
    out.close("}");
}
