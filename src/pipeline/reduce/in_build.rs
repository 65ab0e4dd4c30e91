//! Has the user's own build confirm a reduction.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Instant;

use itertools::Itertools;

use super::{Change, Whole};
use crate::execute::executor::Run;
use crate::model::{Failure, TestId};
use crate::pipeline::build_reports::{as_named, verdict_in};
use crate::pipeline::confirm::{self, Confirmation};
use crate::pipeline::limits;
use crate::pipeline::rerun::classify::Findings;
use crate::pipeline::verify::Verifier;
use crate::project::describe::TrialEnd;
use crate::project::xml::{TestResult, with_retries};
use crate::report::{Cause, Reason};
use crate::rewrite::Restriction;
use crate::support::wording::count;

/// Confirms the rewrite of a reduced suite. It notes the tests that depend on order, or do otherwise in the build.
pub struct Witness<'a> {
    /// About the whole suite.
    known: &'a Findings,
    doubts: Mutex<Vec<(TestId, Cause)>>,
}

impl<'a> Witness<'a> {
    pub fn new(known: &'a Findings) -> Self {
        Self { known, doubts: Mutex::default() }
    }

    /// One build is enough if it reports just what the reruns did.
    pub fn confirm(&self, confirmation: Confirmation<'_>) -> anyhow::Result<Option<String>> {
        let context = confirmation.verifier.executor.context;
        let Findings { victims, causes, .. } = &*confirmation.findings;
        let victims = victims.iter().filter_map(|id| Some((id.clone(), causes.get(id)?.clone())));
        self.doubts.lock().unwrap().extend(victims);
        if !limits::asks_the_build(context.job) {
            return Ok(None);
        }
        let results = context.stage(confirm::STAGE, || self.ask(confirmation))?;
        Ok(Some(format!("It ran the reduced suite, and reported {} as expected.", count(results, "outcome"))))
    }

    /// Answers how many results the build has reported.
    fn ask(&self, confirmation: Confirmation<'_>) -> anyhow::Result<usize> {
        let Confirmation { verifier, reference, .. } = confirmation;
        let limit = confirm::time_for_originals(verifier.executor.context);
        if !confirmation.verified.changes.is_empty()
            && let (end, None) = confirmation.try_rewrite(&as_the_build_would_report(verifier, reference), limit)?
        {
            return Ok(end.results.len());
        }
        let start = Instant::now();
        let as_reduced = confirm::run_originals(verifier)?;
        let mut doubts = differences(verifier, reference, &as_reduced);
        doubts.retain(|(id, _)| self.known.is_free(id));
        if doubts.is_empty() && !confirmation.verified.changes.is_empty() {
            confirmation.step_down_to(&as_reduced, confirm::time_for_rewrite(start.elapsed()))?;
        }
        self.doubts.lock().unwrap().extend(doubts);
        Ok(as_reduced.results.len())
    }

    pub fn doubts(self) -> Vec<(TestId, Cause)> {
        self.doubts.into_inner().unwrap()
    }
}

/// Where the reruns may not stand for the build, a test that fails only there must not be dropped unseen.
pub fn hold_those_that_differ(whole: &mut Whole<'_>) -> anyhow::Result<()> {
    let (verifier, context) = (whole.verifier, whole.verifier.executor.context);
    if limits::asks_the_build(context.job) {
        let end = context.stage("run the originals in the build", || confirm::run_originals(verifier))?;
        for (id, cause) in differences(verifier, &whole.reference, &end) {
            whole.findings.restrict(&id, Restriction::AsWritten, cause);
        }
    }
    Ok(())
}

/// With every test in scope gone, the build must still compile and pass.
pub fn confirm_no_tests(whole: &Whole<'_>, changes: &[Change]) -> anyhow::Result<()> {
    let (verifier, context) = (whole.verifier, whole.verifier.executor.context);
    let (files, limit) = (verifier.javac.sources.with_changes(changes), confirm::time_for_originals(context));
    let run = || confirm::run_build(verifier, files, verifier.schedule.classes(), None, limit);
    match context.stage(confirm::STAGE, run)? {
        TrialEnd { hung: false, failure: None, .. } => Ok(()),
        TrialEnd { failure, .. } => {
            let printed = failure.unwrap_or_else(|| "  It did not end.".into());
            let cause = format!("No generated test adds anything, but the build fails without them:\n{printed}");
            Err(Failure::new(cause, "Remove them, and what the build says about them, by hand.").into())
        }
    }
}

fn as_the_build_would_report(verifier: &Verifier<'_>, reference: &Run) -> TrialEnd {
    let results = verifier.tests.iter().map(|test| &test.id).flat_map(|id| {
        let (class, name) = (id.class.to_string(), id.method.clone());
        let result = verdict_in(reference, id).map(|verdict| TestResult { class, name, verdict });
        std::iter::repeat_n(result, verifier.schedule.times_run(id)).flatten()
    });
    TrialEnd { results: results.collect(), hung: false, failure: None }
}

/// A test that the build does not report under its own name counts only if nothing else could be it.
fn differences(verifier: &Verifier<'_>, reference: &Run, end: &TrialEnd) -> Vec<(TestId, Cause)> {
    let named = with_retries(end.results.clone()).map(|result| as_named(&result));
    let theirs: HashMap<_, _> = named.into_grouping_map().max();
    let is_unknown = |id: &&TestId| !verifier.in_scope.contains_key(id);
    let with_other_names: Vec<_> = theirs.keys().filter(is_unknown).map(|id| &id.class).unique().collect();
    let difference = |id: &TestId| {
        let ours = verdict_in(reference, id)?;
        let there = match theirs.get(id) {
            Some(&verdict) => (verdict != ours).then(|| verdict.to_string())?,
            None => (!with_other_names.contains(&&id.class)).then(|| "not run".to_owned())?,
        };
        let detail = format!("{there} in the build, and {ours} in the reruns");
        Some((id.clone(), Cause::new(Reason::DiffersInBuild, detail)))
    };
    verifier.tests.iter().filter_map(|test| difference(&test.id)).collect()
}
