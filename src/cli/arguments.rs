//! What users type.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueHint};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::model::{BuildTool, Flaky, Names, Scope, Style};

const EXAMPLES: &str = "\
Examples:
  cu2pt compress                      Write the rewrite and a report to the build folder
  cu2pt apply --dry-run               Write what apply would change as a patch
  cu2pt apply                         Replace the originals; `cu2pt undo` brings them back
  cu2pt explain test07                Show where a test went, and how to rerun it

Exit status: 0 done, 1 `check` found something, 2 could not do the job.";

const JOB_EXAMPLES: &str = "\
Examples, which work for compress, apply and check alike:
  cu2pt compress path/to/project --style calls
  cu2pt compress --inputs .evosuite/best-tests
  cu2pt compress -- --offline -Pci
  cu2pt compress --tests randoop-tests --classpath 'classes:lib/*' --out compressed";

const EXPLAIN_EXAMPLES: &str = "\
Examples:
  cu2pt explain 'RegressionTest0#test03'
  cu2pt explain 'computesNextPrimeForNumber(int, int)[3]'";

/// Merges generated JUnit tests into short, well-named, parameterized ones, and verifies that nothing was lost.
#[derive(Parser)]
#[command(name = "cu2pt", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print only warnings, errors and what `check` found.
    #[arg(short, long, global = true, conflicts_with = "verbose")]
    pub quiet: bool,
    /// Also print details, and what the build tool prints.
    #[arg(short, long, global = true)]
    pub verbose: bool,
    /// Print the result as JSON.
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write the rewrite to the build's folder of generated tests. Your sources stay as they are.
    #[command(after_help = JOB_EXAMPLES)]
    Compress(JobArguments),
    /// Replace the originals with the rewrite.
    #[command(after_help = JOB_EXAMPLES)]
    Apply {
        /// Write the change as a patch, and leave the sources as they are.
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        job: JobArguments,
    },
    /// Exit with 1 if `apply` would change something.
    #[command(after_help = JOB_EXAMPLES)]
    Check(JobArguments),
    /// Bring back the originals that the last `apply` replaced.
    Undo {
        /// The project's folder.
        #[arg(default_value = ".", value_hint = ValueHint::DirPath)]
        project: PathBuf,
    },
    /// Show where an old test went, or where a row came from, and how to rerun it.
    #[command(after_help = EXPLAIN_EXAMPLES)]
    Explain {
        /// The name of an original test, or of a row as a test report shows it.
        name: String,
        /// The project's folder.
        #[arg(default_value = ".", value_hint = ValueHint::DirPath)]
        project: PathBuf,
        /// The report's folder, where it is not target/cu2pt or build/reports/cu2pt.
        #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        report: Option<PathBuf>,
    },
    /// Run the helper that does the work. Other commands start it by themselves.
    Serve {
        /// Start it in the background unless it is running, and return. With --json, print its port and token.
        #[arg(long, conflicts_with = "idle_seconds")]
        background: bool,
        /// Exit after this long without a job.
        #[arg(long, default_value_t = 600, value_name = "SECONDS")]
        idle_seconds: u64,
    },
    /// List the running helpers.
    Status,
    /// Stop the running helpers, and cancel their jobs.
    Stop,
    /// Print a completion script.
    #[command(after_help = "Example:\n  source <(cu2pt completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct JobArguments {
    /// The project's folder. Relative paths in options start at each module's folder.
    #[arg(default_value = ".", value_hint = ValueHint::DirPath)]
    pub project: PathBuf,
    /// More arguments for Maven or Gradle.
    #[arg(last = true, value_name = "BUILD_ARGUMENTS")]
    pub build_arguments: Vec<String>,
    /// The build tool, for a project that has files of both.
    #[arg(long, value_parser = build_tool(), conflicts_with = "tests")]
    pub build_tool: Option<BuildTool>,
    /// The Gradle source sets that hold the tests. The default is test.
    #[arg(long, value_name = "NAME", value_delimiter = ',', conflicts_with = "tests")]
    pub source_sets: Vec<String>,
    /// Do nothing.
    #[arg(long)]
    pub skip: bool,
    /// Fail where cu2pt cannot do the job. The command line always does; only the automatic phase is lenient.
    #[arg(long, hide = true)]
    pub strict: bool,
    #[command(flatten)]
    pub options: OptionArguments,
    #[command(flatten)]
    pub plain: PlainArguments,
}

