//! The output folder: all the test sources, with the rewrite in place of the originals.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context as _;
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::execute::context::Context;
use crate::execute::sources::{File, Sources};
use crate::model::Failure;
use crate::support::files::{holds, remove};
use crate::support::wording::relative;

/// Tells a folder that may be replaced from one that holds somebody's files.
const MARKER: &str = ".cu2pt-output";
const MARKER_TEXT: &str = "cu2pt replaces this whole folder on each run.\n";

/// Refuses an output folder whose replacement could destroy anything.
pub fn check_destination(context: &Context<'_>) -> anyhow::Result<()> {
    if !context.writes_output() {
        return Ok(());
    }
    let (project, output) = (&context.job.project, context.output_folder());
    let refuse = |problem: &str| {
        let cause = format!("The output folder {} {problem}.", output.display());
        Err(Failure::new(cause, "Choose a new or empty folder outside the sources: cu2pt replaces all of it.").into())
    };
    let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let is_ours = output == context.default_output_folder() || output.join(MARKER).is_file();
    let mut roots = project.test_source_roots.iter().chain(&context.job.options.inputs);
    if roots.any(|root| {
        if *root == output { !is_ours } else { real(root).starts_with(real(&output)) || output.starts_with(root) }
    }) {
        return refuse("overlaps a folder of tests");
    }
    if context.state_folder().starts_with(&output) {
        return refuse("holds the build folder");
    }
    if !is_ours && WalkDir::new(&output).into_iter().flatten().any(|entry| !entry.path().is_dir()) {
        return refuse("holds files that cu2pt did not write");
    }
    Ok(())
}

/// Leaves a file that is already right untouched, so that the build does not compile it again.
pub fn write_to(output: &Path, sources: &Sources, files: Vec<File>) -> anyhow::Result<()> {
    let mut wanted = BTreeMap::from([(MARKER.to_owned(), Arc::from(MARKER_TEXT.as_bytes()))]);
    let mut add = |root: usize, path: String, bytes| {
        // Two folders may each hold, say, a package-info.java. The compiler does not mind where a file lies.
        let path = if wanted.contains_key(&path) { format!("root-{root}/{path}") } else { path };
        wanted.insert(path, bytes);
    };
    files.into_iter().for_each(|file| add(file.root, file.path, file.bytes));
    for (root, path) in &sources.resources {
        add(*root, path.clone(), fs::read(sources.path_of(*root, path))?.into());
    }
    replace(output, &wanted).with_context(|| format!("cannot write {}", output.display()))
}

fn replace(output: &Path, wanted: &BTreeMap<String, Arc<[u8]>>) -> anyhow::Result<()> {
    let files = Vec::from_iter(wanted);
    let current: Vec<bool> = files.par_iter().map(|(path, bytes)| holds(&output.join(path), bytes)).collect();
    let mut present = WalkDir::new(output).into_iter().flatten().filter(|entry| !entry.path().is_dir());
    if !current.contains(&false) && present.all(|entry| wanted.contains_key(&relative(output, entry.path()))) {
        return Ok(());
    }
    let next = sibling(output, "new");
    remove(&next)?;
    for ((path, bytes), is_current) in files.into_iter().zip(current) {
        let file = next.join(path);
        fs::create_dir_all(file.parent().context("a file has a folder")?)?;
        if !is_current || fs::hard_link(output.join(path), &file).is_err() {
            fs::write(file, bytes)?;
        }
    }
    discard_folder(output)?;
    Ok(fs::rename(next, output)?)
}

/// A build must never pick up the rewrite of earlier sources.
pub fn discard(context: &Context<'_>) -> anyhow::Result<()> {
    let output = context.output_folder();
    let discarded = remove(&sibling(&output, "new")).and_then(|()| discard_folder(&output));
    discarded.with_context(|| format!("cannot remove the stale output in {}", output.display()))
}

/// The folder goes in one step, so that no build sees part of it.
fn discard_folder(output: &Path) -> std::io::Result<()> {
    let old = sibling(output, "old");
    remove(&old)?;
    if output.exists() {
        fs::rename(output, &old)?;
    }
    remove(&old)
}

fn sibling(output: &Path, suffix: &str) -> PathBuf {
    output.with_file_name(format!(".{}.cu2pt-{suffix}", output.file_name().unwrap_or_default().display()))
}
