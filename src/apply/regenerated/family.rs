//! Files of one apply that share rows, and what becomes of them when some are regenerated.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::series::{Sources, helped_series, series_of};
use crate::apply::record::{Entry, State};
use crate::apply::{Applied, Change};
use crate::report::Report;
use crate::support::wording::{count, listed, relative};

/// A family of which a generator has replaced some files.
pub struct Broken<'a> {
    replaced: Vec<&'a Entry>,
    others: Vec<&'a Entry>,
    /// Those of the others that still hold tests.
    left: Vec<&'a Entry>,
    fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    /// The build still runs what is left, or a person worked on it, so all the other originals come back.
    Restore,
    /// The new suite class lists nothing of what is left, or the new suite replaces every original.
    Delete,
    /// Someone has edited what is left, so it is theirs.
    Keep,
}

impl<'a> Broken<'a> {
    pub fn find(sources: &Sources, applied: &Applied, family: Vec<&'a Entry>) -> anyhow::Result<Option<Self>> {
        let holders: BTreeSet<&PathBuf> = family.iter().flat_map(|entry| entry.tests.keys()).collect();
        let has_tests = |entry: &Entry| {
            // The helpers of a series are part of its tests.
            !entry.tests.is_empty() || holders.contains(&entry.path) || helped_series(&entry.path).is_some()
        };
        let (fresh, mut others): (Vec<_>, Vec<_>) =
            family.into_iter().partition(|entry| has_tests(entry) && sources.is_fresh(&entry.path));
        let report = if fresh.is_empty() { None } else { Report::read(&applied.folder)? }.unwrap_or_default();
        let mut replaced = Vec::new();
        for entry in fresh {
            if is_still_rewrite(sources, applied, &report, entry)? { others.push(entry) } else { replaced.push(entry) }
        }
        if replaced.is_empty() {
            return Ok(None);
        }
        let left = others.iter().copied().filter(|entry| has_tests(entry) && sources.has(&entry.path)).collect_vec();
        let has_suite = replaced.iter().any(|entry| sources.is_listed(&entry.path));
        let mut is_wanted = false;
        for entry in &left {
            is_wanted |= !has_suite || sources.is_run(&entry.path)?;
        }
        if !left.iter().any(|entry| sources.is_listed(&entry.path)) {
            let other_originals = others.iter().copied().filter(|entry| !entry.tests.is_empty()).collect_vec();
            if other_originals.is_empty() {
                // Every test that the classes left were made from has been written over.
                is_wanted &= !all(&replaced, |path| sources.is_run(path))?;
            } else if has_suite && all(&other_originals, |path| sources.runs_by_itself(path))? {
                // These run again without the old suite class, so the generator's new one can stay.
                others.retain(|entry| has_tests(entry));
            }
        }
        for entry in &others {
            let shows_handwork = |bytes: Vec<u8>| sources.facts.shows_handwork(&sources.root.join(&entry.path), &bytes);
            is_wanted = is_wanted || entry.read_original(&applied.folder)?.is_some_and(shows_handwork);
        }
        let mut broken = Self { replaced, others, left, fate: if is_wanted { Fate::Restore } else { Fate::Delete } };
        let states: Vec<State> = broken.affected().iter().map(|entry| entry.state(sources.root)).try_collect()?;
        if states.contains(&State::Edited) {
            broken.fate = Fate::Keep;
        }
        Ok(Some(broken))
    }

    fn affected(&self) -> &[&'a Entry] {
        match self.fate {
            Fate::Restore => &self.others,
            Fate::Delete => &self.left,
            Fate::Keep => &[],
        }
    }

    pub fn changes(&self, sources: &Sources, applied: &Applied) -> anyhow::Result<Vec<Change>> {
        let change = |entry: &&Entry| {
            Ok(Change {
                path: sources.root.join(&entry.path),
                before: sources.files.get(&*entry.path).map(|bytes| bytes.to_vec()),
                after: if self.fate == Fate::Restore { entry.read_original(&applied.folder)? } else { None },
            })
        };
        self.affected().iter().map(change).filter_ok(|change: &Change| change.before != change.after).collect()
    }

