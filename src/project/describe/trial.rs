//! A run of the build's own test task on some of a module's tests, from sources of our choosing.
//!
//! The extension learns what to do from a folder of text files, one value a line. `Trial.java` reads them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;

use super::launcher::{Ended, Launcher, excerpt};
use super::{Build, gradle, maven};
use crate::model::{BuildCommand, BuildTool, Project};
use crate::project::xml::{TestResult, read_test_results, result_files};

pub struct Trial<'a> {
    pub module: &'a Project,
    pub command: &'a BuildCommand,
    /// An empty folder, in which the caller has filled `sources`.
    pub folder: &'a Path,
    /// Top-level classes. The build runs those of them that it selects, and no others.
    pub classes: &'a BTreeSet<String>,
    /// JaCoCo's agent, which turns the choice round: all that the build selects runs, except those classes.
    pub agent: Option<String>,
}

pub struct TrialEnd {
    pub results: Vec<TestResult>,
    pub hung: bool,
    /// What the build printed, where it failed. Failing tests do not fail it.
    pub failure: Option<String>,
}

impl Trial<'_> {
    pub fn sources(folder: &Path) -> PathBuf {
        folder.join("src/test/java")
    }

    pub fn run(&self, build: &Build, limit: Duration) -> anyhow::Result<TrialEnd> {
        let module = self.module;
        let write = |name: &str, lines: String| fs::write(self.folder.join(name), lines);
        write("module", format!("{}\n{}\n", module.root.display(), module.source_set.as_deref().unwrap_or_default()))?;
        write("roots", module.test_source_roots.iter().map(|root| root.display()).join("\n"))?;
        write("classes", self.classes.iter().join("\n"))?;
        write("jvm-arguments", self.agent.clone().unwrap_or_default())?;
        let launcher = Launcher::again(build, module.build_tool, self.command);
        let mut command = match module.build_tool {
            BuildTool::Gradle => gradle::trial(&launcher, self.folder)?,
            _ => maven::trial(&launcher, self.folder)?,
        };
        let Ended { succeeded, printed } = launcher.run_for(&mut command, limit)?;
        let executions = fs::read_dir(self.folder.join("reports")).into_iter().flatten().flatten();
        let files = result_files(&executions.map(|entry| entry.path()).collect_vec());
        // A build that was stopped may have left half a file.
        let files = files.iter().filter(|_| succeeded.is_some());
        Ok(TrialEnd {
            results: files.map(|file| read_test_results(file)).flatten_ok().try_collect()?,
            hung: succeeded.is_none(),
            failure: (succeeded == Some(false)).then(|| excerpt(&printed)),
        })
    }
}
