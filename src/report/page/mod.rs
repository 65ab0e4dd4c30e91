//! `report.html`: one file with its style, its script, the report and the text of every original.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::reported_name::RULES_JSON;
use super::summary::percent;
use super::{OriginalFile, Summary, why_kept};
use crate::reduce::Why;

const PAGE: &str = include_str!("index.html");
const STYLE: &str = concat!("<style>\n", include_str!("style.css"), "</style>");
const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("elements.js"),
    include_str!("tables.js"),
    include_str!("java.js"),
    include_str!("suite.js"),
    include_str!("names.js"),
    include_str!("search.js"),
    include_str!("overview.js"),
    include_str!("excerpt.js"),
    include_str!("reduction.js"),
    include_str!("detail.js"),
    include_str!("address.js"),
    include_str!("explorer.js"),
    include_str!("left-alone.js"),
    include_str!("main.js"),
);

/// The originals as a JSON list of gzip files in Base64. 25 MB of generated tests take about one.
pub struct Sources(String);

impl Sources {
    pub fn of(files: &[OriginalFile]) -> io::Result<Self> {
        let pack = |file: &OriginalFile| {
            let mut packer = GzEncoder::new(Vec::new(), Compression::new(2));
            packer.write_all(file.text.as_bytes())?;
            Ok(BASE64_STANDARD.encode(packer.finish()?))
        };
        Ok(Self(serde_json::to_string(&files.par_iter().map(pack).collect::<io::Result<Vec<_>>>()?)?))
    }

    pub fn in_page(page: &str) -> Option<Self> {
        let (_, rest) = page.split_once(&opening("sources"))?;
        Some(Self(rest.split_once('<')?.0.to_owned()))
    }
}

pub fn write(out: &mut impl Write, report: &impl Serialize, summary: &Summary, sources: &Sources) -> io::Result<()> {
    let whys = [Why::Needed, Why::Boundary, Why::Undecided, Why::Fixed, Why::Handwritten];
    // The page words and rounds nothing that the terminal shows too, so the two cannot differ.
    let wording = serde_json::json!({
        "headline": summary.headline(),
        "rows": summary.rows(),
        "linesLeft": percent(summary.size_after.lines, summary.size_before.lines),
        "testsMerged": percent(summary.merged, summary.tests),
        "whyKept": whys.map(|why| (why, why_kept(why))),
    });
    let page = PAGE.replacen("<!-- style -->", STYLE, 1);
    let (head, tail) = page.split_once("<!-- data and script -->").expect("the page has a place for its data");
    writeln!(out, "{head}{}{}</script>", opening("sources"), sources.0)?;
    write_data(out, "rules", &serde_json::from_str::<serde_json::Value>(RULES_JSON)?)?;
    write_data(out, "wording", &wording)?;
    write_data(out, "report", report)?;
    write!(out, "<script>\n{SCRIPT}</script>{tail}")
}

fn opening(id: &str) -> String {
    format!("<script id=\"{id}\" type=\"application/json\">")
}

fn write_data(out: &mut impl Write, id: &str, data: &impl Serialize) -> io::Result<()> {
    write!(out, "{}", opening(id))?;
    data.serialize(&mut Serializer::with_formatter(&mut *out, InScriptElement))?;
    writeln!(out, "</script>")
}

/// Without a `<`, nothing in the data can end its element. JSON has that character only inside strings.
struct InScriptElement;

impl Formatter for InScriptElement {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        let mut start = 0;
        for end in memchr::memchr_iter(b'<', fragment.as_bytes()) {
            write!(out, r"{}\u003c", &fragment[start..end])?;
            start = end + 1;
        }
        out.write_all(&fragment.as_bytes()[start..])
    }

    fn write_raw_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        self.write_string_fragment(out, fragment)
    }
}
