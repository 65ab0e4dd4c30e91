//! What every stage of one job shares: its folders, its clock and its line to the caller.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;

use super::machine::Machine;
use crate::jvm;
use crate::model::{Action, BuildTool, Failure, Job, Progress, Stage};
use crate::project::describe::Build;
use crate::support::wording::{printable, relative};

pub struct Context<'a> {
    pub machine: &'a Machine,
    pub job: &'a Job,
    pub cancel: &'a CancellationToken,
    progress: &'a (dyn Fn(Progress) + Sync),
    started: Instant,
    stages: Mutex<Vec<Stage>>,
}

impl<'a> Context<'a> {
    pub fn new(
        machine: &'a Machine,
        job: &'a Job,
        progress: &'a (dyn Fn(Progress) + Sync),
        cancel: &'a CancellationToken,
    ) -> Self {
        Self { machine, job, cancel, progress, started: Instant::now(), stages: Mutex::default() }
    }

    /// The same job, described anew.
    pub fn for_job<'j>(&'j self, job: &'j Job) -> Context<'j> {
        Context { job, stages: Mutex::new(self.stages()), ..*self }
    }

    pub fn writes_output(&self) -> bool {
        matches!(self.job.action, Action::Compress | Action::Automatic)
    }

    pub fn output_folder(&self) -> PathBuf {
        self.job.options.output_directory.clone().unwrap_or_else(|| self.default_output_folder())
    }

    pub fn default_output_folder(&self) -> PathBuf {
        let source_set = self.job.project.source_set.as_deref().unwrap_or("test");
        self.in_build_folder("generated-test-sources/cu2pt", &format!("generated/sources/cu2pt/java/{source_set}"))
    }

    pub fn report_folder(&self) -> PathBuf {
        match self.job.project.source_set.as_deref() {
            None | Some("test") => self.in_build_folder("cu2pt", "reports/cu2pt"),
            Some(source_set) => self.job.project.build_directory.join(format!("reports/cu2pt-{source_set}")),
        }
    }

    /// Holds the lock, the default cache, and the files of a job in progress.
    pub fn state_folder(&self) -> PathBuf {
        self.job.project.build_directory.join("tmp/cu2pt")
    }

    pub fn left_over_folder(&self) -> PathBuf {
        self.state_folder().join("left-over")
    }

    fn in_build_folder(&self, maven: &str, gradle: &str) -> PathBuf {
        let project = &self.job.project;
        project.build_directory.join(if project.build_tool == BuildTool::Gradle { gradle } else { maven })
    }

    /// Does something with the module's build tool, in the caller's environment.
    pub fn with_build<T>(
        &self,
        arguments: &[String],
        work: impl FnOnce(&Build<'_>) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let cache = &self.machine.home;
        fs::create_dir_all(cache)?;
        let (root, environment) = (&self.job.project.root, &self.job.environment);
        let result =
            work(&Build { root, arguments, environment, cache, progress: &self.progress, cancel: Some(self.cancel) });
        jvm::check(self.cancel)?;
        result
    }

    /// A path as messages show it.
    pub fn shown(&self, path: &Path) -> String {
        relative(&self.job.project.root, path)
    }

    /// Waits until no other job works on this module. The system frees the lock if its holder dies.
    pub fn lock(&self) -> anyhow::Result<File> {
        let folder = self.state_folder();
        let file = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock"))).map_err(|error| {
            Failure::new(format!("Cannot write to {}: {error}.", folder.display()), "Make that folder writable.")
        })?;
        for attempt in 0.. {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(error)) => return Err(error.into()),
                Err(TryLockError::WouldBlock) if attempt == 0 => self.advance("wait for another build", 0, 0),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(50)),
            }
            jvm::check(self.cancel)?;
        }
        Ok(file)
    }

    /// Announces a stage and times it.
    pub fn stage<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        self.advance(name, 0, 0);
        self.time(name, work)
    }

    /// Times work that goes on beside the announced stage. The times of one name add up.
    pub fn time<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        let seconds = start.elapsed().as_secs_f64();
        self.detail(format!("{name} took {seconds:.2} s, until {:.2} s", self.seconds()));
        let mut stages = self.stages.lock().unwrap();
        match stages.iter_mut().find(|stage| stage.name == name) {
            Some(stage) => stage.seconds += seconds,
            None => stages.push(Stage { name: name.to_owned(), seconds }),
        }
        result
    }

    pub fn stages(&self) -> Vec<Stage> {
        self.stages.lock().unwrap().clone()
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    pub fn advance(&self, stage: &str, done: usize, total: usize) {
        (self.progress)(Progress::Stage { stage: stage.to_owned(), done: done as u64, total: total as u64 });
    }

    /// How far a long stage has come, and how long it may still take.
    pub fn estimate(&self, message: String) {
        (self.progress)(Progress::Estimate { message });
    }

    pub fn warn(&self, message: String) {
        (self.progress)(Progress::Warning { message: printable(&message) });
    }

    pub fn detail(&self, message: String) {
        (self.progress)(Progress::Detail { message: printable(&message) });
    }
}
