//! What happens to each test, and what each file gains and loses.

mod as_written;
mod classes;
mod topics;

use std::collections::BTreeMap;
use std::sync::Arc;

use as_written::WrittenTests;
use classes::TestClass;

use crate::java::outline::Class;
use crate::model::{Names, Style};
use crate::rewrite::frameworks::{Framework, JUNIT4, JUPITER, Libraries, jupiter};
use crate::rewrite::group::{self, CloneGroup, Forms, Thrift, group_by};
use crate::rewrite::name::gist::Gists;
use crate::rewrite::read::{Case, File, Suite};
use crate::rewrite::{Build, Evidence, Form, Kept, Restriction};

pub struct Plan<'a> {
    pub suite: &'a Suite,
    pub gists: &'a Gists<'a>,
    /// By index into the suite's files. New files come after those.
    pub files: BTreeMap<usize, FilePlan<'a>>,
    /// By test.
    pub kept: Vec<Option<Kept>>,
    pub duplicates: Vec<Option<usize>>,
    /// How many groups would be tables if Jupiter's library for them were there, or if each had a class to itself.
    pub tables_without_library: usize,
    pub tables_without_class: usize,
    pub may_add_classes: bool,
    thrift: Thrift,
}

pub struct FilePlan<'a> {
    pub file: Arc<File>,
    pub classes: BTreeMap<usize, ClassPlan<'a>>,
    /// The new entries of its suite lists, by index.
    pub suites: BTreeMap<usize, Vec<String>>,
    pub is_deleted: bool,
    /// For a class that is named for its subject, the name that the generator gave to its suite.
    pub series: Option<String>,
}

#[derive(Default)]
pub struct ClassPlan<'a> {
    /// Tests whose methods go, because they are written anew here or elsewhere.
    pub departures: Vec<usize>,
    pub arrivals: Vec<CloneGroup>,
    /// Groups that take the place of their first test.
    pub in_place: Vec<CloneGroup>,
    pub disabled: Vec<(usize, &'a str)>,
    /// Its JUnit 4 tests become Jupiter tests.
    pub converts: bool,
}

impl<'a> Plan<'a> {
    pub fn new(
        suite: &'a Suite,
        evidence: &'a Evidence,
        gists: &'a Gists<'a>,
        build: &dyn Build,
        thrift: Thrift,
    ) -> Self {
        let mut plan = Self {
            suite,
            gists,
            files: BTreeMap::new(),
            kept: vec![None; suite.cases.len()],
            duplicates: vec![None; suite.cases.len()],
            tables_without_library: 0,
            tables_without_class: 0,
            may_add_classes: build.allows_new_classes(),
            thrift,
        };
        let by_class = group_by(0..suite.cases.len(), |test| (suite.tests()[*test].file, suite.cases[*test].class));
        let (generated, written): (Vec<_>, Vec<_>) = by_class.iter().map(|it| plan.settle(it, evidence, build)).unzip();
        let written = written.into_iter().filter(|class| !class.tests.is_empty()).collect();
        as_written::merge(&mut plan, written, build, thrift != Thrift::KeepText);
        classes::distribute(&mut plan, generated.into_iter().flatten().collect(), build);
        plan
    }

