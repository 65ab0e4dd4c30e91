//! What `explain` prints.

use std::fs;

use itertools::Itertools;

use super::{Found, rerun};
use crate::report::{GroupEntry, TestEntry};
use crate::support::wording::{count, relative};

const TESTS_LISTED: usize = 20;

impl Found<'_> {
    pub(super) fn answer(&self) -> anyhow::Result<Vec<String>> {
        let tests = self.tests.iter().map(|&index| &self.report.tests[index]).collect_vec();
        match tests[..] {
            [test] => self.one(test),
            _ => Ok(self.several(&tests)),
        }
    }

    fn one(&self, test: &TestEntry) -> anyhow::Result<Vec<String>> {
        let group = test.now.group.map(|group| &self.report.groups[group]);
        let mut lines = vec![
            labelled("Original", format!("{}#{}", test.class, test.method)),
            labelled("", self.place(&self.report.originals[test.file].path, test.lines.start)),
        ];
        match group {
            Some(group) => lines.extend(self.rewrite(test, group)),
            None => lines.push(labelled("Now", "as it was written")),
        }
        if let Some((cause, text)) = test.cause.as_ref().and_then(|it| Some((it, self.report.reasons.get(&it.reason)?)))
        {
            lines.push(labelled("Why", &text.why));
            lines.extend((!cause.detail.is_empty()).then(|| labelled("", &cause.detail)));
            lines.push(labelled("", &text.advice));
        }
        let first = test.duplicate_of.map(|first| &self.report.tests[first]);
        lines.extend(first.map(|it| labelled("Same as", format!("{}#{}", it.class, it.method))));
        lines.extend(self.rerun(test));
        lines.push(String::new());
        match self.original(test)? {
            Some(text) => {
                lines.extend(text.lines().take(test.lines.end - 1).skip(test.lines.start - 1).map(str::to_owned))
            }
            None => lines.push("The original has changed since this report. Run `cu2pt compress` again.".to_owned()),
        }
        Ok(lines)
    }

    fn rewrite(&self, test: &TestEntry, group: &GroupEntry) -> Vec<String> {
        let file = &self.report.rewritten[group.file];
        let mut lines = vec![labelled("Now", self.new_name(test))];
        if self.applied.is_some() {
            lines.push(labelled("", self.place(&file.path, test.now.line)));
            if fs::read(self.module.join(&file.path)).ok().map(|bytes| self.decode(&bytes)) != file.text {
                lines.push(labelled("", "That file has changed since apply, so rows may have other numbers now."));
            }
        } else {
            lines.push(labelled("", format!("line {} of the rewrite of {}", test.now.line, file.path)));
        }
        let row = group.tests.iter().position(|index| *index == self.tests[0]).and_then(|row| group.rows.get(row));
        let values =
            group.columns.iter().zip(row.into_iter().flatten()).map(|(name, value)| format!("{name} = {value}"));
        lines.extend(values.enumerate().map(|(index, value)| labelled(if index == 0 { "Values" } else { "" }, value)));
        lines
    }

    fn several(&self, tests: &[&TestEntry]) -> Vec<String> {
        let mut lines =
            vec![format!("That name fits {}. Give the class or the row to see one.", count(tests.len(), "test"))];
        let pair = |test: &&TestEntry| format!("  {}#{} -> {}", test.class, test.method, self.new_name(test));
        lines.extend(tests.iter().take(TESTS_LISTED).map(pair));
        if tests.len() > TESTS_LISTED {
            lines.push(format!("  and {} more", tests.len() - TESTS_LISTED));
        }
        if self.applied.is_some() && tests.iter().map(|test| (&test.now.class, &test.now.method)).all_equal() {
            lines.extend(self.rerun(tests[0]));
        }
        lines
    }

    fn new_name(&self, test: &TestEntry) -> String {
        let row = self.report.reported_row(test).map(|row| format!("[{row}]")).unwrap_or_default();
        format!("{}#{}{row}", test.now.class, test.now.method)
    }

    fn place(&self, path: &str, line: usize) -> String {
        format!("{}:{line}", relative(self.project, &self.module.join(path)))
    }

    fn rerun(&self, test: &TestEntry) -> Option<String> {
        let command = rerun::command(&self.report, test, self.applied.is_some())?;
        let place = if self.module == self.project {
            String::new()
        } else {
            format!("  (in {})", relative(self.project, &self.module))
        };
        Some(labelled("Rerun", command + &place))
    }
}

fn labelled(label: &str, text: impl AsRef<str>) -> String {
    format!("{label:<9} {}", text.as_ref())
}
