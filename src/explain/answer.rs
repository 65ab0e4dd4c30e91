//! What `explain` prints.

use std::fs;

use itertools::Itertools;

use super::{Found, reduction, rerun};
use crate::report::{GroupEntry, Meant, TestEntry};
use crate::support::wording::{count, number, relative};

const ITEMS_LISTED: usize = 20;

impl Found<'_> {
    pub(super) fn answer(&self) -> anyhow::Result<Vec<String>> {
        // The parts of a test that was split have one original.
        let Ok(original) = self.tests.iter().map(|&test| self.report.original(test)).all_equal_value() else {
            return Ok(self.several());
        };
        let mut lines = vec![
            labelled("Original", format!("{}#{}", original.class, original.method)),
            labelled("", self.place(&original.file.path, original.lines.start)),
        ];
        for &test in &self.tests {
            lines.extend(match test {
                Meant::Staying(index) => self.staying(index),
                Meant::Dropped(index) => reduction::of_dropped(&self.report, &self.report.dropped()[index]),
            });
        }
        lines.extend(self.rerun(self.tests[0]));
        lines.push(String::new());
        match self.text_of(original.file)? {
            Some(text) => lines
                .extend(text.lines().take(original.lines.end - 1).skip(original.lines.start - 1).map(str::to_owned)),
            None => lines.push("The original has changed since this report. Run `cu2pt compress` again.".to_owned()),
        }
        Ok(lines)
    }

    fn staying(&self, index: usize) -> Vec<String> {
        let (report, test) = (&self.report, &self.report.tests[index]);
        let kept = report.reduction.as_ref().map(|reduction| &reduction.kept[index]);
        let mut lines = match test.now.group {
            Some(group) => self.rewrite(index, &report.groups[group]),
            None if kept.is_some_and(|kept| kept.is_shortened) => vec![labelled("Now", report.new_name(test))],
            None => vec![labelled("Now", "as it was written")],
        };
        if let Some((cause, text)) = test.cause.as_ref().and_then(|it| Some((it, report.reasons.get(&it.reason)?))) {
            let parts = [&text.why, &cause.detail, &text.advice];
            lines.extend(labelled_list("Why", parts.into_iter().filter(|part| !part.is_empty())));
        }
        let first = test.duplicate_of.map(|first| &report.tests[first]);
        lines.extend(first.map(|it| labelled("Same as", format!("{}#{}", it.class, it.method))));
        lines.extend(kept.into_iter().flat_map(reduction::of_kept));
        lines
    }

    fn rewrite(&self, index: usize, group: &GroupEntry) -> Vec<String> {
        let (test, file) = (&self.report.tests[index], &self.report.rewritten[group.file]);
        let mut lines = vec![labelled("Now", self.report.new_name(test))];
        if self.applied.is_some() {
            lines.push(labelled("", self.place(&file.path, test.now.line)));
            if fs::read(self.module.join(&file.path)).ok().map(|bytes| self.decode(&bytes)) != file.text {
                lines.push(labelled("", "That file has changed since apply, so rows may have other numbers now."));
            }
        } else {
            lines.push(labelled("", format!("line {} of the rewrite of {}", test.now.line, file.path)));
        }
        let row = group.tests.iter().position(|&other| other == index).and_then(|row| group.rows.get(row));
        let values = group.columns.iter().zip(row.into_iter().flatten());
        lines.extend(labelled_list("Values", values.map(|(name, value)| format!("{name} = {value}"))));
        lines
    }

    fn several(&self) -> Vec<String> {
        let pair = |&test: &Meant| {
            let old = self.report.original(test);
            let new = self.entry(test).map_or_else(|| "dropped".to_owned(), |test| self.report.new_name(test));
            format!("{}#{} -> {new}", old.class, old.method)
        };
        let amount = count(self.tests.len(), "test");
        let mut lines = vec![format!("That name fits {amount}. Give the class or the row to see one.")];
        lines.extend(shortened(self.tests.iter().map(pair)).map(|line| format!("  {line}")));
        let mut methods = self.tests.iter().map(|&test| self.entry(test).map(|it| (&it.now.class, &it.now.method)));
        if self.applied.is_some() && methods.all_equal() {
            lines.extend(self.rerun(self.tests[0]));
        }
        lines
    }

    fn entry(&self, test: Meant) -> Option<&TestEntry> {
        let Meant::Staying(index) = test else { return None };
        Some(&self.report.tests[index])
    }

    fn place(&self, path: &str, line: usize) -> String {
        format!("{}:{line}", relative(self.project, &self.module.join(path)))
    }

    fn rerun(&self, test: Meant) -> Option<String> {
        let command =
            rerun::command(&self.report, self.report.original(test), self.entry(test), self.applied.is_some())?;
        let place = if self.module == self.project {
            String::new()
        } else {
            format!("  (in {})", relative(self.project, &self.module))
        };
        Some(labelled("Rerun", command + &place))
    }
}

/// The label stands before the first item.
pub(super) fn labelled_list(label: &str, items: impl Iterator<Item = impl ToString>) -> Vec<String> {
    let items = shortened(items.map(|item| item.to_string()));
    items.enumerate().map(|(index, item)| labelled(if index == 0 { label } else { "" }, item)).collect()
}

fn shortened(mut items: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let first = items.by_ref().take(ITEMS_LISTED).collect_vec();
    let rest = items.count();
    first.into_iter().chain((rest > 0).then(|| format!("and {} more", number(rest))))
}

pub(super) fn labelled(label: &str, text: impl AsRef<str>) -> String {
    format!("{label:<9} {}", text.as_ref())
}
