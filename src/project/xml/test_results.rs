//! The JUnit XML of Surefire and Gradle.

use std::fmt;
use std::io::BufRead;
use std::path::Path;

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
