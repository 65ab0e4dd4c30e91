//! Each row of docs/support.md: after `apply`, Maven reports the same tests, and the same ones catch a bug.

use std::collections::BTreeMap;

use itertools::Itertools;
use regex::Regex;
use serde_json::Value;

use crate::support::{Outcome, Pom, Project, docs};

/// A file of main code, and the text to replace in it.
type Bug = [&'static str; 3];

const FINES: Bug = ["src/main/java/library/Fines.java", "daysLate * 25, 1000", "daysLate * 25, 999"];
const TARIFF: Bug = ["src/main/java/parking/Tariff.java", "return 1800;", "return 1700;"];
const JUPITER: &str = "org.junit.jupiter:junit-jupiter";

fn fixture(folders: &[&str], pom: Pom) -> Project {
    let project = Project::empty();
    folders.iter().for_each(|folder| add_fixture(&project, folder));
    project.write("pom.xml", pom);
    project
}

fn add_fixture(project: &Project, folder: &str) {
    project.copy_in(&xtask::checkout().join("tests/e2e/fixtures").join(folder), "");
}

/// Returns the summary of the `apply`.
#[track_caller]
fn assert_catches_the_same_bug(project: &Project, options: &[&str], [file, sound, broken]: Bug) -> Value {
    let before = project.edit(file, sound, broken).maven_test();
    project.edit(file, broken, sound).remove("target");
    let summary = project.cu2pt(&[&["apply", "--json", "--reruns", "2"], options].concat()).succeeds().json();
    let summary = summary["modules"][0]["result"]["summary"].clone();
    assert!(summary["sizeAfter"]["lines"].as_u64() < summary["sizeBefore"]["lines"].as_u64(), "{summary:#}");
    assert!(
        summary["leftAlone"]["rolledBack"].is_null() && summary["keptInPlace"]["rolledBack"].is_null(),
        "{summary:#}"
    );

    let after = project.edit(file, sound, broken).maven_test();
    assert_eq!(after.counts(), before.counts());
    let (failed, failing) = (before.named(Outcome::Failed), after.named(Outcome::Failed));
    assert!(failed.len() as u64 > summary["before"]["outcomes"]["failed"].as_u64().unwrap(), "no test sees the bug");
    let origins = failing.iter().map(|name| format!("{name}\n{}", project.cu2pt(&["explain", name]).stdout)).join("\n");
    for name in failed {
        assert!(origins.lines().any(|line| line.ends_with(name)), "{name} is not among:\n{origins}");
    }
    summary
}

/// The names that generators make up, for tests and for locals.
fn made_up_names(text: &str) -> Vec<&str> {
    let names =
        Regex::new(r"\b(test\d+|(int|string|boolean|obj|str)\d+|__DSPOT_\w+|o_\w+__\d+|\w+_(mg|add|failAssert)\d+)\b");
    names.unwrap().find_iter(text).map(|found| found.as_str()).collect()
}

fn tests_of(project: &Project) -> String {
    project.files("src/test").into_values().collect()
}

#[track_caller]
fn assert_no_comment_is_lost(before: &BTreeMap<String, String>, project: &Project) {
    let comments = Regex::new(r"(?m)(?://|/\*\*?|^\s*\*) (.*?)(?: \*/)?$").unwrap();
    for (path, text) in before {
        let after = project.read(&format!("src/test/{path}"));
        comments.captures_iter(text).for_each(|comment| assert!(after.contains(&comment[1]), "{}", &comment[0]));
    }
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn randoop_3_0_to_4_2_with_error_tests_a_driver_fixtures_and_the_default_package() {
    let project = fixture(&["library", "randoop"], Pom::junit4());
    let error_tests = project.read("src/test/java/v42/ErrorTest0.java");
    assert_catches_the_same_bug(&project, &[], FINES);
    assert_eq!(project.read("src/test/java/v42/ErrorTest0.java"), error_tests);
    let files = project.files("src/test/java");
    for folder in ["", "v40", "prepared"] {
        let in_folder = files.iter().filter(|(path, _)| path.rsplit_once('/').map_or("", |it| it.0) == folder);
        let text: String = in_folder.map(|(_, text)| text.as_str()).collect();
        assert!(text.contains("by cu2pt") && made_up_names(&text).is_empty(), "{text}");
    }
    assert!(project.read("src/test/java/driven/RegressionTest0.java").contains("test05"));
    assert!(tests_of(&project).contains("// flaky"));
}

#[test]
fn style_jupiter_converts_randoop_output() {
    let pom = Pom::junit4()
        .dependency(&format!("{JUPITER}:5.11.4"))
        .dependency("org.junit.vintage:junit-vintage-engine:5.11.4");
    let project = fixture(&["library"], pom);
    project.copy_in(&xtask::checkout().join("tests/e2e/fixtures/randoop/src/test/java/v40"), "src/test/java/v40");
    assert_catches_the_same_bug(&project, &["--style", "jupiter"], FINES);
    assert!(tests_of(&project).contains("@ParameterizedTest") && !tests_of(&project).contains("org.junit.Test"));
}

#[test]
fn the_evosuite_example_keeps_its_runner_sandbox_and_mocks() {
    let project = Project::copy_of("examples/evosuite").with_jdk(8);
    let scaffolding = project.read("src/test/java/parking/Barrier_ESTest_scaffolding.java");
    let summary = assert_catches_the_same_bug(&project, &[], TARIFF);
    let lines = &summary["after"]["coverage"]["lines"];
    assert!((25..50).contains(&lines["covered"].as_u64().unwrap()), "only the code under test counts: {lines}");
    assert_eq!(project.read("src/test/java/parking/Barrier_ESTest_scaffolding.java"), scaffolding);
    let tests = project.read("src/test/java/parking/Barrier_ESTest.java");
    assert_eq!(made_up_names(&tests), [""; 0]);
    assert_eq!(tests.matches("@Test(timeout = 4000)").count(), 11);
    assert!(tests.contains("@RunWith(EvoRunner.class)") && tests.contains("verifyException("));
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn evosuite_without_its_runtime_on_junit_4_and_5() {
    let pom = Pom::junit4()
        .dependency(&format!("{JUPITER}:5.11.4"))
        .dependency("org.junit.vintage:junit-vintage-engine:5.11.4");
    let project = fixture(&["evosuite"], pom);
    project.copy_in(&xtask::checkout().join("examples/evosuite/src/main"), "src/main");
    assert_catches_the_same_bug(&project, &[], TARIFF);
    assert_eq!(made_up_names(&tests_of(&project)), [""; 0]);
    assert!(project.read("src/test/java/jupiter/Tariff_ESTest.java").contains("@Timeout("));
}

#[test]
fn the_dspot_example_joins_the_class_that_it_amplified() {
    let project = Project::copy_of("examples/dspot");
    let original = project.read("src/test/java/text/SlugTest.java");
    let amplified = project.read("amplified/text/SlugTest.java").matches("@Test").count();
    project.cu2pt(&["apply", "--inputs", "amplified"]).succeeds();
    assert_eq!(project.read("src/test/java/text/SlugTest.java"), original);
    assert_eq!(made_up_names(&tests_of(&project)), [""; 0]);
    assert_eq!(project.maven_test().counts(), [amplified + 2, 0, 0]);
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn the_manuals_recipe_amplifies_with_dspot_and_compresses() {
    let project = Project::copy_of("examples/dspot").with_jdk(8);
    let recipe = docs::snippet("docs/generators.md", "DSpot").replace("\\\n", "");
    let (amplify, apply) = recipe.lines().collect_tuple().unwrap();
    project.maven(&amplify.split_whitespace().skip(1).collect_vec()).succeeds();
    crate::command_line::run_line(&project, apply).succeeds();
    assert!(project.maven_test().counts()[0] > 10 && made_up_names(&tests_of(&project)).is_empty());
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn one_module_holds_all_generators_beside_tests_that_people_wrote() {
    let pom = Pom::named("sample").dependency("org.evosuite:evosuite-standalone-runtime:1.0.6");
    let pom = pom.dependency("junit:junit:4.12").dependency("org.mockito:mockito-core:4.11.0");
    let project = fixture(&["library", "mixed", "junit4"], pom).with_jdk(8);
    for example in ["evosuite", "dspot"] {
        project.copy_in(&xtask::checkout().join("examples").join(example).join("src"), "src");
    }
    let amplified = std::fs::read_to_string(xtask::checkout().join("examples/dspot/amplified/text/SlugTest.java"));
    project.write("src/test/java/text/AmplSlugTest.java", amplified.unwrap().replace("SlugTest", "AmplSlugTest"));
    let before = project.files("src/test/java");
    let summary = assert_catches_the_same_bug(&project, &[], FINES);
    assert!(summary["clonesOutOfScope"].as_u64() > Some(0));

    let after = project.files("src/test/java");
    let changed = before.keys().filter(|path| before.get(*path) != after.get(*path)).collect_vec();
    // Mockito fails once EvoSuite's runner has run, so Diffblue's tests depend on their order here, and stay.
    let generated = ["edited/RegressionTest0", "parking/Barrier_ESTest", "parking/Tariff_ESTest", "text/AmplSlugTest"];
    assert_eq!(
        changed
            .iter()
            .map(|path| path.trim_end_matches(".java"))
            .filter(|path| *path != "edited/RegressionTest")
            .collect_vec(),
        generated
    );
    let edited = ["edited/RegressionTest0.java", "library/DeskDiffblueTest.java"];
    assert_no_comment_is_lost(&edited.map(|path| (format!("java/{path}"), before[path].clone())).into(), &project);
    assert!(after[edited[0]].contains("assertEquals(1000,   library.Fines.cents(365)); // a whole year"));
}

#[test]
fn scope_all_and_diffblue_on_junit_4() {
    check_people_on_junit_4("4.13.2");
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn scope_all_and_diffblue_on_junit_4_12() {
    check_people_on_junit_4("4.12");
}

fn check_people_on_junit_4(version: &str) {
    let pom = Pom::named("sample").dependency(&format!("junit:junit:{version}"));
    let project = fixture(&["library", "junit4", "mixed"], pom.dependency("org.mockito:mockito-core:4.11.0"));
    let before = project.files("src/test");
    assert_catches_the_same_bug(&project, &["--scope", "all"], FINES);
    assert_no_comment_is_lost(&before, &project);
    assert!(tests_of(&project).contains("void testOwed2() { check"));
    assert!(tests_of(&project).contains("oddlySpaced( )   { assertEquals( 0.5 ,Fines.share(1,2) , 0 ) ; }"));
}

#[test]
fn scope_all_and_diffblue_on_junit_5() {
    check_people_on_jupiter("5.11.4");
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn scope_all_and_diffblue_on_junit_6() {
    check_people_on_jupiter("6.1.3");
}

fn check_people_on_jupiter(version: &str) {
    let libraries =
        ["org.assertj:assertj-core:3.26.3", "org.hamcrest:hamcrest:2.2", "org.mockito:mockito-junit-jupiter:5.14.2"];
    let pom = Pom::named("sample").property("maven.compiler.release", "17").dependency(&format!("{JUPITER}:{version}"));
    let project = fixture(&["library", "jupiter"], libraries.iter().fold(pom, |pom, it| pom.dependency(it)));
    let before = project.files("src/test");
    assert_catches_the_same_bug(&project, &["--scope", "all"], FINES);
    assert_no_comment_is_lost(&before, &project);
    let tests = tests_of(&project);
    assert!(tests.contains(r#"One day, {one} quarter: it''s \"cheap\""#) && tests.contains("void keepsAPlainTitle()"));
    assert_eq!(tests.matches("@ParameterizedTest").count(), 3, "two are new: {tests}");
}

#[test]
fn the_jupiter_example_is_merged_only_with_scope_all() {
    let project = Project::copy_of("examples/jupiter");
    project.cu2pt(&["compress"]).succeeds().says("No generated tests").says("scope=all would merge");
    let tests = tests_of(&project).matches("@Test").count();
    project.cu2pt(&["apply", "--scope", "all"]).succeeds();
    assert!(tests_of(&project).contains("@ParameterizedTest"));
    assert_eq!(project.maven_test().counts(), [tests, 0, 0]);
}
