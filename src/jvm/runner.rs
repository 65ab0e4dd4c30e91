//! A fresh JVM that runs tests once.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{PipeWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tempfile::{NamedTempFile, TempPath};
use tokio_util::sync::CancellationToken;

use super::command_line;
use super::events::{Log, Phase};
use super::process::{self, Environment, Process};
use super::wire::Message;
use super::{Execution, ProbeSet, ProbeTable, Verdict, check};
use crate::model::{Failure, TestId};

const TIME_FOR_SHUTDOWN_HOOKS: Duration = Duration::from_secs(2);

/// Coverage of these says nothing about the tests, unless they are the project's own main code.
const FRAMEWORK_PACKAGES: [&str; 19] = [
    "com/google/common/truth/",
    "com/sun/tools/",
    "io/mockk/",
    "junit/",
    "junitparams/",
    "net/bytebuddy/",
    "org/apiguardian/",
    "org/assertj/",
    "org/easymock/",
    "org/evosuite/",
    "org/hamcrest/",
    "org/jacoco/",
    "org/junit/",
    "org/mockito/",
    "org/objenesis/",
    "org/opentest4j/",
    "org/powermock/",
    "shaded/org/evosuite/",
    "sun/",
];

/// How to start a runner.
#[derive(Clone)]
pub struct Launch {
    pub java_home: PathBuf,
    pub java_version: u32,
    pub environment: Environment,
    pub working_directory: PathBuf,
    /// All that comes before the main class.
    pub arguments: Vec<String>,
    /// A folder for the runner's files.
    pub scratch: PathBuf,
    /// The folder of instrumented tests. Without it, nothing is instrumented.
    pub recorded_tests: Option<PathBuf>,
    pub jacoco: Vec<PathBuf>,
    /// Empty for a module without code of its own.
    pub main_classes: Vec<PathBuf>,
    /// Folders and jars whose classes get no probes.
    pub unmeasured: Vec<PathBuf>,
    pub included_groups: Vec<String>,
    pub excluded_groups: Vec<String>,
    pub configuration_parameters: BTreeMap<String, String>,
    /// Set once the JVM has started.
    pub system_properties: BTreeMap<String, String>,
    /// The shim's classes that run JUnit.
    pub frameworks: Vec<&'static str>,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub steps: Vec<Step>,
    /// The order inside each class.
    pub order: Order,
    /// Methods by class. The empty name stands for a whole class.
    pub skipped: BTreeMap<Arc<str>, BTreeSet<String>>,
    /// No probes and no records, so the tests run as fast as in the build.
    pub only_outcomes: bool,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub class: Arc<str>,
    /// The tests to run, in order, or empty for all.
    pub methods: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Natural,
    Reversed,
    Shuffled(u32),
}

/// What one JVM got through.
pub struct Transcript {
    /// In the order in which they ran. The last is the test that a dead or stuck JVM is blamed on.
    pub executions: Vec<(TestId, Execution)>,
    /// Probes that were hit outside any test.
    pub shared: Vec<ProbeSet>,
    /// Keys of classes that ran without probes, because their loader must find them instrumented on disk.
    pub wants_overlay: Vec<String>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Done,
    /// The JVM is gone, and had begun this many steps.
    Interrupted {
        steps_begun: usize,
    },
}

impl Launch {
    /// The JVM, and the file of its arguments, which must outlive its start.
    pub(super) fn spawn(
        &self,
        main_class: &str,
        stdout: impl FnOnce(PipeWriter) -> Stdio,
    ) -> anyhow::Result<(Process, Option<TempPath>)> {
        let mut command = process::command(&self.java_home, "java", &self.environment)?;
        let (arguments, file) = command_line::fitted(self)?;
        command.args(arguments).arg(main_class).current_dir(&self.working_directory);
        Ok((Process::spawn(command, stdout)?, file))
    }

    pub(super) fn name_frameworks(&self, setup: &mut Message) {
        setup.texts(&self.included_groups).texts(&self.excluded_groups).texts_by_name(&self.configuration_parameters);
        setup.texts(&self.frameworks).texts_by_name(&self.system_properties);
    }
}

impl Plan {
    pub fn skip(&mut self, id: &TestId) {
        self.skipped.entry(Arc::clone(&id.class)).or_default().insert(id.method.clone());
    }
}

/// Hears how many further tests have run.
type OnProgress<'a> = &'a dyn Fn(usize);

pub struct Runner {
    process: Process,
    events: NamedTempFile,
    _arguments: Option<TempPath>,
    unread: Vec<u8>,
    log: Log,
    classes_sent: usize,
}

impl Runner {
    /// Starts the JVM and returns at once. Each `number` gives other identity hashes, and the first JVM loads JaCoCo.
    pub fn start(launch: &Launch, number: usize, warms_up_junit: bool) -> anyhow::Result<Self> {
        let events = NamedTempFile::new_in(&launch.scratch)?;
        let (process, arguments) = launch.spawn("io.github.cu2pt.shim.runner.Main", Into::into)?;
        let mut setup = Message::new();
        setup.text(&events.path().to_string_lossy());
        setup
            .text(&launch.recorded_tests.as_deref().unwrap_or(Path::new("")).to_string_lossy())
            .paths(&launch.jacoco)
            .texts(&FRAMEWORK_PACKAGES);
        setup.paths(&launch.main_classes).paths(&launch.unmeasured);
        launch.name_frameworks(&mut setup);
        setup.number(number).number(warms_up_junit.into());
        let mut runner =
            Self { process, events, _arguments: arguments, unread: Vec::new(), log: Log::default(), classes_sent: 0 };
        runner.send(&mut setup);
        Ok(runner)
    }

