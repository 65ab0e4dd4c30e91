//! Compiling and running a set of tests.

pub mod compile;
pub mod context;
pub mod encoding;
pub mod executor;
pub mod left_over;
pub mod machine;
pub mod mutant_runs;
pub mod progress;
pub mod queue;
pub mod schedule;
pub mod selection;
pub mod sources;
pub mod test_jvm;
pub mod working_copy;
