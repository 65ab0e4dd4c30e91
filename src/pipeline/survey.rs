//! What there is to say about a module with no test in scope. It needs no JDK.

use super::write;
use crate::execute::context::Context;
use crate::execute::sources::Sources;
use crate::jvm::ClassPath;
use crate::model::{Action, Finished};
use crate::rewrite::{Settings, Suite};

/// Counts the clones that `scope=all` would merge, unless that would slow down every build.
pub fn without_work(context: &Context<'_>, sources: &Sources) -> Finished {
    if context.job.action == Action::Automatic || sources.decoded.is_empty() {
        return write::without_tests(&sources.notes, 0);
    }
    let class_path = ClassPath::open(&context.job.project.compiler.classpath);
    let suite = Suite::read(&sources.decoded, &Settings::default(), &class_path);
    write::without_tests(&[&sources.notes[..], suite.notes()].concat(), suite.clones_out_of_scope())
}
