//! Building and formatting the shim and the plugins.

use std::env::consts::{ARCH, OS};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use walkdir::WalkDir;

use crate::{checkout, run, tools};

const MODULES: [&str; 3] = ["jvm-shim", "maven-plugin", "gradle-plugin"];
const CLASS_PATH_FILE: &str = "classpath.txt";
const FORMATTER_VERSION: &str = "2.0.0";

/// The binary's classifier in a Maven repository. `Binary.java` works out the same.
pub fn platform() -> String {
    format!("{OS}-{ARCH}")
}

/// The JVM that Maven uses too.
pub fn java() -> Command {
    Command::new(std::env::var_os("JAVA_HOME").map_or("java".into(), |home| Path::new(&home).join("bin/java")))
}

/// Maven, on the checkout's own modules.
pub fn maven(version: &str) -> anyhow::Result<Command> {
    let mut command = Command::new(which::which("mvn").context("install Maven, and put mvn on the PATH")?);
    command.args(["--batch-mode", "--quiet"]).arg(format!("-Drevision={version}")).current_dir(checkout());
    Ok(command)
}

/// Maven, with `binary` to be published beside the plugins.
pub fn maven_with_binary(version: &str, binary: &Path) -> anyhow::Result<Command> {
    let mut command = maven(version)?;
    command.arg(format!("-Dbinary.file={}", binary.display())).arg(format!("-Dbinary.platform={}", platform()));
    Ok(command)
}

/// The argument that points Maven to the tests' own local repository.
pub fn in_test_repository() -> String {
    format!("-Dmaven.repo.local={}", tools::maven_repository().display())
}

/// The jars of a `group:artifact:version` and of all that it needs.
pub fn jars(coordinates: &str) -> anyhow::Result<Vec<PathBuf>> {
    let folder = tools::cache().join("jars").join(coordinates.replace(':', "-"));
    let _turn = tools::take_turn("jars")?;
    let list = folder.join(CLASS_PATH_FILE);
    if !list.exists() {
        let parts = ["groupId", "artifactId", "version"].iter().zip(coordinates.split(':'));
        let dependency: String = parts.map(|(name, value)| format!("<{name}>{value}</{name}>")).collect();
        let pom = format!(
            "<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>\
             <dependencies><dependency>{dependency}</dependency></dependencies></project>"
        );
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("pom.xml"), pom)?;
        return class_path_of(&folder);
    }
    Ok(std::env::split_paths(&fs::read_to_string(list)?).collect())
}

/// The jars that a Maven project depends on.
pub fn class_path_of(project: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let goal = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath";
    let arguments = [goal, &format!("-Dmdep.outputFile={CLASS_PATH_FILE}"), &in_test_repository()];
    run(maven(crate::VERSION)?.args(arguments).current_dir(project))?;
    Ok(std::env::split_paths(&fs::read_to_string(project.join(CLASS_PATH_FILE))?).collect())
}

/// The POMs, sources and resources of all modules.
pub fn files() -> impl Iterator<Item = PathBuf> {
    let entries = MODULES.iter().flat_map(|module| {
        WalkDir::new(checkout().join(module)).into_iter().filter_entry(|entry| entry.file_name() != "target")
    });
    let files = entries.flatten().filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
    files.chain([checkout().join("pom.xml")])
}

pub fn format() -> anyhow::Result<()> {
    run(&mut formatter(&["--replace"])?)
}

pub fn check_format() -> anyhow::Result<()> {
    run(&mut formatter(&["--dry-run", "--set-exit-if-changed"])?).context("run `cargo xtask format`")
}

/// One file of a Maven repository, by `group:artifact:version:type:classifier`.
pub fn download(coordinates: &str) -> anyhow::Result<PathBuf> {
    let [_, artifact, version, extension, classifier] = coordinates.split(':').collect::<Vec<_>>()[..] else {
        anyhow::bail!("{coordinates} does not have five parts");
    };
    let file = tools::cache().join(format!("{artifact}-{version}-{classifier}.{extension}"));
    if !file.exists() {
        run(maven(crate::VERSION)?
            .args(["--non-recursive", "dependency:copy", &in_test_repository()])
            .arg(format!("-Dartifact={coordinates}"))
            .arg(format!("-DoutputDirectory={}", tools::cache().display())))?;
    }
    Ok(file)
}

fn formatter(mode: &[&str]) -> anyhow::Result<Command> {
    let jar = download(&format!("com.google.googlejavaformat:google-java-format:{FORMATTER_VERSION}:jar:all-deps"))?;
    let mut command = java();
    command.args(["-XX:TieredStopAtLevel=1", "-jar"]).arg(jar).arg("--aosp").args(mode);
    let of_tests = WalkDir::new(checkout().join("tests/rewrite/java")).into_iter().flatten().map(|it| it.into_path());
    command.args(files().chain(of_tests).filter(|file| file.extension() == Some(OsStr::new("java"))));
    Ok(command)
}
