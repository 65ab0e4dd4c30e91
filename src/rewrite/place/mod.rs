//! What happens to each test, and what each file gains and loses.

mod classes;

use std::collections::BTreeMap;
use std::sync::Arc;

use classes::TestClass;
pub use classes::is_enclosed;

use crate::java::code::Node;
use crate::model::{Names, Style};
use crate::rewrite::group::grouping::{self, CloneGroup, Forms, group_by};
use crate::rewrite::group::merges::{self, Merge, Row};
use crate::rewrite::read::{Body, Content, File, Framework};
use crate::rewrite::tidy::assertion;
use crate::rewrite::{Build, Evidence, Restriction, Suite};

pub struct Plan<'a> {
    /// By index into the suite's files. New files come after those.
    pub files: BTreeMap<usize, FilePlan<'a>>,
    pub kept_because: Vec<Option<&'static str>>,
    pub suite: &'a Suite,
}

pub struct FilePlan<'a> {
    pub file: Arc<File>,
    pub classes: BTreeMap<usize, ClassPlan<'a>>,
    /// The new entries of its suite lists, by index.
    pub suites: BTreeMap<usize, Vec<String>>,
    pub is_deleted: bool,
}

#[derive(Default)]
pub struct ClassPlan<'a> {
    /// Tests whose methods go, because they are written anew here or elsewhere.
    pub departures: Vec<usize>,
    pub arrivals: Vec<CloneGroup>,
    pub in_place: Vec<CloneGroup>,
    pub merges: Vec<Merge<'a>>,
    pub disabled: Vec<(usize, &'a str)>,
    /// Its JUnit 4 tests become Jupiter tests.
    pub converts: bool,
}

impl<'a> Plan<'a> {
    pub fn new(suite: &'a Suite, evidence: &'a Evidence, build: &dyn Build) -> Self {
        let mut plan = Self { files: BTreeMap::new(), kept_because: vec![None; suite.cases.len()], suite };
        let by_class = group_by(0..suite.cases.len(), |test| (suite.tests()[*test].file, suite.cases[*test].class));
        let homes: Vec<_> = by_class.iter().filter_map(|tests| plan.settle(tests, evidence, build)).collect();
        classes::distribute(&mut plan, homes, build);
        plan
    }

    pub fn file(&mut self, file: usize) -> &mut FilePlan<'a> {
        self.files.entry(file).or_insert_with(|| FilePlan::new(self.suite.files[file].clone()))
    }

    pub fn class(&mut self, file: usize, class: usize) -> &mut ClassPlan<'a> {
        self.file(file).classes.entry(class).or_default()
    }

    /// Plans the tests of one class that stay in it, and returns those that are free to go.
    fn settle(&mut self, tests: &[usize], evidence: &'a Evidence, build: &dyn Build) -> Option<TestClass<'a>> {
        let suite = self.suite;
        let (file_index, class_index) = (suite.tests()[tests[0]].file, suite.cases[tests[0]].class);
        let file = &*suite.files[file_index];
        let class = &file.outline.classes[class_index];
        let settings = &suite.settings;
        let asks_for_tables = !matches!(settings.style, Style::Auto | Style::Calls);
        let is_fixed = settings.names == Names::Keep && !asks_for_tables
            || build.names_methods_of(&class.binary_name)
            || suite.is_used(file_index, class)
            || suite.inherited[file_index].reads_test_names;
        // An inner class can hold a static method for the rows only from Java 16 on.
        let holds_jupiter_tables = suite.jupiter_tables(build)
            && matches!(settings.style, Style::Auto | Style::Jupiter)
            && (!class.is_nested || class.is_static || settings.language_level >= 16);
        let (mut free, mut in_place, mut verbatim) = (Vec::new(), Vec::new(), Vec::new());
        for &test in tests {
            let (case, id) = (&suite.cases[test], &suite.tests()[test].id);
            let is_free = match evidence.restrictions.get(id) {
                None => !is_fixed && !file.mentions.methods.contains(&id.method),
                Some(Restriction::InPlace) => false,
                Some(Restriction::AsWritten) => continue,
                Some(Restriction::Disabled(reason)) => {
                    self.class(file_index, class_index).disabled.push((test, reason));
                    continue;
                }
            };
            match &case.content {
                Content::Tidied(body) if suite.inherited[file_index].captures(&body.code) => {
                    self.kept_because[test] = Some("its class inherits a method with the name of one that it calls");
                }
                Content::Tidied(body)
                    if is_free
                        && (settings.style != Style::Jupiter || suits_jupiter(body, case.framework, suite, build)) =>
                {
                    free.push((test, body));
                }
                Content::Tidied(body) => in_place.push((test, body)),
                Content::Verbatim(_) => {
                    let is_free = is_free && holds_jupiter_tables && case.framework == Framework::Jupiter;
                    verbatim.extend(Row::of(test, case, file, is_free));
                    let is_unusual = case.is_generated && file.generator.is_some_and(|it| !it.writes_for_people());
                    self.kept_because[test] = Some(if is_unusual {
                        "it has code or comments that cu2pt does not tidy, and no clone"
                    } else {
                        "it has no clone that is worth merging"
                    });
                }
                Content::Unreadable => self.kept_because[test] = Some("the parser cannot read it"),
            }
        }
        let plan = self.class(file_index, class_index);
        plan.merges = merges::choose(file, class_index, verbatim);
        plan.in_place = grouping::units(&in_place, Forms { table: None, calls: true });
        plan.departures = free.iter().map(|(test, _)| *test).collect();
        (!free.is_empty()).then(|| TestClass::new(suite, file_index, class_index, free, holds_jupiter_tables))
    }
}

impl FilePlan<'_> {
    pub fn new(file: Arc<File>) -> Self {
        Self { file, classes: BTreeMap::new(), suites: BTreeMap::new(), is_deleted: false }
    }
}

/// Jupiter takes a message last, and stops a test at its timeout only from 5.9 on.
fn suits_jupiter(body: &Body, framework: Framework, suite: &Suite, build: &dyn Build) -> bool {
    let differs = |node: &Node| match assertion(node) {
        Some(("assertSame" | "assertNotSame" | "assertNotEquals", _)) => node.args.len() != 2,
        Some((name, _)) => name != "fail",
        None => false,
    };
    framework == Framework::Jupiter
        || !suite.jupiter_tables(build)
        || !body.code.any(&differs) && (body.harness.timeout.is_none() || suite.libraries.jupiter_preemptive_timeouts)
}
