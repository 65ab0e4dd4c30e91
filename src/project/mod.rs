//! What the build says: its description, its trial runs and its XML reports.

pub mod describe;
pub mod execution_data;
pub mod xml;
