//! The tests that a reported name means. `page.rs` gives the page the same lines.

use std::path::Path;

use cu2pt::model::BuildTool;
use cu2pt::report::Report;

use crate::sample::Sample;

/// Lines in the forms that Surefire 2.12, 2.22 and 3.5 and Gradle 9 print, each with the first test that it means,
/// and how many it means.
pub const LINES: &[(&str, &str, usize)] = &[
    ("test7", "test7", 1),
    ("a.Old0#test7", "test7", 1),
    ("Old1#test7", "", 0),
    ("test7(a.Old1)", "", 0),
    ("Table0", "test0", 40),
    ("", "", 0),
    // JUnit 4 tables. The first and the fifth have one method name, so only the class or the values tell them apart.
    ("works[7: 7, \"v7\"](a.Old0$Table0)  Time elapsed: 0.009 sec  <<< FAILURE!", "test7", 1),
    ("Failed tests:   works[7: 7, \"v7\"](a.Old0$Table0): expected:<1> but was:<2>", "test7", 1),
    ("[ERROR] works[7: 175, \"v175\"]  Time elapsed: 0 s  <<< ERROR!", "test175", 1),
    ("[ERROR] a.Old4$Table4.works[7: 175, \"v175\"] -- Time elapsed: 0 s <<< FAILURE!", "test175", 1),
    ("09:15:02 [\u{1b}[1;31mERROR\u{1b}[m] a.Old4$Table4.works[7] -- Time elapsed: 0 s", "test175", 1),
    ("Suite > Old4 > Old4$Table4 > [7: 175, \"v175\"] > works[7: 175, \"v175\"] FAILED", "test175", 1),
    ("Suite > a.Old0$Table0.works[7: 7, \"v7\"] FAILED\n    java.lang.AssertionError at Old0.java:9", "test7", 1),
    ("works[7]", "test7", 4),
    ("[ERROR]   Old0$Table0.works:9 IllegalState boom [3] x", "test0", 40),
    ("Table0.works[99]", "", 0),
    // A row was added above it since.
    ("a.Old0$Table0.works[8: 7, \"v7\"]", "test7", 1),
    // Values as Java has them, and as reports print them.
    ("works[1: [0, -1], RED, 10, a?b]", "test1", 1),
    ("works[2: \"a.b{c} > [7]\", 2]", "test2", 1),
    ("Old0$Table0 > [2: \"a.b(c) > [7]\", 2] > works[2: \"a.b(c) > [7]\", 2] FAILED", "test2", 1),
    (CUT_SHORT, "test3", 1),
    // Jupiter counts from 1.
    ("[ERROR] a.Old1$Table1.works(int, String)[3] -- Time elapsed: 0.024 s <<< FAILURE!", "test44", 1),
    ("[ERROR] works{int, String}[40]  Time elapsed: 0.016 s  <<< FAILURE!", "test81", 1),
    ("Old1 > Table1 > works(int, String) > works [3] 44, v44 FAILED", "test44", 1),
    ("Old1 > when it is late > works(int[], String) > [3] 44, v44 FAILED", "test44", 1),
    ("a.Old1$Table1#works [3] 44, v44", "test44", 1),
    ("Table1 > works(String, int) > test44 FAILED", "test44", 1),
    ("Fines of a library > works(String, int) > a late (very) book FAILED", "test45", 1),
    ("a.Old1$Table1#a late (very) book", "test45", 1),
    // A theory's row shows only in its failure.
    ("[ERROR]   Old2$Table2.works works(\"[Ljava.lang.Object;@39c0f4a\" <from rows[1]>)", "test85", 1),
    ("  works(a.Old2$Table2): works(\"[Ljava.lang.Object;@614c5515\" <from rows[1]>)", "test85", 1),
    ("org.junit.ParameterizedAssertionError: works(\"[Ljava.lang.Object;@6\" <from rows[1]>)", "test1", 4),
    ("Old2 > Old2$Table2 > works FAILED", "test84", 40),
    // Tests without a row.
    ("[ERROR] test130(a.Old3)  Time elapsed: 0.05 s  <<< FAILURE!", "test130", 1),
    ("[ERROR]   Old3.test130:15->help:14 expected:<1> but was:<2>", "test130", 1),
    ("[ERROR]   Sub>Old3.test130 » NullPointer", "test130", 1),
    ("\tat a.Old3.test130(Old3.java:15)", "test130", 1),
    ("Old3 > when it is late > test130() FAILED", "test130", 1),
    // It was left alone, and has rows of its own.
    ("a.Old0.test40(int)[2]", "test40", 1),
];

const CUT_SHORT: &str =
    "works[3: 3, xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx]";

pub fn report() -> Report {
    let mut report = Sample::new(5, "").report(Path::new("module"), BuildTool::Maven);
    let odd_rows = [
        ["new byte[] {0, (byte) -1}, Colour.RED".to_owned(), r#"10L, "a\nb""#.to_owned()],
        [r#""a.b(c) > [7]""#.to_owned(), "2".to_owned()],
        ["3".to_owned(), format!("\"{}\"", "x".repeat(200))],
    ];
    report.groups[0].rows.splice(1..4, odd_rows.map(Vec::from));
    report.tests[45].now.label = Some("a late (very) book".to_owned());
    report
}

#[test]
fn each_line_means_its_tests() {
    let report = report();
    for &(line, first, amount) in LINES {
        let found = report.find(line);
        assert_eq!(
            (found.first().map_or("", |&test| report.original(test).method), found.len()),
            (first, amount),
            "{line}"
        );
    }
}
