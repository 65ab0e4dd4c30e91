//! Makes all the changes, or none.

use std::fs;
use std::path::Path;

use anyhow::{Context, bail};
use itertools::Itertools;

use super::record::{Entry, Record, State};
use super::store::{FOLDER, PLAN_FILE, RECORD_FILE, Store};
use super::undo::{finish_pending, restore};
use super::{Change, swap};
use crate::model::Failure;
use crate::report::Report;
use crate::support::wording::{count, listed};

/// Replaces the files if each is still the one that was read, and keeps the originals and the report for later.
pub fn apply(root: &Path, changes: &[Change], report: &Report) -> anyhow::Result<Vec<String>> {
    let changes: Vec<&Change> = changes.iter().filter(|change| change.before != change.after).collect();
    if changes.is_empty() {
        return Ok(vec!["Nothing to apply: the sources stay as they are.".to_owned()]);
    }
    let store = Store::lock(root).map_err(nothing_changed)?;
    let mut lines = finish_pending(&store)?;
    let record = Record::new(root, &changes, report);
    refuse_edited(root, &record.files)?;
    refuse_read_only(root, &record.files)?;

    let mut swapped = 0;
    let result = prepare(&store, &record, &changes, report).and_then(|()| {
        // Files may have been saved while the copies were written.
        refuse_edited(root, &record.files)?;
        replace_all(&store, &record, &mut swapped)
    });
    if let Err(error) = result {
        record.files.iter().for_each(|entry| swap::unstage(&root.join(&entry.path)));
        restore(&store, &record.files[..swapped].iter().collect_vec()).map_err(|second| {
            Failure::new(
                format!("Apply failed ({error:#}), and so did putting the originals back ({second:#})."),
                format!("They are safe in {FOLDER}. Remove the obstacle, and the next run of cu2pt restores them."),
            )
        })?;
        store.discard()?;
        return Err(nothing_changed(error));
    }
    lines.push(format!(
        "Changed {}. `cu2pt undo` brings back the originals from {FOLDER}.",
        count(changes.len(), "file")
    ));
    Ok(lines)
}

/// Does all that needs space on the disk, without touching a source.
fn prepare(store: &Store, record: &Record, changes: &[&Change], report: &Report) -> anyhow::Result<()> {
    let pending = store.pending();
    let save = |path: &Path, bytes: &[u8], mode| {
        swap::write_durably(path, bytes, mode).with_context(|| format!("cannot write {}", path.display()))
    };
    // New files and the report hold the originals' text, so they are as private as those.
    let mode = changes.iter().find_map(|change| swap::mode_of(&change.path));
    save(&pending.join(PLAN_FILE), &serde_json::to_vec_pretty(record)?, None)?;
    save(&pending.join(Report::JSON_FILE), &serde_json::to_vec(report)?, mode.clone())?;
    for (entry, change) in record.files.iter().zip(changes) {
        if let Some(bytes) = &change.before {
            save(&entry.original_in(&pending), bytes, swap::mode_of(&change.path))?;
        }
        if let Some(bytes) = &change.after {
            swap::stage(&change.path, bytes, mode.clone())?;
        }
    }
    Ok(())
}

fn replace_all(store: &Store, record: &Record, swapped: &mut usize) -> anyhow::Result<()> {
    let pending = store.pending();
    fs::rename(pending.join(PLAN_FILE), pending.join(RECORD_FILE))
        .with_context(|| format!("cannot write to {}", pending.display()))?;
    swap::sync_folder(&pending);
    for entry in &record.files {
        let path = store.root.join(&entry.path);
        if entry.state(&store.root)? != State::Before {
            bail!("{} changed while the files were being replaced", entry.path.display());
        }
        if entry.after.is_some() {
            swap::swap(&path)?
        } else {
            swap::delete(&path)?
        }
        *swapped += 1;
    }
    let folders = record.files.iter().filter_map(|entry| entry.path.parent()).unique();
    folders.for_each(|folder| swap::sync_folder(&store.root.join(folder)));
    store.commit()
}

fn refuse_edited(root: &Path, entries: &[Entry]) -> anyhow::Result<()> {
    let mut edited = Vec::new();
    for entry in entries {
        if entry.state(root)? != State::Before {
            edited.push(entry.path.display());
        }
    }
    if edited.is_empty() {
        return Ok(());
    }
    let cause = format!("{} changed after cu2pt read the sources.", listed(&edited));
    Err(Failure::new(cause, "Nothing was changed. Run apply again.").into())
}

pub(super) fn refuse_read_only<'a>(root: &Path, entries: impl IntoIterator<Item = &'a Entry>) -> anyhow::Result<()> {
    let is_read_only = |path: &&Path| swap::mode_of(&root.join(path)).is_some_and(|mode| mode.readonly());
    let paths = entries.into_iter().map(|entry| entry.path.as_path());
    let read_only = paths.filter(is_read_only).map(Path::display).collect_vec();
    if read_only.is_empty() {
        return Ok(());
    }
    let cause = format!("Cannot change what is read-only: {}.", listed(&read_only));
    Err(Failure::new(cause, "Nothing was changed. Allow writing, then run the command again.").into())
}

pub(super) fn nothing_changed(error: anyhow::Error) -> anyhow::Error {
    if error.is::<Failure>() {
        return error;
    }
    let next_step = "Nothing was changed. Check the free space and the permissions, then run the command again.";
    Failure::new(format!("The sources could not be replaced: {error:#}."), next_step).into()
}
