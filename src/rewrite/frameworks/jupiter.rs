//! JUnit Jupiter. A table is a `@ParameterizedTest`, with the shortest source that gives each value exactly.

use itertools::Itertools;

use super::{Cell, Framework, GroupText, Head, Libraries, Row, WrittenTable, assertion};
use crate::java::code::Node;
use crate::java::imports::Imports;
use crate::java::literal::{Literal, Primitive, quoted};
use crate::java::types::Type;
use crate::java::value::Value;
use crate::java::wrap::Lines;
use crate::model::Style;
use crate::rewrite::cost::Cost;
use crate::rewrite::{Build, Form};

pub const PARAMETERIZED_TEST: &str = "org/junit/jupiter/params/ParameterizedTest";
const LONGEST_FIELD: usize = 4_000;

pub struct Jupiter;

impl Framework for Jupiter {
    fn test_annotation(&self) -> &'static str {
        "org/junit/jupiter/api/Test"
    }

    fn disabled_annotation(&self) -> &'static str {
        "org/junit/jupiter/api/Disabled"
    }

    fn assertions(&self) -> &'static str {
        "org/junit/jupiter/api/Assertions"
    }

    fn takes_message_first(&self) -> bool {
        false
    }

    fn head(&self, form: Form, timeout: Option<u64>, imports: &mut Imports) -> Head {
        let test = (form != Form::Jupiter).then(|| format!("@{}", imports.import(self.test_annotation())));
        let annotations = test.into_iter().chain(timeout.map(|limit| timeout_annotation(limit, imports))).collect();
        Head { annotations, modifiers: "void".to_owned(), throws: String::new() }
    }

    fn table(&self, style: Style, libraries: &Libraries, build: &dyn Build) -> Option<Form> {
        let needed = ["org.junit.jupiter.params.ParameterizedTest", "org.junit.jupiter.api.Test"];
        let is_allowed = libraries.jupiter_tables && build.allows_tables() && needed.iter().all(|it| build.may_use(it));
        (is_allowed && matches!(style, Style::Auto | Style::Jupiter)).then_some(Form::Jupiter)
    }

    fn table_cost(&self, columns: &[Type], rows: &[Vec<Value>]) -> (Cost, usize) {
        let is_csv = rows.iter().all(|row| row.iter().zip(columns).all(|(value, ty)| csv_field(value, *ty).is_some()));
        if is_csv { (Cost::new(3, 55), 1) } else { (Cost::new(6, 130), 14) }
    }

    fn write_table(
        &self,
        _: Form,
        group: &GroupText<'_>,
        _: bool,
        out: &mut Lines,
        imports: &mut Imports,
    ) -> WrittenTable {
        // Gradle reports a row by this name alone, so it holds the method's name and the row's number.
        let pattern =
            if group.label.is_some() { "{0}".to_owned() } else { format!("{} [{{index}}] {{arguments}}", group.name) };
        let pattern = Cell::of(Value::Literal(pattern.as_str().into()), Type::string(), imports).text;
        out.unwrapped(&format!("@{}(name = {pattern})", imports.import(PARAMETERIZED_TEST)));
        let rows = write_one_column(group, out, imports).or_else(|| write_csv(group, out, imports));
        if rows.is_none() {
            out.unwrapped(&format!("@{}", provider("MethodSource", imports)));
        }
        group.write_test(&group.head, &group.parameters(), out, imports);
        WrittenTable { rows: rows.unwrap_or_else(|| write_factory(group, out, imports)), ..WrittenTable::default() }
    }
}

fn provider(class: &str, imports: &mut Imports) -> String {
    imports.import(&format!("org/junit/jupiter/params/provider/{class}"))
}

/// As JUnit 4's timeout does, it runs the test in a thread of its own, so that a hang ends too.
fn timeout_annotation(milliseconds: u64, imports: &mut Imports) -> String {
    let timeout = imports.import("org/junit/jupiter/api/Timeout");
    let unit = imports.import("java/util/concurrent/TimeUnit");
    format!(
        "@{timeout}(value = {milliseconds}, unit = {unit}.MILLISECONDS, threadMode = {timeout}.ThreadMode.SEPARATE_THREAD)"
    )
}

/// Whether a JUnit 4 test means the same here. A message goes last, and a timeout stops a test only from 5.9 on.
pub fn can_run(code: &Node, has_timeout: bool, libraries: &Libraries) -> bool {
    let differs = |node: &Node| match assertion(node) {
        Some(("assertSame" | "assertNotSame" | "assertNotEquals", _)) => node.args.len() != 2,
        Some((name, _)) => name != "fail",
        None => false,
    };
    !code.any(&differs) && (!has_timeout || libraries.jupiter_preemptive_timeouts)
}

