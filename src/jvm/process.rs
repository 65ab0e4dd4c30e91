//! A child JVM that cannot outlive its owner.

use std::collections::{BTreeMap, VecDeque};
use std::io::{PipeWriter, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;

use crate::model::Failure;
use crate::support::platform::{self, ProcessTree};

pub type Environment = BTreeMap<String, String>;

/// Flags for a JVM that lives for seconds: no optimising compiler, no collector threads, no statistics file.
pub const QUICK_START: [&str; 3] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"];

const TAIL_BYTES: usize = 4000;

/// Dropping it kills the process and all that it started. If the helper itself is killed, the shim sees its input
/// close, and halts.
pub struct Process {
    pub child: Child,
    tree: ProcessTree,
    tail: Arc<Mutex<VecDeque<u8>>>,
    drain: thread::JoinHandle<()>,
}

/// A command for a program of the JDK, which inherits nothing from the helper.
pub fn command(java_home: &Path, tool: &str, environment: &Environment) -> anyhow::Result<Command> {
    let program = platform::jdk_tool(java_home, tool);
    if !program.is_file() {
        let cause = format!("{} is not a JDK: it has no bin/{tool}.", java_home.display());
        return Err(Failure::new(cause, "Install a JDK, version 8 or later, and point JAVA_HOME at it.").into());
    }
    let mut command = Command::new(program);
    command.env_clear().envs(environment).stdin(Stdio::piped());
    platform::own_process_group(&mut command);
    Ok(command)
}

pub fn join_paths(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> anyhow::Result<String> {
    let joined = std::env::join_paths(paths.into_iter().map(|path| path.as_ref().to_owned())).map_err(|_| {
        Failure::new("A path holds the character that separates class path entries.", "Rename or move that folder.")
    })?;
    Ok(joined.to_string_lossy().into_owned())
}

impl Process {
    /// `stdout` chooses where the standard output goes, given the pipe that the error output goes to.
    pub fn spawn(mut command: Command, stdout: impl FnOnce(PipeWriter) -> Stdio) -> anyhow::Result<Self> {
        let (mut reader, writer) = std::io::pipe()?;
        command.stdout(stdout(writer.try_clone()?)).stderr(writer);
        let child = command.spawn().with_context(|| format!("cannot start {}", command.get_program().display()))?;
        let tree = ProcessTree::of(&child)?;
        tree.tie_to_this_process()?;
        let tail = Arc::new(Mutex::new(VecDeque::new()));
        let kept = Arc::clone(&tail);
        let drain = thread::spawn(move || {
            let mut chunk = [0; 16 << 10];
            while let Ok(size @ 1..) = reader.read(&mut chunk) {
                let mut tail = kept.lock().unwrap();
                tail.extend(&chunk[size.saturating_sub(TAIL_BYTES)..size]);
                let excess = tail.len().saturating_sub(TAIL_BYTES);
                tail.drain(..excess);
            }
        });
        Ok(Self { child, tree, tail, drain })
    }

    /// Whether the process ends by itself within this time.
    pub fn ends_within(&mut self, limit: Duration) -> bool {
        wait_until(limit, || !matches!(self.child.try_wait(), Ok(None)))
    }

    /// The end of what a process printed before it died.
    pub fn last_words(&self) -> String {
        wait_until(Duration::from_millis(200), || self.drain.is_finished());
        String::from_utf8_lossy(self.tail.lock().unwrap().make_contiguous()).trim().to_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.tree.kill(&mut self.child);
        // This fails only if the process has been waited for already.
        let _ = self.child.wait();
    }
}

fn wait_until(limit: Duration, mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > limit {
            return false;
        }
        thread::sleep(Duration::from_millis(1));
    }
    true
}
