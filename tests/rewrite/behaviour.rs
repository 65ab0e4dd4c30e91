//! The first promise, on random tests and random bugs: a rewrite fails where its original does, and else makes the
//! same calls with the same objects in the same order.

use std::collections::HashMap;

use crate::bodies;
use crate::harness::{Case, JUPITER, id};
use cu2pt::model::{Scope, Style};
use cu2pt::rewrite::{Form, Restriction, Rewrite};
use itertools::Itertools;

const TESTS: usize = 600;
const WORLDS: usize = 24;
const STYLES: [(Style, Form); 5] = [
    (Style::Auto, Form::Calls),
    (Style::Parameterized, Form::Parameterized),
    (Style::Jupiter, Form::Jupiter),
    (Style::Calls, Form::Calls),
    (Style::Theories, Form::Theories),
];

/// What each test did, by its name and the world.
type Observations = HashMap<(String, usize), String>;

fn observe(case: &Case) -> Observations {
    let mut case = case.applied(&Rewrite::default());
    case.junit.extend(JUPITER.iter().cloned());
    let theory = regex::Regex::new(r"\(Object\[\] row\)[^{]*\{").unwrap();
    for file in &mut case.files {
        file.text = theory.replace_all(&file.text, "$0 probe.Worlds.nextRow();").into();
    }
    let classes = case.files.iter().filter_map(|file| file.path.strip_suffix("Test.java"));
    let arguments = classes.map(|class| class.replace('/', ".") + "Test");
    // A person's strings may come from a `@CsvSource`, which makes equal ones.
    let strings = format!("-DstringsByValue={}", case.settings.scope == Scope::All);
    let command = [strings, "probe.Worlds".to_owned(), WORLDS.to_string()].into_iter().chain(arguments).collect_vec();
    let printed = case.run(&command.iter().map(String::as_str).collect_vec());
    let observation = |line: &str| {
        let (test, world, result) = line.splitn(3, '\t').collect_tuple().unwrap();
        ((test.to_owned(), world.parse().unwrap()), result.to_owned())
    };
    let observations: Observations = printed.lines().map(observation).collect();
    assert_eq!(observations.len(), printed.lines().count(), "a test ran twice");
    observations
}

/// The tests whose rewrite behaves otherwise.
fn differing(case: &Case, before: &Observations, rewrite: &Rewrite) -> Vec<String> {
    let after = observe(&case.applied(rewrite));
    assert!(after.len() <= before.len());
    let suite = case.suite();
    let result = |test: usize, world| &before[&(suite.tests()[test].id.to_string(), world)];
    let pairs =
        suite.tests().iter().zip_eq(&rewrite.placements).enumerate().filter_map(|(index, (test, placement))| {
            let theory =
                placement.group.map(|group| &rewrite.groups[group]).filter(|group| group.form == Form::Theories);
            let earlier = theory.map(|theory| theory.tests.iter().take_while(|other| **other != index).collect_vec());
            let row = placement.row.or(earlier.as_ref().map(Vec::len));
            let now = format!("{}{}", placement.id, row.map(|row| format!("[{row}")).unwrap_or_default());
            // A theory stops at its first failing row.
            let is_reached = |world: &usize| earlier.iter().flatten().all(|other| result(**other, *world) != "failed");
            let results = |world| (Some(result(index, world)), after.get(&(now.clone(), world)));
            let (old, new) = (0..WORLDS).filter(is_reached).map(results).find(|(old, new)| old != new)?;
            Some(format!("{}\n{old:?}\n{new:?}\nin {now}", &case.files[test.file].text[test.span.clone()]))
        });
    pairs.collect()
}

fn check(mut case: Case, styles: &[(Style, Form)]) {
    let before = observe(&case);
    let failures =
        |bugs: bool| before.iter().filter(|((_, world), it)| (*world > 0) == bugs && *it == "failed").count();
    assert!(failures(false) < TESTS / 10 && failures(true) > TESTS, "the sample is too dull");
    case.junit.extend(JUPITER.iter().cloned());
    for &(style, form) in styles {
        case.settings.style = style;
        let rewrite = case.rewrite();
        let is_generated = case.settings.scope == Scope::Generated;
        assert!(!is_generated || rewrite.placements.iter().all(|it| it.group.is_some()), "a test is not understood");
        assert!(rewrite.groups.iter().any(|group| group.form == form), "{style:?} gives no {form:?}");
        let differing = differing(&case, &before, &rewrite);
        assert!(differing.is_empty(), "{style:?}: {} tests differ:\n{}", differing.len(), differing[0]);
    }
}

fn generated(seed: u64) -> Case {
    let bodies = bodies::random(seed, TESTS);
    let mut case = Case::randoop(&[&bodies[..TESTS / 2], &bodies[TESTS / 2..]]);
    case.evidence.restrictions.extend((1..30).map(|test| (id(0, test), Restriction::InPlace)));
    case
}

/// The same bodies, as a person's tests. A style that the framework lacks gives way to the one that it has.
fn hand_written(seed: u64, is_jupiter: bool) -> (Case, [(Style, Form); 5]) {
    let message = regex::Regex::new(r#"\("'" \+ .* \+ "'", "#).unwrap();
    let test = |(number, body): (usize, &String)| {
        let body = message.replace_all(body, "(").replace("org.junit.Assert.", "").replace('\n', "\n        ");
        format!("\n    @Test\n    public void case{number}() {{\n        {body}\n    }}\n")
    };
    let (package, assertions) =
        if is_jupiter { ("org.junit.jupiter.api", "Assertions") } else { ("org.junit", "Assert") };
    let class = format!(
        "package made;\n\nimport static {package}.{assertions}.*;\n\nimport {package}.Test;\n\npublic class WorldTest {{\n{}}}\n",
        bodies::random(seed, TESTS).iter().enumerate().map(test).join("")
    );
    let mut case = Case::of(&[("made/WorldTest.java", &class)]);
    case.settings.scope = Scope::All;
    let form = |style| match (style, is_jupiter) {
        (Style::Auto | Style::Jupiter, true) => Form::Jupiter,
        (Style::Parameterized | Style::Theories | Style::Jupiter, false) => Form::Parameterized,
        _ => Form::Calls,
    };
    (case, STYLES.map(|(style, _)| (style, form(style))))
}

#[test]
fn random_generated_tests_catch_the_same_random_bugs_in_every_style() {
    check(generated(1), &STYLES);
    check(generated(2), &STYLES[..1]);
}

#[test]
fn random_tests_by_people_catch_the_same_random_bugs_in_every_form() {
    let (jupiter, styles) = hand_written(1, true);
    check(jupiter, &styles[2..4]);
    let (junit4, styles) = hand_written(1, false);
    check(junit4, &styles[..2]);
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn many_more_random_tests_catch_the_same_random_bugs() {
    for seed in 3..=12 {
        check(generated(seed), &STYLES);
        for (case, styles) in [true, false].map(|is_jupiter| hand_written(seed, is_jupiter)) {
            check(case, &styles);
        }
    }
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
