//! JaCoCo's XML report, formats 1.0 and 1.1.

use std::collections::BTreeMap;
use std::io::BufRead;
use std::path::Path;

use super::{Attributes, Tag, open, walk};
use crate::model::{Counter, Coverage};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CoverageReport {
    /// The lines of each source file, which goes by its package folder and name: `a/b/C.java`.
    pub lines: BTreeMap<String, BTreeMap<u32, LineCoverage>>,
    pub total: Coverage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineCoverage {
    pub instructions: Counter,
    pub branches: Counter,
}

/// The error says what is wrong with the file, and leaves its name to the caller.
pub fn read_jacoco(path: &Path) -> anyhow::Result<CoverageReport> {
    parse(open(path)?)
}

pub(super) fn parse(input: impl BufRead) -> anyhow::Result<CoverageReport> {
    let mut report = CoverageReport::default();
    let (mut package, mut source) = (String::new(), String::new());
    let mut depth = 0;
    walk(input, &["report"], |tag| {
        depth += if matches!(tag, Tag::Open(..)) { 1 } else { -1 };
        match tag {
            Tag::Open("package", attributes) => package = attributes.required("name")?,
            Tag::Open("sourcefile", attributes) => {
                let name: String = attributes.required("name")?;
                source = if package.is_empty() { name } else { format!("{package}/{name}") };
            }
            Tag::Open("line", attributes) => {
                let line = LineCoverage {
                    instructions: counter(&attributes, "ci", "mi")?,
                    branches: counter(&attributes, "cb", "mb")?,
                };
                report.lines.entry(source.clone()).or_default().insert(attributes.required("nr")?, line);
            }
            Tag::Open("counter", attributes) if depth == 2 => {
                let slot = match attributes.required::<String>("type")?.as_str() {
                    "BRANCH" => &mut report.total.branches,
                    "LINE" => &mut report.total.lines,
                    _ => return Ok(()),
                };
                *slot = counter(&attributes, "covered", "missed")?;
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(report)
}

fn counter(attributes: &Attributes, covered: &str, missed: &str) -> anyhow::Result<Counter> {
    let amount = |name| attributes.optional::<u32>(name).map(|amount| u64::from(amount.unwrap_or(0)));
    let covered = amount(covered)?;
    Ok(Counter { covered, total: covered + amount(missed)? })
}

#[cfg(test)]
mod tests {
    use super::*;

    const COVERED: &str = r#"<counter type="LINE" missed="1" covered="2"/>"#;

    #[test]
    fn nested_groups_and_the_default_package_are_read() {
        let xml = format!(
            r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
            <!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.0//EN" "report.dtd">
            <report name="r"><sessioninfo id="s" start="1" dump="2"/><group name="a"><group name="b">
            <package name=""><class name="A$B"><method name="&lt;init&gt;" desc="()V">{COVERED}</method>{COVERED}</class>
            <sourcefile name="A.java"><line nr="3" mi="1" ci="4" mb="1" cb="1"/></sourcefile></package>
            </group>{COVERED}</group><counter type="LINE" missed="5" covered="6"/></report>"#
        );
        let report = parse(xml.as_bytes()).unwrap();
        assert_eq!(report.lines["A.java"][&3].instructions, Counter { covered: 4, total: 5 });
        assert_eq!(report.total.lines, Counter { covered: 6, total: 11 });
    }

    #[test]
    fn entities_of_a_doctype_are_never_expanded() {
        let xml = r#"<!DOCTYPE report [<!ENTITY name "a/b">]><report><package name="&name;"/></report>"#;
        let error = format!("{:#}", parse(xml.as_bytes()).unwrap_err());
        assert!(error.contains("entity"), "{error}");
    }

    #[test]
    fn another_kind_of_report_is_refused() {
        let error = parse("<coverage/>".as_bytes()).unwrap_err();
        assert_eq!(error.to_string(), "its root element is <coverage>, not <report>");
    }
}
