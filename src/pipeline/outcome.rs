//! What the stages that need a JDK hand on: to the cache, and to `write`.

use std::sync::Arc;

use crate::execute::sources::FileKey;
use crate::report::{Report, Summary};
use crate::rewrite::Note;

pub enum Outcome {
    NoTests { notes: Vec<Note>, clones_out_of_scope: usize },
    Compressed(Box<Compressed>),
}

pub struct Compressed {
    /// The new bytes of each file that changes, or none if it goes.
    pub changes: Vec<(FileKey, Option<Arc<[u8]>>)>,
    pub summary: Summary,
    pub warnings: Vec<String>,
    /// None for a result from the cache.
    pub report: Option<Report>,
    /// The VM names of the classes that the tests loaded, outside the JDK and the test frameworks.
    pub executed: Vec<String>,
}
