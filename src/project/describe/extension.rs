//! The plugins' own code for describing a module, compiled to run inside the user's Maven or Gradle.
//!
//! The binary carries it as source, so that building cu2pt needs no JDK and using it needs no published plugin.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use walkdir::WalkDir;

use super::launcher::Launcher;
use crate::model::Failure;

/// What both plugins' describers take from their shared client.
static CLIENT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/jvm-shim/src/main/java/io/github/cu2pt/client");
const SHARED: [&str; 6] = ["Dependents", "Folders", "Json", "Tools", "Trial", "Unknown"];

pub struct Extension {
    pub sources: Dir<'static>,
    /// Other files for the folder of classes, by path.
    pub resources: &'static [(&'static str, &'static str)],
}

impl Extension {
    /// The folder of classes. `tool_home` is asked only on first use, for the jars to compile against.
    pub fn compiled(
        &self,
        launcher: &Launcher,
        tool_home: impl FnOnce() -> anyhow::Result<PathBuf>,
    ) -> anyhow::Result<PathBuf> {
        let cache = launcher.build.cache;
        let classes = cache.join(self.cache_key(&launcher.program)?);
        if classes.is_dir() {
            return Ok(classes);
        }
        let scratch = tempfile::tempdir_in(cache)?;
        let fresh = self.compile(launcher, &tool_home()?, scratch.path())?;
        match fs::rename(fresh, &classes) {
            // Another process was quicker, with the same result.
            Err(error) if !classes.is_dir() => Err(error.into()),
            _ => Ok(classes),
        }
    }

    fn source_files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        let shared = SHARED.iter().filter_map(|name| CLIENT.get_file(format!("{name}.java")));
        self.sources.files().chain(shared).map(|file| (file.path(), file.contents()))
    }

    fn cache_key(&self, program: &Path) -> anyhow::Result<String> {
        let mut hasher = blake3::Hasher::new();
        hasher.update(dunce::canonicalize(program)?.as_os_str().as_encoded_bytes());
        let resources = self.resources.iter().map(|(_, text)| text.as_bytes());
        for content in self.source_files().map(|(_, content)| content).chain(resources) {
            hasher.update(content);
        }
        Ok(hasher.finalize().to_hex()[..16].to_owned())
    }

    fn compile(&self, launcher: &Launcher, tool_home: &Path, scratch: &Path) -> anyhow::Result<PathBuf> {
        let classes = scratch.join("classes");
        fs::create_dir(&classes)?;
        for (path, text) in self.resources {
            let file = classes.join(path);
            fs::create_dir_all(file.parent().unwrap_or(&classes))?;
            fs::write(file, text)?;
        }
        for (name, content) in self.source_files() {
            fs::write(scratch.join(name), content)?;
        }
        // Wildcards keep the command short enough for every system.
        let libraries = WalkDir::new(tool_home.join("lib")).follow_links(true).into_iter().flatten();
        let wildcards = libraries.filter(|entry| entry.file_type().is_dir()).map(|folder| folder.path().join("*"));
        let output = Command::new(&launcher.javac)
            .env_clear()
            .envs(launcher.build.environment)
            .args(["-J-XX:TieredStopAtLevel=1", "-source", "8", "-target", "8", "-proc:none", "-nowarn"])
            .args(["-encoding", "UTF-8", "-d", "classes", "-classpath"])
            .arg(std::env::join_paths(wildcards)?)
            .args(self.source_files().map(|(name, _)| name))
            .current_dir(scratch)
            .output()?;
        if output.status.success() {
            return Ok(classes);
        }
        let errors = String::from_utf8_lossy(&output.stderr).lines().take(10).join("\n");
        Err(Failure::new(
            format!("cu2pt cannot work with the build tool in {}:\n{errors}", tool_home.display()),
            "Use Maven 3.8 or later, or Gradle 8.11 or later, and set JAVA_HOME to a JDK that can run it.",
        )
        .into())
    }
}
