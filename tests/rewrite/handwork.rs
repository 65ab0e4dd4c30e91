//! A person's work in a generated class, and suites that select classes by name.

use crate::harness::{Case, numbers, randoop_class};
use cu2pt::rewrite::Suite;

const OWN_TEST: &str = "    @Test\n    public void refusesZero() {\n        probe.World.take(0);\n    }\n";

fn with_member(class: &str, member: &str) -> String {
    format!("{}{member}}}\n", class.trim_end().strip_suffix('}').unwrap())
}

#[test]
fn a_test_or_an_edit_by_a_person_shows() {
    let shows = |text: &str| Suite::shows_handwork(&Case::of(&[("made/RegressionTest0.java", text)]).files[0]);
    let class = randoop_class("RegressionTest0", &numbers(0..3));
    assert!(!shows(&class));
    assert!(shows(&with_member(&class, OWN_TEST)));
    assert!(shows(&with_member(&class, "int helper() { return 1; }")));
    for edit in ["// See the manual.\n", "for (;;) {}"] {
        assert!(shows(&class.replacen("if (debug)", &format!("{edit} if (debug)"), 1)), "{edit}");
    }
    assert!(shows(&class.replacen("@Test", "@Ignore @Test", 1)));
    let evosuite = include_str!("../e2e/fixtures/evosuite/src/test/java/parking/Tariff_ESTest.java");
    assert!(!shows(evosuite) && shows(&with_member(evosuite, OWN_TEST)));
}

#[test]
fn a_persons_test_stays_in_its_generated_class() {
    let mut case = Case::randoop(&[&numbers(0..30), &numbers(30..60)]);
    case.files[1].text = with_member(&case.files[1].text, OWN_TEST).into();
    let applied = case.applied(&case.rewrite());
    assert!(applied.files.iter().any(|it| it.path == case.files[1].path && it.text.contains(OWN_TEST)));
    assert!(applied.run(&["org.junit.runner.JUnitCore", "made.RegressionTest"]).contains("OK (61 tests)"));
}

#[test]
fn tests_that_a_platform_suite_selects_keep_their_class_and_name() {
    let stays = |selector: &str| {
        let mut case = Case::randoop(&[&numbers(0..30)]);
        case.files
            .extend(Case::of(&[("all/All.java", &format!("package all; @Suite {selector} class All {{}}"))]).files);
        case.suite().tests().iter().zip(case.rewrite().placements).all(|(test, now)| test.id == now.id)
    };
    for selector in [
        "@SelectClasses(made.RegressionTest0.class)",
        "@SelectClasses(names = \"made.RegressionTest0\")",
        "@SelectMethod(\"made.RegressionTest0#test0001\")",
        "@SelectPackages({\"other\", \"made\"})",
        "@SelectPackages(Packages.MADE)",
        "@SelectModules(\"shop\")",
    ] {
        assert!(stays(selector), "{selector}");
    }
    assert!(!stays("@SelectPackages(\"other\")") && !stays("@SelectClasses(other.ShopTest.class)"));
}
