//! What the build says: its description, its selection of tests, and its XML reports.

pub mod describe;
pub mod selection;
pub mod xml;
