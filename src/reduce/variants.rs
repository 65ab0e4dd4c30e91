//! The tests of a suite and the shorter ones that are cut from them, each under one number.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::body::{Body, Statements};
use super::edit::Replacements;
use super::{Input, Role};
use crate::model::TestId;

/// In eighths of a line. A test without a check shows only that nothing is thrown, so it gives way to one with.
const COST_WITHOUT_A_CHECK: u64 = 40;

/// The tests in scope have the first numbers, the project's other tests the next, and cuts the rest.
pub struct Variants<'a> {
    input: &'a Input<'a>,
    bodies: FxHashMap<usize, Option<Body>>,
    cuts: Vec<(usize, Statements)>,
    known: FxHashSet<(usize, Statements)>,
}

impl<'a> Variants<'a> {
    pub fn new(input: &'a Input<'a>) -> Self {
        Self { input, bodies: FxHashMap::default(), cuts: Vec::new(), known: FxHashSet::default() }
    }

    /// The test that a variant is, or is cut from.
    pub fn test_of(&self, number: usize) -> usize {
        self.cut(number).map_or(number, |(test, _)| *test)
    }

    pub fn is_cut(&self, number: usize) -> bool {
        self.cut(number).is_some()
    }

    pub fn role(&self, number: usize) -> Role {
        self.input.roles.get(self.test_of(number)).copied().unwrap_or(Role::Counts)
    }

    /// Reads the body of a test that may be cut.
    pub fn read(&mut self, number: usize) {
        let test = self.test_of(number);
        if self.role(test) == Role::MayBeCut && !self.bodies.contains_key(&test) {
            self.bodies.insert(test, Body::read(self.original(test)));
        }
    }

    /// The body, and the statements that this variant has of it. None unless it has been read.
    pub fn statements(&self, number: usize) -> Option<(&Body, Statements)> {
        let body = self.bodies.get(&self.test_of(number))?.as_ref()?;
        Some((body, self.cut(number).map_or_else(|| body.all(), |(_, kept)| kept.clone())))
    }

    pub fn cuts_of(&self, test: usize) -> Vec<usize> {
        self.cuts.iter().positions(|(of, _)| *of == test).map(|index| self.first_cut() + index).collect()
    }

    /// The number of a cut that is new, and is neither all nor nothing.
    pub fn add(&mut self, test: usize, kept: Statements) -> Option<usize> {
        let is_whole = self.statements(test).is_none_or(|(_, all)| all == kept);
        (!is_whole && !kept.is_empty() && self.known.insert((test, kept.clone()))).then(|| {
            self.cuts.push((test, kept));
            self.first_cut() + self.cuts.len() - 1
        })
    }

    /// What a variant costs its reader. It grows faster than its length, so that two short tests beat a long one.
    pub fn cost(&self, number: usize) -> u64 {
        let of_length = |statements: usize| (8 * (statements + 2) + statements * statements) as u64;
        if !self.role(number).may_go() {
            return 0;
        }
        match self.statements(number) {
            Some((body, kept)) => {
                let purposes = body.unrelated_parts(&kept).len().max(1) as u64;
                of_length(kept.len()) * purposes + if body.has_check(&kept) { 0 } else { COST_WITHOUT_A_CHECK }
            }
            None => of_length(memchr::memchr_iter(b';', self.original(number).as_bytes()).count()),
        }
    }

    pub fn original(&self, test: usize) -> &'a str {
        self.input.suite.text_of(test)
    }

    /// Its method, under the original's name.
    pub fn text(&self, number: usize) -> String {
        let original = self.original(self.test_of(number));
        self.statements(number).map_or_else(|| original.to_owned(), |(body, kept)| body.text(original, &kept))
    }

    /// Puts these variants, which are in rising order, in place of all tests that may go. The first of a test has its
    /// name, and the others add a digit, by which its generator is still known.
    pub fn place(&self, numbers: &[usize]) -> (Replacements, Vec<(usize, TestId)>) {
        let (suite, tests) = (self.input.suite, self.input.suite.tests());
        let may_go = (0..tests.len()).filter(|&test| self.role(test).may_go());
        let mut replacements: Replacements = may_go.map(|test| (test, Vec::new())).collect();
        let (mut ids, mut taken) = (Vec::new(), BTreeSet::new());
        for &number in numbers {
            let test = self.test_of(number);
            let mut id =
                tests.get(test).map_or_else(|| &self.input.others[test - tests.len()], |test| &test.id).clone();
            if let Some(methods) = replacements.get_mut(&test) {
                let mut text = self.text(number);
                if !methods.is_empty() {
                    let is_free = |name: &String| {
                        suite.class(test).members.iter().all(|member| member.name != *name)
                            && taken.insert((id.class.clone(), name.clone()))
                    };
                    let name = (methods.len()..).map(|digit| format!("{}{digit}", id.method)).find(is_free);
                    id.method = name.expect("there is no end of numbers");
                    let member = suite.member(test);
                    let span = &member.method.as_ref().expect("a test is a method").name_span;
                    text.replace_range(span.start - member.span.start..span.end - member.span.start, &id.method);
                }
                methods.push((number, text));
            }
            ids.push((number, id));
        }
        replacements.retain(|&test, methods| !matches!(methods[..], [(only, _)] if only == test));
        (replacements, ids)
    }

    fn cut(&self, number: usize) -> Option<&(usize, Statements)> {
        self.cuts.get(number.checked_sub(self.first_cut())?)
    }

    fn first_cut(&self) -> usize {
        self.input.roles.len() + self.input.others.len()
    }
}
