//! The Windows binary under Wine, with a Windows JDK and Maven.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::NamedTempFile;
use xtask::wine::{self, Wine};
use xtask::{java, tools};

use crate::maven_plugin;
use crate::support::sample::{GENERATED, GENERATED_TESTS, MAIN};
use crate::support::{Pom, Project, Run, eventually};

/// Many Windows accounts have such a name.
const MODULE: &str = "Müller & Co";
const WITHOUT_BUILD_TOOL: [&str; 4] = ["--tests", r"src\test\java", "--classpath", r"classes;lib\*"];

/// While the file `gate` exists, a test starts a process that leaves a file with its id in `waiting`, and both wait.
const GATE: &str = r#"
    if (new java.io.File("gate").exists()) {
        String java = System.getProperty("java.home") + "/bin/java";
        new ProcessBuilder(java, "-cp", "classes", "shop.Waiting").start().waitFor();
    }"#;
const WAITING: &str = r#"package shop;
    public class Waiting {
        public static void main(String[] none) throws Exception {
            new java.io.File("waiting", "" + ProcessHandle.current().pid()).createNewFile();
            Thread.sleep(600_000);
        }
    }"#;

struct Windows {
    wine: Wine,
    project: Project,
    module: String,
}

impl Windows {
    /// `module` is the folder, inside the project, in which commands run.
    fn start(module: &str) -> Self {
        let (wine, project) = (Wine::start().unwrap(), Project::empty());
        let trusted = cu2pt::project::describe::java_home().unwrap().join("lib/security/cacerts");
        let [home, repository, trusted] =
            [project.beside("windows"), tools::maven_repository(), trusted].map(|path| wine::path(&path));
        let maven =
            format!("-XX:TieredStopAtLevel=1 -Dmaven.repo.local={repository} -Djavax.net.ssl.trustStore={trusted}");
        let project = project.with_env("CU2PT_HOME", home).with_env("MAVEN_OPTS", maven);
        let project =
            wine.environment().unwrap().into_iter().fold(project, |it, (name, value)| it.with_env(name, value));
        Self { wine, project, module: module.to_owned() }
    }

    /// The sample with its main code compiled, and JUnit in `lib`.
    fn without_build_tool(module: &str) -> Self {
        let mut windows = Self::start(module);
        let project = &windows.project;
        project.write_sample(&windows.inside(""));
        project.edit(&windows.inside(MAIN), "// BODY", GATE).write("Waiting.java", WAITING);
        let sources = [project.path(&windows.inside(MAIN)), project.path("Waiting.java")];
        let mut javac = project.command("javac");
        Run::of(javac.args(["--release", "11", "-d", &windows.inside("classes")]).args(sources)).succeeds();
        copy_jars("junit:junit:4.13.2", &project.path(&windows.inside("lib")));

        // As in the release archive, JaCoCo lies beside the binary.
        copy_jars("org.jacoco:org.jacoco.report:0.8.16", &project.beside("cu2pt-tools"));
        fs::copy(&windows.wine.binary, project.beside("cu2pt.exe")).unwrap();
        windows.wine.binary = project.beside("cu2pt.exe");
        windows
    }

    fn inside(&self, path: &str) -> String {
        format!("{}/{path}", self.module)
    }

    fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = self.project.command("wine");
        command.arg(program).args(arguments).current_dir(self.project.path(&self.module));
        command
    }

    /// Under Wine a process inherits its parent's Unix streams whatever it asks for, so the helper would hold a pipe.
    fn run(command: &mut Command) -> Run {
        let [stdout, stderr] = [(); 2].map(|()| NamedTempFile::new().unwrap());
        let status = command.stdin(Stdio::null()).stdout(stdout.reopen().unwrap()).stderr(stderr.reopen().unwrap());
        let status = status.status().unwrap();
        let printed = String::from_utf8_lossy(&fs::read(stderr).unwrap()).into_owned();
        let stderr = String::from_iter(printed.split_inclusive('\n').filter(|line| !line.starts_with("wine: "))).into();
        Output { status, stdout: fs::read(stdout).unwrap(), stderr }.into()
    }

    fn cu2pt_command(&self, arguments: &[&str]) -> Command {
        self.command(&wine::path(&self.wine.binary), arguments)
    }

    fn cu2pt(&self, arguments: &[&str]) -> Run {
        Self::run(&mut self.cu2pt_command(arguments))
    }

    fn maven(&self, arguments: &[&str]) -> Run {
        Self::run(self.command("cmd", &["/c", "mvn", "--batch-mode", "--no-transfer-progress"]).args(arguments))
    }

    fn helpers(&self) -> Vec<Value> {
        self.cu2pt(&["status", "--json"]).succeeds().json()["helpers"].as_array().unwrap().clone()
    }

    fn is_running(&self, pid: &str) -> bool {
        let listed = Self::run(&mut self.command("wmic", &["process", "get", "processid"])).succeeds().stdout;
        listed.replace('\0', "").split_whitespace().any(|listed| listed == pid)
    }

    /// Applies, explains and undoes, and calls `while_applied` in between.
    fn assert_round_trip(&self, options: &[&str], while_applied: impl FnOnce()) {
        let generated = self.inside(GENERATED);
        self.project.write(&generated, self.project.read(&generated).replace('\n', "\r\n"));
        let originals = self.project.files(&self.inside("src"));
        let apply = self.cu2pt(&[&["apply"], options].concat()).succeeds();
        apply.says("Merged 2").says(&format!("{GENERATED_TESTS} passed, before and after"));
        let rewrite =
            self.project.files(&self.inside("src/test")).into_values().find(|text| text.contains("{700, 840}"));
        assert!(rewrite.unwrap().split_inclusive('\n').all(|line| line.ends_with("\r\n")));
        self.cu2pt(&["explain", "test07"]).succeeds().says("shop.Prices.withTax(700);").says("src/test/java/shop/");
        while_applied();
        self.cu2pt(&["undo"]).succeeds();
        assert_eq!(self.project.files(&self.inside("src")), originals);
    }
}

