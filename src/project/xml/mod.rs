//! The XML reports of builds. They are streamed, and nothing that a DOCTYPE names is ever loaded.

mod jacoco;
#[cfg(test)]
mod properties;
mod test_results;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, anyhow, bail, ensure};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

pub use jacoco::{CoverageReport, LineCoverage, read_jacoco};
pub use test_results::{TestResult, Verdict, read_test_results, result_files, with_retries};

enum Tag<'a> {
    Open(&'a str, Attributes<'a>),
    Close(&'a str),
}

struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    fn optional<T: FromStr>(&self, name: &str) -> anyhow::Result<Option<T>> {
        let Some(attribute) = self.0.try_get_attribute(name)? else { return Ok(None) };
        let text = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        text.parse().map(Some).map_err(|_| anyhow!("the attribute {name} is not a number"))
    }

    fn required<T: FromStr>(&self, name: &str) -> anyhow::Result<T> {
        self.optional(name)?.with_context(|| format!("an element lacks its attribute {name}"))
    }
}

fn open(path: &Path) -> anyhow::Result<impl BufRead> {
    Ok(BufReader::with_capacity(1 << 16, File::open(path)?))
}

/// Visits the tags of a whole document, whose root element has one of the given names.
fn walk(input: impl BufRead, roots: &[&str], mut visit: impl FnMut(Tag) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut reader = Reader::from_reader(input);
    reader.config_mut().expand_empty_elements = true;
    // Test output is text that nobody here reads, and some writers escape it badly.
    reader.config_mut().allow_dangling_amp = true;
    let mut buffer = Vec::new();
    let mut depth = 0_usize;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(start) => {
                let name = start.local_name();
                let name: &str = name.as_ref();
                ensure!(depth > 0 || roots.contains(&name), "its root element is <{name}>, not <{}>", roots[0]);
                depth += 1;
                visit(Tag::Open(name, Attributes(&start)))?;
            }
            Event::End(end) => {
                visit(Tag::Close(end.local_name().as_ref()))?;
                depth -= 1;
                if depth == 0 {
                    return Ok(());
                }
            }
            Event::Eof => bail!("it ends before its root element <{}> does", roots[0]),
            _ => {}
        }
    }
}
