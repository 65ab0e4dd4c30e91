//! Settles, in memory, what a generator has left of an earlier apply, so that the job sees a whole suite.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;

use crate::apply::{Facts, Regeneration, TestFile};
use crate::execute::context::Context;
use crate::execute::selection::Selection;
use crate::execute::sources::{File, FileKey, Sources};
use crate::jvm::Tools;
use crate::model::Scope;
use crate::rewrite::{SourceFile, Suite};

pub fn settle(context: &Context<'_>, sources: &mut Sources) -> anyhow::Result<Regeneration> {
    let paths = sources.files.iter().map(|file| sources.path_of(file.root, &file.path)).collect_vec();
    let files =
        paths.iter().zip(&sources.files).map(|(path, file)| TestFile { path, bytes: &file.bytes }).collect_vec();
    let found =
        Regeneration::find(&context.job.project.root, &files, &FactsOf { context, sources, run: OnceCell::new() });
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

struct FactsOf<'a> {
    context: &'a Context<'a>,
    sources: &'a Sources,
    /// Only a regeneration asks for these, and only then is a JVM needed.
    run: OnceCell<HashSet<FileKey>>,
}

impl FactsOf<'_> {
    /// The files whose classes the build runs without a suite class.
    fn files_run(&self) -> anyhow::Result<HashSet<FileKey>> {
        let (job, files) = (self.context.job, &self.sources.files);
        let jvm = self.context.machine.tools.shared(&job.project.java_home, &job.environment)?;
        let selection = Selection::new(&job.project, Tools { jvm: &jvm, cancel: self.context.cancel }, &[])?;
        let classes = files.iter().map(|file| file.path.trim_end_matches(".java").replace('/', ".")).collect_vec();
        let scans = selection.scans(&classes.iter().map(String::as_str).collect_vec())?;
        Ok(files
            .iter()
            .zip(scans)
            .filter(|(_, (here, elsewhere))| *here || *elsewhere)
            .map(|(file, _)| file.key())
            .collect())
    }
}

impl Facts for FactsOf<'_> {
    fn is_generated(&self, path: &Path) -> bool {
        let file = self.sources.decoded.iter().find(|file| self.sources.path_of(file.root, &file.path) == path);
        file.is_some_and(|file| Suite::may_have_work(std::slice::from_ref(file), Scope::Generated))
    }

    fn runs_by_itself(&self, path: &Path) -> anyhow::Result<bool> {
        if self.run.get().is_none() {
            _ = self.run.set(self.files_run()?);
        }
        Ok(self.sources.key_of(path).zip(self.run.get()).is_some_and(|(file, run)| run.contains(&file)))
    }

    fn shows_handwork(&self, path: &Path, bytes: &[u8]) -> bool {
        // What a person added shows in the code's form, for which a letter outside ASCII makes no difference.
        let text = String::from_utf8_lossy(bytes).into();
        let file = |(root, path)| SourceFile { root, path, text, selected: true };
        self.sources.key_of(path).map(file).is_some_and(|file| Suite::shows_handwork(&file))
    }
}
