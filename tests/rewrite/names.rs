//! Names of tests, columns and locals, in each mode.

use crate::bodies;
use crate::harness::{Case, checked, id, numbers, throwing};
use cu2pt::model::{Names, Style};
use cu2pt::rewrite::{Goal, Restriction};
use expect_test::expect;
use itertools::Itertools;

/// Tests that are no clones, each with these goals and gains.
fn natic_names(goals: &[&[(&str, u32)]]) -> Vec<String> {
    let body = |index: usize| format!("probe.World.take({});", ["1", "1L", "1.0", "\"a\""][index]);
    let mut case = Case::randoop(&[&(0..goals.len()).map(body).collect_vec()]);
    case.settings.names = Names::Natic;
    for (goals, test) in goals.iter().zip(1..) {
        let goal = |&(method, gain): &(&str, u32)| Goal { class: "a.Document".into(), method: method.into(), gain };
        case.evidence.goals.insert(id(0, test), goals.iter().map(goal).collect());
    }
    case.names()
}

#[test]
fn natic_gives_the_names_of_the_papers_table() {
    let goals: [&[_]; 3] =
        [&[("outputSettings", 3), ("hasText", 2)], &[("clone", 5), ("doClone", 4)], &[("documentType", 1)]];
    assert_eq!(natic_names(&goals), ["testOutputSettingsAndHasText", "testCloneAndDoClone", "testDocumentType"]);
}

#[test]
fn natic_prefers_own_goals_then_the_largest_gains_and_numbers_last() {
    let shared = [("parse", 9), ("read", 1), ("emit", 5), ("<clinit>", 20)];
    let names = natic_names(&[&[("parse", 9), ("title", 1)], &shared, &shared]);
    assert_eq!(names, ["testTitle", "testParseAndEmit", "testParseAndEmit2"]);
}

#[test]
fn a_condition_is_named_only_if_every_row_meets_it() {
    let name = |values: &[i32]| {
        let refusal = |n: &i32| throwing(&format!("probe.World.refuse({n});"), "java.lang.IllegalArgumentException");
        let mut case = Case::randoop(&[&values.iter().map(refusal).collect_vec()]);
        case.settings.style = Style::Parameterized;
        case.names().into_iter().all_equal_value().unwrap()
    };
    assert_eq!(name(&[-1, -7, -100]), "refuseThrowsForNegativeN");
    assert_eq!(name(&[-1, -7, 0]), "refuseThrows");
}

#[test]
fn an_argument_is_named_as_the_cause_only_if_it_is_the_only_suspect() {
    let name = |arguments: &str| {
        let call = throwing(&format!("probe.World.pair({arguments});"), "java.lang.NullPointerException");
        Case::randoop(&[&[format!("probe.World.flag(true);\n{call}")]]).names().remove(0)
    };
    assert_eq!(name("1, null"), "pairThrowsForNullRight");
    assert_eq!(name("null, null"), "pairThrowsWithNullLeft");
}

#[test]
fn a_name_speaks_of_no_check_that_moved_into_a_helper() {
    let start = format!(
        "probe.World world0 = new probe.World(1);\nworld0.add(2);\nworld0.add(1);\n{}",
        checked("world0.getCount()", 4)
    );
    let ends = ["world0.self();", "probe.World.take(world0);", "world0.equals(null);", "world0.hashCode();"];
    let case = Case::randoop(&[&ends.map(|end| format!("{start}\n{end}"))]);
    assert_eq!(case.text().matches("getCount()").count(), 1);
    assert!(case.names().iter().all(|name| !name.starts_with("getCount")), "{:?}", case.names());
}

#[test]
fn names_say_the_call_the_outcome_and_what_came_before() {
    let world = "probe.World world0 = new probe.World(1);\n";
    let bodies = [
        format!("{world}world0.add(2);\n{}", checked("world0.getCount()", 3)),
        "java.lang.String str0 = probe.World.text(null);\norg.junit.Assert.assertNull(str0);".to_owned(),
        "boolean boolean0 = probe.World.flag(true);\norg.junit.Assert.assertTrue(boolean0 == true);".to_owned(),
        format!("{world}world0.add(-1);"),
        throwing("java.util.Collections.emptyList();\nprobe.World.refuse(0);", "java.lang.IllegalArgumentException"),
    ];
    expect![[r#"
        [
            "getCountReturnsThreeAfterAdd",
            "textIsNullForNullText",
            "flagIsTrue",
            "addSucceedsForNegativeAmount",
            "refuseThrowsWithZeroN",
        ]
    "#]]
    .assert_debug_eq(&Case::randoop(&[&bodies]).names());
}

#[test]
fn columns_take_the_names_of_parameters_and_a_comment_gives_the_gain() {
    let sum = |n| {
        format!(
            "probe.World world0 = new probe.World({n});\nworld0.add({});\n{}",
            n * n,
            checked("world0.getCount()", n + n * n)
        )
    };
    let mut case = Case::randoop(&[&(2..40).map(sum).collect_vec()]);
    let goal = Goal { class: "probe.Ledger".into(), method: "carry".into(), gain: 1 };
    case.evidence.goals.extend((1..39).map(|test| (id(0, test), [goal.clone()].into())));
    assert_eq!(case.rewrite().groups[0].columns, ["start", "amount", "expected"]);
    assert!(case.text().contains("// Adds coverage in Ledger.carry.") && case.text().contains("World world = "));
}

#[test]
fn no_generated_name_is_left_and_one_more_test_renames_few_others() {
    let bodies = bodies::random(5, 201);
    let case = Case::randoop(&[&bodies[..200]]);
    assert_eq!(regex::Regex::new(r"\b(test|obj)\d").unwrap().find(&case.text()), None);
    assert_eq!(case.text(), case.text());
    let (before, after) = (case.names(), Case::randoop(&[&bodies]).names());
    assert!(before.iter().zip(&after).filter(|(old, new)| old != new).count() <= 6);
}

#[test]
fn keep_changes_no_name_and_neither_does_a_test_that_must_stay_in_place() {
    let mut case = Case::randoop(&[&numbers(0..30)]);
    let originals = (1..=30).map(|test| id(0, test).method).collect_vec();
    case.evidence.restrictions.insert(id(0, 2), Restriction::InPlace);
    assert_eq!(case.names().iter().filter(|name| originals.contains(name)).collect_vec(), ["test0002"]);
    case.settings.names = Names::Keep;
    assert_eq!(case.names(), originals);
}
