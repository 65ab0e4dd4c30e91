//! The warm JVM that compiles, reads the JDK's classes and counts coverage.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, bail};
use tokio_util::sync::CancellationToken;

use super::process::{self, Environment, Process, QUICK_START};
use super::wire::{Fields, Message};
use super::{Shim, check, shim};
use crate::model::Failure;
use crate::support::platform;

const MOST_IDLE_JVMS: usize = 2;
const MOST_IDLE_HEAP_MEGABYTES: u32 = 150;

/// The JVM's own messages must stay out of the replies. JDK 8 does not know every flag. The young generation holds
/// the trees of a whole batch, so the collector need not copy them.
const FLAGS: [&str; 8] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Xshare:auto",
    "-XX:InitialRAMPercentage=4",
    "-XX:NewRatio=1",
    "-Xss16m",
];

/// These decide how the JVM reads file names. A shared JVM gets no other variable of any caller.
const LOCALE_VARIABLES: [&str; 3] = ["LANG", "LC_ALL", "LC_CTYPE"];

/// Who waits for which reply. It is none once the JVM has ended.
type Waiting = Mutex<Option<HashMap<u32, Sender<Vec<u8>>>>>;

pub struct ToolJvm {
    pub shim: Shim,
    process: Process,
    requests: Mutex<ChildStdin>,
    waiting: Arc<Waiting>,
    next_id: AtomicU32,
}

/// A tool JVM as one job uses it.
#[derive(Clone, Copy)]
pub struct Tools<'a> {
    pub jvm: &'a ToolJvm,
    pub cancel: &'a CancellationToken,
}

#[derive(Default)]
pub struct Compilation {
    pub succeeded: bool,
    pub printed: String,
    /// Errors and warnings, where it failed.
    pub diagnostics: Vec<Diagnostic>,
}

pub struct Diagnostic {
    pub is_error: bool,
    /// Empty for a problem of no one file.
    pub file: PathBuf,
    pub line: usize,
    pub message: String,
}

impl ToolJvm {
    fn start(
        shim: Shim,
        java_home: &Path,
        environment: &Environment,
        folder: &Path,
        flags: &[String],
    ) -> anyhow::Result<Self> {
        let mut command = process::command(java_home, "java", environment)?;
        command.current_dir(folder).args(FLAGS).args(QUICK_START).args(flags).arg("-cp");
        command.arg(super::join_paths([shim.base.clone(), java_home.join("lib/tools.jar")])?);
        command.arg("io.github.cu2pt.shim.tools.ToolServer");
        let mut process = Process::spawn(command, |_| Stdio::piped())?;
        let requests = Mutex::new(process.child.stdin.take().context("the input is piped")?);
        let replies = process.child.stdout.take().context("the output is piped")?;
        let waiting = Arc::new(Mutex::new(Some(HashMap::new())));
        let shared = Arc::clone(&waiting);
        std::thread::spawn(move || {
            // Whatever ends the replies, each caller reports the JVM's last words.
            let _ = deliver(replies, &shared);
            *shared.lock().unwrap() = None;
        });
        Ok(Self { shim, process, requests, waiting, next_id: AtomicU32::new(0) })
    }

    fn is_idle(&self) -> bool {
        self.waiting.lock().unwrap().as_ref().is_some_and(HashMap::is_empty)
    }
}

fn deliver(mut replies: ChildStdout, waiting: &Waiting) -> anyhow::Result<()> {
    loop {
        let mut header = [0; 8];
        replies.read_exact(&mut header)?;
        let mut header = Fields(&header);
        let (length, id) = (header.number()?, header.number()?);
        let caller = waiting.lock().unwrap().as_mut().and_then(|waiting| waiting.remove(&id));
        let caller = caller.context("a reply that nobody asked for")?;
        let mut reply = Vec::new();
        replies.by_ref().take(length.saturating_sub(4).into()).read_to_end(&mut reply)?;
        caller.send(reply)?;
    }
}

