//! `compress`, `apply` and `check`: one job for each module.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, thread};

use serde_json::json;

use super::arguments::{JobArguments, PlainArguments};
use super::terminal::{Terminal, error_as_json};
use super::{Exit, project_folder};
use crate::model::{Action, BuildTool, Failure, Job, Options, Project};
use crate::project::describe::{self, Build, PlainProject};
use crate::service::{self, Helper, Home, WarmUp};

pub fn run(action: Action, arguments: JobArguments, terminal: &Terminal) -> anyhow::Result<Exit> {
    if arguments.skip {
        terminal.result(&["Skipped.".to_owned()], &json!({ "modules": [] }));
        return Ok(Exit::Done);
    }
    let home = Home::locate()?;
    let root = project_folder(&arguments.project)?;
    let progress = |progress| terminal.progress(progress);
    let options = Options::from(arguments.options);
    // The build fetches PIT only for a job that needs it.
    let for_mutants = options.reduces().then(|| "-Dcu2pt.reduce=true".to_owned());
    let describing: Vec<String> = arguments.build_arguments.iter().cloned().chain(for_mutants).collect();
    let modules = thread::scope(|scope| {
        let build = Build {
            root: &root,
            arguments: &describing,
            cache: &home.private_folder("builds")?,
            progress: &progress,
            // If the helper cannot get ready, the first job says why.
            before_waiting: &|| drop(scope.spawn(|| drop(warm_up(&home)))),
        };
        describe(&build, arguments.plain, arguments.build_tool)
    })?;
    check_paths(&options, &modules)?;
    if modules.is_empty() {
        terminal.lines(&[format!("{} has no Java module, so there is nothing to do.", root.display())]);
    }

    let has_several = modules.len() > 1;
    let (mut exit, mut results) = (Exit::Done, Vec::new());
    for project in modules {
        if has_several {
            terminal.heading(&project.name);
        }
        let mut result = json!({ "name": project.name, "root": project.root });
        let options = for_module(&options, &project.root);
        let job = Job { action, interface: BuildTool::None, project, options, environment: environment() };
        match service::run_job(&home, &job, &progress) {
            Ok(finished) if finished.changes_pending => {
                terminal.findings(&finished.lines);
                (exit, result["result"]) = (exit.max(Exit::ChangesPending), json!(finished));
            }
            Ok(finished) => {
                terminal.lines(&finished.lines);
                result["result"] = json!(finished);
            }
            Err(error) => {
                terminal.error(&error);
                (exit, result["error"]) = (Exit::CouldNot, error_as_json(&error));
            }
        }
        results.push(result);
    }
    terminal.json(&json!({ "modules": results }));
    Ok(exit)
}

fn warm_up(home: &Home) -> anyhow::Result<()> {
    Helper::find_or_start(home)?.warm_up(&WarmUp { java_home: describe::java_home()?, environment: environment() })
}

fn describe(build: &Build, plain: PlainArguments, tool: Option<BuildTool>) -> anyhow::Result<Vec<Project>> {
    let PlainArguments { tests, classpath, release, encoding } = plain;
    match classpath {
        Some(classpath) => {
            Ok(vec![PlainProject { tests: &tests, classpath: &classpath, release, encoding }.describe(build)?])
        }
        None => build.modules(tool),
    }
}

/// Refuses a mistyped input, and one output folder for several modules, before any module is touched.
fn check_paths(options: &Options, modules: &[Project]) -> Result<(), Failure> {
    let is_nowhere = |input: &&PathBuf| !modules.iter().any(|module| module.root.join(input).is_dir());
    if let Some(input) = options.inputs.iter().find(is_nowhere) {
        let cause = format!("No module has the folder {}.", input.display());
        return Err(Failure::new(cause, "Check --inputs. A relative path starts at the module's folder."));
    }
    match options.output_directory.as_ref().filter(|folder| folder.is_absolute() && modules.len() > 1) {
        Some(folder) => Err(Failure::new(
            format!("The project has several modules, which cannot all write to {}.", folder.display()),
            "Give --out a relative path, which starts at each module's folder.",
        )),
        None => Ok(()),
    }
}

fn for_module(options: &Options, root: &Path) -> Options {
    let in_module = |path: &Option<PathBuf>| path.as_ref().map(|path| root.join(path));
    Options {
        inputs: options.inputs.iter().map(|input| root.join(input)).filter(|input| input.is_dir()).collect(),
        output_directory: in_module(&options.output_directory),
        cache_directory: in_module(&options.cache_directory),
        coverage_baseline: in_module(&options.coverage_baseline),
        ..options.clone()
    }
}

fn environment() -> BTreeMap<String, String> {
    env::vars_os().map(|(name, value)| (name.to_string_lossy().into(), value.to_string_lossy().into())).collect()
}
