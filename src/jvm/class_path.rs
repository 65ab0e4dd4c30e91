//! Files in the folders and jars of a class path.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use blake3::{Hash, Hasher};
use rayon::prelude::*;
use reqwest::Url;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::java::ClassBytes;
use crate::support::wording::relative;

const MANIFEST: &str = "META-INF/MANIFEST.MF";

pub struct ClassPath {
    entries: Vec<Entry>,
}

pub(super) struct Entry {
    pub path: PathBuf,
    /// None for a folder.
    jar: Option<Mutex<ZipArchive<BufReader<File>>>>,
}

impl ClassPath {
    /// Like the JVM, this passes over entries that are missing or are no jars.
    pub fn open(paths: &[PathBuf]) -> Self {
        Self { entries: paths.par_iter().filter_map(|path| Entry::open(path)).collect() }
    }

    /// Also has what a jar's manifest lists as its `Class-Path`, right behind that jar.
    pub fn with_manifests(paths: &[PathBuf]) -> Self {
        let (mut entries, mut seen) = (Vec::new(), HashSet::new());
        let mut pending = Self::open(paths).entries;
        pending.reverse();
        while let Some(entry) = pending.pop() {
            if seen.insert(entry.path.clone()) {
                pending.extend(Self::open(&entry.listed().unwrap_or_default()).entries.into_iter().rev());
                entries.push(entry);
            }
        }
        Self { entries }
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.entries.iter().find_map(|entry| entry.read(name))
    }

    /// The first folder or jar that holds this file.
    pub fn holder_of(&self, name: &str) -> Option<&Path> {
        self.entries.iter().find(|entry| entry.holds(name)).map(|entry| entry.path.as_path())
    }

    pub fn has_class(&self, vm_name: &str) -> bool {
        self.holder_of(&format!("{vm_name}.class")).is_some()
    }

    /// A hash for each entry that holds files. Libraries and resources count whole. The classes that the build itself
    /// makes count as what `digest` leaves of them.
    pub fn digests(&self, digest: fn(&[u8]) -> Option<Hash>) -> Vec<Hash> {
        self.entries.par_iter().filter_map(|entry| entry.digest(digest)).collect()
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }
}

impl Entry {
    fn open(path: &Path) -> Option<Self> {
        let jar = match path.is_dir() {
            true => None,
            false => Some(Mutex::new(ZipArchive::new(BufReader::new(File::open(path).ok()?)).ok()?)),
        };
        Some(Self { path: path.to_owned(), jar })
    }

    fn listed(&self) -> Option<Vec<PathBuf>> {
        let manifest = self.jar.as_ref().and_then(|_| self.read(MANIFEST))?;
        let manifest = String::from_utf8_lossy(&manifest).replace("\r\n", "\n").replace("\n ", "");
        let urls = manifest.lines().find_map(|line| line.strip_prefix("Class-Path: "))?;
        let jar = Url::from_file_path(&self.path).ok()?;
        Some(urls.split_whitespace().filter_map(|url| jar.join(url).ok()?.to_file_path().ok()).collect())
    }

    fn holds(&self, name: &str) -> bool {
        match &self.jar {
            Some(jar) => jar.lock().unwrap().index_for_name(name).is_some(),
            None => self.folder_holds(name),
        }
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        let Some(jar) = &self.jar else {
            return self.folder_holds(name).then(|| fs::read(self.path.join(name)).ok())?;
        };
        let mut bytes = Vec::new();
        jar.lock().unwrap().by_name(name).ok()?.read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    fn digest(&self, digest: fn(&[u8]) -> Option<Hash>) -> Option<Hash> {
        let mut names: Vec<String> = match &self.jar {
            Some(jar)
                if self
                    .path
                    .parent()
                    .is_some_and(|folder| folder.ends_with("target") || folder.ends_with("build/libs")) =>
            {
                jar.lock().unwrap().file_names().flatten().map(String::from).collect()
            }
            Some(_) => return Some(Hasher::new().update_reader(File::open(&self.path).ok()?).ok()?.finalize()),
            None => {
                WalkDir::new(&self.path).into_iter().flatten().map(|file| relative(&self.path, file.path())).collect()
            }
        };
        // These may hold the time of the build.
        names.retain(|name| name != MANIFEST && !name.starts_with("META-INF/maven/"));
        names.sort_unstable();
        let hash = |name: &String| match self.read(name)? {
            class if name.ends_with(".class") => digest(&class),
            resource => Some(Hasher::new().update(name.as_bytes()).update(&resource).finalize()),
        };
        let hashes: Vec<_> = names.par_iter().filter_map(|name| Some(*hash(name)?.as_bytes())).collect();
        (!hashes.is_empty()).then(|| blake3::hash(hashes.as_flattened()))
    }

    fn folder_holds(&self, name: &str) -> bool {
        self.path.join(name).is_file()
    }
}

impl ClassBytes for ClassPath {
    fn class_bytes(&self, vm_name: &str) -> Option<Vec<u8>> {
        self.read(&format!("{vm_name}.class"))
    }
}
