//! What the core answers.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::model::TestId;

/// An original test.
#[derive(Clone, Debug)]
pub struct Test {
    pub id: TestId,
    /// An index into the files that were read.
    pub file: usize,
    /// The method's bytes in that file's text, annotations included.
    pub span: Range<usize>,
    /// The generator's name, or none for a test that a person wrote.
    pub generator: Option<&'static str>,
}

/// A file that was left alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub path: String,
    pub reason: String,
}

#[derive(Clone, Debug, Default)]
pub struct Rewrite {
    /// Only the files that change.
    pub files: Vec<OutputFile>,
    pub groups: Vec<Group>,
    /// Where each test went, in the order of `Suite::tests`.
    pub placements: Vec<Placement>,
    /// What would give a better result, in whole sentences.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputFile {
    pub root: usize,
    pub path: String,
    /// None for a file that goes, because its tests moved.
    pub text: Option<String>,
}

/// Tests that were rewritten together. A test that was tidied but not merged is a group of one.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub form: Form,
    /// Indexes into `Suite::tests`, in the order of the rows.
    pub tests: Vec<usize>,
    /// An index into `Rewrite::files`.
    pub file: usize,
    /// The lines that hold the group, counted from 1. A helper's lines belong to each group that calls it.
    pub lines: Vec<Range<usize>>,
    pub columns: Vec<String>,
    /// Each row's values as Java text.
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Single,
    Calls,
    Parameterized,
    Theories,
    Jupiter,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The method that runs the test now. All rows of a theory share one run.
    pub id: TestId,
    /// The row's number from 0, under `Parameterized` and `@ParameterizedTest`.
    /// JUnit 4 reports it as `method[0: label]`. Jupiter's unique id ends in `test-template-invocation:#1`.
    pub row: Option<usize>,
    /// An index into `Rewrite::groups`, or none for a test that keeps its text.
    pub group: Option<usize>,
    /// The line of its row or method in the group's file, counted from 1. It is 0 without a group.
    pub line: usize,
    /// Why the core itself kept the text, where no restriction asked for that.
    pub kept_because: Option<Kept>,
    /// The name that its row goes by in reports, in place of its values.
    pub label: Option<String>,
    /// The first test that has exactly its code and its fixtures, as an index into `Suite::tests`.
    pub duplicate_of: Option<usize>,
}

impl Placement {
    /// For a test that stays as it is.
    pub fn unchanged(id: TestId) -> Self {
        Self { id, row: None, group: None, line: 0, kept_because: None, label: None, duplicate_of: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kept {
    /// No merge is worth it. The text names a near miss, or is empty.
    NoClone(String),
    NotUnderstood(&'static str),
}
