//! Compiles and runs a rewrite, compares it with the originals, and steps the guilty groups down until none is left.

mod attempt;
mod blame;
mod compare;
mod records;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

pub use self::attempt::Attempt;
use self::attempt::Trial;
use self::blame::Guilty;
use self::compare::Comparison;
use crate::execute::compile::{Compiled, Javac};
use crate::execute::executor::{Executor, Run, TestClasses, steps_for};
use crate::execute::schedule::Schedule;
use crate::execute::selection::Selection;
use crate::execute::sources::FileKey;
use crate::jvm::Plan;
use crate::model::TestId;
use crate::pipeline::rerun::Reruns;
use crate::pipeline::rerun::classify::Findings;
use crate::pipeline::rerun::polluters;
use crate::pipeline::rerun::stability::Stability;
use crate::report::{Cause, Reason};
use crate::rewrite::{Evidence, Restriction, Rewrite, Test};

/// All guilty groups step down together, so two rounds settle one fault, however many groups have it.
const MOST_ROUNDS: usize = 12;

/// How often the originals run again to show that a test which changed without being rewritten is just flaky.
const CHANCES_TO_FLAKE: usize = 3;

/// The originals, and the means to try a rewrite of them.
pub struct Verifier<'a> {
    pub executor: &'a Executor<'a>,
    pub javac: &'a Javac<'a>,
    pub selection: &'a Selection<'a>,
    pub tests: &'a [Test],
    /// The index of each of `tests`.
    pub in_scope: HashMap<&'a TestId, usize>,
    pub compiled: &'a Compiled,
    pub schedule: &'a Schedule,
    pub test_classes: &'a TestClasses,
    pub scratch: &'a Path,
}

#[derive(Default)]
pub struct Verified {
    pub rewrite: Rewrite,
    pub changes: Vec<(FileKey, Option<Arc<[u8]>>)>,
    /// The rewrite's results under the names of the originals. None if nothing changes.
    pub run: Option<Run>,
    /// What the records of the two runs have shown.
    pub witness: Option<String>,
}

/// What verification learns from round to round.
pub struct Originals<'a> {
    pub reruns: &'a Reruns,
    pub findings: &'a mut Findings,
    pub stability: Stability,
}

enum Judgement {
    Sound,
    /// The next rewrite, or the next comparison, will be different.
    TryAgain,
    /// Nothing is left to step down.
    Hopeless,
}

