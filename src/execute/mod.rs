//! Compiling and running a set of tests.

pub mod compile;
pub mod context;
pub mod lab;
pub mod machine;
pub mod pace;
pub mod plain;
pub mod schedule;
pub mod sources;
pub mod test_jvm;
pub mod turns;
