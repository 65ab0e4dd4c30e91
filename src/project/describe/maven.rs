//! Describes a Maven project in one run of Maven, with a core extension.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use include_dir::include_dir;
use serde::{Deserialize, Serialize};

use super::extension::Extension;
use super::launcher::Launcher;
use super::memory::Memory;
use super::{Build, read_descriptions};
use crate::model::Project;
use crate::support::platform;

static EXTENSION: Extension = Extension {
    sources: include_dir!("$CARGO_MANIFEST_DIR/maven-plugin/src/main/java/io/github/cu2pt/maven/describe"),
    resources: &[("META-INF/sisu/javax.inject.Named", "io.github.cu2pt.maven.describe.DescribeExtension\n")],
};

/// This run of Maven is too short to gain from the optimising compiler or a parallel collector. The user's own
/// options come later and win; naming the serial collector outright would clash with a choice of theirs.
const QUICK_START: &str = "-XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
    -XX:+NeverActAsServerClassMachine -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -Xshare:auto";

/// What the extension writes for each module.
#[derive(Serialize, Deserialize)]
pub struct Description {
    /// An aggregator has none.
    pub project: Option<Project>,
    /// The files that the description and the compiled main code depend on. None where Maven cannot tell.
    pub watched: Option<Vec<PathBuf>>,
}

pub fn is_project(folder: &Path) -> bool {
    folder.join("pom.xml").is_file()
}

pub fn describe(build: &Build) -> anyhow::Result<Vec<Project>> {
    let memory = Memory::of(build);
    let descriptions = match memory.recall() {
        Some(descriptions) => descriptions,
        None => {
            build.begin("ask Maven");
            let folders = build.root.ancestors().take_while(|folder| is_project(folder));
            let wrapper = folders.map(|folder| folder.join(platform::MAVEN_WRAPPER)).find(|file| file.is_file());
            let descriptions =
                Launcher::with_first_that_works(build, ("Maven", "mvn"), wrapper, |maven| ask(build, maven))?;
            memory.keep(descriptions)
        }
    };
    Ok(descriptions.into_iter().filter_map(|description| description.project).collect())
}

fn ask(build: &Build, maven: &Launcher) -> anyhow::Result<Vec<Description>> {
    let command = || {
        let mut options = OsString::from(format!("{QUICK_START} "));
        options.extend(env::var_os("MAVEN_OPTS"));
        let mut command = maven.command();
        command.env("MAVEN_OPTS", options).arg("--batch-mode");
        command
    };
    let maven_home = || maven.folder_after("Maven home: ", command().arg("--version"));
    let extension = EXTENSION.compiled(build.cache, maven, maven_home)?;
    let descriptions = tempfile::tempdir_in(build.cache)?;
    maven.run(
        command()
            .args(["--quiet", "-Dcu2pt.skip=true"])
            .arg(format!("-Dmaven.ext.class.path={}", extension.display()))
            .arg(format!("-Dcu2pt.descriptions={}", descriptions.path().display()))
            .args(build.arguments)
            .arg("process-test-resources"),
    )?;
    read_descriptions(descriptions.path())
}
