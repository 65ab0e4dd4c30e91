//! The name of a test or row, in any spelling that JUnit, Surefire and Gradle print.

use std::sync::LazyLock;

use regex::Regex;

use super::{Report, TestEntry};
use crate::rewrite::Form;

/// `[2]`, or `[2: label]` with any text as its label.
static ROW: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[(\d+)[\]:]").unwrap());
/// What a console adds before and after a name.
static CONSOLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\s*\[[A-Z]+\]|(?::\d+|\s(?:FAILED|PASSED|SKIPPED|--|<<<|Time elapsed))(?:\s.*|:.*)?$").unwrap()
});
/// JUnit 4's `method(a.b.Class)`. A class has a capital, and a list of parameter types has no dot before it.
static JUNIT4: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)^([\w$]+(?:\[.*\])?)\(((?:[\w$]+\.)+[\w$]+)\)$").unwrap());
/// Gradle prints a Jupiter row as `method(types) > label`, and the label says all.
static BEFORE_LABEL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[\w$]+\([^()]*\) > (\w)").unwrap());
static PARAMETERS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[({].*").unwrap());

#[derive(Debug, PartialEq, Eq)]
pub struct ReportedName {
    /// Package, classes and method, as far as they are given.
    pub parts: Vec<String>,
    /// As printed: JUnit 4 counts from 0, and Jupiter from 1.
    pub row: Option<usize>,
}

impl ReportedName {
    pub fn parse(text: &str) -> Self {
        let text = JUNIT4.replace(text.trim(), "$2.$1");
        let row = ROW.captures(&text);
        let name = row.as_ref().map_or(&*text, |row| &text[..row.get_match().start()]);
        let name = CONSOLE.replace_all(name, "");
        let name = BEFORE_LABEL.replace(&name, "$1");
        let parts = parts(&PARAMETERS.replace(&name, "")).map(str::to_owned).collect();
        Self { parts, row: row.and_then(|row| row[1].parse().ok()) }
    }

    /// How many of its last parts fit this method, or this class if `method` is empty.
    /// Parts before the class may be a suite's name, so only the last two must fit.
    pub fn fit(&self, class: &str, method: &str) -> Option<usize> {
        let pairs = parts(class).chain(parts(method)).rev().zip(self.parts.iter().rev());
        let fitting = pairs.take_while(|(own, given)| own == given).count();
        (fitting > 0 && fitting >= self.parts.len().min(if method.is_empty() { 1 } else { 2 })).then_some(fitting)
    }
}

fn parts(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(|character: char| ".#$>".contains(character) || character.is_whitespace())
        .filter(|part| !part.is_empty())
}

impl Report {
    /// The number that test reports give to this test's row.
    pub fn reported_row(&self, test: &TestEntry) -> Option<usize> {
        let is_jupiter = test.now.group.is_some_and(|group| self.groups[group].form == Form::Jupiter);
        test.now.row.map(|row| row + usize::from(is_jupiter))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_its_parts_and_row() {
        let spellings = [
            ("test03", "test03", None),
            ("a.Test0#test03", "a Test0 test03", None),
            ("test03(a.Test0)", "a Test0 test03", None),
            ("[ERROR]   Test0.test03:45 expected:<1> but was:<2>", "Test0 test03", None),
            ("[ERROR] a.Test0.test03 -- Time elapsed: 0.1 s <<< FAILURE!", "a Test0 test03", None),
            ("Suite > a.Test0.test03 FAILED", "Suite a Test0 test03", None),
            ("Test0 > works() FAILED", "Test0 works", None),
            ("a.Test0$Table.test[2: \"a.b(c)\", [7]]", "a Test0 Table test", Some(2)),
            ("test[2: x\ny](a.Test0$Table)", "a Test0 Table test", Some(2)),
            ("works(int[], String)[3]", "works", Some(3)),
            ("Test0 > works(int) > works [3] 100 FAILED", "Test0 works", Some(3)),
            ("Test0 > works(String, int) > oldName FAILED", "Test0 oldName", None),
            ("works{String}[1]", "works", Some(1)),
            ("Test0 > works(int) > [3] 100, 101 FAILED", "Test0 works", Some(3)),
        ];
        for (text, parts, row) in spellings {
            let name = ReportedName::parse(text);
            assert_eq!((&*name.parts.join(" "), name.row), (parts, row), "{text}");
        }
    }

    #[test]
    fn a_given_class_must_fit() {
        let fit = |text| ReportedName::parse(text).fit("a.Test0", "test03");
        assert_eq!(
            ["test03", "Test0.test03", "Suite > Test0 > test03", "a.Test0#test03"].map(fit),
            [1, 2, 2, 3].map(Some)
        );
        assert_eq!(["Test1.test03", "test0", ""].map(fit), [None; 3]);
    }
}
