//! The project's own chores, run as `cargo xtask CHORE`.

mod bench;
mod checks;

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;

use clap::{Parser, ValueEnum};
use xtask::{VERSION, cargo, dist, java, page, run, target_folder};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Run every check: formatting, lints, unit tests and end-to-end tests.
    Test,
    /// Test other versions of Maven, Surefire, Gradle and the JDK, other systems, and each way to install.
    Matrix,
    /// Format the Rust and Java code, and the report's page.
    Format,
    /// Install the binary, and put it and both plugins in the local Maven repository.
    Install,
    /// Build the release in target/dist.
    Dist,
    /// Measure size, speed and killed mutants beside the stock tools.
    Bench {
        /// Maven projects, as folders or tar archives.
        #[arg(default_value = "examples/primes")]
        projects: Vec<PathBuf>,
        /// The parts to run, in place of all.
        #[arg(long, value_delimiter = ',')]
        only: Option<Vec<bench::Part>>,
        /// A binary to use in place of a fresh release build.
        #[arg(long)]
        binary: Option<PathBuf>,
    },
}

fn main() -> anyhow::Result<()> {
    match Chore::parse() {
        Chore::Test => checks::test(),
        Chore::Matrix => checks::matrix(),
        Chore::Format => format(),
        Chore::Install => install(),
        Chore::Dist => dist(),
        Chore::Bench { projects, only, binary } => {
            let binary = std::path::absolute(binary.map_or_else(release_binary, Ok)?)?;
            bench::run(&binary, only.as_deref().unwrap_or(bench::Part::value_variants()), &projects)
        }
    }
}

fn format() -> anyhow::Result<()> {
    run(&mut cargo(&["fmt", "--all"]))?;
    java::format()?;
    run(&mut page::script("format")?)
}

fn release_binary() -> anyhow::Result<PathBuf> {
    run(&mut cargo(&["build", "--locked", "--release"]))?;
    Ok(binary("release"))
}

fn install() -> anyhow::Result<()> {
    run(&mut cargo(&["install", "--locked", "--force", "--path", "."]))?;
    // A program cannot be overwritten while it runs.
    run(Command::new(binary("release")).args(["stop", "--quiet"]))?;
    run(java::maven_with_binary(VERSION, &binary("release"))?.arg("install"))?;
    println!("Installed cu2pt {VERSION}. Its Maven and Gradle plugins are in the local Maven repository.");
    Ok(())
}

fn dist() -> anyhow::Result<()> {
    let release = dist::assemble(VERSION, &release_binary()?, &target_folder().join("dist"))?;
    println!("{}\n{}", release.archive.display(), release.repository.display());
    Ok(())
}

fn binary(profile: &str) -> PathBuf {
    target_folder().join(profile).join(format!("cu2pt{EXE_SUFFIX}"))
}