impl Tools<'_> {
    /// The JDK's feature release, such as 8 or 17.
    pub fn version(self) -> anyhow::Result<u32> {
        self.ask("describe", |_| (), |reply| Ok(reply.text()?.trim_start_matches("1.").parse()?))
    }

    pub fn jdk_class(self, vm_name: &str) -> anyhow::Result<Option<Vec<u8>>> {
        let bytes = self.ask("read class", |request| _ = request.text(vm_name), |reply| Ok(reply.bytes()?.to_vec()))?;
        Ok(Some(bytes).filter(|bytes| !bytes.is_empty()))
    }

    /// Text in another encoding. None if the JDK lacks either, or the text is not valid in both.
    pub fn convert(self, bytes: &[u8], from: &str, to: &str) -> anyhow::Result<Option<Vec<u8>>> {
        let read = |reply: &mut Fields<'_>| Ok(if reply.flag()? { Some(reply.bytes()?.to_vec()) } else { None });
        self.ask("convert", |request| _ = request.bytes(bytes).text(from).text(to), read)
    }

    pub fn compile(self, options: &[String], files: &[PathBuf]) -> anyhow::Result<Compilation> {
        let diagnostic = |fields: &mut Fields<'_>| {
            Ok(Diagnostic {
                is_error: fields.flag()?,
                file: fields.text()?.into(),
                line: fields.number()? as usize,
                message: fields.text()?.into(),
            })
        };
        let read = |reply: &mut Fields<'_>| {
            Ok(Compilation {
                succeeded: reply.flag()?,
                printed: reply.text()?.into(),
                diagnostics: reply.list(diagnostic)?,
            })
        };
        self.ask("compile", |request| _ = request.texts(options).paths(files), read)
    }

    /// Quicker than `compile`, but tells only whether it succeeded.
    pub fn compile_quietly(self, options: &[String], files: &[PathBuf]) -> anyhow::Result<bool> {
        let arguments = options.iter().cloned().chain(files.iter().map(|file| file.display().to_string()));
        self.ask("compile quietly", |request| _ = request.texts(&Vec::from_iter(arguments)), |reply| reply.flag())
    }

    /// Copies compiled tests, so that they record what they do. `class_path` has all that they use.
    pub fn instrument_tests(
        self,
        jacoco: &[PathBuf],
        from: &Path,
        to: &Path,
        class_path: &[PathBuf],
    ) -> anyhow::Result<()> {
        let jars = [jacoco, std::slice::from_ref(&self.jvm.shim.base)].concat();
        let class_path = [&[from.to_owned()], class_path].concat();
        let write = |request: &mut Message| {
            request.paths(&jars).text(&from.to_string_lossy()).text(&to.to_string_lossy()).paths(&class_path);
        };
        self.ask("instrument tests", write, |_| Ok(()))
    }

    /// The covered and total lines, then branches, of these class files with a byte for each of their probes.
    /// `report` asks for JaCoCo's XML as well: its file, its title, and folders of further classes to list.
    pub fn count_coverage(
        self,
        jacoco: &[PathBuf],
        classes: &[(&[u8], Vec<u8>)],
        report: Option<(&Path, &str, &[PathBuf])>,
    ) -> anyhow::Result<[u32; 4]> {
        let write = |request: &mut Message| {
            let (file, title, folders) = report.unwrap_or((Path::new(""), "", &[]));
            request.paths(jacoco).text(&file.to_string_lossy()).text(title).paths(folders).number(classes.len());
            for (bytes, probes) in classes {
                request.bytes(bytes).bytes(probes);
            }
        };
        self.ask("count coverage", write, |reply| reply.list(Fields::number)?.try_into().ok().context("four counts"))
    }

    pub(super) fn ask<T>(
        self,
        kind: &str,
        write: impl FnOnce(&mut Message),
        read: impl FnOnce(&mut Fields<'_>) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let id = self.jvm.next_id.fetch_add(1, Ordering::Relaxed);
        let (sender, receiver) = mpsc::channel();
        self.jvm.waiting.lock().unwrap().as_mut().ok_or_else(|| self.died())?.insert(id, sender);
        let mut request = Message::new();
        write(request.text(kind).number(id as usize));
        self.jvm.requests.lock().unwrap().write_all(request.finish()).map_err(|_| self.died())?;
        let reply = loop {
            match receiver.recv_timeout(Duration::from_millis(50)) {
                Ok(reply) => break reply,
                Err(RecvTimeoutError::Timeout) => check(self.cancel)?,
                Err(RecvTimeoutError::Disconnected) => return Err(self.died().into()),
            }
        };
        let mut reply = Fields(&reply);
        if !reply.flag()? {
            bail!("the compiler's JVM failed: {}", reply.text()?);
        }
        read(&mut reply)
    }

    fn died(self) -> Failure {
        let cause = format!("The compiler's JVM ended unexpectedly.\n{}", self.jvm.process.last_words());
        Failure::new(cause.trim(), "Check that the JDK works and that the machine has memory to spare, then try again.")
    }
}

