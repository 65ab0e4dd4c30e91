//! `cargo xtask test` and `cargo xtask matrix`.

use std::process::Command;

use xtask::{VERSION, cargo, java, page, run, tools, wine};

const OTHER_SYSTEMS: [&str; 2] = [wine::TARGET, "x86_64-apple-darwin"];

/// Every check, the quick ones first.
pub fn test() -> anyhow::Result<()> {
    step("rustfmt");
    run(&mut cargo(&["fmt", "--all", "--check"]))?;
    step("google-java-format");
    java::check_format()?;
    step("javac -Xlint:all -Werror, and the unit tests in Java");
    run(java::maven(VERSION)?.args(["package", "-Dmaven.test.skip=false", &java::in_test_repository()]))?;
    step("tsc and prettier");
    run(&mut page::script("check")?)?;
    step("clippy");
    run(&mut cargo(&["clippy", "--locked", "--workspace", "--all-targets", "--", "--deny", "warnings"]))?;
    step("tools");
    tools::jdk(8)?;
    tools::gradle(tools::NEWEST_GRADLE)?;
    step("tests");
    run_tests(&["--workspace"])
}

/// What takes too long for every change: other versions of the tools, other systems, and ways to install.
pub fn matrix() -> anyhow::Result<()> {
    for target in OTHER_SYSTEMS {
        step(target);
        run(Command::new("rustup").args(["target", "add", target]))?;
        // A check links nothing, so this machine's C compiler can stand in for the target's.
        let mut check = cargo(&["clippy", "--locked", "--features", "blake3/pure", "--target", target]);
        check.env("TARGET_CC", "cc").env("TARGET_AR", "ar").env("CRATE_CC_NO_DEFAULTS", "1");
        run(check.args(["--", "--deny", "warnings"]))?;
    }
    step("tests");
    run_tests(&["--test", "e2e", "--test", "pipeline", "--test", "rewrite", "--", "--ignored"])
}

fn run_tests(selection: &[&str]) -> anyhow::Result<()> {
    let result = run(cargo(&["test", "--locked", "--no-fail-fast"]).args(selection));
    let binary = crate::binary("debug");
    if binary.exists() {
        run(Command::new(binary).args(["stop", "--quiet"]).env("CU2PT_HOME", xtask::shared_helper_home()))?;
    }
    result
}

fn step(name: &str) {
    eprintln!("==> {name}");
}
