//! Chooses the few tests and statements that cover, kill and show all that a suite does. Pure: whatever must be
//! compiled or run is asked of `TestRuns`.

mod body;
mod cover;
mod edit;
mod margin;
mod search;
mod shorten;
mod steps;
mod variants;

use std::ops::Range;
use std::sync::Arc;

pub use cover::Goal;
pub use edit::{Edit, sign_the_rest};
pub use steps::reduce;

use crate::model::TestId;
use crate::rewrite::Suite;

/// Tests go by numbers: those of `Suite::tests`, then `others`, then the cuts that `TestRuns::compile` names.
pub struct Input<'a> {
    pub suite: &'a Suite,
    /// Beside `Suite::tests`.
    pub roles: Vec<Role>,
    /// Tests outside the scope. What they cover and kill needs no other test.
    pub others: Vec<TestId>,
    pub mutants: &'a [Mutant],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It stays, and nothing is dropped on the strength of it. A flaky test is such.
    Stays,
    /// It stays, and stands in for others.
    Counts,
    MayBeDropped,
    MayBeCut,
}

impl Role {
    pub fn may_go(self) -> bool {
        self >= Self::MayBeDropped
    }
}

/// Where a mutant is. A comparison has a site for each of less, equal and greater.
#[derive(Clone, Debug)]
pub struct Mutant {
    pub sites: Range<u32>,
    /// A bit for each site at which it does something else than the original.
    pub differs: u32,
}

impl Mutant {
    /// A test that reaches none of these cannot kill it.
    fn telling_sites(&self) -> impl Iterator<Item = u32> {
        self.sites.clone().filter(|site| self.differs >> (site - self.sites.start) & 1 == 1)
    }
}

/// What a passing test does.
#[derive(Clone, Debug)]
pub struct Observed {
    /// Its probes and outcomes. Equal lists should share their memory.
    pub goals: Arc<[Goal]>,
    /// The sites of mutants that it reaches, in rising order.
    pub sites: Vec<u32>,
}

/// Tests to run in turn against one mutant.
#[derive(Clone, Debug)]
pub struct Trial {
    pub tests: Vec<usize>,
    /// It ends when this many have failed.
    pub kills_wanted: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kill {
    pub test: usize,
    /// The test did not end, or ended its JVM.
    pub by_timeout: bool,
}

/// What running a reduced suite in a fresh JVM shows.
#[derive(Debug, Default)]
pub struct Check {
    pub failed: Vec<usize>,
    /// For each probe or outcome that is missing, the original tests that had it.
    pub lost: Vec<Vec<usize>>,
}

pub trait TestRuns {
    /// Compiles the originals with these edits, for the runs that follow. Answers each error's file and line.
    fn compile(&mut self, edits: &[Edit], tests: &[(usize, TestId)]) -> anyhow::Result<Vec<(usize, usize)>>;

    /// None for a test that does not pass. Before any `compile`, this is about the originals.
    fn observe(&mut self, tests: &[usize]) -> anyhow::Result<Vec<Option<Observed>>>;

    /// `trial` takes an index into `mutants`. The answer has none for a mutant that time ran out for.
    fn try_mutants(
        &mut self,
        mutants: &[usize],
        trial: &(dyn Fn(usize) -> Trial + Sync),
    ) -> anyhow::Result<Vec<Option<Vec<Kill>>>>;

    fn check(&mut self, tests: &[usize]) -> anyhow::Result<Check>;
}

#[derive(Debug)]
pub struct Reduced {
    pub edits: Vec<Edit>,
    /// The tests in scope that the edited files have.
    pub kept: Vec<Kept>,
    /// Each test that is gone, with the tests that now have its probes and outcomes.
    pub dropped: Vec<(usize, Vec<TestId>)>,
    /// Tests that may not be dropped, and could all go without a loss.
    pub adding_nothing: Vec<usize>,
    /// Of the mutants that the tests in scope reach.
    pub killed: Vec<usize>,
    pub survivors: Vec<usize>,
    pub undecided: Vec<usize>,
    /// Those of `killed` that a test of the reduced suite, or one of the others, was seen to kill.
    pub still_killed: usize,
    pub ran_out_of_time: bool,
}

#[derive(Debug)]
pub struct Kept {
    pub id: TestId,
    /// An index into `Suite::tests`.
    pub original: usize,
    pub is_cut: bool,
    pub why: Why,
    /// What no other test has.
    pub alone: Vec<Goal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Why {
    /// It was chosen for a probe, a kill or an outcome.
    Needed,
    /// It adds a boundary value to a table.
    Boundary,
    /// It reaches a mutant that time ran out for.
    Undecided,
    /// It does not pass, or not in every order, or other code refers to it.
    Fixed,
    /// A person wrote or edited it.
    Handwritten,
}
