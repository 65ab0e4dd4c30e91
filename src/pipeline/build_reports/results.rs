//! The verdicts in the build's test reports, under the names of the original tests.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use itertools::Itertools;

use super::origins::Origins;
use super::{Changes, modified};
use crate::execute::context::Context;
use crate::model::{TestId, outermost};
use crate::project::xml::{Verdict, read_test_results, with_retries};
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
