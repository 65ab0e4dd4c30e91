//! Runs tests in fresh JVMs, and goes on in a new one when a test ends or stalls its own.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use indexmap::IndexMap;
use itertools::Itertools;

use super::context::Context;
use super::left_over::LeftOver;
use super::queue::{RunQueue, Ticket};
use super::test_jvm::TestJvm;
use super::working_copy::WorkingCopy;
use crate::jvm::{Ending, Execution, Plan, ProbeSet, ProbeTable, Runner, Step, Tools, Verdict};
use crate::model::{Failure, TestId};
use crate::support::files;

const HANG_TIMEOUT_VARIABLE: &str = "CU2PT_HANG_SECONDS";
const DEFAULT_HANG_TIMEOUT_SECONDS: u64 = 300;
const SLOWDOWN: u32 = 4;

pub struct Executor<'a> {
    pub context: &'a Context<'a>,
    pub jvm: TestJvm<'a>,
    tools: Tools<'a>,
    pub probes: Mutex<ProbeTable>,
    pub queue: RunQueue,
    pub left_over: LeftOver,
    /// Original tests that hung or ended their JVM once. No later run includes them.
    banned: Mutex<HashMap<TestId, Execution>>,
    overlaid: Mutex<HashSet<String>>,
    jvms_started: AtomicUsize,
    /// It grows, so that a test which has once finished never counts as a hang on a busier machine.
    hang_timeout: Mutex<Duration>,
}

/// A folder of compiled tests, with JVMs that were started for it ahead of time.
pub struct TestClasses {
    classes: PathBuf,
    holds_originals: bool,
    /// A copy that records what the tests do, and whether it has been filled.
    instrumented: (PathBuf, Mutex<bool>),
    /// Each with whether it is for runs that need only outcomes.
    spares: Mutex<Vec<(bool, Runner)>>,
    /// Where they run, if not in the build's working folder.
    copy: Option<Arc<WorkingCopy>>,
}

/// One pass over a plan.
#[derive(Default)]
pub struct Run {
    /// In the order in which they ran. The empty method stands for a class that failed or was skipped as a whole.
    pub tests: IndexMap<TestId, Vec<Execution>>,
    /// Probes that were hit outside any test.
    pub shared: Vec<ProbeSet>,
    /// Another run went on at the same time, and may have held a file or a port.
    pub overlapped: bool,
    /// Some of the code under test ran without the probes that it should have had.
    pub lacks_probes: bool,
    /// The plan asked for neither probes nor records.
    pub only_outcomes: bool,
}

impl Run {
    pub fn add(&mut self, id: TestId, execution: Execution) {
        self.tests.entry(id).or_insert_with(|| Vec::with_capacity(1)).push(execution);
    }

    pub fn executions(&self, id: &TestId) -> &[Execution] {
        self.tests.get(id).map_or(&[], Vec::as_slice)
    }

    pub fn has_passed(&self, id: &TestId) -> bool {
        self.executions(id).iter().any(|execution| execution.verdict == Verdict::Passed)
    }

    /// Whether a test came out alike in both runs, whatever the order of its rows.
    pub fn agrees_with(&self, other: &Run, id: &TestId) -> bool {
        match (self.executions(id), other.executions(id)) {
            ([ours], [theirs]) => ours.verdict == theirs.verdict,
            (ours, theirs) => verdicts(ours).eq(verdicts(theirs)),
        }
    }

    /// How a test came out, as in "it passed".
    pub fn describe(&self, id: &TestId) -> String {
        match self.executions(id) {
            [] => "did not run".to_owned(),
            [only] => only.verdict.to_string(),
            several => format!("ran {} times and {}", several.len(), verdicts(several).dedup().join(" or ")),
        }
    }
}

fn verdicts(executions: &[Execution]) -> impl Iterator<Item = &Verdict> {
    executions.iter().map(|execution| &execution.verdict).sorted()
}

/// The steps that run exactly these tests, in this order.
pub fn steps_for<'t>(tests: impl IntoIterator<Item = &'t TestId>) -> Vec<Step> {
    let by_class = tests.into_iter().filter(|id| !id.method.is_empty()).chunk_by(|id| id.class.clone());
    by_class
        .into_iter()
        .map(|(class, ids)| Step { class, methods: ids.map(|id| id.method.clone()).collect() })
        .collect()
}

