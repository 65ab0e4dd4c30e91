//! A generator's numbered classes, the classes that were made from them, and the suite class that lists them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use memchr::memmem;

use super::Facts;
use crate::rewrite::{BEFORE_SERIES, HELPERS_SUFFIX, SIGNATURE};

/// The test sources as they are now, by their paths from the module's folder.
pub struct Sources<'a> {
    pub root: &'a Path,
    pub files: BTreeMap<&'a Path, &'a [u8]>,
    pub facts: &'a dyn Facts,
}

impl Sources<'_> {
    pub fn has(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    pub fn is_marked(&self, path: &Path) -> bool {
        self.files.get(path).is_some_and(|bytes| memmem::find(bytes, SIGNATURE.as_bytes()).is_some())
    }

    pub fn is_fresh(&self, path: &Path) -> bool {
        self.has(path) && !self.is_marked(path) && self.facts.is_generated(&self.root.join(path))
    }

    pub fn runs_by_itself(&self, path: &Path) -> anyhow::Result<bool> {
        self.facts.runs_by_itself(&self.root.join(path))
    }

    /// A class that is named for its subject has its series in its header.
    pub fn series_of(&self, path: &Path) -> PathBuf {
        let stated = || {
            let bytes = self.files.get(path)?;
            let before = &bytes[..memmem::find(bytes, SIGNATURE.as_bytes())?];
            let line = str::from_utf8(before.rsplit(|byte| *byte == b'\n').next()?).ok()?;
            Some(path.with_file_name(line.strip_suffix(", ")?.rsplit_once(BEFORE_SERIES)?.1))
        };
        stated().unwrap_or_else(|| series_of(path))
    }

    /// Whether the build runs it, through its suite class or by itself.
    pub fn is_run(&self, path: &Path) -> anyhow::Result<bool> {
        Ok(self.is_listed(path) || self.runs_by_itself(path)?)
    }

    /// Whether the suite class or driver of its series, such as `RegressionTest` for `RegressionTest3`, names it.
    pub fn is_listed(&self, path: &Path) -> bool {
        let class = path.file_stem().unwrap_or_default().as_encoded_bytes();
        let names_class = |bytes: &&[u8]| {
            let is_edge = |byte: Option<&u8>| !byte.is_some_and(u8::is_ascii_alphanumeric);
            memmem::find_iter(bytes, class)
                .any(|at| is_edge(bytes[..at].last()) && is_edge(bytes.get(at + class.len())))
        };
        ["", "Driver"].iter().any(|suffix| {
            let mut suite = self.series_of(path);
            suite.as_mut_os_string().push(format!("{suffix}.java"));
            suite != path && self.files.get(&*suite).is_some_and(names_class)
        })
    }
}

/// The series whose helpers a file of this name would hold.
pub fn helped_series(path: &Path) -> Option<PathBuf> {
    Some(path.with_file_name(series_of(path).file_name()?.to_str()?.strip_suffix(HELPERS_SUFFIX)?))
}

/// A file's path without its number and extension.
pub fn series_of(path: &Path) -> PathBuf {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    path.with_file_name(name.trim_end_matches(|character: char| character.is_ascii_digit()))
}
