//! What a rewrite must do again, and what proves nothing because it varies between runs of the originals.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::{EitherOrBoth, Itertools};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Runs;
use super::expected::Expected;
use crate::execute::executor::Run;
use crate::jvm::{Execution, ProbeSet};
use crate::model::TestId;

#[derive(Clone)]
pub struct Stability {
    /// Each with the one test in which it has come and gone. One that has in several varies in all: the miss and the
    /// hit of a cache are such probes, and in another order they fall to yet other tests.
    volatile: FxHashMap<u32, Option<TestId>>,
    /// Hit somewhere in every run.
    pub required: BTreeSet<u32>,
    pub records: Expected,
}

impl Stability {
    /// `counts` says whether a test is sure to run after the rewrite.
    pub fn of(runs: &Runs<'_>, counts: &dyn Fn(&TestId) -> bool) -> Self {
        let reference = runs[0].1;
        let mut stability = Self {
            volatile: FxHashMap::default(),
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
                for probe in differences(&probes_of(expected), &probes_of(executions)).map(EitherOrBoth::into_left) {
                    self.volatile.entry(probe).or_insert_with(|| Some(id.clone())).take_if(|only| only != id);
                }
            }
        }
    }

    pub fn is_stable(&self, probe: u32) -> bool {
        !self.volatile.contains_key(&probe)
    }

    /// The probes that a test has lost (left) or gained (right), and that do not vary in it.
    pub fn changes(&self, id: &TestId, before: &[Execution], after: &[Execution]) -> Vec<EitherOrBoth<u32>> {
        let varies = |probe| self.volatile.get(&probe).is_some_and(|only| only.as_ref().is_none_or(|only| only == id));
        differences(&probes_of(before), &probes_of(after)).filter(|it| !varies(it.into_left())).collect()
    }
}

fn differences<'s>(first: &'s ProbeSet, second: &'s ProbeSet) -> impl Iterator<Item = EitherOrBoth<u32>> + 's {
    let (first, second) = if Arc::ptr_eq(first, second) { (&[][..], &[][..]) } else { (&**first, &**second) };
    first.iter().copied().merge_join_by(second.iter().copied(), Ord::cmp).filter(|probe| !probe.is_both())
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
