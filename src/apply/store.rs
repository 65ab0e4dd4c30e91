//! The module's `.cu2pt` folder.
//!
//! `applied/N` holds the record, the originals and the report of a finished apply. `pending` holds the same for a
//! change that is under way. Each step between the two is one rename, so a kill leaves one or the other.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::record::Record;

pub const FOLDER: &str = ".cu2pt";
/// The record's name while no source has been touched.
pub const PLAN_FILE: &str = "plan.json";
pub const RECORD_FILE: &str = "record.json";
const MODULE_DEPTH: usize = 6;

/// The right to change a module's sources, which one process has at a time.
pub struct Store {
    pub root: PathBuf,
    _lock: File,
}

impl Store {
    pub fn lock(root: &Path) -> anyhow::Result<Self> {
        let folder = root.join(FOLDER);
        let lock = || -> io::Result<File> {
            fs::create_dir_all(&folder)?;
            let lock = File::create(folder.join("lock"))?;
            lock.lock()?;
            fs::write(folder.join(".gitignore"), "*\n")?;
            Ok(lock)
        };
        let lock = lock().with_context(|| format!("cannot write to {}", folder.display()))?;
        Ok(Self { root: root.to_owned(), _lock: lock })
    }

    pub fn pending(&self) -> PathBuf {
        pending(&self.root)
    }

    /// Turns the pending change into the last apply.
    pub fn commit(&self) -> anyhow::Result<()> {
        let next = numbers(&self.root).first().map_or(1, |last| last + 1);
        let move_over = || {
            fs::create_dir_all(applied(&self.root))?;
            fs::rename(self.pending(), applied(&self.root).join(next.to_string()))
        };
        move_over().with_context(|| format!("cannot write to {}", applied(&self.root).display()))
    }

    /// Forgets the pending change. The record goes first, so that none is ever left without its originals.
    pub fn discard(&self) -> anyhow::Result<()> {
        let pending = self.pending();
        let remove = || {
            super::swap::remove_if_present(&pending.join(RECORD_FILE))?;
            if pending.exists() { fs::remove_dir_all(&pending) } else { Ok(()) }
        };
        remove().with_context(|| format!("cannot delete {}", pending.display()))
    }
}

/// A finished apply.
pub struct Applied {
    /// It holds the apply's `report.json`.
    pub folder: PathBuf,
}

impl Applied {
    pub(super) fn record(&self) -> anyhow::Result<Record> {
        Record::read(&self.folder.join(RECORD_FILE))
    }

    /// The bytes that a file had before, if this apply changed it. The path is as in the report.
    pub fn original(&self, path: &str) -> anyhow::Result<Option<Vec<u8>>> {
        match self.record()?.files.iter().find(|entry| entry.path == Path::new(path)) {
            Some(entry) => entry.read_original(&self.folder),
            None => Ok(None),
        }
    }
}

/// A module's applies that were not undone, the last one first.
pub fn history(root: &Path) -> Vec<Applied> {
    numbers(root).into_iter().map(|number| Applied { folder: applied(root).join(number.to_string()) }).collect()
}

pub fn pending(root: &Path) -> PathBuf {
    root.join(FOLDER).join("pending")
}

fn applied(root: &Path) -> PathBuf {
    root.join(FOLDER).join("applied")
}

fn numbers(root: &Path) -> Vec<u64> {
    let entries = fs::read_dir(applied(root)).into_iter().flatten().flatten();
    let mut numbers: Vec<u64> = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    numbers.sort_unstable_by(|a, b| b.cmp(a));
    numbers
}

/// The folder itself if something was applied there, or else the modules below it where something was.
pub fn modules_with_history(folder: &Path) -> Vec<PathBuf> {
    let has_history = |root: &Path| pending(root).exists() || !numbers(root).is_empty();
    if has_history(folder) {
        vec![folder.to_owned()]
    } else {
        modules_below(folder).filter(|root| has_history(root)).collect()
    }
}

/// The folder and those below it that could be a module of its build, in a fixed order.
pub fn modules_below(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let could_be_module = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_content = name.starts_with('.') || ["src", "target", "build", "node_modules"].contains(&&*name);
        entry.depth() == 0 || (entry.file_type().is_dir() && !is_content)
    };
    let entries = walkdir::WalkDir::new(folder).max_depth(MODULE_DEPTH).sort_by_file_name().into_iter();
    entries.filter_entry(could_be_module).flatten().map(walkdir::DirEntry::into_path)
}
