//! One rewrite, compiled and run, with its results under the names of the original tests.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Verifier;
use crate::execute::compile::{Compiled, Problem, classes_in};
use crate::execute::executor::{Run, TestClasses};
use crate::execute::schedule::Schedule;
use crate::execute::sources::FileKey;
use crate::jvm::{Execution, Plan};
use crate::model::TestId;
use crate::rewrite::{Form, Rewrite};

pub struct Attempt {
    pub rewrite: Rewrite,
    /// The very bytes that were compiled.
    pub changes: Vec<(FileKey, Option<Arc<[u8]>>)>,
    pub trial: Result<Trial, Vec<Problem>>,
}

pub struct Trial {
    pub compiled: Compiled,
    pub schedule: Schedule,
    pub test_classes: TestClasses,
    pub plan: Plan,
    pub run: Run,
    /// Tests of the rewrite that stand for no original.
    pub surplus: Vec<TestId>,
}

impl Verifier<'_> {
    /// `base` is an earlier compilation whose unaffected classes can be kept.
    pub fn attempt(&self, rewrite: Rewrite, base: &Compiled) -> anyhow::Result<Attempt> {
        let (context, sources) = (self.executor.context, self.javac.sources);
        let (mut changes, mut problems) = (Vec::new(), Vec::new());
        for file in &rewrite.files {
            let key = (file.root, file.path.clone());
            match file.text.as_deref().map(|text| sources.encoding.encode(context, text)).transpose()? {
                Some(None) => {
                    problems.push(Problem { file: Some(key), line: 0, message: "unmappable character".into() })
                }
                bytes => changes.push((key, bytes.flatten())),
            }
        }
        if !problems.is_empty() {
            return Ok(Attempt { rewrite, changes, trial: Err(problems) });
        }
        let folder = tempfile::tempdir_in(self.scratch)?.keep();
        let test_classes = self.executor.test_classes(&classes_in(&folder), false, 1)?;
        let files = sources.with_changes(&changes);
        let compiled = match context.time("compile the rewrite", || self.javac.compile(files, Some(base), &folder))? {
            Ok(compiled) => compiled,
            Err(problems) => return Ok(Attempt { rewrite, changes, trial: Err(problems) }),
        };
        let places = rewrite.placements.iter().map(|placement| &placement.id);
        let schedule = self.schedule.of_rewrite(&compiled, self.selection, places)?;
        let plan = schedule.plan();
        let run = context.time("run the rewrite", || {
            self.executor.run(
                &test_classes,
                self.executor.runner(&test_classes, &plan)?,
                &plan,
                self.executor.queue.join(false),
                &|_| (),
            )
        })?;
        let (run, surplus) = self.translate(run, &rewrite);
        Ok(Attempt { rewrite, changes, trial: Ok(Trial { compiled, schedule, test_classes, plan, run, surplus }) })
    }

    pub fn run_again(&self, trial: &Trial, rewrite: &Rewrite) -> anyhow::Result<(Run, Vec<TestId>)> {
        Ok(self.translate(self.executor.run_alone(&trial.test_classes, &trial.plan)?, rewrite))
    }

    fn translate(&self, mut run: Run, rewrite: &Rewrite) -> (Run, Vec<TestId>) {
        let mut originals: HashMap<(&TestId, Option<usize>), Vec<&TestId>> = HashMap::new();
        for (test, placement) in self.tests.iter().zip(&rewrite.placements) {
            originals.entry((&placement.id, placement.row)).or_default().push(&test.id);
        }
        let theories = rewrite.groups.iter().filter(|group| group.form == Form::Theories);
        let rows_of_theories: HashMap<&TestId, usize> =
            theories.flat_map(|group| group.tests.iter().map(|&test| &self.tests[test].id).zip(0..)).collect();
        let share_of = |test: &TestId, execution: &Execution| match rows_of_theories.get(test) {
            Some(&row) => {
                Execution { records: execution.records.get(row).cloned().into_iter().collect(), ..execution.clone() }
            }
            None => execution.clone(),
        };
        let tables: HashSet<&TestId> = rewrite.placements.iter().map(|placement| &placement.id).collect();
        let mut surplus = Vec::new();
        for (id, executions) in std::mem::take(&mut run.tests) {
            for execution in executions {
                match originals.get(&(&id, execution.row)).or_else(|| originals.get(&(&id, None))) {
                    Some(tests) => tests.iter().for_each(|test| run.add((*test).clone(), share_of(test, &execution))),
                    None if tables.contains(&id) || self.in_scope.contains_key(&id) => surplus.push(id.clone()),
                    None => run.add(id.clone(), execution),
                }
            }
        }
        surplus.dedup();
        (run, surplus)
    }
}
