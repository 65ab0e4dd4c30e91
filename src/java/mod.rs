//! Java source and class files as data. Nothing here touches the disk, a process or HTTP.

pub(crate) mod class_file;
pub(crate) mod classes;
pub(crate) mod code;
pub(crate) mod imports;
pub(crate) mod lexer;
pub mod literal;
pub(crate) mod lower;
pub(crate) mod outline;
pub(crate) mod overloads;
pub(crate) mod print;
pub(crate) mod scope;
pub(crate) mod syntax;
pub(crate) mod text;
pub(crate) mod types;
pub(crate) mod value;
pub(crate) mod wrap;

/// Where compiled classes come from: the tests' class path, and the JDK.
pub trait ClassBytes: Send + Sync {
    /// The class file of a name in VM form, such as `java/util/Map$Entry`.
    fn class_bytes(&self, vm_name: &str) -> Option<Vec<u8>>;
}
