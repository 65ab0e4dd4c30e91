//! Runs Gradle with an init script.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use include_dir::include_dir;

use super::extension::Extension;
use super::launcher::Launcher;
use super::{Description, read_descriptions};
use crate::support::platform;

const INIT_SCRIPT: &str = "cu2pt.init.gradle";
const LOCATE_SCRIPT: &str = "println \"Gradle home: ${gradle.gradleHomeDir}\"\n";

static EXTENSION: Extension = Extension {
    sources: include_dir!("$CARGO_MANIFEST_DIR/gradle-plugin/src/main/java/io/github/cu2pt/gradle/describe"),
    resources: &[(INIT_SCRIPT, include_str!("cu2pt.init.gradle"))],
};

pub fn is_project(folder: &Path) -> bool {
    has_script(folder, "build") || has_script(folder, "settings")
}

pub fn wrapper(root: &Path) -> Option<PathBuf> {
    let top = root.ancestors().find(|folder| has_script(folder, "settings")).unwrap_or(root);
    Some(top.join(platform::GRADLE_WRAPPER)).filter(|file| file.is_file())
}

pub fn describe(gradle: &Launcher) -> anyhow::Result<Vec<Description>> {
    let descriptions = tempfile::tempdir_in(gradle.build.cache)?;
    let property = format!("-Pcu2pt.descriptions={}", descriptions.path().display());
    gradle.run(with_extension(gradle)?.args([&property, "cu2ptDescribe"]))?;
    read_descriptions(descriptions.path())
}

pub fn trial(gradle: &Launcher, folder: &Path) -> anyhow::Result<Command> {
    let mut command = with_extension(gradle)?;
    command.args([&format!("-Pcu2pt.trial={}", folder.display()), "--continue", "cu2ptTrial"]);
    Ok(command)
}

fn with_extension(gradle: &Launcher) -> anyhow::Result<Command> {
    let with_script = |script: &Path| {
        let mut command = gradle.command();
        // Each run has a folder of its own, so a cached configuration could never be used again.
        command.args(["--quiet", "--console=plain", "--no-configuration-cache", "-Pcu2pt.skip=true"]);
        command.args(gradle.build.arguments).arg("--init-script").arg(script);
        command
    };
    let gradle_home = || {
        let scratch = tempfile::tempdir_in(gradle.build.cache)?;
        let script = scratch.path().join("locate.init.gradle");
        fs::write(&script, LOCATE_SCRIPT)?;
        gradle.home_after("Gradle home: ", with_script(&script).arg("help"))
    };
    let extension = EXTENSION.compiled(gradle, gradle_home)?;
    let mut command = with_script(&extension.join(INIT_SCRIPT));
    command.arg(format!("-Pcu2pt.extension={}", extension.display()));
    Ok(command)
}

fn has_script(folder: &Path, name: &str) -> bool {
    ["gradle", "gradle.kts"].iter().any(|extension| folder.join(format!("{name}.{extension}")).is_file())
}
