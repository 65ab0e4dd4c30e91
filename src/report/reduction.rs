//! What a reduction kept and dropped, and the evidence for both.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Summary;
use crate::reduce::Why;
use crate::support::wording::{count, number};

/// A reduced report's `tests` are those that stay, each under the name and place of its original. An original that
/// was split is there once for each part.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reduction {
    /// Beside `Report::tests`, index for index.
    pub kept: Vec<KeptTest>,
    pub dropped: Vec<DroppedTest>,
    /// Mutants that the tests reach and none kills, by class and line. They are where the next test should go.
    pub survivors: Vec<MutantEntry>,
    /// Mutants that the time ran out for. Every test that reaches one has stayed.
    pub undecided: Vec<MutantEntry>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KeptTest {
    pub why: Why,
    /// Some of its original's statements are gone.
    pub is_shortened: bool,
    /// A person wrote it, and all tests with this mark could go together without the loss of a probe, kill or outcome.
    pub adds_nothing: bool,
    /// Mutants that no other kept test kills.
    pub only_kills: Vec<MutantEntry>,
    /// Lines in which it has a probe that no other kept test has, such as `a.b.Shop:12`.
    pub only_covers: Vec<String>,
    /// Outcomes that no other kept test shows, such as `Shop.price(int) throws IllegalArgumentException`.
    pub only_shows: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DroppedTest {
    pub class: Arc<str>,
    pub method: String,
    /// An index into `Report::originals`.
    pub file: usize,
    /// Counted from 1. The range excludes its end.
    pub lines: Range<usize>,
    /// Indexes into `Report::tests`. With `other_stand_ins`, they have all its probes and outcomes.
    pub stand_ins: Vec<usize>,
    /// Under `onlyNew`, the project's other tests, as `a.b.ShopTest#sells`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_stand_ins: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MutantEntry {
    /// A binary name, such as `a.b.Outer$Inner`.
    pub class: String,
    /// 0 without debug information.
    pub line: u32,
    pub method: String,
    /// Such as `Replaced < with <=`.
    pub change: String,
}

/// The figures of a reduction. `Summary::tests` counts the tests that stay.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ReductionSummary {
    pub tests_before: usize,
    pub dropped: usize,
    /// Tests that stay with fewer statements than their originals.
    pub shortened: usize,
    /// The mutants that the tests in scope reach.
    pub mutants: usize,
    /// Under `onlyNew`, both count the kills of the project's other tests too.
    pub killed_before: usize,
    pub killed_after: usize,
    pub survivors: usize,
    pub undecided: usize,
    /// Under `onlyNew`, how many of the project's other tests were taken into account.
    pub other_tests: Option<usize>,
    pub adding_nothing: usize,
}

impl ReductionSummary {
    pub(super) fn headline(&self, summary: &Summary) -> String {
        let (before, after, seconds) = (count(self.tests_before, "test"), number(summary.tests), summary.seconds);
        let shortened = (self.shortened > 0).then(|| format!("{} shortened", number(self.shortened)));
        let groups = || count(summary.groups, "group");
        let merged = (summary.merged > 0).then(|| format!("{} merged into {}", number(summary.merged), groups()));
        let how = shortened.into_iter().chain(merged).collect::<Vec<_>>().join(", ");
        let how = if how.is_empty() { how } else { format!(" ({how})") };
        format!("Reduced {before} to {after}{how}, in {seconds:.1} s.")
    }

    pub(super) fn rows(&self) -> Vec<(&'static str, String)> {
        let (before, after) = (number(self.killed_before), number(self.killed_after));
        let of_all = format!("of {}", count(self.mutants, "mutant"));
        let kills = match before == after {
            true => format!("{before} {of_all}, before and after"),
            false => format!("{before} {of_all} before; {after} after"),
        };
        let survivors = format!("{} that no test kills. The report lists them", count(self.survivors, "mutant"));
        let undecided = format!(
            "reduceSeconds ran out with {} undecided, so every test that reaches one has stayed.",
            count(self.undecided, "mutant")
        );
        let others =
            |others| format!("Coverage and kills include those of {} of the project.", count(others, "other test"));
        let spare = format!("{} that people wrote could go. The report lists them", count(self.adding_nothing, "test"));
        let cost = "A bug that is unlike any mutant may now be missed.".to_owned();
        [
            Some(("Kills", kills)),
            (self.survivors > 0).then_some(("Survivors", survivors)),
            (self.adding_nothing > 0).then_some(("Add nothing", spare)),
            (self.dropped + self.shortened > 0).then_some(("Cost", cost)),
            (self.undecided > 0).then_some(("Note", undecided)),
            self.other_tests.map(|amount| ("Note", others(amount))),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// What the mutants have shown, as a witness.
    pub fn evidence(&self) -> String {
        format!(
            "Of the {} that the whole suite killed, the tests that stay were seen to kill {}.",
            count(self.killed_before, "mutant"),
            if self.killed_after == self.killed_before { "all".to_owned() } else { number(self.killed_after) },
        )
    }
}
