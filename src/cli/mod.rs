//! The command line.

mod arguments;
mod helpers;
mod jobs;
mod records;
mod terminal;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::model::{Action, Failure};
use arguments::{Arguments, Command};
use terminal::Terminal;

/// How a command ended. The worst of a project's modules counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    ChangesPending = 1,
    CouldNot = 2,
}

pub fn main() -> ExitCode {
    let Arguments { command, output } = Arguments::parse();
    let terminal = Terminal::new(output);
    let exit = run(command, &terminal).unwrap_or_else(|error| {
        terminal.error(&error);
        terminal.json(&serde_json::json!({ "error": terminal::error_as_json(&error) }));
        Exit::CouldNot
    });
    ExitCode::from(exit as u8)
}

fn run(command: Command, terminal: &Terminal) -> anyhow::Result<Exit> {
    match command {
        Command::Compress(job) => return jobs::run(Action::Compress, job, terminal),
        Command::Apply { job, dry_run: false } => return jobs::run(Action::Apply, job, terminal),
        Command::Apply { job, dry_run: true } => return jobs::run(Action::DryRun, job, terminal),
        Command::Check(job) => return jobs::run(Action::Check, job, terminal),
        Command::Undo { project } => records::undo(&project_folder(&project)?, terminal)?,
        Command::Explain { name, project, report } => {
            records::explain(&project_folder(&project)?, report.as_deref(), &name, terminal)?
        }
        Command::Serve { background: true, .. } => helpers::start(terminal)?,
        Command::Serve { idle_seconds, .. } => helpers::serve(idle_seconds)?,
        Command::Status => helpers::status(terminal)?,
        Command::Stop => helpers::stop(terminal)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "cu2pt", &mut script);
            terminal.answer(&String::from_utf8(script)?);
        }
    }
    Ok(Exit::Done)
}

fn project_folder(path: &Path) -> Result<PathBuf, Failure> {
    dunce::canonicalize(path).ok().filter(|folder| folder.is_dir()).ok_or_else(|| {
        let cause = format!("{} is not a folder.", path.display());
        Failure::new(cause, "Name the folder that holds the project's pom.xml or Gradle build file.")
    })
}
