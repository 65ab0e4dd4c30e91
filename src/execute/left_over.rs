//! Files that cu2pt's runs leave in the module, and that would fail a test in the build. None is ever deleted.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

/// Every job pays for the listing.
const DEPTH: usize = 4;
const SET_ASIDE: &str = "cu2pt-aside";

/// Dropping it takes away the files that were shown to be the tests' own.
pub struct LeftOver {
    module: PathBuf,
    /// Sources, and cu2pt's own files.
    protected: Vec<PathBuf>,
    /// Takes in all files that have to give way.
    store: PathBuf,
    before: HashSet<PathBuf>,
    /// A folder follows its content.
    harmful: Mutex<Vec<PathBuf>>,
}

impl LeftOver {
    /// Before any test has run.
    pub fn watch(module: PathBuf, mut protected: Vec<PathBuf>, store: PathBuf) -> Self {
        protected.push(store.clone());
        let mut this = Self { module, protected, store, before: HashSet::new(), harmful: Mutex::default() };
        this.before = this.entries().collect();
        // A job that was killed may have left some aside.
        let stranded = this.before.iter().filter(|path| path.extension().is_some_and(|it| it == SET_ASIDE));
        if stranded.filter(|aside| this.put_back(aside, &aside.with_extension(""), &mut Vec::new()).is_ok()).count() > 0
        {
            this.before = this.entries().collect();
        }
        this
    }

    /// Sets the new files aside while `passes_again` runs the tests. A person or a build may have made some of them,
    /// so only those count as the tests' own that come back, in a run that their absence has cured. Returns those.
    pub fn find(&self, passes_again: impl FnOnce() -> anyhow::Result<bool>) -> anyhow::Result<Vec<PathBuf>> {
        let mut new = self.new_entries().map(|path| (path.with_added_extension(SET_ASIDE), path)).collect_vec();
        new.retain(|(aside, path)| !aside.exists() && fs::rename(path, aside).is_ok());
        if new.is_empty() {
            return Ok(Vec::new());
        }
        let (is_cured, mut came_back) = (passes_again(), Vec::new());
        // One that fails must not keep the others aside.
        let results = new.iter().map(|(aside, path)| self.put_back(aside, path, &mut came_back)).collect_vec();
        results.into_iter().collect::<io::Result<()>>()?;
        if !is_cured? {
            came_back.clear();
        }
        self.harmful.lock().unwrap().clone_from(&came_back);
        Ok(came_back)
    }

    /// Without the content of new folders.
    pub fn new_entries(&self) -> impl Iterator<Item = PathBuf> {
        let is_topmost = |path: &Path| path.parent().is_some_and(|parent| self.before.contains(parent));
        self.entries().filter(move |path| !self.before.contains(path) && is_topmost(path))
    }

    fn put_back(&self, aside: &Path, path: &Path, came_back: &mut Vec<PathBuf>) -> io::Result<()> {
        if path.symlink_metadata().is_err() {
            return fs::rename(aside, path);
        }
        if is_folder(aside) && is_folder(path) {
            for entry in fs::read_dir(aside)?.collect::<io::Result<Vec<_>>>()? {
                self.put_back(&entry.path(), &path.join(entry.file_name()), came_back)?;
            }
            fs::remove_dir(aside)?;
        } else {
            self.give_way(aside)?;
        }
        came_back.push(path.to_owned());
        Ok(())
    }

    fn give_way(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(&self.store)?;
        fs::rename(path, tempfile::tempdir_in(&self.store)?.keep().join(path.file_name().unwrap_or_default()))
    }

    fn entries(&self) -> impl Iterator<Item = PathBuf> {
        let is_foreign = |entry: &DirEntry| {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
            let is_module = || ["pom.xml", "build.gradle", "build.gradle.kts"].iter().any(|it| path.join(it).exists());
            self.protected.iter().any(|it| it == path)
                || entry.file_type().is_dir() && (name.starts_with('.') || name == "node_modules" || is_module())
        };
        let walk = WalkDir::new(&self.module).max_depth(DEPTH).into_iter();
        walk.filter_entry(move |entry| entry.depth() == 0 || !is_foreign(entry)).flatten().map(DirEntry::into_path)
    }
}

impl Drop for LeftOver {
    fn drop(&mut self) {
        for path in self.harmful.lock().unwrap().iter().filter(|path| path.exists()) {
            // A folder that holds anything else stays.
            drop(if is_folder(path) { fs::remove_dir(path) } else { self.give_way(path) });
        }
    }
}

fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|it| it.is_dir())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::{files, wording};

    fn watch(module: &Path) -> LeftOver {
        LeftOver::watch(module.to_owned(), vec![module.join("src")], module.join("store"))
    }

    /// The texts in the module, then those in the store.
    fn texts(module: &Path) -> (Vec<String>, Vec<String>) {
        let files = WalkDir::new(module).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        let texts = files.map(|it| (wording::relative(module, it.path()), fs::read_to_string(it.path()).unwrap()));
        let (stored, others): (Vec<_>, Vec<_>) = texts.partition(|(path, _)| path.starts_with("store/"));
        let others = others.into_iter().map(|(path, text)| format!("{path}={text}"));
        (others.sorted().collect(), stored.into_iter().map(|(_, text)| text).sorted().collect())
    }

    #[test]
    fn no_text_is_lost_whether_the_run_is_cured_or_not_or_cancelled() {
        for outcome in [Some(true), Some(false), None] {
            let module = tempfile::tempdir().unwrap();
            let write = |path, text: &str| files::write_file(&module.path().join(path), text.as_bytes()).unwrap();
            let left_over = watch(module.path());
            write("out/test", "first");
            write("out/notes", "mine");
            write("src/New.java", "source");
            let found = left_over.find(|| {
                assert!(!module.path().join("out").exists() && module.path().join("src/New.java").exists());
                write("out/test", "second");
                outcome.ok_or_else(|| anyhow::anyhow!("cancelled"))
            });
            assert_eq!(found.ok().map(|paths| !paths.is_empty()), outcome);
            drop(left_over);
            let (kept, stored) = texts(module.path());
            if outcome == Some(true) {
                assert_eq!(kept, ["out/notes=mine", "src/New.java=source"]);
                assert_eq!(stored, ["first", "second"]);
            } else {
                assert_eq!(kept, ["out/notes=mine", "out/test=second", "src/New.java=source"]);
                assert_eq!(stored, ["first"]);
            }
        }
    }

    #[test]
    fn the_next_job_puts_back_what_a_killed_one_had_set_aside() {
        let module = tempfile::tempdir().unwrap();
        files::write_file(&module.path().join("notes.txt.cu2pt-aside"), b"mine").unwrap();
        drop(watch(module.path()));
        assert_eq!(texts(module.path()).0, ["notes.txt=mine"]);
    }
}
