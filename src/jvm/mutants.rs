//! Has PIT's operators write mutants into classes.

use std::fs;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};

use super::process::{self, Environment, Process, QUICK_START};
use super::wire::{Fields, Message};
use super::{Part, Tools, check, join_paths};
use crate::support::files;

/// Classes that hold all their mutants, each behind a switch.
pub struct MutatedClasses {
    folder: PathBuf,
    /// In VM form, such as `a/b/C`.
    pub names: Vec<Arc<str>>,
    pub mutants: Vec<WrittenMutant>,
    pub site_count: u32,
    /// Classes that could not be mutated, each with the cause.
    pub failures: Vec<(String, String)>,
}

pub struct WrittenMutant {
    pub class: Arc<str>,
    pub method: Arc<str>,
    /// 0 without debug information.
    pub line: u32,
    pub description: String,
    /// A comparison has a site for each of less, equal and greater.
    pub sites: Range<u32>,
    /// A bit for each of those at which the mutant does something else than the original.
    pub differs: u32,
    /// Its number at its site, from 1.
    pub choice: u32,
    /// A very long method has its mutants in several versions of its class.
    pub version: usize,
}

impl MutatedClasses {
    /// `classes` have their VM names beside them. `class_path` has all that they refer to.
    pub fn write(
        classes: &[(&str, &[u8])],
        class_path: &[PathBuf],
        (java_home, environment): (&Path, &Environment),
        (pit, tools): (&Path, Tools<'_>),
        folder: &Path,
    ) -> anyhow::Result<Self> {
        let (shim, answers) = (&tools.jvm.shim, folder.join("answers"));
        let part = shim.part(Part::Mutation, &[pit.to_owned()], tools)?;
        fs::create_dir_all(folder)?;
        let mut command = process::command(java_home, "java", environment)?;
        command.args(QUICK_START).arg("-cp").arg(join_paths([pit, &part, &shim.base])?);
        command.arg("io.github.cu2pt.shim.mutation.MutantWriter");
        let mut process = Process::spawn(command, Into::into)?;
        let mut request = Message::new();
        request.text(&answers.to_string_lossy()).paths(class_path).number(classes.len());
        classes.iter().for_each(|(_, bytes)| _ = request.bytes(bytes));
        // Only a dead JVM refuses it, and its status says so.
        let _ = process.child.stdin.take().context("the JVM has an input")?.write_all(request.finish());
        while !process.ends_within(Duration::from_millis(50)) {
            check(tools.cancel)?;
        }
        if !process.child.wait()?.success() {
            bail!("PIT could not write the mutants:\n{}", process.last_words());
        }
        let (names, mutants, failures) = Default::default();
        let mut written = Self { folder: folder.to_owned(), names, mutants, site_count: 0, failures };
        let answers = fs::read(answers)?;
        let mut answers = Fields(&answers);
        for &(name, original) in classes {
            written.read(name, original, answers.message().context("PIT's answer is cut short")?)?;
        }
        Ok(written)
    }

    /// The folders of one version, of which the first that has a class counts.
    pub fn folders(&self, version: usize) -> Vec<PathBuf> {
        [version, 0].map(|version| self.folder.join(version.to_string())).into()
    }

    pub(super) fn originals(&self) -> PathBuf {
        self.folder.join("originals")
    }

    fn read(&mut self, name: &str, original: &[u8], mut answer: Fields<'_>) -> anyhow::Result<()> {
        if answer.text()? != "mutated" {
            self.failures.push((name.replace('/', "."), answer.text()?.to_owned()));
            return Ok(());
        }
        let class: Arc<str> = name.into();
        for _ in 0..answer.number()? {
            let (method, line) = (Arc::<str>::from(answer.text()?), answer.number()?);
            let (site, width, version) = (answer.number()?, answer.number()?, answer.number()? as usize);
            for choice in 1..=answer.number()? {
                let (class, method, sites) = (class.clone(), method.clone(), site..site + width);
                let (description, differs) = (answer.text()?.to_owned(), answer.number()?);
                self.mutants.push(WrittenMutant { class, method, line, description, sites, differs, choice, version });
            }
        }
        let file = format!("{name}.class");
        for (version, bytes) in answer.list(Fields::bytes)?.into_iter().enumerate() {
            files::write_file(&self.folders(version)[0].join(&file), bytes)?;
        }
        files::write_file(&self.originals().join(file), original)?;
        self.site_count = answer.number()?;
        self.names.push(class);
        Ok(())
    }
}
