//! The summary, `explain` and the page, for reports that are built from made-up rewrites.

mod explain;
mod names;
mod page;
mod released;
mod sample;
mod summary;
