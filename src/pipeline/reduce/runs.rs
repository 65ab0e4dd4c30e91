//! Compiles and runs what a reduction asks for.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use anyhow::Context as _;
use itertools::Itertools;

use super::goals::Goals;
use super::progress::Estimates;
use super::{Whole, encode};
use crate::execute::compile::{Compiled, Problem, classes_in};
use crate::execute::executor::{Run, TestClasses, steps_for};
use crate::execute::mutant_runs::MutantRuns;
use crate::execute::schedule::Schedule;
use crate::execute::working_copy::WorkingCopy;
use crate::jvm::{Execution, MutatedClasses, Plan, Verdict};
use crate::model::{TestId, outermost};
use crate::pipeline::rerun::stability::{probes_of, total};
use crate::pipeline::verify::Verifier;
use crate::reduce::{Check, Edit, Kill, Observed, TestRuns, Trial};

/// The project's tests outside the scope, under `onlyNew`.
#[derive(Default)]
pub struct OtherTests {
    /// Those that pass, and run some of the code that the tests in scope run.
    pub ids: Vec<TestId>,
    pub run: Run,
}

impl OtherTests {
    pub fn run(whole: &Whole<'_>) -> anyhow::Result<Self> {
        let Verifier { executor, compiled, selection, tests, test_classes, in_scope, .. } = whole.verifier;
        if !executor.context.job.options.only_new {
            return Ok(Self::default());
        }
        let plan = Schedule::of_other_tests(compiled, selection, tests.iter().map(|test| &test.id))?.plan();
        let run = executor.context.stage("run the other tests", || {
            // The first run finds out which classes to instrument on disk.
            let run = executor.run_alone(test_classes, &plan)?;
            if run.lacks_probes { executor.run_alone(test_classes, &plan) } else { Ok(run) }
        })?;
        let ours = total(&whole.reference, &|id| in_scope.contains_key(id));
        let counts = |(id, executions): &(&TestId, &Vec<Execution>)| {
            !in_scope.contains_key(id)
                && !id.method.is_empty()
                && passes(executions)
                && probes_of(executions).iter().any(|probe| ours.contains(probe))
        };
        Ok(Self { ids: run.tests.iter().filter(counts).map(|(id, _)| id.clone()).sorted().collect(), run })
    }
}

pub struct Runs<'a> {
    whole: &'a Whole<'a>,
    others: &'a OtherTests,
    scratch: &'a Path,
    mutants: MutantRuns<'a>,
    /// A shortened test may have lost the statement that chose a harmless file, or that cleaned up.
    copy: Arc<WorkingCopy>,
    goals: Goals,
    estimates: Estimates<'a>,
    /// The latest compilation that succeeded.
    edited: Option<Compiled>,
    ids: HashMap<usize, TestId>,
    last_check: Run,
}

impl<'a> Runs<'a> {
    pub fn new(
        whole: &'a Whole<'a>,
        others: &'a OtherTests,
        mutated: &'a MutatedClasses,
        scratch: &'a Path,
    ) -> anyhow::Result<Self> {
        let Verifier { executor, javac, tests, compiled, .. } = *whole.verifier;
        let context = executor.context;
        let ids = tests.iter().map(|test| &test.id).chain(&others.ids).cloned().enumerate().collect_vec();
        let mut mutants = MutantRuns::new(context, &executor.jvm, mutated, javac.tools, scratch)?;
        mutants.use_tests(&compiled.classes, &ids)?;
        Ok(Self {
            copy: Arc::new(WorkingCopy::make(context, scratch.join("shortened"))?),
            goals: Goals::new(&executor.probes.lock().unwrap()),
            estimates: Estimates::new(context),
            edited: None,
            ids: ids.into_iter().collect(),
            last_check: Run::default(),
            whole,
            others,
            scratch,
            mutants,
        })
    }

    /// The numbering of outcomes, and the run of the reduced suite.
    pub fn finish(self) -> (Goals, Run) {
        (self.goals, self.last_check)
    }

    fn is_other(&self, number: usize) -> bool {
        number.checked_sub(self.whole.verifier.tests.len()).is_some_and(|other| other < self.others.ids.len())
    }

    fn run_cuts(&self, classes: &TestClasses, tests: &[usize]) -> anyhow::Result<Run> {
        let ids = tests.iter().map(|number| &self.ids[number]).sorted_by_key(|id| &id.class);
        self.whole.verifier.executor.run_alone(classes, &Plan { steps: steps_for(ids), ..Plan::default() })
    }

    /// For each probe that every run of the originals hit and this run does not, the originals that may bring it back.
    fn lost_probes(&self, run: &Run) -> Vec<Vec<usize>> {
        let Whole { verifier, reference, stability, suite, .. } = self.whole;
        let hit = &total(run, &|_| true) | &total(&self.others.run, &|id| self.others.ids.binary_search(id).is_ok());
        let table = verifier.executor.probes.lock().unwrap();
        let holders = |probe: &u32| {
            let hits = |id: &TestId| reference.executions(id).iter().any(|it| it.probes.binary_search(probe).is_ok());
            let holders = verifier.tests.iter().positions(|test| hits(&test.id)).collect_vec();
            // A static initialiser runs for whichever test comes first. One that only reads a field has no probes.
            let class = outermost(table.locate(*probe).0.vm_name.rsplit('/').next().unwrap_or_default());
            let names_class = |test: &usize| suite.text_of(*test).contains(class);
            if holders.is_empty() { (0..verifier.tests.len()).filter(names_class).collect() } else { holders }
        };
        stability.required.difference(&hit).map(holders).unique().collect()
    }

