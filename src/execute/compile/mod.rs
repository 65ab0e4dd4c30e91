//! Compiles tests as the build would, but across all cores, and only what differs from an earlier compilation.

mod division;
mod kept;
mod mentions;
mod needed;
mod written;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::slice::from_ref;
use std::sync::Mutex;

use anyhow::Context as _;
use itertools::Itertools;
use rayon::prelude::*;

use self::division::{LARGE_FILE, affected, batches};
use self::written::{Class, classes_below};
use super::context::Context;
use super::progress::Meter;
use super::sources::{File, FileKey, Sources};
use crate::jvm::{ClassPath, Compilation, Modules, Tools, join_paths};
use crate::model::{Compiler, Failure};
use crate::rewrite::Suite;
use crate::support::wording::{count, printable};

const ERRORS_SHOWN: usize = 5;

pub struct Javac<'a> {
    pub context: &'a Context<'a>,
    pub tools: Tools<'a>,
    pub sources: &'a Sources,
    pub modules: Option<&'a Modules>,
    pub version: u32,
    pub runs_processors: bool,
}

#[derive(Default)]
pub struct Compiled {
    pub classes: PathBuf,
    files: HashMap<FileKey, File>,
    /// The files of other tests that nothing here needs.
    left_out: HashSet<FileKey>,
    /// Under None are the classes of no known file.
    classes_by_file: HashMap<Option<FileKey>, Vec<String>>,
}

pub struct Problem {
    pub file: Option<FileKey>,
    pub line: usize,
    pub message: String,
}

/// Whether compiling runs code that is not the JDK's.
pub fn runs_processors(compiler: &Compiler, class_path: &ClassPath) -> bool {
    let has = |start: &str| compiler.arguments.iter().any(|argument| argument.starts_with(start));
    let discovered = class_path.holder_of("META-INF/services/javax.annotation.processing.Processor").is_some();
    has("-Xplugin") || !has("-proc:none") && (discovered || has("-processor") || !compiler.processor_path.is_empty())
}

/// The Java release that the build compiles its tests as.
pub fn language_level(compiler: &Compiler, jdk_version: u32) -> u32 {
    let flags = compiler.arguments.iter().flat_map(|argument| argument.split('=')).tuple_windows();
    let argued = flags.filter(|(flag, _)| ["--release", "-source", "--source"].contains(flag)).map(|(_, level)| level);
    let level = argued.last().or(compiler.release.as_deref()).or(compiler.source.as_deref());
    level.and_then(|level| level.trim_start_matches("1.").parse().ok()).unwrap_or(jdk_version)
}

pub fn classes_in(folder: &Path) -> PathBuf {
    folder.join("classes")
}

impl Compiled {
    /// The binary names of all its classes, sorted.
    pub fn class_names(&self) -> Vec<&str> {
        self.classes_by_file.values().flatten().map(String::as_str).sorted_unstable().collect()
    }

    pub fn leaves_out_tests(&self) -> bool {
        !self.left_out.is_empty()
    }

    pub fn file_of(&self, class: &str) -> PathBuf {
        class_file(&self.classes, class)
    }

    fn classes_of(&self, file: &File) -> &[String] {
        self.classes_by_file.get(&Some(file.key())).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, classes: Vec<Class>) {
        for class in classes {
            self.classes_by_file.entry(class.source).or_default().push(class.binary_name);
        }
    }

    /// Where to put a class, with its folder made.
    fn place_for(&self, class: &str) -> anyhow::Result<PathBuf> {
        let path = self.file_of(class);
        fs::create_dir_all(path.parent().context("a class file has a folder")?)?;
        Ok(path)
    }
}

