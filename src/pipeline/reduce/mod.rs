//! The options `reduce` and `onlyNew`: keeps the few tests that matter, then compresses those as any other suite.

mod account;
mod goals;
mod in_build;
mod progress;
mod runs;
mod subjects;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use self::account::Account;
use self::runs::{OtherTests, Runs};
use super::build_reports::BuildReports;
use super::compile::Earlier;
use super::compress::Work;
use super::outcome::Outcome;
use super::rerun::classify::Findings;
use super::rerun::stability::{Stability, total};
use super::rerun::{Reruns, polluters};
use super::verify::Verifier;
use super::{Rewriter, compile, limits};
use crate::execute::context::Context;
use crate::execute::executor::Run;
use crate::execute::sources::{FileKey, Sources};
use crate::model::{Failure, Job, TestId};
use crate::reduce::{self, Edit, Input, Mutant, Reduced, Role};
use crate::report::{Cause, Reason};
use crate::rewrite::{Build, Evidence, Restriction, Suite};

/// A kept test may prove unreliable only once the others are gone. The next attempt leaves its original alone.
const MOST_ATTEMPTS: usize = 3;

/// The tests that stay have run in many orders by then.
const RERUNS_OF_WHAT_STAYS: u32 = 2;

/// A file's new bytes, or none if it goes.
type Change = (FileKey, Option<Arc<[u8]>>);

/// What the reruns of the whole suite have shown.
struct Whole<'a> {
    suite: &'a Suite,
    verifier: &'a Verifier<'a>,
    reference: Run,
    stability: Stability,
    findings: Findings,
}

pub fn reduce_and_compress(
    work: &Work<'_>,
    verifier: &Verifier<'_>,
    rewriter: Rewriter<'_>,
) -> anyhow::Result<Outcome> {
    let context = verifier.executor.context;
    let mut whole = Whole::examine(work, verifier)?;
    let others = OtherTests::run(&whole)?;
    let mutated = context.stage("write mutants", || subjects::mutate(&whole))?;
    let mutants =
        mutated.mutants.iter().map(|it| Mutant { sites: it.sites.clone(), differs: it.differs }).collect_vec();
    let mut problem = String::new();
    for attempt in 0..MOST_ATTEMPTS {
        if attempt == 1 || attempt == 0 && !context.job.project.unknown_settings.is_empty() {
            in_build::hold_those_that_differ(&mut whole)?;
        }
        let scratch = tempfile::tempdir_in(verifier.scratch)?.keep();
        let input = Input { suite: whole.suite, roles: whole.roles(), others: others.ids.clone(), mutants: &mutants };
        let mut runs = Runs::new(&whole, &others, &mutated, &scratch)?;
        let reduced = context.stage("reduce", || reduce::reduce(input, &mut runs))?;
        let (goals, last_check) = runs.finish();
        let changes = encode(context, verifier.javac.sources, &reduced.edits)?;
        let compress = || whole.compress(&reduced, &changes, rewriter, &scratch);
        let (outcome, doubts) = context.time("compress what stays", compress)?;
        if doubts.is_empty() {
            let account = Account { whole: &whole, others: &others, mutated: &mutated, goals, reduced: &reduced };
            return account.settle(work, changes, &last_check, outcome).map(|it| Outcome::Compressed(Box::new(it)));
        }
        for (test, cause) in doubts {
            let id = &verifier.tests[test].id;
            problem = format!("{id} is {} once other tests are gone ({})", cause.reason.label(), cause.detail);
            context.detail(format!("Reducing again: {problem}"));
            if !whole.findings.restrict(id, Restriction::AsWritten, cause.clone()) || attempt > 0 {
                polluters::pin_class_of(id, verifier.tests, &mut whole.findings);
            }
        }
    }
    let next_step = "Name its file in the option excludes, or compress without reduce.";
    Err(Failure::new(format!("The suite cannot be reduced: {problem}."), next_step).into())
}

impl<'a> Whole<'a> {
    fn examine(work: &Work<'a>, verifier: &'a Verifier<'a>) -> anyhow::Result<Self> {
        let Verifier { executor, tests, test_classes, schedule, .. } = *verifier;
        executor.context.stage("rerun", || {
            let (mut reruns, _) = Reruns::run(executor, test_classes, schedule, tests, |_| Ok(None::<()>))?;
            let (mut findings, stability) = work.classify_with(verifier, &reruns.view(), |state, findings| {
                // Dropping tests moves none. What stays is held when it is compressed.
                if schedule.shares_jvm_with_other_tests() {
                    state.hold_writers(tests, findings);
                }
            });
            let (_, reference) = reruns.runs.swap_remove(0);
            drop(reruns);
            let covered = total(&reference, &|id| verifier.in_scope.contains_key(id));
            if covered.is_empty() && tests.iter().any(|test| findings.is_free(&test.id)) {
                return Err(nothing_covered().into());
            }
            polluters::pin_prerequisites(executor, test_classes, &reference, tests, &mut findings)?;
            Ok(Self { suite: work.suite, verifier, reference, stability, findings })
        })
    }

