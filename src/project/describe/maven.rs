//! Runs Maven with a core extension.

use std::path::{Path, PathBuf};
use std::process::Command;

use include_dir::include_dir;

use super::extension::Extension;
use super::launcher::Launcher;
use super::{Description, read_descriptions};
use crate::support::platform;

static EXTENSION: Extension = Extension {
    sources: include_dir!("$CARGO_MANIFEST_DIR/maven-plugin/src/main/java/io/github/cu2pt/maven/describe"),
    resources: &[("META-INF/sisu/javax.inject.Named", "io.github.cu2pt.maven.describe.DescribeExtension\n")],
};

/// These runs of Maven are too short to gain from the optimising compiler or a parallel collector. The user's own
/// options come later and win; naming the serial collector outright would clash with a choice of theirs.
const QUICK_START: &str = "-XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
    -XX:+NeverActAsServerClassMachine -Xshare:auto";

pub fn is_project(folder: &Path) -> bool {
    folder.join("pom.xml").is_file()
}

pub fn wrapper(root: &Path) -> Option<PathBuf> {
    let folders = root.ancestors().take_while(|folder| is_project(folder));
    folders.map(|folder| folder.join(platform::MAVEN_WRAPPER)).find(|file| file.is_file())
}

pub fn describe(maven: &Launcher) -> anyhow::Result<Vec<Description>> {
    let descriptions = tempfile::tempdir_in(maven.build.cache)?;
    let property = format!("-Dcu2pt.descriptions={}", descriptions.path().display());
    maven.run(with_extension(maven)?.args([&property, "process-test-resources"]))?;
    read_descriptions(descriptions.path())
}

pub fn trial(maven: &Launcher, folder: &Path) -> anyhow::Result<Command> {
    let mut command = with_extension(maven)?;
    command.args([&format!("-Dcu2pt.trial={}", folder.display()), "test"]);
    Ok(command)
}

fn with_extension(maven: &Launcher) -> anyhow::Result<Command> {
    let command = || {
        let own = maven.build.environment.get("MAVEN_OPTS").map_or("", String::as_str);
        let mut command = maven.command();
        command.env("MAVEN_OPTS", format!("{QUICK_START} {own}")).arg("--batch-mode");
        command
    };
    let extension = EXTENSION.compiled(maven, || maven.home_after("Maven home: ", command().arg("--version")))?;
    let mut command = command();
    command.arg("--quiet").arg(format!("-Dmaven.ext.class.path={}", extension.display())).args(maven.build.arguments);
    Ok(command)
}
