//! Brings the originals back: on request, and after an apply or undo that was cut short.

use std::fs;
use std::path::Path;

use anyhow::Context;
use itertools::Itertools;

use super::record::{Entry, Record, State};
use super::replace::{nothing_changed, refuse_read_only};
use super::store::{self, PLAN_FILE, RECORD_FILE, Store};
use super::swap;
use crate::model::Failure;
use crate::support::wording::{count, listed, relative};

/// Takes back the last apply of the module, or else of each module below the folder.
pub fn undo(folder: &Path) -> anyhow::Result<Vec<String>> {
    let modules = store::modules_with_history(folder);
    if modules.is_empty() {
        let cause = format!("There is no apply to undo in {}.", folder.display());
        return Err(
            Failure::new(cause, "Undo works in the checkout where apply ran. Elsewhere, use version control.").into()
        );
    }
    let stores: Vec<Store> = modules.iter().map(|module| Store::lock(module).map_err(nothing_changed)).try_collect()?;
    let mut lines = Vec::new();
    let mut to_undo = Vec::new();
    for store in &stores {
        // Finishing an interrupted change is the step back that was asked for, so it is not followed by another.
        let was_cut_short = store.pending().exists();
        lines.extend(finish_pending(store)?);
        if let Some(last) = store::history(&store.root).into_iter().next().filter(|_| !was_cut_short) {
            let record = last.record()?;
            refuse_read_only(&store.root, still_applied(store, &last.folder, &record)?)?;
            to_undo.push((store, last, record));
        }
    }
    for (store, last, record) in to_undo {
        undo_one(store, &last.folder, &record)?;
        let place = if store.root == folder { String::new() } else { format!(" in {}", relative(folder, &store.root)) };
        lines.push(format!("Restored {}{place}.", count(record.files.len(), "file")));
    }
    Ok(lines)
}

/// For a build that asks each of its modules in turn.
pub fn undo_in_module(root: &Path) -> anyhow::Result<Vec<String>> {
    let has_history = store::pending(root).exists() || !store::history(root).is_empty();
    if has_history { undo(root) } else { Ok(vec!["There is no apply to undo in this module.".to_owned()]) }
}

/// Finishes taking back an apply or undo that was cut short. Every job calls this before it reads a source.
pub fn recover(root: &Path) -> anyhow::Result<Vec<String>> {
    if store::pending(root).exists() { finish_pending(&Store::lock(root)?) } else { Ok(Vec::new()) }
}

pub(super) fn finish_pending(store: &Store) -> anyhow::Result<Vec<String>> {
    let pending = store.pending();
    if !pending.exists() {
        return Ok(Vec::new());
    }
    let unstage = |record: &Record| record.files.iter().for_each(|entry| swap::unstage(&store.root.join(&entry.path)));
    if pending.join(RECORD_FILE).exists() {
        let record = Record::read(&pending.join(RECORD_FILE))?;
        unstage(&record);
        restore(store, &still_applied(store, &pending, &record)?).map_err(|error| cannot_finish(&pending, error))?;
    } else if let Ok(plan) = Record::read(&pending.join(PLAN_FILE)) {
        unstage(&plan);
    }
    store.discard()?;
    Ok(vec!["An apply or undo was cut short. The sources are back as they were before that apply.".to_owned()])
}

fn undo_one(store: &Store, folder: &Path, record: &Record) -> anyhow::Result<()> {
    let entries = still_applied(store, folder, record)?;
    let pending = store.pending();
    fs::rename(folder, &pending)
        .with_context(|| format!("cannot move {}", folder.display()))
        .map_err(nothing_changed)?;
    if let Err(error) = stage_originals(store, &entries) {
        store.commit()?;
        return Err(nothing_changed(error));
    }
    swap_originals(store, &entries).map_err(|error| cannot_finish(&pending, error))?;
    store.discard()
}

/// The files to restore. One that was edited may hold rows of the others, so then none can be restored safely.
fn still_applied<'a>(store: &Store, folder: &Path, record: &'a Record) -> anyhow::Result<Vec<&'a Entry>> {
    let (mut applied, mut edited) = (Vec::new(), Vec::new());
    for entry in &record.files {
        match entry.state(&store.root)? {
            State::Before => {}
            State::After => applied.push(entry),
            State::Edited => edited.push(entry.path.display()),
        }
    }
    if edited.is_empty() {
        return Ok(applied);
    }
    let folder = folder.display();
    Err(Failure::new(
        format!("{} changed after apply, and restoring the originals would overwrite that.", listed(&edited)),
        format!(
            "Nothing was changed. Save your edits elsewhere, replace each such file with its original from {folder} \
             (or delete it, if it has none there), and run the command again. If the sources are already as you want \
             them, delete that folder instead."
        ),
    )
    .into())
}

/// Restores these files of the pending change.
pub(super) fn restore(store: &Store, entries: &[&Entry]) -> anyhow::Result<()> {
    stage_originals(store, entries)?;
    swap_originals(store, entries)
}

fn stage_originals(store: &Store, entries: &[&Entry]) -> anyhow::Result<()> {
    let pending = store.pending();
    let staged = entries.iter().try_for_each(|entry| match entry.read_original(&pending)? {
        Some(bytes) => swap::stage(&store.root.join(&entry.path), &bytes, swap::mode_of(&entry.original_in(&pending))),
        None => Ok(()),
    });
    staged.inspect_err(|_| entries.iter().for_each(|entry| swap::unstage(&store.root.join(&entry.path))))
}

fn swap_originals(store: &Store, entries: &[&Entry]) -> anyhow::Result<()> {
    for entry in entries {
        let path = store.root.join(&entry.path);
        match (&entry.before, &entry.after, &entry.link) {
            (None, ..) => swap::delete(&path)?,
            (_, None, Some(target)) if still_holds_original(&path, target, entry, store)? => {
                swap::unstage(&path);
                symlink::symlink_file(target, &path).with_context(|| format!("cannot link {}", path.display()))?;
            }
            _ => swap::swap(&path)?,
        }
    }
    Ok(())
}

/// A deleted link comes back as a link, unless its target has changed since.
fn still_holds_original(link: &Path, target: &Path, entry: &Entry, store: &Store) -> anyhow::Result<bool> {
    Ok(fs::read(link.with_file_name("").join(target)).ok() == entry.read_original(&store.pending())?)
}

fn cannot_finish(pending: &Path, error: anyhow::Error) -> anyhow::Error {
    if error.is::<Failure>() {
        return error;
    }
    Failure::new(
        format!("The originals could not all be put back: {error:#}."),
        format!(
            "They are safe in {}. Remove the obstacle, and the next run of cu2pt restores them.",
            pending.display()
        ),
    )
    .into()
}
