//! The user's JDK, where no build names one.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;

use crate::model::Failure;
use crate::support::platform::jdk_tool;

const INSTALL_A_JDK: &str = "Install a JDK, version 8 or later, and set JAVA_HOME to its folder.";

pub fn javac() -> Result<PathBuf, Failure> {
    let Some(home) = declared_home() else {
        let cause = "No JDK was found: JAVA_HOME is not set, and there is no javac on the PATH.";
        return which::which("javac").map_err(|_| Failure::new(cause, INSTALL_A_JDK));
    };
    let javac = jdk_tool(&home, "javac");
    if javac.is_file() {
        return Ok(javac);
    }
    Err(Failure::new(format!("JAVA_HOME does not point to a JDK: {} is missing.", javac.display()), INSTALL_A_JDK))
}

pub fn java_home() -> anyhow::Result<PathBuf> {
    let javac = javac()?;
    let real = dunce::canonicalize(&javac)?;
    if let Some(home) =
        real.ancestors().nth(2).filter(|home| declared_home().is_some() || home.join("release").is_file())
    {
        return Ok(home.to_owned());
    }
    // What is on the PATH is a stub or a version manager's script, so only the JVM knows where it lives.
    let java = javac.with_file_name("java");
    let output = Command::new(&java).args(["-XshowSettings:properties", "-version"]).output()?;
    let settings = String::from_utf8_lossy(&output.stderr);
    let home = super::launcher::value_after(&settings, "java.home = ")
        .with_context(|| Failure::new(format!("{} does not work:\n{settings}", java.display()), INSTALL_A_JDK))?;
    // Java 8 names the runtime inside its JDK.
    Ok(Path::new(home).ancestors().find(|folder| !folder.ends_with("jre")).unwrap_or(Path::new(home)).to_owned())
}

fn declared_home() -> Option<PathBuf> {
    env::var_os("JAVA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
}
