//! The identity of a test.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A test method.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TestId {
    /// The binary name of the class, such as `a.b.Outer$Inner`.
    pub class: Arc<str>,
    pub method: String,
}

impl fmt::Display for TestId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.class, self.method)
    }
}

/// The top-level class around a class, by their binary names.
pub fn outermost(class: &str) -> &str {
    class.split('$').next().unwrap_or(class)
}
