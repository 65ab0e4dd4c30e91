//! Generate, apply, generate again, apply: each test that should run does so once.

use std::ops::Range;

use itertools::Itertools;

use crate::support::sample::{REWRITTEN, generated_tests};
use crate::support::{Pom, Project};

const TESTS_PER_FILE: usize = 10;

#[test]
#[ignore = "run by cargo xtask matrix"]
fn regenerating_fewer_and_then_more_files_loses_and_doubles_no_test() {
    let project = Project::empty();
    project.write_maven_sample("", Pom::junit4());
    project.remove("src/test/java/shop/PricesTest.java");
    project.add_to_main("System.out.println(\"called \" + net / 100);");
    let first = generate(&project, 0..3, 100);
    project.cu2pt(&["apply"]).succeeds();
    assert_eq!(calls(&project), first);
    assert!(project.read(REWRITTEN).contains("by cu2pt") && !project.path(&class(2)).exists());

    // One file comes back, as `git checkout` would bring it, and takes the rows of the others with it.
    write_class(&project, 0, 100);
    project.cu2pt(&["apply"]).succeeds().says("afresh");
    assert_eq!(calls(&project), first);

    let fewer = generate(&project, 0..1, 200);
    let regenerated = project.files("src/test");
    project.cu2pt(&["compress"]).succeeds().says("A generator has written over RegressionTest0.java");
    project.cu2pt(&["check"]).exits_with(1).says("PricesCases.java");
    let set_read_only = |read_only| {
        let mut permissions = std::fs::metadata(project.path(&class(0))).unwrap().permissions();
        permissions.set_readonly(read_only);
        std::fs::set_permissions(project.path(&class(0)), permissions).unwrap();
    };
    set_read_only(true);
    project.cu2pt(&["apply"]).exits_with(2).says("read-only");
    assert_eq!(project.files("src/test"), regenerated);
    set_read_only(false);
    project.cu2pt(&["apply"]).succeeds().says("lacks 20 old tests from RegressionTest1.java, RegressionTest2.java");
    assert_eq!(calls(&project), fewer);
    assert_eq!(
        project.files("src/test/java/shop").into_keys().collect_vec(),
        ["PricesCases.java", "RegressionTest.java"]
    );
    project.cu2pt(&["check"]).succeeds().does_not_say("generator has written");
    project.cu2pt(&["undo"]).succeeds();
    project.cu2pt(&["undo"]).succeeds();
    assert_eq!(project.files("src/test"), regenerated);
    project.cu2pt(&["apply"]).succeeds();

    let more = generate(&project, 0..4, 300);
    project.cu2pt(&["apply"]).succeeds().says("deletes PricesCases.java").does_not_say("lacks");
    assert_eq!(calls(&project), more);

    // A colleague's checkout has no record.
    project.remove(".cu2pt");
    generate(&project, 0..1, 400);
    let unsettled = project.files("src/test");
    project.cu2pt(&["apply"]).exits_with(2).says("no longer lists").says("PricesCases.java");
    assert_eq!(project.files("src/test"), unsettled);
}

fn class(number: usize) -> String {
    format!("src/test/java/shop/RegressionTest{number}.java")
}

/// Writes classes and their suite class as Randoop does, and answers the numbers that the tests pass to the code.
fn generate(project: &Project, classes: Range<usize>, first: usize) -> Vec<usize> {
    let list = classes.clone().map(|number| format!("RegressionTest{number}.class")).join(", ");
    let suite = format!(
        "package shop;\n\nimport org.junit.runner.RunWith;\nimport org.junit.runners.Suite;\n\n\
         @RunWith(Suite.class)\n@Suite.SuiteClasses({{ {list} }})\npublic class RegressionTest {{\n}}\n"
    );
    project.write("src/test/java/shop/RegressionTest.java", suite);
    classes.flat_map(|number| write_class(project, number, first)).collect()
}

fn write_class(project: &Project, number: usize, first: usize) -> Range<usize> {
    let start = first + number * TESTS_PER_FILE;
    let numbers = start..start + TESTS_PER_FILE;
    let all = generated_tests(numbers.end - 1).replace("RegressionTest0", &format!("RegressionTest{number}"));
    let parts = all.split("    @Test\n").collect_vec();
    let text = [&parts[..1], &parts[start..]].concat().join("    @Test\n");
    project.write(&class(number), text);
    numbers
}

fn calls(project: &Project) -> Vec<usize> {
    project.remove("target");
    let build = project.maven(&["--quiet", "test"]).succeeds();
    build.stdout.lines().filter_map(|line| line.split_once("called ")?.1.parse().ok()).sorted().collect()
}
