//! The Maven plugin, configured as the manual shows.

use crate::support::sample::{GENERATED, GENERATED_TESTS, TESTS, generated_tests};
use crate::support::{Pom, Project, Results, docs};

pub const OUTPUT: &str = "target/generated-test-sources/cu2pt";
const REPORTS: &str = "target/surefire-reports";
const NO_BINARY: &str = "-Dcu2pt.executable=missing";

pub fn declared(pom: Pom) -> Pom {
    pom.plugin(&docs::using_built_plugins(&docs::snippet("docs/maven.md", "Commit the rewrite")))
}

pub fn automatic(pom: Pom) -> Pom {
    pom.plugin(&docs::using_built_plugins(&docs::snippet("docs/maven.md", "Keep the originals")))
}

#[track_caller]
pub fn test(project: &Project, arguments: &[&str]) -> Results {
    project.maven(&[arguments, &["test"]].concat()).succeeds();
    project.results(REPORTS)
}

pub fn execution(plugin: &str, phase: &str, goal: &str, configuration: &str) -> String {
    let [group, artifact, version] = plugin.split(':').collect::<Vec<_>>()[..] else { panic!("{plugin}") };
    format!(
        "<plugin><groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version>
         <executions><execution><phase>{phase}</phase><goals><goal>{goal}</goal></goals>
         <configuration>{configuration}</configuration></execution></executions></plugin>"
    )
}

fn test_source_folder(folder: &str) -> String {
    let sources = format!("<sources><source>{folder}</source></sources>");
    execution("org.codehaus.mojo:build-helper-maven-plugin:3.6.0", "generate-test-sources", "add-test-source", &sources)
}

#[test]
fn the_automatic_phase_runs_the_rewrite_and_catches_the_same_regression() {
    let project = Project::empty();
    project.write_maven_sample("", automatic(Pom::junit4()));
    let originals = project.files("src/test");
    test(&project, &[]).assert_sample_passed_as_rewrite();
    assert_eq!(project.files("src/test"), originals);

    project.plant_bug().maven(&["--offline", "test"]).exits_with(1).says("There are test failures");
    project.assert_bug_is_caught(&project.results(REPORTS));

    let selected = test(&project, &["-Dtest=RegressionTest0#test03"]);
    assert_eq!(selected.named(crate::support::Outcome::Passed), ["shop.RegressionTest0#test03"]);
}

#[test]
fn stale_classes_never_run_when_cu2pt_is_switched_on_or_off() {
    // This setting keeps the compiler plugin from deleting anything, and these patterns select any class.
    let pom = Pom::junit4()
        .compiler("<useIncrementalCompilation>false</useIncrementalCompilation>")
        .surefire("<includes><include>**/RegressionTest?.java</include><include>**/*Test.java</include></includes>");
    let project = Project::empty();
    let other = "src/test/java/shop/RegressionTest1.java";
    let write_other = || project.write(other, generated_tests(3).replace("RegressionTest0", "RegressionTest1"));
    write_other().write_sample("").write("pom.xml", &pom);
    assert_eq!(test(&project, &[]).counts(), [TESTS + 3, 0, 0]);

    project.write("pom.xml", automatic(pom.clone()));
    assert_eq!(test(&project, &[]).counts(), [TESTS + 3, 0, 0]);
    project.remove(other);
    test(&project, &[]).assert_sample_passed_as_rewrite();

    project.write("pom.xml", &pom);
    test(&project, &[]).assert_sample_passed_as_written();
}

#[test]
fn the_rewrite_compiles_to_the_ordinary_folder_and_leaves_nothing_stale_there() {
    let pom = Pom::junit4().surefire("<includes><include>**/*Test*.java</include></includes>");
    let project = Project::empty();
    let other = generated_tests(3).replace("RegressionTest0", "RegressionTest1");
    project.write_sample("").write("src/test/java/shop/RegressionTest1.java", other).write("pom.xml", &pom);
    assert_eq!(test(&project, &[]).counts(), [TESTS + 3, 0, 0]);
    // As if an IDE had compiled them.
    project.remove("target/maven-status");

    project.write("pom.xml", automatic(pom.clone())).maven(&["test-compile"]).succeeds();
    project.maven(&["surefire:test"]).succeeds();
    let results = project.results(REPORTS);
    assert_eq!((results.counts(), results.with_generated_names()), ([TESTS + 3, 0, 0], 0));

    let results = test(project.write("pom.xml", &pom), &[]);
    assert_eq!((results.counts(), results.with_generated_names()), ([TESTS + 3, 0, 0], GENERATED_TESTS + 3));
}

