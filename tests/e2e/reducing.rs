//! Reduction from each interface, and for each generator. A real build must pass afterwards, and catch a bug.

use crate::support::sample::GENERATED_TESTS;
use crate::support::{Pom, Project, Results, Run};
use crate::{gradle_plugin, maven_plugin};

const SAMPLE_BUG: [&str; 3] = ["src/main/java/shop/Prices.java", "net / 5", "net / 4"];

#[track_caller]
fn assert_keeps_every_kill(run: Run) {
    run.succeeds().says("Reduced ").says("mutants, before and after").says("It ran the reduced suite");
}

/// `test` runs the build. The suite had `tests_before` tests.
#[track_caller]
fn assert_fewer_tests_catch(project: &Project, tests_before: usize, bug: [&str; 3], test: impl Fn() -> Results) {
    let ([file, sound, broken], [passed, failed, _]) = (bug, test().counts());
    assert!(passed > 0 && passed < tests_before && failed == 0, "{passed} passed, {failed} failed");
    project.edit(file, sound, broken);
    assert!(test().counts()[1] > 0);
}

#[test]
fn the_readmes_reduction_can_be_checked_explained_and_undone() {
    let project = Project::copy_of("examples/primes");
    let originals = project.files("src");
    assert_keeps_every_kill(project.cu2pt(&["apply", "--reduce"]).says("65 passed before"));
    project.cu2pt(&["check", "--reduce"]).succeeds();
    // This one calls nothing but the JDK.
    project.cu2pt(&["explain", "RegressionTest0#test07"]).succeeds().says("new java.lang.Object()");
    project.cu2pt(&["undo"]).succeeds();
    assert_eq!(project.files("src"), originals);
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn the_maven_plugin_reduces_on_jdk_8_to_25() {
    for version in [8, 11, 21, 25] {
        let project = Project::empty().with_own_helper().with_jdk(version);
        project.write_maven_sample("", maven_plugin::declared(Pom::junit4()));
        assert_keeps_every_kill(project.maven(&["cu2pt:apply", "-Dcu2pt.reduce"]));
        assert_fewer_tests_catch(&project, GENERATED_TESTS / 2, SAMPLE_BUG, || project.maven_test());
    }
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn the_gradle_plugin_reduces() {
    let project = gradle_plugin::automatic_sample("build.gradle");
    project.write("build.gradle", gradle_plugin::declared());
    assert_keeps_every_kill(project.gradle(&["applyCompressedTests", "-Pcu2pt.reduce"]));
    assert_fewer_tests_catch(&project, GENERATED_TESTS / 2, SAMPLE_BUG, || {
        project.gradle(&["test"]);
        project.results(gradle_plugin::RESULTS)
    });
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn mutants_run_inside_evosuites_class_loader() {
    let project = Project::copy_of("examples/evosuite").with_jdk(8);
    let tests_before = project.maven_test().counts()[0];
    assert_keeps_every_kill(project.cu2pt(&["apply", "--reduce"]));
    let bug = ["src/main/java/parking/Tariff.java", "return 1800;", "return 1700;"];
    assert_fewer_tests_catch(&project, tests_before, bug, || project.maven_test());
}
