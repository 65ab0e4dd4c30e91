//! Finds the JUnit 4 classes whose runner would do nothing but call each test on a new instance, in the order of
//! their names. Randoop writes such classes. Runs in other orders call their tests directly, at less than half the cost.

use std::collections::BTreeSet;
use std::fs;
use std::sync::Arc;

use cafebabe::attributes::{Annotation, AnnotationElementValue};
use cafebabe::{ClassAccessFlags, MethodAccessFlags, MethodInfo};
use itertools::Itertools;
use rayon::prelude::*;

use super::compile::Compiled;
use super::lab::Lab;
use crate::java::class_file::{self, annotations};
use crate::jvm::PlainClasses;

pub fn among(classes: &BTreeSet<Arc<str>>, compiled: &Compiled, lab: &Lab<'_>) -> PlainClasses {
    let filter = &lab.context.job.project.filter;
    // JUnit 4.12 lets one test's interrupt reach the next, and makes the instance before the test begins.
    let has_usual_junit = lab.jvm.has_junit_4_13 && !lab.jvm.has_own_junit;
    if !has_usual_junit || !filter.included_groups.is_empty() || !filter.excluded_groups.is_empty() {
        return PlainClasses::new();
    }
    let read = |class: &Arc<str>| Some((class.clone(), tests_of(&fs::read(compiled.file_of(class)).ok()?)?));
    classes.par_iter().filter_map(read).collect()
}

fn tests_of(bytes: &[u8]) -> Option<Arc<[String]>> {
    let class = class_file::parse(bytes)?;
    let annotated = class.methods.iter().filter(|method| annotations(&method.attributes).next().is_some());
    let tests = annotated.map(|method| is_bare_test(method).then(|| method.name.to_string()));
    let tests = tests.collect::<Option<BTreeSet<_>>>().filter(|tests| !tests.is_empty())?;
    let constructors = class.methods.iter().filter(|method| method.name == "<init>");
    let is_plain = class.access_flags.contains(ClassAccessFlags::PUBLIC)
        && !class.access_flags.contains(ClassAccessFlags::ABSTRACT)
        && class.super_class.as_deref() == Some("java/lang/Object")
        && annotations(&class.attributes).exactly_one().is_ok_and(sorts_by_name)
        && constructors.exactly_one().is_ok_and(takes_and_returns_nothing)
        && class.fields.iter().all(|field| annotations(&field.attributes).next().is_none())
        // JUnit would ask this method for the tests.
        && class.methods.iter().all(|method| method.name != "suite");
    is_plain.then(|| tests.into_iter().collect())
}

/// Outside ASCII, Java may sort names differently.
fn is_bare_test(method: &MethodInfo<'_>) -> bool {
    let is_bare = |it: &Annotation<'_>| it.type_descriptor.to_string() == "Lorg/junit/Test;" && it.elements.is_empty();
    annotations(&method.attributes).all(is_bare) && takes_and_returns_nothing(method) && method.name.is_ascii()
}

fn takes_and_returns_nothing(method: &MethodInfo<'_>) -> bool {
    method.access_flags.contains(MethodAccessFlags::PUBLIC)
        && !method.access_flags.contains(MethodAccessFlags::STATIC)
        && method.descriptor.to_string() == "()V"
}

fn sorts_by_name(annotation: &Annotation<'_>) -> bool {
    let is_by_name = |value: &AnnotationElementValue<'_>| match value {
        AnnotationElementValue::EnumConstant { const_name, .. } => const_name == "NAME_ASCENDING",
        _ => false,
    };
    annotation.type_descriptor.to_string() == "Lorg/junit/FixMethodOrder;"
        && annotation.elements.iter().any(|element| is_by_name(&element.value))
}