impl<'a> Executor<'a> {
    pub fn new(context: &'a Context<'a>, jvm: TestJvm<'a>, tools: Tools<'a>) -> Result<Self, Failure> {
        let seconds =
            context.job.environment.get(HANG_TIMEOUT_VARIABLE).map(|text| text.parse().ok().filter(|&it| it > 0));
        let seconds = seconds.unwrap_or(Some(DEFAULT_HANG_TIMEOUT_SECONDS)).ok_or_else(|| {
            Failure::new(
                format!("{HANG_TIMEOUT_VARIABLE} is not a number of seconds."),
                "Set it to 1 or more, or unset it.",
            )
        })?;
        let project = &context.job.project;
        let protected =
            [&project.test_source_roots[..], &[project.root.join("src/main"), context.state_folder()]].concat();
        Ok(Self {
            left_over: LeftOver::watch(project.root.clone(), protected, context.left_over_folder()),
            context,
            jvm,
            tools,
            probes: Mutex::default(),
            queue: RunQueue::default(),
            banned: Mutex::default(),
            overlaid: Mutex::default(),
            jvms_started: AtomicUsize::new(0),
            hang_timeout: Mutex::new(Duration::from_secs(seconds)),
        })
    }

    /// Starts `spares` JVMs for instrumented runs, which boot while the classes are still being compiled.
    pub fn test_classes(&self, classes: &Path, holds_originals: bool, spares: usize) -> anyhow::Result<TestClasses> {
        self.with_spares(classes, holds_originals, None, spares)
    }

    /// For tests that the build has never run, and that must not touch its files.
    pub fn test_classes_in(
        &self,
        copy: &Arc<WorkingCopy>,
        classes: &Path,
        spares: usize,
    ) -> anyhow::Result<TestClasses> {
        self.with_spares(classes, false, Some(Arc::clone(copy)), spares)
    }

    fn with_spares(
        &self,
        classes: &Path,
        holds_originals: bool,
        copy: Option<Arc<WorkingCopy>>,
        spares: usize,
    ) -> anyhow::Result<TestClasses> {
        std::fs::create_dir_all(classes)?;
        let instrumented = (tempfile::tempdir_in(classes.parent().unwrap_or(classes))?.keep(), Mutex::new(false));
        let test_classes =
            TestClasses { classes: classes.to_owned(), holds_originals, instrumented, spares: Mutex::default(), copy };
        if self.jvm.can_start_before_compiling() {
            let start = |spare| anyhow::Ok((false, self.start(&test_classes, false, spare == 0)?));
            *test_classes.spares.lock().unwrap() = (0..spares).map(start).try_collect()?;
        }
        Ok(test_classes)
    }

    /// The execution for which this test, or its whole class, was banned.
    pub fn ban_of(&self, id: &TestId) -> Option<Execution> {
        let banned = self.banned.lock().unwrap();
        let of_class = || banned.get(&TestId { class: id.class.clone(), method: String::new() });
        if banned.is_empty() { None } else { banned.get(id).or_else(of_class).cloned() }
    }

    /// A run that no other overlaps.
    pub fn run_alone(&self, test_classes: &TestClasses, plan: &Plan) -> anyhow::Result<Run> {
        self.run(test_classes, self.runner(test_classes, plan)?, plan, self.queue.join(true), &|_| ())
    }

    /// Has a JVM boot for the run after the next, which needs only outcomes.
    pub fn add_spare(&self, test_classes: &TestClasses) -> anyhow::Result<()> {
        let runner = self.start(test_classes, true, true)?;
        test_classes.spares.lock().unwrap().push((true, runner));
        Ok(())
    }

    /// A JVM for this plan. The first for a folder is the one that has loaded JaCoCo.
    pub fn runner(&self, test_classes: &TestClasses, plan: &Plan) -> anyhow::Result<Runner> {
        let (folder, is_filled) = &test_classes.instrumented;
        if !plan.only_outcomes {
            let mut is_filled = is_filled.lock().unwrap();
            if !*is_filled {
                self.context.time("instrument the tests", || {
                    self.tools.instrument_tests(self.jvm.jacoco(), &test_classes.classes, folder, self.jvm.class_path())
                })?;
                *is_filled = true;
            }
        }
        let mut spares = test_classes.spares.lock().unwrap();
        match spares.iter().position(|(only_outcomes, _)| *only_outcomes == plan.only_outcomes) {
            Some(spare) => Ok(spares.remove(spare).1),
            None => self.start(test_classes, plan.only_outcomes, false),
        }
    }

