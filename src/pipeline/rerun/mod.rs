//! Runs the originals several times, in the build's order and in others, each time in a fresh JVM.

pub mod classify;
pub mod coverage;
pub mod expected;
pub mod fast_throw;
pub mod polluters;
pub mod shared_state;
pub mod stability;

use std::sync::{Mutex, OnceLock};

use itertools::Itertools;

use self::shared_state::SharedState;
use crate::execute::executor::{Executor, Run, TestClasses};
use crate::execute::progress::Meter;
use crate::execute::schedule::Schedule;
use crate::jvm::{Order, Plan, Verdict};
use crate::model::TestId;
use crate::rewrite::Test;
use crate::support::wording::listed;

/// The runs that show most: the build's order, and its reverse, which swaps every pair of tests. The others only look
/// for outcomes that vary.
pub const INSTRUMENTED_RUNS: usize = 2;

pub struct Reruns {
    /// The first has the build's order, and so has the third, without instrumentation.
    pub plans: Vec<Plan>,
    /// Each run with the number of its plan.
    pub runs: Vec<(usize, Run)>,
}

/// A borrowed view of some runs, of which the first follows the build's plan.
pub type Runs<'a> = [(usize, &'a Run)];

impl Reruns {
    /// `meanwhile` gets the first runs while the others are still under way.
    pub fn run<T>(
        executor: &Executor<'_>,
        test_classes: &TestClasses,
        schedule: &Schedule,
        tests: &[Test],
        meanwhile: impl FnOnce(&Runs<'_>) -> anyhow::Result<Option<T>>,
    ) -> anyhow::Result<(Self, Option<T>)> {
        let plans = plans(schedule, executor.context.job.options.reruns);
        let results = plans.iter().map(|_| OnceLock::<anyhow::Result<Run>>::new()).collect_vec();
        let meter = Meter::new(executor.context, "rerun", tests.len() * plans.len());
        let advance = |more| {
            if more > 0 {
                meter.add(more, "test run");
            }
        };
        let queue = Mutex::new(plans.iter().zip(&results));
        let work = || {
            // A run takes its JVM and its turn as it leaves the queue, so the build's order comes first.
            let next = || {
                let mut queue = queue.lock().unwrap();
                queue.next().map(|run| (run, executor.runner(test_classes, run.0), executor.queue.join(false)))
            };
            while let Some(((plan, result), runner, ticket)) = next() {
                result.get_or_init(|| executor.run(test_classes, runner?, plan, ticket, &advance));
            }
        };
        let early = std::thread::scope(|scope| {
            for _ in 0..plans.len().min(executor.context.machine.cores.count + 1) {
                scope.spawn(work);
            }
            let first = results
                .iter()
                .enumerate()
                .take(INSTRUMENTED_RUNS)
                .map(|(plan, run)| Some((plan, run.wait().as_ref().ok()?)));
            match first.collect::<Option<Vec<_>>>() {
                Some(first) if plans.len() > INSTRUMENTED_RUNS => meanwhile(&first),
                _ => Ok(None),
            }
        });
        let runs = results.into_iter().enumerate().map(|(plan, run)| Ok((plan, run.into_inner().expect("it ran")?)));
        let mut reruns = Self { plans, runs: runs.collect::<anyhow::Result<_>>()? };
        // Only a second run shows whether a test trips over a file that it has left.
        if reruns.runs.len() == 1 && executor.left_over.new_entries().next().is_some() {
            reruns.runs.push((0, executor.run_alone(test_classes, &reruns.plans[0])?));
        }
        // Settling may replace the one run in which such a test has passed.
        let passed_once =
            tests.iter().map(|test| &test.id).filter(|id| reruns.has_passed_only_at_first(id)).collect_vec();
        reruns.settle(executor, test_classes, tests)?;
        reruns.find_left_over(executor, test_classes, passed_once)?;
        Ok((reruns, early?))
    }

    pub fn view(&self) -> Vec<(usize, &Run)> {
        self.runs.iter().map(|(plan, run)| (*plan, run)).collect()
    }

    /// Of runs that overlap, any may have been the first to reach the test.
    fn has_passed_only_at_first(&self, id: &TestId) -> bool {
        let first = &self.runs[0].1;
        passes(&self.view(), id) == 1 && (first.overlapped || first.has_passed(id))
    }

    /// A test that has passed only once would fail in the build too, and cu2pt's runs would be to blame.
    fn find_left_over(
        &self,
        executor: &Executor<'_>,
        test_classes: &TestClasses,
        mut spoiled: Vec<&TestId>,
    ) -> anyhow::Result<()> {
        spoiled.retain(|id| passes(&self.view(), id) <= 1);
        if spoiled.is_empty() || self.runs.len() == 1 {
            return Ok(());
        }
        let harmful = executor.left_over.find(|| {
            let run = executor.run_alone(test_classes, &Plan { only_outcomes: true, ..self.plans[0].clone() })?;
            Ok(spoiled.iter().any(|id| run.has_passed(id)))
        })?;
        if !harmful.is_empty() {
            let context = executor.context;
            context.warn(format!(
                "A test fails on its next run, since the tests leave {} behind. Such files move to {}. Have the tests clean up.",
                listed(&harmful.iter().map(|path| context.shown(path)).collect_vec()),
                context.shown(&context.left_over_folder())
            ));
        }
        Ok(())
    }

    /// Runs again where the runs so far leave doubt.
    fn settle(&mut self, executor: &Executor<'_>, test_classes: &TestClasses, tests: &[Test]) -> anyhow::Result<()> {
        let varied = |reruns: &Self| {
            let view = reruns.view();
            tests
                .iter()
                .map(|test| &test.id)
                .filter(|id| varies(&view, id) && executor.ban_of(id).is_none())
                .collect_vec()
        };
        let failed = |run: &Run| run.tests.values().flatten().any(|it| matches!(it.verdict, Verdict::Failed(_)));
        for index in 0..self.runs.len() {
            let (plan, run) = &self.runs[index];
            if run.overlapped && (index == 0 && failed(run) || !varied(self).is_empty()) {
                executor
                    .context
                    .detail("Overlapping runs may have disturbed each other, so one runs again alone".into());
                self.runs[index].1 = executor.run_alone(test_classes, &self.plans[*plan])?;
            }
        }
        // Only a second run in the same order can tell chance from order.
        if varied(self).into_iter().any(|id| !varies_in_one_order(&self.view(), id)) {
            for plan in 0..self.plans.len() {
                self.runs.push((plan, executor.run_alone(test_classes, &self.plans[plan])?));
            }
        }
        if self.runs[1..].iter().all(|(plan, _)| *plan != 0) && !SharedState::disturbed(&self.view()).is_empty() {
            self.runs.push((0, executor.run_alone(test_classes, &self.plans[0])?));
        }
        // The first run has found out which classes to instrument on disk. A later one takes its place.
        if self.runs[0].1.lacks_probes {
            if !self.runs.iter().any(|(plan, run)| *plan == 0 && !run.lacks_probes) {
                self.runs.push((0, executor.run_alone(test_classes, &self.plans[0])?));
            }
            let last = self.runs.iter().rposition(|(plan, run)| *plan == 0 && !run.lacks_probes);
            self.runs.swap(0, last.unwrap_or(0));
        }
        Ok(())
    }
}

pub fn passes(runs: &Runs<'_>, id: &TestId) -> usize {
    runs.iter().filter(|(_, run)| run.has_passed(id)).count()
}

pub fn varies(runs: &Runs<'_>, id: &TestId) -> bool {
    runs[1..].iter().any(|(_, run)| !run.agrees_with(runs[0].1, id))
}

pub fn varies_in_one_order(runs: &Runs<'_>, id: &TestId) -> bool {
    runs.iter().array_combinations().any(|[a, b]| a.0 == b.0 && !a.1.agrees_with(b.1, id))
}

/// One for each rerun.
fn plans(schedule: &Schedule, count: u32) -> Vec<Plan> {
    let mut plans = vec![schedule.plan()];
    for number in 1..count {
        let mut plan = Plan { only_outcomes: number as usize >= INSTRUMENTED_RUNS, ..schedule.plan() };
        match number {
            1 => {
                plan.order = Order::Reversed;
                plan.steps.reverse();
            }
            2 => {}
            seed => {
                plan.order = Order::Shuffled(seed);
                fastrand::Rng::with_seed(seed.into()).shuffle(&mut plan.steps);
            }
        }
        // A nested class runs through its outer class, which must therefore stay ahead of it.
        plan.steps.sort_by_key(|step| step.class.contains('$'));
        plans.push(plan);
    }
    plans
}
