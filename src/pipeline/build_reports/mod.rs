//! What the build's own reports say about the tests, which it ran in their real surroundings.

mod missed_lines;
mod origins;
mod results;

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use itertools::Itertools;
use walkdir::WalkDir;

pub use self::origins::{as_named, row_of};
use self::results::Results;
use super::rerun::Runs;
use super::rerun::classify::Findings;
use crate::execute::compile::Javac;
use crate::execute::context::Context;
use crate::execute::executor::{Executor, Run};
use crate::execute::sources::Sources;
use crate::jvm;
use crate::model::{Action, TestId, outermost};
use crate::project::xml::{CoverageReport, Verdict, read_jacoco, result_files};
use crate::report::{Cause, Reason};
use crate::rewrite::{Restriction, Test};

#[derive(Default)]
pub struct BuildReports {
    results: Results,
    /// Only if it is current.
    coverage: Option<CoverageReport>,
    /// Whether the coverage comes from the run that the results describe.
    is_one_run: bool,
    /// For the summary: the project's coverage, and what was set aside.
    pub remarks: Vec<String>,
}

/// When the tests, and the code that they call, last changed. A report from before says little about them.
struct Changes {
    tests: Option<SystemTime>,
    code: Option<SystemTime>,
}

impl Changes {
    fn why_stale(&self, written: Option<SystemTime>) -> Option<&'static str> {
        let reasons = [(self.tests, "older than the test sources"), (self.code, "older than the code under test")];
        reasons.into_iter().find(|&(changed, _)| written < changed).map(|(_, reason)| reason)
    }
}

impl BuildReports {
    /// A report that cannot be used is never an error.
    pub fn read(context: &Context<'_>, sources: &Sources) -> Self {
        let project = &context.job.project;
        let result_files = result_files(&project.test_reports);
        let coverage_file = project.coverage_report.as_deref().filter(|file| file.exists());
        let mut reports = Self::default();
        if result_files.is_empty() && coverage_file.is_none() {
            return reports;
        }
        let code = project.test_jvm.classpath.iter().flat_map(WalkDir::new).flatten().map(|entry| entry.into_path());
        let code = code.filter(|file| file.extension().is_some_and(|ending| ending == "class" || ending == "jar"));
        let tests = sources.files.iter().chain(&sources.inputs).map(|file| sources.path_of(file.root, &file.path));
        let changes = Changes {
            tests: tests.filter_map(|file| modified(&file)).max(),
            code: code.filter_map(|file| modified(&file)).max(),
        };
        reports.results = Results::read(context, &result_files, &changes, &mut reports.remarks);
        if let Some(file) = coverage_file {
            reports.read_coverage(context, file, &changes);
            reports.is_one_run =
                reports.results.are_current && result_files.iter().all(|it| modified(it) <= modified(file));
        }
        reports
    }

    fn read_coverage(&mut self, context: &Context<'_>, file: &Path, changes: &Changes) {
        let report = match changes.why_stale(modified(file)) {
            Some(reason) => Err(reason.to_owned()),
            None => read_jacoco(file).map_err(|error| format!("{error:#}")),
        };
        let name = context.shown(file);
        self.remarks.push(match &report {
            Ok(report) => format!("The whole project covers {}, by {name}.", report.total),
            Err(reason) => format!("Set aside {name}: {reason}."),
        });
        self.coverage = report.ok();
    }

    /// What a cached result must have known. A regression must not make each build compress again, so there only
    /// flaky tests count.
    pub fn fingerprint(&self, action: Action) -> Vec<(&TestId, Verdict)> {
        let counts = |verdict| verdict == Verdict::Flaky || (verdict == Verdict::Failed && action != Action::Automatic);
        self.results.verdicts.iter().map(|(id, &verdict)| (id, verdict)).filter(|it| counts(it.1)).sorted().collect()
    }

    /// The existing suite's coverage, for names. A report that includes the tests in scope would leave them no gain.
    pub fn coverage_of_others(&self, tests: &[Test]) -> Option<&CoverageReport> {
        let in_scope = classes_of(tests);
        let only_others = self.results.classes.iter().all(|class| !in_scope.contains(&**class));
        self.coverage.as_ref().filter(|_| self.is_one_run && only_others)
    }

    /// Keeps as written each test that behaves otherwise in the build than in the reruns.
    pub fn compare_with_reruns(
        &self,
        executor: &Executor<'_>,
        javac: &Javac<'_>,
        runs: &Runs<'_>,
        tests: &[Test],
        findings: &mut Findings,
    ) {
        for id in tests.iter().map(|test| &test.id) {
            match (self.results.verdicts.get(id), verdict_in(runs[0].1, id)) {
                (Some(Verdict::Flaky), _) => {
                    let detail = "failed, then passed, in the build's report".to_owned();
                    findings.mark_flaky(id, detail, executor.context.job.options.flaky);
                }
                (Some(&theirs), Some(ours)) if theirs != ours => {
                    let cause =
                        Cause::new(Reason::DiffersInBuild, format!("{theirs} in the build, and {ours} in the reruns"));
                    findings.restrict(id, Restriction::AsWritten, cause.clone());
                    let present = findings.causes.entry(id.clone()).or_insert_with(|| cause.clone());
                    if matches!(present.reason, Reason::Failing | Reason::Skipped) {
                        *present = cause;
                    }
                }
                _ => {}
            }
        }
        // The rewrite may have classes of its own, so any class that no other file declares counts as generated.
        let with_tests: HashSet<usize> = tests.iter().map(|test| test.file).collect();
        let others = javac.sources.decoded.iter().enumerate().filter(|(index, _)| !with_tests.contains(index));
        let others: HashSet<&str> =
            others.filter_map(|(_, file)| Path::new(&file.path).file_stem()?.to_str()).collect();
        let only_generated =
            !self.results.classes.iter().any(|class| others.contains(class.rsplit('.').next().unwrap_or(class)));
        if let Some(report) = self.coverage.as_ref().filter(|_| self.is_one_run && only_generated)
            && let Err(error) = missed_lines::hold(report, executor, javac.tools, runs, tests, findings)
        {
            executor.context.warn(format!("The build's coverage report could not be compared: {error:#}."));
        }
    }
}

fn classes_of(tests: &[Test]) -> HashSet<&str> {
    tests.iter().map(|test| outermost(&test.id.class)).collect()
}

pub fn verdict_in(run: &Run, id: &TestId) -> Option<Verdict> {
    let verdicts = run.executions(id).iter().map(|execution| match execution.verdict {
        jvm::Verdict::Passed => Verdict::Passed,
        jvm::Verdict::Skipped => Verdict::Skipped,
        _ => Verdict::Failed,
    });
    verdicts.max()
}

fn modified(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).and_then(|file| file.modified()).ok()
}
