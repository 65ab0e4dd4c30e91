//! Which tests the build selects, as the build tool's own code says, and what else it asks of a rewrite.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use crate::jvm::{ClassPath, Question, Tools};
use crate::model::{BuildTool, Failure, Project, TestFilter, TestJvm, outermost};
use crate::rewrite::{Build, Test};

/// Stands for a test that no pattern picks out by its name.
const ANY_METHOD: &str = "cu2pt";

pub struct Selection<'a> {
    project: &'a Project,
    tools: Tools<'a>,
    libraries: ClassPath,
    pub runs_junit4: bool,
    pub runs_jupiter: bool,
    pub avoids_junit4_tables: bool,
    /// Classes in which a pattern picks out a method by its name.
    named: HashSet<Arc<str>>,
    /// For each class that was asked about, what each filter does with it.
    treatments: Mutex<HashMap<String, Arc<[Treatment]>>>,
    allows_tables: AtomicBool,
}

#[derive(Clone, Copy, Debug)]
struct Treatment {
    /// The build starts from this class.
    is_scanned: bool,
    /// Its tests run once they are reached.
    is_admitted: bool,
}

impl<'a> Selection<'a> {
    pub fn new(project: &'a Project, tools: Tools<'a>, tests: &[Test]) -> anyhow::Result<Self> {
        let (jvm, libraries) = (&project.test_jvm, ClassPath::open(&project.test_jvm.classpath));
        let runs = |stated: Option<bool>, engine| {
            stated.unwrap_or(true) && (!jvm.needs_engines || libraries.has_class(engine))
        };
        let mut selection = Self {
            runs_junit4: runs(jvm.runs_junit4, "org/junit/vintage/engine/VintageTestEngine"),
            runs_jupiter: runs(jvm.runs_jupiter, "org/junit/jupiter/engine/JupiterTestEngine"),
            avoids_junit4_tables: false,
            named: HashSet::new(),
            treatments: Mutex::default(),
            allows_tables: AtomicBool::new(!jvm.limits_threads && !times_tables_apart(jvm, &libraries)),
            project,
            tools,
            libraries,
        };
        for filter in selection.filters().filter(|filter| names_methods(filter)).collect_vec() {
            let ask = |method: &dyn Fn(&'_ Test) -> &str| {
                let questions = tests.iter().map(|test| question(&test.id.class, method(test))).collect_vec();
                selection.ask(filter, &[], &questions)
            };
            let answers = ask(&|test| &test.id.method)?.into_iter().zip(ask(&|_| ANY_METHOD)?).collect_vec();
            let named = tests.iter().zip(answers).filter(|(_, (own, any))| own != any);
            selection.named.extend(named.map(|(test, _)| test.id.class.clone()));
        }
        Ok(selection)
    }

