//! What a rewrite depends on, as one hash that is the same in any checkout.
//!
//! A rewrite makes the same calls as its original, so it stays right when method bodies change. It depends on what
//! those calls bind to: the signatures and constants on the class path.

use std::fmt::Write as _;
use std::fs;

use blake3::{Hash, Hasher};
use cafebabe::attributes::{AttributeData, AttributeInfo};
use cafebabe::{FieldAccessFlags, MethodAccessFlags};
use itertools::Itertools;
use rayon::prelude::*;

use super::existing::BuildReports;
use crate::execute::context::Context;
use crate::execute::sources::Sources;
use crate::java::class_file;
use crate::jvm::ClassPath;
use crate::model::Options;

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
    let root = project.root.to_string_lossy();
    let arguments = compiler.arguments.iter().map(|argument| argument.replace(&*root, "")).collect_vec();
    let jars =
        project.test_jvm.classpath.iter().filter(|entry| entry.is_file()).map(|jar| jar.file_name()).collect_vec();
    let settings = format!(
        "{:?}",
        (
            (env!("CARGO_PKG_VERSION"), fs::metadata(std::env::current_exe()?).map(|program| program.len()).ok()),
            (
                context.writes_output(),
                placeless,
                sources.first_input,
                &sources.notes,
                reports.fingerprint(context.job.action)
            ),
            (project.build_tool, &project.filter, project.test_jvm.module_path, project.test_jvm.junit_platform, jars),
            (&project.other_filters, &compiler.includes, &compiler.excludes),
            (&compiler.release, &compiler.source, &compiler.target, &compiler.encoding, arguments),
            fs::read_to_string(project.java_home.join("release")).ok(),
            options.coverage_baseline.as_ref().map(|path| fs::read(path).map(|bytes| blake3::hash(&bytes)).ok()),
        )
    );
    let class_path = ClassPath::open(&[compiler.classpath.as_slice(), &compiler.processor_path].concat());
    let (files, classes): (Vec<_>, _) = rayon::join(
        || sources.files.par_iter().map(|file| (file.root, &file.path, blake3::hash(&file.bytes))).collect(),
        || class_path.digests(signatures),
    );
    let mut hasher = Hasher::new();
    hasher.update(settings.as_bytes()).update(format!("{files:?} {classes:?}").as_bytes());
    Ok(hasher.finalize())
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
    add(&"class", &class.attributes);
    for field in &class.fields {
        if !field.access_flags.intersects(FieldAccessFlags::PRIVATE | FieldAccessFlags::SYNTHETIC) {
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