/// Tool JVMs between jobs. A job has its JVM to itself, so cancelling it disturbs no other.
pub struct ToolPool {
    home: PathBuf,
    idle: Mutex<Vec<(Key, ToolJvm)>>,
    /// A job waits for a JVM that is warming up, which is quicker than starting another.
    warming: Mutex<()>,
}

type Key = (PathBuf, Environment);

/// Gives the JVM back when it drops, unless it is private, dead or still at work.
pub struct Lease<'a> {
    pool: &'a ToolPool,
    key: Option<Key>,
    jvm: Option<ToolJvm>,
}

impl ToolPool {
    pub fn new(home: &Path) -> Self {
        Self { home: home.to_owned(), idle: Mutex::default(), warming: Mutex::default() }
    }

    /// A JVM that runs only the JDK's code and ours, and knows nothing of its callers.
    pub fn shared(&self, java_home: &Path, environment: &Environment) -> anyhow::Result<Lease<'_>> {
        drop(self.warming.lock());
        self.take(java_home, environment)
    }

    /// Starts a shared JVM unless one is idle, and has it load and run javac once.
    pub fn warm_up(&self, java_home: &Path, environment: &Environment) -> anyhow::Result<()> {
        let _warming = self.warming.lock();
        let jvm = self.take(java_home, environment)?;
        if jvm.next_id.load(Ordering::Relaxed) == 0 {
            shim::rehearse(Tools { jvm: &jvm, cancel: &CancellationToken::new() })?;
        }
        Ok(())
    }

    /// Ends the idle JVMs whose heap has grown. They never shrink below its initial size.
    pub fn release_memory(&self) {
        let cancel = &CancellationToken::new();
        self.idle.lock().unwrap().retain(|(_, jvm)| {
            let heap = Tools { jvm, cancel }.ask("heap megabytes", |_| (), |reply| reply.number());
            heap.is_ok_and(|megabytes| megabytes <= MOST_IDLE_HEAP_MEGABYTES)
        });
    }

    fn take(&self, java_home: &Path, environment: &Environment) -> anyhow::Result<Lease<'_>> {
        let needed = |name: &str| {
            LOCALE_VARIABLES.iter().chain(platform::ESSENTIAL_VARIABLES).any(|known| known.eq_ignore_ascii_case(name))
        };
        let mut environment = environment.clone();
        environment.retain(|name, _| needed(name));
        let shim = Shim::for_jdk(&self.home, java_home, &environment)?;
        let key = (shim.folder.clone(), environment);
        let mut idle = self.idle.lock().unwrap();
        idle.retain(|(_, jvm)| jvm.is_idle());
        let jvm = match idle.iter().rposition(|(other, _)| *other == key) {
            Some(index) => idle.remove(index).1,
            None => ToolJvm::start(shim, java_home, &key.1, &self.home, &[])?,
        };
        Ok(Lease { pool: self, key: Some(key), jvm: Some(jvm) })
    }

    /// A JVM for one job whose compiler runs the user's code, such as annotation processors.
    pub fn private(
        &self,
        java_home: &Path,
        environment: &Environment,
        folder: &Path,
        flags: &[String],
    ) -> anyhow::Result<Lease<'_>> {
        let shim = Shim::for_jdk(&self.home, java_home, environment)?;
        Ok(Lease { pool: self, key: None, jvm: Some(ToolJvm::start(shim, java_home, environment, folder, flags)?) })
    }
}

impl Deref for Lease<'_> {
    type Target = ToolJvm;

    fn deref(&self) -> &ToolJvm {
        self.jvm.as_ref().expect("a lease holds its JVM until it drops")
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        if let Some(entry) = self.key.take().zip(self.jvm.take().filter(ToolJvm::is_idle)) {
            let mut idle = self.pool.idle.lock().unwrap();
            idle.push(entry);
            if idle.len() > MOST_IDLE_JVMS {
                idle.remove(0);
            }
        }
    }
}
