//! Sources in, sources out, against JDK 8, JUnit and the classes in `java/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use cu2pt::jvm::{ClassPath, join_paths};
use cu2pt::model::{Names, Scope, Style, TestId};
use cu2pt::rewrite::{Build, Evidence, Rewrite, Settings, SourceFile, Suite};
use itertools::Itertools;
pub use xtask::randoop::{checked, throwing};
use xtask::{java, randoop, tools};

static JUNIT_4: LazyLock<Vec<PathBuf>> = LazyLock::new(|| java::jars("junit:junit:4.13.2").unwrap());

pub static JUPITER: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let artifacts = ["org.junit.jupiter:junit-jupiter:5.10.2", "org.junit.platform:junit-platform-launcher:1.10.2"];
    artifacts.iter().flat_map(|artifact| java::jars(artifact).unwrap()).collect()
});

static PROBE: LazyLock<PathBuf> = LazyLock::new(|| {
    let classes = Path::new(env!("CARGO_TARGET_TMPDIR")).join("probe-classes");
    let sources = fs::read_dir(xtask::checkout().join("tests/rewrite/java/probe")).unwrap();
    let options = ["-g", "-Xlint:all,-classfile", "-Werror"];
    javac(&options, &[&JUNIT_4[..], &JUPITER].concat(), sources.map(|entry| entry.unwrap().path()), &classes);
    classes
});

/// Surefire's default patterns, and what a build may forbid.
#[derive(Clone, Default)]
pub struct Limits {
    /// Selects classes in place of those patterns.
    pub pattern: Option<regex::Regex>,
    pub no_tables: bool,
    pub no_new_classes: bool,
    pub kept_classes: Vec<&'static str>,
    pub unusable: Vec<&'static str>,
}

impl Build for Limits {
    fn treatment(&self, class: &str) -> String {
        self.selects(class).to_string()
    }

    fn selects(&self, class: &str) -> bool {
        self.pattern.as_ref().map_or(class.ends_with("Test"), |pattern| pattern.is_match(class))
    }

    fn runs_nested_tables(&self, _: &str) -> bool {
        true
    }

    fn names_methods_of(&self, _: &str) -> bool {
        false
    }

    fn allows_tables(&self) -> bool {
        !self.no_tables
    }

    fn keeps_class(&self, class: &str) -> bool {
        self.kept_classes.contains(&class)
    }

    fn allows_new_classes(&self) -> bool {
        !self.no_new_classes
    }

    fn may_use(&self, class: &str) -> bool {
        !self.unusable.contains(&class)
    }
}

pub struct Case {
    pub files: Vec<SourceFile>,
    pub settings: Settings,
    pub evidence: Evidence,
    pub build: Limits,
    pub junit: Vec<PathBuf>,
}

impl Case {
    pub fn of(files: &[(&str, &str)]) -> Self {
        let file = |(path, text): &(&str, &str)| SourceFile {
            root: 0,
            path: (*path).to_owned(),
            text: (*text).into(),
            selected: true,
        };
        Self {
            files: files.iter().map(file).collect(),
            settings: Settings {
                scope: Scope::Generated,
                style: Style::Auto,
                names: Names::Behaviour,
                language_level: 8,
                replaces_originals: true,
            },
            evidence: Evidence::default(),
            build: Limits::default(),
            junit: JUNIT_4.clone(),
        }
    }

    /// Randoop's classes for these lists of bodies, and its suite class.
    pub fn randoop(classes: &[&[String]]) -> Self {
        let names = (0..classes.len()).map(|number| format!("RegressionTest{number}")).collect_vec();
        let files = names.iter().zip(classes).map(|(name, it)| (format!("made/{name}.java"), randoop_class(name, it)));
        let files =
            files.chain([("made/RegressionTest.java".to_owned(), randoop::suite("made", classes.len()))]).collect_vec();
        Self::of(&files.iter().map(|(path, text)| (&**path, &**text)).collect_vec())
    }

    pub fn suite(&self) -> Suite {
        let runtime = tools::jdk(8).unwrap().join("jre/lib/rt.jar");
        let libraries = ClassPath::open(&[&self.class_path()[..], &[runtime]].concat());
        Suite::read(&self.files, &self.settings, &libraries)
    }

    pub fn rewrite(&self) -> Rewrite {
        self.suite().rewrite(&self.evidence, &self.build)
    }

    /// The text of all files that change.
    pub fn text(&self) -> String {
        self.rewrite().files.iter().filter_map(|file| file.text.as_deref()).join("")
    }

    /// The name of the method that runs each test.
    pub fn names(&self) -> Vec<String> {
        self.rewrite().placements.into_iter().map(|placement| placement.id.method).collect()
    }

    /// The same case after `apply`.
    pub fn applied(&self, rewrite: &Rewrite) -> Self {
        let kept = self.files.iter().filter(|file| rewrite.files.iter().all(|changed| changed.path != file.path));
        let changed = rewrite.files.iter().filter_map(|file| Some((&*file.path, file.text.as_deref()?)));
        let files = kept.map(|file| (&*file.path, &*file.text)).chain(changed).collect_vec();
        Self { settings: self.settings.clone(), junit: self.junit.clone(), ..Self::of(&files) }
    }

    /// Compiles the files, and answers what a class with a `main` prints.
    pub fn run(&self, command: &[&str]) -> String {
        let scratch = tempfile::tempdir().unwrap();
        let write = |file: &SourceFile| {
            let path = scratch.path().join(&file.path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, &*file.text).unwrap();
            path
        };
        let mut class_path = self.class_path();
        javac(&["-nowarn"], &class_path, self.files.iter().map(write), scratch.path());
        class_path.push(scratch.path().to_owned());
        let mut java = jdk_tool("java");
        printed(java.args(["-XX:TieredStopAtLevel=1", "-cp", &join_paths(class_path).unwrap()]).args(command))
    }

    fn class_path(&self) -> Vec<PathBuf> {
        self.junit.iter().chain([&*PROBE]).cloned().collect()
    }
}

pub fn id(class: usize, test: usize) -> TestId {
    TestId { class: format!("made.RegressionTest{class}").into(), method: format!("test{test:04}") }
}

/// The tests are numbered from 1.
pub fn randoop_class(class: &str, bodies: &[String]) -> String {
    randoop::class("made", class, 4, bodies)
}

pub fn numbers(values: impl IntoIterator<Item = i32>) -> Vec<String> {
    values.into_iter().map(|n| checked(&format!("probe.World.number({n})"), n)).collect()
}

fn jdk_tool(name: &str) -> Command {
    Command::new(cu2pt::support::platform::jdk_tool(&tools::jdk(8).unwrap(), name))
}

fn javac(options: &[&str], class_path: &[PathBuf], sources: impl Iterator<Item = PathBuf>, classes: &Path) {
    fs::create_dir_all(classes).unwrap();
    let mut javac = jdk_tool("javac");
    javac.args(["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-cp", &join_paths(class_path).unwrap()]);
    printed(javac.args(options).arg("-d").arg(classes).args(sources));
}

fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
