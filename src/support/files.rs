//! Writing and removing files, so that no reader sees half of one.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::Context;

pub fn sibling(output: &Path, suffix: &str) -> std::path::PathBuf {
    output.with_file_name(format!(".{}.cu2pt-{suffix}", output.file_name().unwrap_or_default().display()))
}

/// Removes a folder if it is there.
pub fn remove(folder: &Path) -> std::io::Result<()> {
    fs::remove_dir_all(folder).or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Writes one file atomically, unless it is already right.
pub fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    if !holds(path, bytes) {
        let folder = path.parent().context("a file has a folder")?;
        fs::create_dir_all(folder)?;
        let partial = sibling(path, "new");
        fs::File::create(&partial)?.write_all(bytes)?;
        fs::rename(partial, path)?;
    }
    Ok(())
}

pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    fs::read(path).is_ok_and(|present| present == bytes)
}
