//! cu2pt merges generated JUnit tests into parameterized ones, and verifies that nothing was lost.
//!
//! `docs/architecture.md` maps the modules. Each imports only from those before it there.

pub mod apply;
pub mod cli;
pub mod execute;
pub mod explain;
pub mod java;
pub mod jvm;
pub mod model;
pub mod pipeline;
pub mod project;
pub mod reduce;
pub mod report;
pub mod rewrite;
pub mod service;
pub mod support;
