//! What `cargo xtask` and the end-to-end tests share: other tools, and building the Java parts.

pub mod dist;
pub mod java;
pub mod page;
pub mod randoop;
pub mod tools;
pub mod wine;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};

/// The one version number of the program and the plugins.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the checkout")
}

pub fn target_folder() -> PathBuf {
    checkout().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// The home of the helper that the end-to-end tests share.
pub fn shared_helper_home() -> PathBuf {
    target_folder().join("tmp/helper")
}

/// Cargo, in the checkout.
pub fn cargo(arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments).current_dir(checkout());
    // Cargo sets these for xtask. Build scripts that watch them would have everything built again.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(name);
        }
    }
    command
}

/// Runs a command that must succeed, with its output on the terminal.
pub fn run(command: &mut Command) -> anyhow::Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    let arguments: Vec<_> = command.get_args().take(6).map(|argument| argument.display().to_string()).collect();
    ensure!(status.success(), "`{program} {}` failed ({status})", arguments.join(" "));
    Ok(())
}
