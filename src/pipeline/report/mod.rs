//! Gathers what a job has seen, and writes its report.

mod warnings;

use std::collections::BTreeSet;

use super::goals::baseline::Baseline;
use super::outcome::Compressed;
use super::rerun::classify::Findings;
use super::rerun::coverage;
use super::rerun::stability::total;
use super::verify::{Verified, Verifier};
use crate::execute::executor::Run;
use crate::jvm::Verdict;
use crate::model::TestId;
use crate::report::{Facts, Measured, Outcomes, Report, WitnessKind};
use crate::rewrite::{Form, Group, Note};

/// What was known before any test ran.
pub struct Read<'a> {
    pub notes: &'a [Note],
    pub clones_out_of_scope: usize,
    pub baseline: &'a Baseline,
}

pub fn write(
    verifier: &Verifier<'_>,
    read: Read<'_>,
    reference: &Run,
    findings: &Findings,
    verified: Verified,
    witness: Option<String>,
) -> anyhow::Result<Compressed> {
    let (context, sources) = (verifier.executor.context, verifier.javac.sources);
    let runs = [reference, verified.run.as_ref().unwrap_or(reference)];
    let [before, after] = runs.map(|run| total(run, &|id| verifier.in_scope.contains_key(id)));
    let coverage = coverage::count(verifier.executor, verifier.javac.tools, &before, &after)?;
    let outcomes = [outcomes(verifier, runs[0], &[]), outcomes(verifier, runs[1], &verified.rewrite.groups)];
    let measured = |side: usize| Measured { outcomes: outcomes[side], coverage: coverage[side] };
    let varied = "Coverage differs only where it also differs between runs of the originals.";
    let mut report = Report::new(Facts {
        job: context.job,
        roots: &sources.roots,
        encoding: &sources.encoding.name,
        files: &sources.decoded,
        tests: verifier.tests,
        rewrite: &verified.rewrite,
        notes: read.notes,
        clones_out_of_scope: read.clones_out_of_scope,
        causes: &findings.causes,
        goals: &findings.evidence.goals,
        has_baseline: read.baseline.is_known(),
        before: measured(0),
        after: measured(1),
        stages: context.stages(),
        seconds: context.seconds(),
        remarks: (!before.is_subset(&after) && coverage[0] != coverage[1])
            .then(|| varied.into())
            .into_iter()
            .chain(verified.rewrite.remarks.iter().cloned())
            .collect(),
    });
    report.summary.remarks.extend(read.baseline.remark.clone());
    verified.witness.iter().for_each(|evidence| report.summary.add_witness(WitnessKind::Run, evidence));
    report.summary.remarks.extend(coverage::gaps(verifier.executor));
    witness.into_iter().for_each(|evidence| report.summary.add_witness(WitnessKind::Build, evidence));
    report.write(&context.report_folder())?;
    let executed = verifier.executor.probes.lock().unwrap().classes().map(|(_, it)| it.vm_name.clone()).collect();
    let (summary, warnings) = (report.summary.clone(), warnings::about_the_build(verifier, reference));
    Ok(Compressed { changes: verified.changes, summary, warnings, report: Some(report), executed })
}

/// Counts as a build does: each run of a test, and a theory once.
/// A test that hung or ended its JVM runs only once, and counts as failed on both sides.
pub fn outcomes(verifier: &Verifier<'_>, run: &Run, groups: &[Group]) -> Outcomes {
    let theories = groups.iter().filter(|group| group.form == Form::Theories);
    let further_rows: BTreeSet<usize> = theories.flat_map(|group| &group.tests[1..]).copied().collect();
    let mut outcomes = Outcomes::default();
    for (_, test) in verifier.tests.iter().enumerate().filter(|(index, _)| !further_rows.contains(index)) {
        let of_class = || run.executions(&TestId { class: test.id.class.clone(), method: String::new() });
        let executions = Some(run.executions(&test.id)).filter(|own| !own.is_empty()).unwrap_or_else(of_class);
        let ban = verifier.executor.ban_of(&test.id);
        let executions = ban.as_ref().map_or(executions, std::slice::from_ref);
        // A class that the build reaches twice runs only once here.
        let times = verifier.schedule.times_run(&test.id).max(executions.len());
        for execution in executions.iter().cycle().take(times) {
            match execution.verdict {
                Verdict::Passed => outcomes.passed += 1,
                Verdict::Skipped => outcomes.skipped += 1,
                _ => outcomes.failed += 1,
            }
        }
    }
    outcomes
}
