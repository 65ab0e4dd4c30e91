//! Finds tests that differ only in their constants, and turns each such group into one body and a table.

pub mod grouping;
pub mod loops;
pub mod merges;
pub mod shape;
pub mod table;
pub mod verbatim;
