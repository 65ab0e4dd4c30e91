//! A JVM that runs single tests against single mutants, until a mutant ends it, stalls it or spoils its state.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use itertools::Itertools;
use tempfile::{NamedTempFile, TempPath};
use tokio_util::sync::CancellationToken;

use super::process::Process;
use super::wire::{Fields, Message};
use super::{Launch, MutatedClasses, WrittenMutant, check};
use crate::model::{Failure, TestId};
use crate::reduce::{Kill, Trial};

const BELL: &[u8] = b"cu2pt has answered";

/// Loops in mutated code are ended by a count. These limits are for loops elsewhere, and for waiting.
const SLOWDOWN: u32 = 10;
const SPARE_TIME: Duration = Duration::from_secs(3);
const TIME_FOR_A_FIRST_RUN: Duration = Duration::from_secs(120);
const LOOK_AGAIN: Duration = Duration::from_millis(100);

pub struct MutantRunner {
    process: Process,
    answers: NamedTempFile,
    /// The JVM keeps in it what it is doing, at no cost to itself.
    status: TempPath,
    bell: Receiver<()>,
    _arguments: Option<TempPath>,
}

/// Why a JVM did not answer a whole request. It is of no more use then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It died or stalled in the test at this position of this trial.
    Crashed {
        trial: usize,
        position: usize,
        in_mutant: bool,
    },
    /// A test fails without any mutant. The trial should go on from this position.
    Spoiled {
        trial: usize,
        position: usize,
    },
    OutOfTime,
}

impl MutantRunner {
    /// Requests name a test by its index in `tests`.
    pub fn start(launch: &Launch, classes: &MutatedClasses, version: usize, tests: &[TestId]) -> anyhow::Result<Self> {
        let answers = NamedTempFile::new_in(&launch.scratch)?;
        let status = NamedTempFile::new_in(&launch.scratch)?.into_temp_path();
        let (mut process, arguments) =
            launch.spawn("io.github.cu2pt.shim.mutantrun.MutantRunner", |_| Stdio::piped())?;
        let output = BufReader::new(process.child.stdout.take().context("the JVM has an output")?);
        let (ring, bell) = mpsc::channel();
        thread::spawn(move || {
            let lines = output.split(b'\n').map_while(Result::ok);
            lines.filter(|line| line.trim_ascii_end().ends_with(BELL)).try_for_each(|_| ring.send(()))
        });
        let mut setup = Message::new();
        setup
            .text(&answers.path().to_string_lossy())
            .text(&status.to_string_lossy())
            .number(classes.site_count as usize);
        setup.texts(&classes.names).text(&classes.originals().to_string_lossy()).paths(&classes.folders(version));
        launch.name_frameworks(&mut setup);
        setup
            .texts(&tests.iter().map(|id| &id.class).collect_vec())
            .texts(&tests.iter().map(|id| &id.method).collect_vec());
        let mut runner = Self { process, answers, status, bell, _arguments: arguments };
        runner.send(&mut setup);
        Ok(runner)
    }

    /// Fills in the sites that each test reaches, where it passes twice.
    pub fn find_reached(
        &mut self,
        tests: &[usize],
        reached: &mut [Option<Vec<u32>>],
        cancel: &CancellationToken,
    ) -> anyhow::Result<Option<Stop>> {
        let mut request = Message::new();
        tests.iter().fold(request.text("find reached").number(tests.len()), |request, &test| request.number(test));
        self.ask(&mut request, None, cancel, |kind, trial, answer| {
            anyhow::ensure!(kind == "reached", "the JVM for mutants gave an answer of kind {kind}");
            *reached.get_mut(trial).context("an answer to no question")? = Some(answer.list(Fields::number)?);
            Ok(())
        })
    }

