//! Failures that a user can act on.

/// Why a job could not be done, and what to do next. It travels inside `anyhow::Error`.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}\n{next_step}")]
pub struct Failure {
    pub cause: String,
    pub next_step: String,
}

impl Failure {
    pub fn new(cause: impl Into<String>, next_step: impl Into<String>) -> Self {
        Self { cause: cause.into(), next_step: next_step.into() }
    }
}
