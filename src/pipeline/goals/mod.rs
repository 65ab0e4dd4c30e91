//! The methods in which each test covers something that the existing suite does not. Names are made from these.

pub mod baseline;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::baseline::Baseline;
use super::rerun::stability::{Stability, probes_of};
use crate::execute::executor::Run;
use crate::jvm::{ProbeSet, ProbeTable};
use crate::model::TestId;
use crate::rewrite::{Goal, Test};

/// Static initialisers belong to no test, and volatile probes are passed over, so the order of the tests does not matter.
pub fn of_tests(
    tests: &[Test],
    run: &Run,
    stability: &Stability,
    table: &ProbeTable,
    baseline: &Baseline,
) -> HashMap<TestId, Arc<[Goal]>> {
    let methods: Vec<Option<(Arc<str>, Arc<str>)>> = table
        .classes()
        .flat_map(|(first, class)| {
            let name = Arc::<str>::from(class.vm_name.replace('/', "."));
            (*first..).zip(&class.probes).map(move |(probe, (method, _))| {
                let covered = baseline.covers(class, (probe - first) as usize);
                let method = declared_name(method).filter(|_| !covered && stability.is_stable(probe))?;
                Some((Arc::clone(&name), method))
            })
        })
        .collect();
    let goals_of = |probes: &ProbeSet| {
        let mut gains = BTreeMap::new();
        probes
            .iter()
            .filter_map(|&probe| methods[probe as usize].as_ref())
            .for_each(|it| *gains.entry(it).or_insert(0) += 1);
        let goals = gains.into_iter().map(|((class, method), gain)| Goal {
            class: class.clone(),
            method: method.clone(),
            gain,
        });
        goals.sorted_by_key(|goal| std::cmp::Reverse(goal.gain)).collect()
    };
    let mut known: FxHashMap<ProbeSet, Arc<[Goal]>> = FxHashMap::default();
    let goals = tests
        .iter()
        .map(|test| (&test.id, known.entry(probes_of(run.executions(&test.id))).or_insert_with_key(goals_of).clone()));
    goals.filter(|(_, goals)| !goals.is_empty()).map(|(id, goals)| (id.clone(), goals)).collect()
}

/// A lambda counts for the method that holds it. Other methods that the compiler made count for none.
fn declared_name(method: &Arc<str>) -> Option<Arc<str>> {
    match method.strip_prefix("lambda$").and_then(|rest| rest.split('$').next()) {
        Some("new") => Some("<init>".into()),
        Some("static" | "null") => None,
        Some(holder) => Some(holder.into()),
        None => (!method.contains('$') && &**method != "<clinit>").then(|| Arc::clone(method)),
    }
}
