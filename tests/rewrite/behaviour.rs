//! The first promise, on random tests and random bugs: a rewrite fails where its original does, and else makes the
//! same calls with the same objects in the same order.

use std::collections::HashMap;

use crate::bodies;
use crate::harness::{Case, id};
use cu2pt::model::Style;
use cu2pt::rewrite::{Form, Restriction, Rewrite};
use itertools::Itertools;

const TESTS: usize = 600;
const WORLDS: usize = 24;

/// What each test did in each world.
fn observe(case: &Case) -> HashMap<String, Vec<String>> {
    let printed = case.run(&["probe.Worlds", &WORLDS.to_string(), "made.RegressionTest"]);
    let lines = printed.lines().map(|line| line.split_once('\t').unwrap());
    lines.map(|(test, result)| (test.to_owned(), result.to_owned())).into_group_map()
}

/// The tests whose rewrite behaves otherwise.
fn differing(case: &Case, before: &HashMap<String, Vec<String>>, rewrite: &Rewrite) -> Vec<String> {
    let after = observe(&case.applied(rewrite));
    assert_eq!(after.len(), before.len());
    let suite = case.suite();
    let pairs = suite.tests().iter().zip_eq(&rewrite.placements).filter_map(|(test, placement)| {
        let now = format!("{}{}", placement.id, placement.row.map(|row| format!("[{row}")).unwrap_or_default());
        let (old, new) = before[&test.id.to_string()].iter().zip_eq(&after[&now]).find(|(old, new)| old != new)?;
        Some(format!("{}\n{old}\n{new}\nin {now}", &case.files[test.file].text[test.span.clone()]))
    });
    pairs.collect()
}

fn check(seed: u64) {
    let bodies = bodies::random(seed, TESTS);
    let mut case = Case::randoop(&[&bodies[..TESTS / 2], &bodies[TESTS / 2..]]);
    let before = observe(&case);
    let failures = |world: usize| before.values().filter(|results| results[world].ends_with("\tfailed")).count();
    assert!(failures(0) < TESTS / 10 && (1..WORLDS).map(failures).sum::<usize>() > TESTS, "the sample is too dull");

    case.evidence.restrictions.extend((1..30).map(|test| (id(0, test), Restriction::InPlace)));
    for style in [Style::Auto, Style::Parameterized] {
        case.settings.style = style;
        let rewrite = case.rewrite();
        assert!(rewrite.placements.iter().all(|placement| placement.group.is_some()), "each test must be understood");
        assert!(rewrite.groups.iter().any(|group| group.form == Form::Calls));
        let differing = differing(&case, &before, &rewrite);
        assert!(differing.is_empty(), "seed {seed}, {} tests differ:\n{}", differing.len(), differing[0]);
    }
}

#[test]
fn random_tests_catch_the_same_random_bugs() {
    (1..=2).for_each(check);
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn many_more_random_tests_catch_the_same_random_bugs() {
    (3..=20).for_each(check);
}

#[test]
fn a_weakened_check_would_be_noticed() {
    let case = Case::randoop(&[&bodies::random(1, 60)]);
    let mut rewrite = case.rewrite();
    for text in rewrite.files.iter_mut().flat_map(|file| &mut file.text) {
        *text = text.replace("assertNotNull(", "java.util.Objects.isNull(");
    }
    assert!(!differing(&case, &observe(&case), &rewrite).is_empty());
}
