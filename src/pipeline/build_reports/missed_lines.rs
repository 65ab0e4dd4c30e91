//! The rewrite must cover all that the build's report shows of the generated tests alone.
//!
//! Verification makes the rewrite cover what the reruns did. So where the reruns reach less of a line than the build,
//! the tests that get there do something unseen, and keep their text.

use std::collections::{BTreeMap, BTreeSet};

use crate::execute::executor::Executor;
use crate::jvm::{ProbeTable, Tools};
use crate::pipeline::rerun::Runs;
use crate::pipeline::rerun::classify::Findings;
use crate::pipeline::rerun::coverage;
use crate::pipeline::rerun::stability::{probes_of, total};
use crate::project::xml::{CoverageReport, LineCoverage};
use crate::report::{Cause, Reason};
use crate::rewrite::{Restriction, Test};

pub fn hold(
    report: &CoverageReport,
    executor: &Executor<'_>,
    tools: Tools<'_>,
    runs: &Runs<'_>,
    tests: &[Test],
    findings: &mut Findings,
) -> anyhow::Result<()> {
    let hits: BTreeSet<u32> = runs.iter().flat_map(|(_, run)| total(run, &|_| true)).collect();
    let ours = coverage::by_line(executor, tools, &hits)?;
    let mut missed = Vec::new();
    for (file, lines) in &report.lines {
        let is_missed = |(number, theirs): &(&u32, &LineCoverage)| {
            ours.lines.get(file).and_then(|lines| lines.get(number)).is_some_and(|ours| falls_short(ours, theirs))
        };
        missed.extend(lines.iter().filter(is_missed).map(|(&number, _)| (file.as_str(), number)));
    }
    let Some(&first) = missed.first() else { return Ok(()) };

    let suspects = probes_near(&executor.probes.lock().unwrap(), &missed);
    let place_of =
        |test: &Test| probes_of(runs[0].1.executions(&test.id)).iter().find_map(|probe| suspects.get(probe).copied());
    // If no test comes near, any of them could be the one that does in the build.
    let blame_all = tests.iter().all(|test| place_of(test).is_none());
    for test in tests {
        if let Some((file, line)) = place_of(test).or(blame_all.then_some(first)) {
            let detail = format!("the build covers more of {file}:{line} than the reruns do");
            findings.restrict(&test.id, Restriction::AsWritten, Cause::new(Reason::DiffersInBuild, detail));
        }
    }
    Ok(())
}

/// Versions of JaCoCo leave out different compiler-made code, and then only whether a line ran can be compared.
fn falls_short(ours: &LineCoverage, theirs: &LineCoverage) -> bool {
    if (ours.instructions.total, ours.branches.total) == (theirs.instructions.total, theirs.branches.total) {
        ours.instructions.covered < theirs.instructions.covered || ours.branches.covered < theirs.branches.covered
    } else {
        ours.instructions.covered == 0 && theirs.instructions.covered > 0
    }
}

/// The probes of each method that holds a missed line, with that line.
fn probes_near<'a>(table: &ProbeTable, missed: &[(&'a str, u32)]) -> BTreeMap<u32, (&'a str, u32)> {
    let mut near = BTreeMap::new();
    for (first, class) in table.classes() {
        let path = class.source_path();
        for &place in missed.iter().filter(|(file, _)| *file == path) {
            // A probe follows the code that it stands for.
            let next = class.probes.iter().filter(|(_, line)| *line >= place.1).min_by_key(|(_, line)| *line);
            let of_method =
                (*first..).zip(&class.probes).filter(|(_, (method, _))| next.is_some_and(|next| next.0 == *method));
            of_method.for_each(|(probe, _)| _ = near.entry(probe).or_insert(place));
        }
    }
    near
}
