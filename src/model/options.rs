//! The options, which have one name in Maven, in Gradle and on the command line.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    pub scope: Scope,
    pub style: Style,
    pub names: Names,
    pub reruns: u32,
    pub flaky: Flaky,
    /// Folders of generator output that are not test source folders.
    pub inputs: Vec<PathBuf>,
    /// Patterns of the test files to take, relative to their source folder. Empty means all.
    pub includes: Vec<String>,
    pub excludes: Vec<String>,
    pub output_directory: Option<PathBuf>,
    pub cache_directory: Option<PathBuf>,
    /// A JaCoCo XML report of the existing suite.
    pub coverage_baseline: Option<PathBuf>,
    /// Also write the coverage before and after as JaCoCo XML.
    pub coverage_reports: bool,
    /// Keep only the generated tests that add coverage, a killed mutant or a kind of outcome.
    pub reduce: bool,
    /// `reduce`, for what the project's other tests do not cover or kill.
    pub only_new: bool,
    /// The time that mutants may take. After it, more tests stay.
    pub reduce_seconds: u64,
}

impl Options {
    pub fn reduces(&self) -> bool {
        self.reduce || self.only_new
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            scope: Scope::default(),
            style: Style::default(),
            names: Names::default(),
            reruns: 5,
            flaky: Flaky::default(),
            inputs: Vec::new(),
            includes: Vec::new(),
            excludes: Vec::new(),
            output_directory: None,
            cache_directory: None,
            coverage_baseline: None,
            coverage_reports: false,
            reduce: false,
            only_new: false,
            reduce_seconds: 1200,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Flaky {
    /// Leave flaky tests as they are written.
    #[default]
    Keep,
    /// Add `@Ignore` or `@Disabled`, with the evidence.
    Disable,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// Files that a known generator wrote.
    #[default]
    Generated,
    /// Also merge clones in other tests, keeping their names and comments.
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// The shortest style that fits each group.
    #[default]
    Auto,
    /// `@ParameterizedTest`. Converts generated JUnit 4 tests.
    Jupiter,
    /// A JUnit 4 `Parameterized` class for each group.
    Parameterized,
    /// `@DataPoints` and `@Theory`, which report one test for each group.
    Theories,
    /// One helper, and a one-line test for each row.
    Calls,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Names {
    /// The method called, the condition and the outcome.
    #[default]
    Behaviour,
    /// The methods in which a test adds coverage.
    Natic,
    /// Change no name.
    Keep,
}
