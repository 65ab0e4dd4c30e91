//! The report as data. `report.json` is this, and the HTML page shows this.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cause, Reason, Reduction, ReductionSummary, Witness};
use crate::model::BuildTool;
use crate::model::{Coverage, Stage, TestId};
use crate::rewrite::{Form, Note, Size};

/// Goes up when a field goes or changes its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version(u32);

impl Default for Version {
    fn default() -> Self {
        Self(1)
    }
}

/// What one job did. Paths are relative to the module's folder, with `/` between names.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub version: Version,
    pub project: String,
    pub build_tool: BuildTool,
    /// The Gradle source set, unless it is `test`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_set: Option<String>,
    /// The encoding of the sources.
    pub encoding: String,
    pub summary: Summary,
    /// Whether the coverage of the project's other tests is known. Without it, all that a group covers is its gain.
    #[serde(default)]
    pub has_baseline: bool,
    /// The wording of each reason that occurs in `tests`.
    pub reasons: BTreeMap<Reason, ReasonText>,
    pub originals: Vec<OriginalFile>,
    pub rewritten: Vec<RewrittenFile>,
    pub groups: Vec<GroupEntry>,
    pub tests: Vec<TestEntry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reduction: Option<Reduction>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub tests: usize,
    /// Tests in groups of two or more.
    pub merged: usize,
    /// Groups of two or more.
    pub groups: usize,
    /// Tests that were rewritten on their own.
    pub tidied: usize,
    /// Tests that do exactly what an earlier one does.
    #[serde(default)]
    pub duplicates: usize,
    /// Tests that keep their text.
    pub left_alone: BTreeMap<Reason, usize>,
    /// Tests that were rewritten, but had to keep their class and name.
    pub kept_in_place: BTreeMap<Reason, usize>,
    pub files_left_alone: Vec<Note>,
    /// How many more tests `scope=all` would merge.
    pub clones_out_of_scope: usize,
    pub size_before: Size,
    pub size_after: Size,
    pub before: Measured,
    pub after: Measured,
    pub reruns: u32,
    #[serde(default)]
    pub witnesses: Vec<Witness>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reduction: Option<ReductionSummary>,
    pub stages: Vec<Stage>,
    /// The whole job. Stages may overlap, so this is not their sum.
    pub seconds: f64,
    /// Further lines for the reader, such as why a build's report was set aside.
    pub remarks: Vec<String>,
}

/// What running the tests in scope showed. Outcomes count as a build does: each run of a test, and a theory once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Measured {
    pub outcomes: Outcomes,
    pub coverage: Coverage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcomes {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReasonText {
    pub label: String,
    pub why: String,
    pub advice: String,
}

/// A file that held tests in scope.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OriginalFile {
    pub path: String,
    /// The BLAKE3 hash of its text as UTF-8, by which `explain` knows it again.
    pub hash: String,
    /// It lies in no test source folder, so the build runs it only through the rewrite.
    #[serde(default)]
    pub is_input: bool,
    /// Only the page holds it.
    #[serde(skip)]
    pub text: Arc<str>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RewrittenFile {
    pub path: String,
    /// None for a file that goes.
    pub text: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupEntry {
    pub name: String,
    pub form: Form,
    /// Indexes into `Report::tests`, in the order of the rows.
    pub tests: Vec<usize>,
    /// The text of the first of them.
    pub original: String,
    /// An index into `Report::rewritten`.
    pub file: usize,
    /// Counted from 1. A range excludes its end.
    pub lines: Vec<Range<usize>>,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// The methods in which it covers most beyond the baseline, such as `Primes.nextPrime`. None under `names=keep`.
    #[serde(default, rename = "coverageGain")]
    pub coverage_gain: Vec<String>,
}

/// An original test, and where it went.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestEntry {
    pub class: Arc<str>,
    pub method: String,
    /// An index into `Report::originals`.
    pub file: usize,
    /// Counted from 1. The range excludes its end.
    pub lines: Range<usize>,
    pub now: Place,
    /// Why it keeps its text or, if it has a group, its class and name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// An index into `Report::tests`: the first test that does exactly the same.
    #[serde(default, rename = "duplicateOf", skip_serializing_if = "Option::is_none")]
    pub duplicate_of: Option<usize>,
}

impl TestEntry {
    pub fn id(&self) -> TestId {
        TestId { class: self.class.clone(), method: self.method.clone() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Place {
    pub class: Arc<str>,
    pub method: String,
    /// The row's number from 0, where one method runs a table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row: Option<usize>,
    /// What test reports call the row in place of its values, such as the original's display name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// An index into `Report::groups`, or none for a test that keeps its text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<usize>,
    /// The line of its row or method in the group's file. It is 0 without a group.
    pub line: usize,
}
