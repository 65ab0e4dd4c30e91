//! Which probes a rewrite must hit again, and which prove nothing because they vary between runs of the originals.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::{EitherOrBoth, Itertools};
use rustc_hash::FxHashSet;

use super::Runs;
use super::expected::Expected;
use crate::execute::executor::Run;
use crate::jvm::{Execution, ProbeSet};
use crate::model::TestId;

#[derive(Clone)]
pub struct Stability {
    /// A probe that comes and goes in any one test is volatile in all. The miss and the hit of a cache are such
    /// probes, and in another order they fall to other tests.
    volatile: FxHashSet<u32>,
    /// Hit somewhere in every run.
    pub required: BTreeSet<u32>,
    pub records: Expected,
}

impl Stability {
    /// `counts` says whether a test is sure to run after the rewrite.
    pub fn of(runs: &Runs<'_>, counts: &dyn Fn(&TestId) -> bool) -> Self {
        let reference = runs[0].1;
        let mut stability = Self {
            volatile: FxHashSet::default(),
            required: total(reference, counts),
            records: Expected::of(reference),
        };
        runs[1..].iter().for_each(|(_, run)| stability.learn(reference, run, counts));
        stability
    }

    /// Takes in one more run of the originals.
    pub fn learn(&mut self, reference: &Run, run: &Run, counts: &dyn Fn(&TestId) -> bool) {
        if run.only_outcomes {
            return;
        }
        self.records.learn(run);
        if run.lacks_probes {
            return;
        }
        self.required = &self.required & &total(run, counts);
        for (id, executions) in &run.tests {
            if let Some(expected) = reference.tests.get(id) {
                let (expected, actual) = (probes_of(expected), probes_of(executions));
                if !Arc::ptr_eq(&expected, &actual) {
                    let merged = expected.iter().merge_join_by(actual.iter(), Ord::cmp);
                    self.volatile.extend(merged.filter(|probe| !probe.is_both()).map(EitherOrBoth::into_left));
                }
            }
        }
    }

    pub fn is_stable(&self, probe: u32) -> bool {
        !self.volatile.contains(&probe)
    }

    /// A stable probe that a test hit before, and no longer does.
    pub fn lost(&self, before: &[Execution], after: &[Execution]) -> Option<u32> {
        let (before, after) = (probes_of(before), probes_of(after));
        let is_lost = |probe: &u32| after.binary_search(probe).is_err() && self.is_stable(*probe);
        if Arc::ptr_eq(&before, &after) { None } else { before.iter().copied().find(is_lost) }
    }
}

/// The probes of all the rows of a test.
pub fn probes_of(executions: &[Execution]) -> ProbeSet {
    match executions {
        [only] => Arc::clone(&only.probes),
        several => {
            several.iter().flat_map(|execution| execution.probes.iter().copied()).sorted_unstable().dedup().collect()
        }
    }
}

/// All probes of the tests that count, and of static initialisers and class set-up.
pub fn total(run: &Run, counts: &dyn Fn(&TestId) -> bool) -> BTreeSet<u32> {
    union(sets_of(run, counts).chain(&run.shared))
}

pub fn sets_of<'r>(run: &'r Run, counts: &dyn Fn(&TestId) -> bool) -> impl Iterator<Item = &'r ProbeSet> {
    run.tests.iter().filter(|(id, _)| counts(id)).flat_map(|(_, executions)| executions).map(|it| &it.probes)
}

pub fn union<'s>(sets: impl Iterator<Item = &'s ProbeSet>) -> BTreeSet<u32> {
    let distinct = sets.unique_by(|set| Arc::as_ptr(set));
    distinct.flat_map(|set| set.iter().copied()).collect::<FxHashSet<u32>>().into_iter().collect()
}
