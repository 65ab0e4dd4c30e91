//! Line and branch coverage before and after, for the summary and as JaCoCo XML.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;

use crate::execute::executor::Executor;
use crate::jvm::{ClassPath, Tools};
use crate::model::{Counter, Coverage};
use crate::project::xml::{CoverageReport, read_jacoco};
use crate::support::wording::{listed, printable};

pub const REPORT_FILES: [&str; 2] = ["jacoco-before.xml", "jacoco-after.xml"];

/// Counts over the classes in which either set has a probe, so that the totals can be compared. Libraries count
/// only for a module without code of its own.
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
    let reached = of_own_code(executor, reached);
    let first = analyse(executor, tools, &reached, before, None)?;
    Ok([first, if before == after { first } else { analyse(executor, tools, &reached, after, None)? }])
}

/// A sentence about the classes that ran without probes, if there are any.
pub fn gaps(executor: &Executor<'_>) -> Option<String> {
    let table = executor.probes.lock().unwrap();
    let (_, reason) = table.not_instrumented.first_key_value()?;
    let classes = listed(&table.not_instrumented.keys().collect_vec());
    Some(format!("No coverage was measured in {classes}, which could not be instrumented: {}.", printable(reason)))
}

fn of_own_code(executor: &Executor<'_>, probes: BTreeSet<u32>) -> BTreeSet<u32> {
    if executor.jvm.own_code().is_empty() {
        return probes;
    }
    let (own_code, table) = (ClassPath::open(executor.jvm.own_code()), executor.probes.lock().unwrap());
    let own = table.classes().filter(|(_, class)| own_code.has_class(&class.vm_name));
    own.flat_map(|(first, class)| probes.range(*first..first + class.probes.len() as u32)).copied().collect()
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
