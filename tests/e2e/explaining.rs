//! `explain` and the page on real rewrites: the lines that builds print for a failure, and the commands to rerun it.

use std::fs;

use crate::gradle_plugin::RESULTS;
use crate::support::sample::GENERATED_TESTS;
use crate::support::{Outcome, Pom, Project, Run};

const JUPITER: &str = "org.junit.jupiter:junit-jupiter:5.11.4";
const VINTAGE: &str = "org.junit.vintage:junit-vintage-engine:5.11.4";
const GRADLE: &str = "plugins { id 'java' }\nrepositories { mavenCentral() }\n";

#[test]
fn a_failing_row_of_junit4_leads_to_its_original() {
    let mut failure = Failure::after_apply("parameterized", Pom::junit4());
    failure.in_surefire_3(GENERATED_TESTS - 1);
    failure.in_surefire_2();
    failure.in_gradle("dependencies { testImplementation 'junit:junit:4.13.2' }");
    failure.assert_each_name_leads_to_the_original();
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn a_failing_row_of_jupiter_leads_to_its_original() {
    let includes = "<includes><include>**/*Test*.java</include><include>**/*Cases.java</include></includes>";
    let pom = Pom::junit4().dependency(JUPITER).dependency(VINTAGE).surefire(includes);
    let mut failure = Failure::after_apply("jupiter", pom);
    failure.in_surefire_3(GENERATED_TESTS - 1);
    failure.in_surefire_2();
    failure.in_gradle(&format!(
        "dependencies {{ testImplementation '{JUPITER}', '{VINTAGE}', 'org.junit.platform:junit-platform-launcher' }}
         test {{ useJUnitPlatform() }}"
    ));
    failure.assert_each_name_leads_to_the_original();
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn a_failing_method_leads_to_its_original() {
    let mut failure = Failure::after_apply("calls", Pom::junit4());
    failure.in_surefire_3(1);
    failure.assert_each_name_leads_to_the_original();
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn a_failing_row_of_a_theory_leads_to_its_original() {
    let mut failure = Failure::after_apply("theories", Pom::junit4());
    let build = failure.project.maven(&rerun_arguments(&failure.answer, "mvn")).exits_with(1);
    failure.add_lines(&build, "<from rows[");
    failure.assert_each_name_leads_to_the_original();
}

/// The sample after `apply` and a clean, with a bug that fails what was `test07`.
struct Failure {
    project: Project,
    answer: Run,
    /// What builds have called the failing test.
    names: Vec<String>,
}

impl Failure {
    fn after_apply(style: &str, pom: Pom) -> Self {
        let project = Project::empty().with_gradle();
        project.write_maven_sample("", pom);
        if style == "jupiter" {
            project.remove("src/test/java/shop/RegressionTest.java");
        }
        project.cu2pt(&["apply", "--style", style]).succeeds();
        fs::create_dir_all(project.beside("pages")).unwrap();
        fs::rename(project.path("target/cu2pt"), project.beside("pages/applied")).unwrap();
        project.remove("target");
        let answer = project.cu2pt(&["explain", "test07"]).succeeds().says("int int1 = shop.Prices.withTax(700);");
        project.add_to_main("if (net == 700) return 0;");
        Self { project, answer, names: Vec::new() }
    }

    fn in_surefire_3(&mut self, rerun_tests: usize) {
        let build = self.project.maven(&rerun_arguments(&self.answer, "mvn")).exits_with(1);
        self.add_lines(&build, "<<< FAILURE!");
        assert_eq!(self.add_results("target/surefire-reports"), [rerun_tests - 1, 1, 0]);
    }

    fn in_surefire_2(&mut self) {
        let build = self.project.edit("pom.xml", "3.5.2", "2.22.2").maven(&["test"]).exits_with(1);
        self.add_lines(&build, "<<< FAILURE!");
        self.add_results("target/surefire-reports");
    }

    fn in_gradle(&mut self, script: &str) {
        let build = self.project.write("build.gradle", GRADLE.to_owned() + script).gradle(&["test"]).exits_with(1);
        self.add_lines(&build, " FAILED");
        self.add_results(RESULTS);
    }

    #[track_caller]
    fn add_lines(&mut self, build: &Run, mark: &str) {
        let is_total = |line: &str| ["Tests run", "> Task", "BUILD"].iter().any(|word| line.contains(word));
        let lines = Vec::from_iter(build.stdout.lines().filter(|line| line.contains(mark) && !is_total(line)));
        assert!(!lines.is_empty(), "{}", build.stdout);
        self.names.extend(lines.into_iter().map(str::to_owned));
    }

    fn add_results(&mut self, folder: &str) -> [usize; 3] {
        let results = self.project.results(folder);
        self.names.push(results.named(Outcome::Failed)[0].to_owned());
        results.counts()
    }

    fn assert_each_name_leads_to_the_original(&self) {
        for name in &self.names {
            assert_eq!(self.project.cu2pt(&["explain", name]).succeeds().stdout, self.answer.stdout, "{name}");
        }
        fs::write(self.project.beside("pages/applied/lines.json"), serde_json::json!(self.names).to_string()).unwrap();
        xtask::page::test("builds.test.js", &self.project.beside("pages")).unwrap();
    }
}

#[track_caller]
pub fn rerun_arguments<'a>(answer: &'a Run, program: &str) -> Vec<&'a str> {
    let line = answer.stdout.lines().find_map(|line| line.strip_prefix("Rerun")).unwrap();
    line.trim().strip_prefix(program).unwrap().split_whitespace().map(|word| word.trim_matches('\'')).collect()
}
