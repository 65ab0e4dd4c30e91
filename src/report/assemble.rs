//! Builds the report from what the stages found.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::model::Version;
use super::{Cause, GroupEntry, Measured, OriginalFile, Place, Reason, Report, RewrittenFile, Summary, TestEntry};
use crate::model::{Job, Stage, TestId};
use crate::rewrite::{Goal, Kept, Note, Rewrite, Size, SourceFile, Test};
use crate::support::wording::relative;

const METHODS_LISTED: usize = 5;

/// Everything that a finished job knows.
pub struct Facts<'a> {
    pub job: &'a Job,
    /// The folder for each `SourceFile::root`.
    pub roots: &'a [PathBuf],
    pub encoding: &'a str,
    pub files: &'a [SourceFile],
    pub tests: &'a [Test],
    pub rewrite: &'a Rewrite,
    pub notes: &'a [Note],
    pub clones_out_of_scope: usize,
    /// Why each restricted test was restricted.
    pub causes: &'a HashMap<TestId, Cause>,
    pub goals: &'a HashMap<TestId, Arc<[Goal]>>,
    pub has_baseline: bool,
    pub before: Measured,
    pub after: Measured,
    pub stages: Vec<Stage>,
    pub seconds: f64,
    pub remarks: Vec<String>,
}

impl Report {
    pub fn new(facts: Facts<'_>) -> Self {
        let with_tests: Vec<usize> = Vec::from_iter(facts.tests.iter().map(|test| test.file).collect::<BTreeSet<_>>());
        let ((size_before, size_after), (originals, tests)) =
            rayon::join(|| facts.sizes(&with_tests), || (facts.originals(&with_tests), facts.entries(&with_tests)));
        let groups = facts.groups();
        let merged = || groups.iter().map(|group| group.tests.len()).filter(|&size| size > 1);
        let reasons = tests.iter().filter_map(|test| Some(test.cause.as_ref()?.reason)).collect::<BTreeSet<_>>();
        Self {
            version: Version::default(),
            project: facts.job.project.name.clone(),
            build_tool: facts.job.project.build_tool,
            source_set: facts.job.project.source_set.clone().filter(|name| name != "test"),
            encoding: facts.encoding.to_owned(),
            has_baseline: facts.has_baseline,
            reasons: reasons.into_iter().map(|reason| (reason, reason.text())).collect(),
            rewritten: facts
                .rewrite
                .files
                .iter()
                .map(|file| RewrittenFile { path: facts.path(file.root, &file.path), text: file.text.clone() })
                .collect(),
            summary: Summary {
                tests: tests.len(),
                merged: merged().sum(),
                groups: merged().count(),
                tidied: groups.len() - merged().count(),
                duplicates: tests.iter().filter(|test| test.duplicate_of.is_some()).count(),
                left_alone: tally(tests.iter().filter(|test| test.now.group.is_none())),
                kept_in_place: tally(tests.iter().filter(|test| test.now.group.is_some())),
                files_left_alone: facts.notes.to_vec(),
                clones_out_of_scope: facts.clones_out_of_scope,
                size_before,
                size_after,
                before: facts.before,
                after: facts.after,
                reruns: facts.job.options.reruns,
                witnesses: Vec::new(),
                reduction: None,
                stages: facts.stages,
                seconds: facts.seconds,
                remarks: facts.remarks,
            },
            originals,
            groups,
            tests,
            reduction: None,
        }
    }
}

impl OriginalFile {
    pub fn hash_of(text: &str) -> String {
        blake3::hash(text.as_bytes()).to_string()
    }
}

