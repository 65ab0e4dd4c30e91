//! The command line on Maven projects, on plain folders and on bad input.

use std::path::Path;

use crate::support::sample::{GENERATED, GENERATED_TESTS, MAIN};
use crate::support::{Pom, Project, Run, docs};

const OUTPUT: &str = "target/generated-test-sources/cu2pt";

/// Runs a line of the manual. Its only quotes are single ones around whole words.
pub fn run_line(project: &Project, line: &str) -> Run {
    let words: Vec<_> = line.split(' ').map(|word| word.trim_matches('\'')).collect();
    assert_eq!(words[0], "cu2pt");
    project.cu2pt(&words[1..])
}

#[test]
fn the_manuals_first_session_works_on_real_randoop_output() {
    let project = Project::copy_of("examples/primes");
    let originals = project.files("src");
    for line in docs::snippet("docs/cli.md", "A first session").lines() {
        let run = run_line(&project, line).succeeds();
        let is_applied = matches!(line, "cu2pt apply" | "cu2pt check");
        assert_eq!(project.files("src") != originals, is_applied, "after {line}");
        if line == "cu2pt compress" {
            run.says("of 65 tests").says("Coverage").says("report.html");
            assert!(project.files(OUTPUT).contains_key("generated/PrimesCases.java"));
        }
    }
    project.cu2pt(&["check", "--quiet"]).exits_with(1).says("RegressionTest0.java").says("cu2pt apply");
}

#[test]
fn main_code_that_does_not_compile_is_named() {
    let project = Project::empty();
    project.write("src/main/java/A.java", "class A {}").write("pom.xml", Pom::junit4());
    assert_eq!(project.cu2pt(&["compress"]).succeeds().stdout, "No generated tests to compress.\n");
    project.write("src/main/java/A.java", "class A { int broken = true; }");
    project.cu2pt(&["compress"]).exits_with(2).says("A.java").says("incompatible types").says("Fix the build");
}

#[test]
fn an_untouched_reactor_is_compressed_module_by_module() {
    let project = Project::empty();
    let test_jar = "<plugin><artifactId>maven-jar-plugin</artifactId><version>3.4.2</version>
        <executions><execution><goals><goal>test-jar</goal></goals></execution></executions></plugin>";
    let tests = Pom::named("tests").dependency("junit:junit:4.13.2").dependency("example:sample:1.0");
    project.write("pom.xml", Pom::aggregator(&["shop", "tests"]));
    project.write_maven_sample("shop/", Pom::junit4().plugin(test_jar));
    project.write("tests/pom.xml", tests.dependency("example:sample:1.0:test-jar"));
    for file in [GENERATED, "src/test/java/shop/RegressionTest.java"] {
        project.write(&format!("tests/{file}"), project.read(&format!("shop/{file}")));
        project.remove(&format!("shop/{file}"));
    }

    let modules = &project.cu2pt(&["compress", "--json"]).succeeds().json()["modules"];
    assert_eq!([&modules[0]["name"], &modules[1]["name"]], ["sample", "tests"]);
    assert_eq!(modules[0]["result"]["rewritten"], false);
    assert_eq!(modules[1]["result"]["summary"]["after"]["outcomes"]["passed"], GENERATED_TESTS);
    assert!(project.files(&format!("tests/{OUTPUT}")).contains_key("shop/PricesCases.java"));
}

/// The sample as the manual's command expects it: `tests`, `classes` and `lib`.
pub fn plain_sample(project: &Project) {
    project.write_sample("maven/").write("maven/pom.xml", Pom::junit4());
    let copy_jars = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies";
    project.maven(&["--file", "maven", "compile", copy_jars]).succeeds();
    for (from, to) in [("src/test/java", "tests"), ("target/classes", "classes"), ("target/dependency", "lib")] {
        std::fs::rename(project.path("maven").join(from), project.path(to)).unwrap();
    }
    project.remove("maven");
}

#[test]
fn plain_folders_need_no_build_files() {
    let project = Project::empty();
    plain_sample(&project);
    let command = docs::snippet("docs/cli.md", "Without a build tool");
    run_line(&project, command.trim()).succeeds().says(&format!("of {GENERATED_TESTS} tests"));
    assert!(
        project.read("compressed/shop/PricesCases.java").len() < project.read("tests/shop/RegressionTest0.java").len()
    );

    run_line(&project, &command.trim().replace("classes:", "clases:")).exits_with(2).says("clases").says("--classpath");
    let own_files = project.files("tests");
    run_line(&project, &command.trim().replace("compressed", "tests")).exits_with(2);
    assert_eq!(project.files("tests"), own_files);

    let jdk = xtask::tools::jdk(8).unwrap();
    let without_maven = project.with_env("PATH", jdk.join("bin")).with_env("JAVA_HOME", jdk);
    run_line(&without_maven, command.trim()).exits_with(2).says("needs JaCoCo").says("Install Maven");
}

#[cfg(unix)]
#[test]
fn the_wrapper_is_used_unless_it_cannot_start() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::empty();
    project.write("pom.xml", Pom::junit4()).write("mvnw", "#!/bin/sh\necho used > wrapper.log\nexec mvn \"$@\"\n");
    std::fs::set_permissions(project.path("mvnw"), PermissionsExt::from_mode(0o755)).unwrap();
    project.cu2pt(&["compress"]).succeeds().does_not_say("warning");
    assert_eq!(project.read("wrapper.log"), "used\n");

    project.write("mvnw", "#!/bin/sh\necho cannot download\nexit 1\n");
    project.cu2pt(&["compress"]).succeeds().says("mvnw does not start, so the installed Maven is used");
}

#[test]
fn bad_input_names_the_cause_and_the_next_step() {
    let project = Project::empty();
    project.cu2pt(&["compress"]).exits_with(2).says("has no pom.xml").says("--tests DIR");
    project.cu2pt(&["compress", "missing"]).exits_with(2).says("missing is not a folder");
    project.cu2pt(&["compress", "--style", "terse"]).exits_with(2).says("possible values");
    project.cu2pt(&["compress", "--reruns", "0"]).exits_with(2).says("--reruns");
    let error = &project.cu2pt(&["check", "--json"]).exits_with(2).json()["error"];
    assert!(error["nextStep"].as_str().unwrap().starts_with("Name the project's folder"));
    project.cu2pt(&["compress", "--skip"]).succeeds();
    assert!(project.files("").is_empty());

    project.write_maven_sample("", Pom::junit4()).edit(GENERATED, "withTax(300)", "withTax(300, 1)");
    project.cu2pt(&["compress"]).exits_with(2).says("RegressionTest0.java").says("cannot be applied to given types");
    project.cu2pt(&["compress", "--inputs", "typo"]).exits_with(2).says("No module has the folder typo");
    assert!(!project.path(OUTPUT).exists());

    let nowhere = project.path(MAIN).parent().map(Path::to_owned).unwrap();
    let project = project.with_env("JAVA_HOME", &nowhere);
    project.cu2pt(&["compress"]).exits_with(2).says("JAVA_HOME does not point to a JDK").says("Install a JDK");
    let project = project.with_env("JAVA_HOME", "").with_env("PATH", nowhere);
    project.cu2pt(&["compress"]).exits_with(2).says("No JDK was found").says("Install a JDK");
}
