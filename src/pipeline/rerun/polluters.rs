//! Finds the tests that an order-dependent test depends on, so that only those must keep their place.
//!
//! The other tests may end up anywhere. So the victims must come out as in the build both when no free test runs
//! before them, and when all do. Where they do not, bisection finds the test that makes the difference.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use super::classify::Findings;
use super::stability::{probes_of, sets_of, union};
use crate::execute::executor::{Executor, Run, TestClasses, steps_for};
use crate::jvm::Plan;
use crate::model::TestId;
use crate::report::{Cause, Reason};
use crate::rewrite::{Restriction, Test};

/// A count rather than a time, so that the result is the same on any machine.
const MOST_RUNS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrangement {
    /// Free tests where the build runs them. Leaving one out shows a test that sets state up.
    InPlace,
    /// Free tests before all others. This shows a test that spoils state.
    First,
    /// The same in reverse, in case a later free test cleans up after an earlier one.
    FirstReversed,
}

struct Search<'a> {
    executor: &'a Executor<'a>,
    test_classes: &'a TestClasses,
    reference: &'a Run,
    /// The tests in scope and the victims, in the build's order.
    order: Vec<&'a TestId>,
    watched: Vec<TestId>,
    runs_left: usize,
    /// The probes that set the last culprit apart.
    last_marks: BTreeSet<u32>,
}

pub fn pin(
    executor: &Executor<'_>,
    test_classes: &TestClasses,
    reference: &Run,
    tests: &[Test],
    findings: &mut Findings,
) -> anyhow::Result<()> {
    let all = [Arrangement::InPlace, Arrangement::First, Arrangement::FirstReversed];
    pin_for(&all, executor, test_classes, reference, tests, findings)
}

/// Only the tests without which a victim comes out otherwise. One that spoils state may be dropped, though not moved.
pub fn pin_prerequisites(
    executor: &Executor<'_>,
    test_classes: &TestClasses,
    reference: &Run,
    tests: &[Test],
    findings: &mut Findings,
) -> anyhow::Result<()> {
    pin_for(&[Arrangement::InPlace], executor, test_classes, reference, tests, findings)
}

fn pin_for(
    arrangements: &[Arrangement],
    executor: &Executor<'_>,
    test_classes: &TestClasses,
    reference: &Run,
    tests: &[Test],
    findings: &mut Findings,
) -> anyhow::Result<()> {
    let watched = findings.victims.iter().filter(|&id| !findings.unreliable.contains(id)).cloned().collect_vec();
    if watched.is_empty() {
        return Ok(());
    }
    let in_scope: HashSet<&TestId> = tests.iter().map(|test| &test.id).collect();
    let order = reference.tests.keys().filter(|&id| in_scope.contains(id) || findings.victims.contains(id)).collect();
    let mut search =
        Search { executor, test_classes, reference, order, watched, runs_left: MOST_RUNS, last_marks: BTreeSet::new() };
    executor.add_spare(test_classes)?;
    // These depend on something else, such as the project's other tests.
    let mut unexplained = search.broken(search.order.clone())?;
    search.watched.retain(|id| !unexplained.contains(id));
    if !search.explain_all(arrangements, findings)? {
        unexplained.extend(search.watched);
    }
    for victim in unexplained.iter().unique_by(|victim| &victim.class) {
        pin_class_of(victim, tests, findings);
    }
    Ok(())
}

/// Returns whether that restricted any test further.
pub fn pin_class_of(victim: &TestId, tests: &[Test], findings: &mut Findings) -> bool {
    let neighbours = tests.iter().filter(|test| test.id.class == victim.class);
    neighbours
        .fold(false, |any, test| findings.restrict(&test.id, Restriction::InPlace, cause(victim, "may depend")) | any)
}

pub fn cause(victim: &TestId, depends: &str) -> Cause {
    Cause::new(Reason::OrderDependent, format!("{victim} {depends} on its place"))
}

impl<'a> Search<'a> {
    /// Returns false if the runs ran out, or gave contradicting answers.
    fn explain_all(&mut self, arrangements: &[Arrangement], findings: &mut Findings) -> anyhow::Result<bool> {
        'again: while self.runs_left > 0 {
            for &arrangement in arrangements {
                let mut free = self.order.iter().copied().filter(|id| findings.is_free(id)).collect_vec();
                if free.is_empty() || self.watched.is_empty() {
                    return Ok(true);
                }
                if arrangement == Arrangement::FirstReversed {
                    free.reverse();
                }
                let extreme = if arrangement == Arrangement::InPlace { &[][..] } else { &free };
                if let Some(victim) = self.broken(self.arrange(arrangement, extreme, findings))?.first() {
                    let culprit = self.bisect(arrangement, &free, victim, findings)?;
                    for id in self.kin_of(&free, culprit) {
                        findings.restrict(id, Restriction::InPlace, cause(victim, "depends"));
                    }
                    continue 'again;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// The index of the first free test whose presence changes the victim's outcome.
    fn bisect(
        &mut self,
        arrangement: Arrangement,
        free: &[&'a TestId],
        victim: &TestId,
        findings: &Findings,
    ) -> anyhow::Result<usize> {
        let (mut unchanged, mut changed) = (0, free.len());
        while changed - unchanged > 1 {
            let middle = unchanged.midpoint(changed);
            let broken = self.broken(self.arrange(arrangement, &free[..middle], findings))?.contains(victim);
            *(if broken == (arrangement == Arrangement::InPlace) { &mut unchanged } else { &mut changed }) = middle;
        }
        Ok(unchanged)
    }

    /// A generator makes the same call in many tests. The culprit's kin hit all the probes that set it apart from the
    /// harmless tests before it, or just those that it shares with the last culprit.
    fn kin_of(&mut self, free: &[&'a TestId], culprit: usize) -> Vec<&'a TestId> {
        let probes = |id: &TestId| probes_of(self.reference.executions(id));
        let harmless: HashSet<&TestId> = free[..culprit].iter().copied().collect();
        let known = union(sets_of(self.reference, &|id| harmless.contains(id)));
        let own: BTreeSet<u32> = probes(free[culprit]).iter().copied().filter(|probe| !known.contains(probe)).collect();
        let common = &own & &self.last_marks;
        self.last_marks = if common.is_empty() { own } else { common };
        let is_kin = |id: &&TestId| {
            let probes = probes(id);
            !self.last_marks.is_empty() && self.last_marks.iter().all(|mark| probes.binary_search(mark).is_ok())
        };
        free.iter().copied().filter(is_kin).chain([free[culprit]]).collect()
    }

    /// The tests that keep their place, with only these free ones.
    fn arrange(&self, arrangement: Arrangement, free: &[&'a TestId], findings: &Findings) -> Vec<&'a TestId> {
        let order = self.order.iter().copied();
        if arrangement == Arrangement::InPlace {
            let free: HashSet<&TestId> = free.iter().copied().collect();
            return order.filter(|id| !findings.is_free(id) || free.contains(id)).collect();
        }
        free.iter().copied().chain(order.filter(|id| !findings.is_free(id))).collect()
    }

    /// The victims that come out differently from the build when the originals run in this order.
    fn broken(&mut self, order: Vec<&TestId>) -> anyhow::Result<Vec<TestId>> {
        self.runs_left = self.runs_left.saturating_sub(1);
        self.executor.add_spare(self.test_classes)?;
        let run = self
            .executor
            .run_alone(self.test_classes, &Plan { steps: steps_for(order), only_outcomes: true, ..Plan::default() })?;
        Ok(self.watched.iter().filter(|id| !run.agrees_with(self.reference, id)).cloned().collect())
    }
}
