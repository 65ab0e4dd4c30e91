//! Writing and removing files, so that no reader sees half of one.

use std::fs::{self, File};
use std::io::{BufWriter, ErrorKind, Write};
use std::path::Path;

use anyhow::Context;
use tempfile::NamedTempFile;

/// Removes a folder if it is there.
pub fn remove(folder: &Path) -> std::io::Result<()> {
    fs::remove_dir_all(folder).or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Writes one file, unless it is already right.
pub fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    if holds(path, bytes) { Ok(()) } else { replace(path, Readers::Usual, |out| Ok(out.write_all(bytes)?)) }
}

#[derive(Clone, Copy)]
pub enum Readers {
    Usual,
    Owner,
}

/// Writes beside the file, and then puts the result in its place.
pub fn replace(
    path: &Path,
    readers: Readers,
    write: impl FnOnce(&mut BufWriter<NamedTempFile>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let folder = path.parent().context("a file has a folder")?;
    fs::create_dir_all(folder)?;
    let partial = match readers {
        Readers::Usual => tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?,
        Readers::Owner => NamedTempFile::new_in(folder)?,
    };
    let mut out = BufWriter::with_capacity(1 << 18, partial);
    write(&mut out)?;
    out.into_inner()?.persist(path)?;
    Ok(())
}

pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    fs::read(path).is_ok_and(|present| present == bytes)
}
