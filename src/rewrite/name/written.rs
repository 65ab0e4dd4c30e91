//! Names for the groups of tests that keep their text.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::words::{self, capitalised};
use crate::java::code::{CallKind, Node};
use crate::java::literal::Literal;
use crate::java::value::Value;
use crate::rewrite::Form;
use crate::rewrite::frameworks::assertj;
use crate::rewrite::group::CloneGroup;
use crate::rewrite::read::Suite;

/// The words of JUnit, Mockito, AssertJ and Hamcrest, which say nothing of what a test is about.
static PLUMBING: LazyLock<Regex> = LazyLock::new(|| {
    let prefixes =
        "assert|assume|verify|expect|any|then|isEqual|isInstanceOf|hasSize|hasMessage|equalTo|containsString";
    Regex::new(&format!("^({prefixes})|^(is|eq|fail|when|mock|do(Return|Throw|Nothing)|is(True|False|Null|NotNull))$"))
        .expect("valid")
});

/// For a table or a helper: what the tests' names share, or else the methods that they call.
pub fn candidates(suite: &Suite, group: &CloneGroup) -> Vec<String> {
    let template = &group.table.template;
    let mut calls = Vec::new();
    subjects(template, &mut calls);
    let calls = calls.into_iter().unique().collect_vec();
    let throws = template.any(&|node| node.callee().is_some_and(|it| it.name.contains("Throw") || it.name == "fail"));
    let outcome = match group.form {
        _ if throws => "Throws",
        Form::Calls => "",
        _ => "GivesExpectedResult",
    };
    let both = calls.split_first().zip(calls.last()).filter(|((_, rest), _)| !rest.is_empty());
    let both = both.map(|((first, _), last)| format!("{first}Then{}{outcome}", capitalised(last)));
    let names = both.into_iter().chain([format!("{}{outcome}", calls.first().unwrap_or(&"eachCase"))]);
    if group.form == Form::Calls {
        return names.map(|name| format!("check{}", capitalised(&name))).sorted_by_key(String::len).collect();
    }
    let split =
        |test: &usize| words::split(&suite.member(*test).name).into_iter().filter(|it| it != "test").collect_vec();
    let all = group.tests.iter().map(split).collect_vec();
    let prefix = (0..all[0].len()).take_while(|at| all.iter().map(|words| words.get(*at)).all_equal()).count();
    let shared = Some(words::join(&all[0][..prefix])).filter(|it| it.starts_with(char::is_alphabetic));
    shared.map(|shared| shared + "AsExpected").into_iter().chain(names).collect()
}

/// In the order in which they run.
fn subjects(node: &Node, found: &mut Vec<&'static str>) {
    node.args.iter().for_each(|child| subjects(child, found));
    let callee = node.callee().filter(|callee| callee.kind != CallKind::New && !assertj::is_chain(node));
    found.extend(callee.map(|callee| callee.name.as_str()).filter(|name| !PLUMBING.is_match(name)));
}

/// Whether the tests' names differ only by spelling out the one value in which the tests differ.
pub fn only_repeat_values(suite: &Suite, group: &CloneGroup) -> bool {
    let rest = |(test, row): (&usize, &Vec<Value>)| {
        let ([value], false) = (&row[..], suite.body(*test).as_written.as_ref()?.has_display_name) else { return None };
        let spellings = match value.meaning()? {
            Value::Null => vec!["null".to_owned()],
            Value::Enum(_, name) => vec![name.to_string()],
            Value::Literal(Literal::String(text)) if text.is_empty() => vec!["empty".to_owned()],
            Value::Literal(Literal::String(text)) => vec![String::from_utf16_lossy(text)],
            Value::Literal(literal) => {
                literal.integer().iter().flat_map(|it| [Some(it.to_string()), words::number(*it)]).flatten().collect()
            }
            _ => return None,
        };
        let letters = |text: &str| text.to_lowercase().replace('_', "");
        let name = letters(&suite.member(*test).name);
        spellings
            .iter()
            .find_map(|it| name.rsplit_once(&letters(it)).map(|(before, after)| format!("{before} {after}")))
    };
    group.tests.iter().zip(&group.table.rows).map(rest).all_equal_value().is_ok_and(|rest| rest.is_some())
}
