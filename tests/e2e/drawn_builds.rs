//! Builds with settings drawn by chance. Each must run the same tests to the same end with cu2pt as without.

use fastrand::Rng;
use itertools::Itertools;
use xtask::randoop;

use crate::support::{Pom, Project};
use crate::{gradle_plugin, maven_plugin};

const CLASSES: usize = 3;
const TESTS_PER_CLASS: usize = 8;
const TWO_FORKS_RUN_EACH_CLASS: u64 = 9;

/// A draw takes one of each row. An empty one stands for the default.
const SUREFIRE: &[&[&str]] = &[
    &["", "<forkCount>2</forkCount>", "<reuseForks>false</reuseForks>", "<forkCount>0</forkCount>"],
    &["", "<runOrder>reversealphabetical</runOrder>", "<runOrder>random</runOrder>"],
    &[
        "",
        "<parallel>classes</parallel><threadCount>2</threadCount>",
        "<parallel>methods</parallel><useUnlimitedThreads>true</useUnlimitedThreads>",
        "<parallel>all</parallel><threadCount>3</threadCount><perCoreThreadCount>false</perCoreThreadCount>",
    ],
    &[
        "",
        "<includes><include>**/*Test*.java</include></includes>",
        "<includes><include>**/RegressionTest?, PricesTest</include></includes>",
        "<includes><include>%regex[.*Test[01].*]</include></includes>",
        "<includes><include>**/*Test*</include></includes><excludes><exclude>**/*nTest, *Test1</exclude></excludes>",
    ],
    &["", "<excludedGroups>shop.Slow</excludedGroups>"],
    &["", "<argLine>-Duser.language=tr</argLine>", "<useSystemClassLoader>false</useSystemClassLoader>"],
    &["", "<rerunFailingTestsCount>1</rerunFailingTestsCount>", "<reportNameSuffix>unit</reportNameSuffix>"],
];
const MAVEN_COMPILER: &[&[&str]] = &[
    &["", "<compilerArgs><arg>-Xlint:all,-options</arg><arg>-Werror</arg></compilerArgs>"],
    &["", "<showWarnings>false</showWarnings>", "<useIncrementalCompilation>false</useIncrementalCompilation>"],
];
const SUREFIRE_VERSIONS: &[&str] = &["2.22.2", "3.2.5", "3.5.2", "3.6.1"];
const FRAMEWORKS: &[&str] =
    &["junit:junit:4.12", "junit:junit:4.13.2", "org.junit.vintage:junit-vintage-engine:5.11.4"];

const GRADLE: &[&[&str]] = &[
    &[
        "",
        "test.useJUnit { excludeCategories 'shop.Slow' }",
        "dependencies { testRuntimeOnly 'org.junit.vintage:junit-vintage-engine:5.11.4',
                                        'org.junit.platform:junit-platform-launcher:1.11.4' }
         test.useJUnitPlatform { excludeTags 'shop.Slow' }",
    ],
    &["", "test.maxParallelForks = 2", "test.forkEvery = 1"],
    &[
        "",
        "test.exclude '**/RegressionTest.class'",
        "test.exclude { it.name in ['RegressionTest.class', 'RegressionTest1.class'] }",
        "test.include '**/RegressionTest.class', '**/PricesTest.class'",
        "test.filter { excludeTestsMatching '*RegressionTest'; excludeTestsMatching '*Test2.test03' }",
    ],
    &["", "test.doFirst { systemProperty 'late', 'yes' }", "test.doLast { println 'done' }"],
    &["", "test.systemProperty 'user.language', 'tr'", "compileTestJava.options.compilerArgs += ['-Xlint', '-Werror']"],
];

#[test]
fn drawn_maven_builds_run_the_same_tests() {
    check_maven([0, 1, TWO_FORKS_RUN_EACH_CLASS]);
}