impl Javac<'_> {
    /// Fails with javac's own words if the user's tests do not compile. `base` may have compiled them before.
    pub fn originals(&self, base: Option<&Compiled>, folder: &Path) -> anyhow::Result<Compiled> {
        let (files, options) = (&self.sources.files, &self.context.job.options);
        let in_scope =
            self.sources.decoded.par_iter().filter(|&file| Suite::may_have_work(from_ref(file), options.scope));
        let in_scope = in_scope.map(|file| (file.root, file.path.clone())).collect();
        let left_out = if options.only_new { HashSet::new() } else { needed::unneeded(files, &in_scope) };
        let leaves_some_out = !left_out.is_empty();
        let mut result = self.compile_all_but(left_out, files.clone(), base, folder)?;
        // A class need not be named for its file.
        if result.is_err() && leaves_some_out {
            empty(&classes_in(folder))?;
            result = self.compile_all_but(HashSet::new(), files.clone(), None, folder)?.or(result);
        }
        result.map_err(|problems| {
            let describe = |problem: &Problem| {
                let path = problem.file.as_ref().map(|(root, path)| self.sources.path_of(*root, path));
                let place = path.map(|path| format!("{}:{}: ", self.context.shown(&path), problem.line));
                format!("{}{}", place.unwrap_or_default(), problem.message).lines().map(printable).join("\n")
            };
            let shown = problems.iter().take(ERRORS_SHOWN).map(describe).join("\n");
            let cause = format!("The tests do not compile. javac found {}:\n{shown}", count(problems.len(), "error"));
            Failure::new(cause, "Fix the tests, or generate them again, then run cu2pt again.").into()
        })
    }

    /// Compiles into `classes_in(folder)`, taking from `base` the classes that the differences cannot affect.
    pub fn compile(
        &self,
        files: Vec<File>,
        base: Option<&Compiled>,
        folder: &Path,
    ) -> anyhow::Result<Result<Compiled, Vec<Problem>>> {
        self.compile_all_but(base.map(|base| base.left_out.clone()).unwrap_or_default(), files, base, folder)
    }

    fn compile_all_but(
        &self,
        left_out: HashSet<FileKey>,
        mut files: Vec<File>,
        base: Option<&Compiled>,
        folder: &Path,
    ) -> anyhow::Result<Result<Compiled, Vec<Problem>>> {
        files.retain(|file| file.path.ends_with(".java") && !left_out.contains(&file.key()));
        let staged = self.stage(&files, folder)?;
        let mut compiled = Compiled {
            classes: classes_in(folder),
            files: files.iter().map(|file| (file.key(), file.clone())).collect(),
            classes_by_file: HashMap::new(),
            left_out,
        };
        let divisible = !self.runs_processors && self.modules.is_none();
        if divisible && self.compile_in_parts(&files, base, folder, &mut compiled)? {
            return Ok(Ok(compiled));
        }
        // Only one compilation of everything can say what is really wrong.
        compiled.classes_by_file.clear();
        empty(&compiled.classes)?;
        let (files, options) = (files.iter().collect_vec(), self.options(folder, &compiled.classes, Lookup::Nothing)?);
        let _core = self.context.machine.cores.take(self.context.cancel)?;
        let compilation = self.tools.compile(&options, &staged_paths(&files, folder))?;
        if !compilation.succeeded {
            return Ok(Err(self.problems(compilation, &staged)));
        }
        compiled.add(classes_below(&compiled.classes, &files)?);
        Ok(Ok(compiled))
    }

    /// False if a part failed, or two parts define one class.
    fn compile_in_parts(
        &self,
        files: &[File],
        base: Option<&Compiled>,
        folder: &Path,
        compiled: &mut Compiled,
    ) -> anyhow::Result<bool> {
        let mut stale = files.iter().collect_vec();
        if let Some(base) = base.filter(|base| !base.classes_by_file.contains_key(&None)) {
            let current;
            (stale, current) = affected(files, base);
            self.context.detail(format!("Compiling {} of {}", stale.len(), count(files.len(), "file")));
            for file in current {
                for class in base.classes_of(file) {
                    fs::copy(base.file_of(class), compiled.place_for(class)?)?;
                }
                compiled.classes_by_file.insert(Some(file.key()), base.classes_of(file).to_vec());
            }
        }
        let (large, small): (Vec<&File>, Vec<&File>) = stale.iter().partition(|file| file.bytes.len() > LARGE_FILE);
        let batches = batches(large, self.context.machine.cores.count);
        let (mut parts, rest) = match batches.len() {
            0 | 1 => (Vec::new(), stale),
            _ => (self.run_batches(batches, folder, compiled, base.is_none())?, small),
        };
        if !rest.is_empty() && parts.iter().all(Option::is_some) {
            parts.push(self.run_part(&rest, folder, Lookup::Classes, compiled)?);
        }
        let succeeded = parts.iter().all(Option::is_some);
        parts.into_iter().flatten().for_each(|classes| compiled.add(classes));
        Ok(succeeded && compiled.classes_by_file.values().flatten().all_unique())
    }

    /// Only the first compilation is a stage of its own.
    fn run_batches(
        &self,
        batches: Vec<Vec<&File>>,
        folder: &Path,
        into: &Compiled,
        is_first: bool,
    ) -> anyhow::Result<Vec<Part>> {
        let meter = is_first.then(|| Meter::new(self.context, "compile", batches.iter().map(Vec::len).sum()));
        let workers = self.context.machine.cores.count.min(batches.len());
        let queue = Mutex::new(batches.into_iter());
        let work = || -> anyhow::Result<Vec<Part>> {
            std::iter::from_fn(|| queue.lock().unwrap().next())
                .map(|batch| {
                    let part = self.run_part(&batch, folder, Lookup::Sources, into);
                    meter.iter().for_each(|meter| meter.add(batch.len(), "file"));
                    part
                })
                .collect()
        };
        std::thread::scope(|scope| {
            let threads = (0..workers).map(|_| scope.spawn(work)).collect_vec();
            threads.into_iter().map(|thread| thread.join().expect("a batch does not panic")).flatten_ok().collect()
        })
    }

    /// Each part writes to a folder of its own first, which shows what it wrote.
    fn run_part(&self, files: &[&File], folder: &Path, lookup: Lookup, into: &Compiled) -> anyhow::Result<Part> {
        let own = tempfile::tempdir_in(folder)?;
        let _core = self.context.machine.cores.take(self.context.cancel)?;
        if !self.tools.compile_quietly(&self.options(folder, own.path(), lookup)?, &staged_paths(files, folder))? {
            return Ok(None);
        }
        let classes = classes_below(own.path(), files)?;
        for class in &classes {
            fs::rename(class_file(own.path(), &class.binary_name), into.place_for(&class.binary_name)?)?;
        }
        Ok(Some(classes))
    }

    fn options(&self, folder: &Path, destination: &Path, lookup: Lookup) -> anyhow::Result<Vec<String>> {
        let compiler = &self.context.job.project.compiler;
        let roots = (0..self.sources.roots.len()).map(|root| source_root(folder, root)).collect_vec();
        let libraries =
            compiler.classpath.iter().filter(|entry| self.modules.is_none_or(|modules| !modules.takes(entry)));
        let mut options = Vec::new();
        let mut set = |flag: &str, value: &str| options.extend([flag.to_owned(), value.to_owned()]);
        set("-d", &destination.to_string_lossy());
        // A batch must not read the class files that another is writing.
        let own = if lookup == Lookup::Classes { classes_in(folder) } else { folder.join("none") };
        set("-cp", &join_paths([&own].into_iter().chain(libraries))?);
        set("-encoding", compiler.encoding.as_deref().unwrap_or("UTF-8"));
        set("-Xmaxerrs", "100000");
        set("-Xmaxwarns", "100000");
        match &compiler.release {
            Some(release) if self.version > 8 => set("--release", release),
            release => {
                release.iter().chain(&compiler.source).take(1).for_each(|level| set("-source", level));
                release.iter().chain(&compiler.target).take(1).for_each(|level| set("-target", level));
            }
        }
        if lookup == Lookup::Sources {
            set("-sourcepath", &join_paths(&roots)?);
        }
        if self.runs_processors {
            set("-s", &folder.join("generated").to_string_lossy());
        }
        if !compiler.processor_path.is_empty() {
            set("-processorpath", &join_paths(&compiler.processor_path)?);
        }
        options.extend(self.modules.map(|modules| modules.javac_options(&roots)).transpose()?.into_iter().flatten());
        options.extend(
            (!self.runs_processors).then_some(["-proc:none", "-implicit:none"]).into_iter().flatten().map(String::from),
        );
        // Linking each `+` on strings at run time would cost more than the tests themselves.
        options.push("-XDstringConcat=inline".into());
        options.extend(compiler.arguments.iter().filter(|argument| !argument.starts_with("-J")).cloned());
        Ok(options)
    }

    /// Writes the files for javac to read, and answers which path holds which.
    fn stage(&self, files: &[File], folder: &Path) -> anyhow::Result<HashMap<PathBuf, FileKey>> {
        let roots = (0..self.sources.roots.len()).map(|root| source_root(folder, root));
        roots
            .chain([classes_in(folder), folder.join("none"), folder.join("generated")])
            .try_for_each(fs::create_dir_all)?;
        let stage = |file: &File| {
            let path = staged_path(file, folder);
            fs::create_dir_all(path.parent().context("a source has a folder")?)?;
            fs::write(&path, &file.bytes).with_context(|| format!("cannot write {}", path.display()))?;
            Ok((path, file.key()))
        };
        files.iter().map(stage).collect()
    }

    fn problems(&self, compilation: Compilation, staged: &HashMap<PathBuf, FileKey>) -> Vec<Problem> {
        let warnings_fail = self.context.job.project.compiler.arguments.iter().any(|argument| argument == "-Werror");
        let diagnostics = compilation.diagnostics.into_iter().filter(|diagnostic| diagnostic.is_error || warnings_fail);
        let mut problems = diagnostics
            .map(|found| Problem { file: staged.get(&found.file).cloned(), line: found.line, message: found.message })
            .collect_vec();
        if problems.is_empty() {
            problems.push(Problem { file: None, line: 0, message: compilation.printed });
        }
        problems
    }
}

/// The classes of some of the files, or None if those did not compile.
type Part = Option<Vec<Class>>;

/// Where javac finds the test classes that are not among the files it is given.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lookup {
    Nothing,
    Sources,
    Classes,
}

/// The folder itself stays, since test JVMs are already starting with it on their class path.
fn empty(folder: &Path) -> std::io::Result<()> {
    fs::read_dir(folder)?.try_for_each(|entry| {
        let path = entry?.path();
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
    })
}

fn source_root(folder: &Path, root: usize) -> PathBuf {
    folder.join(format!("sources-{root}"))
}

fn staged_path(file: &File, folder: &Path) -> PathBuf {
    source_root(folder, file.root).join(&file.path)
}

fn staged_paths(files: &[&File], folder: &Path) -> Vec<PathBuf> {
    files.iter().map(|file| staged_path(file, folder)).collect()
}

fn class_file(classes: &Path, class: &str) -> PathBuf {
    classes.join(format!("{}.class", class.replace('.', "/")))
}
