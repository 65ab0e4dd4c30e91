//! A JVM's arguments, where a long class path does not fit on a command line.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::anyhow;
use itertools::Itertools;
use reqwest::Url;
use tempfile::{NamedTempFile, TempPath};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Launch;
use crate::support::platform::LONGEST_ARGUMENTS;

const MANIFEST_LINE: usize = 70;

/// The arguments to pass, and a file that they name, which must outlive the JVM.
pub fn fitted(launch: &Launch) -> anyhow::Result<(Vec<String>, Option<TempPath>)> {
    let mut arguments = launch.arguments.clone();
    let new_file = || NamedTempFile::new_in(&launch.scratch).map(NamedTempFile::into_temp_path);
    // JDK 8 reads no file of arguments, and later ones read it in the system's encoding.
    if launch.java_version > 8 && arguments.iter().all(|argument| argument.is_ascii()) {
        let file = new_file()?;
        fs::write(&file, arguments.iter().map(|argument| quoted(argument)).join("\n"))?;
        return Ok((vec![format!("@{}", file.display())], Some(file)));
    }
    let is_too_long = arguments.iter().map(String::len).sum::<usize>() > LONGEST_ARGUMENTS;
    let Some(option) = arguments.iter().rposition(|argument| is_too_long && argument == "-cp") else {
        return Ok((arguments, None));
    };
    let file = new_file()?;
    write_listing_jar(&file, &arguments[option + 1], &launch.working_directory)?;
    arguments[option + 1] = file.display().to_string();
    Ok((arguments, Some(file)))
}

fn quoted(argument: &str) -> String {
    let escaped = argument.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\r', r"\r");
    format!("\"{escaped}\"")
}

/// A jar whose manifest lists the class path, as Surefire writes one.
fn write_listing_jar(jar: &Path, class_path: &str, working_directory: &Path) -> anyhow::Result<()> {
    let url = |entry: PathBuf| {
        let entry = working_directory.join(entry);
        // A folder may not be there yet, since the JVM starts while its tests are compiled.
        let url = if entry.is_file() { Url::from_file_path(&entry) } else { Url::from_directory_path(&entry) };
        url.map_err(|()| anyhow!("{} is not an absolute path", entry.display()))
    };
    let urls: Vec<Url> = env::split_paths(class_path).map(url).try_collect()?;
    let attribute = format!("Class-Path: {}", urls.iter().join(" "));
    let lines = attribute.as_bytes().chunks(MANIFEST_LINE).collect_vec().join(&b"\n "[..]);
    let mut zip = ZipWriter::new(fs::File::create(jar)?);
    zip.start_file("META-INF/MANIFEST.MF", SimpleFileOptions::default())?;
    zip.write_all(&[&b"Manifest-Version: 1.0\n"[..], &lines, b"\n"].concat())?;
    Ok(zip.finish().map(drop)?)
}
