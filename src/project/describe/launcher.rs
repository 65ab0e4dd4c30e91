//! Running Maven or Gradle: the project's wrapper where it works, else the installed one.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use itertools::Itertools;

use super::Build;
use crate::model::{Failure, Progress};

const SHOWN_LINES: usize = 40;

pub struct Launcher<'a> {
    pub program: PathBuf,
    tool: &'static str,
    build: &'a Build<'a>,
}

impl<'a> Launcher<'a> {
    /// Does `work` with the wrapper. A wrapper that cannot even start, as when it cannot download, gives way.
    pub fn with_first_that_works<T>(
        build: &'a Build<'a>,
        (tool, installed): (&'static str, &str),
        wrapper: Option<PathBuf>,
        work: impl Fn(&Self) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let installed_program = which::which(installed);
        if let Some(program) = wrapper {
            let wrapper = Self { program, tool, build };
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
        work(&Self { program, tool, build })
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(self.build.root).stdin(Stdio::null());
        command
    }

    /// Returns what the command printed, or fails with it.
    pub fn run(&self, command: &mut Command) -> Result<String, Failure> {
        let arguments = command.get_args().map(|argument| argument.display()).join(" ");
        self.detail(format!("Running {} {arguments}", self.program.display()));
        let output = command.output().map_err(|error| {
            let cause = format!("Cannot run {}: {error}.", self.program.display());
            Failure::new(cause, "Check that the file is executable.")
        })?;
        let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let printed = console::strip_ansi_codes(&printed).into_owned();
        printed.lines().for_each(|line| self.detail(line.to_owned()));
        if output.status.success() {
            return Ok(printed);
        }
        Err(Failure::new(
            format!("{} failed in {}:\n{}", self.tool, self.build.root.display(), excerpt(&printed)),
            format!(
                "Fix the build, so that {} compiles the main code. --verbose shows all that it printed.",
                self.tool
            ),
        ))
    }

    /// The folder that the tool prints after `label`.
    pub fn folder_after(&self, label: &str, command: &mut Command) -> anyhow::Result<PathBuf> {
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
fn excerpt(printed: &str) -> String {
    let is_advice = |line: &str| line.contains("To see the full stack trace") || line == "* Try:";
    let is_blank = |line: &str| matches!(line.trim(), "" | "[ERROR]");
    let lines = printed.lines().take_while(|line| !is_advice(line)).filter(|line| !is_blank(line)).collect_vec();
    // Warnings can come first, and be many.
    let first_error = lines.iter().position(|line| line.contains("[ERROR]") || line.contains(": error")).unwrap_or(0);
    let start = first_error.min(lines.len().saturating_sub(SHOWN_LINES));
    lines[start..].iter().take(SHOWN_LINES).map(|line| format!("  {line}")).join("\n")
}
