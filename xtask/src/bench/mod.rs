//! `cargo xtask bench`: cu2pt beside the stock tools, in one run, as Markdown tables.

mod builds;
mod mutants;
mod options;
mod plugins;
mod scale;
mod size;
mod speed;
mod suite;

use std::fs;
use std::path::{Path, PathBuf};

use xtask::target_folder;

use self::suite::Suite;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Part {
    /// Lines, characters and merged tests, before and after.
    Size,
    /// One cold compression beside the seven Maven builds that make the same checks.
    Speed,
    /// Each action, interface, style and naming mode with a warm helper.
    Options,
    /// What the plugins add to a build, and what the rewrite saves.
    Builds,
    /// Ten copies of a suite beside one.
    Scale,
    /// Whether PIT finds the same mutants killed before and after.
    Mutants,
}

/// Each project is a Maven project, as a folder or a tar archive. It is copied, never changed.
pub fn run(binary: &Path, parts: &[Part], projects: &[PathBuf]) -> anyhow::Result<()> {
    let work = target_folder().join("bench");
    for part in parts {
        if work.exists() {
            fs::remove_dir_all(&work)?;
        }
        let copy =
            |(number, source): (usize, &PathBuf)| Suite::copy(source, &work.join(number.to_string()), binary, &work);
        let suites = projects.iter().enumerate().map(copy).collect::<anyhow::Result<Vec<_>>>()?;
        println!("\n## {part:?}\n");
        let result = match part {
            Part::Size => size::measure(&suites),
            Part::Speed => speed::measure(&suites),
            Part::Options => plugins::install(binary).and_then(|()| options::measure(&suites)),
            Part::Builds => plugins::install(binary).and_then(|()| builds::measure(&suites)),
            Part::Scale => scale::measure(&suites),
            Part::Mutants => mutants::compare(&suites),
        };
        suites[0].stop_helper()?;
        result?;
    }
    Ok(())
}

/// Starts a table whose first column is text, and whose others are figures.
fn head(columns: &[&str]) {
    println!("| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

fn row(name: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {name} | {} |", Vec::from_iter(cells).join(" | "));
}

fn seconds(seconds: f64) -> String {
    format!("{seconds:.2} s")
}

fn ratio(ratio: f64) -> String {
    format!("{ratio:.2}")
}
