//! Writes the pages, and has `browser/page.test.js` open them in Chromium.

use std::path::Path;

use crate::sample::{HOSTILE, Sample};
use cu2pt::model::BuildTool;

#[test]
fn the_page_works_in_a_real_browser() {
    let pages = Path::new(env!("CARGO_TARGET_TMPDIR")).join("report-pages");
    for (name, files, text) in [("empty", 0, ""), ("small", 3, ""), ("large", 610, ""), ("hostile", 2, HOSTILE)] {
        Sample::new(files, text).report(&pages, BuildTool::Maven).write(&pages.join(name)).unwrap();
    }
    let mut tests = xtask::page::script("test").unwrap();
    let output = tests.env("PAGES", &pages).env("CHROMIUM", xtask::tools::chromium().unwrap()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
}
