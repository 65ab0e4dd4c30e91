//! Which classes get mutants: the module's own that the tests reach, and those of libraries that they call directly.

use std::collections::HashSet;

use cafebabe::constant_pool::ConstantPoolItem;
use itertools::Itertools;
use rayon::prelude::*;

use super::{Whole, goals};
use crate::java::class_file;
use crate::jvm::{ClassPath, MutatedClasses};
use crate::model::{Failure, outermost};
use crate::pipeline::rerun::stability::{sets_of, union};
use crate::pipeline::verify::Verifier;

const PIT: &str = "org/pitest/mutationtest/engine/gregor/config/Mutator.class";

pub fn mutate(whole: &Whole<'_>) -> anyhow::Result<MutatedClasses> {
    let Verifier { executor, javac, scratch, .. } = *whole.verifier;
    let (job, project) = (executor.context.job, &executor.context.job.project);
    let (tool_jars, own) = (ClassPath::open(&project.tool_jars), ClassPath::open(&project.main_classes));
    let pit = tool_jars.holder_of(PIT).ok_or_else(|| {
        Failure::new(
            "PIT's jar is missing, so there are no mutants.",
            "Run cu2pt through its command line or a plugin.",
        )
    })?;
    let hit = union(sets_of(&whole.reference, &|id| whole.verifier.in_scope.contains_key(id)));
    let called = with_supertypes(called_directly(whole), &ClassPath::open(&project.test_jvm.classpath));
    let table = executor.probes.lock().unwrap();
    let reached = table.classes().filter(|(first, it)| hit.range(first..&(first + it.probes.len() as u32)).count() > 0);
    let classes = reached
        .map(|(_, class)| (class.vm_name.as_str(), class.original.as_slice()))
        .filter(|(name, _)| own.has_class(name) || called.contains(outermost(name)))
        .sorted()
        .dedup_by(|a, b| a.0 == b.0)
        .collect_vec();
    let (jdk, folder) = ((project.java_home.as_path(), &job.environment), scratch.join("mutants"));
    MutatedClasses::write(&classes, &project.test_jvm.classpath, jdk, (pit, javac.tools), &folder)
}

/// VM names. The compiled tests name the declared types, and the records the classes behind an interface.
fn called_directly(whole: &Whole<'_>) -> Vec<String> {
    let Verifier { compiled, tests, .. } = *whole.verifier;
    let ours: HashSet<&str> = tests.iter().map(|test| outermost(&test.id.class)).collect();
    let classes = compiled.class_names().into_par_iter().filter(|class| ours.contains(outermost(class)));
    let declared =
        classes.flat_map_iter(|class| owners_of_calls(&std::fs::read(compiled.file_of(class)).unwrap_or_default()));
    let mut called: Vec<String> = declared.collect();
    called.extend(goals::receivers(&whole.reference).map(|class| class.replace('.', "/")));
    called
}

fn owners_of_calls(class: &[u8]) -> Vec<String> {
    let Some(class) = class_file::parse(class) else { return Vec::new() };
    let owner = |item| match item {
        ConstantPoolItem::MethodRef(it) | ConstantPoolItem::InterfaceMethodRef(it) => Some(it.class_name.to_string()),
        _ => None,
    };
    class.constantpool_iter().filter_map(owner).unique().collect()
}

/// The top-level classes around these, and around all that they inherit methods from.
fn with_supertypes(mut open: Vec<String>, class_path: &ClassPath) -> HashSet<String> {
    let mut seen = HashSet::new();
    while let Some(name) = open.pop() {
        let bytes = seen.insert(name.clone()).then(|| class_path.read(&format!("{name}.class"))).flatten();
        if let Some(class) = bytes.as_deref().and_then(class_file::parse) {
            open.extend(class.super_class.iter().chain(&class.interfaces).map(|name| name.to_string()));
        }
    }
    seen.iter().map(|name| outermost(name).to_owned()).collect()
}