    fn roles(&self) -> Vec<Role> {
        let Verifier { tests, schedule, selection, .. } = *self.verifier;
        let role = |(test, id): (usize, &TestId)| {
            if !self.findings.is_free(id) {
                Role::Stays
            } else if !self.suite.is_as_generated(test)
                || self.suite.is_referred_to(test)
                || schedule.is_run_elsewhere(id)
                || selection.names_methods_of(&id.class)
            {
                Role::Counts
            } else if self.suite.is_written_for_people(test) {
                Role::MayBeDropped
            } else {
                Role::MayBeCut
            }
        };
        tests.iter().map(|test| &test.id).enumerate().map(role).collect()
    }

    /// Also answers the originals of the kept tests that no longer come out as they did, each with the cause.
    fn compress(
        &self,
        reduced: &Reduced,
        changes: &[Change],
        rewriter: Rewriter<'_>,
        scratch: &Path,
    ) -> anyhow::Result<(Outcome, Vec<(usize, Cause)>)> {
        let (context, originals) = (self.verifier.executor.context, self.verifier.javac.sources);
        let mut job: Job = context.job.clone();
        job.options.reruns = job.options.reruns.min(RERUNS_OF_WHAT_STAYS);
        // The other tests have had their say, and need not be compiled again.
        (job.options.reduce, job.options.only_new) = (true, false);
        let context = context.for_job(&job);
        let mut sources = originals.clone();
        sources.replace_files(&context, originals.with_changes(changes))?;
        let roles = self.roles();
        let judged = reduced.kept.iter().filter(|kept| roles[kept.original].may_go());
        let judged: BTreeSet<&TestId> = judged.map(|kept| &kept.id).collect();
        let signing_rewriter = |suite: &Suite, evidence: &Evidence, build: &dyn Build| {
            let mut rewrite = rewriter(suite, evidence, build);
            reduce::sign_the_rest(suite, &judged, &mut rewrite);
            rewrite
        };
        let witness = in_build::Witness::new(&self.findings);
        let (reports, earlier) =
            (BuildReports::default(), Earlier::WholeSuite(self.verifier.javac.tools, &self.findings));
        let outcome = compile::with_suite(&context, &sources, &reports, scratch, earlier, |work, verifier| {
            work.run(verifier, &signing_rewriter, &|confirmation| witness.confirm(confirmation))
        })?;
        let mut doubts = witness.doubts();
        match &outcome {
            Outcome::Compressed(compressed) => {
                let tests = compressed.report.iter().flat_map(|report| &report.tests);
                let causes = tests.filter_map(|test| Some((test.id(), test.cause.clone()?)));
                doubts.extend(causes.filter(|(id, cause)| is_doubt(cause.reason) && self.findings.is_free(id)));
            }
            Outcome::NoTests { .. } if limits::asks_the_build(&job) => in_build::confirm_no_tests(self, changes)?,
            Outcome::NoTests { .. } => {}
        }
        let of_original = |(id, cause): (TestId, Cause)| {
            let kept = reduced.kept.iter().find(|kept| kept.id == id)?;
            // A whole test that depends on order is no more fragile than it was.
            (kept.is_cut || cause.reason != Reason::OrderDependent).then_some((kept.original, cause))
        };
        Ok((outcome, doubts.into_iter().filter_map(of_original).collect()))
    }
}

fn nothing_covered() -> Failure {
    Failure::new(
        "The tests cover no code, so nothing shows which of them matter. Most likely they call only the JDK, or a \
         class loader of their own hides the code under test.",
        "Check that the code under test is on the tests' class path, or compress without reduce.",
    )
}

/// Whether a test with this reason cannot be relied on to stand in for others.
fn is_doubt(reason: Reason) -> bool {
    use Reason::*;
    matches!(reason, Failing | Flaky | Skipped | Hangs | EndsJvm | DiffersInBuild | NotRun)
}

fn encode(context: &Context<'_>, sources: &Sources, edits: &[Edit]) -> anyhow::Result<Vec<Change>> {
    let change = |edit: &Edit| {
        let file = &sources.decoded[edit.file];
        let bytes = edit.text.as_deref().map(|text| sources.encoding.encode(context, text)).transpose()?;
        anyhow::ensure!(bytes != Some(None), "{} cannot be written in its own encoding", file.path);
        Ok(((file.root, file.path.clone()), bytes.flatten()))
    };
    edits.iter().map(change).collect()
}
