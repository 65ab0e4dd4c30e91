//! Linux and macOS.

use std::fs::{self, DirBuilder, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process_group};
use tokio::signal::unix::{SignalKind, signal};

pub const MAVEN: &str = "mvn";
pub const GRADLE: &str = "gradle";
pub const MAVEN_WRAPPER: &str = "mvnw";
pub const GRADLE_WRAPPER: &str = "gradlew";

/// The environment variables without which a process cannot work.
pub const ESSENTIAL_VARIABLES: &[&str] = &[];

/// Linux takes 128 KiB in one argument.
pub const LONGEST_ARGUMENTS: usize = 120_000;

/// Makes a folder that only its owner can enter, or closes an existing one to others.
pub fn create_private_dir(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)?;
    fs::set_permissions(path, Permissions::from_mode(0o700))
}

/// Lets the process outlive its parent and its parent's Ctrl-C.
pub fn detach(command: &mut Command) {
    own_process_group(command);
}

/// Prepares a process for `ProcessTree`.
pub fn own_process_group(command: &mut Command) {
    command.process_group(0);
}

/// A process and all that it starts: its process group.
pub struct ProcessTree(Pid);

impl ProcessTree {
    pub fn of(child: &Child) -> io::Result<Self> {
        Ok(Self(Pid::from_child(child)))
    }

    /// Only Windows can do that.
    pub fn tie_to_this_process(&self) -> io::Result<()> {
        Ok(())
    }

    /// The caller still has to wait for the first process.
    pub fn kill(&self, _child: &mut Child) {
        // This fails only where the whole group has already gone.
        let _ = kill_process_group(self.0, Signal::KILL);
    }
}

/// Completes when the system or the user asks this process to end.
pub async fn termination() -> io::Result<()> {
    let mut terminate = signal(SignalKind::terminate())?;
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        interrupt = tokio::signal::ctrl_c() => interrupt,
    }
}

/// What a child inherits from this process beside its environment, and cannot shed.
pub fn inherited_limits() -> String {
    use rustix::process::{Resource, getgid, getgroups, getpriority_process, getrlimit, getuid, umask};
    static MASK: std::sync::LazyLock<rustix::fs::Mode> = std::sync::LazyLock::new(|| {
        // The mask can be read only by setting it, so for a moment it is a stricter one.
        let mask = umask(rustix::fs::Mode::RWXG | rustix::fs::Mode::RWXO);
        umask(mask);
        mask
    });
    let kinds = [Resource::As, Resource::Cpu, Resource::Data, Resource::Fsize, Resource::Nproc, Resource::Stack];
    // A JVM raises its own limit on open files to the hard one.
    let limits = (kinds.map(getrlimit), getrlimit(Resource::Nofile).maximum);
    let namespaces = ["mnt", "net", "user"].map(|kind| fs::read_link(format!("/proc/self/ns/{kind}")).ok());
    format!("{:?}", (limits, *MASK, getpriority_process(None), getuid(), getgid(), getgroups(), namespaces))
}
