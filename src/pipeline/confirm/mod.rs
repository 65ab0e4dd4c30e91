//! Has the build's own test task run the tests in scope, as they are and as rewritten, before any source is touched.

mod compare;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use self::compare::{Comparison, Difference};
use super::limits;
use super::rerun::classify::Findings;
use super::verify::{Verified, Verifier};
use super::write::output_folder;
use crate::execute::context::Context;
use crate::execute::executor::Run;
use crate::execute::sources::File;
use crate::model::{BuildTool, Failure, Style, outermost};
use crate::project::describe::{Trial, TrialEnd};
use crate::report::{Cause, Reason};
use crate::rewrite::{Form, Restriction};
use crate::support::wording::count;

pub const STAGE: &str = "confirm with the build";

/// A step down for the guilty, one for tables, one for moves, and a last try.
const MOST_ROUNDS: usize = 4;
/// The originals may take this long, and `SLOWDOWN` times the job so far.
const TIME_FOR_ORIGINALS: Duration = Duration::from_secs(600);
/// The rewrite hangs once it has taken this long, and `SLOWDOWN` times as long as the originals.
const TIME_FOR_REWRITE: Duration = Duration::from_secs(30);
const SLOWDOWN: u32 = 5;

/// A verified rewrite, and the means to step it down.
pub struct Confirmation<'a> {
    pub verifier: &'a Verifier<'a>,
    pub reference: &'a Run,
    pub verified: &'a mut Verified,
    pub findings: &'a mut Findings,
    pub verify: &'a dyn Fn(&mut Findings) -> anyhow::Result<Verified>,
}

/// Returns what the build has shown, if it was asked.
pub type Confirm<'a> = &'a dyn Fn(Confirmation<'_>) -> anyhow::Result<Option<String>>;

/// Steps the rewrite down until the build agrees with it.
pub fn confirm(confirmation: Confirmation<'_>) -> anyhow::Result<Option<String>> {
    let (verifier, context) = (confirmation.verifier, confirmation.verifier.executor.context);
    if confirmation.verified.changes.is_empty() || !limits::asks_the_build(context.job) {
        return Ok(None);
    }
    context.stage(STAGE, || {
        let start = Instant::now();
        let before = run_originals(verifier)?;
        confirmation.step_down_to(&before, time_for_rewrite(start.elapsed()))
    })
}

pub fn run_originals(verifier: &Verifier<'_>) -> anyhow::Result<TrialEnd> {
    let (files, limit) = (verifier.javac.sources.files.clone(), time_for_originals(verifier.executor.context));
    let before = run_build(verifier, files, verifier.schedule.classes(), None, limit)?;
    if before.hung || before.results.is_empty() && before.failure.is_some() {
        let printed = before.failure.unwrap_or_else(|| "  It did not end.".into());
        let cause = format!("The build cannot run the tests as they are, so it cannot confirm a rewrite:\n{printed}");
        return Err(Failure::new(cause, "Fix the build, then run cu2pt again. Nothing was changed.").into());
    }
    Ok(before)
}

pub fn time_for_originals(context: &Context<'_>) -> Duration {
    TIME_FOR_ORIGINALS + Duration::from_secs_f64(context.seconds()) * SLOWDOWN
}

pub fn time_for_rewrite(originals: Duration) -> Duration {
    TIME_FOR_REWRITE + originals * SLOWDOWN
}

impl Confirmation<'_> {
    /// Has the build run the rewrite, and compares that with `before`.
    pub fn try_rewrite(&self, before: &TrialEnd, limit: Duration) -> anyhow::Result<(TrialEnd, Option<Difference>)> {
        let (verifier, Verified { rewrite, changes, .. }) = (self.verifier, &*self.verified);
        let placed = rewrite.placements.iter().map(|it| outermost(&it.id.class).to_owned());
        let classes = verifier.schedule.classes().iter().cloned().chain(placed).collect();
        let after = run_build(verifier, verifier.javac.sources.with_changes(changes), &classes, None, limit)?;
        let comparison = Comparison {
            tests: verifier.tests,
            rewrite,
            reference: self.reference,
            is_reliable: &|id| verifier.is_reliable(id, self.findings),
            drops_suites: verifier.executor.context.job.options.style == Style::Jupiter,
            // Surefire has one file for a class, and two forks that run it write that in any order.
            may_be_overwritten: &|id| {
                verifier.selection.project().build_tool == BuildTool::Maven && verifier.schedule.times_run(id) > 1
            },
        };
        let difference = comparison.difference(before, &after);
        Ok((after, difference))
    }

    pub fn step_down_to(self, before: &TrialEnd, limit: Duration) -> anyhow::Result<Option<String>> {
        let (verifier, context) = (self.verifier, self.verifier.executor.context);
        let mut last_objection = String::new();
        for _ in 0..MOST_ROUNDS {
            let (after, difference) = self.try_rewrite(before, limit)?;
            let Some(difference) = difference else {
                let (before, after) = (count(before.results.len(), "test"), count(after.results.len(), "test"));
                return Ok(Some(format!("It ran {before} before and {after} after, with the same outcomes.")));
            };
            last_objection.clone_from(&difference.why);
            context.detail(format!("The build objects: {last_objection}"));
            step_down(verifier, self.verified, difference, self.findings);
            *self.verified = (self.verify)(self.findings)?;
            if self.verified.changes.is_empty() {
                break;
            }
        }
        restrict_all(verifier, self.findings, Restriction::AsWritten, &last_objection);
        *self.verified = Verified::default();
        context.warn(format!("The build confirms no rewrite, so every test keeps its text: {last_objection}"));
        Ok(None)
    }
}

