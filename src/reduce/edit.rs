//! Takes tests out of their files, or puts others in their place.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use itertools::Itertools;

use crate::java::outline::{Class, Member};
use crate::model::TestId;
use crate::rewrite::{OutputFile, Rewrite, SIGNATURE, Suite};

/// A file that changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// An index into the files that were read.
    pub file: usize,
    /// None for a file that goes.
    pub text: Option<String>,
    /// The lines, counted from 1, of each method that was put in, with the caller's number for it.
    pub placed: Vec<(usize, Range<usize>)>,
}

/// For each test that does not stay as it is, the numbered methods that take its place.
pub type Replacements = BTreeMap<usize, Vec<(usize, String)>>;

/// Whether the class of a test can be left without any of the tests in scope. JUnit refuses a class with no test, so
/// it must have others, or its file must be free to go.
pub fn may_be_emptied(suite: &Suite, test: usize) -> bool {
    let (outline, class) = (suite.outline(suite.tests()[test].file), suite.class(test));
    let is_alone = outline.classes.iter().all(|other| other.name == class.name || other.is_nested && !has_tests(other));
    is_alone && class.supertypes.iter().all(|name| *name == scaffolding(&class.name))
}

pub fn edits(suite: &Suite, replacements: &Replacements) -> Vec<Edit> {
    let by_file = replacements.iter().chunk_by(|(test, _)| suite.tests()[**test].file);
    let mut edits = by_file.into_iter().map(|(file, tests)| edit(suite, file, &tests.collect_vec())).collect_vec();
    let mut gone: BTreeSet<String> = BTreeSet::new();
    // A suite class that lists nothing any more goes too, and may be listed in another.
    loop {
        let classes =
            edits.iter().filter(|edit| edit.text.is_none()).flat_map(|edit| &suite.outline(edit.file).classes);
        let now: BTreeSet<String> = classes.map(|class| class.binary_name.clone()).collect();
        if now == gone {
            return edits;
        }
        gone = now;
        for file in 0..suite.file_count() {
            let is_edited = replacements.keys().any(|&test| suite.tests()[test].file == file);
            if let Some(text) = without_classes(suite, file, &gone).filter(|_| !is_edited) {
                edits.retain(|edit| edit.file != file);
                edits.push(Edit { file, text, placed: Vec::new() });
            }
        }
    }
}

/// Marks the files of these kept tests that the rewrite has left as they are. A second pass would judge such a file
/// without the rest of its suite, and could cut it further.
pub fn sign_the_rest(suite: &Suite, kept: &BTreeSet<&TestId>, rewrite: &mut Rewrite) {
    for file in suite.tests().iter().filter(|test| kept.contains(&test.id)).map(|test| test.file).dedup() {
        let source = suite.source(file);
        if rewrite.files.iter().all(|it| (it.root, &it.path) != (source.root, &source.path)) {
            let (opening, code) = source.text.split_at(suite.outline(file).code_start);
            let line_end = if code.contains("\r\n") { "\r\n" } else { "\n" };
            let text = format!("{opening}// Generated tests, reduced and {SIGNATURE}.{line_end}{code}");
            rewrite.files.push(OutputFile { root: source.root, path: source.path.clone(), text: Some(text) });
        }
    }
}

fn edit(suite: &Suite, file: usize, tests: &[(&usize, &Vec<(usize, String)>)]) -> Edit {
    let source = &*suite.source(file).text;
    let members = suite.outline(file).classes.iter().flat_map(|class| &class.members);
    if tests.iter().all(|(_, methods)| methods.is_empty()) && members.filter(|it| is_test(it)).count() == tests.len() {
        return Edit { file, text: None, placed: Vec::new() };
    }
    let (mut text, mut placed, mut from, mut line) = (String::new(), Vec::new(), 0, 1);
    let mut push = |part: &str| {
        text.push_str(part);
        line += part.matches('\n').count();
        line
    };
    for &(&test, methods) in tests {
        let member = suite.member(test);
        let start = source[..member.commented.start].trim_end().len();
        push(&source[from..start]);
        for (number, method) in methods {
            let first = push(&source[start..member.span.start]);
            placed.push((*number, first..push(method) + 1));
            push(&source[member.span.end..member.commented.end]);
        }
        from = member.commented.end;
    }
    push(&source[from..]);
    Edit { file, text: Some(text), placed }
}

/// What becomes of a file that serves classes that are gone, if it is one: its new text, or none.
fn without_classes(suite: &Suite, file: usize, gone: &BTreeSet<String>) -> Option<Option<String>> {
    let classes = &suite.outline(file).classes;
    if gone.iter().any(|class| classes.first().is_some_and(|it| it.binary_name == scaffolding(class))) {
        return Some(None);
    }
    let lists = suite.suite_lists(file);
    let mut text = suite.source(file).text.to_string();
    let affected = lists.iter().filter(|list| list.entries.iter().any(|(class, _)| gone.contains(class))).collect_vec();
    let mut spans = Vec::new();
    for list in &affected {
        let left = list.entries.iter().filter(|(class, _)| !gone.contains(class)).collect_vec();
        if left.is_empty() && matches!(&classes[..], [only] if only.members.is_empty() && !suite.is_used(file, only)) {
            return Some(None);
        }
        let left = left.iter().map(|(_, written)| format!("{written}.class")).join(", ");
        spans.push((list.span.clone(), format!("{{ {left} }}")));
    }
    let imports = suite.outline(file).imports.iter().filter(|import| gone.contains(&import.path));
    spans.extend(imports.map(|import| (import.span.clone(), String::new())));
    for (span, new) in spans.into_iter().sorted_by_key(|(span, _)| span.start).rev() {
        text.replace_range(span, &new);
    }
    (!affected.is_empty()).then_some(Some(text))
}

/// The superclass that EvoSuite writes for each test class.
fn scaffolding(class: &str) -> String {
    format!("{class}_scaffolding")
}

fn has_tests(class: &Class) -> bool {
    class.members.iter().any(is_test)
}

/// Any annotation but a known other one may make a method a test.
fn is_test(member: &Member) -> bool {
    let is_other = |name: &str| {
        name.starts_with("Before") || name.starts_with("After") || matches!(name, "Override" | "SuppressWarnings")
    };
    member.method.is_some() && member.annotations.iter().any(|it| !is_other(it.simple_name()))
}
