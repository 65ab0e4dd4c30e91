//! Which classes the build runs, in which order, and how often each test is reached.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::sync::Arc;

use cafebabe::ClassFile;
use cafebabe::attributes::AnnotationElementValue;
use itertools::Itertools;
use rayon::prelude::*;

use super::compile::Compiled;
use crate::java::class_file::{self, annotations};
use crate::jvm::{Plan, Step};
use crate::model::TestId;
use crate::project::selection::Selection;

const SUITE_CLASSES: &str = "Lorg/junit/runners/Suite$SuiteClasses;";

pub struct Schedule {
    /// The classes to run in order, each with the classes that running it reaches, itself included.
    entries: Vec<(Arc<str>, Vec<Arc<str>>)>,
    /// For each class, the classes from which the build reaches it.
    starts: HashMap<Arc<str>, Vec<Arc<str>>>,
    /// Tests that the build's patterns leave out.
    left_out: Vec<TestId>,
    /// The classes that the build's further executions or tasks reach.
    elsewhere: HashSet<Arc<str>>,
}

#[derive(Default)]
struct Class {
    members: Vec<Arc<str>>,
    /// A suite that only lists classes, so that running these directly is the same.
    is_plain_suite: bool,
    methods: Vec<String>,
}

pub fn outermost(class: &str) -> &str {
    class.split('$').next().unwrap_or(class)
}

impl Schedule {
    /// `generated` are run even if the build would not run them, after all others. Other tests run only if it would.
    pub fn new(compiled: &Compiled, selection: &Selection, generated: &BTreeSet<Arc<str>>) -> anyhow::Result<Self> {
        let is_named =
            |class: &&str| !class.split('$').any(|part| part.starts_with(|first: char| first.is_ascii_digit()));
        let names =
            compiled.class_names().into_iter().filter(is_named).filter(|name| !name.contains('-')).collect_vec();
        let read = |&name: &&str| Ok((Arc::from(name), Class::read(&fs::read(compiled.file_of(name))?, selection)));
        let classes: HashMap<Arc<str>, Class> = names.par_iter().map(read).collect::<anyhow::Result<_>>()?;
        let others = names.iter().filter(|name| selection.is_scanned_elsewhere(name));
        let elsewhere = others.flat_map(|&name| reached_from(&name.into(), &classes)).collect();
        let mut schedule = Self { entries: Vec::new(), starts: HashMap::new(), left_out: Vec::new(), elsewhere };
        for start in names.into_iter().filter(|name| selection.scans(name)).map(Arc::<str>::from) {
            let reached = reached_from(&start, &classes);
            reached.iter().for_each(|class| schedule.starts.entry(class.clone()).or_default().push(start.clone()));
            let admits_any = |class: &Arc<str>| {
                let methods = classes.get(class).into_iter().flat_map(|class| &class.methods);
                methods.map(String::as_str).chain([""]).any(|method| selection.admits(&start, class, method))
            };
            if reached.iter().any(admits_any) {
                let is_plain =
                    |class: &Arc<str>| classes.get(class).is_none_or(|it| it.is_plain_suite || it.members.is_empty());
                if reached.iter().all(is_plain) {
                    let tests =
                        reached.into_iter().filter(|class| classes.get(class).is_none_or(|it| !it.is_plain_suite));
                    schedule.entries.extend(tests.map(|class| (class.clone(), vec![class])));
                } else {
                    schedule.entries.push((start, reached));
                }
            }
        }
        let reached: HashSet<Arc<str>> = schedule.entries.iter().flat_map(|(_, reached)| reached.clone()).collect();
        for (name, class) in classes.iter().filter(|(name, _)| reached.contains(outermost(name))) {
            let tests = class.methods.iter().map(|method| TestId { class: name.clone(), method: method.clone() });
            let left_out = tests.filter(|test| schedule.times_run(test, selection) == 0).collect_vec();
            schedule.left_out.extend(left_out);
        }
        let unreached = generated.iter().filter(|&class| !reached.contains(class) && classes.contains_key(class));
        schedule.entries.extend(unreached.map(|class| (class.clone(), vec![class.clone()])));
        schedule.entries = schedule.entries.into_iter().unique_by(|(class, _)| class.clone()).collect();
        Ok(schedule)
    }

