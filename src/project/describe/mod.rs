//! Learns how a project compiles and runs its tests, from build files that have never heard of cu2pt.

mod extension;
mod gradle;
mod jdk;
mod launcher;
mod maven;
mod memory;
mod plain;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use itertools::Itertools;
use serde::de::DeserializeOwned;

pub use jdk::java_home;
pub use plain::PlainProject;

use crate::model::{BuildTool, Failure, Progress, Project};

/// A project's folder, and what it takes to ask its build tool about it.
pub struct Build<'a> {
    pub root: &'a Path,
    /// More arguments for Maven or Gradle.
    pub arguments: &'a [String],
    /// A private folder for what is worth keeping between projects.
    pub cache: &'a Path,
    pub progress: &'a dyn Fn(Progress),
    /// Called just before the build tool starts, which leaves time for other work.
    pub before_waiting: &'a dyn Fn(),
}

impl Build<'_> {
    /// Has the build compile its main code, and describes each module that can hold tests.
    pub fn modules(&self, tool: Option<BuildTool>) -> anyhow::Result<Vec<Project>> {
        jdk::javac()?;
        match tool.unwrap_or_else(|| tool_of(self.root)) {
            BuildTool::Maven => maven::describe(self),
            BuildTool::Gradle => gradle::describe(self),
            BuildTool::None => Err(Failure::new(
                format!("{} is not a project: it has no pom.xml and no Gradle build file.", self.root.display()),
                "Name the project's folder, or work without a build tool: --tests DIR --classpath PATHS --out DIR.",
            )
            .into()),
        }
    }

    fn begin(&self, stage: &str) {
        (self.before_waiting)();
        (self.progress)(Progress::Stage { stage: stage.to_owned(), done: 0, total: 0 });
    }
}

fn tool_of(folder: &Path) -> BuildTool {
    if maven::is_project(folder) {
        BuildTool::Maven
    } else if gradle::is_project(folder) {
        BuildTool::Gradle
    } else {
        BuildTool::None
    }
}

/// Reads the files, one for each module, that an extension wrote. Their names give the order.
fn read_descriptions<T: DeserializeOwned>(folder: &Path) -> anyhow::Result<Vec<T>> {
    let files: Vec<PathBuf> = fs::read_dir(folder)?.map_ok(|entry| entry.path()).try_collect()?;
    let read = |file: PathBuf| serde_json::from_slice(&fs::read(file)?).context("cannot read the build's description");
    files.into_iter().sorted().map(read).collect()
}
