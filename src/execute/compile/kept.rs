//! Compiled tests that outlast their job, so that the next compiles only what has changed.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::Context as _;
use rayon::prelude::*;

use super::{Compiled, classes_in};
use crate::execute::sources::{File, FileKey};
use crate::support::files;

const INDEX: &str = "index.json";

/// Each source file, with its hash and its classes.
type Index = Vec<(FileKey, String, Vec<String>)>;

impl Compiled {
    /// Moves the classes to `folder`, which then is the only one in its parent.
    pub fn keep_in(self, folder: &Path) -> anyhow::Result<()> {
        files::remove(folder.parent().context("a folder of classes has a parent")?)?;
        if self.classes_by_file.contains_key(&None) {
            return Ok(());
        }
        let entry = |(key, file): (&FileKey, &File)| (key.clone(), hash(file), self.classes_of(file).to_vec());
        let index: Index = self.files.par_iter().map(entry).collect();
        fs::create_dir_all(folder)?;
        fs::rename(&self.classes, classes_in(folder))?;
        files::write_file(&folder.join(INDEX), &serde_json::to_vec(&index)?)
    }

    /// None unless all of it is still there. A file that differs from today's has no text.
    pub fn kept_in(folder: &Path, today: &[File]) -> Option<Self> {
        let index: Index = serde_json::from_slice(&fs::read(folder.join(INDEX)).ok()?).ok()?;
        let today: HashMap<_, _> = today.par_iter().map(|file| ((file.key(), hash(file)), file)).collect();
        let mut kept = Self { classes: classes_in(folder), ..Self::default() };
        for (key, hash, classes) in index {
            let without_text = || File { root: key.0, path: key.1.clone(), bytes: [0].into() };
            let file = today.get(&(key.clone(), hash)).map_or_else(without_text, |&file| file.clone());
            kept.files.insert(key.clone(), file);
            kept.classes_by_file.insert(Some(key), classes);
        }
        kept.class_names().iter().all(|class| kept.file_of(class).is_file()).then_some(kept)
    }
}

fn hash(file: &File) -> String {
    blake3::hash(&file.bytes).to_string()
}
