//! What was observed, so that a rewrite can be trusted.

use serde::{Deserialize, Serialize};

use super::Summary;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Witness {
    pub kind: WitnessKind,
    /// One sentence that says what was seen in this job, with its figures.
    pub evidence: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WitnessKind {
    /// The record of a run in cu2pt's own JVMs.
    Run,
    /// The user's own build, by its XML.
    Build,
    Mutants,
}

impl WitnessKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Run => "The record of a run",
            Self::Build => "Your own build",
            Self::Mutants => "Mutants",
        }
    }
}

impl Summary {
    /// A job has one witness of each kind at most, so this replaces an earlier one.
    pub fn add_witness(&mut self, kind: WitnessKind, evidence: impl Into<String>) {
        self.witnesses.retain(|witness| witness.kind != kind);
        self.witnesses.push(Witness { kind, evidence: evidence.into() });
        self.witnesses.sort_by_key(|witness| witness.kind);
    }
}
