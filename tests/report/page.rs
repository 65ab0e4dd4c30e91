//! Writes the pages, and has `browser/page.test.js` open them in Chromium.

use std::fs;
use std::path::Path;

use cu2pt::model::BuildTool;

use crate::names;
use crate::sample::{HOSTILE, Sample};

#[test]
fn the_page_works_in_a_real_browser() {
    let pages = Path::new(env!("CARGO_TARGET_TMPDIR")).join("report-pages");
    let sample = |files, text| Sample::new(files, text).report(&pages, BuildTool::Maven);
    let mut small = sample(16, "");
    small.tests[9].duplicate_of = Some(8);
    let reports = [
        ("empty", sample(0, "")),
        ("small", small),
        ("large", sample(600, "")),
        ("wide", sample(4, &"a_long_value".repeat(20))),
        ("hostile", sample(2, HOSTILE)),
        ("reduced", Sample::new(600, "").reduced(&pages)),
        ("names", names::report()),
    ];
    for (name, report) in reports {
        report.write(&pages.join(name)).unwrap();
        fs::write(pages.join(name).join("summary.txt"), report.summary.lines(&[]).join("\n")).unwrap();
    }
    fs::write(pages.join("names/lines.json"), serde_json::to_string(names::LINES).unwrap()).unwrap();
    xtask::page::test("page.test.js", &pages).unwrap();
}
