//! The Node.js tools that check the report's page: TypeScript, Prettier and a browser driver.

use std::env;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{checkout, run, tools};

/// Runs a file of browser tests on the reports in the folders below `pages`.
pub fn test(file: &str, pages: &Path) -> anyhow::Result<()> {
    let output = script("test")?.arg(file).env("PAGES", pages).env("CHROMIUM", tools::chromium()?).output()?;
    anyhow::ensure!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
    Ok(())
}

/// Runs a script of `tests/report/browser/package.json`, whose packages are installed first where needed.
pub fn script(name: &str) -> anyhow::Result<Command> {
    let folder = checkout().join("tests/report/browser");
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([tools::node()?].into_iter().chain(env::split_paths(&inherited)))?;
    let npm = |arguments: &[&str]| -> anyhow::Result<Command> {
        let mut command = Command::new(which::which_in("npm", Some(&path), &folder)?);
        command.args(arguments).current_dir(&folder).env("PATH", &path);
        Ok(command)
    };
    let _turn = tools::take_turn("npm")?;
    let modified = |file: &str| fs::metadata(folder.join(file)).and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        run(&mut npm(&["ci", "--silent", "--ignore-scripts"])?)?;
    }
    npm(&["run", "--silent", name])
}
