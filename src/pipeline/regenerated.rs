//! Settles, in memory, what a generator has left of an earlier apply, so that the job sees a whole suite.

use std::path::Path;

use itertools::Itertools;

use crate::apply::{Regeneration, TestFile};
use crate::execute::context::Context;
use crate::execute::sources::{File, Sources};
use crate::model::Scope;
use crate::rewrite::Suite;

pub fn settle(context: &Context<'_>, sources: &mut Sources) -> anyhow::Result<Regeneration> {
    let paths = sources.files.iter().map(|file| sources.path_of(file.root, &file.path)).collect_vec();
    let files =
        paths.iter().zip(&sources.files).map(|(path, file)| TestFile { path, bytes: &file.bytes }).collect_vec();
    let is_generated = |path: &Path| {
        let file = sources.decoded.iter().find(|file| sources.path_of(file.root, &file.path) == path);
        file.is_some_and(|file| Suite::may_have_work(std::slice::from_ref(file), Scope::Generated))
    };
    let found = Regeneration::find(&context.job.project.root, &files, &is_generated);
    if context.writes_output() {
        // The build runs the sources as they are, so here the user is only told.
        match found {
            Ok(found) => {
                found.notes.into_iter().chain(found.obstacle.map(|it| it.cause)).for_each(|line| context.warn(line))
            }
            Err(error) => context.warn(format!("{error:#}")),
        }
        return Ok(Regeneration::default());
    }
    let found = found?;
    if let Some(obstacle) = found.obstacle {
        found.notes.into_iter().for_each(|note| context.warn(note));
        return Err(obstacle.into());
    }
    if !found.changes.is_empty() {
        let changes = found
            .changes
            .iter()
            .filter_map(|change| Some((sources.key_of(&change.path)?, change.after.as_deref().map(Into::into))));
        let files: Vec<File> = sources.with_changes(&changes.collect_vec());
        sources.replace_files(context, files)?;
    }
    Ok(found)
}
