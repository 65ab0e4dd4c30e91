//! The stages that need a JDK, from sources to a verified rewrite and its report.

use std::path::Path;

use super::build_reports::BuildReports;
use super::compile::Earlier;
use super::confirm::{Confirm, Confirmation};
use super::goals::baseline::Baseline;
use super::outcome::Outcome;
use super::rerun::classify::Findings;
use super::rerun::shared_state::SharedState;
use super::rerun::stability::Stability;
use super::rerun::{Reruns, Runs, fast_throw, polluters};
use super::verify::{Originals, Verifier};
use super::{Rewriter, compile, confirm, goals, limits, reduce, report};
use crate::execute::context::Context;
use crate::execute::sources::Sources;
use crate::model::Names;
use crate::rewrite::{Evidence, Note, Suite};
use crate::support::files;

/// `kept` is the folder in which compiled tests stay from job to job.
pub fn compress(
    context: &Context<'_>,
    sources: &Sources,
    reports: &BuildReports,
    kept: Option<&Path>,
    rewriter: Rewriter<'_>,
) -> anyhow::Result<Outcome> {
    let scratch = context.state_folder().join("work");
    // A job that was killed may have left it.
    files::remove(&scratch)?;
    std::fs::create_dir_all(&scratch)?;
    let outcome = compile::with_suite(context, sources, reports, &scratch, Earlier::Job(kept), |work, verifier| {
        if context.job.options.reduces() {
            reduce::reduce_and_compress(&work, verifier, rewriter)
        } else {
            work.run(verifier, rewriter, &confirm::confirm)
        }
    });
    files::remove(&scratch).unwrap_or_else(|error| context.detail(format!("{} stays: {error}", scratch.display())));
    outcome
}

/// A suite that is parsed and compiled.
pub(super) struct Work<'a> {
    pub suite: &'a Suite,
    pub baseline: Baseline,
    pub reports: &'a BuildReports,
    pub notes: Vec<Note>,
    /// What was found out about these tests before the suite was reduced to them.
    pub known: Option<&'a Findings>,
}

impl Work<'_> {
    pub fn run(
        &self,
        verifier: &Verifier<'_>,
        rewriter: Rewriter<'_>,
        confirm: Confirm<'_>,
    ) -> anyhow::Result<Outcome> {
        let Verifier { executor, tests, compiled, test_classes, schedule, selection, .. } = *verifier;
        let context = executor.context;
        let rewrite = |evidence: &Evidence| context.time("rewrite", || rewriter(self.suite, evidence, selection));
        // Most suites are steady, so the rewrite is tried while the last reruns confirm that.
        let try_early = |runs: &Runs<'_>| {
            let (findings, _) = self.classify(verifier, runs);
            let steady = findings.victims.is_empty() && runs.iter().all(|(_, run)| !run.lacks_probes);
            let rewrite = steady.then(|| rewrite(&findings.evidence)).filter(|rewrite| !rewrite.files.is_empty());
            rewrite.map(|rewrite| Ok((findings.evidence, verifier.attempt(rewrite, compiled)?))).transpose()
        };
        let (mut reruns, early) =
            context.stage("rerun", || Reruns::run(executor, test_classes, schedule, tests, try_early))?;
        let (mut findings, stability) = self.classify(verifier, &reruns.view());
        // The others have said all that they can, and take much memory.
        reruns.runs.truncate(1);
        let reference = &reruns.runs[0].1;
        let verify = |findings: &mut Findings, early| {
            verifier.verify(Originals { reruns: &reruns, findings, stability: stability.clone() }, &rewrite, early)
        };
        let mut verified = context.stage("verify", || {
            polluters::pin(executor, test_classes, reference, tests, &mut findings)?;
            verify(&mut findings, early)
        })?;
        let verify = &|findings: &mut Findings| verify(findings, None);
        let witness =
            confirm(Confirmation { verifier, reference, verified: &mut verified, findings: &mut findings, verify })?;
        let read = report::Read {
            notes: &self.notes,
            clones_out_of_scope: self.suite.clones_out_of_scope(),
            baseline: &self.baseline,
        };
        let compressed =
            context.stage("report", || report::write(verifier, read, reference, &findings, verified, witness))?;
        Ok(Outcome::Compressed(Box::new(compressed)))
    }

    fn classify(&self, verifier: &Verifier<'_>, runs: &Runs<'_>) -> (Findings, Stability) {
        let shares_jvm = verifier.schedule.shares_jvm_with_other_tests();
        self.classify_with(verifier, runs, |state, findings| {
            findings.hold_for_shared_state(state, runs, verifier.tests, shares_jvm)
        })
    }

    /// `hold` says which tests their shared state restricts.
    pub fn classify_with(
        &self,
        verifier: &Verifier<'_>,
        runs: &Runs<'_>,
        hold: impl FnOnce(SharedState, &mut Findings),
    ) -> (Findings, Stability) {
        let mut findings = Findings::of(verifier.executor, runs, verifier.tests);
        self.known.iter().for_each(|known| findings.inherit(known));
        self.reports.compare_with_reruns(verifier.executor, verifier.javac, runs, verifier.tests, &mut findings);
        limits::hold(verifier.executor.context.job, verifier.schedule, verifier.tests, &mut findings);
        hold(SharedState::of(verifier.executor, runs), &mut findings);
        let stability =
            Stability::of(runs, &|id| verifier.in_scope.contains_key(id) && verifier.is_reliable(id, &findings));
        findings.evidence.records = stability.records.of_tests(verifier.tests);
        fast_throw::hold(&verifier.selection.project().test_jvm, verifier.tests, &mut findings);
        if verifier.executor.context.job.options.names != Names::Keep {
            let table = verifier.executor.probes.lock().unwrap();
            findings.evidence.goals = goals::of_tests(verifier.tests, runs[0].1, &stability, &table, &self.baseline);
        }
        (findings, stability)
    }
}
