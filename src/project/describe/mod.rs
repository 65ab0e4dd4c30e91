//! Has Maven or Gradle describe a project, or run some of its tests, from build files that need not know of cu2pt.

mod extension;
mod gradle;
mod jdk;
mod launcher;
mod maven;
mod plain;
mod trial;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use itertools::Itertools;
use serde::Deserialize;
use tokio_util::sync::CancellationToken;

pub use jdk::java_home;
pub use plain::PlainProject;
pub use trial::{Trial, TrialEnd};

use self::launcher::Launcher;
use crate::model::{BuildCommand, BuildTool, Failure, Options, Progress, Project};

/// A project's folder, and what it takes to run its build tool.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub root: &'a Path,
    /// More arguments for Maven or Gradle.
    pub arguments: &'a [String],
    pub environment: &'a BTreeMap<String, String>,
    /// A private folder for what is worth keeping between projects.
    pub cache: &'a Path,
    pub progress: &'a dyn Fn(Progress),
    /// None on the command line, where the build tool hears Ctrl-C itself.
    pub cancel: Option<&'a CancellationToken>,
}

/// What the build says of one module.
#[derive(Deserialize)]
pub struct Description {
    pub project: Project,
    /// The plugin's options, as far as the build sets them.
    pub options: serde_json::Map<String, serde_json::Value>,
}

impl Build<'_> {
    /// Has the build compile its main code, and describes each module that can hold tests.
    pub fn modules(&self, tool: Option<BuildTool>) -> anyhow::Result<Vec<Description>> {
        let javac = jdk::javac()?;
        match tool.unwrap_or_else(|| self.tool()) {
            BuildTool::Maven => {
                self.begin("ask Maven");
                let names = ("Maven", "mvn");
                Launcher::with_first_that_works(self, names, javac, maven::wrapper(self.root), maven::describe)
            }
            BuildTool::Gradle => {
                self.begin("ask Gradle");
                let names = ("Gradle", "gradle");
                Launcher::with_first_that_works(self, names, javac, gradle::wrapper(self.root), gradle::describe)
            }
            BuildTool::None => Err(Failure::new(
                format!("{} is not a project: it has no pom.xml and no Gradle build file.", self.root.display()),
                "Name the project's folder, or work without a build tool: --tests DIR --classpath PATHS --out DIR.",
            )
            .into()),
        }
    }

    /// Describes a module afresh, after its build has done all that it does before it starts the tests.
    pub fn prepare(&self, module: &Project, command: &BuildCommand) -> anyhow::Result<Project> {
        let launcher = Launcher::again(self, module.build_tool, command);
        let modules = match module.build_tool {
            BuildTool::Gradle => gradle::describe(&launcher)?,
            _ => maven::describe(&launcher)?,
        };
        let is_same = |other: &Project| other.root == module.root && other.source_set == module.source_set;
        modules.into_iter().map(|it| it.project).find(is_same).context("the build no longer has this module")
    }

    fn tool(&self) -> BuildTool {
        match (maven::is_project(self.root), gradle::is_project(self.root)) {
            (true, also_gradle) => {
                if also_gradle {
                    let message = "This folder has both a pom.xml and a Gradle build file. cu2pt follows Maven. \
                                   To follow Gradle, pass --build-tool gradle.";
                    (self.progress)(Progress::Warning { message: message.into() });
                }
                BuildTool::Maven
            }
            (false, true) => BuildTool::Gradle,
            (false, false) => BuildTool::None,
        }
    }

    fn begin(&self, stage: &str) {
        (self.progress)(Progress::Stage { stage: stage.to_owned(), done: 0, total: 0 });
    }
}

/// Tells the extensions what they cannot read from the build file. A build fetches PIT only for a job that needs it.
pub fn arguments_for(options: &Options, source_sets: &[String]) -> Vec<String> {
    let for_mutants = options.reduces().then(|| "-Dcu2pt.reduce=true".to_owned());
    let source_sets = (!source_sets.is_empty()).then(|| format!("-Dcu2pt.sourceSets={}", source_sets.join(",")));
    for_mutants.into_iter().chain(source_sets).collect()
}

/// Reads the files, one for each module, that an extension wrote. Their names give the order.
fn read_descriptions(folder: &Path) -> anyhow::Result<Vec<Description>> {
    let files: Vec<PathBuf> = fs::read_dir(folder)?.map_ok(|entry| entry.path()).try_collect()?;
    let read = |file: PathBuf| {
        let mut description: Description =
            serde_json::from_slice(&fs::read(file)?).context("cannot read the build's description")?;
        description.project.is_prepared = true;
        Ok(description)
    };
    files.into_iter().sorted().map(read).collect()
}
