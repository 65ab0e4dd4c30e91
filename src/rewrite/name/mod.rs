//! Names for tests, helpers, columns and locals.
//!
//! `trace` ties a test's body to its record, and `subject` finds the call that it exists for. `results`, `effects` and
//! `exceptions` say what the test shows of that call, and `details`, `inputs` and `state` in which situation. `gist`
//! gathers that, `wording` and `sentence` make names of it, and `titles` deals them out.

mod calls;
pub mod checks;
mod conditions;
mod details;
mod effects;
mod exceptions;
pub mod gist;
mod goals;
pub mod helpers;
mod inputs;
mod message;
mod results;
mod seen;
mod sentence;
mod state;
pub mod steps;
mod subject;
pub mod titles;
mod trace;
pub mod variables;
mod wording;
pub mod words;
pub mod written;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::java::lexer::is_keyword;

/// Names for one thing, the best first.
pub struct Candidates {
    /// There is at least one.
    pub near: Vec<String>,
    /// These are only better than a number.
    pub far: Vec<String>,
}

/// Hands out names that are unique in one class.
#[derive(Default)]
pub struct Registry {
    /// In lower case, since a nested class becomes a file.
    taken: FxHashSet<String>,
    next_numbers: FxHashMap<String, usize>,
}

impl Registry {
    /// Whether the name was free.
    pub fn reserve(&mut self, name: &str) -> bool {
        !is_keyword(name) && self.taken.insert(name.to_lowercase())
    }

    pub fn is_free(&self, name: &str) -> bool {
        !is_keyword(name) && !self.taken.contains(&name.to_lowercase())
    }

    pub fn first_free(&mut self, candidates: &[String]) -> Option<String> {
        candidates.iter().find(|name| self.reserve(name)).cloned()
    }

    /// The first free candidate, or else the first one with a number.
    pub fn take(&mut self, candidates: &[String]) -> String {
        self.first_free(candidates).unwrap_or_else(|| {
            loop {
                let number = self.next_numbers.entry(candidates[0].clone()).or_insert(1);
                *number += 1;
                let name = words::numbered(&candidates[0], *number);
                if self.reserve(&name) {
                    return name;
                }
            }
        })
    }

    /// Names several things at once. A candidate that fits only one of them tells it apart, so it is preferred.
    pub fn take_all(&mut self, all: &[Candidates]) -> Vec<String> {
        let mut offers = FxHashMap::<&str, usize>::default();
        all.iter().flat_map(|it| it.near.iter().chain(&it.far)).for_each(|name| *offers.entry(name).or_default() += 1);
        let mut chosen = vec![None; all.len()];
        let mut deal = |select: &dyn Fn(&Candidates) -> Vec<&String>| {
            for (name, candidates) in chosen.iter_mut().zip(all).filter(|(name, _)| name.is_none()) {
                *name = select(candidates).into_iter().find(|it| self.reserve(it)).cloned();
            }
        };
        deal(&|it| it.near.iter().filter(|name| offers[name.as_str()] == 1).collect());
        deal(&|it| it.near.iter().collect());
        deal(&|it| it.far.iter().filter(|name| offers[name.as_str()] == 1).collect());
        deal(&|it| it.far.iter().collect());
        chosen.into_iter().zip(all).map(|(name, it)| name.unwrap_or_else(|| self.take(&it.near))).collect()
    }
}
