//! What cu2pt owes to builds with settings of their own: it runs nothing else, and the build has the last word.

use itertools::Itertools;

use crate::gradle_plugin::{self, RESULTS, automatic_sample};
use crate::maven_plugin::{OUTPUT, automatic, declared, execution, test};
use crate::support::sample::{GENERATED, GENERATED_TESTS, IN_BUILD, NOTE, TESTS, generated_tests};
use crate::support::{Pom, Project};

const SUITE: &str = "src/test/java/shop/RegressionTest.java";
const SECOND: &str = "src/test/java/shop/RegressionTest1.java";

fn second_class(tests: usize) -> String {
    generated_tests(tests).replace("RegressionTest0", "RegressionTest1")
}

fn quick(pom: Pom) -> Pom {
    pom.property("cu2pt.reruns", "1")
}

#[test]
fn other_tests_and_those_that_the_build_leaves_out_are_never_run() {
    let project = Project::empty();
    let pom = quick(Pom::junit4());
    project.write_maven_sample("", automatic(pom.clone())).add_to_main(&format!("if (net < 0) {NOTE}"));
    project.write(SECOND, second_class(9).replace("withTax(", "withTax(-"));
    let other = "package shop; public class OtherTest {
        @org.junit.Test public void runs() throws Exception { Prices.withTax(-1); } }";
    project.write("src/test/java/shop/OtherTest.java", other);
    assert_eq!(test(&project, &["-Dcu2pt.strict"]).counts(), [TESTS + 1, 0, 0]);
    assert_eq!(project.take_notes(), ["-1"], "the build alone runs the other test");
    project.cu2pt(&["apply"]).succeeds().says("9 not run");
    assert!(project.take_notes().is_empty());
    project.cu2pt(&["undo"]).succeeds();

    project.add_to_main(NOTE).write("pom.xml", automatic(pom.surefire("<skipTests>true</skipTests>")));
    project.maven(&["test", "-Dcu2pt.strict"]).succeeds();
    project.cu2pt(&["apply"]).succeeds().says("skipTests");
    assert!(project.take_notes().is_empty());
}

#[test]
fn an_unknown_setting_is_named_and_nothing_runs() {
    let project = Project::empty();
    let pom = automatic(Pom::junit4().surefire("<childDelegation>true</childDelegation>"));
    project.write_maven_sample("", pom).add_to_main(&format!("if (!{IN_BUILD}) {NOTE}"));
    let originals = project.files("src");
    project.maven(&["test"]).succeeds().says("childDelegation");
    project.results("target/surefire-reports").assert_sample_passed_as_written();
    project.cu2pt(&["apply"]).succeeds().says("childDelegation");
    assert_eq!((project.files("src"), project.take_notes()), (originals, Vec::new()));
}

#[test]
fn a_rewrite_that_fails_only_in_the_build_steps_down_before_a_source_is_touched() {
    let project = Project::empty();
    let in_table = r#"java.util.Arrays.toString(new Throwable().getStackTrace()).split("Suite.runChild").length > 3"#;
    project.write_maven_sample("", declared(quick(Pom::junit4())));
    project.add_to_main(&format!("if ({IN_BUILD} && {in_table}) return 0;"));
    project.cu2pt(&["apply", "--style", "parameterized"]).succeeds().says("Your own build");
    let rewrite: String = project.files("src/test").into_values().collect();
    assert!(!rewrite.contains("Parameterized") && rewrite.contains("by cu2pt"));
    assert_eq!(project.maven_test().counts(), [TESTS, 0, 0]);
}

#[test]
fn the_command_line_takes_its_options_from_the_pom_and_maven_can_undo() {
    let project = Project::empty();
    let options = "<configuration><excludes><exclude>**/*Test1.java</exclude></excludes><style>calls</style>
        <reruns>1</reruns><skip>true</skip></configuration></plugin>\n</plugins>";
    let pom = declared(Pom::junit4()).to_string().replace("</plugin>\n\n</plugins>", options);
    assert!(pom.contains("<reruns>"));
    project.write_maven_sample("", &pom).write(SECOND, second_class(9)).write(SUITE, xtask::randoop::suite("shop", 2));
    project.write("build.gradle", "");
    let originals = project.files("src");
    project.cu2pt(&["compress"]).succeeds().says("of 24 tests").says("--build-tool");
    assert!(!project.files(OUTPUT).values().any(|text| text.contains("Parameterized")));
    project.cu2pt(&["apply", "--style", "parameterized"]).succeeds();
    assert!(project.files("src").values().any(|text| text.contains("Parameterized")));
    assert_eq!(project.read(SECOND), second_class(9));
    project.write("pom.xml", declared(Pom::junit4())).maven(&["cu2pt:undo"]).succeeds();
    assert_eq!(project.files("src"), originals);
}

#[test]
fn inputs_run_as_they_are_whenever_their_rewrite_does_not() {
    let project = Project::empty();
    let pom = Pom::junit4().surefire("<includes><include>**/*Test?.java</include></includes>");
    project.write_sample("").write("pom.xml", automatic(quick(pom).property("cu2pt.inputs", "made")));
    project.write("made/shop/RegressionTest1.java", second_class(9));
    for (option, as_written) in
        [("-Dcu2pt.executable=missing", GENERATED_TESTS + 9), ("-Dcu2pt.excludes=**/*1.java", 9)]
    {
        let results = test(&project, &[option]);
        assert_eq!((results.counts(), results.with_generated_names()), ([GENERATED_TESTS + 9, 0, 0], as_written));
    }
    assert_eq!(test(&project, &["-Dcu2pt.skip"]).counts(), [GENERATED_TESTS, 0, 0]);
    project.edit("made/shop/RegressionTest1.java", "withTax(300)", "gone(300)");
    project.maven(&["test"]).exits_with(1).says("cannot find symbol");
}

