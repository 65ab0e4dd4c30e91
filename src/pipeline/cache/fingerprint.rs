//! What a rewrite depends on, as one hash that is the same in any checkout.
//!
//! Of the code under test, only signatures and constants count in it. The cache checks the method bodies apart, for
//! the classes that the tests loaded, so that a change to any other class costs nothing.

use std::fmt::Write as _;
use std::fs;

use blake3::{Hash, Hasher};
use cafebabe::attributes::{AttributeData, AttributeInfo};
use cafebabe::{FieldAccessFlags, MethodAccessFlags};
use itertools::Itertools;
use rayon::prelude::*;

use crate::execute::context::Context;
use crate::execute::sources::Sources;
use crate::java::{ClassBytes, class_file};
use crate::jvm::ClassPath;
use crate::model::{Names, Options, TestFilter, TestJvm};
use crate::pipeline::build_reports::BuildReports;

pub fn of_job(context: &Context<'_>, sources: &Sources, reports: &BuildReports) -> anyhow::Result<Hash> {
    let (project, options) = (&context.job.project, &context.job.options);
    let compiler = &project.compiler;
    let placeless = Options {
        inputs: Vec::new(),
        output_directory: None,
        cache_directory: None,
        coverage_baseline: None,
        ..options.clone()
    };
    let in_any_checkout = |text: String| text.replace(&*project.root.to_string_lossy(), "");
    let jvm = TestJvm { classpath: Vec::new(), ..project.test_jvm.clone() };
    let filters = [&project.filter].into_iter().chain(&project.other_filters);
    let filters = filters.map(|filter| TestFilter { jars: Vec::new(), ..filter.clone() }).collect_vec();
    let existing_coverage = project.coverage_report.as_ref().filter(|_| options.names == Names::Natic);
    let baseline = options.coverage_baseline.as_ref().or(existing_coverage);
    let settings = in_any_checkout(format!(
        "{:?}",
        (
            (env!("CARGO_PKG_VERSION"), fs::metadata(std::env::current_exe()?).map(|program| program.len()).ok()),
            (placeless, sources.first_input, &sources.notes, reports.fingerprint(context.job.action)),
            (project.build_tool, filters, jvm, &project.unknown_settings, &project.classes_used_elsewhere),
            (&compiler.release, &compiler.source, &compiler.target, &compiler.encoding, &compiler.arguments),
            (&compiler.excluded_sources, compiler.undeclared.iter().map(|jar| jar.file_name()).collect_vec()),
            fs::read_to_string(project.java_home.join("release")).ok(),
            baseline.map(|path| fs::read(path).map(|bytes| blake3::hash(&bytes)).ok()),
        )
    ));
    let entries = [&compiler.classpath, &compiler.processor_path, &project.test_jvm.classpath];
    let class_path = ClassPath::with_manifests(&entries.into_iter().flatten().unique().cloned().collect_vec());
    let (files, classes): (Vec<_>, _) = rayon::join(
        || sources.files.par_iter().map(|file| (file.root, &file.path, blake3::hash(&file.bytes))).collect(),
        || class_path.digests(signatures),
    );
    let mut hasher = Hasher::new();
    hasher.update(settings.as_bytes()).update(format!("{files:?} {classes:?}").as_bytes());
    Ok(hasher.finalize())
}

/// One hash of these classes, by their VM names, as the tests would load them now.
pub fn of_classes(context: &Context<'_>, names: &[String]) -> String {
    let class_path = ClassPath::with_manifests(&context.job.project.test_jvm.classpath);
    let hash = |name: &String| *blake3::hash(&class_path.class_bytes(name).unwrap_or_default()).as_bytes();
    blake3::hash(names.par_iter().map(hash).collect::<Vec<_>>().as_flattened()).to_string()
}

/// What another class can see of this one. None for a class that only method bodies can name.
fn signatures(bytes: &[u8]) -> Option<Hash> {
    let Some(class) = class_file::parse(bytes) else {
        return Some(blake3::hash(bytes));
    };
    if class.attributes.iter().any(|attribute| matches!(attribute.data, AttributeData::EnclosingMethod { .. })) {
        return None;
    }
    let mut text = format!("{:?}", (&class.this_class, class.access_flags, &class.super_class, &class.interfaces));
    let mut add = |member: &dyn std::fmt::Debug, attributes: &[AttributeInfo<'_>]| {
        let of_bodies = ["Code", "InnerClasses", "NestMembers", "BootstrapMethods", "SourceDebugExtension"];
        let declared = attributes.iter().filter(|attribute| !of_bodies.contains(&&*attribute.name)).collect_vec();
        write!(text, "{member:?} {declared:?}").expect("a string takes any text");
    };
    // Only this attribute says whether a nested class is private or static.
    let nested = class.attributes.iter().flat_map(|attribute| match &attribute.data {
        AttributeData::InnerClasses(entries) => &entries[..],
        _ => &[],
    });
    add(&nested.filter(|entry| entry.inner_class_info == *class.this_class).collect_vec(), &class.attributes);
    for field in &class.fields {
        // A private field may hide one that is inherited.
        if !field.access_flags.contains(FieldAccessFlags::SYNTHETIC) {
            add(&(field.access_flags, &field.name, &field.descriptor), &field.attributes);
        }
    }
    for method in class.methods.iter().filter(|method| method.name != "<clinit>") {
        if !method.access_flags.intersects(MethodAccessFlags::PRIVATE | MethodAccessFlags::SYNTHETIC) {
            add(&(method.access_flags, &method.name, &method.descriptor), &method.attributes);
        }
    }
    Some(blake3::hash(text.as_bytes()))
}
