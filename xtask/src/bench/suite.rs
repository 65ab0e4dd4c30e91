//! A copy of a Maven project, and timed commands in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};
use serde_json::Value;
use walkdir::WalkDir;
use xtask::{java, run, tools};

#[derive(Clone)]
pub struct Suite {
    pub name: String,
    /// The folder that holds the POM.
    pub project: PathBuf,
    /// A folder for other files of this suite.
    pub scratch: PathBuf,
    /// Further options for cu2pt, each with its value, from the project's `options.txt`.
    pub arguments: Vec<String>,
    /// For EvoSuite's tests, which run on no later JDK.
    pub jdk_8: Option<PathBuf>,
    binary: PathBuf,
    helper_home: PathBuf,
}

/// A job's wall time, and its summary as `--json` gives it.
pub struct Job {
    pub seconds: f64,
    pub summary: Value,
}

impl Suite {
    pub fn copy(source: &Path, scratch: &Path, binary: &Path, work: &Path) -> anyhow::Result<Self> {
        let folder = scratch.join("project");
        fs::create_dir_all(&folder)?;
        if source.is_dir() {
            copy_sources(source, &folder)?;
        } else {
            run(Command::new("tar").arg("-xf").arg(source).arg("-C").arg(&folder))?;
        }
        let mut folders = WalkDir::new(folder).max_depth(1).into_iter().flatten().map(walkdir::DirEntry::into_path);
        let project = folders.find(|folder| folder.join("pom.xml").exists());
        let project = project.with_context(|| format!("{} has no pom.xml", source.display()))?;
        let options = fs::read_to_string(project.join("options.txt")).unwrap_or_default();
        let is_evosuite = fs::read_to_string(project.join("pom.xml"))?.contains("org.evosuite");
        let name = source.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self {
            name: name.split(".tar").next().unwrap_or_default().to_owned(),
            project,
            arguments: options.split_whitespace().map(str::to_owned).collect(),
            jdk_8: is_evosuite.then(|| tools::jdk(8)).transpose()?,
            scratch: scratch.to_owned(),
            binary: binary.to_owned(),
            helper_home: work.join("helper"),
        })
    }

    pub fn duplicate(&self, name: &str) -> anyhow::Result<Self> {
        let scratch = self.scratch.join(name);
        copy_sources(&self.project, &scratch.join("project"))?;
        Ok(Self { project: scratch.join("project"), scratch, ..self.clone() })
    }

    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        let maven = format!("{} {}", std::env::var("MAVEN_OPTS").unwrap_or_default(), java::in_test_repository());
        command.current_dir(&self.project).env("CU2PT_HOME", &self.helper_home).env("MAVEN_OPTS", maven);
        command
    }

    fn on_own_jdk(&self, program: &Path) -> Command {
        let mut command = self.command(program);
        command.envs(self.jdk_8.iter().map(|home| ("JAVA_HOME", home)));
        command
    }

    pub fn maven_command(&self) -> anyhow::Result<Command> {
        let mut maven = self.on_own_jdk(&which::which("mvn")?);
        maven.args(["--batch-mode", "--quiet", "-Dmaven.test.failure.ignore=true"]);
        Ok(maven)
    }

    pub fn maven(&self, arguments: &[&str]) -> anyhow::Result<f64> {
        Ok(timed(self.maven_command()?.args(arguments))?.0)
    }

    pub fn job(&self, arguments: &[&str]) -> anyhow::Result<Job> {
        let own = self.arguments.iter().map(String::as_str);
        let (seconds, json) = self.cu2pt(&[arguments, &Vec::from_iter(own)].concat())?;
        Ok(Job { seconds, summary: json["modules"][0]["result"]["summary"].clone() })
    }

    pub fn cu2pt(&self, arguments: &[&str]) -> anyhow::Result<(f64, Value)> {
        let (seconds, printed) = timed(self.on_own_jdk(&self.binary).args(arguments).arg("--json"))?;
        Ok((seconds, serde_json::from_slice(&printed)?))
    }

    pub fn stop_helper(&self) -> anyhow::Result<()> {
        self.cu2pt(&["stop"]).map(drop)
    }

    /// The most memory that the helper has held, where the system tells.
    pub fn helper_megabytes(&self) -> anyhow::Result<String> {
        let pid = &self.cu2pt(&["status"])?.1["helpers"][0]["pid"];
        let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        Ok(peak.map_or("unknown".to_owned(), |kilobytes: u64| format!("{} MB", kilobytes >> 10)))
    }

    /// Removes what builds have made.
    pub fn clean(&self) -> anyhow::Result<&Self> {
        let folders = ["target", "build"].map(|name| self.project.join(name));
        folders.iter().filter(|folder| folder.exists()).try_for_each(fs::remove_dir_all)?;
        Ok(self)
    }
}

impl Job {
    pub fn figure(&self, pointer: &str) -> f64 {
        self.summary.pointer(pointer).and_then(Value::as_f64).unwrap_or_default()
    }

    pub fn stage(&self, name: &str) -> f64 {
        let stage = self.summary["stages"].as_array().into_iter().flatten().find(|stage| stage["name"] == name);
        stage.and_then(|stage| stage["seconds"].as_f64()).unwrap_or_default()
    }
}

/// The wall time and the output of a command, which must succeed unless it is a check that found something.
pub fn timed(command: &mut Command) -> anyhow::Result<(f64, Vec<u8>)> {
    let start = Instant::now();
    let output = command.stdin(Stdio::null()).output()?;
    let printed = String::from_utf8_lossy(&[output.stdout.as_slice(), &output.stderr].concat()).into_owned();
    let is_check = command.get_args().any(|argument| argument == "check");
    let found = output.status.code() == Some(1) && (is_check || printed.contains("The tests are not compressed"));
    ensure!(output.status.success() || found, "{command:?} failed:\n{printed}");
    Ok((start.elapsed().as_secs_f64(), output.stdout))
}

fn copy_sources(source: &Path, folder: &Path) -> anyhow::Result<()> {
    let is_built = |entry: &walkdir::DirEntry| {
        entry.depth() == 1 && ["target", ".cu2pt", ".git"].iter().any(|name| entry.file_name() == *name)
    };
    for entry in WalkDir::new(source).into_iter().filter_entry(|entry| !is_built(entry)) {
        let entry = entry?;
        let copy = folder.join(entry.path().strip_prefix(source)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}