/// One trial of these files. With an agent, it runs all tests except those of `classes`.
pub fn run_build(
    verifier: &Verifier<'_>,
    files: Vec<File>,
    classes: &BTreeSet<String>,
    agent: Option<String>,
    limit: Duration,
) -> anyhow::Result<TrialEnd> {
    let (context, module) = (verifier.executor.context, verifier.selection.project());
    let command = module.command.as_ref().expect("only a build is asked");
    let folder = tempfile::tempdir_in(verifier.scratch)?;
    output_folder::write_to(&Trial::sources(folder.path()), verifier.javac.sources, files)?;
    context.with_build(&[], |build| Trial { module, command, folder: folder.path(), classes, agent }.run(build, limit))
}

fn step_down(verifier: &Verifier<'_>, verified: &Verified, difference: Difference, findings: &mut Findings) {
    let (rewrite, why) = (&verified.rewrite, &difference.why);
    for (test, detail) in &difference.unlike_reruns {
        findings.restrict(
            &verifier.tests[*test].id,
            Restriction::AsWritten,
            Cause::new(Reason::DiffersInBuild, detail),
        );
    }
    let groups: BTreeSet<usize> = difference.guilty.iter().filter_map(|&test| rewrite.placements[test].group).collect();
    for id in groups.iter().flat_map(|&group| &rewrite.groups[group].tests).map(|&test| &verifier.tests[test].id) {
        let restriction = if findings.is_free(id) { Restriction::InPlace } else { Restriction::AsWritten };
        findings.restrict(id, restriction, Cause::new(Reason::RolledBack, why));
    }
    if groups.is_empty() && difference.unlike_reruns.is_empty() {
        let has_tables = rewrite.groups.iter().any(|group| !matches!(group.form, Form::Single | Form::Calls));
        let _ = has_tables && verifier.selection.forbid_tables()
            || restrict_all(verifier, findings, Restriction::InPlace, why)
            || restrict_all(verifier, findings, Restriction::AsWritten, why);
    }
}

/// Returns whether any test had more freedom before.
fn restrict_all(verifier: &Verifier<'_>, findings: &mut Findings, restriction: Restriction, why: &str) -> bool {
    let restrict = |id| findings.restrict(id, restriction.clone(), Cause::new(Reason::RolledBack, why));
    verifier.tests.iter().map(|test| &test.id).map(restrict).filter(|&tightens| tightens).count() > 0
}
