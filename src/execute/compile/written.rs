//! The classes that one run of javac wrote, and the source file of each.

use std::fs;
use std::path::Path;

use cafebabe::attributes::AttributeData;
use itertools::Itertools;
use walkdir::WalkDir;

use crate::execute::sources::{File, FileKey};
use crate::java::class_file;
use crate::model::outermost;
use crate::support::wording::relative;

pub struct Class {
    pub binary_name: String,
    /// None where that is in doubt, or a processor generated it.
    pub source: Option<FileKey>,
}

pub fn classes_below(folder: &Path, sources: &[&File]) -> anyhow::Result<Vec<Class>> {
    let by_stem = sources.iter().copied().into_group_map_by(|file| file.stem());
    let mut classes = Vec::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        let Some(vm_name) = relative(folder, &path).strip_suffix(".class").map(str::to_owned) else { continue };
        let (package, name) = vm_name.split_at(vm_name.rfind('/').map_or(0, |slash| slash + 1));
        let stem = source_stem(&fs::read(&path)?).unwrap_or_else(|| outermost(name).to_owned());
        let source = among(by_stem.get(&*stem).map_or(&[], Vec::as_slice), &format!("{package}{stem}.java"));
        classes.push(Class { binary_name: vm_name.replace('/', "."), source: source.map(File::key) });
    }
    Ok(classes)
}

/// None under `-g:none`.
fn source_stem(bytes: &[u8]) -> Option<String> {
    class_file::parse(bytes)?.attributes.iter().find_map(|attribute| match &attribute.data {
        AttributeData::SourceFile(name) => name.strip_suffix(".java").map(str::to_owned),
        _ => None,
    })
}

/// javac lets a file lie outside its package's folder, so the path only decides between namesakes.
fn among<'f>(namesakes: &[&'f File], usual_path: &str) -> Option<&'f File> {
    namesakes.iter().copied().filter(|file| namesakes.len() == 1 || file.path == usual_path).exactly_one().ok()
}
