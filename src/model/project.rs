//! A module as its build sees it. All paths are absolute.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
    pub name: String,
    pub build_tool: BuildTool,
    /// The module's folder.
    pub root: PathBuf,
    /// `target` or `build`.
    pub build_directory: PathBuf,
    /// In Gradle, the source set that holds the tests.
    pub source_set: Option<String>,
    pub test_source_roots: Vec<PathBuf>,
    /// The folders of compiled main code. They are on the class paths too.
    pub main_classes: Vec<PathBuf>,
    /// The JDK that runs the tests.
    pub java_home: PathBuf,
    pub compiler: Compiler,
    pub test_jvm: TestJvm,
    pub filter: TestFilter,
    /// What further executions or tasks select from the same classes, such as Failsafe's.
    pub other_filters: Vec<TestFilter>,
    /// The setting by which the build runs none of the tests.
    pub skipped_by: Option<String>,
    /// The settings that cu2pt neither models nor knows to be harmless.
    pub unknown_settings: Vec<UnknownSetting>,
    /// The build ran up to the start of its tests before it was described, so its preparations are in place.
    pub is_prepared: bool,
    /// Test classes that other modules, source sets or languages name.
    pub classes_used_elsewhere: Vec<String>,
    /// None without a build tool.
    pub command: Option<BuildCommand>,
    /// JaCoCo (core, report, agent runtime) and ASM. Where the job needs them, PIT and the JUnit Platform launcher.
    pub tool_jars: Vec<PathBuf>,
    /// Folders where the build writes its test results as XML.
    pub test_reports: Vec<PathBuf>,
    /// Where the build writes its JaCoCo XML report.
    pub coverage_report: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BuildTool {
    Maven,
    Gradle,
    #[default]
    None,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UnknownSetting {
    /// As in "test's doFirst".
    pub name: String,
    pub affects: Affects,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Affects {
    /// Which classes and methods run.
    Names,
    /// What becomes of the results.
    Results,
    /// Whether a rewrite compiles.
    Compilation,
    /// What the tests find when they start.
    Preparation,
    Anything,
}

/// How to start the build again, with the same settings.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BuildCommand {
    /// Where Maven or Gradle is installed.
    pub tool_home: PathBuf,
    /// The JDK that runs the build tool.
    pub java_home: PathBuf,
    pub folder: PathBuf,
    pub arguments: Vec<String>,
}

/// How the build compiles its tests.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Compiler {
    pub classpath: Vec<PathBuf>,
    pub processor_path: Vec<PathBuf>,
    pub release: Option<String>,
    pub source: Option<String>,
    pub target: Option<String>,
    pub encoding: Option<String>,
    /// Where the build filters its sources, those that it does not compile.
    pub excluded_sources: Option<Vec<PathBuf>>,
    /// The jars on the class path that the build forbids its tests to use directly.
    pub undeclared: Vec<PathBuf>,
    /// Where it puts the test classes, if it may keep those of a source that is gone.
    pub output_directory: Option<PathBuf>,
    pub arguments: Vec<String>,
}

/// How the build runs its tests.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TestJvm {
    /// Test resources, main code and libraries, in the build's order. Compiled tests are not on it.
    pub classpath: Vec<PathBuf>,
    pub working_directory: Option<PathBuf>,
    pub arguments: Vec<String>,
    /// Set once the JVM has started, when it has already read such ones as its locale.
    pub system_properties: BTreeMap<String, String>,
    /// Added to the caller's environment.
    pub environment: BTreeMap<String, String>,
    /// Taken out of the caller's environment.
    pub excluded_environment: Vec<String>,
    /// The build runs the tests on the module path.
    pub module_path: bool,
    /// Whether its provider and engines run such tests. Unset means that the class path decides.
    pub runs_junit4: Option<bool>,
    pub runs_jupiter: Option<bool>,
    /// Either runs only if its engine for the JUnit Platform is on the class path.
    pub needs_engines: bool,
    /// For the JUnit Platform.
    pub configuration_parameters: BTreeMap<String, String>,
    pub class_order: ClassOrder,
    /// It also runs tests that are in no test source folder of Java, such as Kotlin's.
    pub has_other_tests: bool,
    /// It runs tests in thread pools, in which a suite inside a suite can wait for ever.
    pub limits_threads: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ClassOrder {
    #[default]
    Sorted,
    Reversed,
    /// By chance, by earlier results, or across several JVMs or threads.
    Varying,
}

/// Which tests the build selects, in the build tool's own pattern language. Empty means its defaults.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TestFilter {
    /// Patterns of files.
    pub includes: Vec<String>,
    pub excludes: Vec<String>,
    /// Patterns of classes and methods: Surefire's `test`, Gradle's `filter`.
    pub included_tests: Vec<String>,
    pub excluded_tests: Vec<String>,
    /// Tag expressions or categories.
    pub included_groups: Vec<String>,
    pub excluded_groups: Vec<String>,
    /// Whose rules apply these to JUnit 4's categories: `surefire`, `gradle`, `tags` or `names`.
    pub group_language: String,
    /// The classes that closures rule out.
    pub rejected_classes: Vec<String>,
    /// For a further execution, those of its settings that a rewrite may depend on. No rerun follows them.
    pub unknown_settings: Vec<String>,
    /// The build tool's own code, which says what the patterns and groups select. Empty means that of `filter`.
    pub jars: Vec<PathBuf>,
}

impl TestFilter {
    pub fn has_groups(&self) -> bool {
        !self.included_groups.is_empty() || !self.excluded_groups.is_empty()
    }
}
