//! Finding, starting and calling a helper.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::Context;
use reqwest::Method;
use reqwest::blocking::{Client, RequestBuilder};

use super::api::{Event, Status, WarmUp};
use super::discovery::Slot;
use super::{Address, Home};
use crate::model::{Failure, Finished, Job, Progress};
use crate::support::platform;

/// How long a helper may take to start, to stop, or to say that it is alive.
const PATIENCE: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// A start can lose the slot to a caller who is just looking whether it is free.
const STARTS: usize = 3;

/// Runs a job in the helper. If the helper dies meanwhile, a new one gets the job once more.
pub fn run_job(home: &Home, job: &Job, progress: &dyn Fn(Progress)) -> anyhow::Result<Finished> {
    let first = Helper::find_or_start(home)?;
    if let Some(finished) = first.run(job, progress)? {
        return Ok(finished);
    }
    progress(Progress::Warning { message: "The helper ended unexpectedly. Trying once more.".to_owned() });
    first.wait_until_gone(Duration::from_secs(1))?;
    let second = Helper::find_or_start(home)?;
    second.run(job, progress)?.ok_or_else(|| second.slot_failure("The helper ended unexpectedly, twice.").into())
}

/// A running helper.
pub struct Helper {
    slot: Slot,
    address: Address,
}

impl Helper {
    /// The helpers of all versions.
    pub fn running(home: &Home) -> anyhow::Result<Vec<Self>> {
        let mut helpers = Vec::new();
        for slot in Slot::all(home)? {
            helpers.extend(slot.address()?.map(|address| Self { slot, address }));
        }
        Ok(helpers)
    }

    /// The helper of this binary.
    pub fn find_or_start(home: &Home) -> anyhow::Result<Self> {
        let slot = Slot::of_this_binary(home)?;
        let _turn = slot.take_turn_to_start()?;
        let deadline = Instant::now() + PATIENCE;
        let (mut child, mut starts): (Option<Child>, _) = (None, 0);
        while Instant::now() < deadline {
            let starting = child.as_mut().is_some_and(|child| matches!(child.try_wait(), Ok(None)));
            // Looking at the lock while the child reaches for it would make the child give up.
            if !starting || slot.is_published() {
                if let Some(address) = slot.address()? {
                    return Ok(Self { slot, address });
                }
                if !starting && !slot.is_occupied()? {
                    if starts == STARTS {
                        break;
                    }
                    slot.withdraw();
                    (child, starts) = (Some(spawn(home, &slot)?), starts + 1);
                }
            }
            thread::sleep(POLL_INTERVAL);
        }
        Err(see_log("The helper did not start.", &slot).into())
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    pub fn status(&self) -> anyhow::Result<Status> {
        Ok(self.request(Method::GET, "status")?.send()?.error_for_status()?.json()?)
    }

    /// Has the helper start a compiler, and returns at once.
    pub fn warm_up(&self, request: &WarmUp) -> anyhow::Result<()> {
        self.request(Method::POST, "warm-up")?.json(request).send()?.error_for_status()?;
        Ok(())
    }

    /// Cancels the helper's jobs, and waits until it has ended.
    pub fn stop(&self) -> anyhow::Result<()> {
        // A helper that is already on its way out does not answer, which is just as good.
        drop(self.request(Method::POST, "stop")?.send());
        if self.wait_until_gone(PATIENCE)? { Ok(()) } else { Err(self.slot_failure("The helper did not stop.").into()) }
    }

    /// None means that the helper went away before it had an answer.
    fn run(&self, job: &Job, progress: &dyn Fn(Progress)) -> anyhow::Result<Option<Finished>> {
        let body = serde_json::to_vec(job).context("cannot send the job to the helper")?;
        let request = self.request(Method::POST, "jobs")?.header("content-type", "application/json").body(body);
        let Ok(response) = request.send() else { return Ok(None) };
        if !response.status().is_success() {
            return Err(self.slot_failure(&format!("The helper refused the job: {}", response.text()?)).into());
        }
        let lines = BufReader::new(response).lines().map_while(Result::ok);
        for event in lines.map_while(|line| serde_json::from_str(&line).ok()) {
            match event {
                Event::Alive => {}
                Event::Progress(news) => progress(news),
                Event::Finished(finished) => return Ok(Some(finished)),
                Event::Failed { cause, next_step } => return Err(Failure { cause, next_step }.into()),
            }
        }
        Ok(None)
    }

    fn request(&self, method: Method, route: &str) -> anyhow::Result<RequestBuilder> {
        // The blocking client applies the timeout to each read, so it does not limit the length of a job.
        let client = Client::builder().no_proxy().timeout(PATIENCE).build()?;
        let url = format!("http://127.0.0.1:{}/{route}", self.address.port);
        Ok(client.request(method, url).bearer_auth(&self.address.token))
    }

    fn wait_until_gone(&self, patience: Duration) -> anyhow::Result<bool> {
        let deadline = Instant::now() + patience;
        while self.slot.is_occupied()? && self.slot.address()?.is_none_or(|now| now.token == self.address.token) {
            if Instant::now() >= deadline {
                return Ok(false);
            }
            thread::sleep(POLL_INTERVAL);
        }
        Ok(true)
    }

    fn slot_failure(&self, cause: &str) -> Failure {
        see_log(cause, &self.slot)
    }
}

/// The helper serves many callers, so it gets nothing of this one's environment or working folder.
fn spawn(home: &Home, slot: &Slot) -> anyhow::Result<Child> {
    let essentials = platform::ESSENTIAL_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?)));
    let mut command = Command::new(env::current_exe()?);
    command.arg("serve").env_clear().envs(essentials).env(Home::VARIABLE, home.path()).current_dir(home.path());
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(slot.open_log()?);
    platform::detach(&mut command);
    command.spawn().context("cannot start the helper")
}

fn see_log(cause: &str, slot: &Slot) -> Failure {
    Failure::new(cause, format!("Its log may say why: {}", slot.log().display()))
}
