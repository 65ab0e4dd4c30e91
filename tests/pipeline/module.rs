//! A module in a temporary folder, and what a job made of it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use cu2pt::model::{Action, BuildTool, Finished, Job, Options, Progress, Project};
use cu2pt::pipeline::{Engine, Rewriter};
use cu2pt::project::describe;
use cu2pt::report::{Reason, Report, TestEntry};
use itertools::Itertools;
use tempfile::TempDir;
use tokio_util::sync::CancellationToken;
use walkdir::WalkDir;
use xtask::{java, randoop, tools};

pub const OUTPUT: &str = "target/generated-test-sources/cu2pt";
pub const JUNIT_4: &str = "junit:junit:4.13.2";

static ENGINE: LazyLock<Engine> = LazyLock::new(|| Engine::new(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("engine")));

pub fn jars(coordinates: &str) -> Vec<PathBuf> {
    java::jars(coordinates).unwrap()
}

/// A class as Randoop writes it. Each test calls a method of `shop.Shop`, given with the `int` that it returns.
pub fn randoop_class(class: &str, calls: impl IntoIterator<Item = (String, i32)>) -> String {
    let body = |(call, expected)| randoop::checked(&format!("shop.Shop.{call}"), expected);
    randoop::class("shop", class, 3, calls.into_iter().map(body))
}

/// `count` calls of a method that returns its argument.
pub fn calls(method: &str, count: i32) -> Vec<(String, i32)> {
    (1..=count).map(|n| (format!("{method}({n})"), n)).collect()
}

/// Calls that return 1, and then twelve ordinary clones.
pub fn with_others(unusual: &[&str]) -> Vec<(String, i32)> {
    unusual.iter().map(|&call| (call.to_owned(), 1)).chain(calls("same", 12)).collect()
}

pub struct Module {
    _scratch: TempDir,
    pub job: Job,
}

pub struct Done {
    pub finished: Finished,
    pub report: Report,
    pub warnings: Vec<String>,
    pub stages: Vec<String>,
    pub details: Vec<String>,
}

impl Module {
    /// A Maven module with JUnit 4, whose class `shop.Shop` has these members and `same`, which returns its argument.
    pub fn with_shop(members: &str) -> Self {
        let mut module = Self::new(None, &[JUNIT_4]);
        module.write_shop(members);
        module.job.project.compiler.release = Some("8".into());
        module
    }

    /// Without a version, the JDK is the one that Maven uses.
    pub fn new(jdk_version: Option<u32>, libraries: &[&str]) -> Self {
        let scratch = TempDir::with_prefix("cu2pt-").unwrap();
        let root = dunce::canonicalize(scratch.path()).unwrap().join("a module");
        fs::create_dir_all(root.join("target/classes")).unwrap();
        let mut project = Project {
            name: "shop".into(),
            build_tool: BuildTool::Maven,
            build_directory: root.join("target"),
            test_source_roots: vec![root.join("src/test/java")],
            main_classes: vec![root.join("target/classes")],
            java_home: jdk_version.map_or_else(describe::java_home, tools::jdk).unwrap(),
            tool_jars: jars("org.jacoco:org.jacoco.report:0.8.16"),
            root,
            ..Project::default()
        };
        project.filter.jars = jars("org.apache.maven.surefire:surefire-api:3.5.2");
        let libraries = libraries.iter().flat_map(|library| jars(library)).unique();
        project.compiler.classpath = project.main_classes.iter().cloned().chain(libraries).collect();
        project.test_jvm.classpath = project.compiler.classpath.clone();
        let job = serde_json::json!({ "action": Action::Compress, "project": project, "options": Options::default() });
        let job = Job { environment: std::env::vars().collect(), ..serde_json::from_value(job).unwrap() };
        Self { _scratch: scratch, job }
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.job.project.root.join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
        self
    }

