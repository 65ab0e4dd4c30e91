//! Windows.

use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::{fs, io};

pub const MAVEN_WRAPPER: &str = "mvnw.cmd";
pub const GRADLE_WRAPPER: &str = "gradlew.bat";

/// The environment variables without which a process cannot work.
pub const ESSENTIAL_VARIABLES: &[&str] = &["SystemRoot", "TEMP", "TMP"];

const CREATE_NEW_PROCESS_GROUP: u32 = 0x0000_0200;
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// Makes a folder that takes its parent's access list, which under the user's profile admits only the owner.
pub fn create_private_dir(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Lets the process outlive its parent and its parent's Ctrl-C.
pub fn detach(command: &mut Command) {
    own_process_group(command);
}

/// Prepares a process for `kill_tree`.
pub fn own_process_group(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW);
}

/// Ends a process and all that it started. The caller still has to wait for it.
pub fn kill_tree(child: &mut Child) {
    // Both fail only where the process has already gone.
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &child.id().to_string()]).output();
    let _ = child.kill();
}

/// Completes when the system or the user asks this process to end.
pub async fn termination() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}

/// What a child inherits from this process beside its environment, and cannot shed. Windows has no such limits.
pub fn inherited_limits() -> String {
    String::new()
}
