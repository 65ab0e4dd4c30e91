//! The methods in which each test covers something that the existing suite does not. Names are made from these.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::rerun::stability::{Stability, probes_of, sets_of, union};
use crate::execute::executor::Run;
use crate::jvm::{MeasuredClass, ProbeSet, ProbeTable};
use crate::model::{Failure, Options, TestId};
use crate::project::xml::{CoverageReport, read_jacoco};
use crate::rewrite::{Goal, Test};

/// The report in `coverageBaseline`.
pub fn read_baseline(options: &Options) -> Result<Option<CoverageReport>, Failure> {
    let read = |path: &std::path::PathBuf| {
        read_jacoco(path).map_err(|error| {
            let cause = format!("Cannot read the coverage baseline {}: {error:#}.", path.display());
            Failure::new(cause, "Point coverageBaseline at a JaCoCo XML report, or remove the option.")
        })
    };
    options.coverage_baseline.as_ref().map(read).transpose()
}

/// The existing suite is the one in `baseline`, or else the other tests of `run`. Static initialisers belong to no
/// test, and volatile probes are passed over, so the order of the tests does not matter.
pub fn of_tests(
    tests: &[Test],
    run: &Run,
    stability: &Stability,
    table: &ProbeTable,
    baseline: Option<&CoverageReport>,
) -> HashMap<TestId, Arc<[Goal]>> {
    let in_scope: HashSet<&TestId> = tests.iter().map(|test| &test.id).collect();
    let of_others = union(sets_of(run, &|id| !in_scope.contains(id)));
    let methods: Vec<Option<(Arc<str>, Arc<str>)>> = table
        .classes()
        .flat_map(|(first, class)| {
            let name = Arc::<str>::from(class.vm_name.replace('/', "."));
            let of_others = &of_others;
            (*first..).zip(&class.probes).map(move |(probe, (method, line))| {
                let covered =
                    baseline.map_or_else(|| of_others.contains(&probe), |report| covers(report, class, *line));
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

/// A report holds only counts, so a line is covered once all its instructions are.
fn covers(report: &CoverageReport, class: &MeasuredClass, line: u32) -> bool {
    let lines = report.lines.get(&class.source_path());
    lines.is_some_and(|lines| lines.get(&line).is_none_or(|line| line.instructions.covered == line.instructions.total))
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
