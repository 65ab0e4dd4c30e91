//! The pure core: test sources and evidence in, rewritten sources out.

mod cost;
mod emit;
mod frameworks;
mod generators;
mod group;
mod input;
mod lookup;
mod name;
mod output;
mod place;
mod read;
mod share;
mod size;
mod tidy;

pub use input::{Build, Evidence, Goal, Restriction, Settings, SourceFile};
pub use output::{Form, Group, Note, OutputFile, Placement, Rewrite, Test};
pub use read::{SIGNATURE, Suite};
pub use size::Size;

use crate::model::{Scope, Style, TestId};
