//! `compress`, `apply` and `check`: one job for each module.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::{env, thread};

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::arguments::{JobArguments, PlainArguments};
use super::terminal::{Terminal, error_as_json};
use super::{Exit, project_folder};
use crate::model::{Action, BuildTool, Failure, Job, Options, Project};
use crate::project::describe::{self, Build, Description, PlainProject};
use crate::service::{self, Helper, Home, WarmUp};

pub fn run(action: Action, arguments: JobArguments, terminal: &Terminal) -> anyhow::Result<Exit> {
    if arguments.skip {
        terminal.result(&["Skipped.".to_owned()], &json!({ "modules": [] }));
        return Ok(Exit::Done);
    }
    let home = Home::locate()?;
    let root = project_folder(&arguments.project)?;
    let progress = |progress| terminal.progress(progress);
    let (environment, typed) = (environment(), arguments.options.typed()?);
    let typed_options = options_from(typed.clone())?;
    let own_arguments = describe::arguments_for(&typed_options, &arguments.source_sets);
    let build = Build {
        root: &root,
        arguments: &[arguments.build_arguments.clone(), own_arguments].concat(),
        environment: &environment,
        cache: &home.engine_folder()?,
        progress: &progress,
        cancel: None,
    };
    let modules = thread::scope(|scope| {
        // If the helper cannot get ready, the first job says why.
        scope.spawn(|| drop(warm_up(&home)));
        describe(&build, arguments.plain, arguments.build_tool)
    })?;
    check_names(&typed_options, &arguments.source_sets, &modules)?;
    if modules.is_empty() {
        terminal.lines(&[format!("{} has no Java module, so there is nothing to do.", root.display())]);
    }

    let has_several = modules.len() > 1;
    let (mut exit, mut results) = (Exit::Done, Vec::new());
    let mut roots = HashSet::new();
    for Description { project, mut options } in modules {
        if has_several {
            let other_tests = project.source_set.as_ref().filter(|&name| name != "test");
            terminal.heading(&[&project.name].into_iter().chain(other_tests).join(" "));
        }
        let mut result = json!({ "name": project.name, "root": project.root });
        options.extend(typed.clone());
        let is_first_of_module = roots.insert(project.root.clone());
        let finished = options_from(options).map_err(anyhow::Error::from).and_then(|options| {
            let options = for_module(options, &project, is_first_of_module);
            let job = Job { action, interface: BuildTool::None, project, options, environment: environment.clone() };
            service::run_job(&home, &job, &progress)
        });
        match finished {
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

fn describe(build: &Build, plain: PlainArguments, tool: Option<BuildTool>) -> anyhow::Result<Vec<Description>> {
    let PlainArguments { tests, classpath, release, encoding } = plain;
    match classpath {
        Some(classpath) => {
            let project = PlainProject { tests: &tests, classpath: &classpath, release, encoding }.describe(build)?;
            Ok(vec![Description { project, options: Map::new() }])
        }
        None => build.modules(tool),
    }
}

fn options_from(values: Map<String, Value>) -> Result<Options, Failure> {
    serde_json::from_value(values.into()).map_err(|error| {
        Failure::new(format!("An option of cu2pt in the build file is not valid: {error}."), "Correct it there.")
    })
}

/// Refuses a mistyped input or source set, and one output folder for several modules, before any module is touched.
fn check_names(options: &Options, source_sets: &[String], modules: &[Description]) -> Result<(), Failure> {
    let modules = modules.iter().map(|module| &module.project).collect_vec();
    if let Some(name) = source_sets.iter().find(|&name| !modules.iter().any(|it| it.source_set.as_ref() == Some(name)))
    {
        return Err(Failure::new(format!("No Gradle project has the source set {name}."), "Check --source-sets."));
    }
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

/// Of a module's source sets, the first takes the inputs.
fn for_module(options: Options, module: &Project, takes_inputs: bool) -> Options {
    let in_module = |path: &Option<PathBuf>| path.as_ref().map(|path| module.root.join(path));
    let inputs = options.inputs.iter().map(|input| module.root.join(input));
    let output = in_module(&options.output_directory);
    Options {
        inputs: inputs.filter(|input| takes_inputs && input.is_dir()).collect(),
        output_directory: match module.source_set.as_ref().filter(|&name| name != "test") {
            Some(name) => output.map(|folder| folder.with_file_name(name)),
            None => output,
        },
        cache_directory: in_module(&options.cache_directory),
        coverage_baseline: in_module(&options.coverage_baseline),
        ..options
    }
}

fn environment() -> BTreeMap<String, String> {
    env::vars_os().map(|(name, value)| (name.to_string_lossy().into(), value.to_string_lossy().into())).collect()
}
