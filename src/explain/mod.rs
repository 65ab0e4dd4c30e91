//! `cu2pt explain`: from an old test to its row, and back.

mod answer;
mod reduction;
mod rerun;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use itertools::Itertools;

use crate::apply::{self, Applied};
use crate::model::Failure;
use crate::report::{Meant, OriginalFile, Report};
use crate::support::wording::printable;

/// Looks a name up in the reports of the modules at and below `project`, and answers the lines to print.
/// `report_folder` is for a build that writes its report to an unusual place.
pub fn explain(project: &Path, report_folder: Option<&Path>, name: &str) -> anyhow::Result<Vec<String>> {
    let (mut lines, mut has_reports) = (Vec::new(), false);
    for module in apply::modules_below(project) {
        let given = report_folder.filter(|_| module == project).map(Path::to_owned);
        let builds = given.into_iter().chain(report_folders(&module)).map(|folder| (folder, None));
        let applies = apply::history(&module).into_iter().map(|applied| (applied.folder.clone(), Some(applied)));

        // The build's report counts while its originals are in place. After that, the report of the apply does.
        let mut by_source_set: BTreeMap<Option<String>, (Found<'_>, bool)> = BTreeMap::new();
        for (folder, applied) in builds.chain(applies) {
            let report = match Report::read(&folder) {
                Ok(Some(report)) => report,
                Err(error) if by_source_set.is_empty() => return Err(error),
                _ => continue,
            };
            has_reports = true;
            if by_source_set.get(&report.source_set).is_some_and(|(_, is_current)| *is_current) {
                continue;
            }
            let tests = report.find(name);
            let Some(&first) = tests.first() else { continue };
            let found = Found { project, module: module.clone(), applied, report, tests };
            let is_current = found.applied.is_some() || found.text_of(found.report.original(first).file)?.is_some();
            by_source_set.insert(found.report.source_set.clone(), (found, is_current));
        }
        for (found, _) in by_source_set.into_values() {
            lines.extend((!lines.is_empty()).then(String::new));
            lines.extend(found.answer()?);
        }
    }
    if lines.is_empty() {
        return Err(not_found(project, name, has_reports).into());
    }
    Ok(lines.iter().map(|line| printable(line)).collect())
}

/// Gradle's source sets other than `test` have a folder each.
fn report_folders(module: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let of_gradle = fs::read_dir(module.join("build/reports")).into_iter().flatten().flatten();
    let ours = of_gradle.filter(|entry| entry.file_name().to_string_lossy().starts_with("cu2pt"));
    std::iter::once(module.join("target/cu2pt")).chain(ours.map(|entry| entry.path()).sorted())
}

/// The tests that a name means, in one report.
struct Found<'a> {
    project: &'a Path,
    module: PathBuf,
    applied: Option<Applied>,
    report: Report,
    tests: Vec<Meant>,
}

impl Found<'_> {
    /// The text of an original, from the module or from what apply saved. None if it has changed.
    fn text_of(&self, file: &OriginalFile) -> anyhow::Result<Option<String>> {
        let saved = self.applied.as_ref().map(|applied| applied.original(&file.path)).transpose()?.flatten();
        let text = saved.or_else(|| fs::read(self.module.join(&file.path)).ok()).map(|bytes| self.decode(&bytes));
        Ok(text.filter(|text| OriginalFile::hash_of(text) == file.hash))
    }

    fn decode(&self, bytes: &[u8]) -> String {
        let encoding = Encoding::for_label(self.report.encoding.as_bytes()).unwrap_or(UTF_8);
        encoding.decode_without_bom_handling(bytes).0.into_owned()
    }
}

fn not_found(project: &Path, name: &str, has_reports: bool) -> Failure {
    if has_reports {
        Failure::new(
            format!("No test or row in cu2pt's reports is named {}.", printable(name)),
            "Give an old name such as RegressionTest0#test03, or a row's name as the build printed it, in quotes.",
        )
    } else {
        Failure::new(
            format!("There is no report of cu2pt in {}.", project.display()),
            "Run `cu2pt compress` first. After an apply, explain works in the checkout where apply ran.",
        )
    }
}
