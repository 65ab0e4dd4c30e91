//! Spares an unchanged project the start of Maven, by keeping what Maven said in the build folder.

use std::path::{Path, PathBuf};
use std::{env, fs};

use blake3::Hasher;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use walkdir::{DirEntry, WalkDir};

use super::Build;
use super::maven::{self, Description};

/// Shells change these without anybody's meaning to.
const INCIDENTAL_VARIABLES: [&str; 4] = ["_", "OLDPWD", "PWD", "SHLVL"];

pub struct Memory {
    file: PathBuf,
    /// Taken before Maven runs, so that a file saved meanwhile counts as changed.
    inputs: Hasher,
}

#[derive(Serialize, Deserialize)]
struct Kept {
    fingerprint: String,
    descriptions: Vec<Description>,
}

impl Memory {
    pub fn of(build: &Build) -> Self {
        let variables = env::vars_os().filter(|(name, _)| !INCIDENTAL_VARIABLES.iter().any(|other| name == other));
        let mut inputs = Hasher::new();
        inputs.update(format!("{:?} {:?}", build.arguments, variables.sorted().collect_vec()).as_bytes());
        for program in [env::current_exe().ok(), which::which("mvn").ok(), super::jdk::javac().ok()].iter().flatten() {
            stamp(&mut inputs, program);
        }
        stamp(&mut inputs, build.root);
        Self { file: build.root.join("target/cu2pt-modules.json"), inputs }
    }

    pub fn recall(&self) -> Option<Vec<Description>> {
        let kept: Kept = serde_json::from_slice(&fs::read(&self.file).ok()?).ok()?;
        (self.fingerprint(&kept.descriptions)? == kept.fingerprint).then_some(kept.descriptions)
    }

    /// Hands the descriptions back. Failing to keep them only costs time.
    pub fn keep(&self, descriptions: Vec<Description>) -> Vec<Description> {
        let Some(fingerprint) = self.fingerprint(&descriptions) else { return descriptions };
        let kept = Kept { fingerprint, descriptions };
        drop(self.write(&kept));
        kept.descriptions
    }

    fn write(&self, kept: &Kept) -> anyhow::Result<()> {
        let folder = self.file.parent().unwrap_or(&self.file);
        fs::create_dir_all(folder)?;
        let file = NamedTempFile::new_in(folder)?;
        fs::write(&file, serde_json::to_vec(kept)?)?;
        file.persist(&self.file)?;
        Ok(())
    }

    fn fingerprint(&self, descriptions: &[Description]) -> Option<String> {
        let watched: Vec<_> = descriptions.iter().map(|module| module.watched.as_ref()).collect::<Option<_>>()?;
        let mut hasher = self.inputs.clone();
        watched.into_iter().flatten().unique().for_each(|path| stamp(&mut hasher, path));
        Some(hasher.finalize().to_string())
    }
}

/// Adds the name, size and time of each file at or below `path`.
fn stamp(hasher: &mut Hasher, path: &Path) {
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_no_input(entry)).flatten() {
        if let Some(file) = entry.metadata().ok().filter(|metadata| metadata.is_file()) {
            hasher.update(format!("{:?} {} {:?}", entry.path(), file.len(), file.modified().ok()).as_bytes());
        }
    }
}

fn is_no_input(entry: &DirEntry) -> bool {
    let is_build_folder = entry.file_name() == "target" && entry.path().parent().is_some_and(maven::is_project);
    is_build_folder || [".git", ".idea", ".cu2pt", "node_modules"].iter().any(|name| entry.file_name() == *name)
}
