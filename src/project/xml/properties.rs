//! Seeded property tests of both readers.

use fastrand::Rng;
use quick_xml::escape::escape;

use super::{CoverageReport, LineCoverage, TestResult, Verdict, jacoco, test_results};
use crate::model::Counter;

const SEEDS: std::ops::Range<u64> = 0..200;

#[test]
fn test_results_are_read_as_written() {
    for seed in SEEDS {
        let (xml, results) = results_document(&mut Rng::with_seed(seed));
        assert_eq!(test_results::parse(xml.as_bytes()).unwrap(), results, "seed {seed}");
    }
}

#[test]
fn coverage_is_read_as_written() {
    for seed in SEEDS {
        let (xml, report) = coverage_document(&mut Rng::with_seed(seed));
        assert_eq!(jacoco::parse(xml.as_bytes()).unwrap(), report, "seed {seed}");
    }
}

#[test]
fn a_report_that_was_cut_short_is_refused() {
    for seed in SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let (results, coverage) = (results_document(rng).0, coverage_document(rng).0);
        assert!(test_results::parse(&results.as_bytes()[..rng.usize(..results.len())]).is_err(), "seed {seed}");
        assert!(jacoco::parse(&coverage.as_bytes()[..rng.usize(..coverage.len())]).is_err(), "seed {seed}");
    }
}

#[test]
fn one_damaged_byte_never_panics_or_invents_an_entry() {
    for seed in SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let ((results_xml, results), (coverage_xml, coverage)) = (results_document(rng), coverage_document(rng));
        if let Ok(read) = test_results::parse(&damaged(rng, results_xml)[..]) {
            assert!(read.len() <= results.len(), "seed {seed}");
        }
        if let Ok(read) = jacoco::parse(&damaged(rng, coverage_xml)[..]) {
            assert!(read.lines.len() <= coverage.lines.len(), "seed {seed}");
        }
    }
}

fn damaged(rng: &mut Rng, xml: String) -> Vec<u8> {
    let mut bytes = xml.into_bytes();
    let place = rng.usize(..bytes.len());
    bytes[place] = rng.choice(*b"<>&\"/!?[\0\xff9").unwrap();
    bytes
}

fn text(rng: &mut Rng) -> String {
    let pieces = ["a", "$B", "[0: 1]", "<init>", "\"", "'", "&amp;", "\n", "]]>", "é", "😀", "\u{ffff}", " "];
    (0..rng.usize(1..6)).map(|_| rng.choice(pieces).unwrap()).collect()
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", escape(text).replace('\n', "&#10;"))
}

fn results_document(rng: &mut Rng) -> (String, Vec<TestResult>) {
    let marks = [
        ("", Verdict::Passed),
        ("<skipped message='m'/>", Verdict::Skipped),
        ("<failure type='t'><![CDATA[trace]]></failure>", Verdict::Failed),
        ("<error>trace</error><rerunError><stackTrace>trace</stackTrace></rerunError>", Verdict::Failed),
        ("<flakyFailure><stackTrace>trace</stackTrace><system-out>o</system-out></flakyFailure>", Verdict::Flaky),
        ("<flakyError/><flakyError/>", Verdict::Flaky),
    ];
    let (mut cases, mut results) = (String::new(), Vec::new());
    for _ in 0..rng.usize(..8) {
        let (mark, verdict) = rng.choice(marks).unwrap();
        let result = TestResult { class: if rng.bool() { text(rng) } else { String::new() }, name: text(rng), verdict };
        let class =
            if result.class.is_empty() { String::new() } else { format!("classname={}", quoted(&result.class)) };
        let output = format!("<system-out>{}</system-out>", escape(text(rng)));
        cases += &format!("<testcase name={} {class} time='1,000.5'>{mark}{output}</testcase>\n", quoted(&result.name));
        results.push(result);
    }
    let suite = format!("<testsuite name='other' tests='0'>{cases}</testsuite>");
    let root = if rng.bool() { suite } else { format!("<testsuites>{suite}</testsuites>") };
    (format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{root}"), results)
}

fn coverage_document(rng: &mut Rng) -> (String, CoverageReport) {
    let counter = |rng: &mut Rng| {
        let covered = rng.u64(..3);
        Counter { covered, total: covered + rng.u64(..3) }
    };
    let tag = |kind: &str, Counter { covered, total }| match total {
        0 => String::new(),
        _ => format!("<counter type='{kind}' missed='{}' covered='{covered}'/>", total - covered),
    };
    let (mut xml, mut report) = (String::new(), CoverageReport::default());
    for package in 0..rng.usize(..4) {
        let [class, name, descriptor] = [(); 3].map(|()| quoted(&text(rng)));
        let counters = ["INSTRUCTION", "BRANCH", "LINE"].map(|kind| tag(kind, counter(rng))).concat();
        let (number, line) = (rng.u32(1..), LineCoverage { instructions: counter(rng), branches: counter(rng) });
        let [(ci, mi), (cb, mb)] = [line.instructions, line.branches].map(|it| (it.covered, it.total - it.covered));
        xml += &format!(
            "<package name='p/{package}'><class name={class}><method name={name} desc={descriptor}>{counters}\
             </method>{counters}</class><sourcefile name='A.java'><line nr='{number}' mi='{mi}' ci='{ci}' mb='{mb}' \
             cb='{cb}'/>{counters}</sourcefile>{counters}</package>"
        );
        if rng.bool() {
            xml = format!("<group name='g'>{xml}{counters}</group>");
        }
        report.lines.insert(format!("p/{package}/A.java"), [(number, line)].into());
    }
    (report.total.lines, report.total.branches) = (counter(rng), counter(rng));
    let total = tag("LINE", report.total.lines) + &tag("BRANCH", report.total.branches);
    let doctype = r#"<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd">"#;
    (format!("{doctype}<report name='r'>{xml}{total}</report>"), report)
}
