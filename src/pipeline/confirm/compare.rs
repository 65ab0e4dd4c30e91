//! Compares the build's XML of the originals with that of the rewrite, test by test.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::execute::executor::Run;
use crate::model::TestId;
use crate::pipeline::build_reports::{as_named, row_of, verdict_in};
use crate::project::describe::TrialEnd;
use crate::project::xml::{TestResult, Verdict, with_retries};
use crate::rewrite::{Form, Rewrite, Test};
use crate::support::wording::count;

pub struct Comparison<'a> {
    pub tests: &'a [Test],
    pub rewrite: &'a Rewrite,
    /// What the originals did in cu2pt's own JVM.
    pub reference: &'a Run,
    pub is_reliable: &'a dyn Fn(&TestId) -> bool,
    /// A test that the build reached twice may now run once.
    pub drops_suites: bool,
    /// Whether the build's report may list a test less often than it ran.
    pub may_be_overwritten: &'a dyn Fn(&TestId) -> bool,
}

/// Tests go by their index. Where none is named, the whole rewrite is under suspicion.
#[derive(Default)]
pub struct Difference {
    pub why: String,
    /// Their rewrite does not do what they did.
    pub guilty: Vec<usize>,
    /// As they are, they do otherwise in the build than in the reruns, so their rewrite is unproven.
    pub unlike_reruns: Vec<(usize, String)>,
}

/// One run's verdicts for each original test, and the results whose names lead to none.
struct Sorted {
    by_test: Vec<Vec<Verdict>>,
    rest: Vec<TestResult>,
}

