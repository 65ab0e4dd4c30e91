//! Changes as a patch for `apply --dry-run`, and as a short excerpt for `check`.

use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use similar::Algorithm;
use similar::udiff::UnifiedHunkHeader;

use super::Change;
use crate::model::{BuildTool, Job};
use crate::support::wording::{count, printable, relative};

const CONTEXT: usize = 3;
const EXCERPT_LINES: usize = 40;
const RUN_LINES: usize = 12;
const EXCERPT_COLUMNS: usize = 160;
const FILES_NAMED: usize = 10;

/// A patch that `git apply` and `patch -p1` take in the module's folder. It keeps each file's encoding.
pub fn patch(root: &Path, changes: &[Change]) -> Vec<u8> {
    changes.par_iter().map(|change| file_patch(root, change)).collect::<Vec<_>>().concat()
}

/// What `check` says: the files, the start of the diff, and the command that makes the changes.
pub fn check_lines(job: &Job, changes: &[Change]) -> Vec<String> {
    let root = &job.project.root;
    let Some(first) = changes.iter().find(|change| change.after.is_some()).or(changes.first()) else {
        return vec!["The tests are compressed: apply would change nothing.".to_owned()];
    };
    let mut lines = vec![format!("Apply would change {}:", count(changes.len(), "file"))];
    lines.extend(changes.iter().take(FILES_NAMED).map(|change| format!("  {}", relative(root, &change.path))));
    if changes.len() > FILES_NAMED {
        lines.push(format!("  and {} more", changes.len() - FILES_NAMED));
    }
    lines.extend(excerpt(&String::from_utf8_lossy(&file_patch(root, first))));
    lines.push("(`cu2pt apply --dry-run` writes the whole diff.)".to_owned());
    lines.push(format!("Run {} to make these changes.", apply_command(job)));
    lines.iter().map(|line| printable(line)).collect()
}

/// Long runs of removed or added lines are cut, so that both sides show.
fn excerpt(diff: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for (_, mut run) in &diff.lines().chunk_by(|line| line.chars().next()) {
        lines.extend(run.by_ref().take(RUN_LINES).map(|line| line.chars().take(EXCERPT_COLUMNS).collect()));
        match run.count() {
            0 => {}
            cut => lines.push(format!("  ... {}", count(cut, "more line"))),
        }
    }
    if lines.len() > EXCERPT_LINES {
        lines.truncate(EXCERPT_LINES);
        lines.push("  ...".to_owned());
    }
    lines
}

fn apply_command(job: &Job) -> &'static str {
    match job.interface {
        BuildTool::Maven => "`mvn cu2pt:apply`",
        BuildTool::Gradle => "`./gradlew applyCompressedTests`",
        BuildTool::None => "`cu2pt apply` with the same arguments",
    }
}

fn file_patch(root: &Path, change: &Change) -> Vec<u8> {
    let path = relative(root, &change.path);
    // The tab tells `patch` where a name with spaces ends.
    let end = if path.contains(' ') { "\t" } else { "" };
    let name = |side: &str, bytes: &Option<Vec<u8>>| match bytes {
        Some(_) => format!("{side}/{path}{end}"),
        None => "/dev/null".to_owned(),
    };
    let mut patch = format!("--- {}\n+++ {}\n", name("a", &change.before), name("b", &change.after)).into_bytes();
    let [old, new] = [&change.before, &change.after]
        .map(|bytes| bytes.as_deref().unwrap_or_default().split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    for hunk in similar::group_diff_ops(similar::capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT) {
        patch.extend(format!("{}\n", UnifiedHunkHeader::new(&hunk)).bytes());
        for line in hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
            patch.extend(line.tag().to_string().bytes());
            patch.extend(line.value());
            if !line.value().ends_with(b"\n") {
                patch.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    patch
}
