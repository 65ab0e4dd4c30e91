//! The verdicts in the build's test reports, under the names of the original tests.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use itertools::Itertools;

use super::origins::Origins;
use super::{Changes, modified};
use crate::execute::context::Context;
use crate::execute::schedule::outermost;
use crate::model::TestId;
use crate::project::xml::{TestResult, Verdict, read_test_results};
use crate::support::wording::listed;

#[derive(Default)]
pub struct Results {
    /// Rows of a rewrite that passed are not traced back, since their originals passed in the reruns too.
    pub verdicts: HashMap<TestId, Verdict>,
    /// The top-level classes that the build ran.
    pub classes: HashSet<String>,
    /// There are reports, and none was set aside.
    pub are_current: bool,
}

pub fn files_in(folders: &[PathBuf]) -> Vec<PathBuf> {
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let is_report = |name: &str| name.starts_with("TEST-") && name.ends_with(".xml");
    entries.filter(|entry| is_report(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).sorted().collect()
}

impl Results {
    pub fn read(context: &Context<'_>, files: &[PathBuf], changes: &Changes, remarks: &mut Vec<String>) -> Self {
        let mut all = Self::default();
        let mut origins = Origins::load(context);
        let mut set_aside: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for file in files {
            let written = modified(file);
            let mut problem = changes.why_stale(written).map(str::to_owned);
            if written >= changes.tests {
                let verdicts = read_test_results(file).and_then(|results| {
                    all.classes.extend(results.iter().map(|it| outermost(&it.class)).dedup().map(str::to_owned));
                    let (passed, others): (Vec<_>, _) =
                        with_retries(results).partition(|it| it.verdict == Verdict::Passed);
                    Ok(origins
                        .trace(file, &others)?
                        .into_iter()
                        .chain(passed.iter().map(super::origins::as_named))
                        .collect_vec())
                });
                match verdicts {
                    // Whether a test is flaky outlasts a change to the code that it calls.
                    Ok(verdicts) => {
                        all.add(verdicts.into_iter().filter(|it| problem.is_none() || it.1 == Verdict::Flaky))
                    }
                    Err(error) => problem = Some(format!("{error:#}")),
                }
            }
            if let Some(problem) = problem {
                set_aside.entry(problem).or_default().push(file.file_name().unwrap_or_default().display().to_string());
            }
        }
        origins.store();
        all.are_current = set_aside.is_empty() && !files.is_empty();
        remarks.extend(set_aside.iter().map(|(problem, names)| format!("Set aside {}: {problem}.", listed(names))));
        all
    }

    fn add(&mut self, verdicts: impl Iterator<Item = (TestId, Verdict)>) {
        for (id, verdict) in verdicts {
            self.verdicts.entry(id).and_modify(|worst| *worst = verdict.max(*worst)).or_insert(verdict);
        }
    }
}

/// Gradle lists each attempt of a test on its own, unless it is told to merge them.
fn with_retries(results: Vec<TestResult>) -> impl Iterator<Item = TestResult> {
    let name = |result: &TestResult| (result.class.clone(), result.name.clone());
    let mut failed = HashSet::new();
    results.into_iter().map(move |mut result| {
        match result.verdict {
            Verdict::Failed => _ = failed.insert(name(&result)),
            Verdict::Passed if !failed.is_empty() && failed.contains(&name(&result)) => result.verdict = Verdict::Flaky,
            _ => {}
        }
        result
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pass_after_a_failure_of_the_same_test_is_flaky() {
        let result = |(name, verdict): (&str, _)| TestResult { class: "A".into(), name: name.into(), verdict };
        let attempts = [("m[0]", Verdict::Failed), ("m[1]", Verdict::Passed), ("m[0]", Verdict::Passed)];
        let verdicts = with_retries(attempts.map(result).into()).map(|result| result.verdict).collect_vec();
        assert_eq!(verdicts, [Verdict::Failed, Verdict::Passed, Verdict::Flaky]);
    }
}
