//! Plumbing that knows nothing of tests.

pub mod files;
pub mod platform;
pub mod wording;