fn copy_jars(coordinates: &str, folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    for jar in java::jars(coordinates).unwrap() {
        fs::copy(&jar, folder.join(jar.file_name().unwrap())).unwrap();
    }
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn without_a_build_tool_and_with_a_class_path_longer_than_a_command_line() {
    let windows = Windows::without_build_tool(MODULE);
    for number in 0..200 {
        let jar = windows.project.path(&windows.inside(&format!("lib/{number:0150}.jar")));
        zip::ZipWriter::new(File::create(jar).unwrap()).finish().unwrap();
    }
    let job = |action| windows.cu2pt(&[&[action], &WITHOUT_BUILD_TOOL[..]].concat());
    job("compress").succeeds().says("Merged 2");
    job("check").exits_with(1);
    windows.assert_round_trip(&WITHOUT_BUILD_TOOL, || drop(job("check").succeeds()));

    // The helper is still running, and must hold none of the project's files open.
    assert_eq!(windows.helpers().len(), 1);
    Windows::run(&mut windows.command("cmd", &["/c", "rmdir", "/s", "/q", "lib", "classes", "target"])).succeeds();
    assert_eq!(Vec::from_iter(windows.project.files(MODULE).keys().filter(|path| path.ends_with(".jar"))), [""; 0]);
    assert!(!windows.project.path(&windows.inside("target")).exists());
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn with_maven_and_its_plugin() {
    let windows = Windows::start("Müller");
    let project = &windows.project;
    project.write_maven_sample(&windows.inside(""), Pom::junit4());
    let test = |arguments: &[&str]| {
        windows.maven(&[&["clean", "test"], arguments].concat()).succeeds();
        project.results(&windows.inside("target/surefire-reports")).assert_sample_passed_as_rewrite();
    };
    windows.assert_round_trip(&[], || test(&[]));

    project.write(&windows.inside("pom.xml"), maven_plugin::automatic(Pom::junit4()));
    test(&["-Dcu2pt.strict", &format!("-Dcu2pt.executable={}", wine::path(&windows.wine.binary))]);
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn the_helper_is_private_frees_its_callers_pipe_and_leaves_no_process_behind() {
    let windows = Windows::without_build_tool("shop");
    let project = &windows.project;

    // Maven's way to start it. The pipe between two Windows programs ends only if the helper did not inherit it.
    project.write(
        "Pipe.java",
        r#"class Pipe { public static void main(String[] command) throws Exception {
        new ProcessBuilder(command).start().getInputStream().transferTo(System.out); } }"#,
    );
    let java = wine::path(&tools::windows_jdk(wine::JDK).unwrap().join("bin/java.exe"));
    let arguments = [r"..\Pipe.java", &wine::path(&windows.wine.binary), "serve", "--background", "--json"];
    let mut caller = windows.command(&java, &arguments).stdout(Stdio::null()).spawn().unwrap();
    eventually("the pipe has ended", || caller.try_wait().unwrap().is_some());
    assert_eq!(windows.helpers().len(), 1);
    // Wine shows an access list as a mode, in which the user's rights are also the group's.
    assert_eq!(fs::metadata(project.beside("windows/helpers")).unwrap().permissions().mode() & 0o707, 0o700);

    project.write("shop/gate", "").write("shop/waiting/none", "").remove("shop/waiting/none");
    let assert_ends_the_tests_child = |end: &dyn Fn()| {
        let mut job = windows.cu2pt_command(&[&["compress"], &WITHOUT_BUILD_TOOL[..]].concat()).spawn().unwrap();
        eventually("a test is running", || !project.files("shop/waiting").is_empty());
        let pid = project.files("shop/waiting").into_keys().next().unwrap();
        assert!(windows.is_running(&pid));
        project.remove("shop/gate");
        end();
        eventually("the test's child has ended", || !windows.is_running(&pid));
        job.wait().unwrap()
    };
    let kill_helper = || {
        let pid = windows.helpers()[0]["pid"].to_string();
        Windows::run(&mut windows.command("taskkill", &["/f", "/pid", &pid])).succeeds();
    };
    assert!(assert_ends_the_tests_child(&kill_helper).success(), "a new helper does the job");

    project.remove("shop/target");
    project
        .write("shop/gate", "")
        .files("shop/waiting")
        .keys()
        .for_each(|pid| project.remove(&format!("shop/waiting/{pid}")));
    assert_ends_the_tests_child(&|| drop(windows.cu2pt(&["stop"]).succeeds().says("Stopped the helper")));
    windows.cu2pt(&["stop"]).succeeds();
    assert!(windows.helpers().is_empty());
}
