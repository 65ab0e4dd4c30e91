//! Compares what each test did, where the rewrite and the originals have the same outcomes.

use std::collections::{BTreeMap, HashSet};

use itertools::{EitherOrBoth, Itertools};
use ustr::Ustr;

use super::blame::Guilty;
use super::{Originals, Verifier, records};
use crate::execute::executor::Run;
use crate::model::TestId;
use crate::pipeline::rerun::expected::records_of;
use crate::pipeline::rerun::stability::Stability;
use crate::rewrite::{Form, Rewrite};
use crate::support::wording::{count, number};

/// A value that varies may have come out alike in the reruns. So the originals run again for as long as that
/// explains differences, within these limits.
const MOST_CONTROL_RUNS: usize = 10;
const MOST_FRUITLESS_RUNS: usize = 2;

/// `@EnumSource` and `@CsvSource` find a constant through these.
const ENUM_METHODS: [&str; 2] = ["values", "valueOf"];

pub enum Comparison {
    /// There may be none.
    Differences(Guilty),
    /// Some tests turned out to need their order, and now keep it.
    OrderMatters,
}

/// Each method outside the JDK, with the test that set the initialiser off.
fn initialiser_calls(run: &Run) -> impl Iterator<Item = (&TestId, Ustr)> {
    let calls = run.tests.iter().flat_map(|(id, executions)| {
        executions.iter().flat_map(|it| &it.statics.initialiser_calls).map(move |method| (id, *method))
    });
    calls.filter(|(_, method)| !method.starts_with("java/"))
}

impl Verifier<'_> {
    pub(super) fn compare(
        &self,
        originals: &mut Originals<'_>,
        run: &Run,
        rewrite: &Rewrite,
    ) -> anyhow::Result<Comparison> {
        let reference = &originals.reruns.runs[0].1;
        let mut in_records = self.record_differences(originals, run, rewrite);
        let mut in_probes = self.probe_differences(reference, run, &originals.stability, rewrite);
        let mut fruitless = 0;
        for _ in 0..MOST_CONTROL_RUNS {
            let left = in_records.len() + in_probes.len();
            if left == 0 && self.blame_lost_probes(reference, run, &originals.stability, rewrite).0.is_empty()
                || fruitless == MOST_FRUITLESS_RUNS
            {
                break;
            }
            self.control_run(originals, run)?;
            let before = std::mem::replace(&mut in_records, self.record_differences(originals, run, rewrite));
            let explained = before.keys().filter(|test| !in_records.contains_key(test));
            let explained = explained.map(|&test| &self.tests[test].id).collect_vec();
            if originals.findings.shared_state.clone().hold_around(&explained, self.tests, originals.findings) {
                return Ok(Comparison::OrderMatters);
            }
            in_probes = self.probe_differences(reference, run, &originals.stability, rewrite);
            fruitless = if in_records.len() + in_probes.len() < left { 0 } else { fruitless + 1 };
        }
        let mut guilty = Guilty::default();
        for (test, difference) in in_records.into_iter().chain(in_probes) {
            let id = &self.tests[test].id;
            // A test that keeps its text may use a helper that does not.
            let groups = rewrite.placements[test].group.map_or_else(|| self.neighbours(id, rewrite), |it| vec![it]);
            guilty.add(groups, &format!("in {id}, {difference}"));
        }
        let still_made: HashSet<Ustr> = initialiser_calls(run).map(|(_, method)| method).collect();
        for (id, method) in initialiser_calls(reference).filter(|(_, method)| !still_made.contains(method)) {
            let why = format!("a static initialiser no longer calls {}", method.replace('/', "."));
            guilty.add(self.neighbours(id, rewrite), &why);
        }
        if guilty.0.is_empty() {
            guilty = self.blame_lost_probes(reference, run, &originals.stability, rewrite);
        }
        Ok(Comparison::Differences(guilty))
    }

    /// By the test's index.
    fn record_differences(&self, originals: &Originals<'_>, run: &Run, rewrite: &Rewrite) -> BTreeMap<usize, String> {
        let findings = &*originals.findings;
        let difference = |(index, test): (usize, &crate::rewrite::Test)| {
            let is_steady = self.is_reliable(&test.id, findings) && !findings.victims.contains(&test.id);
            let expected = originals.stability.records.get(&test.id).filter(|_| is_steady)?;
            let difference = records::difference(expected, &records_of(run.executions(&test.id)).unwrap_or_default())?;
            let is_anyones_fault = || !self.neighbours(&test.id, rewrite).is_empty();
            (rewrite.placements[index].group.is_some() || is_anyones_fault()).then_some((index, difference))
        };
        self.tests.iter().enumerate().filter_map(difference).collect()
    }

    fn probe_differences(
        &self,
        reference: &Run,
        run: &Run,
        stability: &Stability,
        rewrite: &Rewrite,
    ) -> BTreeMap<usize, String> {
        let mut differences = BTreeMap::new();
        let table = self.executor.probes.lock().unwrap();
        for (group, &test) in rewrite.groups.iter().flat_map(|group| group.tests.iter().map(move |it| (group, it))) {
            let id = &self.tests[test].id;
            // All the rows of a theory are one test.
            let counts = |change: &EitherOrBoth<u32>| match *change {
                EitherOrBoth::Right(gained) => {
                    group.form != Form::Theories && !ENUM_METHODS.contains(&&**table.locate(gained).1)
                }
                _ => true,
            };
            if let Some(change) =
                stability.changes(id, reference.executions(id), run.executions(id)).into_iter().find(counts)
            {
                let how = if change.is_left() { "no longer" } else { "also" };
                differences.insert(test, format!("it {how} covers {}", table.describe(change.into_left())));
            }
        }
        differences
    }

    /// What the comparison has shown, in one sentence. None if nothing was rewritten.
    pub fn witness(&self, stability: &Stability, rewrite: &Rewrite) -> Option<String> {
        let tests =
            rewrite.groups.iter().flat_map(|group| &group.tests).map(|&test| &self.tests[test].id).collect_vec();
        let records = tests.iter().flat_map(|id| stability.records.get(id)).flatten().collect_vec();
        let varying = records.iter().filter(|record| record.varies()).count();
        let varying = (varying > 0).then(|| format!(", apart from what varies between runs in {}", number(varying)));
        (!tests.is_empty()).then(|| {
            format!(
                "{} made the same {} and {} as before, with the same values and probes{}.",
                count(tests.len(), "rewritten test"),
                count(records.iter().map(|record| record.calls.len()).sum(), "call"),
                count(records.iter().map(|record| record.checks.len()).sum(), "check"),
                varying.unwrap_or_default(),
            )
        })
    }
}
