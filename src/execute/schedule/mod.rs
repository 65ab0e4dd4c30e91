//! Which of the tests in scope the build runs, from which classes, in which order and how often.

mod classes;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use self::classes::Classes;
use super::compile::Compiled;
use super::selection::Selection;
use crate::jvm::{Plan, Question, Step};
use crate::model::{BuildTool, ClassOrder, TestId, outermost};

pub struct Schedule {
    plan: Plan,
    /// Each test of our classes and of their subclasses.
    tests: HashMap<TestId, Scheduled>,
    /// Those of them that are not in scope. They never run here, and must stay as they are.
    others: BTreeSet<TestId>,
    /// Our top-level classes, and the suite classes that list them.
    classes: BTreeSet<String>,
    /// The classes that the build's further executions or tasks reach.
    elsewhere: HashSet<Arc<str>>,
    shares_jvm: bool,
}

#[derive(PartialEq, Eq)]
struct Scheduled {
    times: usize,
    /// Of its class, and of the class around that.
    runners: [Option<Arc<str>>; 2],
}

impl Schedule {
    /// Runs those of `in_scope` that the build would run, and no other test.
    pub fn new<'t>(
        compiled: &Compiled,
        selection: &Selection<'_>,
        in_scope: impl IntoIterator<Item = &'t TestId>,
    ) -> anyhow::Result<Self> {
        let in_scope: HashSet<&TestId> = in_scope.into_iter().collect();
        let ours: HashSet<&str> = in_scope.iter().map(|id| outermost(&id.class)).collect();
        Self::of(compiled, selection, &|class| ours.contains(class), &|id| !in_scope.contains(id))
    }

    /// The same for a rewrite, whose tests have these places. What it has added to their classes runs too.
    pub fn of_rewrite<'t>(
        &self,
        compiled: &Compiled,
        selection: &Selection<'_>,
        places: impl IntoIterator<Item = &'t TestId>,
    ) -> anyhow::Result<Self> {
        let placed: HashSet<&str> = places.into_iter().map(|id| outermost(&id.class)).collect();
        let others: HashSet<&str> = self.others.iter().map(|id| outermost(&id.class)).collect();
        let is_ours = |class: &str| placed.contains(class) || self.classes.contains(class);
        let is_other = |id: &TestId| {
            let class = outermost(&id.class);
            self.others.contains(id) || others.contains(class) && !is_ours(class)
        };
        Self::of(compiled, selection, &is_ours, &is_other)
    }

    /// Runs all that the build would run, except `in_scope`. Every test class must be among the compiled ones.
    pub fn of_other_tests<'t>(
        compiled: &Compiled,
        selection: &Selection<'_>,
        in_scope: impl IntoIterator<Item = &'t TestId>,
    ) -> anyhow::Result<Self> {
        let in_scope: HashSet<&TestId> = in_scope.into_iter().collect();
        Self::of(compiled, selection, &|_| true, &|id| in_scope.contains(id))
    }

    fn of(
        compiled: &Compiled,
        selection: &Selection<'_>,
        is_ours: &dyn Fn(&str) -> bool,
        is_other: &dyn Fn(&TestId) -> bool,
    ) -> anyhow::Result<Self> {
        let (project, classes) = (selection.project(), Classes::read(compiled)?);
        let names = classes.names();
        let scans = selection.scans(&names.iter().map(|name| &***name).collect_vec())?;
        let scanned =
            |by: fn(&(bool, bool)) -> bool| names.iter().zip(&scans).filter(move |(_, it)| by(it)).map(|it| *it.0);
        let mut starts = scanned(|scans| scans.0).map(|start| (start, classes.reached_from(start))).collect_vec();
        if project.test_jvm.class_order == ClassOrder::Reversed {
            starts.reverse();
        }
        let is_related = |name: &&&Arc<str>| classes.lineage(name).any(|(class, _)| is_ours(outermost(class)));
        let tests = count_runs(
            compiled,
            selection,
            &classes,
            &names.iter().filter(is_related).copied().collect_vec(),
            &starts,
        )?;
        let others: BTreeSet<TestId> = tests.keys().filter(|id| is_other(id)).cloned().collect();

        let mut plan = Plan::default();
        let mut running = HashSet::new();
        for (id, test) in &tests {
            if test.times == 0 || others.contains(id) {
                plan.skip(id)
            } else {
                _ = running.insert(outermost(&id.class))
            }
        }
        let lists_members = |class: &str| classes.get(class).is_some_and(|it| !it.members.is_empty());
        let mut steps = Vec::new();
        for (start, reached) in &starts {
            let (wanted, unwanted): (Vec<_>, Vec<_>) = reached.iter().partition(|it| running.contains(outermost(it)));
            if reached.iter().all(|it| !lists_members(it) || classes.get(it).is_some_and(|it| it.only_lists_classes)) {
                steps.extend(wanted);
            } else if !wanted.is_empty() {
                steps.push(*start);
                let whole = |class: &Arc<str>| TestId { class: class.clone(), method: String::new() };
                let inside = |name: &&&Arc<str>| unwanted.iter().any(|class| ***class == *outermost(name));
                names
                    .iter()
                    .filter(inside)
                    .copied()
                    .chain(unwanted.iter().copied())
                    .for_each(|class| plan.skip(&whole(class)));
            }
        }
        // A nested class runs through its outer class, which must therefore stay ahead of it.
        let steps = steps.into_iter().unique().sorted_by_key(|class| class.contains('$'));
        plan.steps = steps.map(|class| Step { class: class.clone(), methods: Vec::new() }).collect();

        let reaches_ours = |name: &&&Arc<str>| classes.reached_from(name).iter().any(|class| is_ours(outermost(class)));
        let has_other_classes =
            names.iter().any(|name| !is_ours(outermost(name)) && classes.tests_of(name).next().is_some());
        Ok(Self {
            shares_jvm: !others.is_empty()
                || has_other_classes
                || compiled.leaves_out_tests()
                || project.test_jvm.has_other_tests
                || project.test_jvm.class_order == ClassOrder::Varying,
            classes: names.iter().filter(reaches_ours).map(|name| outermost(name).to_owned()).collect(),
            elsewhere: scanned(|scans| scans.1).flat_map(|start| classes.reached_from(start)).collect(),
            plan,
            tests,
            others,
        })
    }

    pub fn plan(&self) -> Plan {
        self.plan.clone()
    }

    /// The top-level classes from which the build may reach the tests in scope.
    pub fn classes(&self) -> &BTreeSet<String> {
        &self.classes
    }

    /// Whether the build may run tests beside these that cu2pt has not run, or run these in an order of its own.
    pub fn shares_jvm_with_other_tests(&self) -> bool {
        self.shares_jvm
    }

    pub fn is_run_elsewhere(&self, test: &TestId) -> bool {
        self.elsewhere.contains(outermost(&test.class))
    }

    /// How often the build would run this test.
    pub fn times_run(&self, test: &TestId) -> usize {
        self.tests.get(test).map_or(0, |test| test.times)
    }

    /// A test outside the scope that the build would run less often, more often or otherwise after the rewrite.
    pub fn changed_other_test<'s>(&'s self, rewrite: &'s Self) -> Option<&'s TestId> {
        self.others.iter().chain(&rewrite.others).find(|&id| self.tests.get(id) != rewrite.tests.get(id))
    }
}