#[test]
fn tests_stay_in_their_class_if_the_compiler_or_another_execution_tells_it_apart() {
    let failsafe = "<includes><include>**/RegressionTest2.java</include></includes>";
    let pom = Pom::junit4()
        .compiler("<testExcludes><exclude>**/RegressionTest0.java</exclude></testExcludes>")
        .surefire("<includes><include>**/RegressionTest?.java</include></includes><argLine>-Dhome=${settings.localRepository}</argLine>")
        .plugin(&execution("org.apache.maven.plugins:maven-failsafe-plugin:3.5.2", "verify", "integration-test", failsafe));
    let project = Project::empty();
    project.write_sample("").write("pom.xml", pom).edit(GENERATED, "withTax(300)", "gone(300)");
    project.add_to_main(r#"if (System.getProperty("home").isEmpty()) return 0;"#);
    let class = |number| format!("src/test/java/shop/RegressionTest{number}.java");
    for number in 1..=3 {
        project
            .write(&class(number), generated_tests(4).replace("RegressionTest0", &format!("RegressionTest{number}")));
    }
    let excluded = project.read(GENERATED);
    project.cu2pt(&["apply"]).succeeds().says("12 passed");
    assert_eq!(project.read(GENERATED), excluded);
    assert_eq!(project.read(&class(2)).matches("@Test").count(), 4);
    assert_eq!(project.maven_test().counts(), [12, 0, 0]);
}

#[test]
fn a_failure_of_cu2pt_runs_the_originals_and_skipping_needs_no_binary() {
    let project = Project::empty();
    project.write_maven_sample("", automatic(Pom::junit4())).write(&format!("{OUTPUT}/Stale.java"), "broken");
    project.maven(&["test", NO_BINARY]).succeeds().says("the original tests run").says("cu2pt-failure.log");
    project.results(REPORTS).assert_sample_passed_as_written();
    assert!(project.read("target/cu2pt-failure.log").contains("missing"));
    assert!(!project.path(OUTPUT).exists());

    let strict = |option: &str| project.maven(&["process-test-resources", "-Dcu2pt.strict", option]);
    strict("-Dcu2pt.style=terse").exits_with(1).says("unknown variant `terse`");
    strict("-Dcu2pt.flaky=disable").exits_with(1).says("flaky");
    for skip in ["-DskipTests", "-Dmaven.test.skip", "-Dcu2pt.skip", "-Didea.maven.embedder.version=3.9.9"] {
        project.maven(&["process-test-resources", "-Dcu2pt.strict", NO_BINARY, skip]).succeeds();
    }
}

#[test]
fn the_goals_compress_check_and_apply_tests_in_a_folder_of_their_own() {
    let project = Project::empty();
    let pom = Pom::junit4().plugin(&test_source_folder("src/randoop"));
    project
        .write_maven_sample("", declared(pom.clone()))
        .write("src/randoop/shop/RegressionTest0.java", project.read(GENERATED));
    project.remove(GENERATED);
    test(&project, &["cu2pt:compress"]).assert_sample_passed_as_rewrite();
    project.maven(&["cu2pt:check"]).exits_with(1).says("RegressionTest0.java").says("mvn cu2pt:apply");
    project.maven(&["cu2pt:apply", "cu2pt:check", "cu2pt:help", "-Ddetail"]).succeeds().says("cu2pt.coverageBaseline");

    project.write("pom.xml", pom).plant_bug();
    project.assert_bug_is_caught(&project.maven_test());
}

#[test]
fn modules_that_build_in_parallel_share_one_helper() {
    let project = Project::empty().with_own_helper();
    project.write("pom.xml", Pom::aggregator(&["one", "two"])).write(".idea/modules.xml", "");
    for name in ["one", "two"] {
        project.write_maven_sample(&format!("{name}/"), automatic(Pom::named(name).dependency("junit:junit:4.13.2")));
    }
    project.maven(&["--threads", "2", "test"]).succeeds().does_not_say("not marked as thread");
    for name in ["one", "two"] {
        project.results(&format!("{name}/{REPORTS}")).assert_sample_passed_as_rewrite();
        assert!(!project.path(&format!("{name}/{OUTPUT}")).exists(), "IntelliJ would show these classes twice");
    }
    assert_eq!(crate::helper::helpers(&project).len(), 1);
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn tests_that_evosuite_generates_during_the_build_are_compressed() {
    const LISTENER: &str = "org.evosuite.runtime.InitializingListener";
    let generate = execution("org.evosuite.plugins:evosuite-maven-plugin:1.0.6", "process-classes", "generate", "");
    let pom = Pom::named("sample")
        .dependency("junit:junit:4.12")
        .dependency("org.evosuite:evosuite-standalone-runtime:1.0.6")
        .property("timeInMinutesPerClass", "1")
        .property("cu2pt.inputs", ".evosuite/best-tests")
        .property("cu2pt.strict", "true")
        .surefire(&format!(
            "<properties><property><name>listener</name><value>{LISTENER}</value></property></properties>"
        ))
        .plugin(&generate.replace(
            "<executions>",
            "<executions><execution><id>list</id><goals><goal>prepare</goal></goals></execution>",
        ));
    let project = Project::empty().with_jdk(8);
    let sign = "package shop; public class Sign { public static int of(int n) { return n < 0 ? -1 : n > 0 ? 1 : 0; } }";
    project.write("pom.xml", automatic(pom)).write("src/main/java/shop/Sign.java", sign);

    let results = test(&project, &[]);
    let generated = project.read(".evosuite/best-tests/shop/Sign_ESTest.java").matches("@Test").count();
    assert!(generated >= 3);
    assert_eq!((results.counts(), results.with_generated_names()), ([generated, 0, 0], 0), "{results:?}");
}

/// Main code that fails unless it runs as `surroundings` in either build tool says.
pub fn demand_surroundings(project: &Project) {
    project.write("src/test/resources/tax.txt", "a fifth").write("work/here.txt", "").add_to_main(
        r#"
        assert net > 0;
        if (!Prices.class.desiredAssertionStatus()) throw new Exception("assertions");
        if (!"1.8".equals(System.getProperty("java.specification.version"))) throw new Exception("toolchain");
        if (!"two words".equals(System.getProperty("from.argument"))) throw new Exception("JVM argument");
        if (!"yes".equals(System.getProperty("from.property"))) throw new Exception("system property");
        if (!"yes".equals(System.getenv("FROM_BUILD"))) throw new Exception("environment");
        if (!new java.io.File("here.txt").exists()) throw new Exception("working directory");
        if (Prices.class.getResource("/tax.txt") == null) throw new Exception("resource");
        Class<?> helper = Class.forName("shop.Helper");
        if (!helper.getMethod("take", int.class).getParameters()[0].isNamePresent()) throw new Exception("arguments");
        if (!"\u00e9".equals(helper.getField("ACCENT").get(null))) throw new Exception("encoding");"#,
    );
    let helper = b"package shop;
        public class Helper {
            public static final String ACCENT = \"\xe9\";
            public static void take(int named) {}
            @com.google.auto.value.AutoValue abstract static class Made { static Made it = new AutoValue_Helper_Made(); }
        }";
    std::fs::write(project.path("src/test/java/shop/Helper.java"), helper).unwrap();
}

#[track_caller]
pub fn assert_all_reruns_passed(project: &Project, report: &str) {
    let report: serde_json::Value = serde_json::from_str(&project.read(&format!("{report}/report.json"))).unwrap();
    assert_eq!(report["summary"]["before"]["outcomes"]["passed"], GENERATED_TESTS, "{:#}", report["tests"][0]);
}

#[test]
fn reruns_see_what_the_builds_own_tests_see() {
    let toolchain = "<toolchains><jdk><version>8</version></jdk></toolchains>";
    let pom = Pom::junit4()
        .dependency("com.google.auto.value:auto-value-annotations:1.10.4")
        .plugin(&execution(
            "org.apache.maven.plugins:maven-toolchains-plugin:3.2.0",
            "validate",
            "toolchain",
            toolchain,
        ))
        .plugin(&execution("org.jacoco:jacoco-maven-plugin:0.8.16", "initialize", "prepare-agent", ""))
        .compiler(
            "<encoding>ISO-8859-1</encoding><parameters>true</parameters><annotationProcessorPaths><path>
             <groupId>com.google.auto.value</groupId><artifactId>auto-value</artifactId><version>1.10.4</version>
             </path></annotationProcessorPaths>",
        )
        .surefire(
            "<argLine>@{argLine} -Dfrom.argument=\"two words\"</argLine><workingDirectory>work</workingDirectory>
             <systemPropertyVariables><from.property>yes</from.property></systemPropertyVariables>
             <environmentVariables><FROM_BUILD>yes</FROM_BUILD></environmentVariables>",
        );
    let project = Project::empty();
    let jdk = xtask::tools::jdk(8).unwrap();
    project.write_maven_sample("", automatic(pom)).write(".mvn/maven.config", "--toolchains=toolchains.xml").write(
        "toolchains.xml",
        format!(
            "<toolchains><toolchain><type>jdk</type><provides><version>8</version></provides>
             <configuration><jdkHome>{}</jdkHome></configuration></toolchain></toolchains>",
            jdk.display()
        ),
    );
    demand_surroundings(&project);

    project.cu2pt(&["compress"]).succeeds();
    assert_all_reruns_passed(&project, "target/cu2pt");
    assert!(!project.path("target/jacoco.exec").exists(), "reruns must not count as the build's coverage");
    project.remove("target");
    test(&project, &["-Dcu2pt.strict"]).assert_sample_passed_as_rewrite();
    assert_all_reruns_passed(&project, "target/cu2pt");
}

#[test]
fn tests_that_the_build_would_never_run_are_pointed_out() {
    let project = Project::empty();
    project.write_sample("").write("pom.xml", Pom::junit4());
    project.cu2pt(&["compress"]).says("include");
    project.write_maven_sample("", Pom::junit4().dependency("org.junit.jupiter:junit-jupiter:5.10.2"));
    project.cu2pt(&["compress"]).says("junit-vintage-engine");
}