#[test]
fn drawn_gradle_builds_run_the_same_tests() {
    check_gradle(0..1);
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn many_drawn_maven_builds_run_the_same_tests() {
    check_maven((2..30).filter(|&seed| seed != TWO_FORKS_RUN_EACH_CLASS));
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn many_drawn_gradle_builds_run_the_same_tests() {
    check_gradle(1..16);
}

fn check_maven(seeds: impl IntoIterator<Item = u64>) {
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let pom = Pom::named("sample")
            .dependency(rng.choice(FRAMEWORKS).unwrap())
            .surefire_version(rng.choice(SUREFIRE_VERSIONS).unwrap())
            .surefire(&draw(rng, SUREFIRE))
            .compiler(&draw(rng, MAVEN_COMPILER));
        println!("Seed {seed}:\n{pom}");
        let project = sample(Project::empty());
        let build = |pom: &Pom| {
            let (counts, calls) = (project.write("pom.xml", pom).maven_test().counts(), take_calls(&project));
            // Two forks that run one class overwrite each other's report. The calls still show each run.
            let is_racy =
                pom.to_string().contains("<forkCount>2") && calls.iter().filter(|it| *it == "200").count() > 1;
            (counts.map(|count| if is_racy { count.min(1) } else { count }), calls)
        };
        let before = build(&pom);
        let strict = pom.clone().property("cu2pt.strict", "true").property("cu2pt.reruns", "2");
        assert_eq!(build(&maven_plugin::automatic(strict)), before, "in the automatic phase");
        assert!(project.path(maven_plugin::OUTPUT).exists(), "an ordinary build is compressed");
        apply(project.write("pom.xml", &pom));
        assert_eq!(build(&pom), before, "after apply");
    }
}

fn check_gradle(seeds: impl IntoIterator<Item = u64>) {
    for seed in seeds {
        let settings = draw(&mut Rng::with_seed(seed), GRADLE) + "\ntest.ignoreFailures = true";
        println!("Seed {seed}:\n{settings}");
        let project = sample(gradle_plugin::automatic_sample("build.gradle"));
        project.write("build.gradle", project.read("build.gradle") + &settings);
        let build = |option: &str| {
            project.gradle(&["cleanTest", "test", "-Pcu2pt.reruns=2", option]).succeeds();
            (project.results(gradle_plugin::RESULTS).counts(), take_calls(&project))
        };
        let before = build("-Pcu2pt.skip");
        assert_eq!(build("-Pcu2pt.strict"), before, "in the automatic phase");
        apply(&project);
        assert_eq!(build("-Pcu2pt.skip"), before, "after apply");
    }
}

fn draw(rng: &mut Rng, rows: &[&[&str]]) -> String {
    rows.iter().map(|row| rng.choice(*row).unwrap()).join("\n")
}

/// Each test passes a number of its own, which a run of the build notes. One fails, and one has a category.
fn sample(project: Project) -> Project {
    project.write_sample("").write("src/test/java/shop/Slow.java", "package shop; public interface Slow {}");
    project.write("src/test/java/shop/RegressionTest.java", randoop::suite("shop", CLASSES));
    for class in 0..CLASSES {
        let numbers = (1..=TESTS_PER_CLASS).map(|test| (class * TESTS_PER_CLASS + test + 1) as i32);
        let body = |n| randoop::checked(&format!("shop.Prices.withTax({n}00)"), if n == 5 { 0 } else { n * 120 });
        let name = format!("RegressionTest{class}");
        project.write(&format!("src/test/java/shop/{name}.java"), randoop::class("shop", &name, 2, numbers.map(body)));
    }
    let category = "@org.junit.experimental.categories.Category(Slow.class) public void test07";
    project.edit("src/test/java/shop/RegressionTest0.java", "public void test07", category);
    project.note_calls_in_build();
    project
}

fn apply(project: &Project) {
    let size = || project.files("src/test").values().map(String::len).sum::<usize>();
    let before = size();
    project.cu2pt(&["apply", "--reruns", "2"]).succeeds().says("Your own build").does_not_say("rolled back");
    assert!(size() < before, "an ordinary build is compressed");
    take_calls(project);
}

fn take_calls(project: &Project) -> Vec<String> {
    let calls = project.take_notes();
    assert!(calls.len() >= TESTS_PER_CLASS, "{calls:?}");
    calls
}
