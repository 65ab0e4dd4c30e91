//! `@ParameterizedTest`, with `@CsvSource` where that is exact, and `@MethodSource` elsewhere.

use itertools::Itertools;

use super::{GroupText, Row};
use crate::java::imports::Imports;
use crate::java::literal::{Literal, Primitive};
use crate::java::wrap::Lines;

pub const PARAMETERIZED_TEST: &str = "org/junit/jupiter/params/ParameterizedTest";

/// `source` names the method that gives the rows, if one is needed. Returns the line of each row.
pub fn write(written: &GroupText<'_>, source: &str, out: &mut Lines, imports: &mut Imports) -> Vec<usize> {
    // Gradle reports a row by this name alone, so it holds the method's name and the row's number.
    let pattern =
        if written.has_labels() { "{0}".to_owned() } else { format!("{} [{{index}}] {{arguments}}", written.name) };
    out.unwrapped(&format!("@{}(name = {})", imports.import(PARAMETERIZED_TEST), Literal::from(&*pattern)));
    let parameters =
        if written.has_labels() { format!("String label, {}", written.parameters()) } else { written.parameters() };
    if let Some(records) = written.rows.iter().map(|row| csv_record(written, row)).collect::<Option<Vec<_>>>() {
        out.unwrapped(&format!("@{}({{", imports.import("org/junit/jupiter/params/provider/CsvSource")));
        out.indent();
        let write = |(row, record): (&Row, String)| {
            row.write_comments(out);
            out.unwrapped(&format!("\"{record}\","));
            out.count - 1
        };
        let lines = written.rows.iter().zip(records).map(write).collect();
        out.close("})");
        written.write_test(&written.head, &parameters, out, imports);
        return lines;
    }
    out.unwrapped(&format!("@{}(\"{source}\")", imports.import("org/junit/jupiter/params/provider/MethodSource")));
    written.write_test(&written.head, &parameters, out, imports);
    out.blank();
    out.open(&format!("static Object[][] {source}()"));
    out.open("return new Object[][]");
    let lines = written.write_rows(None, out);
    out.close("};");
    out.close("}");
    lines
}

/// As JUnit 4's timeout does, it runs the test in a thread of its own, so that a hang ends too.
pub fn timeout(milliseconds: u64, imports: &mut Imports) -> String {
    let timeout = imports.import("org/junit/jupiter/api/Timeout");
    let unit = imports.import("java/util/concurrent/TimeUnit");
    format!(
        "@{timeout}(value = {milliseconds}, unit = {unit}.MILLISECONDS, threadMode = {timeout}.ThreadMode.SEPARATE_THREAD)"
    )
}

/// Strings are left out: read from CSV they are not interned, so `==` in the code under test would see a difference.
fn csv_record(written: &GroupText<'_>, row: &Row) -> Option<String> {
    // Jupiter converts a field by its parameter's type, so one of type `Object` or `Number` would not get the literal.
    if !written.columns.iter().all(|column| Primitive::named(&column.ty).is_some()) {
        return None;
    }
    let field = |literal: &Literal| match literal {
        Literal::String(_) | Literal::Char(_) => None,
        Literal::Boolean(flag) => Some(flag.to_string()),
        Literal::Float(_) | Literal::Double(_) => Some(literal.to_string())
            .filter(|it| !it.contains("Double") && !it.contains("Float"))
            .map(|it| it.replace('f', "")),
        _ => literal.integer().map(|integer| integer.to_string()),
    };
    let label = |label: &Literal| {
        let text = label.to_string().trim_matches('"').to_owned();
        let is_plain = text.chars().all(|it| it.is_ascii_alphanumeric() || " _".contains(it));
        (is_plain && !text.is_empty() && text.trim() == text).then_some(text)
    };
    let fields = row.label.iter().map(label).chain(row.cells.iter().map(|cell| field(cell.literal.as_ref()?)));
    Some(fields.collect::<Option<Vec<_>>>()?.into_iter().join(", "))
}