    pub fn write_test(&self, class: &str, text: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("src/test/java/shop/{class}.java"), text)
    }

    /// Writes RegressionTest0, RegressionTest1 and so on, and the suite class that lists them.
    pub fn write_randoop(&self, classes: &[Vec<(String, i32)>]) -> &Self {
        for (number, calls) in classes.iter().enumerate() {
            let name = format!("RegressionTest{number}");
            self.write_test(&name, randoop_class(&name, calls.clone()));
        }
        self.write_test("RegressionTest", randoop::suite("shop", classes.len()))
    }

    /// Also compiles all main code.
    pub fn write_shop(&self, members: &str) -> &Self {
        let imports = "import java.io.*;\nimport java.nio.file.*;\nimport java.util.*;";
        let same = "public static int same(int n) { return n; }";
        self.write(
            "src/main/java/shop/Shop.java",
            format!("package shop;\n{imports}\npublic class Shop {{\n{same}\n{members}\n}}\n"),
        );
        let sources = self.files("src/main/java").into_keys().map(|path| self.path("src/main/java").join(path));
        let mut javac = Command::new(cu2pt::support::platform::jdk_tool(&self.job.project.java_home, "javac"));
        javac
            .args(["-J-XX:TieredStopAtLevel=1", "-g", "-proc:none", "-encoding", "UTF-8", "-d"])
            .arg(self.path("target/classes"));
        xtask::run(javac.args(sources)).unwrap();
        self
    }

    /// The bytes of each file below a folder.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let folder = self.path(folder);
        let files = WalkDir::new(&folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        files
            .map(|file| (cu2pt::support::wording::relative(&folder, file.path()), fs::read(file.path()).unwrap()))
            .collect()
    }

    pub fn output_text(&self) -> String {
        self.files(OUTPUT).values().map(|bytes| String::from_utf8_lossy(bytes)).collect()
    }

    #[track_caller]
    pub fn run(&self) -> Done {
        self.run_with(&|suite, evidence, build| suite.rewrite(evidence, build)).unwrap()
    }

    /// The message of a job that must fail.
    #[track_caller]
    pub fn failure(&self) -> String {
        let result = self.run_with(&|suite, evidence, build| suite.rewrite(evidence, build));
        result.err().expect("the job fails").downcast::<cu2pt::model::Failure>().unwrap().to_string()
    }

    pub fn run_with(&self, rewriter: Rewriter<'_>) -> anyhow::Result<Done> {
        let (warnings, stages) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()));
        let details = Mutex::new(Vec::new());
        let listen = |progress| match progress {
            Progress::Warning { message } => warnings.lock().unwrap().push(message),
            Progress::Stage { stage, .. } => stages.lock().unwrap().push(stage),
            Progress::Estimate { message } | Progress::Detail { message } => {
                println!("{message}");
                details.lock().unwrap().push(message);
            }
        };
        let finished = ENGINE.run_with(&self.job, &listen, &CancellationToken::new(), rewriter)?;
        println!("{}", finished.lines.join("\n"));
        let report = fs::read(self.path("target/cu2pt/report.json")).map(|json| serde_json::from_slice(&json).unwrap());
        let (warnings, stages) = (warnings.into_inner()?, stages.into_inner()?);
        Ok(Done { finished, report: report.unwrap_or_default(), warnings, stages, details: details.into_inner()? })
    }
}

impl Done {
    pub fn ran_tests(&self) -> bool {
        self.stages.iter().any(|stage| stage == "rerun")
    }

    /// A test by a name such as `RegressionTest0#test001`.
    #[track_caller]
    pub fn test(&self, name: &str) -> &TestEntry {
        self.report.tests.iter().find(|test| short_name(test) == name).unwrap()
    }

    /// The tests that the pipeline, not the core, kept as written, each with its reason.
    pub fn kept(&self) -> Vec<(String, Reason)> {
        self.restricted(|test| test.now.group.is_none())
    }

    /// The tests that the pipeline restricted in any way.
    pub fn restricted(&self, wanted: impl Fn(&TestEntry) -> bool) -> Vec<(String, Reason)> {
        let causes = self.report.tests.iter().filter(|test| wanted(test));
        let causes = causes.filter_map(|test| Some((short_name(test), test.cause.as_ref()?.reason)));
        causes.filter(|(_, reason)| ![Reason::NoClone, Reason::NotUnderstood].contains(reason)).collect()
    }

    #[track_caller]
    pub fn assert_all_free(&self) -> &Self {
        assert_eq!(self.restricted(|_| true), []);
        assert!(self.finished.rewritten && self.report.summary.left_alone.is_empty());
        self
    }
}

fn short_name(test: &TestEntry) -> String {
    format!("{}#{}", test.class.trim_start_matches("shop."), test.method)
}

/// Tests of a numbered Randoop class by their own numbers, in the form that `Done::kept` gives.
pub fn named(tests: &[(usize, usize, Reason)]) -> Vec<(String, Reason)> {
    tests.iter().map(|&(class, test, reason)| (format!("RegressionTest{class}#test{test:03}"), reason)).collect()
}
