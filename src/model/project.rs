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
    /// Ant patterns of the source files that it compiles. No includes means all.
    pub includes: Vec<String>,
    pub excludes: Vec<String>,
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
    pub system_properties: BTreeMap<String, String>,
    /// Added to the caller's environment.
    pub environment: BTreeMap<String, String>,
    /// The build runs the tests on the module path.
    pub module_path: bool,
    /// The build runs the tests on the JUnit Platform. Unset means that the class path decides.
    pub junit_platform: Option<bool>,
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
}
