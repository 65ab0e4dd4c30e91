//! The user's JDK at work: the shim's processes and their protocol, class paths and jars.

mod class_path;
mod command_line;
mod events;
mod modules;
mod mutant_runner;
mod mutants;
mod probes;
mod process;
mod record;
mod runner;
mod selector;
mod shim;
mod tools;
mod wire;

pub use class_path::ClassPath;
pub use events::{Execution, SideEffect, Verdict};
pub use modules::Modules;
pub use mutant_runner::{MutantRunner, Stop};
pub use mutants::{MutatedClasses, WrittenMutant};
pub use probes::{MeasuredClass, ProbeSet, ProbeTable};
pub use process::{Environment, join_paths};
pub use runner::{Ending, Launch, Order, Plan, Runner, Step, Transcript};
pub use selector::Question;
pub use shim::{Part, Shim};
pub use tools::{Compilation, Diagnostic, Lease, ToolJvm, ToolPool, Tools};

use tokio_util::sync::CancellationToken;

use crate::model::Failure;

/// Every wait in a job passes through here, so a cancelled job unwinds, and its JVMs are killed as they drop.
pub fn check(cancel: &CancellationToken) -> anyhow::Result<()> {
    if cancel.is_cancelled() {
        return Err(Failure::new("The job was cancelled.", "No source file was changed.").into());
    }
    Ok(())
}
