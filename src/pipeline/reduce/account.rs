//! Joins a reduction and the compression of what stays into one result, told from the original tests.

use std::collections::{BTreeMap, HashMap};

use anyhow::Context as _;
use itertools::Itertools;

use super::goals::Goals;
use super::runs::OtherTests;
use super::{Change, Whole};
use crate::execute::executor::Run;
use crate::jvm::MutatedClasses;
use crate::model::TestId;
use crate::pipeline::compress::Work;
use crate::pipeline::outcome::{Compressed, Outcome};
use crate::pipeline::report;
use crate::pipeline::rerun::coverage;
use crate::pipeline::rerun::stability::total;
use crate::reduce::{Goal, Kept, Reduced};
use crate::report::{
    DroppedTest, Facts, KeptTest, Measured, MutantEntry, Reduction, ReductionSummary, Report, TestEntry, WitnessKind,
};
use crate::rewrite::{OutputFile, Rewrite};
use crate::support::wording::{count, listed};

pub struct Account<'a> {
    pub whole: &'a Whole<'a>,
    pub others: &'a OtherTests,
    pub mutated: &'a MutatedClasses,
    pub goals: Goals,
    pub reduced: &'a Reduced,
}

impl Account<'_> {
    /// `changes` make the reduced suite, `run` is a run of that, and `outcome` its compression.
    pub fn settle(
        &self,
        work: &Work<'_>,
        changes: Vec<Change>,
        run: &Run,
        outcome: Outcome,
    ) -> anyhow::Result<Compressed> {
        let context = self.whole.verifier.executor.context;
        let (later_changes, warnings, compressed) = match outcome {
            Outcome::Compressed(it) => (it.changes, it.warnings, it.report.context("the result is fresh")?),
            Outcome::NoTests { .. } => Default::default(),
        };
        let changes: BTreeMap<_, _> = changes.into_iter().chain(later_changes).collect();
        let changes = changes.into_iter().collect_vec();
        let mut report = self.about_originals(work, &changes, run)?;
        let places: HashMap<&str, usize> = report.rewritten.iter().map(|file| &*file.path).zip(0..).collect();
        let places = compressed.rewritten.iter().map(|file| places[&*file.path]).collect_vec();
        report.groups = compressed.groups;
        report.groups.iter_mut().for_each(|group| group.file = places[group.file]);

        let by_id: HashMap<&TestId, &Kept> = self.reduced.kept.iter().map(|kept| (&kept.id, kept)).collect();
        let kept = compressed.tests.iter().map(|test| by_id.get(&test.id()).copied().context("an unknown test stays"));
        let kept: Vec<&Kept> = kept.try_collect()?;
        let reduction = self.reduction(&kept, &report.tests);
        let as_original = |(test, kept): (TestEntry, &&Kept)| TestEntry {
            now: test.now,
            cause: test.cause,
            duplicate_of: test.duplicate_of,
            ..report.tests[kept.original].clone()
        };
        report.tests = compressed.tests.into_iter().zip(&kept).map(as_original).collect();
        (report.reasons, report.has_baseline) = (compressed.reasons, compressed.has_baseline);

        let mut summary = compressed.summary;
        (summary.size_before, summary.size_after) = (report.summary.size_before, report.summary.size_after);
        (summary.before, summary.after.coverage) = (report.summary.before, report.summary.after.coverage);
        (summary.reruns, summary.files_left_alone) = (report.summary.reruns, report.summary.files_left_alone);
        let figures = self.figures();
        summary.add_witness(WitnessKind::Mutants, figures.evidence());
        summary.remarks.extend(self.unmutated());
        if self.reduced.ran_out_of_time && figures.undecided == 0 {
            summary.remarks.push("reduceSeconds ran out, so more tests or statements may stay than are needed.".into());
        }
        summary.reduction = Some(figures);
        (report.summary, report.reduction) = (summary.clone(), Some(reduction));
        report.write(&context.report_folder())?;
        Ok(Compressed { changes, summary, warnings, report: Some(report), executed: Vec::new() })
    }

    /// A report that is right about files, sizes and coverage, and lists every original as untouched.
    fn about_originals(&self, work: &Work<'_>, changes: &[Change], run: &Run) -> anyhow::Result<Report> {
        let Whole { verifier, reference, suite, .. } = self.whole;
        let (context, sources) = (verifier.executor.context, verifier.javac.sources);
        let file = |((root, path), bytes): &Change| -> anyhow::Result<_> {
            let text = bytes.as_ref().map(|bytes| sources.encoding.decode(context, bytes)).transpose()?.flatten();
            Ok(OutputFile { root: *root, path: String::clone(path), text: text.map(|text| text.to_string()) })
        };
        let of_others = total(&self.others.run, &|id| self.others.ids.binary_search(id).is_ok());
        let [before, after] = [reference, run].map(|run| &total(run, &|_| true) | &of_others);
        let coverage = coverage::count(verifier.executor, verifier.javac.tools, &before, &after)?;
        Ok(Report::new(Facts {
            job: context.job,
            roots: &sources.roots,
            encoding: &sources.encoding.name,
            files: &sources.decoded,
            tests: verifier.tests,
            rewrite: &Rewrite { files: changes.iter().map(file).try_collect()?, ..Rewrite::default() },
            notes: &work.notes,
            clones_out_of_scope: suite.clones_out_of_scope(),
            causes: &HashMap::new(),
            goals: &HashMap::new(),
            has_baseline: false,
            before: Measured { outcomes: report::outcomes(verifier, reference, &[]), coverage: coverage[0] },
            after: Measured { coverage: coverage[1], ..Measured::default() },
            stages: Vec::new(),
            seconds: 0.0,
            remarks: Vec::new(),
        }))
    }

    fn reduction(&self, kept: &[&Kept], originals: &[TestEntry]) -> Reduction {
        let indexes: HashMap<&TestId, usize> = kept.iter().map(|kept| &kept.id).zip(0..).collect();
        let dropped = |(test, stand_ins): &(usize, Vec<TestId>)| {
            let TestEntry { class, method, file, lines, .. } = originals[*test].clone();
            let (stand_ins, other_stand_ins) =
                stand_ins.iter().map(|id| indexes.get(id).copied().ok_or_else(|| id.to_string())).partition_result();
            DroppedTest { class, method, file, lines, stand_ins, other_stand_ins }
        };
        Reduction {
            kept: kept.iter().map(|kept| self.kept_test(kept)).collect(),
            dropped: self.reduced.dropped.iter().map(dropped).collect(),
            survivors: self.mutants(self.reduced.survivors.iter().copied()),
            undecided: self.mutants(self.reduced.undecided.iter().copied()),
        }
    }

    fn kept_test(&self, kept: &Kept) -> KeptTest {
        let table = self.whole.verifier.executor.probes.lock().unwrap();
        let (mut lines, mut outcomes, mut kills) = (Vec::new(), Vec::new(), Vec::new());
        for &goal in &kept.alone {
            match goal {
                Goal::Probe(probe) => lines.push(table.locate(probe)),
                Goal::Outcome(outcome) => outcomes.push(self.goals.describe(outcome)),
                Goal::Kill(mutant) => kills.push(mutant as usize),
            }
        }
        let lines = lines.into_iter().map(|(class, _, line)| (class.vm_name.replace('/', "."), line));
        KeptTest {
            why: kept.why,
            is_shortened: kept.is_cut,
            adds_nothing: self.reduced.adding_nothing.contains(&kept.original),
            only_kills: self.mutants(kills),
            only_covers: lines.sorted().dedup().map(|(class, line)| format!("{class}:{line}")).collect(),
            only_shows: outcomes.into_iter().sorted().collect(),
        }
    }

    fn mutants(&self, numbers: impl IntoIterator<Item = usize>) -> Vec<MutantEntry> {
        let entries = numbers.into_iter().map(|number| &self.mutated.mutants[number]).map(|mutant| MutantEntry {
            class: mutant.class.replace('/', "."),
            line: mutant.line,
            method: mutant.method.to_string(),
            change: mutant.description.clone(),
        });
        entries.sorted().collect()
    }

    fn figures(&self) -> ReductionSummary {
        let Reduced { kept, dropped, killed, survivors, undecided, adding_nothing, still_killed, .. } = self.reduced;
        let only_new = self.whole.verifier.executor.context.job.options.only_new;
        ReductionSummary {
            tests_before: self.whole.verifier.tests.len(),
            dropped: dropped.len(),
            shortened: kept.iter().filter(|kept| kept.is_cut).count(),
            mutants: killed.len() + survivors.len() + undecided.len(),
            killed_before: killed.len(),
            killed_after: *still_killed,
            survivors: survivors.len(),
            undecided: undecided.len(),
            other_tests: only_new.then_some(self.others.ids.len()),
            adding_nothing: adding_nothing.len(),
        }
    }

    fn unmutated(&self) -> Option<String> {
        let classes = self.mutated.failures.iter().map(|(class, _)| class).collect_vec();
        let (_, cause) = self.mutated.failures.first()?;
        let amount = count(classes.len(), "file");
        Some(format!(
            "Only coverage and outcomes count in {amount} that PIT cannot mutate: {} ({cause}).",
            listed(&classes)
        ))
    }
}