    /// Has the JVM load the plan's classes, which runs none of the user's code, and waits for that.
    pub fn load(&mut self, plan: &Plan, table: &Mutex<ProbeTable>, cancel: &CancellationToken) -> anyhow::Result<()> {
        let classes: BTreeSet<&str> = plan.steps.iter().map(|step| &*step.class).collect();
        let mut message = self.new_classes(table);
        message.texts(&Vec::from_iter(classes));
        self.send(&mut message);
        self.follow(Phase::Starting, Duration::MAX, table, cancel, &|_| ())?;
        if self.log.phase == Phase::Starting { Err(self.failure_to_start()) } else { Ok(()) }
    }

    /// Runs the plan. A test hangs if nothing happens for `hang_timeout`.
    pub fn run(
        mut self,
        plan: &Plan,
        hang_timeout: Duration,
        table: &Mutex<ProbeTable>,
        cancel: &CancellationToken,
        on_progress: OnProgress<'_>,
    ) -> anyhow::Result<Transcript> {
        let mut message = self.new_classes(table);
        message.number(match plan.order {
            Order::Natural => 0,
            Order::Reversed => 1,
            Order::Shuffled(seed) => 2 + seed as usize,
        });
        message.number(plan.skipped.len());
        for (class, methods) in &plan.skipped {
            message.text(class).texts(&Vec::from_iter(methods));
        }
        message.number(plan.steps.len());
        for step in &plan.steps {
            message.text(&step.class).texts(&step.methods);
        }
        self.send(&mut message);
        let silence = self.follow(Phase::Ready, hang_timeout, table, cancel, on_progress)?;
        let ending = match self.log.phase {
            Phase::Done => {
                drop(self.process.child.stdin.take());
                self.process.ends_within(TIME_FOR_SHUTDOWN_HOOKS);
                Ending::Done
            }
            phase => {
                if phase != Phase::OutOfMemory {
                    self.blame(silence)?;
                }
                Ending::Interrupted { steps_begun: self.log.steps_begun }
            }
        };
        let Log { executions, shared, wants_overlay, .. } = self.log;
        Ok(Transcript { executions, shared, wants_overlay, ending })
    }

    /// Blames the test in flight or, between tests, its class.
    fn blame(&mut self, silence: Option<Duration>) -> anyhow::Result<()> {
        let whole_class = self.log.step_class.clone().map(|class| (TestId { class, method: String::new() }, None));
        let (id, row) = self.log.in_flight.take().or(whole_class).ok_or_else(|| self.failure_to_start())?;
        let (verdict, message) = match (self.log.phase, silence, self.process.child.try_wait()?) {
            (Phase::Deadlocked, ..) => (Verdict::Hung, "all threads wait forever".to_owned()),
            (_, Some(silence), _) => (Verdict::Hung, format!("no end after {} s", silence.as_secs())),
            (.., status) => (Verdict::EndedJvm, status.map(|status| status.to_string()).unwrap_or_default()),
        };
        let execution = Execution {
            row,
            verdict,
            message: message.into(),
            side_effect: None,
            probes: [].into(),
            records: [].into(),
            statics: Default::default(),
            millis: 0,
        };
        self.log.executions.push((id, execution));
        Ok(())
    }

    /// Reads events until the phase or the JVM ends. Returns the time of silence if the timeout ran out first.
    fn follow(
        &mut self,
        phase: Phase,
        hang_timeout: Duration,
        table: &Mutex<ProbeTable>,
        cancel: &CancellationToken,
        on_progress: OnProgress<'_>,
    ) -> anyhow::Result<Option<Duration>> {
        let mut last_progress = Instant::now();
        loop {
            check(cancel)?;
            let ended = self.process.child.try_wait()?.is_some();
            let before = (self.log.executions.len(), self.log.steps_begun);
            if self.events.read_to_end(&mut self.unread)? > 0 {
                let used = self.log.read(&self.unread, &mut table.lock().unwrap())?;
                self.unread.drain(..used);
            }
            if before != (self.log.executions.len(), self.log.steps_begun) {
                last_progress = Instant::now();
                on_progress(self.log.executions.len() - before.0);
            }
            let silence = last_progress.elapsed();
            if ended || self.log.phase != phase {
                return Ok(None);
            } else if silence > hang_timeout {
                return Ok(Some(hang_timeout));
            }
            std::thread::sleep((silence / 50).clamp(Duration::from_millis(2), Duration::from_millis(50)));
        }
    }

    fn new_classes(&mut self, table: &Mutex<ProbeTable>) -> Message {
        let table = table.lock().unwrap();
        let classes = table.classes_after(self.classes_sent);
        self.classes_sent += classes.len();
        let mut message = Message::new();
        message.number(classes.len());
        for (key, bytes) in classes {
            message.text(key).bytes(bytes);
        }
        message
    }

    fn send(&mut self, message: &mut Message) {
        if let Some(input) = &mut self.process.child.stdin {
            // Only a dead JVM refuses a message, and `follow` finds that out.
            let _ = input.write_all(message.finish());
        }
    }

    fn failure_to_start(&self) -> anyhow::Error {
        let cause = format!("The JVM for the tests did not start:\n{}", self.process.last_words());
        Failure::new(cause, "Check the JVM arguments that the build gives its tests, such as Surefire's argLine.")
            .into()
    }
}
