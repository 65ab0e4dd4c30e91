//! The helper's messages other than jobs, as `docs/http-api.md` describes them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::model::{Failure, Finished, Progress};

/// One line of the answer to a job. The last is `Finished` or `Failed`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    /// Sent when there is nothing else to say, so that each side soon notices that the other has gone.
    Alive,
    Finished(Finished),
    Failed {
        cause: String,
        next_step: String,
    },
    #[serde(untagged)]
    Progress(Progress),
}

impl Event {
    /// Anything but a `Failure` was not foreseen, so it points to the log.
    pub fn failed(error: &anyhow::Error, log: &Path) -> Self {
        let Failure { cause, next_step } = error.downcast_ref::<Failure>().cloned().unwrap_or_else(|| {
            Failure::new(format!("{error:#}"), format!("The helper's log has more: {}", log.display()))
        });
        Self::Failed { cause, next_step }
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub version: String,
    pub pid: u32,
    pub port: u16,
    pub running_jobs: usize,
    pub log: PathBuf,
}

/// Tells the helper which JDK a coming job will probably use.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WarmUp {
    pub java_home: PathBuf,
    pub environment: BTreeMap<String, String>,
}
