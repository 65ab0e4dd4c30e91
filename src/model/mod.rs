//! The shared nouns. A job, its progress and its end are the helper's JSON API.

mod coverage;
mod failure;
mod options;
mod project;
pub mod record;
mod test_id;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use coverage::{Counter, Coverage};
pub use failure::Failure;
pub use options::{Flaky, Names, Options, Scope, Style};
pub use project::{
    Affects, BuildCommand, BuildTool, ClassOrder, Compiler, Project, TestFilter, TestJvm, UnknownSetting,
};
pub use test_id::{TestId, outermost};

/// One piece of work on one module.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Job {
    pub action: Action,
    /// The plugin that asks, or `None` for the command line. Advice names that interface's commands.
    #[serde(default)]
    pub interface: BuildTool,
    pub project: Project,
    #[serde(default)]
    pub options: Options,
    /// The caller's whole environment. Child JVMs get this, never the helper's own.
    #[serde(default)]
    pub environment: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// Write the rewrite to the output folder.
    Compress,
    /// `Compress`, as a step of every build.
    Automatic,
    /// Replace the originals.
    Apply,
    /// Write what `Apply` would do as a patch.
    DryRun,
    /// Find out whether `Apply` would change something.
    Check,
    /// Take back the last `Apply`, if there is one. It needs only the module's folder.
    Undo,
}

/// What a job says while it runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "camelCase")]
pub enum Progress {
    /// A stage began or advanced. `total` is 0 where it is unknown.
    Stage {
        stage: String,
        done: u64,
        total: u64,
    },
    /// Comes every few seconds during a long stage.
    Estimate {
        message: String,
    },
    Warning {
        message: String,
    },
    /// Shown only on request.
    Detail {
        message: String,
    },
}

/// How a job ended, where it could be done.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Finished {
    /// The summary, worded once for all interfaces.
    pub lines: Vec<String>,
    /// The summary's figures, for `--json`.
    pub summary: serde_json::Value,
    /// `check` found something.
    pub changes_pending: bool,
    /// Whether the output folder holds a rewrite that the build should compile in place of the originals.
    pub rewritten: bool,
}

/// The time that a stage of a job took.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stage {
    pub name: String,
    pub seconds: f64,
}
