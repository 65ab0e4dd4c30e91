//! What a build forbids, a rewrite does not do.

use crate::harness::{Case, JUPITER, id, numbers};
use cu2pt::model::Style;
use cu2pt::rewrite::{Form, Restriction};
use itertools::Itertools;

fn two_classes(style: Style) -> Case {
    let mut case = Case::randoop(&[&numbers(0..30), &numbers(30..60)]);
    case.junit.extend(JUPITER.iter().cloned());
    case.settings.style = style;
    case
}

#[track_caller]
fn assert_all_stay_in_their_classes(case: &Case) {
    let rewrite = case.rewrite();
    for (test, placement) in case.suite().tests().iter().zip(&rewrite.placements) {
        assert_eq!(placement.id.class.split('$').next(), Some(&*test.id.class));
    }
    assert!(rewrite.files.iter().all(|file| file.text.is_some()));
}

#[test]
fn without_tables_every_style_gives_way_to_calls() {
    for style in [Style::Auto, Style::Parameterized, Style::Theories, Style::Jupiter] {
        let mut case = two_classes(style);
        case.build.no_tables = true;
        assert!(case.rewrite().groups.iter().all(|group| matches!(group.form, Form::Calls | Form::Single)));
        assert!(!case.text().contains("Enclosed") && !case.text().contains("jupiter"));
    }
}

#[test]
fn a_class_that_others_may_name_keeps_its_tests() {
    for style in [Style::Auto, Style::Jupiter] {
        let mut case = two_classes(style);
        case.build.kept_classes = vec!["made.RegressionTest0", "made.RegressionTest1"];
        assert_all_stay_in_their_classes(&case);
    }
    let mut case = two_classes(Style::Jupiter);
    case.build.kept_classes = vec!["made.RegressionTest"];
    assert!(!case.text().contains("jupiter"));
}

#[test]
fn no_test_joins_one_that_must_keep_its_place() {
    let mut case = two_classes(Style::Auto);
    case.build.no_new_classes = true;
    case.evidence.restrictions.extend([0, 1].map(|class| (id(class, 1), Restriction::InPlace)));
    assert_all_stay_in_their_classes(&case);
}

#[test]
fn a_library_that_the_build_does_not_declare_counts_as_absent() {
    let mut case = two_classes(Style::Jupiter);
    assert!(case.text().contains("@ParameterizedTest"));
    case.build.unusable = vec!["org.junit.jupiter.params.ParameterizedTest"];
    assert!(!case.text().contains("jupiter"));
}

#[test]
fn junit_4_11_gets_calls() {
    let body = |n| format!("probe.World.take({n});\nprobe.World.take({n}L);\nprobe.World.take(\"{n}\");");
    let mut case = Case::randoop(&[&(0..30).map(body).collect_vec()]);
    case.junit = xtask::java::jars("junit:junit:4.11").unwrap();
    let rewrite = case.rewrite();
    assert_eq!(rewrite.groups.iter().map(|group| group.form).collect_vec(), [Form::Calls]);
    let printed = case.applied(&rewrite).run(&["org.junit.runner.JUnitCore", "made.RegressionTest"]);
    assert!(printed.contains("OK (30 tests)"), "{printed}");
}
