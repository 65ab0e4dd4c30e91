//! The Gradle plugin, configured as the manual shows, and the command line on Gradle projects.

use crate::maven_plugin::{assert_all_reruns_passed, demand_surroundings};
use crate::support::sample::{GENERATED, GENERATED_TESTS, REWRITTEN, TESTS, generated_tests};
use crate::support::{Outcome, Project, Run, docs};

const OUTPUT: &str = "build/generated/sources/cu2pt/java/test";
pub const RESULTS: &str = "build/test-results/test";
const JUNIT: &str = "\ndependencies { testImplementation(\"junit:junit:4.13.2\") }\n";
const UNTOUCHED: &str = "plugins { id(\"java\") }\nrepositories { mavenCentral() }\n";

fn snippet(heading: &str) -> String {
    docs::snippet("docs/gradle.md", heading)
}

pub fn declared() -> String {
    docs::using_built_plugins(&snippet("Commit the rewrite")) + JUNIT
}

fn automatic() -> String {
    declared() + &snippet("Keep the originals")
}

fn append(project: &Project, script: &str, text: &str) {
    project.write(script, project.read(script) + "\n" + text + "\n");
}

pub fn automatic_sample(script: &str) -> Project {
    let project = Project::empty().with_gradle();
    project.write_sample("").write(script, automatic());
    project.write(&script.replace("build", "settings"), snippet("Find the plugin"));
    project
}

/// What every supported version of Gradle must do.
pub fn check_automatic_phase(project: &Project) {
    let test =
        |arguments: &[&str]| project.gradle(&[&["--configuration-cache", "--build-cache", "test"], arguments].concat());
    let cache = project.beside("build-cache");
    let settings = project.files("").into_keys().find(|name| name.starts_with("settings")).unwrap();
    append(project, &settings, &format!("buildCache {{ local {{ directory = file(\"{}\") }} }}", cache.display()));

    // A failure is neither kept in a cache nor the end of the build.
    let program = "-Pcu2pt.executable=missing";
    test(&[program]).succeeds().says("the original tests run").says("cu2pt-failure.log");
    project.results(RESULTS).assert_sample_passed_as_written();
    test(&[program, "-Pcu2pt.strict"]).exits_with(1).says("missing");

    test(&[]).succeeds().says("Merged");
    project.results(RESULTS).assert_sample_passed_as_rewrite();

    let other = Project::empty().with_gradle();
    other.copy_in(&project.path(""), "");
    Run::of(project.command("gradle").current_dir(other.path("")).args(["--build-cache", "--console=plain", "test"]))
        .succeeds()
        .says(":compressTests FROM-CACHE");
    assert_eq!(other.files(OUTPUT), project.files(OUTPUT));
    other.results(RESULTS).assert_sample_passed_as_rewrite();

    project.plant_bug();
    test(&[]).exits_with(1).says("Reusing configuration cache").says("2 failed");
    project.assert_bug_is_caught(&project.results(RESULTS));

    test(&["--tests", "*RegressionTest0.test03"]).succeeds();
    assert_eq!(project.results(RESULTS).named(Outcome::Passed), ["shop.RegressionTest0#test03"]);
    test(&[program, "-Pcu2pt.strict", "-Pcu2pt.skip"]).exits_with(1).does_not_say("missing");
    assert_eq!(project.results(RESULTS).with_generated_names(), GENERATED_TESTS);
}

