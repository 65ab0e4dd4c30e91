//! The reports of real builds, in which the code behaves otherwise than in cu2pt's reruns.

use std::collections::BTreeMap;

use crate::gradle_plugin::automatic_sample;
use crate::maven_plugin::declared;
use crate::support::sample::{GENERATED, IN_BUILD, MAIN};
use crate::support::{Pom, Project};

const JACOCO: &str = "<plugin><groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId>
    <version>0.8.16</version><executions><execution><goals><goal>prepare-agent</goal></goals></execution></executions>
    </plugin>";

#[test]
fn surefire_reports_of_the_originals_and_of_the_rewrite_keep_tests_as_written() {
    let project = Project::empty();
    let retrying = Pom::junit4().surefire("<rerunFailingTestsCount>1</rerunFailingTestsCount>");
    project.write_maven_sample("", declared(retrying));
    project.add_to_main(&format!(
        "if ({IN_BUILD} && net == 700 && System.setProperty(\"tried\", \"\") == null) return 0;"
    ));
    project.add_to_main(&format!("if ({IN_BUILD} && net == 1200) return 0;"));
    let expected = BTreeMap::from([("test07", "flaky"), ("test12", "differsInBuild")].map(owned));

    for goals in [&["test"][..], &["cu2pt:compress", "test"]] {
        project.remove("target");
        project.maven(goals).exits_with(1).says("Flakes: 1");
        // The second run no longer has the report of the rewrite that the build ran.
        for action in ["compress", "check"] {
            project.cu2pt(&[action]).does_not_say("Set aside");
            assert_eq!(causes(&project, "target/cu2pt"), expected, "{goals:?} {action}");
        }
    }

    project.write("target/surefire-reports/TEST-cut.xml", "<testsuite><testcase name='test01'>");
    project.cu2pt(&["compress"]).succeeds().says("Set aside TEST-cut.xml: it ends before");
    project.add_to_main("net += 0;");
    project.cu2pt(&["compress"]).succeeds().says("older than the code under test");
    assert_eq!(causes(&project, "target/cu2pt"), BTreeMap::from([owned(("test07", "flaky"))]));
    project.write(GENERATED, project.read(GENERATED) + "\n");
    project.cu2pt(&["compress"]).succeeds().says("older than the test sources");
    assert_eq!(causes(&project, "target/cu2pt"), BTreeMap::new());
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn a_failing_row_in_gradles_report_leads_to_its_original_and_can_be_rerun() {
    let project = automatic_sample("build.gradle");
    project.add_to_main(&format!("if ({IN_BUILD} && net == 1200) return 0;"));
    let build = project.gradle(&["test"]).exits_with(1);
    let failed = build.stdout.lines().find(|line| line.ends_with(" FAILED") && !line.starts_with("> Task")).unwrap();
    let answer = project.cu2pt(&["explain", failed]).succeeds().says("RegressionTest0#test12");
    let rerun = crate::explaining::rerun_arguments(&answer, "./gradlew");
    project.gradle(&rerun).exits_with(1).says("1 failed");

    project.cu2pt(&["check"]).exits_with(1);
    assert_eq!(causes(&project, "build/reports/cu2pt"), BTreeMap::from([owned(("test12", "differsInBuild"))]));
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn jacocos_report_counts_by_the_tests_that_it_measured() {
    let project = Project::empty();
    project.write_maven_sample("", Pom::junit4().plugin(JACOCO));
    project.add_to_main(&format!("if (net == 700 || net == 100 && {IN_BUILD}) audit();"));
    project.add_to_main("if (net == 1200) log();");
    let methods = format!("static void audit() {{\n}}\nstatic void log() {{\nif ({IN_BUILD})\nThread.yield();\n}}\n");
    project.edit(MAIN, "public static int", &format!("{methods}public static int"));
    let measure = |tests: &str| {
        project.remove("target");
        project.maven(&["test", "jacoco:report", &format!("-Dtest={tests}")]).succeeds();
    };
    let gains_audit =
        || project.files("target/generated-test-sources/cu2pt").values().any(|text| text.contains("Audit"));

    // The hand-written test reaches audit() too, which takes the gain from test07.
    let natic = || project.cu2pt(&["compress", "--names", "natic", "--style", "calls"]).succeeds();
    project.write("none.xml", "<report name='none'/>");
    project.cu2pt(&["compress", "--names", "natic", "--style", "calls", "--coverage-baseline", "none.xml"]).succeeds();
    assert!(gains_audit());
    natic().says("the build ran the project's other tests");
    assert!(!gains_audit());
    measure("PricesTest");
    natic().says("The whole project covers").says("JaCoCo report gave the existing coverage");
    assert!(!gains_audit());

    project.edit(MAIN, &format!(" || net == 100 && {IN_BUILD}"), "");
    measure("RegressionTest");
    project.cu2pt(&["compress"]).succeeds();
    assert_eq!(causes(&project, "target/cu2pt"), BTreeMap::from([owned(("test12", "differsInBuild"))]));
    project.cu2pt(&["explain", "test12"]).says("the build covers more of shop/Prices.java:");

    project.write("target/site/jacoco/jacoco.xml", "<html/>");
    project.cu2pt(&["compress"]).succeeds().says("Set aside target/site/jacoco/jacoco.xml: its root element is <html>");
}

/// The reason for each test that was not rewritten freely.
fn causes(project: &Project, folder: &str) -> BTreeMap<String, String> {
    let report: serde_json::Value = serde_json::from_str(&project.read(&format!("{folder}/report.json"))).unwrap();
    let tests = report["tests"].as_array().unwrap().iter();
    tests.filter_map(|test| Some(owned((test["method"].as_str()?, test["cause"]["reason"].as_str()?)))).collect()
}

fn owned((test, reason): (&str, &str)) -> (String, String) {
    (test.to_owned(), reason.to_owned())
}
