//! A project in a temporary folder. Paths are relative to it.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;
use walkdir::WalkDir;
use xtask::tools;

use super::tools::{BINARY, GRADLE_HOME, SHARED_HOME, stop_helpers};
use super::{Results, Run};

pub struct Project {
    scratch: TempDir,
    root: PathBuf,
    environment: BTreeMap<OsString, OsString>,
}

impl Project {
    /// Its path has a space in it, as people's paths do.
    pub fn empty() -> Self {
        let scratch = TempDir::with_prefix("cu2pt-").unwrap();
        let root = dunce::canonicalize(scratch.path()).unwrap().join("a project");
        fs::create_dir(&root).unwrap();
        // Parallel tests may download the same file, which resuming would garble.
        let repository = xtask::java::in_test_repository();
        let maven =
            format!("-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Daether.connector.resumeDownloads=false {repository}");
        Self { scratch, root, environment: BTreeMap::new() }
            .with_env("CU2PT_HOME", &*SHARED_HOME)
            .with_env("MAVEN_OPTS", maven)
    }

    /// A copy of a folder of the checkout, such as `examples/primes`.
    pub fn copy_of(folder: &str) -> Self {
        let project = Self::empty();
        project.copy_in(&xtask::checkout().join(folder), "");
        project
    }

    pub fn with_env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.environment.insert(name.into(), value.as_ref().to_owned());
        self
    }

    /// Maven goes on trusting what the machine's own JDK trusts, such as a company's mirror.
    pub fn with_jdk(self, version: u32) -> Self {
        let mut maven = self.environment[OsStr::new("MAVEN_OPTS")].clone();
        maven.push(" -Djavax.net.ssl.trustStore=");
        maven.push(cu2pt::project::describe::java_home().unwrap().join("lib/security/cacerts"));
        self.with_env("JAVA_HOME", tools::jdk(version).unwrap()).with_env("MAVEN_OPTS", maven)
    }

    /// Puts the newest Gradle on the PATH.
    pub fn with_gradle(self) -> Self {
        self.with_first_on_path(tools::gradle(tools::NEWEST_GRADLE).unwrap())
            .with_env("GRADLE_OPTS", "-XX:TieredStopAtLevel=1")
            .with_env("GRADLE_USER_HOME", &*GRADLE_HOME)
    }

    pub fn with_first_on_path(self, folder: PathBuf) -> Self {
        let path = env::join_paths([folder].into_iter().chain(env::split_paths(&self.search_path()))).unwrap();
        self.with_env("PATH", path)
    }

    /// For a test that stops, kills or inspects the helper. The others share one.
    pub fn with_own_helper(self) -> Self {
        let home = self.beside("helper");
        self.with_env("CU2PT_HOME", home)
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path).components().collect()
    }

    /// A path outside the project that is deleted with it.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Copies a folder's files, without what builds left in it.
    pub fn copy_in(&self, source: &Path, path: &str) {
        let is_built = |name: &OsStr| ["target", "build", ".gradle", ".cu2pt"].iter().any(|built| name == *built);
        let entries = WalkDir::new(source).into_iter().filter_entry(|entry| !is_built(entry.file_name()));
        for entry in entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
            let copy = self.path(path).join(entry.path().strip_prefix(source).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(entry.path(), copy).unwrap();
        }
    }

    pub fn write(&self, path: &str, text: impl Display) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text.to_string()).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("cannot read {path}: {error}"))
    }

    /// Replaces the first `old`, which must be there.
    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) -> &Self {
        let text = self.read(path);
        assert!(text.contains(old), "expected {old:?} in {path}:\n{text}");
        self.write(path, text.replacen(old, new, 1))
    }

    /// Removes a file or a folder, if it is there.
    pub fn remove(&self, path: &str) {
        match self.path(path) {
            folder if folder.is_dir() => fs::remove_dir_all(folder).unwrap(),
            file if file.exists() => fs::remove_file(file).unwrap(),
            _ => {}
        }
    }

    /// The text of each file below a folder, by its path from there.
    pub fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let folder = self.path(folder);
        let files = WalkDir::new(&folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        let name = |file: &Path| file.strip_prefix(&folder).unwrap().to_string_lossy().replace('\\', "/");
        let text = |file: &Path| String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned();
        files.map(|file| (name(file.path()), text(file.path()))).collect()
    }

    /// A program on this project's PATH, to run in its folder with its environment.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(which::which_in(program, Some(self.search_path()), &self.root).unwrap());
        command.current_dir(&self.root).envs(&self.environment);
        command
    }

    pub fn cu2pt_command(&self) -> Command {
        self.command(BINARY)
    }

    pub fn cu2pt(&self, arguments: &[&str]) -> Run {
        Run::of(self.cu2pt_command().args(arguments))
    }

    pub fn maven(&self, arguments: &[&str]) -> Run {
        Run::of(self.command("mvn").args(["--batch-mode", "--no-transfer-progress"]).args(arguments))
    }

    /// Needs `with_gradle`.
    pub fn gradle(&self, arguments: &[&str]) -> Run {
        Run::of(self.command("gradle").args(["--console=plain", "--warning-mode=fail"]).args(arguments))
    }

    /// What `mvn test` reports from clean. Tests may fail, but the build must not.
    #[track_caller]
    pub fn maven_test(&self) -> Results {
        self.remove("target");
        self.maven(&["--quiet", "-Dmaven.test.failure.ignore=true", "test"]).succeeds();
        self.results("target/surefire-reports")
    }

    /// The test reports in a folder, which are then deleted so that they never stand for a later build.
    pub fn results(&self, folder: &str) -> Results {
        let results = Results::read(&self.path(folder));
        self.remove(folder);
        results
    }

    fn search_path(&self) -> OsString {
        self.environment.get(OsStr::new("PATH")).cloned().or_else(|| env::var_os("PATH")).unwrap_or_default()
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        if self.beside("helper").exists() {
            stop_helpers(&self.beside("helper"));
        }
    }
}
