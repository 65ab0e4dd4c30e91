use std::fs;
use std::path::Path;

use crate::sample::{HOSTILE, Sample};
use cu2pt::apply;
use cu2pt::explain::explain;
use cu2pt::model::BuildTool;
use expect_test::expect;

fn compress(root: &Path, sample: &Sample, tool: BuildTool) {
    for change in sample.changes(root) {
        fs::create_dir_all(change.path.parent().unwrap()).unwrap();
        fs::write(change.path, change.before.unwrap()).unwrap();
    }
    sample.report(root, tool).write(&root.join("target/cu2pt")).unwrap();
}

fn answer(root: &Path, name: &str) -> String {
    explain(root, None, name).map_or_else(|error| error.to_string(), |lines| lines.join("\n"))
}

#[test]
fn old_names_and_rows_lead_to_each_other_before_and_after_apply() {
    let (folder, sample) = (tempfile::tempdir().unwrap(), Sample::new(2, ""));
    let root = folder.path();
    compress(root, &sample, BuildTool::Maven);
    expect![[r#"
        Original  a.Old0#test2
                  src/test/java/a/Old0.java:10
        Now       a.Old0$Table0#works[2]
                  line 4 of the rewrite of src/test/java/a/Old0.java
        Values    n = 2
                  expected = "v2"
        Rerun     mvn test '-Dtest=a.Old0#test2'

            @Test
            void test2() {
                check(2, "v2");
            }"#]]
    .assert_eq(&answer(root, "test2"));
    assert_eq!(answer(root, "a.Old0$Table0.works[2: 2, \"v2\"]"), answer(root, "test2"));
    assert_eq!(answer(root, "Table1#works(int, String)[3]"), answer(root, "Old1#test44"));

    apply::apply(root, &sample.changes(root), &sample.report(root, BuildTool::Maven)).unwrap();
    let applied = answer(root, "test2");
    expect![[r#"
        Original  a.Old0#test2
                  src/test/java/a/Old0.java:10
        Now       a.Old0$Table0#works[2]
                  src/test/java/a/Old0.java:4
        Values    n = 2
                  expected = "v2"
        Rerun     mvn test '-Dtest=a.Old0$Table0'

            @Test
            void test2() {
                check(2, "v2");
            }"#]]
    .assert_eq(&applied);
    fs::remove_dir_all(root.join("target")).unwrap();
    assert_eq!(answer(root, "Table0#works[2]"), applied);

    fs::write(root.join("src/test/java/a/Old0.java"), "edited").unwrap();
    assert!(answer(root, "test2").contains("has changed since apply"));
}

#[test]
fn a_test_that_was_left_alone_shows_why_in_any_module() {
    let folder = tempfile::tempdir().unwrap();
    compress(&folder.path().join("lib"), &Sample::new(1, ""), BuildTool::Gradle);
    expect![[r#"
        Original  a.Old0#test40
                  lib/src/test/java/a/Old0.java:162
        Now       as it was written
        Why       Its outcome changed from run to run.
                  passed 3 of 5 runs
                  Remove its use of the clock, random numbers or leftover files. Setting flaky to disable marks it as ignored.
        Rerun     ./gradlew test --tests 'a.Old0.test40'  (in lib)

            @Test
            void test40() {
                check(40, "v40");
            }"#]].assert_eq(&answer(folder.path(), "test40"));
}

#[test]
fn each_source_set_of_gradle_answers_for_itself() {
    let (folder, sample) = (tempfile::tempdir().unwrap(), Sample::new(1, ""));
    let root = folder.path();
    compress(root, &sample, BuildTool::Gradle);
    let mut report = sample.report(root, BuildTool::Gradle);
    report.source_set = Some("slowTest".to_owned());
    report.write(&root.join("build/reports/cu2pt-slowTest")).unwrap();
    let answer = answer(root, "test2");
    let reruns = Vec::from_iter(answer.lines().filter_map(|line| line.strip_prefix("Rerun     ./gradlew ")));
    assert_eq!(reruns, ["test --tests 'a.Old0.test2'", "slowTest --tests 'a.Old0.test2'"]);
}

#[test]
fn after_a_reduction_a_test_shows_why_it_stays_or_what_stands_in_for_it() {
    let (folder, sample) = (tempfile::tempdir().unwrap(), Sample::new(2, ""));
    let root = folder.path();
    compress(root, &sample, BuildTool::Maven);
    sample.reduced(root).write(&root.join("target/cu2pt")).unwrap();
    expect![[r#"
        Original  a.Old0#test0
                  src/test/java/a/Old0.java:2
        Now       a.Old0$Table0#works[0]
                  line 2 of the rewrite of src/test/java/a/Old0.java
        Values    n = 0
                  expected = "v0"
        Stays     It was chosen for its coverage, its kills or its outcomes.
        Only it   kills a.Shop:12 in price: Replaced < with <=
                  covers code in a.Shop:13
                  shows that Shop.price(int) throws Exception
        Rerun     mvn test '-Dtest=a.Old0#test0'

            @Test
            void test0() {
                check(0, "v0");
            }

        Original  a.Old0#test41
                  src/test/java/a/Old0.java:166
        Now       a.Old0#test41
                  line 44 of the rewrite of src/test/java/a/Old0.java
        Stays     It was chosen for its coverage, its kills or its outcomes.
                  It was shortened, so it does only a part of what its original does.
        Now       a.Old0#secondPart
        Stays     It was chosen for its coverage, its kills or its outcomes.
                  It was shortened, so it does only a part of what its original does.
        Rerun     mvn test '-Dtest=a.Old0#test41'

            @Test
            void test41() {
                check(41, "v41");
            }

        Original  a.Old1#test50
                  src/test/java/a/Old1.java:34
        Now       dropped: its stand-ins have all its coverage and outcomes
        Stand-ins a.Old0#test0 -> a.Old0$Table0#works[0]
                  a.Old0#test1 -> a.Old0$Table0#works[1]
                  a.ShopTest#sells
        Rerun     mvn test '-Dtest=a.Old1#test50'

            @Test
            void test50() {
                check(50, "v50");
            }"#]]
    .assert_eq(&["test0", "test41", "test50"].map(|name| answer(root, name)).join("\n\n"));

    apply::apply(root, &sample.changes(root), &sample.reduced(root)).unwrap();
    let dropped = answer(root, "test50");
    assert!(dropped.contains("check(50, ") && !dropped.contains("Rerun"), "{dropped}");
}

#[test]
fn unclear_and_unknown_names_get_a_next_step() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    assert!(answer(root, "test2").contains("Run `cu2pt compress` first"));
    compress(root, &Sample::new(2, HOSTILE), BuildTool::Maven);
    assert!(answer(root, "works[3]").starts_with("That name fits 2 tests"));
    assert!(answer(root, "Table0").starts_with("That name fits 40 tests"));
    assert!(answer(root, "Old1#test2").starts_with("No test or row"));
    assert!(!answer(root, "test2").contains(['\u{1b}', '\u{202e}']));

    fs::write(root.join("src/test/java/a/Old0.java"), "regenerated").unwrap();
    assert!(answer(root, "test2").ends_with("Run `cu2pt compress` again."));
    fs::write(root.join("target/cu2pt/report.json"), "{\"version\": 99}").unwrap();
    assert!(answer(root, "test2").contains("another version of cu2pt"));
}
