//! Files that cu2pt's runs leave in the working directory, and that would fail a test in the build.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

/// Enough for `src/test/resources/out.txt`. Every job pays for the listing.
const DEPTH: usize = 4;
const SET_ASIDE: &str = "cu2pt-aside";

/// Dropping it removes the files that were shown to be the tests' own.
pub struct LeftOver {
    folder: PathBuf,
    state_folder: PathBuf,
    before: HashSet<PathBuf>,
    harmful: Mutex<Vec<PathBuf>>,
}

impl LeftOver {
    /// Before any test has run.
    pub fn watch(folder: PathBuf, state_folder: PathBuf) -> Self {
        let before = entries(&folder, &state_folder).collect();
        Self { folder, state_folder, before, harmful: Mutex::default() }
    }

    /// Sets the new files aside while `passes_again` runs the tests. A person or a build may have made some of them,
    /// so only those count as the tests' own that come back, in a run that their absence has cured.
    pub fn find(&self, passes_again: impl FnOnce() -> anyhow::Result<bool>) -> anyhow::Result<()> {
        let is_topmost = |path: &Path| path.parent().is_some_and(|parent| self.before.contains(parent));
        let new = entries(&self.folder, &self.state_folder).filter(|it| !self.before.contains(it) && is_topmost(it));
        let mut new = new.map(|path| (path.with_added_extension(SET_ASIDE), path)).collect_vec();
        new.retain(|(aside, path)| !aside.exists() && fs::rename(path, aside).is_ok());
        if new.is_empty() {
            return Ok(());
        }
        let is_cured = passes_again();
        let settle = |(aside, path): (PathBuf, PathBuf)| {
            if !path.exists() {
                return fs::rename(aside, path);
            }
            if matches!(is_cured, Ok(true)) {
                self.harmful.lock().unwrap().push(path);
            }
            remove(&aside)
        };
        // One that fails must not keep the others from coming back.
        new.into_iter().map(settle).collect_vec().into_iter().try_collect::<_, (), _>()?;
        is_cured.map(drop)
    }
}

impl Drop for LeftOver {
    fn drop(&mut self) {
        // A later run may have removed it already.
        self.harmful.lock().unwrap().iter().for_each(|path| drop(remove(path)));
    }
}

/// Without what belongs to cu2pt, to another tool or to another module.
fn entries(folder: &Path, state_folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_foreign = move |entry: &DirEntry| {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
        let is_module = || ["pom.xml", "build.gradle", "build.gradle.kts"].iter().any(|it| path.join(it).exists());
        entry.file_type().is_dir()
            && (path == state_folder || name.starts_with('.') || name == "node_modules" || is_module())
    };
    let walk = WalkDir::new(folder).max_depth(DEPTH).into_iter();
    walk.filter_entry(move |entry| entry.depth() == 0 || !is_foreign(entry)).flatten().map(DirEntry::into_path)
}

fn remove(path: &Path) -> std::io::Result<()> {
    if path.symlink_metadata()?.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
}