/// `@ValueSource` or `@EnumSource`, after a `@NullSource`. Each writer returns the line of each row.
fn write_one_column(group: &GroupText<'_>, out: &mut Lines, imports: &mut Imports) -> Option<Vec<usize>> {
    let ([column], None) = (&group.columns[..], &group.label) else { return None };
    let nulls = usize::from(group.rows[0].cells[0].value.meaning() == Some(&Value::Null));
    let rows = &group.rows[nulls..];
    let values = || rows.iter().map(|row| &row.cells[0].value);
    let ordinals: Option<Vec<_>> = values().map(|value| value.written()?.ordinal).collect();
    let widens = |ty: Type| ty.primitive().zip(column.ty.primitive()).is_some_and(|(from, to)| from.widens_to(to));
    let is_literal = |value: &Value| value.literal().is_some_and(|it| it.ty() == column.ty || widens(it.ty()));
    if rows.is_empty() || group.rows.iter().any(|row| !row.comments.is_empty()) {
        return None;
    }
    // `@EnumSource` runs each constant once, in the order of their declaration.
    let (source, attribute, items) = if ordinals.is_some_and(|it| it.is_sorted_by(|a, b| a < b)) {
        let names: Option<Vec<_>> = values().map(|it| Some(format!("\"{}\"", csv_field(it, column.ty)?))).collect();
        ("EnumSource", format!("value = {}.class, names", column.type_name), names?)
    } else if values().all(is_literal) {
        let items = rows.iter().map(|row| row.cells[0].text.clone()).collect();
        ("ValueSource", column.ty.simple_name().to_lowercase() + "s", items)
    } else {
        return None;
    };
    let mut lines = vec![out.count; nulls];
    lines.iter().for_each(|_| out.unwrapped(&format!("@{}", provider("NullSource", imports))));
    let head = format!("@{}({attribute} = {{", provider(source, imports));
    let whole = format!("{head}{}}})", items.join(", "));
    if out.fits(&whole) {
        lines.resize(group.rows.len(), out.count);
        out.unwrapped(&whole);
    } else {
        lines.extend(write_list(&head, rows, items, out));
    }
    Some(lines)
}

fn write_csv(group: &GroupText<'_>, out: &mut Lines, imports: &mut Imports) -> Option<Vec<usize>> {
    let record = |row: &Row| {
        let labels = row.label.iter().map(|label| (label, Type::string()));
        let cells = labels.chain(row.cells.iter().zip(group.columns.iter().map(|column| column.ty))).collect_vec();
        let is_exact = |cell: &Cell| !group.compares_identities || cell.value.ty() != Type::string();
        let fields = cells.iter().map(|(cell, ty)| csv_field(&cell.value, *ty)).collect::<Option<Vec<_>>>()?;
        let record = fields.join(", ").trim_end().encode_utf16().collect_vec();
        let is_encodable = |letter| cells.iter().any(|(cell, _)| cell.text.contains(letter));
        (!record.is_empty() && row.cells.iter().all(is_exact)).then(|| quoted(&record, '"', is_encodable))
    };
    let records = group.rows.iter().map(record).collect::<Option<_>>()?;
    Some(write_list(&format!("@{}({{", provider("CsvSource", imports)), &group.rows, records, out))
}

fn write_list(head: &str, rows: &[Row], items: Vec<String>, out: &mut Lines) -> Vec<usize> {
    out.unwrapped(head);
    out.indent();
    let write = |(row, item): (&Row, String)| {
        row.write_comments(out);
        out.unwrapped(&format!("{item},"));
        out.count - 1
    };
    let lines = rows.iter().zip(items).map(write).collect();
    out.close("})");
    lines
}

/// The text that Jupiter converts to exactly this value. A constant that its author spelled in another way has none.
fn csv_field(value: &Value, column: Type) -> Option<String> {
    let spelled = |literal: &Literal| value.written().map_or_else(|| literal.to_string(), |it| it.text.0.clone());
    match value.meaning()? {
        Value::Null => Some(String::new()),
        Value::Enum(ty, name) if *ty == column => Some(name.to_string()),
        Value::Literal(Literal::String(text)) if column == Type::string() => csv_text(text),
        Value::Literal(Literal::Char(unit)) => {
            column.unboxed().filter(|it| *it == Primitive::Char).and(csv_text(&[*unit]))
        }
        Value::Literal(Literal::Boolean(flag)) => column.unboxed().map(|_| flag.to_string()),
        Value::Literal(Literal::Float(_)) if column.unboxed() != Some(Primitive::Float) => None,
        Value::Literal(number) if column.unboxed().is_some_and(|it| it != Primitive::Char) => {
            let code = spelled(number);
            let digits = code.rsplit(") ").next()?.trim_end_matches(['L', 'l', 'F', 'f', 'D', 'd']);
            let is_decimal = digits.bytes().all(|it| it.is_ascii_digit() || b"-.eE".contains(&it));
            let is_same = number.integer().map_or(digits.parse::<f64>().is_ok(), |it| it.to_string() == digits);
            (is_decimal && is_same).then(|| digits.to_owned())
        }
        _ => None,
    }
}

/// The parsers of JUnit 5 and 6 differ on line breaks and control characters.
fn csv_text(units: &[u16]) -> Option<String> {
    let text =
        String::from_utf16(units).ok().filter(|it| it.len() < LONGEST_FIELD && !it.contains(char::is_control))?;
    let is_bare = !text.is_empty() && text.trim() == text && !text.contains([',', '\'']) && !text.starts_with('#');
    Some(if is_bare { text } else { format!("'{}'", text.replace('\'', "''")) })
}

/// A factory with the test's own name needs no naming.
fn write_factory(group: &GroupText<'_>, out: &mut Lines, imports: &mut Imports) -> Vec<usize> {
    let (stream, arguments) = (imports.import("java/util/stream/Stream"), provider("Arguments", imports));
    // Alone, a null or an array would be taken for the whole list.
    let may_spread = group.label.is_none() && matches!(&group.columns[..], [only] if only.ty.is_reference());
    out.blank();
    out.open(&format!("static {stream}<{arguments}> {}()", group.name));
    out.line(&format!("return {stream}.of("));
    out.indent();
    let rows = group.write_rows(out, |row| {
        let ty = group.rows[row].cells[0].value.ty();
        let cast = if may_spread && (ty == Type::Null || ty.element().is_some()) { "(Object) " } else { "" };
        (format!("{arguments}.of({cast}"), if row + 1 < group.rows.len() { ")," } else { "));" })
    });
    out.outdent();
    out.close("}");
    rows
}
