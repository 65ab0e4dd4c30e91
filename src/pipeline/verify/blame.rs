//! Finds the groups behind each way in which a rewrite differs from the originals.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use super::Verifier;
use super::attempt::Trial;
use crate::execute::compile::Problem;
use crate::execute::executor::Run;
use crate::model::{Style, TestId, outermost};
use crate::pipeline::rerun::classify::Findings;
use crate::pipeline::rerun::stability::{Stability, probes_of, total};
use crate::rewrite::Rewrite;

/// Groups by their index, each with the first thing that was found against it.
#[derive(Default)]
pub struct Guilty(pub BTreeMap<usize, String>);

impl Guilty {
    pub fn add(&mut self, groups: impl IntoIterator<Item = usize>, why: &str) {
        groups.into_iter().for_each(|group| _ = self.0.entry(group).or_insert_with(|| why.to_owned()));
    }

    /// Blames the suspects or, if there are none, every group.
    fn add_or_all(&mut self, suspects: Vec<usize>, rewrite: &Rewrite, why: &str) {
        if suspects.is_empty() { self.add(0..rewrite.groups.len(), why) } else { self.add(suspects, why) }
    }
}

impl Verifier<'_> {
    pub fn group_of(&self, id: &TestId, rewrite: &Rewrite) -> Option<usize> {
        rewrite.placements[*self.in_scope.get(id)?].group
    }

    /// Groups that hold a test, by its index, of which this is true.
    fn groups_where(&self, rewrite: &Rewrite, is_suspect: impl Fn(usize) -> bool) -> Vec<usize> {
        rewrite.groups.iter().positions(|group| group.tests.iter().any(|&test| is_suspect(test))).collect()
    }

    /// An error outside any group's lines may only follow from one inside, so it counts only if there is none such.
    pub fn blame_problems(&self, problems: &[Problem], rewrite: &Rewrite) -> Guilty {
        let file_of = |problem: &Problem| {
            let (root, path) = problem.file.as_ref()?;
            rewrite.files.iter().position(|file| file.root == *root && file.path == *path)
        };
        let why = |problem: &Problem| format!("javac: {}", problem.message.split_whitespace().join(" "));
        let groups_in = (0..rewrite.groups.len()).into_group_map_by(|&group| Some(rewrite.groups[group].file));
        let in_file = |problem: &Problem| groups_in.get(&file_of(problem)).cloned().unwrap_or_default();
        let mut guilty = Guilty::default();
        for problem in problems {
            let holds_it =
                |group: &usize| rewrite.groups[*group].lines.iter().any(|lines| lines.contains(&problem.line));
            guilty.add(in_file(problem).into_iter().filter(holds_it), &why(problem));
        }
        if !guilty.0.is_empty() {
            return guilty;
        }
        for problem in problems.iter().filter(|problem| problem.file.is_some() || problems.len() == 1) {
            // Code elsewhere may call a test or name a class that is no longer there.
            let words: HashSet<&str> = problem.message.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
            let simple_name =
                |test: usize| outermost(&self.tests[test].id.class).rsplit('.').next().unwrap_or_default();
            let suspects = [
                self.groups_where(rewrite, |test| words.contains(self.tests[test].id.method.as_str())),
                in_file(problem),
                self.groups_where(rewrite, |test| words.contains(simple_name(test))),
            ];
            guilty.add_or_all(
                suspects.into_iter().find(|it| !it.is_empty()).unwrap_or_default(),
                rewrite,
                &why(problem),
            );
        }
        guilty
    }

    /// Tests that vanished or appeared, or that the build would select more or less often. No rerun can excuse these.
    pub fn blame_structure(&self, reference: &Run, trial: &Trial, rewrite: &Rewrite) -> Guilty {
        let mut guilty = Guilty::default();
        let rewritten: HashSet<&str> =
            rewrite.placements.iter().map(|placement| outermost(&placement.id.class)).collect();
        let is_new = |id: &&TestId| !reference.tests.contains_key(*id) && rewritten.contains(outermost(&id.class));
        let appeared = trial.run.tests.keys().filter(is_new).filter(|id| !self.in_scope.contains_key(id));
        for id in trial.surplus.iter().chain(appeared) {
            let placed = |test: usize| &rewrite.placements[test].id;
            let suspects = [
                self.groups_where(rewrite, |test| placed(test) == id || self.tests[test].id == *id),
                self.groups_where(rewrite, |test| placed(test).class == id.class),
                self.groups_where(rewrite, |test| outermost(&placed(test).class) == outermost(&id.class)),
            ];
            let why = match id.method.as_str() {
                "" => format!("the class {} {}", id.class, trial.run.describe(id)),
                _ => format!("{id} ran, and stands for no original test"),
            };
            guilty.add_or_all(suspects.into_iter().find(|it| !it.is_empty()).unwrap_or_default(), rewrite, &why);
        }
        if let Some(id) = self.schedule.changed_other_test(&trial.schedule) {
            let why = format!("the build would no longer run {id} as it did");
            guilty.add_or_all(self.blame_absence(id, rewrite), rewrite, &why);
        }
        let converts = self.executor.context.job.options.style == Style::Jupiter;
        for (test, placement) in self.tests.iter().zip(&rewrite.placements) {
            let (before, after) = (self.schedule.times_run(&test.id), trial.schedule.times_run(&placement.id));
            // Jupiter has no suite classes, so a converted test runs once.
            if before != after && !(converts && before > 0 && after == 1) {
                let why = format!("the build would run {} {after} times instead of {before}", test.id);
                let neighbours = || self.neighbours(&test.id, rewrite);
                if placement.group.is_some() || guilty.0.is_empty() {
                    guilty.add_or_all(placement.group.map_or_else(neighbours, |group| vec![group]), rewrite, &why);
                }
            }
        }
        guilty
    }

    /// The tests, in scope or not, whose outcome differs.
    pub fn changed<'r>(&self, reference: &'r Run, run: &Run, findings: &Findings) -> Vec<&'r TestId> {
        let differs = |id: &&TestId| !run.agrees_with(reference, id);
        reference.tests.keys().filter(differs).filter(|id| self.is_reliable(id, findings)).collect()
    }

    /// The groups with a test from the same class.
    pub fn neighbours(&self, id: &TestId, rewrite: &Rewrite) -> Vec<usize> {
        self.groups_where(rewrite, |test| self.tests[test].id.class == id.class)
    }

    /// A test that kept its text and is gone was inherited from a class that changed, or lost by its own class.
    pub fn blame_absence(&self, id: &TestId, rewrite: &Rewrite) -> Vec<usize> {
        let neighbours = self.neighbours(id, rewrite);
        if neighbours.is_empty() {
            self.groups_where(rewrite, |test| self.tests[test].id.method == id.method)
        } else {
            neighbours
        }
    }

    /// Probes that every run of the originals hit somewhere, and the rewrite nowhere.
    pub fn blame_lost_probes(&self, reference: &Run, run: &Run, stability: &Stability, rewrite: &Rewrite) -> Guilty {
        let (table, mut guilty) = (self.executor.probes.lock().unwrap(), Guilty::default());
        let lost: BTreeSet<u32> = &stability.required - &total(run, &|_| true);
        let by_class: HashMap<&str, u32> =
            lost.iter().map(|&probe| (table.locate(probe).0.vm_name.as_str(), probe)).collect();
        for (class, probe) in by_class.into_iter().sorted() {
            let hit_it =
                |test: usize| probes_of(reference.executions(&self.tests[test].id)).binary_search(&probe).is_ok();
            let mut suspects = self.groups_where(rewrite, hit_it);
            // No test is credited with a static initialiser, but one that names its class may have set it off.
            if suspects.is_empty() {
                let name = outermost(class.rsplit('/').next().unwrap_or(class));
                let text = |test: usize| {
                    &self.javac.sources.decoded[self.tests[test].file].text[self.tests[test].span.clone()]
                };
                suspects = self.groups_where(rewrite, |test| text(test).contains(name));
            }
            guilty.add_or_all(suspects, rewrite, &format!("it no longer covers {}", table.describe(probe)));
        }
        guilty
    }
}
