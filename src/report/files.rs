//! The report on disk: `report.json`, and `report.html` with the same data inside.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::ser::{Formatter, Serializer};
use serde_json::value::RawValue;
use tempfile::NamedTempFile;

use super::model::Version;
use super::{Report, Summary};
use crate::model::Failure;

const PAGE: &str = include_str!("page/index.html");
const STYLE: &str = concat!("<style>\n", include_str!("page/style.css"), "</style>");
const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("page/elements.js"),
    include_str!("page/java.js"),
    include_str!("page/overview.js"),
    include_str!("page/detail.js"),
    include_str!("page/explorer.js"),
    include_str!("page/left-alone.js"),
    include_str!("page/main.js"),
);

impl Report {
    pub const JSON_FILE: &str = "report.json";
    pub const HTML_FILE: &str = "report.html";

    /// Writes both files, each atomically, and answers the path of the page.
    pub fn write(&self, folder: &Path) -> anyhow::Result<PathBuf> {
        write_both(folder, self)
    }

    /// Gives the report in a folder the summary that the job ends with, so that both tell the same.
    pub fn restate(folder: &Path, summary: &Summary) -> anyhow::Result<PathBuf> {
        let path = folder.join(Self::JSON_FILE);
        let json = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let stated = serde_json::value::to_raw_value(summary)?;
        let mut fields: BTreeMap<&str, &RawValue> = serde_json::from_str(&json)?;
        fields.insert("summary", &stated);
        write_both(folder, &fields)
    }

    /// The report in a folder, if there is one.
    pub fn read(folder: &Path) -> anyhow::Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Version,
        }
        let path = folder.join(Self::JSON_FILE);
        if !path.exists() {
            return Ok(None);
        }
        let json = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let problem = match serde_json::from_slice::<Self>(&json) {
            Ok(report) if report.version == Version::default() && report.is_consistent() => return Ok(Some(report)),
            _ => match serde_json::from_slice(&json) {
                Ok(Versioned { version }) if version != Version::default() => "comes from another version of cu2pt",
                _ => "is damaged",
            },
        };
        Err(Failure::new(format!("The report {} {problem}.", path.display()), "Delete it, and compress again.").into())
    }

    /// Whether every index points at something.
    fn is_consistent(&self) -> bool {
        let tests_hold = self.tests.iter().all(|test| {
            test.file < self.originals.len() && test.now.group.is_none_or(|group| group < self.groups.len())
        });
        let groups_hold = self
            .groups
            .iter()
            .all(|group| group.file < self.rewritten.len() && group.tests.iter().all(|&test| test < self.tests.len()));
        tests_hold && groups_hold
    }
}

fn write_both(folder: &Path, report: &(impl Serialize + Sync)) -> anyhow::Result<PathBuf> {
    let page = folder.join(Report::HTML_FILE);
    let (data_written, page_written) = rayon::join(
        || replace(&folder.join(Report::JSON_FILE), |out| Ok(serde_json::to_writer(out, report)?)),
        || replace(&page, |out| write_page(out, report)),
    );
    data_written.and(page_written).with_context(|| format!("cannot write the report to {}", folder.display()))?;
    Ok(page)
}

fn write_page(out: &mut impl Write, report: &impl Serialize) -> io::Result<()> {
    let page = PAGE.replacen("<!-- style -->", STYLE, 1);
    let (head, tail) = page.split_once("<!-- data and script -->").expect("the page has a place for its data");
    write!(out, "{head}<script id=\"data\" type=\"application/json\">")?;
    report.serialize(&mut Serializer::with_formatter(&mut *out, InScriptElement))?;
    write!(out, "</script>\n<script>\n{SCRIPT}</script>{tail}")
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

fn replace(path: &Path, write: impl FnOnce(&mut BufWriter<NamedTempFile>) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // A plain file takes the usual mode, where a temporary one would be hidden from a CI server's other users.
    let mut out =
        BufWriter::with_capacity(1 << 18, tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?);
    write(&mut out)?;
    out.into_inner()?.persist(path)?;
    Ok(())
}
