//! NATIC: the methods in which tests add coverage, and the names that follow from them.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::words::capitalised;
use crate::java::overloads::CONSTRUCTOR;
use crate::rewrite::Goal;

/// Readers dislike names of more goals.
const MOST_GOALS: usize = 2;

pub struct Goals<'a> {
    by_test: Vec<&'a [Goal]>,
    /// How many tests have each goal.
    holders: FxHashMap<(&'a str, &'a str), usize>,
}

impl<'a> Goals<'a> {
    pub fn new(by_test: Vec<&'a [Goal]>) -> Self {
        let mut holders = FxHashMap::default();
        for goals in &by_test {
            goals.iter().map(key).unique().for_each(|goal| *holders.entry(goal).or_default() += 1);
        }
        Self { by_test, holders }
    }

    /// The goals that all these tests have, largest gain first. If no other test has some of them, only those.
    pub fn of(&self, tests: &[usize]) -> Vec<&'a Goal> {
        let gain = |goal: &Goal| {
            let in_test = |test: &usize| {
                let same = self.by_test[*test].iter().filter(|other| key(other) == key(goal));
                same.map(|it| u64::from(it.gain)).sum1::<u64>()
            };
            tests.iter().map(in_test).sum::<Option<u64>>()
        };
        let named = self.by_test[tests[0]]
            .iter()
            .filter(|goal| &*goal.method == CONSTRUCTOR || !goal.method.contains(['$', '<']));
        let mut shared: Vec<_> = named.filter_map(|goal| Some((Reverse(gain(goal)?), goal))).collect();
        let is_own = |goal: &Goal| self.holders[&key(goal)] == tests.len();
        if shared.iter().any(|(_, goal)| is_own(goal)) {
            shared.retain(|(_, goal)| is_own(goal));
        }
        shared.sort_by_key(|(gain, goal)| (*gain, key(goal)));
        shared.into_iter().map(|(_, goal)| goal).unique_by(|goal| word(goal)).collect()
    }
}

fn key(goal: &Goal) -> (&str, &str) {
    (&goal.class, &goal.method)
}

fn class_name(goal: &Goal) -> &str {
    goal.class.rsplit(['.', '$']).find(|name| name.starts_with(char::is_alphabetic)).unwrap_or_default()
}

/// The goal as words in a name.
fn word(goal: &Goal) -> String {
    if &*goal.method == CONSTRUCTOR {
        format!("New{}", capitalised(class_name(goal)))
    } else {
        capitalised(&goal.method)
    }
}

pub fn natic_name(goals: &[&Goal]) -> Option<String> {
    (!goals.is_empty()).then(|| format!("test{}", goals.iter().take(MOST_GOALS).map(|goal| word(goal)).join("And")))
}