#[test]
fn the_automatic_phase_works_with_both_caches() {
    check_automatic_phase(&automatic_sample("build.gradle"));
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn the_example_runs_real_randoop_output_with_the_kotlin_dsl() {
    let project = Project::copy_of("examples/gradle").with_gradle();
    project.write("build.gradle.kts", docs::using_built_plugins(&project.read("build.gradle.kts")));
    project.gradle(&["test"]).succeeds().says("Merged");
    let written = project.read("src/test/java/generated/RegressionTest0.java").matches("@Test").count();
    let results = project.results(RESULTS);
    assert_eq!((results.counts(), results.with_generated_names()), ([written, 0, 0], 0));
}

/// Gradle must see each row of a large table once, under its own name, however it runs JUnit 4.
pub fn check_tables(project: &Project, script: &str) {
    project.write(GENERATED, generated_tests(120));
    project.gradle(&["applyCompressedTests", "test", "-Pcu2pt.reruns=1"]).succeeds();
    assert_eq!(project.results(RESULTS).counts(), [121, 0, 0]);
    project.write(script, format!("{UNTOUCHED}{JUNIT}")).plant_bug().gradle(&["test"]).exits_with(1);
    let results = project.results(RESULTS);
    assert_eq!(results.counts(), [119, 2, 0]);
    let failed = results.named(Outcome::Failed);
    assert!(failed[0].ends_with(": 1200, 1440]") && failed[1].ends_with(": 700, 840]"), "{failed:?}");
    project.gradle(&["test", "--tests", "*[3:*"]).succeeds();
    assert_eq!(project.results(RESULTS).counts(), [1, 0, 0]);

    let platform = "dependencies {
            testRuntimeOnly(\"org.junit.vintage:junit-vintage-engine:5.11.4\")
            testRuntimeOnly(\"org.junit.platform:junit-platform-launcher:1.11.4\")
        }
        tasks.test { useJUnitPlatform() }";
    project.write(script, format!("{UNTOUCHED}{JUNIT}{platform}")).gradle(&["test"]).exits_with(1);
    assert_eq!(project.results(RESULTS), results);

    // The file is the user's now, who may give the table a second test.
    project.write(script, format!("{UNTOUCHED}{JUNIT}"));
    project.edit(REWRITTEN, "@Parameters", "@Test public void added() {}\n@Parameters").gradle(&["test"]).exits_with(1);
    assert_eq!(project.results(RESULTS).counts(), [119 + 119, 2, 0]);
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn gradle_reports_each_row_of_a_table_once() {
    check_tables(&automatic_sample("build.gradle"), "build.gradle");
}

#[test]
fn the_tasks_compress_check_and_apply() {
    let project = automatic_sample("build.gradle");
    project.write("build.gradle", declared());
    project.gradle(&["test"]).succeeds().does_not_say("compressTests");
    project.results(RESULTS).assert_sample_passed_as_written();
    project.gradle(&["compressTests", "test"]).succeeds();
    project.results(RESULTS).assert_sample_passed_as_rewrite();

    project.gradle(&["checkCompressedTests"]).exits_with(1).says("RegressionTest0.java").says("applyCompressedTests");
    project.gradle(&["--configuration-cache", "applyCompressedTests", "checkCompressedTests"]).succeeds();
    project.write("build.gradle", format!("{UNTOUCHED}{JUNIT}")).plant_bug().gradle(&["test"]).exits_with(1);
    project.assert_bug_is_caught(&project.results(RESULTS));
}

#[test]
fn the_compilers_own_sources_and_other_test_tasks_keep_their_tests() {
    let project = automatic_sample("build.gradle");
    let script = "sourceSets.test.java.exclude '**/Broken.java'
        compileTestJava.source 'more'
        tasks.register('second', Test) {
            testClassesDirs = sourceSets.test.output.classesDirs
            classpath = sourceSets.test.runtimeClasspath
            include '**/RegressionTest1*'
        }";
    append(&project, "build.gradle", script);
    project
        .write("src/test/java/shop/Broken.java", "not Java")
        .write(
            "src/test/java/shop/RegressionTest1.java",
            generated_tests(3).replace("RegressionTest0", "RegressionTest1"),
        )
        .write("more/MoreTest.java", "public class MoreTest { @org.junit.Test public void runs() {} }");
    project.gradle(&["--configuration-cache", "-Pcu2pt.strict", "test", "second"]).succeeds().says("Merged");
    assert_eq!(project.results(RESULTS).counts(), [TESTS + 4, 0, 0]);
    let second = project.results("build/test-results/second");
    assert_eq!((second.counts(), second.with_generated_names()), ([3, 0, 0], 0));
}

#[test]
fn projects_that_build_in_parallel_take_tests_that_a_task_makes() {
    let project = Project::empty().with_gradle();
    project.write("settings.gradle", snippet("Find the plugin") + "include 'one', 'two'");
    let uses = [("one", "sourceSets.test.java.srcDir(generate)"), ("two", "cu2pt { inputs.from(generate) }")];
    for (name, usage) in uses {
        let generator = "def generate = tasks.register('generate', Sync) { from 'seed'; into 'build/made' }";
        project
            .write_sample(&format!("{name}/"))
            .write(&format!("{name}/build.gradle"), format!("{}{generator}\n{usage}", automatic()));
        project.write(&format!("{name}/seed/shop/RegressionTest0.java"), project.read(&format!("{name}/{GENERATED}")));
        project.remove(&format!("{name}/{GENERATED}"));
    }
    project.gradle(&["--parallel", "--configuration-cache", "test"]).succeeds();
    for (name, _) in uses {
        project.results(&format!("{name}/{RESULTS}")).assert_sample_passed_as_rewrite();
    }
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn the_command_line_reruns_tests_as_an_untouched_build_does() {
    let project = Project::empty().with_gradle();
    let surroundings = "
        apply plugin: 'jacoco'
        java.toolchain.languageVersion = JavaLanguageVersion.of(8)
        dependencies {
            testCompileOnly 'com.google.auto.value:auto-value-annotations:1.10.4'
            testAnnotationProcessor 'com.google.auto.value:auto-value:1.10.4'
        }
        compileTestJava { options.encoding = 'ISO-8859-1'; options.compilerArgs << '-parameters' }
        test {
            jvmArgs '-Dfrom.argument=two words'
            systemProperty 'from.property', 'yes'
            environment 'FROM_BUILD', 'yes'
            workingDir = 'work'
        }";
    let jdk = xtask::tools::jdk(8).unwrap();
    project.write_sample("").write("build.gradle", format!("{UNTOUCHED}{JUNIT}{surroundings}"));
    project.write("settings.gradle", "include 'docs'").write("docs/build.gradle", "");
    project.write("gradle.properties", format!("org.gradle.java.installations.paths={}", jdk.display()));
    demand_surroundings(&project);

    project.cu2pt(&["compress"]).succeeds().says("ask Gradle");
    assert_all_reruns_passed(&project, "build/reports/cu2pt");
    assert!(project.files(OUTPUT).contains_key("shop/PricesCases.java"));
    assert!(project.files("build/jacoco").is_empty(), "reruns must not count as the build's coverage");
}

#[test]
fn gradle_finds_no_fault_in_the_plugin() {
    let project = Project::empty().with_gradle();
    for module in ["gradle-plugin/src/main/java", "jvm-shim/src/main/java"] {
        project.copy_in(&xtask::checkout().join(module), "src/main/java");
    }
    project.remove("src/main/java/io/github/cu2pt/shim");
    project.write("settings.gradle", "").write(
        "build.gradle",
        "plugins { id 'java-gradle-plugin' }
         repositories { mavenCentral() }
         dependencies { implementation 'com.google.code.gson:gson:2.15.0' }
         validatePlugins { enableStricterValidation = true }",
    );
    project.gradle(&["validatePlugins"]).succeeds().says(":validatePlugins\n");
}