    pub fn file(&mut self, file: usize) -> &mut FilePlan<'a> {
        self.files.entry(file).or_insert_with(|| FilePlan::new(self.suite.files[file].clone()))
    }

    /// Answers the new file's index.
    pub fn add_file(&mut self, file: File) -> usize {
        let index = self.files.last_key_value().map_or(0, |(last, _)| last + 1).max(self.suite.files.len());
        self.files.insert(index, FilePlan::new(Arc::new(file)));
        index
    }

    pub fn class(&mut self, file: usize, class: usize) -> &mut ClassPlan<'a> {
        self.file(file).classes.entry(class).or_default()
    }

    /// Plans the tests of one class that stay in it. Returns those that are free to go, and those that keep their text.
    fn settle(
        &mut self,
        tests: &[usize],
        evidence: &'a Evidence,
        build: &dyn Build,
    ) -> (Option<TestClass<'a>>, WrittenTests) {
        let suite = self.suite;
        let (file_index, class_index) = (suite.tests()[tests[0]].file, suite.cases[tests[0]].class);
        let file = &*suite.files[file_index];
        let class = &file.outline.classes[class_index];
        let settings = &suite.settings;
        let asks_for_tables = !matches!(settings.style, Style::Auto | Style::Calls);
        let is_fixed = settings.names == Names::Keep && !asks_for_tables
            || build.names_methods_of(&class.binary_name)
            // A subclass of an outer class runs the nested tests too.
            || file.outline.classes.iter().any(|it| it.span.contains(&class.span.start) && suite.is_used(file_index, it))
            || suite.inherited[file_index].reads_test_names;
        let converts =
            settings.style == Style::Jupiter && JUPITER.table(settings.style, &suite.libraries, build).is_some();
        // There one test that means something else in another class must not keep all the others from moving.
        let is_bare_series = file.generator.is_some_and(|it| it.numbers_classes())
            && class.members.iter().all(|member| classes::is_generated(file, member));
        let (mut free, mut in_place) = (Vec::new(), Vec::new());
        let mut written =
            WrittenTests { index: (file_index, class_index), tests: Vec::new(), free: Default::default() };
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
            match &case.body {
                None => self.kept[test] = Some(Kept::NotUnderstood("the parser cannot read it")),
                Some(body) if body.as_written.is_some() => {
                    written.tests.push(test);
                    written.free.extend(is_free.then_some(test));
                }
                Some(body) if suite.inherited[file_index].captures(&body.code) => {
                    let reason = "its class inherits a method with the name of one that it calls";
                    self.kept[test] = Some(Kept::NotUnderstood(reason));
                }
                Some(body) => {
                    let may_convert = || jupiter::can_run(&body.code, body.timeouts.limit.is_some(), &suite.libraries);
                    let is_free = is_free && !(is_bare_series && body.code.uses_members());
                    let has_made_up_name = file.generator.is_some_and(|it| it.wrote_test(&id.method));
                    let is_free =
                        is_free && has_made_up_name && (!converts || case.framework != JUNIT4 || may_convert());
                    if is_free { &mut free } else { &mut in_place }.push((test, body));
                }
            }
        }
        let plan = self.class(file_index, class_index);
        plan.in_place = group::find(&in_place, Forms::CALLS);
        plan.departures = free.iter().map(|(test, _)| *test).collect();
        ((!free.is_empty()).then(|| TestClass::new(suite, file_index, class_index, free)), written)
    }
}

impl ClassPlan<'_> {
    /// Those that come, go or change.
    pub fn tests(&self) -> impl Iterator<Item = usize> {
        let groups = self.arrivals.iter().chain(&self.in_place);
        self.departures.iter().chain(groups.flat_map(|group| &group.tests)).copied()
    }
}

impl FilePlan<'_> {
    fn new(file: Arc<File>) -> Self {
        Self { file, classes: BTreeMap::new(), suites: BTreeMap::new(), is_deleted: false, series: None }
    }
}

/// The kind of table that may stand in this class.
fn table_form(suite: &Suite, framework: &dyn Framework, class: &Class, build: &dyn Build) -> Option<Form> {
    // An inner class can hold a static method for the rows only from Java 16 on.
    let has_static_methods = !class.is_nested || class.is_static || suite.settings.language_level >= 16;
    framework.table(suite.settings.style, &suite.libraries, build).filter(|_| has_static_methods)
}

/// How many of one file's tests would be merged if they were in scope.
pub fn count_clones(cases: &[Case], libraries: &Libraries) -> usize {
    let merged = |cases: Vec<&Case>| {
        let table = (cases[0].framework == JUPITER && libraries.jupiter_tables).then_some((Form::Jupiter, JUPITER));
        let bodies = cases.iter().flat_map(|case| &case.body).filter(|body| as_written::is_mergeable(body));
        let groups = group::find(&bodies.enumerate().collect::<Vec<_>>(), Forms { table, ..Forms::CALLS });
        groups.iter().filter(|group| group.form != Form::Single).map(|group| group.tests.len()).sum::<usize>()
    };
    group_by(cases, |case| case.class).into_iter().map(merged).sum()
}
