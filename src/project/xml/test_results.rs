//! The JUnit XML of Surefire and Gradle.

use std::collections::HashSet;
use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Tag, open, walk};

/// One `testcase` element. A test that ran more than once may have several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestResult {
    /// Empty where the report names none. The names of the file and the suite are no substitute.
    pub class: String,
    pub name: String,
    pub verdict: Verdict,
}

/// Where a test has several marks, the later one in this list counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    Passed,
    Skipped,
    Failed,
    /// It failed, and passed when the build ran it again.
    Flaky,
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Passed => "passed",
            Self::Skipped => "skipped",
            Self::Failed => "failed",
            Self::Flaky => "flaky",
        })
    }
}

/// The reports in these folders.
pub fn result_files(folders: &[PathBuf]) -> Vec<PathBuf> {
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let is_report = |name: &str| name.starts_with("TEST-") && name.ends_with(".xml");
    entries.filter(|entry| is_report(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).sorted().collect()
}

/// The error says what is wrong with the file, and leaves its name to the caller.
pub fn read_test_results(path: &Path) -> anyhow::Result<Vec<TestResult>> {
    parse(open(path)?)
}

pub(super) fn parse(input: impl BufRead) -> anyhow::Result<Vec<TestResult>> {
    let mut results = Vec::new();
    let mut open: Option<TestResult> = None;
    walk(input, &["testsuite", "testsuites"], |tag| {
        match (tag, &mut open) {
            (Tag::Open("testcase", attributes), _) => {
                open = Some(TestResult {
                    class: attributes.optional("classname")?.unwrap_or_default(),
                    name: attributes.optional("name")?.unwrap_or_default(),
                    verdict: Verdict::Passed,
                });
            }
            (Tag::Open(mark, _), Some(result)) => result.verdict = result.verdict.max(verdict_of(mark)),
            (Tag::Close("testcase"), _) => results.extend(open.take()),
            _ => {}
        }
        Ok(())
    })?;
    Ok(results)
}

/// Gradle lists each attempt of a test on its own, unless it is told to merge them.
pub fn with_retries(results: Vec<TestResult>) -> impl Iterator<Item = TestResult> {
    let name = |result: &TestResult| (result.class.clone(), result.name.clone());
    let mut failed = HashSet::new();
    results.into_iter().map(move |mut result| {
        match result.verdict {
            Verdict::Failed => _ = failed.insert(name(&result)),
            Verdict::Passed if !failed.is_empty() && failed.contains(&name(&result)) => result.verdict = Verdict::Flaky,
            _ => {}
        }
        result
    })
}

fn verdict_of(mark: &str) -> Verdict {
    match mark {
        "skipped" => Verdict::Skipped,
        "failure" | "error" | "rerunFailure" | "rerunError" => Verdict::Failed,
        "flakyFailure" | "flakyError" => Verdict::Flaky,
        _ => Verdict::Passed,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdicts(cases: &str) -> Vec<Verdict> {
        let xml =
            format!("<testsuite time=\"1,234.5\"><properties><property name=\"a\"/></properties>{cases}</testsuite>");
        parse(xml.as_bytes()).unwrap().into_iter().map(|result| result.verdict).collect()
    }

    #[test]
    fn a_pass_after_a_failure_of_the_same_test_is_flaky() {
        let result = |(name, verdict): (&str, _)| TestResult { class: "A".into(), name: name.into(), verdict };
        let attempts = [("m[0]", Verdict::Failed), ("m[1]", Verdict::Passed), ("m[0]", Verdict::Passed)];
        let verdicts = with_retries(attempts.map(result).into()).map(|result| result.verdict).collect_vec();
        assert_eq!(verdicts, [Verdict::Failed, Verdict::Passed, Verdict::Flaky]);
    }

    #[test]
    fn a_test_that_never_passed_is_failing_and_not_flaky() {
        let case =
            "<testcase name='a'><error>t</error><rerunFailure><stackTrace>t</stackTrace></rerunFailure></testcase>";
        assert_eq!(verdicts(case), [Verdict::Failed]);
    }

    #[test]
    fn rows_with_one_name_are_counted_apart() {
        let cases = "<testcase name='[1] 1'/><testcase name='[1] 1'><failure/></testcase>";
        assert_eq!(verdicts(cases), [Verdict::Passed, Verdict::Failed]);
    }

    #[test]
    fn ill_formed_output_of_a_test_is_passed_over() {
        let case =
            "<testcase name='a'><system-out>\u{ffff}\0 &#0; &amp#27; & <![CDATA[<failure/>]]></system-out></testcase>";
        assert_eq!(verdicts(case), [Verdict::Passed]);
    }
}
