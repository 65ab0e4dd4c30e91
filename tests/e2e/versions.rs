//! Other versions of Maven, Surefire, Gradle and the JDK.

use xtask::tools;

use crate::support::{Pom, Project};
use crate::{gradle_plugin, maven_plugin};

/// The plugin and the command line, each from clean.
fn check_maven(project: &Project, pom: Pom) {
    project.write_maven_sample("", maven_plugin::automatic(pom)).remove("target");
    // The error stream holds what a new JDK has to say about Maven itself.
    let log = project.maven(&["test", "-Dcu2pt.strict"]).succeeds().stdout;
    assert!(!log.contains("deprecated"), "{log}");
    project.results("target/surefire-reports").assert_sample_passed_as_rewrite();
    project.remove("target");
    project.cu2pt(&["compress"]).succeeds();
    maven_plugin::assert_all_reruns_passed(project, "target/cu2pt");
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn maven_3_8_and_3_9() {
    for version in ["3.8", "3.9"] {
        check_maven(&Project::empty().with_first_on_path(tools::maven(version).unwrap()), Pom::junit4());
    }
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn surefire_2_22_to_3_6_with_and_without_the_junit_platform() {
    let with_jupiter = || Pom::junit4().dependency("org.junit.jupiter:junit-jupiter-api:5.10.2");
    for version in ["2.22.2", "3.0.0", "3.6.1"] {
        check_maven(&Project::empty(), Pom::junit4().surefire_version(version));
    }
    let engines = with_jupiter().dependency("org.junit.vintage:junit-vintage-engine:5.10.2");
    check_maven(&Project::empty(), engines.clone().surefire_version("2.22.2"));
    check_maven(&Project::empty(), engines);
    check_maven(&Project::empty(), with_jupiter().surefire_version("3.6.1"));
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn jdk_8_to_21() {
    for version in [8, 11, 17, 21] {
        check_maven(&Project::empty().with_own_helper().with_jdk(version), Pom::junit4());
    }
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn gradle_8_11_with_the_kotlin_dsl() {
    let oldest = tools::gradle(tools::OLDEST_GRADLE).unwrap();
    // It does not start on a later JDK.
    let sample = || gradle_plugin::automatic_sample("build.gradle.kts").with_jdk(21).with_first_on_path(oldest.clone());
    gradle_plugin::check_tables(&sample(), "build.gradle.kts");
    let project = sample();
    project.cu2pt(&["compress"]).succeeds().says("Merged");
    project.remove("build");
    gradle_plugin::check_automatic_phase(&project);
}
