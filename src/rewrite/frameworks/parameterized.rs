//! A JUnit 4 `Parameterized` class: one that is nested under `Enclosed`, or the test class itself.

use itertools::Itertools;

use super::{GroupText, WrittenTable, run_with};
use crate::java::imports::Imports;
use crate::java::literal::Literal;
use crate::java::value::Value;
use crate::java::wrap::Lines;

/// The methods of a table, which would hide a helper of the same name.
pub const OWN_METHODS: [&str; 2] = ["rows", ROW_MAKER];
const ROW_MAKER: &str = "row";
pub const LABELLED_TABLE: &str = "LabelledTable";
const RUNNER: &str = "org/junit/runners/Parameterized";

const WHOLE: &str = "{,number,#}";
const LONGEST_LABEL_TEXT: usize = 60;
/// javac looks up `valueOf` anew for each value that it boxes, which is a third of its work on a wide table of
/// numbers. From this size on, a typed method that makes the rows is worth its text.
const FEWEST_BOXED_COLUMNS: usize = 3;
const FEWEST_BOXED_VALUES: usize = 1_000;

/// A pattern with which JUnit itself prints each row as it stands in the source.
pub fn value_pattern<'a>(rows: impl Iterator<Item = impl Iterator<Item = &'a Value>>) -> Option<String> {
    let rows = rows.map(Vec::from_iter).collect_vec();
    let format = |column: usize| {
        let values = || rows.iter().map(|row| row[column]);
        let formats = values().filter(|it| **it != Value::Null).map(format).collect::<Option<Vec<_>>>()?;
        let is_quote = |it: &&str| it.starts_with(['"', '\'']);
        // A null is no string, and a format for numbers would fail on anything else.
        let is_bare = |it: &&str| *it == "{}" || is_quote(it);
        match formats.iter().copied().unique().sorted().collect_vec()[..] {
            [only] if formats.len() == rows.len() || !is_quote(&only) => Some(only),
            [WHOLE, "{}"] if values().all(|it| it.literal().is_some_and(|it| it.integer().is_some())) => Some(WHOLE),
            _ => formats.iter().all(is_bare).then_some("{}"),
        }
        .map(|format| format.replace('{', &format!("{{{column}")))
    };
    Some((0..rows.first()?.len()).map(format).collect::<Option<Vec<_>>>()?.join(", "))
}

/// How `MessageFormat` prints this value as it is, less the column's number.
fn format(value: &Value) -> Option<&'static str> {
    let is_printable = |unit: &u16| (0x20..0x7f).contains(unit);
    match value {
        Value::Literal(Literal::Boolean(_)) | Value::Enum(..) | Value::Class(_) => Some("{}"),
        Value::Literal(Literal::String(text)) => {
            (text.len() <= LONGEST_LABEL_TEXT && text.iter().all(is_printable)).then_some("\"{}\"")
        }
        Value::Literal(Literal::Char(unit)) => is_printable(unit).then_some("''{}''"),
        Value::Literal(literal) => match (literal.integer(), literal.number()?) {
            (Some(-999..1000), _) => Some("{}"),
            (Some(_), _) => Some(WHOLE),
            // It groups the digits of thousands, and rounds to three decimals.
            (None, number) => (number.abs() < 1000.0 && (number * 1000.0).fract() == 0.0).then_some("{}"),
        },
        _ => None,
    }
}

pub fn write(group: &GroupText<'_>, class: Option<String>, out: &mut Lines, imports: &mut Imports) -> WrittenTable {
    let parameter = imports.import("org/junit/runners/Parameterized$Parameter");
    let values = group.rows.iter().map(|row| row.cells.iter().map(|cell| &cell.value));
    let pattern = if group.label.is_some() { Some("{0}".to_owned()) } else { value_pattern(values) };
    if let Some(class) = &class {
        let base = pattern.is_none().then(|| imports.class(LABELLED_TABLE.into()).to_owned());
        open_table(&format!("public static class {class}"), base.as_deref(), out, imports);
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
    let rows =
        group.write_rows(out, |_| if has_maker { (format!("{ROW_MAKER}("), "),") } else { ("{".to_owned(), "},") });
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
    WrittenTable { rows, class, class_annotation }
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
