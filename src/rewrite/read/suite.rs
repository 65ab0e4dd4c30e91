//! A module's tests, read once and rewritten as often as verification asks.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Body, Case, File, Inherited, Reading};
use crate::java::outline::{Class, Member};
use crate::model::{Scope, Style, TestId};
use crate::rewrite::frameworks::Libraries;
use crate::rewrite::{Note, Settings, SourceFile, Test, read};

/// Reading needs no test run, so it can overlap with one.
#[derive(Default)]
pub struct Suite {
    pub(in crate::rewrite) settings: Settings,
    pub(in crate::rewrite) libraries: Libraries,
    pub(in crate::rewrite) files: Vec<Arc<File>>,
    /// Beside `files`, index for index.
    pub(in crate::rewrite) inherited: Vec<Inherited>,
    /// Beside `tests`, index for index.
    pub(in crate::rewrite) cases: Vec<Case>,
    tests: Vec<Test>,
    /// The files that mention each capitalised name.
    mentioned_in: FxHashMap<String, Vec<usize>>,
    /// The starts of the binary names that Platform suites select.
    selections: Vec<String>,
    notes: Vec<Note>,
    clones_out_of_scope: usize,
}

impl Suite {
    /// Whether `read` could find a test to take in these files. It is quick, and needs no JDK.
    pub fn may_have_work(files: &[SourceFile], scope: Scope) -> bool {
        files.iter().any(|file| match scope {
            Scope::Generated => read::generator_of(file).is_some(),
            Scope::All => read::is_open(file) && file.text.contains("Test"),
        })
    }

    /// The readings hold only the tests in scope.
    pub(in crate::rewrite) fn new(
        readings: Vec<Reading>,
        settings: &Settings,
        libraries: Libraries,
        clones_out_of_scope: usize,
    ) -> Self {
        let mut suite = Self { settings: settings.clone(), libraries, clones_out_of_scope, ..Self::default() };
        readings.into_iter().for_each(|reading| suite.add(reading));
        suite.inherited = Inherited::of_all(&suite.files);
        suite
    }

    fn add(&mut self, Reading { file, cases, problem }: Reading) {
        let index = self.files.len();
        let lacks_jupiter =
            self.settings.style == Style::Jupiter && !self.libraries.jupiter_tables && !cases.is_empty();
        let unconverted =
            lacks_jupiter.then(|| "not in the jupiter style: junit-jupiter-params is not a dependency".to_owned());
        self.notes.extend(problem.or(unconverted).map(|reason| Note { path: file.source.path.clone(), reason }));
        let class_names: Vec<Arc<str>> = file.outline.classes.iter().map(|it| it.binary_name.as_str().into()).collect();
        for case in cases {
            let member = case.member(&file.outline);
            self.tests.push(Test {
                id: TestId { class: class_names[case.class].clone(), method: member.name.clone() },
                file: index,
                span: member.span.clone(),
                generator: file.generator.filter(|_| case.is_generated).map(|generator| generator.name()),
            });
            self.cases.push(case);
        }
        file.mentions.classes.iter().for_each(|name| self.mentioned_in.entry(name.clone()).or_default().push(index));
        self.selections.extend(file.mentions.selections.iter().cloned());
        self.files.push(Arc::new(file));
    }

    /// The tests in scope, in source order. Only their classes can change.
    pub fn tests(&self) -> &[Test] {
        &self.tests
    }

    /// Files that were left alone, and why.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// How many tests outside the scope `scope=all` would merge.
    pub fn clones_out_of_scope(&self) -> usize {
        self.clones_out_of_scope
    }

    pub(in crate::rewrite) fn body(&self, test: usize) -> &Body {
        self.cases[test].body.as_ref().expect("only tests that were read are grouped")
    }

    pub(in crate::rewrite) fn file_of(&self, test: usize) -> &File {
        &self.files[self.tests[test].file]
    }

    pub(crate) fn class(&self, test: usize) -> &Class {
        &self.file_of(test).outline.classes[self.cases[test].class]
    }

    pub(crate) fn member(&self, test: usize) -> &Member {
        self.cases[test].member(&self.file_of(test).outline)
    }

    /// Whether code other than a JUnit 4 suite list may depend on the class, and so on its tests' names.
    pub(crate) fn is_used(&self, file: usize, class: &Class) -> bool {
        let package = &self.files[file].outline.package;
        let prefix = format!("{package}.");
        let can_see = |other: &File| {
            other.outline.package == *package || !package.is_empty() && other.source.text.contains(&prefix)
        };
        let names_member = |name: &str| name.strip_prefix(&class.binary_name).is_some_and(|it| it.starts_with('$'));
        let means_it = |other: &File| can_see(other) && other.outline.classes.iter().all(|own| own.name != class.name);
        self.files[file].mentions.instantiated.contains(&class.name)
            || self.selections.iter().any(|prefix| class.binary_name.starts_with(prefix) || names_member(prefix))
            || self.mentioned_in.get(&class.name).into_iter().flatten().any(|other| means_it(&self.files[*other]))
    }
}
