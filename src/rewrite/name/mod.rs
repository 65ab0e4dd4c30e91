//! Names for tests, helpers, columns and locals.
//!
//! `trace` ties a test's body to its record, and `subject` finds the call that it exists for. `results`, `effects` and
//! `exceptions` say what the test shows of that call, and `details`, `inputs` and `state` in which situation. `gist`
//! gathers that, `sentence` and `wording` make names of it, and `titles` hands them to the groups.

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
mod texts;
pub mod titles;
mod trace;
pub mod variables;
mod wording;
pub mod words;
pub mod written;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::java::lexer::is_keyword;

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
        self.first_free(candidates).unwrap_or_else(|| self.numbered(&candidates[0]))
    }

    /// This name with the next free number, from 2 on.
    pub fn numbered(&mut self, stem: &str) -> String {
        loop {
            let number = self.next_numbers.entry(stem.to_owned()).or_insert(1);
            *number += 1;
            let name = words::numbered(stem, *number);
            if self.reserve(&name) {
                return name;
            }
        }
    }
}
