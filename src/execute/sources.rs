//! Reads the test source folders and the input folders. Later stages see only these bytes, never the user's files.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context as _;
use globset::{GlobBuilder, GlobSet};
use itertools::Itertools;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::context::Context;
use super::encoding::Encoding;
use crate::model::{Failure, Options, Scope};
use crate::rewrite::{Note, SourceFile, Suite};
use crate::support::wording::relative;

const LARGEST_FILE_MB: u64 = 32;
const OTHER_LANGUAGES: [&str; 2] = [".kt", ".groovy"];

/// A file by its folder's number and its path in that folder.
pub type FileKey = (usize, String);

#[derive(Clone)]
pub struct Sources {
    /// The test source folders, then the input folders.
    pub roots: Vec<PathBuf>,
    pub first_input: usize,
    pub encoding: Encoding,
    /// All source files, sorted by folder and path.
    pub files: Vec<File>,
    /// Those that could be decoded, as the core sees them.
    pub decoded: Vec<SourceFile>,
    /// The other files in the test source folders.
    pub resources: Vec<FileKey>,
    /// The inputs as they lie on disk. `files` holds a few of them under another name, or not at all.
    pub inputs: Vec<File>,
    pub notes: Vec<Note>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct File {
    pub root: usize,
    pub path: String,
    pub bytes: Arc<[u8]>,
}

impl File {
    pub fn key(&self) -> FileKey {
        (self.root, self.path.clone())
    }

    pub fn stem(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default().trim_end_matches(".java")
    }

    fn decoded(
        &self,
        context: &Context<'_>,
        encoding: &Encoding,
        selected: bool,
    ) -> anyhow::Result<Option<SourceFile>> {
        let text = encoding.decode(context, &self.bytes)?;
        Ok(text.map(|text| SourceFile { root: self.root, path: self.path.clone(), text, selected }))
    }
}

impl Sources {
    pub fn read(context: &Context<'_>) -> anyhow::Result<Self> {
        let (project, options) = (&context.job.project, &context.job.options);
        let output = context.output_folder();
        let test_roots = project.test_source_roots.iter().filter(|&root| *root != output).unique().collect_vec();
        let roots = test_roots.iter().copied().chain(&options.inputs).unique().cloned().collect_vec();
        let mut sources = Self {
            first_input: test_roots.len(),
            encoding: Encoding::named(project.compiler.encoding.as_deref()),
            files: Vec::new(),
            decoded: Vec::new(),
            resources: Vec::new(),
            inputs: Vec::new(),
            notes: Vec::new(),
            roots,
        };
        let choice = Choice::new(options)?;
        let excluded: HashSet<&PathBuf> = project.compiler.excluded_sources.iter().flatten().collect();
        let mut wanted = Vec::new();
        for (root, folder) in sources.roots.iter().enumerate() {
            if root >= sources.first_input && !folder.is_dir() {
                context.warn(format!("The input folder {} does not exist.", context.shown(folder)));
            }
            for path in paths_in(folder, &sources.roots)? {
                if path.ends_with(".java") && !excluded.contains(&folder.join(&path))
                    || OTHER_LANGUAGES.iter().any(|it| path.ends_with(it))
                {
                    wanted.push((root, path));
                } else if root < sources.first_input {
                    sources.resources.push((root, path));
                }
            }
        }
        let files: anyhow::Result<Vec<File>> = wanted.into_par_iter().map(|key| sources.load(key, &choice)).collect();
        (sources.files, sources.inputs) = files?.into_iter().partition(|file| file.root < sources.first_input);
        sources.inputs.retain(|file| !is_dspot_copy_of_original(file));
        sources.admit_inputs(context)?;
        sources.decode(context, &choice)?;
        Ok(sources)
    }

    pub fn path_of(&self, root: usize, path: &str) -> PathBuf {
        self.roots[root].join(path)
    }

    /// Of folders that lie in one another, the inner one holds the file.
    pub fn key_of(&self, file: &Path) -> Option<FileKey> {
        let holders = self.roots.iter().enumerate().filter(|(_, folder)| file.starts_with(folder));
        holders.max_by_key(|(_, folder)| folder.as_os_str().len()).map(|(root, folder)| (root, relative(folder, file)))
    }

    pub fn replace_files(&mut self, context: &Context<'_>, files: Vec<File>) -> anyhow::Result<()> {
        self.files = files;
        self.decode(context, &Choice::new(&context.job.options)?)
    }

    /// The files with these changes made, where none stands for a file that goes.
    pub fn with_changes(&self, changes: &[(FileKey, Option<Arc<[u8]>>)]) -> Vec<File> {
        let mut files: HashMap<FileKey, _> = self.files.iter().map(|file| (file.key(), Some(&file.bytes))).collect();
        files.extend(changes.iter().map(|(key, bytes)| (key.clone(), bytes.as_ref())));
        let files = files.into_iter().sorted_by(|a, b| a.0.cmp(&b.0));
        files.filter_map(|((root, path), bytes)| Some(File { root, path, bytes: Arc::clone(bytes?) })).collect()
    }

    fn load(&self, (root, path): FileKey, choice: &Choice) -> anyhow::Result<File> {
        let location = self.path_of(root, &path);
        let unreadable =
            |error| Failure::new(format!("Cannot read {}: {error}.", location.display()), "Make that file readable.");
        if choice.takes(&path) && fs::metadata(&location).map_err(unreadable)?.len() > LARGEST_FILE_MB << 20 {
            let cause = format!("{} is larger than the limit of {LARGEST_FILE_MB} MB.", location.display());
            return Err(Failure::new(cause, "Split the file, or name it in the option excludes.").into());
        }
        Ok(File { root, path, bytes: fs::read(&location).map_err(unreadable)?.into() })
    }

