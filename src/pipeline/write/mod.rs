//! The last stage: does with a verified rewrite what the caller asked for, and words the summary.

pub mod nothing;
pub mod output_folder;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::Context as _;

use super::outcome::{Compressed, Outcome};
use crate::apply::{self, Change, Regeneration};
use crate::execute::context::Context;
use crate::execute::sources::{File, Sources};
use crate::jvm;
use crate::model::{Action, Failure, Finished, outermost};
use crate::report::Report;
use crate::support::files;

const PATCH_FILE: &str = "apply.patch";

pub fn finish(
    context: &Context<'_>,
    sources: &Sources,
    regeneration: &Regeneration,
    remarks: Vec<String>,
    outcome: Outcome,
) -> anyhow::Result<Finished> {
    let Compressed { changes, mut summary, warnings, report, .. } = match outcome {
        Outcome::Compressed(compressed) => *compressed,
        Outcome::NoTests { notes, clones_out_of_scope } => {
            return Ok(nothing::without_tests(&notes, clones_out_of_scope));
        }
    };
    jvm::check(context.cancel)?;
    warnings.into_iter().for_each(|warning| context.warn(warning));
    let (job, files) = (context.job, sources.with_changes(&changes));
    let mut finished = Finished::default();
    let mut places = Vec::new();
    context.stage("write", || -> anyhow::Result<()> {
        match job.action {
            Action::Compress | Action::Automatic if changes.is_empty() && sources.inputs.is_empty() => {}
            Action::Compress | Action::Automatic => {
                output_folder::write_to(&context.output_folder(), sources, files)?;
                finished.rewritten = true;
                places.push(("Output", context.shown(&context.output_folder())));
            }
            Action::Apply => {
                let mut report = report.context("apply never takes a cached result")?;
                let changes = changes_to_sources(context, sources, files)?;
                move_inputs(context, sources, &mut report)?;
                finished.lines = regeneration.apply(&job.project.root, &changes, &report)?;
                if let Some(change) = changes.iter().find(|it| it.after.is_some() && it.path.starts_with(&job.project.build_directory)) {
                    context.warn(format!(
                        "{} lies in the build folder, so a clean build loses its rewrite. Use the automatic phase for tests that the build makes.",
                        context.shown(&change.path)
                    ));
                }
                remove_stale_classes(context, sources, &changes);
                files::remove(&context.default_output_folder())?;
            }
            Action::Undo => {}
            Action::DryRun => {
                let path = context.report_folder().join(PATCH_FILE);
                files::write_file(
                    &path,
                    &apply::patch(
                        &job.project.root,
                        &regeneration.followed_by(&changes_to_sources(context, sources, files)?),
                    ),
                )?;
                places.push(("Patch", context.shown(&path)));
            }
            Action::Check => {
                let changes = regeneration.followed_by(&changes_to_sources(context, sources, files)?);
                finished.changes_pending = !changes.is_empty();
                finished.lines = apply::check_lines(job, &changes);
            }
        }
        Ok(())
    })?;
    summary.remarks.extend(remarks.into_iter().chain(regeneration.notes.iter().cloned()));
    (summary.seconds, summary.stages) = (context.seconds(), context.stages());
    places.push(("Report", context.shown(&Report::restate(&context.report_folder(), &summary)?)));
    finished.lines.splice(0..0, summary.lines(&places));
    finished.summary = serde_json::to_value(&summary)?;
    Ok(finished)
}

/// Inputs move into the test sources, where the build runs them without cu2pt, and where a second pass finds them once.
fn changes_to_sources(context: &Context<'_>, sources: &Sources, files: Vec<File>) -> anyhow::Result<Vec<Change>> {
    let is_input = |file: &File| file.root >= sources.first_input;
    let mut changes: BTreeMap<PathBuf, [Option<&[u8]>; 2]> = BTreeMap::new();
    for file in sources.files.iter().filter(|file| !is_input(file)).chain(&sources.inputs) {
        changes.entry(sources.path_of(file.root, &file.path)).or_default()[0] = Some(&file.bytes);
    }
    for file in &files {
        let root = if is_input(file) { home_of_inputs(context, sources)? } else { file.root };
        let path = sources.path_of(root, &file.path);
        if changes.entry(path.clone()).or_default()[1].replace(&file.bytes).is_some() {
            let cause = format!("Two files would be written to {}.", context.shown(&path));
            return Err(Failure::new(cause, "Rename the one among the inputs.").into());
        }
    }
    let changed = changes.into_iter().filter(|(_, [before, after])| before != after);
    Ok(changed
        .map(|(path, [before, after])| Change { path, before: before.map(Vec::from), after: after.map(Vec::from) })
        .collect())
}

/// `explain` must name the files where apply puts them.
fn move_inputs(context: &Context<'_>, sources: &Sources, report: &mut Report) -> Result<(), Failure> {
    for file in &mut report.rewritten {
        let key = sources.key_of(&context.job.project.root.join(&file.path));
        if let Some((_, path)) = key.filter(|&(root, _)| root >= sources.first_input) {
            file.path = context.shown(&sources.path_of(home_of_inputs(context, sources)?, &path));
        }
    }
    Ok(())
}

fn home_of_inputs(context: &Context<'_>, sources: &Sources) -> Result<usize, Failure> {
    let survives_clean = |root: &PathBuf| !root.starts_with(&context.job.project.build_directory);
    sources.roots[..sources.first_input].iter().position(survives_clean).ok_or_else(|| {
        Failure::new("The build has no test source folder to move the inputs into.", "Add one, such as src/test/java.")
    })
}

/// Maven may keep the classes of a source that is gone, and would then run its tests beside their rewrite.
fn remove_stale_classes(context: &Context<'_>, sources: &Sources, changes: &[Change]) {
    let Some(classes) = &context.job.project.compiler.output_directory else { return };
    for (_, path) in changes.iter().filter(|it| it.after.is_none()).filter_map(|change| sources.key_of(&change.path)) {
        let class = classes.join(path).with_extension("");
        let siblings = class.parent().and_then(|folder| std::fs::read_dir(folder).ok()).into_iter().flatten().flatten();
        for file in siblings.map(|entry| entry.path()).filter(|file| file.extension().is_some_and(|it| it == "class")) {
            if file.file_stem().and_then(|stem| stem.to_str()).map(outermost).map(OsStr::new) == class.file_name() {
                // A class that stays is the build's to report.
                let _ = std::fs::remove_file(file);
            }
        }
    }
}
