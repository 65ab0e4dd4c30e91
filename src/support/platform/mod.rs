//! Everything that differs between operating systems.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;

pub use os::{
    ESSENTIAL_VARIABLES, GRADLE, GRADLE_WRAPPER, LONGEST_ARGUMENTS, MAVEN, MAVEN_WRAPPER, ProcessTree,
    create_private_dir, detach, inherited_limits, own_process_group, termination,
};

/// A program of a JDK, such as `java` or `javac`.
pub fn jdk_tool(java_home: &Path, name: &str) -> PathBuf {
    java_home.join("bin").join(format!("{name}{EXE_SUFFIX}"))
}
