//! The report on disk: `report.json`, and `report.html` with the same data inside.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::model::Version;
use super::page::{self, Sources};
use super::{Report, Summary};
use crate::model::Failure;
use crate::support::files::{Readers, replace};

impl Report {
    pub const JSON_FILE: &str = "report.json";
    pub const HTML_FILE: &str = "report.html";

    /// Writes both files, each atomically, and answers the path of the page.
    pub fn write(&self, folder: &Path) -> anyhow::Result<PathBuf> {
        write_both(folder, self, &self.summary, &Sources::of(&self.originals)?)
    }

    /// Gives the report in a folder the summary that the job ends with, so that both tell the same.
    pub fn restate(folder: &Path, summary: &Summary) -> anyhow::Result<PathBuf> {
        let [json, page] = [Self::JSON_FILE, Self::HTML_FILE].map(|name| {
            let path = folder.join(name);
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
        });
        let (json, sources) = (json?, Sources::in_page(&page?).context("the report's page has lost its sources")?);
        let stated = serde_json::value::to_raw_value(summary)?;
        let mut fields: BTreeMap<&str, &RawValue> = serde_json::from_str(&json)?;
        fields.insert("summary", &stated);
        write_both(folder, &fields, summary, &sources)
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
            test.duplicate_of.is_none_or(|first| first < self.tests.len())
                && test.file < self.originals.len()
                && test.now.group.is_none_or(|group| group < self.groups.len())
        });
        let groups_hold = self
            .groups
            .iter()
            .all(|group| group.file < self.rewritten.len() && group.tests.iter().all(|&test| test < self.tests.len()));
        let dropped_hold = (self.dropped().iter())
            .all(|test| test.file < self.originals.len() && test.stand_ins.iter().all(|&it| it < self.tests.len()));
        tests_hold && groups_hold && dropped_hold && self.reduction.iter().all(|it| it.kept.len() == self.tests.len())
    }
}

fn write_both(
    folder: &Path,
    report: &(impl Serialize + Sync),
    summary: &Summary,
    sources: &Sources,
) -> anyhow::Result<PathBuf> {
    let page = folder.join(Report::HTML_FILE);
    let (data_written, page_written) = rayon::join(
        || replace(&folder.join(Report::JSON_FILE), Readers::Usual, |out| Ok(serde_json::to_writer(out, report)?)),
        || replace(&page, Readers::Usual, |out| Ok(page::write(out, report, summary, sources)?)),
    );
    data_written.and(page_written).with_context(|| format!("cannot write the report to {}", folder.display()))?;
    Ok(page)
}