impl Comparison<'_> {
    pub fn difference(&self, before: &TrialEnd, after: &TrialEnd) -> Option<Difference> {
        let general = |why: String| Some(Difference { why, ..Difference::default() });
        if after.hung {
            return general("the build hangs with the rewrite".into());
        }
        let difference = self.by_test(self.sort(&before.results, false), self.sort(&after.results, true));
        match after.failure.as_ref().filter(|_| before.failure.is_none() || after.results.is_empty()) {
            Some(printed) if difference.is_none() || after.results.is_empty() => general(format!(
                "the build fails with the rewrite: {}",
                printed.lines().take(3).map(str::trim).join(" ")
            )),
            _ => difference,
        }
    }

    fn by_test(&self, before: Sorted, after: Sorted) -> Option<Difference> {
        let mut difference = Difference::default();
        // A display name hides which test a result belongs to. Those results must at least add up.
        let (mut unmatched, mut unseen) = (self.cancel_out(before.rest, after.rest), Vec::new());
        let has_nameless = unmatched.iter().any(|side| !side.is_empty());
        for (index, (ours, theirs)) in before.by_test.iter().zip(&after.by_test).enumerate() {
            let id = &self.tests[index].id;
            if !(self.is_reliable)(id) || ours.iter().chain(theirs).contains(&Verdict::Flaky) {
                continue;
            }
            let is_rewritten = self.rewrite.placements[index].group.is_some();
            let as_written = ours.iter().max().copied();
            if is_rewritten && as_written != verdict_in(self.reference, id) && (as_written.is_some() || !has_nameless) {
                let there = as_written.map_or("not run".to_owned(), |verdict| verdict.to_string());
                difference.why = format!("{id} is {there} in the build, unlike in the reruns");
                difference.unlike_reruns.push((index, format!("{there} in the build, and passed in the reruns")));
            } else if has_nameless && (ours.is_empty() || theirs.is_empty()) {
                unseen.extend(theirs.is_empty().then_some(index));
                unmatched[0].extend(self.expected(ours));
                unmatched[1].extend(theirs);
            } else if self.expected(ours) != self.expected(theirs)
                && !((self.may_be_overwritten)(id) && kinds(ours).eq(kinds(theirs)))
            {
                difference.why = format!("in the build, {id} {} before, and {} after", shown(ours), shown(theirs));
                difference.guilty.push(index);
            }
        }
        unmatched.iter_mut().for_each(|side| side.sort_unstable());
        let counts_differ = self.rewrite.groups.iter().any(|group| group.form == Form::Theories);
        if unmatched[0] != unmatched[1]
            && !(counts_differ && unmatched[0].iter().dedup().eq(unmatched[1].iter().dedup()))
        {
            let [ours, theirs] = unmatched.map(|side| shown(&side));
            difference.why = format!("in the build, tests with names of their own {ours} before, and {theirs} after");
            difference.guilty.extend(unseen);
        }
        Some(difference).filter(|difference| !difference.why.is_empty())
    }

    fn expected(&self, verdicts: &[Verdict]) -> Vec<Verdict> {
        if self.drops_suites { kinds(verdicts).collect() } else { verdicts.iter().copied().sorted_unstable().collect() }
    }

    fn sort(&self, results: &[TestResult], is_rewrite: bool) -> Sorted {
        let mut places: HashMap<(&TestId, Option<usize>), Vec<usize>> = HashMap::new();
        for (index, placement) in self.rewrite.placements.iter().enumerate().filter(|_| is_rewrite) {
            let is_jupiter = placement.group.is_some_and(|group| self.rewrite.groups[group].form == Form::Jupiter);
            places
                .entry((&placement.id, placement.row.map(|row| row + usize::from(is_jupiter))))
                .or_default()
                .push(index);
        }
        // A row may be reported under the name that its test had.
        for (index, test) in self.tests.iter().enumerate() {
            places.entry((&test.id, None)).or_insert_with(|| vec![index]);
        }
        let mut sorted = Sorted { by_test: vec![Vec::new(); self.tests.len()], rest: Vec::new() };
        for result in with_retries(results.to_vec()) {
            let (id, verdict) = as_named(&result);
            match places.get(&(&id, row_of(&result))).or_else(|| places.get(&(&id, None))) {
                Some(tests) => tests.iter().for_each(|&test| sorted.by_test[test].push(verdict)),
                None => sorted.rest.push(result),
            }
        }
        sorted
    }

    /// The verdicts that are left on each side once results of the same class and name are paired.
    fn cancel_out(&self, before: Vec<TestResult>, after: Vec<TestResult>) -> [Vec<Verdict>; 2] {
        let unreliable = self.tests.iter().map(|test| &test.id).filter(|id| !(self.is_reliable)(id));
        let may_vary: HashSet<&str> = unreliable.map(|id| &*id.class).collect();
        let mut sides: HashMap<(String, String), [Vec<Verdict>; 2]> = HashMap::new();
        for (side, results) in [before, after].into_iter().enumerate() {
            results.into_iter().for_each(|it| sides.entry((it.class, it.name)).or_default()[side].push(it.verdict));
        }
        let mut unmatched = [Vec::new(), Vec::new()];
        for ((class, _), [ours, theirs]) in sides {
            let varies = may_vary.contains(&*class) || ours.iter().chain(&theirs).contains(&Verdict::Flaky);
            if self.expected(&ours) != self.expected(&theirs) && !(varies && !ours.is_empty() && !theirs.is_empty()) {
                unmatched[0].extend(ours);
                unmatched[1].extend(theirs);
            }
        }
        unmatched
    }
}

fn kinds(verdicts: &[Verdict]) -> impl Iterator<Item = Verdict> {
    verdicts.iter().copied().sorted_unstable().dedup()
}

/// As in "it passed" or "it passed 2 times and failed".
fn shown(verdicts: &[Verdict]) -> String {
    let describe = |(times, verdict): (usize, &Verdict)| match times {
        1 => verdict.to_string(),
        _ => format!("{verdict} {}", count(times, "time")),
    };
    if verdicts.is_empty() {
        "did not run".into()
    } else {
        verdicts.iter().sorted().dedup_with_count().map(describe).join(" and ")
    }
}
