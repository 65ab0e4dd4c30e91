//! What a generator's classes repeat is written once for their package.

use crate::harness::{Case, checked};
use itertools::Itertools;

/// The text of each file, after checking that the suite passes.
fn files(case: &Case, tests: usize) -> Vec<(String, String)> {
    let rewrite = case.rewrite();
    let printed = case.applied(&rewrite).run(&["org.junit.runner.JUnitCore", "made.RegressionTest"]);
    assert!(printed.contains(&format!("OK ({tests} test")), "{printed}");
    rewrite.files.into_iter().filter_map(|file| Some((file.path, file.text?))).collect()
}

fn holders<'a>(files: &'a [(String, String)], code: &str) -> Vec<&'a str> {
    files.iter().filter(|(_, text)| text.contains(code)).map(|(path, _)| &**path).collect()
}

/// No two are clones.
fn endings() -> Vec<String> {
    let methods = ["sin", "cos", "tan", "exp", "log", "sqrt", "cbrt", "rint", "ceil", "floor", "asin", "acos"];
    methods.iter().map(|method| format!("java.lang.Math.{method}(0.5);")).collect()
}

#[test]
fn a_loop_that_many_tests_have_takes_its_values_as_arguments() {
    let body = |(n, ending): (usize, String)| {
        let calls = (0..4 + n % 3).map(|amount| format!("world0.add({amount});\n")).join("");
        format!("probe.World world0 = new probe.World(1);\n{calls}probe.World.take(world0);\n{ending}")
    };
    let files = files(&Case::randoop(&[&endings().into_iter().enumerate().map(body).collect_vec()]), 12);
    let text = files.iter().map(|(_, text)| text).join("");
    assert_eq!(text.matches("for (int amount : amounts)").count(), 1, "{text}");
    assert!(text.contains("int... amounts") && text.contains("(0, 1, 2, 3, 4, 5);"), "{text}");
}

#[test]
fn supporting_classes_and_helpers_stand_once_in_the_class_of_helpers() {
    let copies = (0..5).map(|n| format!("int[] intArray{n} = probe.World.copy(new int[] {{ {n} }});\n")).join("");
    let checks =
        (0..5).map(|n| format!("org.junit.Assert.assertArrayEquals(intArray{n}, new int[] {{ {n} }});\n")).join("");
    let watching = endings().into_iter().map(|ending| format!("{copies}{ending}\n{checks}")).collect_vec();
    let rows = |call: &str| (0..1_100).map(|n| format!("probe.World.{call}(new int[] {{ {n} }});")).collect_vec();
    // More tests than one file holds.
    let case = Case::randoop(&[&[watching, rows("copy"), rows("take")].concat()]);
    let files = files(&case, 2_212);
    assert!(holders(&files, "extends LabelledTable").len() > 1);
    assert_eq!(holders(&files, "class LabelledTable"), ["made/RegressionTestHelpers.java"]);
    assert_eq!(holders(&files, "class WatchedArrays").len(), 1);
    assert_eq!(holders(&files, "arrays.expect(new int[] {3}, World.copy(new int[] {3}));").len(), 1);
}

#[test]
fn short_runs_join_the_table_of_long_ones() {
    let body = |times: usize| {
        let calls = "world0.self();\n".repeat(times);
        format!("probe.World world0 = new probe.World(1);\n{calls}{}", checked("world0.getCount()", 1))
    };
    let rewrite = Case::randoop(&[&(1..12).map(body).collect_vec()]).rewrite();
    assert_eq!(
        rewrite.groups.iter().map(|group| (group.tests.len(), group.columns.join(""))).collect_vec(),
        [(11, "times".into())]
    );
}
