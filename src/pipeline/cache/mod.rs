//! Verified results by the fingerprint of their input. An entry is one zip file, and can be deleted at any time.

mod fingerprint;

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::build_reports::BuildReports;
use super::limits;
use super::outcome::{Compressed, Outcome};
use super::rerun::coverage;
use crate::execute::context::Context;
use crate::execute::sources::{FileKey, Sources};
use crate::model::Action;
use crate::report::{Report, Summary};
use crate::support::files::{self, Readers};

const ENTRIES_PER_MODULE: usize = 4;
const INDEX: &str = "index.json";

pub struct Cache {
    folder: PathBuf,
    /// Modules may share the folder, and must not push out each other's entries.
    prefix: String,
    /// None for `apply` and for its previews, which must agree with it and so always verify afresh.
    entry: Option<PathBuf>,
    /// Where the compiled originals stay for a job that differs only in the bodies of the code under test.
    pub compiled: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Index {
    summary: Summary,
    warnings: Vec<String>,
    /// Each changed file, and whether it still exists.
    changes: Vec<(FileKey, bool)>,
    /// The classes that the tests loaded, and one hash of them all. The result is true only of that code.
    executed: (Vec<String>, String),
}

impl Cache {
    pub fn for_job(context: &Context<'_>, sources: &Sources, reports: &BuildReports) -> anyhow::Result<Self> {
        let job = context.job;
        let folder = job.options.cache_directory.clone().unwrap_or_else(|| context.state_folder().join("cache"));
        // A Gradle project takes its name from its folder, which differs between checkouts.
        let first_file = sources.files.first().map_or("", |file| &file.path);
        let prefix = format!("cu2pt-{}-", &blake3::hash(first_file.as_bytes()).to_hex()[..8]);
        let key = match job.action {
            Action::Compress | Action::Automatic if !job.options.reduces() && !limits::asks_the_build(job) => {
                Some(context.time("fingerprint", || fingerprint::of_job(context, sources, reports))?)
            }
            _ => None,
        };
        let key = key.map(|key| key.to_hex()[..32].to_owned());
        let entry = key.as_ref().map(|key| folder.join(format!("{prefix}{key}.zip")));
        let compiled = key.map(|key| context.state_folder().join("compiled").join(key));
        Ok(Self { folder, prefix, entry, compiled })
    }

    /// Also puts the entry's report back. An entry that cannot be read counts as missing.
    pub fn load(&self, context: &Context<'_>) -> Option<Outcome> {
        let file = File::open(self.entry.as_ref()?).ok()?;
        // This only decides which entry goes first.
        let _ = file.set_modified(SystemTime::now());
        let unreadable = |error: &anyhow::Error| context.detail(format!("The cached result is unreadable: {error}"));
        read(context, file).inspect_err(unreadable).ok()?.map(Box::new).map(Outcome::Compressed)
    }

    /// A cache that cannot be written costs time, and nothing else.
    pub fn store(&self, context: &Context<'_>, outcome: &Outcome) {
        if let (Some(entry), Outcome::Compressed(compressed)) = (&self.entry, outcome)
            && let Err(error) =
                files::replace(entry, Readers::Usual, |out| write(context, out, compressed)).and_then(|()| self.evict())
        {
            context.warn(format!("Cannot write to the cache in {}: {error}.", self.folder.display()));
        }
    }

    fn evict(&self) -> anyhow::Result<()> {
        let entries = fs::read_dir(&self.folder)?.flatten();
        let ours = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&self.prefix));
        let by_age = ours.sorted_by_cached_key(|entry| entry.metadata().and_then(|file| file.modified()).ok()).rev();
        Ok(by_age.skip(ENTRIES_PER_MODULE).try_for_each(|entry| fs::remove_file(entry.path()))?)
    }
}

fn write(context: &Context<'_>, out: impl Write + Seek, compressed: &Compressed) -> anyhow::Result<()> {
    let mut zip = ZipWriter::new(out);
    let mut add = |name: &str, bytes: &mut dyn Read| -> anyhow::Result<()> {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        Ok(io::copy(bytes, &mut zip).map(drop)?)
    };
    let changes = compressed.changes.iter().map(|(key, bytes)| (key.clone(), bytes.is_some())).collect();
    let executed = (compressed.executed.clone(), fingerprint::of_classes(context, &compressed.executed));
    let index = Index { summary: compressed.summary.clone(), warnings: compressed.warnings.clone(), changes, executed };
    add(INDEX, &mut &*serde_json::to_vec(&index)?)?;
    for (number, (_, bytes)) in compressed.changes.iter().enumerate() {
        add(&number.to_string(), &mut bytes.as_deref().unwrap_or_default())?;
    }
    for name in report_files(context) {
        add(name, &mut File::open(context.report_folder().join(name))?)?;
    }
    Ok(zip.finish().map(drop)?)
}

/// None if the code that the tests execute has changed since.
fn read(context: &Context<'_>, file: File) -> anyhow::Result<Option<Compressed>> {
    let mut zip = ZipArchive::new(BufReader::new(file))?;
    let mut take = |name: &str| -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        zip.by_name(name)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let Index { mut summary, warnings, changes: index, executed: (executed, hash) } =
        serde_json::from_slice(&take(INDEX)?)?;
    if fingerprint::of_classes(context, &executed) != hash {
        return Ok(None);
    }
    let mut changes = Vec::new();
    for (number, (key, exists)) in index.into_iter().enumerate() {
        changes.push((key, exists.then_some(take(&number.to_string())?.into())));
    }
    for name in report_files(context) {
        files::write_file(&context.report_folder().join(name), &take(name)?)?;
    }
    summary.remarks.push(
        "The tests and the code that they execute are unchanged, so this is the result of an earlier run.".into(),
    );
    Ok(Some(Compressed { changes, summary, warnings, report: None, executed }))
}

fn report_files(context: &Context<'_>) -> Vec<&'static str> {
    let coverage = coverage::REPORT_FILES.into_iter().filter(|_| context.job.options.coverage_reports);
    [Report::JSON_FILE, Report::HTML_FILE].into_iter().chain(coverage).collect()
}
