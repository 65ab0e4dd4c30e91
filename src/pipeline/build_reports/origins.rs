//! Traces results of a rewrite back to the original tests.
//!
//! That takes the report of the rewrite that the build ran, which the next job replaces. So the answers are kept.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::modified;
use crate::execute::context::Context;
use crate::model::TestId;
use crate::project::xml::{TestResult, Verdict};
use crate::report::{Report, ReportedName, TestEntry};
use crate::support::files;

/// By the name and time of a test report.
type Traced = BTreeMap<String, Vec<(TestId, Verdict)>>;

pub struct Origins {
    report_folder: PathBuf,
    report: OnceCell<Report>,
    file: PathBuf,
    earlier: Traced,
    traced: Traced,
}

impl Origins {
    pub fn load(context: &Context<'_>) -> Self {
        let file = context.state_folder().join("traced-results.json");
        let earlier = fs::read(&file).ok().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default();
        Self { report_folder: context.report_folder(), report: OnceCell::new(), file, earlier, traced: Traced::new() }
    }

    pub fn store(self) {
        if let Ok(json) = serde_json::to_vec(&self.traced) {
            // Without it, the next job sets these results aside and says so.
            let _ = files::write_file(&self.file, &json);
        }
    }

    pub fn trace(&mut self, file: &Path, results: &[TestResult]) -> anyhow::Result<Vec<(TestId, Verdict)>> {
        if results.is_empty() {
            return Ok(Vec::new());
        }
        let key = format!("{} {:?}", file.display(), modified(file));
        let verdicts = match self.earlier.remove(&key) {
            Some(verdicts) => verdicts,
            None => self.trace_afresh(file, results)?,
        };
        self.traced.insert(key, verdicts.clone());
        Ok(verdicts)
    }

    fn trace_afresh(&self, file: &Path, results: &[TestResult]) -> anyhow::Result<Vec<(TestId, Verdict)>> {
        let report = self.report.get_or_init(|| Report::read(&self.report_folder).ok().flatten().unwrap_or_default());
        let fits = modified(&self.report_folder.join(Report::JSON_FILE)) <= modified(file);
        let mut by_place: BTreeMap<(&str, &str), Vec<&TestEntry>> = BTreeMap::new();
        for test in report
            .tests
            .iter()
            .filter(|test| (&test.class, &test.method) != (&test.now.class, &test.now.method) || test.now.row.is_some())
        {
            by_place.entry((&test.now.class, &test.now.method)).or_default().push(test);
        }
        let mut verdicts = Vec::new();
        for result in results {
            let (id, verdict) = as_named(result);
            let row = row_of(result);
            // An original may share its name with a table, but has no row.
            let is_meant = |tests: &&Vec<&TestEntry>| row.is_some() || tests[0].now.row.is_none();
            let Some(tests) = by_place.get(&(&id.class, &id.method)).filter(is_meant) else {
                verdicts.push((id, verdict));
                continue;
            };
            ensure!(fits, "about an earlier rewrite");
            // A theory has no rows, so its result stands for all its tests.
            let tests = tests.iter().filter(|test| test.now.row.is_none() || report.reported_row(test) == row);
            verdicts
                .extend(tests.map(|test| (TestId { class: test.class.clone(), method: test.method.clone() }, verdict)));
        }
        Ok(verdicts)
    }
}

/// The method that a result names, without its parameters or row.
pub fn as_named(result: &TestResult) -> (TestId, Verdict) {
    let method = result.name.split(['(', '[', '{', ' ']).next().unwrap_or_default();
    (TestId { class: result.class.as_str().into(), method: method.to_owned() }, result.verdict)
}

/// The number that a result gives to its row.
pub fn row_of(result: &TestResult) -> Option<usize> {
    ReportedName::readings(&result.name).iter().find_map(|reading| reading.row)
}
