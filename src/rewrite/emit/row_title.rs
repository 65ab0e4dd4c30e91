//! Maven reports a Jupiter row by its number alone, so whatever goes wrong in a row is given its old name.

use itertools::Itertools;

use crate::java::code::Node;
use crate::java::imports::Imports;
use crate::java::text;
use crate::java::wrap::Lines;
use crate::rewrite::Form;
use crate::rewrite::frameworks::{JUPITER, assertion};
use crate::rewrite::group::CloneGroup;
use crate::rewrite::read::Suite;

/// An expression for a row's old name, if the group's body is to carry one.
pub fn of(suite: &Suite, group: &CloneGroup, label: Option<&str>, columns: &[String]) -> Option<String> {
    let mut cases = group.tests.iter().map(|&test| &suite.cases[test]);
    if group.form != Form::Jupiter || cases.any(|case| case.is_tidied() || case.may_assume) {
        return None;
    }
    let names = group.tests.iter().map(|test| &*suite.member(*test).name).collect_vec();
    Some(label.map_or_else(|| name_around(&names, &columns[0]), str::to_owned))
}

/// `only` is the body's one statement with its text, if it has no other.
pub fn write(
    title: &str,
    only: Option<(&Node, &str)>,
    write_body: impl Fn(&mut Lines, &mut Imports),
    out: &mut Lines,
    imports: &mut Imports,
) {
    let is_one_call = |(node, code): &(&Node, &str)| {
        node.callee().is_some() && (code.matches(';').count() == 1 || !code.contains('\n')) && !code.contains("\"\"\"")
    };
    let call = only.filter(is_one_call).map(|(node, code)| (node, text::one_line(code.trim_end_matches(';'))));
    if let Some((node, call)) = &call
        && assertion(node) == Some(("assertThrows", JUPITER))
        && matches!(&node.args[..], [_, code] if code.is_opaque())
    {
        // It gives its message for any outcome.
        return out.line(&format!("{}, {title});", &call[..call.len() - 1]));
    }
    let heading = format!("{}({title}, () ->", imports.static_method(JUPITER.assertions().into(), "assertAll"));
    match call.filter(|(_, call)| out.fits(&format!("        () -> {call});"))) {
        Some((_, call)) => out.line(&format!("{heading} {call});")),
        None => {
            out.open(&heading);
            write_body(out, imports);
            out.close("});");
        }
    }
}

/// An expression that gives each of these names, which differ only in spelling out this variable's value.
fn name_around(names: &[&str], variable: &str) -> String {
    let first = names[0];
    let is_boundary = |name: &str, at: usize| {
        let (before, after) = (name[..at].chars().next_back().unwrap_or('_'), name[at..].chars().next().unwrap_or('_'));
        before == '_' || after == '_' || after.is_uppercase() || before.is_numeric() != after.is_numeric()
    };
    let cuts = || (0..=first.len()).filter(|at| first.is_char_boundary(*at));
    let is_start = |start: &&str| names.iter().all(|it| it.starts_with(start) && is_boundary(it, start.len()));
    let start = cuts().rev().map(|at| &first[..at]).find(is_start).unwrap_or_default();
    let is_end =
        |end: &&str| names.iter().all(|it| it[start.len()..].ends_with(end) && is_boundary(it, it.len() - end.len()));
    match cuts().map(|at| &first[at..]).find(is_end).unwrap_or_default() {
        "" => format!("\"{start}\" + {variable}"),
        end if start.is_empty() => format!("{variable} + \"{end}\""),
        end => format!("\"{start}\" + {variable} + \"{end}\""),
    }
}