    fn lost_outcomes(&mut self, run: &Run) -> Vec<Vec<usize>> {
        let Whole { verifier, reference, findings, .. } = self.whole;
        let now = run.tests.values().map(Vec::as_slice);
        let now = now.chain(self.others.ids.iter().map(|id| self.others.run.executions(id)));
        let shown: BTreeSet<u32> = now.flat_map(|executions| self.goals.outcomes_of(executions)).collect();
        let free = verifier.tests.iter().enumerate().filter(|(_, test)| findings.is_free(&test.id));
        let held = free.flat_map(|(number, test)| {
            self.goals.outcomes_of(reference.executions(&test.id)).into_iter().map(move |outcome| (outcome, number))
        });
        held.filter(|(outcome, _)| !shown.contains(outcome)).into_group_map().into_values().sorted().collect()
    }
}

impl TestRuns for Runs<'_> {
    fn compile(&mut self, edits: &[Edit], tests: &[(usize, TestId)]) -> anyhow::Result<Vec<(usize, usize)>> {
        let Verifier { javac, compiled, .. } = *self.whole.verifier;
        let files = javac.sources.with_changes(&encode(javac.context, javac.sources, edits)?);
        let (base, folder) = (self.edited.as_ref().unwrap_or(compiled), tempfile::tempdir_in(self.scratch)?.keep());
        match javac.context.time("compile shorter tests", || javac.compile(files, Some(base), &folder))? {
            Ok(compiled) => {
                self.mutants.use_tests(&classes_in(&folder), tests)?;
                (self.edited, self.ids) = (Some(compiled), tests.iter().cloned().collect());
                Ok(Vec::new())
            }
            Err(problems) => {
                let place = |Problem { file, line, message }: Problem| {
                    javac.context.detail(format!("A reduced test does not compile: {message}"));
                    let mut keys = javac.sources.decoded.iter().map(|it| (it.root, &it.path));
                    let index = file.and_then(|(root, path)| keys.position(|key| key == (root, &path)));
                    index.map_or((edits.first().map_or(0, |edit| edit.file), 0), |index| (index, line))
                };
                Ok(problems.into_iter().map(place).collect())
            }
        }
    }

    fn observe(&mut self, tests: &[usize]) -> anyhow::Result<Vec<Option<Observed>>> {
        let Whole { verifier, reference, stability, .. } = self.whole;
        let (executor, context) = (verifier.executor, verifier.executor.context);
        let cuts = self.edited.as_ref().map(|edited| {
            self.copy.restore()?;
            executor.test_classes_in(&self.copy, &edited.classes, 1)
        });
        let cuts = cuts.transpose()?;
        let reached = context.time("find what each test reaches", || self.mutants.reached(tests))?;
        // One that does not pass among the mutants may hang, and is of no use anyway.
        let passing = tests.iter().zip(&reached).filter(|(_, sites)| sites.is_some()).map(|(&test, _)| test);
        let run = |classes| context.time("run shorter tests", || self.run_cuts(&classes, &passing.collect_vec()));
        let run = cuts.map(run).transpose()?;
        let observed = tests.iter().zip(reached).map(|(&number, sites)| {
            let run = run.as_ref().unwrap_or(if self.is_other(number) { &self.others.run } else { reference });
            let executions = Some(run.executions(&self.ids[&number])).filter(|executions| passes(executions))?;
            let is_tame = self.is_other(number) || executions.iter().all(|it| it.side_effect.is_none());
            Some(Observed { sites: sites.filter(|_| is_tame)?, goals: self.goals.of(executions, stability) })
        });
        Ok(observed.collect())
    }

    fn try_mutants(
        &mut self,
        mutants: &[usize],
        trial: &(dyn Fn(usize) -> Trial + Sync),
    ) -> anyhow::Result<Vec<Option<Vec<Kill>>>> {
        if mutants.is_empty() {
            return Ok(Vec::new());
        }
        let (context, deadline) = (self.whole.verifier.executor.context, self.estimates.deadline);
        let on_done = self.estimates.next_round(mutants.len());
        context.detail(format!("Trying {} mutants", mutants.len()));
        context.time("try mutants", || self.mutants.try_mutants(mutants, trial, deadline, &on_done))
    }

    fn check(&mut self, tests: &[usize]) -> anyhow::Result<Check> {
        let Whole { verifier, reference, findings, .. } = self.whole;
        let (executor, compiled) = (verifier.executor, self.edited.as_ref().context("nothing was compiled")?);
        let kept = tests.iter().copied().filter(|&number| !self.is_other(number)).collect_vec();
        let schedule =
            verifier.schedule.of_rewrite(compiled, verifier.selection, kept.iter().map(|it| &self.ids[it]))?;
        let run = executor.run_alone(&executor.test_classes(&compiled.classes, false, 0)?, &schedule.plan())?;
        let mut failed = kept.into_iter().filter(|number| !passes(run.executions(&self.ids[number]))).collect_vec();
        let is_disturbed = |id: &TestId| {
            !findings.is_free(id) && verifier.is_reliable(id, findings) && !run.agrees_with(reference, id)
        };
        failed.extend(verifier.tests.iter().positions(|test| is_disturbed(&test.id)));
        let lost = [self.lost_probes(&run), self.lost_outcomes(&run)].concat();
        self.last_check = run;
        Ok(Check { failed, lost })
    }
}

fn passes(executions: &[Execution]) -> bool {
    !executions.is_empty() && executions.iter().all(|execution| execution.verdict == Verdict::Passed)
}
