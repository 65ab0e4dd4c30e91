//! The Java that runs in the user's JDK. Its sources are in the binary, and are compiled on first use.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Mutex;

use anyhow::Context;
use include_dir::{Dir, include_dir};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::process::{self, Environment, QUICK_START};
use super::{Tools, join_paths};
use crate::model::Failure;
use crate::support::platform;
use crate::support::wording::relative;

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/jvm-shim/src/main/java/io/github/cu2pt/shim");

const BASE_PACKAGES: [&str; 4] = ["wire", "tools", "runner", "record"];
const MANIFEST: &str = "Manifest-Version: 1.0\nPremain-Class: io.github.cu2pt.shim.runner.Main\n";

/// Linking each `+` on strings at run time would add to the start of every JVM.
const JAVAC_OPTIONS: [&str; 3] = ["-proc:none", "-nowarn", "-XDstringConcat=inline"];

/// Two jobs that need the same jar wait for each other instead of both compiling it.
static BUILDING: Mutex<()> = Mutex::new(());

/// A package of the shim that is compiled against a library.
#[derive(Clone, Copy)]
pub enum Part {
    JUnit4,
    Platform,
    Jacoco,
    Mutation,
    /// Needs only the JDK, and only a reduction needs it.
    MutantRun,
}

/// The shim's jars for one JDK.
#[derive(Clone)]
pub struct Shim {
    pub(super) folder: PathBuf,
    /// What needs only the JDK: the tool server and the runner.
    pub base: PathBuf,
}

impl Shim {
    pub fn for_jdk(home: &Path, java_home: &Path, environment: &Environment) -> anyhow::Result<Self> {
        let mut javac = process::command(java_home, "javac", environment)?;
        let mut key = blake3::Hasher::new();
        let installed = fs::metadata(platform::jdk_tool(java_home, "javac"))?.modified()?;
        key.update(format!("{java_home:?} {installed:?}").as_bytes());
        for file in SOURCES.dirs().flat_map(Dir::files) {
            key.update(file.contents());
        }
        let folder = home.join("shim").join(&key.finalize().to_hex()[..16]);
        let base = folder.join("base.jar");
        build(&base, &BASE_PACKAGES, |sources, classes| {
            javac.args(QUICK_START.map(|flag| format!("-J{flag}"))).args(JAVAC_OPTIONS).arg("-d").arg(classes);
            let output = javac.args(sources).stdin(Stdio::null()).output().context("cannot start javac")?;
            if !output.status.success() {
                let printed = String::from_utf8_lossy(&output.stderr);
                let cause = format!("The javac of {} does not work:\n{}", java_home.display(), printed.trim());
                return Err(Failure::new(cause, "cu2pt needs a JDK, version 8 or later.").into());
            }
            Ok(())
        })?;
        Ok(Self { folder, base })
    }

    /// The jar of one part, compiled against these libraries.
    pub fn part(&self, part: Part, libraries: &[PathBuf], tools: Tools<'_>) -> anyhow::Result<PathBuf> {
        let (packages, library): (&[&str], _) = match part {
            Part::JUnit4 => (&["junit4"], "JUnit 4.12 or later"),
            Part::Platform => (&["platform"], "JUnit 5 or later"),
            Part::Jacoco => (&["jacoco", "instrument"], "JaCoCo's core and report jars, with ASM"),
            Part::Mutation => (&["mutation"], "PIT 1.17"),
            Part::MutantRun => (&["mutantrun"], "a JDK, version 8 or later"),
        };
        let mut key = blake3::Hasher::new();
        for library in libraries {
            key.update(format!("{:?} {}", library.file_name(), fs::metadata(library)?.len()).as_bytes());
        }
        let jar = self.folder.join(format!("{}-{}.jar", packages[0], &key.finalize().to_hex()[..16]));
        build(&jar, packages, |sources, classes| {
            let class_path = join_paths(libraries.iter().chain([&self.base]))?;
            let mut options = JAVAC_OPTIONS.map(String::from).to_vec();
            options.extend(["-d".into(), classes.display().to_string(), "-cp".into(), class_path]);
            let compilation = tools.compile(&options, sources)?;
            if !compilation.succeeded {
                let problem = compilation.diagnostics.first().map_or(&compilation.printed, |first| &first.message);
                let cause = format!("cu2pt cannot work with the libraries that it was given: {problem}");
                return Err(Failure::new(cause, format!("It needs {library}.")).into());
            }
            Ok(())
        })?;
        Ok(jar)
    }
}

/// Compiles a part of the shim for nothing but the practice.
pub(super) fn rehearse(tools: Tools<'_>) -> anyhow::Result<()> {
    let scratch = tempfile::tempdir_in(&tools.jvm.shim.folder)?;
    let options =
        JAVAC_OPTIONS.into_iter().chain(["-d"]).map(String::from).chain([scratch.path().display().to_string()]);
    tools.compile(&Vec::from_iter(options), &write_sources(&["wire"], scratch.path())?).map(drop)
}

fn write_sources(packages: &[&str], folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let write = |file: &include_dir::File<'_>| {
        let path = folder.join(file.path().file_name().context("a source has a name")?);
        fs::write(&path, file.contents())?;
        Ok(path)
    };
    packages.iter().filter_map(|package| SOURCES.get_dir(package)).flat_map(Dir::files).map(write).collect()
}

fn build(
    jar: &Path,
    packages: &[&str],
    compile: impl FnOnce(&[PathBuf], &Path) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    if jar.is_file() {
        return Ok(());
    }
    let _alone = BUILDING.lock();
    if jar.is_file() {
        return Ok(());
    }
    let folder = jar.parent().context("a jar has a folder")?;
    fs::create_dir_all(folder)?;
    let scratch = tempfile::tempdir_in(folder)?;
    let classes = scratch.path().join("classes");
    fs::create_dir(&classes)?;
    compile(&write_sources(packages, scratch.path())?, &classes)?;
    let packed = scratch.path().join("packed.jar");
    pack(&classes, &packed)?;
    Ok(fs::rename(packed, jar)?)
}

fn pack(classes: &Path, jar: &Path) -> anyhow::Result<()> {
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(File::create(jar)?);
    zip.start_file("META-INF/MANIFEST.MF", stored)?;
    zip.write_all(MANIFEST.as_bytes())?;
    for entry in WalkDir::new(classes) {
        let entry = entry?;
        if entry.file_type().is_file() {
            zip.start_file(relative(classes, entry.path()), stored)?;
            zip.write_all(&fs::read(entry.path())?)?;
        }
    }
    Ok(zip.finish()?.sync_all()?)
}