/// Each is unset unless it is typed, so that it can be laid over the build file's.
#[derive(Args, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OptionArguments {
    /// Which tests to take. The default is generated.
    #[arg(long, value_enum)]
    scope: Option<Scope>,
    /// How to write a group of clones. The default is auto.
    #[arg(long, value_enum)]
    style: Option<Style>,
    /// How to name tests. The default is behaviour.
    #[arg(long, value_enum)]
    names: Option<Names>,
    /// How often the originals run, to find flaky tests. The default is 5.
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    reruns: Option<u32>,
    /// What to do with flaky tests. The default is keep.
    #[arg(long, value_enum)]
    flaky: Option<Flaky>,
    /// Folders of generator output that are not test source folders.
    #[arg(long, value_name = "DIR", value_delimiter = ',', value_hint = ValueHint::DirPath)]
    inputs: Option<Vec<PathBuf>>,
    /// Take only the test files that match, such as '**/RegressionTest*.java'.
    #[arg(long, value_name = "PATTERN", value_delimiter = ',')]
    includes: Option<Vec<String>>,
    /// Leave the test files that match as they are.
    #[arg(long, value_name = "PATTERN", value_delimiter = ',')]
    excludes: Option<Vec<String>>,
    /// Where `compress` writes the sources.
    #[arg(long, visible_alias = "out", value_name = "DIR", value_hint = ValueHint::DirPath)]
    output_directory: Option<PathBuf>,
    /// Where results are kept between runs.
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    cache_directory: Option<PathBuf>,
    /// A JaCoCo XML report of the existing suite, against which tests are named.
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    coverage_baseline: Option<PathBuf>,
    /// Also write the coverage before and after as JaCoCo XML.
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL")]
    coverage_reports: Option<bool>,
    /// Keep only the generated tests that add coverage, a killed mutant or a kind of outcome.
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL")]
    reduce: Option<bool>,
    /// As --reduce, for what the project's other tests do not cover or kill. It runs those tests too.
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL")]
    only_new: Option<bool>,
    /// The time that mutants may take. After it, more tests stay. The default is 1200.
    #[arg(long, value_name = "SECONDS")]
    reduce_seconds: Option<u64>,
}

#[derive(Args)]
#[command(next_help_heading = "Without a build tool")]
pub struct PlainArguments {
    /// Folders of test sources.
    #[arg(long, value_name = "DIR", value_delimiter = ',', requires = "classpath", value_hint = ValueHint::DirPath)]
    pub tests: Vec<PathBuf>,
    /// The code under test, its libraries and JUnit, as for `java -classpath`.
    #[arg(long, value_name = "PATHS", requires = "tests")]
    pub classpath: Option<String>,
    /// The Java release that the tests must compile for. The default is the JDK's.
    #[arg(long, value_name = "N", requires = "tests")]
    pub release: Option<String>,
    /// The encoding of the test sources. The default is UTF-8.
    #[arg(long, value_name = "NAME", requires = "tests")]
    pub encoding: Option<String>,
}

impl OptionArguments {
    /// The options that were typed, under their names in a job.
    pub fn typed(&self) -> serde_json::Result<Map<String, Value>> {
        let mut typed: Map<String, Value> = serde_json::from_value(serde_json::to_value(self)?)?;
        typed.retain(|_, value| !value.is_null());
        Ok(typed)
    }
}

fn build_tool() -> impl TypedValueParser<Value = BuildTool> {
    PossibleValuesParser::new(["maven", "gradle"])
        .map(|name| if name == "maven" { BuildTool::Maven } else { BuildTool::Gradle })
}