    fn decode(&mut self, context: &Context<'_>, choice: &Choice) -> anyhow::Result<()> {
        let encoding = &self.encoding;
        let decode = |file: &mut File| {
            let Some(source) = file.decoded(context, encoding, choice.takes(&file.path))? else {
                let reason = format!("not valid {}, the build's encoding", encoding.name);
                return Ok(Err(Note { path: file.path.clone(), reason }));
            };
            // Most text is its own bytes, and a large suite should not be held twice.
            if *file.bytes == *source.text.as_bytes() {
                file.bytes = Arc::clone(&source.text).into();
            }
            Ok(Ok(source))
        };
        let small_enough = |file: &&mut File| file.bytes.len() as u64 <= LARGEST_FILE_MB << 20;
        let results: anyhow::Result<Vec<_>> = self.files.par_iter_mut().filter(small_enough).map(decode).collect();
        (self.decoded, self.notes) = results?.into_iter().partition_result();
        Ok(())
    }

    /// An input must not replace a class that is already there, or its tests would be lost.
    fn admit_inputs(&mut self, context: &Context<'_>) -> anyhow::Result<()> {
        let mut taken: HashMap<String, File> =
            self.files.iter().map(|file| (file.path.clone(), file.clone())).collect();
        for input in &self.inputs {
            let admitted = match taken.get(&input.path) {
                None => input.clone(),
                Some(other) if other.bytes == input.bytes => continue,
                Some(other) => {
                    let renamed =
                        self.as_amplified(context, input, other)?.filter(|file| !taken.contains_key(&file.path));
                    let [input, other] = [input, other].map(|file| context.shown(&self.path_of(file.root, &file.path)));
                    let cause = format!("The input {input} has the same name as {other}, and other content.");
                    renamed.ok_or_else(|| Failure::new(cause, "Rename or delete one of the two."))?
                }
            };
            taken.insert(admitted.path.clone(), admitted.clone());
            self.files.push(admitted);
        }
        Ok(())
    }

    /// DSpot gives an amplified class the name of the person's class that it came from, unless it is asked for a new
    /// one. This gives it the name that DSpot would then choose.
    fn as_amplified(&self, context: &Context<'_>, input: &File, original: &File) -> anyhow::Result<Option<File>> {
        let [amplified, original] = [input, original].map(|file| file.decoded(context, &self.encoding, true));
        let (Some(amplified), Some(original)) = (amplified?, original?) else { return Ok(None) };
        let is_generated = |file: &SourceFile| Suite::may_have_work(std::slice::from_ref(file), Scope::Generated);
        if !amplified.text.contains("DSPOT") && !is_generated(&amplified) || is_generated(&original) {
            return Ok(None);
        }
        if original.text.lines().take(40).any(|line| line.contains("cu2pt")) {
            return Ok(None);
        }
        let old = input.stem();
        let new = if old.starts_with("Test") { format!("{old}Ampl") } else { format!("Ampl{old}") };
        // Text in quotes is matched only to be passed over.
        let name =
            regex::Regex::new(&format!(r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b{}\b"#, regex::escape(old)))?;
        let text = name.replace_all(
            &amplified.text,
            |found: &regex::Captures<'_>| {
                if &found[0] == old { new.clone() } else { found[0].to_owned() }
            },
        );
        let path = input.path.strip_suffix(&format!("{old}.java")).map(|folder| format!("{folder}{new}.java"));
        Ok(path.zip(self.encoding.encode(context, &text)?).map(|(path, bytes)| File { root: input.root, path, bytes }))
    }
}

/// Leaves out folders that are roots themselves, so that no file is read twice.
fn paths_in(folder: &Path, roots: &[PathBuf]) -> anyhow::Result<Vec<String>> {
    let mut paths = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !roots.iter().any(|root| root == entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => paths.push(relative(folder, entry.path())),
            // A missing folder, a dangling link or a loop of links holds no test.
            Err(error) if error.io_error().is_some_and(|cause| cause.kind() != std::io::ErrorKind::NotFound) => {
                return Err(error).with_context(|| format!("cannot list {}", folder.display()));
            }
            _ => {}
        }
    }
    paths.sort_unstable();
    Ok(paths)
}

/// DSpot puts the tests that it started from under `original/`, which is not their package.
fn is_dspot_copy_of_original(file: &File) -> bool {
    file.path.starts_with("original/") && memchr::memmem::find(&file.bytes, b"package original").is_none()
}

/// The options `includes` and `excludes`.
struct Choice {
    includes: GlobSet,
    excludes: GlobSet,
}

impl Choice {
    fn new(options: &Options) -> Result<Self, Failure> {
        let set = |patterns: &[String]| {
            // A bare file name matches in any package.
            let glob = |pattern: &String| {
                let anywhere = if pattern.contains('/') { "" } else { "**/" };
                GlobBuilder::new(&format!("{anywhere}{pattern}")).literal_separator(true).build()
            };
            patterns.iter().map(glob).collect::<Result<Vec<_>, _>>().and_then(GlobSet::new).map_err(|error| {
                let cause = format!("A pattern in includes or excludes is not valid: {error}.");
                Failure::new(cause, "Write patterns like **/RegressionTest*.java.")
            })
        };
        Ok(Self { includes: set(&options.includes)?, excludes: set(&options.excludes)? })
    }

    fn takes(&self, path: &str) -> bool {
        (self.includes.is_empty() || self.includes.is_match(path)) && !self.excludes.is_match(path)
    }
}
