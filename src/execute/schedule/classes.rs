//! What compiled test classes declare: their tests, their runners and the members of their suites.

use std::collections::HashMap;
use std::fs;
use std::sync::Arc;

use cafebabe::attributes::AnnotationElementValue;
use cafebabe::{ClassAccessFlags, ClassFile};
use itertools::Itertools;
use rayon::prelude::*;

use crate::execute::compile::Compiled;
use crate::java::class_file::{self, annotations};

const SUITE_CLASSES: &str = "Lorg/junit/runners/Suite$SuiteClasses;";
const RUN_WITH: &str = "Lorg/junit/runner/RunWith;";

pub struct Classes(HashMap<Arc<str>, Class>);

#[derive(Default)]
pub struct Class {
    pub members: Vec<Arc<str>>,
    /// A suite that only lists classes, so that running these directly is the same.
    pub only_lists_classes: bool,
    pub runner: Option<Arc<str>>,
    parent: Option<Arc<str>>,
    is_abstract: bool,
    tests: Vec<Method>,
}

pub struct Method {
    pub name: String,
    pub is_jupiter: bool,
}

impl Classes {
    /// Those that have a name.
    pub fn read(compiled: &Compiled) -> anyhow::Result<Self> {
        let is_named = |class: &&str| {
            !class.contains('-') && !class.split('$').any(|part| part.starts_with(|first: char| first.is_ascii_digit()))
        };
        let read = |name: &str| {
            let bytes = fs::read(compiled.file_of(name))?;
            Ok((Arc::from(name), class_file::parse(&bytes).map(|file| Class::of(&file)).unwrap_or_default()))
        };
        Ok(Self(compiled.class_names().into_par_iter().filter(is_named).map(read).collect::<anyhow::Result<_>>()?))
    }

    pub fn names(&self) -> Vec<&Arc<str>> {
        self.0.keys().sorted_unstable().collect()
    }

    pub fn get(&self, name: &str) -> Option<&Class> {
        self.0.get(name)
    }

    /// The class and its superclasses among the tests.
    pub fn lineage<'c>(&'c self, name: &str) -> impl Iterator<Item = (&'c Arc<str>, &'c Class)> + use<'c> {
        std::iter::successors(self.0.get_key_value(name), |(_, class)| self.0.get_key_value(class.parent.as_ref()?))
    }

    /// The tests that run under this class's name, its inherited ones too.
    pub fn tests_of(&self, name: &str) -> impl Iterator<Item = &Method> {
        let lineage = self.lineage(name).take(if self.0[name].is_abstract { 0 } else { usize::MAX });
        lineage.flat_map(|(_, class)| &class.tests).unique_by(|method| &method.name)
    }

    /// The class and, if it is a suite, its members, as often as they are listed.
    pub fn reached_from(&self, start: &Arc<str>) -> Vec<Arc<str>> {
        let (mut reached, mut pending) = (Vec::new(), vec![(start.clone(), 0)]);
        let mut path: Vec<Arc<str>> = Vec::new();
        while let Some((class, depth)) = pending.pop() {
            path.truncate(depth);
            // JUnit refuses a suite that contains itself.
            if !path.contains(&class) {
                let members = self.get(&class).into_iter().flat_map(|class| &class.members);
                pending.extend(members.rev().map(|member| (member.clone(), depth + 1)));
                path.push(class.clone());
                reached.push(class);
            }
        }
        reached
    }
}

impl Class {
    fn of(file: &ClassFile<'_>) -> Self {
        let runner = classes_in_annotation(file, RUN_WITH).pop();
        let test = |method: &cafebabe::MethodInfo<'_>| {
            let marks = annotations(&method.attributes).map(|mark| mark.type_descriptor.to_string()).collect_vec();
            let is_test =
                |mark: &String| mark.rsplit('/').next().is_some_and(|it| it.contains("Test") || it == "Theory;");
            let mark = marks.into_iter().find(is_test)?;
            let is_junit4 = mark.starts_with("Lorg/junit/") && !mark.starts_with("Lorg/junit/jupiter/");
            Some(Method { name: method.name.to_string(), is_jupiter: !is_junit4 })
        };
        Self {
            members: classes_in_annotation(file, SUITE_CLASSES),
            only_lists_classes: runner.as_deref() == Some("org.junit.runners.Suite")
                && annotations(&file.attributes).count() == 2
                && file.fields.is_empty()
                && file.methods.len() == 1
                && file.super_class.as_deref() == Some("java/lang/Object"),
            parent: file.super_class.as_ref().map(|name| name.replace('/', ".").into()),
            is_abstract: file.access_flags.contains(ClassAccessFlags::ABSTRACT),
            tests: file.methods.iter().filter_map(test).collect(),
            runner,
        }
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
