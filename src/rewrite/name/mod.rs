//! Names for tests, helpers, columns and locals.
//!
//! `trace` ties a test's body to its record, and `subject` finds the call that it exists for. `results`, `effects` and
//! `exceptions` say what the test shows of that call, `gist` gathers that, and `titles` deals out the names.

mod calls;
pub mod checks;
mod conditions;
mod effects;
mod exceptions;
pub mod gist;
mod goals;
pub mod helpers;
mod message;
mod results;
mod seen;
mod sentence;
pub mod steps;
mod subject;
pub mod titles;
mod trace;
pub mod variables;
pub mod words;
pub mod written;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::java::lexer::is_keyword;

/// Later candidates are too far-fetched to prefer over a simple name that is still free.
const NEAR_CANDIDATES: usize = 8;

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
    pub fn take_all(&mut self, candidates: &[Vec<String>]) -> Vec<String> {
        let mut offers = FxHashMap::<&str, usize>::default();
        candidates.iter().flatten().for_each(|name| *offers.entry(name).or_default() += 1);
        let own = |candidates: &Vec<String>| {
            candidates.iter().take(NEAR_CANDIDATES).find(|it| offers[it.as_str()] == 1 && self.reserve(it)).cloned()
        };
        let own: Vec<_> = candidates.iter().map(own).collect();
        own.into_iter().zip(candidates).map(|(own, candidates)| own.unwrap_or_else(|| self.take(candidates))).collect()
    }
}
