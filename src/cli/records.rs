//! `undo` and `explain`, which read what earlier runs left and so need no JDK, build or helper.

use std::path::Path;

use serde_json::json;

use super::terminal::Terminal;
use crate::{apply, explain};

pub fn undo(project: &Path, terminal: &Terminal) -> anyhow::Result<()> {
    let lines = apply::undo(project)?;
    terminal.result(&lines, &json!({ "lines": lines }));
    Ok(())
}

pub fn explain(project: &Path, report: Option<&Path>, name: &str, terminal: &Terminal) -> anyhow::Result<()> {
    let lines = explain::explain(project, report, name)?;
    terminal.findings(&lines);
    terminal.json(&json!({ "lines": lines }));
    Ok(())
}