    pub fn run(
        &self,
        test_classes: &TestClasses,
        mut runner: Runner,
        plan: &Plan,
        ticket: Ticket<'_>,
        on_progress: &dyn Fn(usize),
    ) -> anyhow::Result<Run> {
        let cancel = self.context.cancel;
        let (mut plan, mut run) = (plan.clone(), Run { only_outcomes: plan.only_outcomes, ..Run::default() });
        runner.load(&plan, &self.probes, cancel)?;
        let _core = ticket.wait(&self.context.machine.cores, cancel)?;
        loop {
            self.banned.lock().unwrap().keys().for_each(|id| plan.skip(id));
            let hang_timeout = *self.hang_timeout.lock().unwrap();
            let transcript = runner.run(&plan, hang_timeout, &self.probes, cancel, on_progress)?;
            let slowest = transcript.executions.iter().map(|(_, execution)| execution.millis).max().unwrap_or(0);
            self.raise_hang_timeout(Duration::from_millis(slowest.into()) * SLOWDOWN);
            run.lacks_probes |= !transcript.wants_overlay.is_empty();
            self.overlay(transcript.wants_overlay)?;
            run.shared.extend(transcript.shared);
            if let Ending::Interrupted { steps_begun } = transcript.ending {
                self.plan_the_rest(test_classes, &mut plan, steps_begun, &transcript.executions);
            }
            for (id, execution) in transcript.executions {
                run.add(id, execution);
            }
            if transcript.ending == Ending::Done || plan.steps.is_empty() {
                run.overlapped = ticket.overlapped();
                return Ok(run);
            }
            runner = self.runner(test_classes, &plan)?;
            runner.load(&plan, &self.probes, cancel)?;
        }
    }

    fn raise_hang_timeout(&self, time: Duration) {
        let mut hang_timeout = self.hang_timeout.lock().unwrap();
        *hang_timeout = time.max(*hang_timeout);
    }

    /// Each interruption rules out a test or a step, so a run always comes to an end.
    fn plan_the_rest(
        &self,
        test_classes: &TestClasses,
        plan: &mut Plan,
        steps_begun: usize,
        executions: &[(TestId, Execution)],
    ) {
        let Some((culprit, execution)) = executions.last() else { return plan.steps.clear() };
        self.context.detail(format!("{culprit} {}, so the run goes on in a new JVM", execution.verdict));
        if test_classes.holds_originals {
            self.banned.lock().unwrap().insert(culprit.clone(), execution.clone());
        }
        let was_skipped = plan.skipped.get(&culprit.class).is_some_and(|methods| methods.contains(&culprit.method));
        let step_is_over = was_skipped || culprit.method.is_empty();
        plan.steps.drain(..steps_begun.saturating_sub(usize::from(!step_is_over)).min(plan.steps.len()));
        executions.iter().for_each(|(id, _)| plan.skip(id));
    }

    /// Warming up costs a little, and pays for a JVM that is the next to be waited for.
    fn start(&self, test_classes: &TestClasses, only_outcomes: bool, warms_up: bool) -> anyhow::Result<Runner> {
        let number = self.jvms_started.fetch_add(1, Ordering::Relaxed);
        let mut launch = match only_outcomes {
            true => self.jvm.launch_plain(&test_classes.classes)?,
            false => self.jvm.launch_instrumented(&test_classes.instrumented.0)?,
        };
        test_classes.copy.iter().for_each(|copy| copy.confine(&mut launch));
        Runner::start(&launch, number, warms_up && !self.jvm.has_own_junit)
    }

    fn overlay(&self, keys: Vec<String>) -> anyhow::Result<()> {
        let (table, mut overlaid) = (self.probes.lock().unwrap(), self.overlaid.lock().unwrap());
        for (_, class) in
            keys.into_iter().filter(|key| overlaid.insert(key.clone())).filter_map(|key| table.class(&key))
        {
            files::write_file(&self.jvm.overlay.join(format!("{}.class", class.vm_name)), &class.instrumented)?;
        }
        Ok(())
    }
}