    /// Says what happens, unless the generator replaced exactly the originals.
    pub fn notes(&self, sources: &Sources, applied: &Applied) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.left.is_empty() {
            let left = names(&self.left);
            notes.push(match self.fate {
                Fate::Restore => format!("Apply compresses the originals of {left} afresh, since they shared rows."),
                Fate::Delete => format!("Apply deletes {left}, which the new suite replaces."),
                Fate::Keep => format!("After edits, {left} will stay, and may repeat some of the new tests."),
            });
        }
        let is_gone = |holder: &PathBuf| match self.fate {
            Fate::Restore => false,
            Fate::Delete => true,
            Fate::Keep => !sources.has(holder) || self.replaced.iter().any(|entry| entry.path == *holder),
        };
        let gone = |entry: &Entry| -> usize { entry.tests.iter().filter(|(to, _)| is_gone(to)).map(|(_, n)| n).sum() };
        let origins = self.others.iter().copied().filter(|entry| gone(entry) > 0).collect_vec();
        if !origins.is_empty() {
            notes.push(format!(
                "The new suite lacks {} from {}. To keep them, copy them from {} and list them in the suite class.",
                count(origins.iter().map(|entry| gone(entry)).sum(), "old test"),
                names(&origins),
                relative(sources.root, &applied.folder.join("originals")),
            ));
        }
        if !notes.is_empty() {
            notes.insert(0, format!("A generator has written over {} since the last apply.", names(&self.replaced)));
        }
        notes
    }
}

fn all(entries: &[&Entry], holds: impl Fn(&Path) -> anyhow::Result<bool>) -> anyhow::Result<bool> {
    entries.iter().try_fold(true, |so_far, entry| Ok(so_far && holds(&entry.path)?))
}

/// A rewrite that holds a test as it was written looks generated once its opening comment is removed.
/// It still has most of the lines that the apply added, though.
fn is_still_rewrite(sources: &Sources, applied: &Applied, report: &Report, entry: &Entry) -> anyhow::Result<bool> {
    let lines_of = |bytes: &[u8]| String::from_utf8_lossy(bytes).lines().map(|line| line.trim().to_owned()).collect();
    let file = report.rewritten.iter().find(|file| entry.path == Path::new(&file.path));
    let [original, written, current]: [HashSet<String>; 3] = [
        lines_of(&entry.read_original(&applied.folder)?.unwrap_or_default()),
        lines_of(file.and_then(|file| file.text.as_deref()).unwrap_or_default().as_bytes()),
        lines_of(sources.files[&*entry.path]),
    ];
    let added = written.difference(&original).collect_vec();
    Ok(2 * added.iter().filter(|line| current.contains(**line)).count() > added.len())
}

/// Joins the files of one series, and the series between which rows moved.
pub fn families(entries: &[Entry]) -> Vec<Vec<&Entry>> {
    let mut families: Vec<(BTreeSet<PathBuf>, Vec<&Entry>)> = Vec::new();
    for entry in entries {
        let mut series: BTreeSet<PathBuf> = entry
            .tests
            .keys()
            .chain([&entry.path])
            .map(|path| series_of(path))
            .chain(helped_series(&entry.path))
            .collect();
        let mut members = Vec::new();
        for (more_series, more) in families.extract_if(.., |(other, _)| !other.is_disjoint(&series)).collect_vec() {
            series.extend(more_series);
            members.extend(more);
        }
        members.push(entry);
        families.push((series, members));
    }
    families.into_iter().map(|(_, members)| members).collect()
}

fn names(entries: &[&Entry]) -> String {
    listed(&entries.iter().map(|entry| entry.path.file_name().unwrap_or_default().display()).collect_vec())
}
