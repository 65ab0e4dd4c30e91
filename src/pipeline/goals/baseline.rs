//! What the project's other tests cover already. Names are measured against that.

use std::collections::HashMap;
use std::time::Duration;

use crate::jvm::MeasuredClass;
use crate::model::{Action, Failure, Names, Options};
use crate::pipeline::build_reports::BuildReports;
use crate::pipeline::confirm::run_build;
use crate::pipeline::verify::Verifier;
use crate::project::execution_data;
use crate::project::xml::{CoverageReport, read_jacoco};

const TIME_FOR_OTHER_TESTS: Duration = Duration::from_secs(3600);

#[derive(Default)]
pub struct Baseline {
    report: Option<CoverageReport>,
    /// The probes of each class, by its VM name.
    probes: HashMap<String, Vec<bool>>,
    /// For the summary: where it comes from.
    pub remark: Option<String>,
}

impl Baseline {
    pub fn is_known(&self) -> bool {
        self.report.is_some() || !self.probes.is_empty()
    }

    /// A report holds only counts, so a line is covered once all its instructions are.
    pub fn covers(&self, class: &MeasuredClass, probe: usize) -> bool {
        let Some(report) = &self.report else {
            let probes = self.probes.get(&class.vm_name).filter(|probes| probes.len() == class.probes.len());
            return probes.is_some_and(|probes| probes[probe]);
        };
        let line = report.lines.get(&class.source_path()).map(|lines| lines.get(&class.probes[probe].1));
        line.is_some_and(|line| line.is_none_or(|line| line.instructions.covered == line.instructions.total))
    }
}

/// The report in `coverageBaseline`.
pub fn from_option(options: &Options) -> Result<Option<Baseline>, Failure> {
    let Some(path) = &options.coverage_baseline else { return Ok(None) };
    let report = read_jacoco(path).map_err(|error| {
        let cause = format!("Cannot read the coverage baseline {}: {error:#}.", path.display());
        Failure::new(cause, "Point coverageBaseline at a JaCoCo XML report, or remove the option.")
    })?;
    Ok(Some(Baseline { report: Some(report), ..Baseline::default() }))
}

/// The build's report of the other tests, or else a measurement by the build. Other names must not change with a
/// report that happens to lie there, so they get none.
pub fn for_natic(verifier: &Verifier<'_>, reports: &BuildReports) -> anyhow::Result<Baseline> {
    let (context, project) = (verifier.executor.context, verifier.selection.project());
    if context.job.options.names != Names::Natic || !verifier.schedule.shares_jvm_with_other_tests() {
        return Ok(Baseline::default());
    }
    let said = |source: &str| Baseline { remark: Some(format!("For names=natic, {source}.")), ..Baseline::default() };
    if let Some(report) = reports.coverage_of_others(verifier.tests) {
        return Ok(Baseline {
            report: Some(report.clone()),
            ..said("the build's JaCoCo report gave the existing coverage")
        });
    }
    let agent = project.tool_jars.iter().find(|jar| jar.to_string_lossy().contains("org.jacoco.agent"));
    let Some(agent) = agent.filter(|_| project.command.is_some() && context.job.action != Action::Automatic) else {
        return Ok(said(
            "nothing counts as covered before. Name a JaCoCo report of the other tests in coverageBaseline",
        ));
    };
    let file = verifier.scratch.join("others.exec");
    let agent = format!("-javaagent:{}=destfile={}", agent.display(), file.display());
    let (files, ours) = (verifier.javac.sources.files.clone(), verifier.schedule.classes());
    let end =
        context.stage("run the other tests", || run_build(verifier, files, ours, Some(agent), TIME_FOR_OTHER_TESTS))?;
    if let Some(printed) = end.failure.filter(|_| end.results.is_empty()) {
        let cause = format!("The build cannot measure the other tests, which names=natic needs:\n{printed}");
        return Err(Failure::new(cause, "Fix the build, or name a JaCoCo report in coverageBaseline.").into());
    }
    let probes = if file.exists() { execution_data::read(&std::fs::read(file)?)? } else { HashMap::new() };
    Ok(Baseline { probes, ..said("the build ran the project's other tests once, to measure what they cover") })
}