    /// Adds to the kills of each trial.
    pub fn try_mutants(
        &mut self,
        trials: &[(&WrittenMutant, Trial)],
        kills: &mut [Vec<Kill>],
        deadline: Option<Instant>,
        cancel: &CancellationToken,
    ) -> anyhow::Result<Option<Stop>> {
        let mut request = Message::new();
        request.text("try mutants").number(trials.len());
        for (mutant, Trial { tests, kills_wanted }) in trials {
            request.number(mutant.sites.start as usize).number(mutant.choice as usize).number(*kills_wanted);
            tests.iter().fold(request.number(tests.len()), |request, &test| request.number(test));
        }
        self.ask(&mut request, deadline, cancel, |kind, trial, answer| {
            anyhow::ensure!(kind == "killed", "the JVM for mutants gave an answer of kind {kind}");
            let position = answer.number()? as usize;
            let test =
                *trials.get(trial).and_then(|(_, it)| it.tests.get(position)).context("an answer to no question")?;
            kills[trial].push(Kill { test, by_timeout: answer.flag()? });
            Ok(())
        })
    }

    fn ask(
        &mut self,
        request: &mut Message,
        deadline: Option<Instant>,
        cancel: &CancellationToken,
        mut on_answer: impl FnMut(&str, usize, &mut Fields<'_>) -> anyhow::Result<()>,
    ) -> anyhow::Result<Option<Stop>> {
        self.send(request);
        let mut stop = self.wait(deadline, cancel)?;
        let mut bytes = Vec::new();
        self.answers.read_to_end(&mut bytes)?;
        let mut answers = Fields(&bytes);
        while let Some(mut answer) = answers.message() {
            match (answer.text()?, answer.number()? as usize) {
                ("spoiled", trial) => stop = Some(Stop::Spoiled { trial, position: answer.number()? as usize }),
                (kind, trial) => on_answer(kind, trial, &mut answer)?,
            }
        }
        Ok(stop)
    }

    fn wait(&mut self, deadline: Option<Instant>, cancel: &CancellationToken) -> anyhow::Result<Option<Stop>> {
        let (runs_before, mut runs_seen, mut stalled) = (self.read_status()[4], None, Duration::ZERO);
        loop {
            let has_ended = match self.bell.recv_timeout(LOOK_AGAIN) {
                Ok(()) => return Ok(None),
                // A process that a test started may keep the output open.
                Err(RecvTimeoutError::Timeout) => self.process.child.try_wait()?.is_some(),
                Err(RecvTimeoutError::Disconnected) => true,
            };
            check(cancel)?;
            let [trial, position, is_mutated, usual_millis, runs] = self.read_status();
            stalled = if runs_seen.replace(runs) == Some(runs) { stalled + LOOK_AGAIN } else { Duration::ZERO };
            let usual = u64::try_from(usual_millis).ok().filter(|_| runs != runs_before).map(Duration::from_millis);
            if has_ended || stalled > usual.map_or(TIME_FOR_A_FIRST_RUN, |usual| usual * SLOWDOWN + SPARE_TIME) {
                // A JVM that went down between two requests is no test's fault.
                return match runs {
                    0 => Err(self.failure_to_start()),
                    _ if runs == runs_before => Ok(Some(Stop::Spoiled { trial: 0, position: 0 })),
                    _ => Ok(Some(Stop::Crashed {
                        trial: trial as usize,
                        position: position as usize,
                        in_mutant: is_mutated == 1,
                    })),
                };
            } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(Some(Stop::OutOfTime));
            }
        }
    }

    /// All 0 until the JVM has run a test.
    fn read_status(&self) -> [i32; 5] {
        let bytes = fs::read(&self.status).unwrap_or_default();
        let numbers = bytes.as_chunks().0.iter().map(|&number| i32::from_be_bytes(number));
        numbers.collect_array().unwrap_or_default()
    }

    fn send(&mut self, message: &mut Message) {
        if let Some(input) = &mut self.process.child.stdin {
            // Only a dead JVM refuses a message, and `wait` finds that out.
            let _ = input.write_all(message.finish());
        }
    }

    fn failure_to_start(&self) -> anyhow::Error {
        let cause = format!("The JVM for the mutants did not start:\n{}", self.process.last_words());
        Failure::new(cause, "Check the JVM arguments that the build gives its tests, such as Surefire's argLine.")
            .into()
    }
}
