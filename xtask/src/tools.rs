//! The tools that tests need beside Rust, a JDK and Maven. Each is fetched once, into the user's cache folder.

use std::env;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use anyhow::Context;

use crate::run;

pub const NEWEST_GRADLE: &str = "9.3.1";
pub const OLDEST_GRADLE: &str = "8.11.1";

/// Outside the checkout, so that a fresh clone downloads nothing again.
pub fn cache() -> PathBuf {
    dirs::cache_dir().unwrap_or_else(env::temp_dir).join("cu2pt-dev")
}

/// The tests' own local Maven repository, which keeps their builds of the plugins out of the user's.
pub fn maven_repository() -> PathBuf {
    cache().join("maven-repository")
}

/// The home of a JDK, by its major version.
pub fn jdk(version: u32) -> anyhow::Result<PathBuf> {
    if let Some(home) = env::var_os(format!("JAVA_HOME_{version}")) {
        return Ok(home.into());
    }
    Ok(jdk_in(conda_package("openjdk", &version.to_string(), None, &format!("JAVA_HOME_{version}"))?))
}

/// The home of a JDK for Windows, to run under Wine.
pub fn windows_jdk(version: u32) -> anyhow::Result<PathBuf> {
    let variable = format!("WINDOWS_JAVA_HOME_{version}");
    let fetch = || conda_package("openjdk", &version.to_string(), Some("win-64"), &variable).map(jdk_in);
    env::var_os(&variable).map_or_else(fetch, |home| Ok(home.into()))
}

fn jdk_in(prefix: PathBuf) -> PathBuf {
    let homes = ["lib/jvm", "Library/lib/jvm", "Library"].map(|folder| prefix.join(folder));
    homes.into_iter().find(|home| home.join("bin").is_dir()).unwrap_or(prefix)
}

/// The folder that holds the `gradle` command.
pub fn gradle(version: &str) -> anyhow::Result<PathBuf> {
    bin_folder("gradle", version)
}

/// The folder that holds the `mvn` command.
pub fn maven(version: &str) -> anyhow::Result<PathBuf> {
    bin_folder("maven", version)
}

/// The folder that holds `node` and `npm`.
pub fn node() -> anyhow::Result<PathBuf> {
    match which::which("npm").ok().and_then(|npm| Some(npm.parent()?.to_owned())) {
        Some(folder) => Ok(folder),
        None => bin_folder("nodejs", "26"),
    }
}

/// A Chromium-based browser.
pub fn chromium() -> anyhow::Result<PathBuf> {
    debian_program(&["chromium", "chromium-browser", "google-chrome"], &["chromium"])
}

/// A program that conda-forge does not have, by any of its names. A missing one comes from Debian's packages.
pub fn debian_program(names: &[&str], packages: &[&str]) -> anyhow::Result<PathBuf> {
    let find = || names.iter().find_map(|name| which::which(name).ok());
    let _turn = take_turn("apt")?;
    if find().is_none() {
        let apt = |arguments: &[&str]| {
            run(Command::new("apt-get").arg("-qq").args(arguments).env("DEBIAN_FRONTEND", "noninteractive"))
        };
        apt(&["update"])
            .and_then(|()| apt(&[&["install", "--yes", "--no-install-recommends"], packages].concat()))
            .with_context(|| format!("the tests need {}: install it, and put it on the PATH", names[0]))?;
    }
    find().with_context(|| format!("{} was installed, but is not on the PATH", names[0]))
}

/// Keeps other threads and processes that ask for the same name waiting while the file is open.
pub fn take_turn(name: &str) -> anyhow::Result<File> {
    fs::create_dir_all(cache())?;
    let lock = File::create(cache().join(format!("{name}.lock")))?;
    lock.lock()?;
    Ok(lock)
}

fn bin_folder(name: &str, version: &str) -> anyhow::Result<PathBuf> {
    let variable = format!("{}_HOME_{}", name.to_uppercase(), version.replace('.', "_"));
    let home =
        env::var_os(&variable).map_or_else(|| conda_package(name, version, None, &variable), |home| Ok(home.into()))?;
    Ok(home.join("bin"))
}

/// Without a platform, the package is for this machine.
fn conda_package(name: &str, version: &str, platform: Option<&str>, variable: &str) -> anyhow::Result<PathBuf> {
    let prefix = cache().join(Vec::from_iter([name, version].into_iter().chain(platform)).join("-"));
    let complete = prefix.join(".complete");
    let _turn = take_turn("conda")?;
    if complete.exists() {
        return Ok(prefix);
    }
    let conda = ["micromamba", "mamba", "conda"].iter().find_map(|name| which::which(name).ok()).with_context(|| {
        format!("the tests need {name} {version}: install micromamba to have it fetched, or set {variable} to its folder")
    })?;
    if prefix.exists() {
        fs::remove_dir_all(&prefix)?;
    }
    eprintln!("Fetching {name} {version} into {}", prefix.display());
    let mut create = Command::new(conda);
    create.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"]);
    create.arg(&prefix).arg(format!("{name}={version}"));
    create.args(platform.map(|platform| format!("--platform={platform}")));
    // Build tools would bring a JDK of their own, and Wine has its own C library.
    run(create.args((matches!(name, "gradle" | "maven") || platform.is_some()).then_some("--no-deps")))?;
    File::create(complete)?;
    Ok(prefix)
}
