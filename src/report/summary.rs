//! The few lines that end each run, worded once for Maven, Gradle and the command line.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use super::{Outcomes, Reason, Summary};
use crate::model::Coverage;
use crate::rewrite::Note;
use crate::support::wording::{count, listed, number, printable};

impl Summary {
    /// `places` ends the summary with labelled paths, such as `("Report", "target/cu2pt/report.html")`.
    pub fn lines(&self, places: &[(&str, String)]) -> Vec<String> {
        let rows = self.rows().into_iter().chain(places.iter().cloned());
        let rows = rows.map(|(label, text)| format!("  {label:<11} {}", printable(&text)));
        std::iter::once(self.headline()).chain(rows).collect()
    }

    /// The labelled lines below the headline, which the page shows too.
    pub(super) fn rows(&self) -> Vec<(&'static str, String)> {
        let mut rows: Vec<(&str, String)> = vec![("Size", self.size()), ("Outcomes", self.outcomes())];
        rows.push(("Coverage", before_and_after(self.before.coverage.to_string(), self.after.coverage.to_string())));
        rows.extend(self.reduction.iter().flat_map(|reduction| reduction.rows()));
        rows.extend(self.witnesses.iter().map(|it| ("Witness", format!("{}: {}", it.kind.label(), it.evidence))));
        rows.extend(by_reason(&self.left_alone).map(|text| ("Left alone", text)));
        rows.extend(files_by_reason(&self.files_left_alone).into_iter().map(|text| ("Left alone", text)));
        rows.extend(by_reason(&self.kept_in_place).map(|text| ("Not moved", text)));
        let repeats = || format!("The report marks {} of another test.", count(self.duplicates, "exact duplicate"));
        rows.extend((self.duplicates > 0).then(|| ("Note", repeats())));
        rows.extend(scope_hint(self.clones_out_of_scope).map(|text| ("Note", text)));
        rows.extend(self.remarks.iter().map(|remark| ("Note", remark.clone())));
        rows
    }

    /// The summary of a module in which no test is in scope.
    pub fn lines_without_tests(notes: &[Note], clones_out_of_scope: usize) -> Vec<String> {
        let hint = scope_hint(clones_out_of_scope).map(|hint| format!(" {hint}")).unwrap_or_default();
        let files = files_by_reason(notes).into_iter().map(|text| format!("  Left alone  {}", printable(&text)));
        std::iter::once(format!("No generated tests to compress.{hint}")).chain(files).collect()
    }

    pub(super) fn headline(&self) -> String {
        if let Some(reduction) = &self.reduction {
            return reduction.headline(self);
        }
        let tidied = if self.tidied > 0 { format!(", and tidied {}", number(self.tidied)) } else { String::new() };
        format!(
            "Merged {} of {} into {}{tidied}, in {:.1} s.",
            number(self.merged),
            count(self.tests, "test"),
            count(self.groups, "group"),
            self.seconds
        )
    }

    fn size(&self) -> String {
        let (before, after) = (self.size_before.lines, self.size_after.lines);
        format!("{} before, {} after ({}% left)", count(before, "line"), number(after), percent(after, before))
    }

    fn outcomes(&self) -> String {
        let describe = |Outcomes { passed, failed, skipped }| {
            let others = [(failed, "failed"), (skipped, "skipped")].into_iter().filter(|&(amount, _)| amount > 0);
            std::iter::once((passed, "passed"))
                .chain(others)
                .map(|(n, word)| format!("{} {word}", number(n)))
                .join(", ")
        };
        before_and_after(describe(self.before.outcomes), describe(self.after.outcomes))
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [lines, branches] = [self.lines, self.branches]
            .map(|counter| format!("{} of {}", number(counter.covered as usize), number(counter.total as usize)));
        write!(out, "{lines} lines, {branches} branches")
    }
}

/// The nearest whole percentage, except that only none is 0 and only all is 100.
pub(super) fn percent(part: usize, whole: usize) -> usize {
    let nearest = (100 * part + whole / 2) / whole.max(1);
    match part.cmp(&whole) {
        _ if part == 0 => 0,
        Ordering::Less => nearest.clamp(1, 99),
        Ordering::Equal => 100,
        Ordering::Greater => nearest.max(101),
    }
}

fn before_and_after(before: String, after: String) -> String {
    if before == after { format!("{before}, before and after") } else { format!("{before} before; {after} after") }
}

fn by_reason(counts: &BTreeMap<Reason, usize>) -> Option<String> {
    let total: usize = counts.values().sum();
    let parts = counts.iter().map(|(reason, &amount)| format!("{} {}", number(amount), reason.label())).join(", ");
    (total > 0).then(|| format!("{}: {parts}", count(total, "test")))
}

fn files_by_reason(notes: &[Note]) -> Vec<String> {
    let mut paths: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for note in notes {
        paths.entry(&note.reason).or_default().push(&note.path);
    }
    paths.into_iter().map(|(reason, paths)| format!("{}: {reason}", listed(&paths))).collect()
}

fn scope_hint(clones: usize) -> Option<String> {
    (clones > 0).then(|| format!("scope=all would merge {}.", count(clones, "other test")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_never_rounded_to_none_or_all() {
        assert_eq!(
            [0, 1, 64, 65, 999, 1000, 1001, 1500].map(|part| percent(part, 1000)),
            [0, 1, 6, 7, 99, 100, 101, 150]
        );
    }
}
