//! The declarations in a class file.

use cafebabe::attributes::{Annotation, AttributeData, AttributeInfo};
use cafebabe::{ClassFile, ParseOptions};

/// Leaves the code of methods unread.
pub fn parse(bytes: &[u8]) -> Option<ClassFile<'_>> {
    cafebabe::parse_class_with_options(bytes, ParseOptions::default().parse_bytecode(false)).ok()
}

/// Those that reflection sees.
pub fn annotations<'a, 'c>(attributes: &'a [AttributeInfo<'c>]) -> impl Iterator<Item = &'a Annotation<'c>> {
    attributes.iter().flat_map(|attribute| match &attribute.data {
        AttributeData::RuntimeVisibleAnnotations(annotations) => annotations.as_slice(),
        _ => &[],
    })
}
