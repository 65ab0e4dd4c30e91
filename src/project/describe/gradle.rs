//! Describes a Gradle project in one run of Gradle, with an init script.

use std::fs;
use std::path::Path;

use include_dir::include_dir;

use super::extension::Extension;
use super::launcher::Launcher;
use super::{Build, read_descriptions};
use crate::model::Project;
use crate::support::platform;

const DESCRIBE_SCRIPT: &str = "describe.init.gradle";
const LOCATE_SCRIPT: &str = "println \"Gradle home: ${gradle.gradleHomeDir}\"\n";

static EXTENSION: Extension = Extension {
    sources: include_dir!("$CARGO_MANIFEST_DIR/gradle-plugin/src/main/java/io/github/cu2pt/gradle/describe"),
    resources: &[(DESCRIBE_SCRIPT, include_str!("describe.init.gradle"))],
};

pub fn is_project(folder: &Path) -> bool {
    has_script(folder, "build") || has_script(folder, "settings")
}

pub fn describe(build: &Build) -> anyhow::Result<Vec<Project>> {
    build.begin("ask Gradle");
    let top = build.root.ancestors().find(|folder| has_script(folder, "settings")).unwrap_or(build.root);
    let wrapper = Some(top.join(platform::GRADLE_WRAPPER)).filter(|file| file.is_file());
    Launcher::with_first_that_works(build, ("Gradle", "gradle"), wrapper, |gradle| ask(build, gradle))
}

fn ask(build: &Build, gradle: &Launcher) -> anyhow::Result<Vec<Project>> {
    let with_script = |script: &Path| {
        let mut command = gradle.command();
        // Each run writes to a new folder, so a cached configuration could never be used again.
        command.args(["--quiet", "--console=plain", "--no-configuration-cache", "-Pcu2pt.skip=true"]);
        command.args(build.arguments).arg("--init-script").arg(script);
        command
    };
    let scratch = tempfile::tempdir_in(build.cache)?;
    let gradle_home = || {
        let script = scratch.path().join("locate.init.gradle");
        fs::write(&script, LOCATE_SCRIPT)?;
        gradle.folder_after("Gradle home: ", with_script(&script).arg("help"))
    };
    let extension = EXTENSION.compiled(build.cache, gradle, gradle_home)?;
    let descriptions = scratch.path().join("descriptions");
    fs::create_dir(&descriptions)?;
    gradle.run(
        with_script(&extension.join(DESCRIBE_SCRIPT))
            .arg(format!("-Pcu2pt.extension={}", extension.display()))
            .arg(format!("-Pcu2pt.descriptions={}", descriptions.display()))
            .arg("cu2ptDescribe"),
    )?;
    read_descriptions(&descriptions)
}

fn has_script(folder: &Path, name: &str) -> bool {
    ["gradle", "gradle.kts"].iter().any(|extension| folder.join(format!("{name}.{extension}")).is_file())
}
