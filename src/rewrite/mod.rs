//! The pure core: test sources and evidence in, rewritten sources out.

mod clones;
mod cost;
mod generators;
mod input;
mod layout;
mod lookup;
mod names;
mod output;
mod reading;
mod sharing;
mod size;
mod styles;
mod suite;
mod tidy;

pub use input::{Build, Evidence, Goal, Restriction, Settings, SourceFile};
pub use output::{Form, Group, Note, OutputFile, Placement, Rewrite, Test};
pub use reading::SIGNATURE;
pub use size::Size;
pub use suite::Suite;

use crate::model::{Scope, Style, TestId};