    /// Runs the entries that reach a class whose outermost class is wanted.
    pub fn plan(&self, wanted: impl Fn(&str) -> bool) -> Plan {
        let entries = self.entries.iter().filter(|(_, reached)| reached.iter().any(|class| wanted(outermost(class))));
        let steps = entries.map(|(class, _)| Step { class: class.clone(), methods: Vec::new() }).collect();
        let mut plan = Plan { steps, ..Plan::default() };
        self.left_out.iter().for_each(|test| plan.skip(test));
        plan
    }

    pub fn is_run_elsewhere(&self, test: &TestId) -> bool {
        self.elsewhere.contains(outermost(&test.class))
    }

    /// How often the build would run this test.
    pub fn times_run(&self, test: &TestId, selection: &Selection) -> usize {
        let outer = outermost(&test.class);
        let starts = self.starts.get(outer).into_iter().flatten();
        let on_its_own = (outer != &*test.class && selection.scans_nested_table(&test.class)).then_some(&test.class);
        starts.chain(on_its_own).filter(|start| selection.admits(start, &test.class, &test.method)).count()
    }
}

/// The class and, if it is a suite, its members, as often as they are listed.
fn reached_from(start: &Arc<str>, classes: &HashMap<Arc<str>, Class>) -> Vec<Arc<str>> {
    let (mut reached, mut pending) = (Vec::new(), vec![(start.clone(), 0)]);
    let mut path: Vec<Arc<str>> = Vec::new();
    while let Some((class, depth)) = pending.pop() {
        path.truncate(depth);
        // JUnit refuses a suite that contains itself.
        if !path.contains(&class) {
            let members = classes.get(&class).into_iter().flat_map(|class| &class.members);
            pending.extend(members.rev().map(|member| (member.clone(), depth + 1)));
            path.push(class.clone());
            reached.push(class);
        }
    }
    reached
}

impl Class {
    fn read(bytes: &[u8], selection: &Selection) -> Self {
        if !selection.filters_tests() && memchr::memmem::find(bytes, SUITE_CLASSES.as_bytes()).is_none() {
            return Self::default();
        }
        let Some(class) = class_file::parse(bytes) else {
            return Self::default();
        };
        let members = classes_in_annotation(&class, SUITE_CLASSES);
        let is_plain_suite = classes_in_annotation(&class, "Lorg/junit/runner/RunWith;")
            == ["org.junit.runners.Suite".into()]
            && class.fields.is_empty()
            && class.methods.len() == 1
            && class.super_class.as_deref() == Some("java/lang/Object");
        let methods = class.methods.iter().filter(|_| selection.filters_tests()).map(|method| method.name.to_string());
        Self { members, is_plain_suite, methods: methods.collect() }
    }
}

fn classes_in_annotation(class: &ClassFile<'_>, descriptor: &str) -> Vec<Arc<str>> {
    let wanted =
        annotations(&class.attributes).filter(|annotation| annotation.type_descriptor.to_string() == descriptor);
    let values = wanted.flat_map(|annotation| &annotation.elements).flat_map(|element| match &element.value {
        AnnotationElementValue::ArrayValue(values) => values.as_slice(),
        value => std::slice::from_ref(value),
    });
    let name = |value: &AnnotationElementValue<'_>| match value {
        AnnotationElementValue::ClassLiteral { class_name } => {
            Some(class_name.strip_prefix('L')?.strip_suffix(';')?.replace('/', ".").into())
        }
        _ => None,
    };
    values.filter_map(name).collect()
}