impl Facts<'_> {
    fn path(&self, root: usize, path: &str) -> String {
        relative(&self.job.project.root, &self.roots[root].join(path))
    }

    /// Measures the files that hold tests in scope, and any other file that changes.
    fn sizes(&self, with_tests: &[usize]) -> (Size, Size) {
        let changed: HashMap<_, _> = self.rewrite.files.iter().map(|file| ((file.root, &file.path), file)).collect();
        let (mut replaced, mut kept) = (Vec::new(), Vec::new());
        for (index, file) in self.files.iter().enumerate() {
            if changed.contains_key(&(file.root, &file.path)) {
                replaced.push(&*file.text);
            } else if with_tests.binary_search(&index).is_ok() {
                kept.push(&*file.text);
            }
        }
        let written: Vec<&str> = changed.values().filter_map(|file| file.text.as_deref()).collect();
        let total = |texts: &[&str]| texts.par_iter().map(|text| Size::of(text)).sum::<Size>();
        let kept = total(&kept);
        (kept + total(&replaced), kept + total(&written))
    }

    fn originals(&self, with_tests: &[usize]) -> Vec<OriginalFile> {
        let describe = |file: &SourceFile| OriginalFile {
            path: self.path(file.root, &file.path),
            hash: OriginalFile::hash_of(&file.text),
            is_input: self.job.options.inputs.contains(&self.roots[file.root]),
            text: file.text.clone(),
        };
        with_tests.iter().map(|&index| describe(&self.files[index])).collect()
    }

    fn entries(&self, with_tests: &[usize]) -> Vec<TestEntry> {
        let line_ends: Vec<Vec<usize>> = with_tests
            .iter()
            .map(|&index| memchr::memchr_iter(b'\n', self.files[index].text.as_bytes()).collect())
            .collect();
        let entry = |(index, test): (usize, &Test)| {
            let file = with_tests.partition_point(|&other| other < test.file);
            let placement = self.rewrite.placements.get(index);
            let id = placement.map_or(&test.id, |placement| &placement.id);
            let group = placement.and_then(|placement| placement.group);
            let declined = || match placement.and_then(|placement| placement.kept_because.as_ref()) {
                Some(Kept::NotUnderstood(detail)) => Cause::new(Reason::NotUnderstood, *detail),
                Some(Kept::NoClone(detail)) => Cause::new(Reason::NoClone, detail),
                None => Cause::new(Reason::NoClone, ""),
            };
            TestEntry {
                class: test.id.class.clone(),
                method: test.id.method.clone(),
                file,
                lines: lines_of(&test.span, &line_ends[file]),
                now: Place {
                    class: id.class.clone(),
                    method: id.method.clone(),
                    row: placement.and_then(|placement| placement.row),
                    label: placement.and_then(|placement| placement.label.clone()),
                    group,
                    line: placement.map_or(0, |placement| placement.line),
                },
                cause: self.causes.get(&test.id).cloned().or_else(|| group.is_none().then(declined)),
                duplicate_of: placement.and_then(|placement| placement.duplicate_of),
            }
        };
        self.tests.iter().enumerate().map(entry).collect()
    }

    fn groups(&self) -> Vec<GroupEntry> {
        self.rewrite
            .groups
            .iter()
            .map(|group| GroupEntry {
                name: group.name.clone(),
                form: group.form,
                tests: group.tests.clone(),
                original: group.tests.first().map(|&test| self.text_of(&self.tests[test])).unwrap_or_default(),
                file: group.file,
                lines: group.lines.clone(),
                columns: group.columns.clone(),
                rows: group.rows.clone(),
                coverage_gain: self.coverage_gain(&group.tests),
            })
            .collect()
    }

    fn coverage_gain(&self, tests: &[usize]) -> Vec<String> {
        let of_tests = tests.iter().filter_map(|&test| self.goals.get(&self.tests[test].id));
        let goals = of_tests.unique_by(|goals| Arc::as_ptr(goals)).flat_map(|goals| goals.iter());
        let name = |goal: &Goal| {
            let class = goal.class.rsplit('.').next().unwrap_or_default();
            if &*goal.method == "<init>" { format!("new {class}") } else { format!("{class}.{}", goal.method) }
        };
        goals.sorted_by_key(|goal| Reverse(goal.gain)).map(name).unique().take(METHODS_LISTED).collect()
    }

    /// Includes the indentation of the first line, so that all lines align.
    fn text_of(&self, test: &Test) -> String {
        let text = &self.files[test.file].text;
        let start = text[..test.span.start].trim_end_matches([' ', '\t']).len();
        text[start..test.span.end].to_owned()
    }
}

fn lines_of(span: &Range<usize>, line_ends: &[usize]) -> Range<usize> {
    let line_at = |offset: usize| line_ends.partition_point(|&end| end < offset) + 1;
    line_at(span.start)..line_at(span.end.saturating_sub(1)) + 1
}

fn tally<'a>(tests: impl Iterator<Item = &'a TestEntry>) -> BTreeMap<Reason, usize> {
    let mut counts = BTreeMap::new();
    for cause in tests.filter_map(|test| test.cause.as_ref()) {
        *counts.entry(cause.reason).or_default() += 1;
    }
    counts
}
