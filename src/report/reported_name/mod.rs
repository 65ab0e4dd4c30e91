//! The tests that a name means, in any spelling that JUnit, Surefire and Gradle print.
//!
//! `page/names.js` takes the same steps with the same rules, and the browser tests hold both to the same answers.

mod rules;

use itertools::Itertools;

pub(super) use self::rules::RULES_JSON;
use self::rules::{RULES, rewritten};
use super::{Meant, Report};
use crate::rewrite::Form;

/// Reports cut a row's values short from about this length on.
const LONGEST_WHOLE_LABEL: usize = 95;

/// One way to read a name.
#[derive(Debug, PartialEq, Eq)]
pub struct ReportedName {
    /// Package, classes and method, as far as they are given.
    parts: Vec<String>,
    /// As printed: JUnit 4 counts from 0, and Jupiter from 1.
    pub row: Option<usize>,
    /// The row's values, or a name that stands for them.
    label: Option<String>,
}

/// All that a test can be called by.
#[derive(Default)]
struct Known<'a> {
    /// Dotted, such as `.a.Outer.Inner.method`.
    names: Vec<String>,
    row: Option<usize>,
    old_method: &'a str,
    label: Option<&'a str>,
    values: &'a [String],
}

impl ReportedName {
    /// Each way to read a line of a build's output, the likeliest first.
    pub fn readings(line: &str) -> Vec<Self> {
        let text = rewritten(&RULES.console, line);
        let read = |found: regex::Captures<'_>| {
            let group = |name| found.name(name).map(|it| it.as_str());
            Self {
                parts: ["class", "name"].into_iter().filter_map(group).flat_map(parts).map(str::to_owned).collect(),
                row: group("row").and_then(|row| row.parse().ok()),
                label: group("label").map(str::to_owned),
            }
        };
        RULES.spellings.iter().filter_map(|spelling| spelling.pattern.captures(text.trim())).map(read).collect()
    }

    /// Parts before the class may be a suite's name, so only the last two must fit.
    fn find(&self, tests: &[Known<'_>]) -> Vec<usize> {
        if self.parts.is_empty() {
            return tests
                .iter()
                .positions(|test| self.label.is_some() && test.label == self.label.as_deref())
                .collect();
        }
        let named = |skipped: usize| {
            let end = dotted(&self.parts[skipped..].join("."));
            tests.iter().positions(|test| test.names.iter().any(|name| name.ends_with(&end))).collect_vec()
        };
        let mut found = (0..=self.parts.len().saturating_sub(2)).map(|skipped| self.narrowed(named(skipped), tests));
        found.find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The values count for more than the number, which an edit of the table shifts.
    fn narrowed(&self, named: Vec<usize>, tests: &[Known<'_>]) -> Vec<usize> {
        let among = |some: &[usize], is_meant: &dyn Fn(&Known<'_>) -> bool| {
            some.iter().copied().filter(|&index| is_meant(&tests[index])).collect_vec()
        };
        let given = self.label.as_ref().map(|label| rewritten(&RULES.values, label.trim_end_matches("...")));
        let is_cut = self.label.as_ref().is_some_and(|label| label.chars().count() >= LONGEST_WHOLE_LABEL);
        let has_label = |test: &Known<'_>| {
            let Some(given) = &given else { return false };
            let own = rewritten(&RULES.values, &test.values.join(", "));
            [Some(test.old_method), test.label].contains(&self.label.as_deref())
                || if is_cut { own.starts_with(given) } else { own == *given }
        };
        let numbered = among(&named, &|test| self.row.is_none() || test.row == self.row);
        let choices: [&dyn Fn() -> Vec<usize>; 4] = [
            &|| among(&numbered, &has_label),
            &|| among(&named, &has_label),
            &|| numbered.clone(),
            // It had rows of its own before.
            &|| among(&named, &|test| test.row.is_none()),
        ];
        choices.iter().map(|choose| choose()).find(|found| !found.is_empty()).unwrap_or_default()
    }
}

fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(|character: char| ".#$>".contains(character) || character.is_whitespace())
        .filter(|part| !part.is_empty())
}

fn dotted(name: &str) -> String {
    parts(name).flat_map(|part| [".", part]).collect()
}

impl Report {
    /// There are several where the name does not tell them apart.
    pub fn find(&self, name: &str) -> Vec<Meant> {
        let tests = self.known();
        let mut found = ReportedName::readings(name).into_iter().map(|reading| reading.find(&tests));
        let meant = |index: usize| index.checked_sub(self.tests.len()).map_or(Meant::Staying(index), Meant::Dropped);
        found.find(|found| !found.is_empty()).into_iter().flatten().map(meant).collect()
    }

    /// The tests that stay, and then the dropped ones.
    fn known(&self) -> Vec<Known<'_>> {
        let names = |class: &str, method: &str| [dotted(class) + &dotted(method), dotted(class)];
        let mut known = Vec::from_iter(self.tests.iter().map(|test| Known {
            names: [names(&test.class, &test.method), names(&test.now.class, &test.now.method)].concat(),
            row: self.reported_row(test),
            old_method: &test.method,
            label: test.now.label.as_deref(),
            values: &[],
        }));
        known.extend(self.dropped().iter().map(|test| Known {
            names: names(&test.class, &test.method).into(),
            old_method: &test.method,
            ..Known::default()
        }));
        for group in &self.groups {
            for (place, (&test, values)) in group.tests.iter().zip(&group.rows).enumerate() {
                known[test].values = values;
                // A theory is reported as one test, but its failure names the row.
                known[test].row = known[test].row.or((group.form == Form::Theories).then_some(place));
            }
        }
        known
    }
}
