//! The stages of a job. `do_job` has them from the top, and `compress` those in the middle, which need a JDK.
//!
//! | Stage | Where |
//! |---|---|
//! | read | `limits`, `regenerated`, `build_reports`, `cache`, `compile` |
//! | rerun | `rerun`, `goals`, and `reduce` on request |
//! | rewrite | The core, as a `Rewriter` |
//! | verify | `verify` in cu2pt's own JVMs, then `confirm` in the build |
//! | write | `report`, `write` |

mod build_reports;
mod cache;
mod compile;
mod compress;
mod confirm;
mod goals;
mod limits;
mod outcome;
mod reduce;
mod regenerated;
mod report;
mod rerun;
mod verify;
mod write;

use std::path::Path;

use tokio_util::sync::CancellationToken;

use self::build_reports::BuildReports;
use self::cache::Cache;
use self::write::output_folder;
use crate::apply;
use crate::execute::context::Context;
use crate::execute::machine::Machine;
use crate::execute::sources::Sources;
use crate::jvm::Environment;
use crate::model::{Action, Failure, Finished, Flaky, Job, Progress};
use crate::rewrite::{Build, Evidence, Rewrite, Suite};

/// What turns a suite into its rewrite. Nothing that it answers is trusted.
pub type Rewriter<'a> = &'a (dyn Fn(&Suite, &Evidence, &dyn Build) -> Rewrite + Sync);

/// Does jobs, which share one machine.
pub struct Engine {
    machine: Machine,
}

impl Engine {
    /// `home` is the helper's own folder, which holds the compiled shim.
    pub fn new(home: &Path) -> Self {
        Self { machine: Machine::new(home) }
    }

    /// Starts a compiler for a job that is about to come. It blocks until the compiler is warm.
    pub fn warm_up(&self, java_home: &Path, environment: &Environment) -> anyhow::Result<()> {
        self.machine.tools.warm_up(java_home, environment)
    }

    /// For a pause between jobs. The next may have to warm a compiler up again.
    pub fn release_memory(&self) {
        self.machine.tools.release_memory();
    }

    /// Does a whole job, and blocks until it ends or is cancelled.
    pub fn run(
        &self,
        job: &Job,
        progress: &(dyn Fn(Progress) + Sync),
        cancel: &CancellationToken,
    ) -> anyhow::Result<Finished> {
        self.run_with(job, progress, cancel, &|suite, evidence, build| suite.rewrite(evidence, build))
    }

    /// `run` with other rules, so that a test can show what happens to a wrong one.
    pub fn run_with(
        &self,
        job: &Job,
        progress: &(dyn Fn(Progress) + Sync),
        cancel: &CancellationToken,
        rewriter: Rewriter<'_>,
    ) -> anyhow::Result<Finished> {
        let context = Context::new(&self.machine, job, progress, cancel);
        if job.action == Action::Undo {
            return Ok(Finished { lines: apply::undo_in_module(&job.project.root)?, ..Finished::default() });
        }
        output_folder::check_destination(&context)?;
        let _lock = context.lock()?;
        let finished = do_job(&context, rewriter);
        if context.writes_output() && !finished.as_ref().is_ok_and(|finished| finished.rewritten) {
            output_folder::discard(&context)?;
        }
        finished
    }
}

fn do_job(context: &Context<'_>, rewriter: Rewriter<'_>) -> anyhow::Result<Finished> {
    let job = context.job;
    check_options(job)?;
    apply::recover(&job.project.root)?.into_iter().for_each(|line| context.warn(line));
    let mut sources = context.stage("read", || Sources::read(context))?;
    if !Suite::may_have_work(&sources.decoded, job.options.scope) {
        return Ok(write::nothing::without_work(context, &sources));
    }
    if let Some(project) = limits::prepare(context)? {
        return do_job(&context.for_job(&Job { project, ..job.clone() }), rewriter);
    }
    if let Some(obstacle) = limits::obstacle(job) {
        return Ok(write::nothing::left_alone(context, &obstacle));
    }
    let regeneration = regenerated::settle(context, &mut sources)?;
    let reports = BuildReports::read(context, &sources);
    let cache = Cache::for_job(context, &sources, &reports)?;
    let outcome = match cache.load(context) {
        Some(outcome) => outcome,
        None => {
            let outcome = compress::compress(context, &sources, &reports, cache.compiled.as_deref(), rewriter)?;
            cache.store(context, &outcome);
            outcome
        }
    };
    write::finish(context, &sources, &regeneration, reports.remarks, outcome)
}

fn check_options(job: &Job) -> Result<(), Failure> {
    if job.options.reruns == 0 {
        return Err(Failure::new("The option reruns is 0, which would check nothing.", "Set it to 1 or more."));
    }
    if job.action == Action::Automatic && job.options.flaky == Flaky::Disable {
        return Err(Failure::new(
            "The option flaky is set to disable in the automatic phase, where it would hide a new race.",
            "Remove the option, or use it with apply and review what it disables.",
        ));
    }
    if job.action == Action::Automatic && job.options.reduces() {
        return Err(Failure::new(
            "The option reduce or onlyNew is set in the automatic phase, where the code under test would choose its \
             own tests: a new bug could drop the test that shows it.",
            "Remove the option, or use it with apply and review what stays.",
        ));
    }
    Ok(())
}
