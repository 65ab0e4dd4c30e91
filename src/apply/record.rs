//! What one apply changed, as it is kept on disk.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::Change;
use crate::model::Failure;
use crate::report::Report;

const FORMAT_VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    pub files: Vec<Entry>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Entry {
    /// Relative to the module's folder if it lies inside, so that the folder can be moved.
    pub path: PathBuf,
    /// The hashes of the file's bytes. None means that there is no such file.
    pub before: Option<String>,
    pub after: Option<String>,
    /// Where the file pointed, if it was a symbolic link.
    pub link: Option<PathBuf>,
    /// How many of the original's tests each file holds now.
    pub tests: BTreeMap<PathBuf, usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Before,
    After,
    /// Someone else changed, made or deleted it.
    Edited,
}

impl Record {
    pub fn new(root: &Path, changes: &[&Change], report: &Report) -> Self {
        let mut moves: BTreeMap<&Path, BTreeMap<PathBuf, usize>> = BTreeMap::new();
        for test in &report.tests {
            let from = &report.originals[test.file].path;
            let to = test.now.group.map_or(from, |group| &report.rewritten[report.groups[group].file].path);
            *moves.entry(from.as_ref()).or_default().entry(to.into()).or_default() += 1;
        }
        let entry = |change: &&Change| Entry {
            path: from_root(root, &change.path).to_owned(),
            tests: moves.remove(from_root(root, &change.path)).unwrap_or_default(),
            before: change.before.as_deref().map(hash),
            after: change.after.as_deref().map(hash),
            link: fs::read_link(&change.path).ok(),
        };
        Self { version: FORMAT_VERSION, files: changes.iter().map(entry).collect() }
    }

    pub fn read(path: &Path) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let damaged = |error| {
            Failure::new(
                format!("The record {} is damaged: {error}.", path.display()),
                "The originals are beside it. Copy back those that you need, then delete the record's folder.",
            )
        };
        let Versioned { version } = serde_json::from_slice(&bytes).map_err(damaged)?;
        if version != FORMAT_VERSION {
            let cause = format!(
                "The record {} has format {version}, and this cu2pt reads format {FORMAT_VERSION}.",
                path.display()
            );
            return Err(Failure::new(cause, "Use the version of cu2pt that wrote it.").into());
        }
        Ok(serde_json::from_slice(&bytes).map_err(damaged)?)
    }
}

impl Entry {
    pub fn state(&self, root: &Path) -> anyhow::Result<State> {
        let path = root.join(&self.path);
        let current = match fs::read(&path) {
            Ok(bytes) => Some(hash(&bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound && path.is_symlink() => return Ok(State::Edited),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error).with_context(|| format!("cannot read {}", path.display())),
        };
        Ok(match current {
            current if current == self.before => State::Before,
            current if current == self.after => State::After,
            _ => State::Edited,
        })
    }

    /// Where a record's folder keeps the original. Its ending keeps compilers and formatters away.
    pub fn original_in(&self, folder: &Path) -> PathBuf {
        let mut path = folder.join(if self.path.is_absolute() { "originals-outside" } else { "originals" });
        path.extend(self.path.components().filter_map(|component| match component {
            Component::Normal(name) => Some(name),
            Component::ParentDir => Some("_up".as_ref()),
            _ => None,
        }));
        path.as_mut_os_string().push(".orig");
        path
    }

    /// The original's bytes, or none for a file that the apply made.
    pub fn read_original(&self, folder: &Path) -> anyhow::Result<Option<Vec<u8>>> {
        let Some(expected) = &self.before else { return Ok(None) };
        let path = self.original_in(folder);
        match fs::read(&path) {
            Ok(bytes) if hash(&bytes) == *expected => Ok(Some(bytes)),
            _ => Err(Failure::new(
                format!("The saved original {} is missing or was changed.", path.display()),
                format!("Take the originals from version control, then delete {}.", folder.display()),
            )
            .into()),
        }
    }
}

pub fn from_root<'a>(root: &Path, path: &'a Path) -> &'a Path {
    path.strip_prefix(root).unwrap_or(path)
}

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_string()
}
