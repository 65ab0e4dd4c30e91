//! Why a test was not rewritten freely, and what its owner can do about it.

use serde::{Deserialize, Serialize};

use super::model::ReasonText;
use crate::reduce::Why;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    pub reason: Reason,
    /// The evidence for this one test, such as "passed 3 of 5 runs". It may be empty.
    pub detail: String,
}

impl Cause {
    pub fn new(reason: Reason, detail: impl Into<String>) -> Self {
        Self { reason, detail: detail.into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Reason {
    Failing,
    Flaky,
    Skipped,
    OrderDependent,
    NameDependent,
    Hangs,
    /// It calls `System.exit` or `Runtime.halt`, or exhausts the memory.
    EndsJvm,
    /// It leaves threads running, floods the output, or tampers with the standard streams.
    Unruly,
    /// The build's own report disagrees with the reruns.
    DiffersInBuild,
    /// The build's main test task does not run it, so neither does cu2pt.
    NotRun,
    /// The build depends on its name or class, or has a setting that cu2pt does not know.
    HeldByBuild,
    /// Its rewrite failed verification.
    RolledBack,
    /// The core declined it.
    NotUnderstood,
    NoClone,
}

impl Reason {
    /// A few words that follow a count, as in "3 flaky".
    pub fn label(self) -> &'static str {
        self.wording()[0]
    }

    pub(super) fn text(self) -> ReasonText {
        let [label, why, advice] = self.wording().map(str::to_owned);
        ReasonText { label, why, advice }
    }

    fn wording(self) -> [&'static str; 3] {
        match self {
            Self::Failing => [
                "failing",
                "It fails on today's code, and a rewrite could hide that.",
                "Fix the code or the test, then compress again.",
            ],
            Self::Flaky => [
                "flaky",
                "Its outcome changed from run to run.",
                "Remove its use of the clock, random numbers or leftover files. Setting flaky to disable marks it as \
                 ignored.",
            ],
            Self::Skipped => [
                "skipped",
                "It is disabled, or one of its assumptions does not hold, so a rewrite could not be checked.",
                "Enable it, or compress where its assumptions hold.",
            ],
            Self::OrderDependent => [
                "order-dependent",
                "It depends on the tests that run before it, or others depend on it.",
                "Reset the state that they share before each test, then compress again.",
            ],
            Self::NameDependent => [
                "name-dependent",
                "Its outcome depends on its own name or class.",
                "Pass the name as a plain value if it should be merged.",
            ],
            Self::Hangs => [
                "hanging",
                "It did not finish in the time allowed.",
                "Give it a timeout, or remove it: it stalls your build as well.",
            ],
            Self::EndsJvm => [
                "ending the JVM",
                "The JVM exited or ran out of memory while it ran.",
                "Remove the test, or keep the generator away from the call that ends the JVM.",
            ],
            Self::Unruly => [
                "unruly",
                "It disturbs the JVM that it shares with other tests.",
                "Have it stop its threads and restore the standard streams.",
            ],
            Self::DiffersInBuild => [
                "different in the build",
                "The build's report shows another outcome than cu2pt's reruns, so its surroundings differ.",
                "Look for a property, variable or service that only the build provides.",
            ],
            Self::NotRun => [
                "not run",
                "It did not run, so a rewrite could not be checked.",
                "Check the build's includes, excludes and tags, and that a suite class lists its class.",
            ],
            Self::HeldByBuild => [
                "held by the build",
                "Another part of the build may depend on its name or its class.",
                "Nothing is needed. Without that setting or use, it would be merged freely.",
            ],
            Self::RolledBack => [
                "rolled back",
                "Its rewrite did not compile, or changed an outcome, a call, a check or the coverage.",
                "Nothing is needed: it runs as before.",
            ],
            Self::NotUnderstood => [
                "not safe to rewrite",
                "It holds something that cu2pt cannot move with certainty.",
                "Nothing is needed: it runs as before.",
            ],
            Self::NoClone => [
                "without a clone worth merging",
                "No other test has the same shape, or merging would not be shorter.",
                "Nothing is needed: it runs as before.",
            ],
        }
    }
}

/// Why a reduction keeps a test.
pub fn why_kept(why: Why) -> &'static str {
    match why {
        Why::Needed => "It was chosen for its coverage, its kills or its outcomes.",
        Why::Boundary => "It adds a boundary value to a table, as a margin against bugs that no mutant stands for.",
        Why::Undecided => "It reaches a mutant that the time ran out for.",
        Why::Fixed => "It does not pass in every run and order, or other code depends on it.",
        Why::Handwritten => "A person wrote or edited it.",
    }
}
