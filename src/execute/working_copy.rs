//! A copy of the tests' working folder, in which broken code can delete and overwrite what it likes.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use anyhow::Context as _;
use regex::{Captures, Regex};
use walkdir::{DirEntry, WalkDir};

use super::context::Context;
use crate::jvm::Launch;
use crate::model::Failure;
use crate::support::files;

const LARGEST_MB: u64 = 2000;
const NOT_FOR_TESTS: [&str; 4] = [".git", ".cu2pt", ".gradle", "node_modules"];

pub struct WorkingCopy {
    /// The module's folder, or the working folder where that lies outside it.
    original: PathBuf,
    /// Holds the copy, and stand-ins for the temporary and the home folder.
    folder: PathBuf,
    own_files: PathBuf,
    /// Each entry's path, size and time, as they were when it was copied.
    as_copied: Mutex<Vec<(PathBuf, u64, Option<SystemTime>)>>,
}

impl WorkingCopy {
    pub fn make(context: &Context<'_>, folder: PathBuf) -> anyhow::Result<Self> {
        let project = &context.job.project;
        let outside = project.test_jvm.working_directory.as_ref().filter(|it| !it.starts_with(&project.root));
        let original = outside.unwrap_or(&project.root).clone();
        let copy = Self { original, folder, own_files: context.state_folder(), as_copied: Mutex::default() };
        let sizes = copy.entries().filter_map(|entry| entry.metadata().ok()).map(|it| it.len());
        if sizes.scan(0, |sum, size| Some(*sum + size).inspect(|new| *sum = *new)).any(|sum| sum > LARGEST_MB << 20) {
            let cause = format!(
                "Mutants run only in a copy of the tests' working folder, and {} holds more than {LARGEST_MB} MB.",
                copy.original.display()
            );
            return Err(Failure::new(cause, "Move the large files out of it, or compress without reduce.").into());
        }
        copy.restore()?;
        Ok(copy)
    }

    /// Undoes what tests have done to it. No JVM may be running in it.
    pub fn restore(&self) -> anyhow::Result<()> {
        let mut as_copied = self.as_copied.lock().unwrap();
        if !as_copied.is_empty() && *as_copied == self.state() {
            return Ok(());
        }
        files::remove(&self.folder)?;
        ["tmp", "home"].into_iter().try_for_each(|name| fs::create_dir_all(self.folder.join(name)))?;
        for entry in self.entries() {
            let place = self.root().join(entry.path().strip_prefix(&self.original)?);
            if entry.file_type().is_dir() {
                fs::create_dir_all(place)?;
            } else if entry.file_type().is_file() {
                fs::copy(entry.path(), place).with_context(|| format!("cannot copy {}", entry.path().display()))?;
            }
        }
        *as_copied = self.state();
        Ok(())
    }

    /// Has a JVM start in the copy, with the paths in its properties and its environment pointing there too.
    pub fn confine(&self, launch: &mut Launch) {
        let (original, root) = (regex::escape(&self.original.to_string_lossy()), self.root());
        let original = Regex::new(&format!(r"{original}($|[/\\:;,\s])")).expect("the path is escaped");
        let in_copy = |text: &mut String| {
            *text =
                original.replace_all(text, |found: &Captures<'_>| format!("{}{}", root.display(), &found[1])).into();
        };
        launch.arguments.iter_mut().filter(|argument| argument.starts_with("-D")).for_each(in_copy);
        launch.environment.values_mut().for_each(in_copy);
        launch.working_directory =
            root.join(launch.working_directory.strip_prefix(&self.original).unwrap_or(Path::new("")));
        for (property, name) in [("java.io.tmpdir", "tmp"), ("user.home", "home")] {
            launch.arguments.push(format!("-D{property}={}", self.folder.join(name).display()));
        }
    }

    /// Under the original's name, so that `../name/file` stays inside.
    fn root(&self) -> PathBuf {
        self.folder.join("copy").join(self.original.file_name().unwrap_or_default())
    }

    /// A link is copied as what it leads to, or it would lead out of the copy.
    fn entries(&self) -> impl Iterator<Item = DirEntry> {
        let is_wanted = |entry: &DirEntry| {
            entry.path() != self.own_files
                && (entry.depth() == 0 || NOT_FOR_TESTS.iter().all(|name| entry.file_name() != *name))
        };
        WalkDir::new(&self.original).follow_links(true).into_iter().filter_entry(is_wanted).flatten()
    }

    fn state(&self) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
        let entries = WalkDir::new(&self.folder).sort_by_file_name().into_iter().flatten();
        let state = |entry: DirEntry| entry.metadata().ok().map(|it| (entry.into_path(), it.len(), it.modified().ok()));
        entries.filter_map(state).collect()
    }
}
