//! What to do when a generator has written over files that an apply wrote.
//!
//! Those files held rows of other originals, and the files that are left hold rows of the replaced ones. So the files
//! that are left cannot stay: they go if the build no longer runs them and no person had a hand in them, and else give
//! way to their originals.

mod family;
mod series;

use std::collections::BTreeSet;
use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;

use self::family::{Broken, families};
use self::series::Sources;
use super::record::from_root;
use super::{Change, history};
use crate::model::Failure;
use crate::report::Report;
use crate::support::wording::listed;

/// A file of the test source folders, as it is now.
pub struct TestFile<'a> {
    pub path: &'a Path,
    pub bytes: &'a [u8],
}

/// What only the rewriter or the build can say of a file, given its absolute path.
pub trait Facts {
    /// Tells a generator's own output from a rewrite whose opening comment was removed.
    fn is_generated(&self, path: &Path) -> bool;

    /// Whether the build runs its class without a suite class.
    fn runs_by_itself(&self, path: &Path) -> anyhow::Result<bool>;

    /// Whether this text of a generated file holds a test that a person wrote or edited.
    fn shows_handwork(&self, path: &Path, bytes: &[u8]) -> bool;
}

#[derive(Debug, Default)]
pub struct Regeneration {
    /// To be made before the tests are read.
    pub changes: Vec<Change>,
    /// What becomes of the earlier tests.
    pub notes: Vec<String>,
    /// A choice that only the user can make.
    pub obstacle: Option<Failure>,
}

impl Regeneration {
    pub fn find(root: &Path, files: &[TestFile], facts: &dyn Facts) -> anyhow::Result<Self> {
        let files = files.iter().map(|file| (from_root(root, file.path), file.bytes)).collect();
        let sources = Sources { root, files, facts };
        let mut found = Self::default();
        let mut applied_later = BTreeSet::new();
        for applied in history(root) {
            let record = applied.record()?;
            for family in families(&record.files) {
                let is_settled = family.iter().any(|entry| applied_later.contains(&entry.path));
                if !is_settled && let Some(broken) = Broken::find(&sources, &applied, family)? {
                    found.changes.extend(broken.changes(&sources, &applied)?);
                    found.notes.extend(broken.notes(&sources, &applied));
                }
            }
            applied_later.extend(record.files.into_iter().map(|entry| entry.path));
        }
        found.refuse_unlisted(&sources)?;
        Ok(found)
    }

    /// An apply of its own, so that the next one's originals are whole files of the generator.
    pub fn apply(&self, root: &Path, rewrite: &[Change], report: &Report) -> anyhow::Result<Vec<String>> {
        super::apply(root, &self.changes, &Report::default())?;
        let result = super::apply(root, rewrite, report);
        if result.is_err() && !self.changes.is_empty() {
            super::undo(root)?;
        }
        result
    }

    /// These changes and then the rewrite's as one set, for a diff against the files on disk.
    pub fn followed_by(&self, rewrite: &[Change]) -> Vec<Change> {
        let mut changes: IndexMap<&Path, Change> = IndexMap::new();
        for change in self.changes.iter().chain(rewrite) {
            changes.entry(&change.path).or_insert_with(|| change.clone()).after.clone_from(&change.after);
        }
        changes.into_values().filter(|change| change.before != change.after).collect()
    }

    /// Needs no record, so it also guards a checkout in which apply never ran.
    fn refuse_unlisted(&mut self, sources: &Sources) -> anyhow::Result<()> {
        let is_settled = |path: &Path| self.changes.iter().any(|change| from_root(sources.root, &change.path) == path);
        let (mut unlisted, mut running): (Vec<&Path>, Vec<&Path>) = Default::default();
        for series in sources.files.keys().copied().into_group_map_by(|path| sources.series_of(path)).into_values() {
            let (rewritten, others): (Vec<&Path>, _) = series.iter().partition(|path| sources.is_marked(path));
            if !rewritten.is_empty() && others.iter().any(|path| sources.is_fresh(path) && sources.is_listed(path)) {
                let is_member = |path: &Path| sources.series_of(path) != path.with_extension("");
                let lost = |path: &&Path| is_member(path) && !is_settled(path) && !sources.is_listed(path);
                for path in rewritten.into_iter().filter(lost) {
                    if sources.runs_by_itself(path)? { &mut running } else { &mut unlisted }.push(path);
                }
            }
        }
        let names = |paths: &[&Path]| listed(&paths.iter().sorted().map(|path| path.display()).collect_vec());
        if !running.is_empty() && self.notes.is_empty() {
            self.notes.push(format!(
                "What an earlier apply wrote still runs beside the regenerated suite: {}.",
                names(&running)
            ));
        }
        if !unlisted.is_empty() {
            self.obstacle = Some(Failure::new(
                format!(
                    "The regenerated suite class no longer lists what an earlier apply wrote: {}.",
                    names(&unlisted)
                ),
                "Delete those files if the new tests replace them, or add them to the suite class to keep them running.",
            ));
        }
        Ok(())
    }
}
