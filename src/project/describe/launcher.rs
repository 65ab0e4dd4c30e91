//! Running Maven or Gradle: the project's wrapper where it works, else the installed one.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::Build;
use crate::model::{BuildCommand, BuildTool, Failure, Progress};
use crate::support::platform::{self, ProcessTree, jdk_tool};

const SHOWN_LINES: usize = 40;
const POLL_INTERVAL: Duration = Duration::from_millis(5);

pub struct Launcher<'a> {
    pub program: PathBuf,
    /// It compiles cu2pt's extension for the build tool.
    pub javac: PathBuf,
    pub build: &'a Build<'a>,
    tool: &'static str,
    /// The build that this one repeats.
    earlier: Option<&'a BuildCommand>,
}

pub struct Ended {
    /// None where it was stopped at its time limit.
    pub succeeded: Option<bool>,
    pub printed: String,
}

impl<'a> Launcher<'a> {
    /// Does `work` with the wrapper. A wrapper that cannot even start, as when it cannot download, gives way.
    pub fn with_first_that_works<T>(
        build: &'a Build<'a>,
        (tool, installed): (&'static str, &str),
        javac: PathBuf,
        wrapper: Option<PathBuf>,
        work: impl Fn(&Self) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let installed_program = which::which(installed);
        let launcher = |program| Self { program, javac: javac.clone(), tool, build, earlier: None };
        if let Some(wrapper) = wrapper.map(launcher) {
            let result = work(&wrapper);
            if result.is_ok() || installed_program.is_err() || wrapper.run(wrapper.command().arg("--version")).is_ok() {
                return result;
            }
            let message = format!("{} does not start, so the installed {tool} is used.", wrapper.program.display());
            (build.progress)(Progress::Warning { message });
        }
        let program = installed_program.map_err(|_| {
            let cause = format!("{} needs {tool}, but there is no {installed} on the PATH.", build.root.display());
            Failure::new(cause, format!("Install {tool}, or add its wrapper to the project."))
        })?;
        work(&launcher(program))
    }

    /// The very build tool, JDK and arguments that described a module.
    pub fn again(build: &'a Build<'a>, tool: BuildTool, earlier: &'a BuildCommand) -> Self {
        let (tool, script) =
            if tool == BuildTool::Gradle { ("Gradle", platform::GRADLE) } else { ("Maven", platform::MAVEN) };
        let program = earlier.tool_home.join("bin").join(script);
        Self { program, javac: jdk_tool(&earlier.java_home, "javac"), build, tool, earlier: Some(earlier) }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(self.build.root).env_clear().envs(self.build.environment).stdin(Stdio::null());
        if let Some(earlier) = self.earlier {
            command.current_dir(&earlier.folder).env("JAVA_HOME", &earlier.java_home).args(&earlier.arguments);
            // Maven's script sets these for itself, and would take them for the user's.
            command.env_remove("MAVEN_CMD_LINE_ARGS").env_remove("MAVEN_CONFIG").env_remove("MAVEN_ARGS");
        }
        command
    }

    /// Returns what the command printed, or fails with it.
    pub fn run(&self, command: &mut Command) -> anyhow::Result<String> {
        let Ended { succeeded, printed } = self.run_for(command, Duration::MAX)?;
        if succeeded == Some(true) {
            return Ok(printed);
        }
        Err(Failure::new(
            format!("{} failed in {}:\n{}", self.tool, self.build.root.display(), excerpt(&printed)),
            format!(
                "Fix the build, so that {} compiles the main code. --verbose shows all that it printed.",
                self.tool
            ),
        )
        .into())
    }

    pub fn run_for(&self, command: &mut Command, limit: Duration) -> anyhow::Result<Ended> {
        let arguments = command.get_args().map(|argument| argument.display()).join(" ");
        self.detail(format!("Running {} {arguments}", self.program.display()));
        // A daemon that the build starts would hold a pipe open.
        let mut log: File = tempfile::tempfile_in(self.build.cache)?;
        command.stdout(log.try_clone()?).stderr(log.try_clone()?);
        if self.build.cancel.is_some() {
            platform::own_process_group(command);
        }
        let mut child = command.spawn().map_err(|error| {
            let cause = format!("Cannot run {}: {error}.", self.program.display());
            Failure::new(cause, "Check that the file is executable.")
        })?;
        let (tree, start) = (ProcessTree::of(&child)?, Instant::now());
        let succeeded = loop {
            if let Some(status) = child.try_wait()? {
                break Some(status.success());
            }
            if start.elapsed() > limit || self.build.cancel.is_some_and(|cancel| cancel.is_cancelled()) {
                tree.kill(&mut child);
                child.wait()?;
                break None;
            }
            std::thread::sleep(POLL_INTERVAL);
        };
        let mut bytes = Vec::new();
        log.rewind().and_then(|()| log.read_to_end(&mut bytes))?;
        let printed = console::strip_ansi_codes(&String::from_utf8_lossy(&bytes)).into_owned();
        printed.lines().for_each(|line| self.detail(line.to_owned()));
        Ok(Ended { succeeded, printed })
    }

    /// Where the tool is installed, which it prints after `label`.
    pub fn home_after(&self, label: &str, command: &mut Command) -> anyhow::Result<PathBuf> {
        if let Some(earlier) = self.earlier {
            return Ok(earlier.tool_home.clone());
        }
        let printed = self.run(command)?;
        let folder = value_after(&printed, label).map(Path::new).filter(|folder| folder.is_dir());
        let cause = || format!("{} did not say where it is installed:\n{}", self.program.display(), excerpt(&printed));
        Ok(folder.ok_or_else(|| Failure::new(cause(), format!("Check that it is {}.", self.tool)))?.to_owned())
    }

    fn detail(&self, message: String) {
        (self.build.progress)(Progress::Detail { message });
    }
}

pub fn value_after<'t>(text: &'t str, label: &str) -> Option<&'t str> {
    text.lines().find_map(|line| line.trim().strip_prefix(label))
}

/// The start of a failure, without the advice that both tools close with, which is about their own options.
pub fn excerpt(printed: &str) -> String {
    let is_advice = |line: &str| line.contains("To see the full stack trace") || line == "* Try:";
    let is_blank = |line: &str| matches!(line.trim(), "" | "[ERROR]");
    let lines = printed.lines().take_while(|line| !is_advice(line)).filter(|line| !is_blank(line)).collect_vec();
    // Warnings can come first, and be many.
    let first_error = lines.iter().position(|line| line.contains("[ERROR]") || line.contains(": error")).unwrap_or(0);
    let start = first_error.min(lines.len().saturating_sub(SHOWN_LINES));
    lines[start..].iter().take(SHOWN_LINES).map(|line| format!("  {line}")).join("\n")
}
