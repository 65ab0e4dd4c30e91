//! Line and branch coverage before and after, for the summary and as JaCoCo XML.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;

use crate::execute::executor::Executor;
use crate::jvm::Tools;
use crate::model::{Counter, Coverage};
use crate::project::xml::{CoverageReport, read_jacoco};

pub const REPORT_FILES: [&str; 2] = ["jacoco-before.xml", "jacoco-after.xml"];

/// Counts over the classes in which either set has a probe, so that the totals can be compared.
pub fn count(
    executor: &Executor<'_>,
    tools: Tools<'_>,
    before: &BTreeSet<u32>,
    after: &BTreeSet<u32>,
) -> anyhow::Result<[Coverage; 2]> {
    let (context, reached) = (executor.context, before | after);
    if context.job.options.coverage_reports {
        std::fs::create_dir_all(context.report_folder())?;
        for (hits, file) in [before, after].into_iter().zip(REPORT_FILES) {
            analyse(executor, tools, &reached, hits, Some(&context.report_folder().join(file)))?;
        }
    }
    let first = analyse(executor, tools, &reached, before, None)?;
    Ok([first, if before == after { first } else { analyse(executor, tools, &reached, after, None)? }])
}

/// What a JaCoCo report of these probes would say.
pub fn by_line(executor: &Executor<'_>, tools: Tools<'_>, hits: &BTreeSet<u32>) -> anyhow::Result<CoverageReport> {
    let file = tempfile::NamedTempFile::new_in(executor.context.state_folder())?.into_temp_path();
    analyse(executor, tools, hits, hits, Some(&file))?;
    read_jacoco(&file)
}

/// Has JaCoCo count `hits` in the classes that `reached` touches. A report in `xml` lists all main classes too.
fn analyse(
    executor: &Executor<'_>,
    tools: Tools<'_>,
    reached: &BTreeSet<u32>,
    hits: &BTreeSet<u32>,
    xml: Option<&Path>,
) -> anyhow::Result<Coverage> {
    let (project, table) = (&executor.context.job.project, executor.probes.lock().unwrap());
    let classes = table
        .classes()
        .map(|(first, class)| (*first..first + class.probes.len() as u32, class))
        .filter(|(probes, _)| reached.range(probes.clone()).next().is_some())
        .sorted_by_key(|(_, class)| &class.vm_name)
        .map(|(probes, class)| {
            (class.original.as_slice(), probes.map(|probe| u8::from(hits.contains(&probe))).collect())
        })
        .collect_vec();
    let main_classes = project.main_classes.iter().filter(|folder| folder.exists()).cloned().collect_vec();
    let report = xml.map(|file| (file, project.name.as_str(), main_classes.as_slice()));
    let [lines, all_lines, branches, all_branches] =
        tools.count_coverage(executor.jvm.jacoco(), &classes, report)?.map(u64::from);
    Ok(Coverage {
        lines: Counter { covered: lines, total: all_lines },
        branches: Counter { covered: branches, total: all_branches },
    })
}