/// `starts` are the classes that the build starts from, each with the classes that it reaches.
fn count_runs(
    compiled: &Compiled,
    selection: &Selection<'_>,
    classes: &Classes,
    names: &[&Arc<str>],
    starts: &[(&Arc<str>, Vec<Arc<str>>)],
) -> anyhow::Result<HashMap<TestId, Scheduled>> {
    let project = selection.project();
    let reaching = starts.iter().flat_map(|(start, reached)| reached.iter().map(move |class| (&**class, &***start)));
    let reaching = reaching.into_group_map();
    let (mut tests, mut questions) = (HashMap::new(), Vec::new());
    for &class in names {
        let from = |class: &str| reaching.get(class).map_or(&[][..], Vec::as_slice);
        let (through_outer, direct) = (from(outermost(class)), if class.contains('$') { from(class) } else { &[] });
        // Surefire starts from any nested class that its patterns match. Gradle runs each once.
        let is_doubled = project.build_tool == BuildTool::Maven || through_outer.is_empty();
        let starts = [through_outer, if is_doubled { direct } else { &[] }].concat();
        for method in classes.tests_of(class) {
            let runner = |name| classes.get(name).and_then(|it| it.runner.clone());
            let id = TestId { class: class.clone(), method: method.name.clone() };
            tests.insert(id, Scheduled { times: 0, runners: [runner(class), runner(outermost(class))] });
            if if method.is_jupiter { selection.runs_jupiter } else { selection.runs_junit4 } {
                let by_categories = !method.is_jupiter && project.filter.has_groups();
                questions.extend(starts.iter().map(|start| Question {
                    start,
                    class,
                    method: &method.name,
                    by_categories,
                }));
            }
        }
    }
    for (question, is_admitted) in questions.iter().zip(selection.admits(compiled.classes.clone(), &questions)?) {
        let id = TestId { class: question.class.into(), method: question.method.to_owned() };
        tests.entry(id).and_modify(|test: &mut Scheduled| test.times += usize::from(is_admitted));
    }
    Ok(tests)
}