impl Verifier<'_> {
    /// `early` was made from the first reruns, and is used if all the evidence leads to the same files.
    pub fn verify(
        &self,
        mut originals: Originals<'_>,
        rewriter: &dyn Fn(&Evidence) -> Rewrite,
        mut early: Option<(Evidence, Attempt)>,
    ) -> anyhow::Result<Verified> {
        let mut base = None;
        for _ in 0..MOST_ROUNDS {
            let evidence = &originals.findings.evidence;
            let is_current = |(early, attempt): &(Evidence, Attempt)| {
                early.restrictions == evidence.restrictions
                    && early.goals == evidence.goals
                    && (early.records == evidence.records || rewriter(evidence).files == attempt.rewrite.files)
            };
            let mut attempt = match early.take() {
                Some(early) if is_current(&early) => early.1,
                stale => {
                    base = base.or(stale.and_then(|(_, attempt)| Some(attempt.trial.ok()?.compiled)));
                    let rewrite = rewriter(evidence);
                    if rewrite.files.is_empty() {
                        return Ok(Verified { rewrite, ..Verified::default() });
                    }
                    self.attempt(rewrite, base.as_ref().unwrap_or(self.compiled))?
                }
            };
            let judgement = match &mut attempt.trial {
                Ok(trial) => self.judge(&mut originals, trial, &attempt.rewrite)?,
                Err(problems) => self.step_down(
                    self.blame_problems(problems, &attempt.rewrite),
                    &attempt.rewrite,
                    originals.findings,
                ),
            };
            match (judgement, attempt.trial) {
                (Judgement::Sound, Ok(trial)) => {
                    let witness = self.witness(&originals.stability, &attempt.rewrite);
                    let (rewrite, changes) = (attempt.rewrite, attempt.changes);
                    return Ok(Verified { rewrite, changes, run: Some(trial.run), witness });
                }
                (Judgement::Hopeless, _) => break,
                (_, trial) => base = trial.ok().map(|trial| trial.compiled).or(base),
            }
        }
        for test in self.tests {
            let cause = Cause::new(Reason::RolledBack, "no rewrite of this suite passed verification");
            originals.findings.restrict(&test.id, Restriction::AsWritten, cause);
        }
        Ok(Verified::default())
    }

    pub fn is_reliable(&self, id: &TestId, findings: &Findings) -> bool {
        !findings.unreliable.contains(id) && self.executor.ban_of(id).is_none()
    }

    fn judge(&self, originals: &mut Originals<'_>, trial: &mut Trial, rewrite: &Rewrite) -> anyhow::Result<Judgement> {
        let reference = &originals.reruns.runs[0].1;
        if trial.run.lacks_probes
            || trial.run.overlapped && !self.changed(reference, &trial.run, originals.findings).is_empty()
        {
            (trial.run, trial.surplus) = self.run_again(trial, rewrite)?;
        }
        let changed = self.changed(reference, &trial.run, originals.findings);
        let mut guilty = self.blame_structure(reference, trial, rewrite);
        if !guilty.0.is_empty() {
            return Ok(self.step_down(guilty, rewrite, originals.findings));
        }
        if changed.is_empty() {
            return Ok(match self.compare(originals, &trial.run, rewrite)? {
                Comparison::OrderMatters => Judgement::TryAgain,
                Comparison::Differences(none) if none.0.is_empty() => {
                    self.keep_name_dependent_tests_as_written(originals.findings)
                }
                Comparison::Differences(guilty) => self.step_down(guilty, rewrite, originals.findings),
            });
        }
        let control = self.control_run(originals, &trial.run)?;
        let flaky = self.find_flaky(originals, trial, rewrite, &changed, &control)?;
        let (mut victims, mut disturbed, mut moved) = (Vec::new(), Vec::new(), Vec::new());
        for &id in changed.iter().filter(|id| !flaky.contains(id)) {
            let (before, after) = (reference.describe(id), trial.run.describe(id));
            let why = format!("{id} {before} before, and {after} after");
            let ran = !trial.run.executions(id).is_empty();
            match self.group_of(id, rewrite) {
                _ if ran && !control.agrees_with(reference, id) && !originals.findings.victims.contains(id) => {
                    victims.push((id, format!("{before} in the build's order, and {after} in another")));
                }
                Some(group) => {
                    moved.extend(ran.then_some(id));
                    guilty.add([group], &why);
                }
                None if ran => disturbed.push(id),
                None => guilty.add(self.blame_absence(id, rewrite), &why),
            }
        }
        // A wrong rewrite may spoil shared state, so it is dealt with before those that may only suffer from it.
        if !guilty.0.is_empty() {
            let judgement = self.step_down(guilty, rewrite, originals.findings);
            for id in
                moved.into_iter().filter(|&id| originals.findings.evidence.restrictions[id] == Restriction::InPlace)
            {
                let detail = format!("{} under another name", trial.run.describe(id));
                originals.findings.causes.insert(id.clone(), Cause::new(Reason::NameDependent, detail));
            }
            return Ok(judgement);
        }
        if !victims.is_empty() {
            victims.into_iter().for_each(|(id, detail)| originals.findings.mark_victim(id, detail));
            polluters::pin(self.executor, self.test_classes, reference, self.tests, originals.findings)?;
            return Ok(Judgement::TryAgain);
        }
        Ok(if !flaky.is_empty() || self.hold_still_for(&disturbed, originals.findings) {
            Judgement::TryAgain
        } else {
            Judgement::Hopeless
        })
    }

    /// The rewrite runs the tests in another order. What the originals do in that order is no fault of it.
    fn control_run(&self, originals: &mut Originals<'_>, run: &Run) -> anyhow::Result<Run> {
        let plan = Plan { steps: steps_for(run.tests.keys()), ..Plan::default() };
        let control = self
            .executor
            .context
            .time("run the originals again", || self.executor.run_alone(self.test_classes, &plan))?;
        let reference = &originals.reruns.runs[0].1;
        originals.stability.learn(reference, &control, &|id| self.is_reliable(id, originals.findings));
        Ok(control)
    }

    /// Marks and returns those of the changed tests whose original text also changes when nothing else does.
    fn find_flaky<'r>(
        &self,
        originals: &mut Originals<'_>,
        trial: &Trial,
        rewrite: &Rewrite,
        changed: &[&'r TestId],
        control: &Run,
    ) -> anyhow::Result<Vec<&'r TestId>> {
        let reference = &originals.reruns.runs[0].1;
        let (again, _) = self.run_again(trial, rewrite)?;
        let (varies, is_original) =
            (|id| !again.agrees_with(&trial.run, id), |id| self.group_of(id, rewrite).is_none());
        let (mut flaky, mut steady): (Vec<&TestId>, Vec<&TestId>) =
            changed.iter().partition(|id| varies(id) && is_original(id));
        steady.retain(|id| varies(id) || is_original(id) || !control.agrees_with(reference, id));
        for _ in 0..CHANCES_TO_FLAKE {
            if !steady.is_empty() {
                let run = self.executor.run_alone(self.test_classes, &originals.reruns.plans[0])?;
                flaky.extend(steady.extract_if(.., |id| !run.agrees_with(reference, id)));
            }
        }
        for id in &flaky {
            let detail = format!("{} in one run, and {} in another", reference.describe(id), trial.run.describe(id));
            originals.findings.mark_flaky(id, detail, self.executor.context.job.options.flaky);
        }
        Ok(flaky)
    }

    /// A table becomes calls in the original class and order, and those become the text as it was.
    fn step_down(&self, guilty: Guilty, rewrite: &Rewrite, findings: &mut Findings) -> Judgement {
        let mut judgement = Judgement::Hopeless;
        for (group, why) in guilty.0 {
            let group = &rewrite.groups[group];
            self.executor.context.detail(format!("Rolling back {}: {why}", group.name));
            for &test in &group.tests {
                let (id, placement) = (&self.tests[test].id, &rewrite.placements[test]);
                let moved = findings.is_free(id) && (placement.id != *id || placement.row.is_some());
                let restriction = if moved { Restriction::InPlace } else { Restriction::AsWritten };
                if findings.restrict(id, restriction, Cause::new(Reason::RolledBack, &why)) {
                    judgement = Judgement::TryAgain;
                }
            }
        }
        judgement
    }

    /// Tests that kept their text have changed, and no one group is to blame. Ever more tests must hold still.
    fn hold_still_for(&self, disturbed: &[&TestId], findings: &mut Findings) -> bool {
        let Some(first) = disturbed.first() else { return false };
        let classes = disturbed.iter().unique_by(|id| &id.class).collect_vec();
        let restrict = |findings: &mut Findings, restriction: Restriction, near: bool| {
            let tests = self.tests.iter().filter(|test| !near || classes.iter().any(|id| id.class == test.id.class));
            tests.fold(false, |any, test| {
                findings.restrict(&test.id, restriction.clone(), polluters::cause(first, "may depend")) | any
            })
        };
        restrict(findings, Restriction::InPlace, true)
            || restrict(findings, Restriction::AsWritten, true)
            || restrict(findings, Restriction::InPlace, false)
    }

    /// These failed under another name and pass under their own. Like other unruly tests, they keep their text.
    fn keep_name_dependent_tests_as_written(&self, findings: &mut Findings) -> Judgement {
        let causes = findings.causes.iter().filter(|(_, cause)| cause.reason == Reason::NameDependent);
        let causes = causes.map(|(id, cause)| (id.clone(), cause.clone())).collect_vec();
        let any = causes
            .into_iter()
            .fold(false, |any, (id, cause)| findings.restrict(&id, Restriction::AsWritten, cause) | any);
        if any { Judgement::TryAgain } else { Judgement::Sound }
    }
}
