use std::fs;
use std::path::Path;

use crate::sample::{HOSTILE, Sample};
use cu2pt::model::BuildTool;
use cu2pt::report::{Report, Summary, WitnessKind};
use expect_test::expect;

#[test]
fn the_summary_gives_the_figures_and_what_was_left_alone() {
    let report = Sample::new(3, "").report(Path::new("module"), BuildTool::Maven);
    expect![[r#"
        Merged 120 of 126 tests into 3 groups, and tidied 3, in 2.0 s.
          Size        510 lines before, 132 after (26% left)
          Outcomes    123 passed, 3 failed, before and after
          Coverage    70 of 1,200 lines, 30 of 44 branches, before and after
          Witness     The record of a run: Each test made the same calls.
          Witness     Your own build: It ran 126 tests, before and after.
          Left alone  3 tests: 1 flaky, 1 skipped, 1 order-dependent
          Left alone  a/Old.kt: it is Kotlin
          Not moved   1 test: 1 name-dependent
          Note        scope=all would merge 7 other tests.
          Note        A remark.
          Report      target/cu2pt/report.html"#]]
    .assert_eq(&report.summary.lines(&[("Report", "target/cu2pt/report.html".to_owned())]).join("\n"));
}

#[test]
fn a_module_without_generated_tests_gets_one_line() {
    assert_eq!(Summary::lines_without_tests(&[], 0), ["No generated tests to compress."]);
    assert_eq!(
        Summary::lines_without_tests(&[], 2),
        ["No generated tests to compress. scope=all would merge 2 other tests."]
    );
}

#[test]
fn no_text_of_a_user_steers_the_terminal() {
    let lines = Sample::new(1, HOSTILE).report(Path::new("module"), BuildTool::Maven).summary.lines(&[]).concat();
    assert!(lines.contains(r"\u001b[2J") && !lines.contains(['\u{1b}', '\u{202e}']), "{lines}");
}

#[test]
fn the_written_report_takes_the_summary_that_the_job_ends_with() {
    let folder = tempfile::tempdir().unwrap();
    let mut report = Sample::new(1, HOSTILE).report(folder.path(), BuildTool::Maven);
    report.write(folder.path()).unwrap();
    report.summary.add_witness(WitnessKind::Build, "It ran again.");
    let page = fs::read_to_string(Report::restate(folder.path(), &report.summary).unwrap()).unwrap();

    let read = Report::read(folder.path()).unwrap().unwrap();
    assert_eq!(serde_json::json!(read), serde_json::json!(report));
    assert_eq!(read.summary.witnesses.len(), 2);
    assert!(page.contains("It ran again.") && !page.contains("<img"));
}
