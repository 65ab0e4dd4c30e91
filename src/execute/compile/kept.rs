//! Compiled tests that outlast their job, for another with the very same sources, settings and signatures.

use std::fs;
use std::path::Path;

use anyhow::Context as _;
use rayon::prelude::*;

use super::{Compiled, classes_in};
use crate::execute::sources::{File, FileKey};
use crate::support::files;

const INDEX: &str = "index.json";

/// The classes of each source file, and one hash of them all.
type Index = (Vec<(FileKey, Vec<String>)>, String);

impl Compiled {
    /// Moves the classes to `folder`, which then is the only one in its parent.
    pub fn keep_in(self, folder: &Path) -> anyhow::Result<()> {
        files::remove(folder.parent().context("a folder of classes has a parent")?)?;
        if self.classes_by_file.contains_key(&None) {
            return Ok(());
        }
        let by_file = self.files.iter().map(|(key, file)| (key.clone(), self.classes_of(file).to_vec()));
        let index: Index = (by_file.collect(), self.hash()?);
        fs::create_dir_all(folder)?;
        fs::rename(&self.classes, classes_in(folder))?;
        files::write_file(&folder.join(INDEX), &serde_json::to_vec(&index)?)
    }

    /// None unless all of it is still as it was.
    pub fn kept_in(folder: &Path, sources: &[File]) -> Option<Self> {
        let (by_file, hash): Index = serde_json::from_slice(&fs::read(folder.join(INDEX)).ok()?).ok()?;
        let mut kept = Self { classes: classes_in(folder), ..Self::default() };
        kept.classes_by_file = by_file.into_iter().map(|(key, classes)| (Some(key), classes)).collect();
        let compiled = sources.iter().filter(|file| kept.classes_by_file.contains_key(&Some(file.key())));
        kept.files = compiled.map(|file| (file.key(), file.clone())).collect();
        (kept.hash().ok()? == hash).then_some(kept)
    }

    fn hash(&self) -> std::io::Result<String> {
        let of_class = |class: &&str| Ok(*blake3::hash(&fs::read(self.file_of(class))?).as_bytes());
        let hashes = self.class_names().par_iter().map(of_class).collect::<std::io::Result<Vec<_>>>()?;
        Ok(blake3::hash(hashes.as_flattened()).to_string())
    }
}
