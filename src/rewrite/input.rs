//! What the core is told.

use std::collections::HashMap;
use std::sync::Arc;

use crate::model::record::Record;
use crate::model::{Names, Scope, Style, TestId};

/// A decoded file of a test source folder or an input folder.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The caller's number for the folder.
    pub root: usize,
    /// Relative to that folder, with `/` between names.
    pub path: String,
    pub text: Arc<str>,
    /// False for a file that `includes` or `excludes` rule out. It never changes, but its references count.
    pub selected: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub scope: Scope,
    pub style: Style,
    pub names: Names,
    /// The Java release that the tests are compiled as, such as 8 or 17.
    pub language_level: u32,
    /// The rewrite replaces the originals, so its header invites edits.
    pub replaces_originals: bool,
}

/// What running the tests showed.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// A test without an entry may be moved, renamed and merged.
    pub restrictions: HashMap<TestId, Restriction>,
    /// The methods in which each test covers something that the existing suite does not.
    pub goals: HashMap<TestId, Arc<[Goal]>>,
    /// What each test did when it passed, as far as that is the same in every run. For a table, its first row.
    pub records: HashMap<TestId, Arc<Record>>,
}

/// The steps down from a free rewrite, in order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Restriction {
    /// Keeps its class, its name, its annotations and so its turn, and no test joins its class.
    /// Its body may be tidied, or become a call to a helper.
    InPlace,
    /// Keeps its class and its text.
    AsWritten,
    /// As written, under `@Ignore` or `@Disabled` with this reason.
    Disabled(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// The binary name of the class that holds the method.
    pub class: Arc<str>,
    /// The method's name, which is `<init>` for a constructor.
    pub method: Arc<str>,
    /// How many probes the test adds there.
    pub gain: u32,
}

/// How the build chooses tests. Classes go by their binary names, and need not exist yet.
pub trait Build: Sync {
    /// Equal for two classes only if every include and exclude treats them alike.
    fn treatment(&self, class: &str) -> String;

    /// Whether the build runs this top-level class by itself, without a suite class.
    fn selects(&self, class: &str) -> bool;

    /// Whether tables nested in this class under `Enclosed` would run as often as its own tests do.
    fn runs_nested_tables(&self, class: &str) -> bool;

    /// Whether a method pattern applies to this class, so that its tests must keep their names.
    fn names_methods_of(&self, class: &str) -> bool;

    /// If not, there is no `Parameterized`, `Enclosed`, theory or `@ParameterizedTest`, and groups use calls.
    fn allows_tables(&self) -> bool {
        true
    }

    /// Whether code that we cannot see may name this class. It then stays, with its own tests and no others.
    fn keeps_class(&self, _class: &str) -> bool {
        false
    }

    /// Whether the rewrite may add files and top-level classes.
    fn allows_new_classes(&self) -> bool {
        true
    }

    /// False for a library's class that is on the class path, but that the build does not declare or cannot run.
    fn may_use(&self, _class: &str) -> bool {
        true
    }
}