#[test]
fn a_sibling_module_and_the_builds_own_checks_keep_passing() {
    let project = Project::empty();
    let test_jar = execution("org.apache.maven.plugins:maven-jar-plugin:3.4.2", "package", "test-jar", "");
    let analyze = "<failOnWarning>true</failOnWarning>
        <ignoredNonTestScopedDependencies><any>*</any></ignoredNonTestScopedDependencies>";
    let analyze =
        execution("org.apache.maven.plugins:maven-dependency-plugin:3.11.0", "verify", "analyze-only", analyze);
    let pom = Pom::junit4().surefire("<includes><include>**/*Test?.java</include></includes>");
    let user = Pom::named("user").dependency("junit:junit:4.13.2").dependency("example:sample:1.0");
    project.write("pom.xml", Pom::aggregator(&["shop", "user"])).write_sample("shop/");
    project.write("shop/pom.xml", automatic(quick(pom).plugin(&test_jar).plugin(&analyze)));
    project.write(&format!("shop/{SECOND}"), second_class(9));
    project.write("user/pom.xml", user.dependency("example:sample:1.0:test-jar")).write(
        "user/src/test/java/user/InheritedTest.java",
        "package user; public class InheritedTest extends shop.RegressionTest1 {}",
    );
    let build = |option: &str| {
        project.maven(&["verify", option]).succeeds();
        ["shop", "user"].map(|module| project.results(&format!("{module}/target/surefire-reports")).counts()[0])
    };
    assert_eq!(build("-Dcu2pt.strict"), [GENERATED_TESTS + 9, 9]);
    project.cu2pt(&["apply"]).succeeds().says("Changed");
    assert_eq!(build("-Dcu2pt.skip"), [GENERATED_TESTS + 9, 9]);
}

#[test]
fn a_regeneration_keeps_the_tests_that_the_build_still_runs() {
    let project = Project::empty();
    let pom = quick(Pom::junit4().surefire("<includes><include>**/*Test?.java</include></includes>"));
    project.write_maven_sample("", pom).note_calls_in_build().write(SUITE, xtask::randoop::suite("shop", 2));
    project.write(SECOND, second_class(9).replace("withTax(", "withTax(-").replace(" == ", " == -"));
    project.cu2pt(&["apply", "--names", "keep", "--style", "calls"]).succeeds();
    project.write(GENERATED, generated_tests(5)).write(SUITE, xtask::randoop::suite("shop", 1));
    project.cu2pt(&["apply"]).succeeds().does_not_say("deletes");
    project.take_notes();
    assert_eq!(project.maven_test().counts(), [5 + 9, 0, 0]);
    assert_eq!(project.take_notes().iter().filter(|net| net.starts_with('-')).unique().count(), 9);
}

#[test]
fn gradles_closures_and_actions_hold_for_every_run_of_a_test() {
    let project = automatic_sample("build.gradle");
    let script = "test.exclude { it.name == 'RegressionTest1.class' }
        test.doFirst { systemProperty 'data', 'scratch' }
        cu2pt.reruns = 1";
    project.write("build.gradle", project.read("build.gradle") + script).write(SECOND, second_class(9));
    project.add_to_main(&format!("if (System.getProperty(\"data\") == null) {NOTE}"));
    project.gradle(&["test"]).succeeds().says("doFirst");
    project.results(RESULTS).assert_sample_passed_as_written();

    let originals = project.files("src");
    project.gradle(&["applyCompressedTests"]).succeeds().says("Your own build");
    assert!(project.read(GENERATED).len() < originals["test/java/shop/RegressionTest0.java"].len());
    project.gradle(&["test", "-Pcu2pt.skip"]).succeeds();
    assert_eq!((project.results(RESULTS).counts(), project.take_notes()), ([TESTS, 0, 0], Vec::new()));
    project.gradle(&["undoCompressedTests"]).succeeds();
    assert_eq!(project.files("src"), originals);
}

#[test]
fn another_source_set_is_compressed_and_a_double_run_is_pointed_out() {
    let project = automatic_sample("build.gradle");
    let script = "testing.suites { generatedTest(JvmTestSuite) {
            useJUnit()
            dependencies { implementation project() }
        } }
        cu2pt { sourceSets = ['generatedTest']; reruns = 1 }";
    project.write("build.gradle", project.read("build.gradle") + script).write(SUITE, xtask::randoop::suite("shop", 1));
    std::fs::rename(project.path("src/test"), project.path("src/generatedTest")).unwrap();
    project.gradle(&["generatedTest", "-Pcu2pt.strict"]).succeeds().says("twice");
    let results = project.results(&gradle_plugin::RESULTS.replace("/test-results/test", "/test-results/generatedTest"));
    assert_eq!((results.counts(), results.with_generated_names()), ([TESTS + GENERATED_TESTS, 0, 0], 0));
    project.cu2pt(&["apply"]).succeeds().says("Changed");
    project.cu2pt(&["explain", "RegressionTest0#test03"]).succeeds().says("src/generatedTest");
}
