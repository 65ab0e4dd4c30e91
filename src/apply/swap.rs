//! Replaces a file in two steps: write beside it, which takes time and space, then rename, which takes neither.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

/// Writes the bytes that `swap` will put in place. An existing file passes on its mode, and a new one gets `mode`.
pub fn stage(path: &Path, bytes: &[u8], mode: Option<Permissions>) -> anyhow::Result<()> {
    write_durably(&staged(path), bytes, mode_of(path).or(mode))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Puts the staged bytes in place. A symbolic link stays, and its target changes.
pub fn swap(path: &Path) -> anyhow::Result<()> {
    fs::rename(staged(path), target(path)).with_context(|| format!("cannot replace {}", path.display()))
}

/// A symbolic link goes, and its target stays.
pub fn delete(path: &Path) -> anyhow::Result<()> {
    remove_if_present(path).with_context(|| format!("cannot delete {}", path.display()))
}

pub fn unstage(path: &Path) {
    // A copy that stays is harmless, since no compiler takes its name.
    let _ = fs::remove_file(staged(path));
}

pub fn mode_of(path: &Path) -> Option<Permissions> {
    fs::metadata(path).ok().map(|metadata| metadata.permissions())
}

pub fn write_durably(path: &Path, bytes: &[u8], mode: Option<Permissions>) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    remove_if_present(path)?;
    let mut file = File::create_new(path)?;
    if let Some(mode) = mode {
        file.set_permissions(mode)?;
    }
    file.write_all(bytes)?;
    file.sync_all()
}

/// Makes the renames in a folder outlast a power cut, where the platform can.
pub fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

pub fn remove_if_present(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

fn target(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn staged(path: &Path) -> PathBuf {
    let mut path = target(path);
    path.as_mut_os_string().push(".cu2pt-new");
    path
}