    pub fn project(&self) -> &'a Project {
        self.project
    }

    /// For each class: whether the main test task starts from it, and whether another execution or task does.
    pub fn scans(&self, classes: &[&str]) -> anyhow::Result<Vec<(bool, bool)>> {
        let scans = |all: Arc<[Treatment]>| (all[0].is_scanned, all[1..].iter().any(|other| other.is_scanned));
        Ok(self.treatments_of(classes)?.into_iter().map(scans).collect())
    }

    /// Whether the main test task runs each of these tests, which are compiled to `classes`.
    pub fn admits(&self, classes: PathBuf, questions: &[Question<'_>]) -> anyhow::Result<Vec<bool>> {
        let (project, filter) = (self.project, &self.project.filter);
        if !filter.has_groups() {
            return if names_methods(filter) {
                self.ask(filter, &[], questions)
            } else {
                Ok(vec![true; questions.len()])
            };
        }
        self.ask(filter, &[&[classes][..], &project.test_jvm.classpath, &project.tool_jars].concat(), questions)
    }

    /// Returns whether tables were allowed until now.
    pub fn forbid_tables(&self) -> bool {
        self.allows_tables.swap(false, Ordering::Relaxed)
    }

    fn filters(&self) -> impl Iterator<Item = &'a TestFilter> + use<'a> {
        [&self.project.filter].into_iter().chain(&self.project.other_filters)
    }

    fn treatments_of(&self, classes: &[&str]) -> anyhow::Result<Vec<Arc<[Treatment]>>> {
        let mut known = self.treatments.lock().unwrap();
        let new = classes.iter().filter(|&&class| !known.contains_key(class)).unique().collect_vec();
        let questions =
            new.iter().flat_map(|class| ["", ANY_METHOD].map(|method| question(class, method))).collect_vec();
        let answers: Vec<_> = self.filters().map(|filter| self.ask(filter, &[], &questions)).try_collect()?;
        for (index, class) in new.into_iter().enumerate() {
            let treatment = |(filter, answers): (&TestFilter, &Vec<bool>)| Treatment {
                is_scanned: answers[2 * index] && !filter.rejected_classes.iter().any(|it| it == outermost(class)),
                is_admitted: answers[2 * index + 1],
            };
            known.insert(class.to_string(), self.filters().zip(&answers).map(treatment).collect());
        }
        Ok(classes.iter().map(|&class| Arc::clone(&known[class])).collect())
    }

    /// Empty if the build tool's code fails. The schedule of any rewrite then fails too, and says why.
    fn treatments(&self, class: &str) -> Arc<[Treatment]> {
        self.treatments_of(&[class]).ok().and_then(|mut all| all.pop()).unwrap_or_default()
    }

    fn ask(
        &self,
        filter: &TestFilter,
        class_path: &[PathBuf],
        questions: &[Question<'_>],
    ) -> anyhow::Result<Vec<bool>> {
        let tool = self.project.build_tool;
        let has_patterns = tool == BuildTool::Maven || !filter.includes.is_empty() || !filter.excludes.is_empty();
        if questions.is_empty() || !has_patterns && !names_methods(filter) && class_path.is_empty() {
            return Ok(vec![true; questions.len()]);
        }
        let jars = if filter.jars.is_empty() { &self.project.filter.jars } else { &filter.jars };
        self.tools.select((tool, jars), filter, class_path, questions).map_err(|error| {
            let printed = error.to_string();
            let cause = printed.lines().filter_map(|line| line.strip_prefix("Caused by: ")).next_back();
            let cause = format!("The build's filters of tests cannot be evaluated: {}", cause.unwrap_or(&printed));
            Failure::new(cause, "Check its includes, excludes, tags and categories.").into()
        })
    }
}

impl Build for Selection<'_> {
    fn treatment(&self, class: &str) -> String {
        let own = if self.named.contains(class) { class } else { "" };
        format!("{:?}{own}", self.treatments(class))
    }

    fn selects(&self, class: &str) -> bool {
        self.treatments(class).first().is_some_and(|it| it.is_scanned && (it.is_admitted || self.named.contains(class)))
    }

    /// Surefire starts from any nested class that its patterns match. Gradle leaves those of `Enclosed` alone.
    fn runs_nested_tables(&self, class: &str) -> bool {
        let (outer, table) = (self.treatments(class), self.treatments(&format!("{class}$Table")));
        let runs_once = |(outer, table): (&Treatment, &Treatment)| {
            outer.is_admitted == table.is_admitted && !(table.is_scanned && self.project.build_tool == BuildTool::Maven)
        };
        !self.named.contains(class) && outer.iter().zip(&*table).all(runs_once)
    }

    fn names_methods_of(&self, class: &str) -> bool {
        self.named.contains(class)
    }

    fn allows_tables(&self) -> bool {
        self.allows_tables.load(Ordering::Relaxed)
    }

    fn keeps_class(&self, class: &str) -> bool {
        self.project.classes_used_elsewhere.iter().any(|used| used == class)
    }

    fn allows_new_classes(&self) -> bool {
        self.project.compiler.excluded_sources.is_none() && self.project.filter.rejected_classes.is_empty()
    }

    fn may_use(&self, class: &str) -> bool {
        let holder = self.libraries.holder_of(&format!("{}.class", class.replace('.', "/")));
        let runs = if class.starts_with("org.junit.jupiter.") { self.runs_jupiter } else { self.runs_junit4 };
        let is_avoided = self.avoids_junit4_tables && class == "org.junit.runners.Parameterized";
        runs && !is_avoided && holder.is_some_and(|jar| !self.project.compiler.undeclared.iter().any(|it| it == jar))
    }
}

/// Jupiter can have one default timeout for `@Test` methods, and another for the rows of a table.
fn times_tables_apart(jvm: &TestJvm, libraries: &ClassPath) -> bool {
    let file = libraries.read("junit-platform.properties").map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let given = jvm.configuration_parameters.keys().chain(jvm.system_properties.keys()).chain(&jvm.arguments).cloned();
    let keys = ["test", "testtemplate"].map(|kind| format!("junit.jupiter.execution.timeout.{kind}.method.default"));
    given.chain(file).any(|text| keys.iter().any(|key| text.contains(key)))
}

/// Whether the filter may tell the tests of one class apart.
fn names_methods(filter: &TestFilter) -> bool {
    !filter.included_tests.is_empty()
        || !filter.excluded_tests.is_empty()
        || filter.includes.iter().chain(&filter.excludes).any(|pattern| pattern.contains('#'))
}

fn question<'q>(class: &'q str, method: &'q str) -> Question<'q> {
    Question { start: class, class, method, by_categories: false }
}
