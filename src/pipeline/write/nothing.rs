//! The ways in which a job ends without having run a test.

use crate::execute::context::Context;
use crate::execute::sources::Sources;
use crate::jvm::ClassPath;
use crate::model::{Action, Finished};
use crate::report::Summary;
use crate::rewrite::{Note, Settings, Suite};

/// Counts the clones that `scope=all` would merge, unless that would slow down every build.
pub fn without_work(context: &Context<'_>, sources: &Sources) -> Finished {
    if context.job.action == Action::Automatic || sources.decoded.is_empty() {
        return without_tests(&sources.notes, 0);
    }
    let class_path = ClassPath::open(&context.job.project.compiler.classpath);
    let suite = Suite::read(&sources.decoded, &Settings::default(), &class_path);
    without_tests(&[&sources.notes[..], suite.notes()].concat(), suite.clones_out_of_scope())
}

pub fn without_tests(notes: &[Note], clones_out_of_scope: usize) -> Finished {
    let summary = Summary { files_left_alone: notes.to_vec(), clones_out_of_scope, ..Summary::default() };
    Finished {
        lines: Summary::lines_without_tests(notes, clones_out_of_scope),
        summary: serde_json::json!(summary),
        ..Finished::default()
    }
}

/// The end of a job that may not run the tests.
pub fn left_alone(context: &Context<'_>, why: &str) -> Finished {
    let line = format!("The tests stay as they are: {why}.");
    if context.job.project.skipped_by.is_none() {
        context.warn(line.clone());
    }
    let summary = Summary { remarks: vec![line], ..Summary::default() };
    let lines = vec![if context.job.project.skipped_by.is_none() {
        "Compressed nothing.".into()
    } else {
        summary.remarks.concat()
    }];
    Finished { lines, summary: serde_json::json!(summary), ..Finished::default() }
}
