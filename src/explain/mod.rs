//! `cu2pt explain`: from an old test to its row, and back.

mod answer;
mod rerun;

use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use itertools::Itertools;

use crate::apply::{self, Applied};
use crate::model::Failure;
use crate::report::{OriginalFile, Report, TestEntry};
use crate::support::wording::printable;

const REPORT_FOLDERS: [&str; 2] = ["target/cu2pt", "build/reports/cu2pt"];

/// Looks a name up in the reports of the modules at and below `project`, and answers the lines to print.
/// `report_folder` is for a build that writes its report to an unusual place.
pub fn explain(project: &Path, report_folder: Option<&Path>, name: &str) -> anyhow::Result<Vec<String>> {
    let (mut lines, mut has_reports) = (Vec::new(), false);
    for module in apply::modules_below(project) {
        let mut folders = REPORT_FOLDERS.iter().map(|folder| module.join(folder)).collect_vec();
        folders.splice(..0, report_folder.filter(|_| module == project).map(Path::to_owned));
        let builds = folders.into_iter().map(|folder| (folder, None));
        let applies = apply::history(&module).into_iter().map(|applied| (applied.folder.clone(), Some(applied)));

        // The build's report counts while its originals are in place. After that, the report of the apply does.
        let mut best = None;
        for (folder, applied) in builds.chain(applies) {
            let Some(report) = Report::read(&folder)? else { continue };
            has_reports = true;
            let tests = report.find(name);
            let Some(&first) = tests.first() else { continue };
            let found = Found { project, module: module.clone(), applied, report, tests };
            let is_current = found.applied.is_some() || found.original(&found.report.tests[first])?.is_some();
            best = Some(found);
            if is_current {
                break;
            }
        }
        if let Some(found) = best {
            lines.extend((!lines.is_empty()).then(String::new));
            lines.extend(found.answer()?);
        }
    }
    if lines.is_empty() {
        return Err(not_found(project, name, has_reports).into());
    }
    Ok(lines.iter().map(|line| printable(line)).collect())
}

/// The tests that a name means, in one report.
struct Found<'a> {
    project: &'a Path,
    module: PathBuf,
    applied: Option<Applied>,
    report: Report,
    tests: Vec<usize>,
}

impl Found<'_> {
    /// The text of the file that held a test, from the module or from what apply saved.
    fn original(&self, test: &TestEntry) -> anyhow::Result<Option<String>> {
        let file = &self.report.originals[test.file];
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
