//! The normal form of checks: all ways to demand the same thing give the same check, and none is implied by another.

use std::collections::BTreeSet;
use std::rc::Rc;

use ustr::Ustr;

use super::site::Relation;
use super::values::{Seen, digest};
use crate::model::record::{Call, Check, Demand, Outcome, Source, Value};

/// An operand of a step.
#[derive(Clone)]
pub struct Term {
    pub source: Source,
    pub value: Seen,
    pub form: Form,
    /// The `static final` field that it was read from.
    pub constant: Option<Ustr>,
}

/// How the test computed a value, where that decides what a check of it means.
#[derive(Clone, Default)]
pub enum Form {
    #[default]
    Other,
    /// Has only two values, so "not this one" pins it.
    Flag,
    /// The start of a `try` block, after this many calls.
    Try(u32),
    Length(Source),
    Test(Rc<Test>),
}

/// A question about values, and with it the answer that it had.
pub enum Test {
    Relation(Relation, Term, Term),
    /// `equals`, and whether it held.
    Equals(Term, Term, bool),
    /// An object's own `equals` held. That counts as a check even if the test ignores it.
    EqualObjects,
    IsNan(Term),
    InstanceOf(Term, Ustr),
    /// The text of an array's items after this many calls.
    ArrayText(Term, u32),
    /// Two arrays were equal after this many calls.
    EqualArrays(Term, Term, u32),
}

#[derive(Default)]
pub struct Checks {
    all: Vec<Check>,
    /// Each pinned length, with its array.
    lengths: Vec<(Source, Source)>,
    /// Were these null, the test would fail even without a check.
    never_null: Vec<Source>,
    /// Each set must be one object.
    same: Vec<BTreeSet<Source>>,
    /// Comparisons that say nothing more if both their operands are pinned.
    relations: Vec<(Check, [Source; 2])>,
}

impl Term {
    pub fn literal(value: Value) -> Self {
        Self { source: Source::Test, value: Seen::Plain(value), form: Form::Other, constant: None }
    }

    pub fn is_literal(&self) -> bool {
        self.source == Source::Test
    }

    /// An array or a collection without items.
    pub fn is_empty(&self) -> bool {
        self.value.object().and_then(|it| it.content.as_ref()).is_some_and(|it| it.length == 0)
    }

    pub fn digest(&self) -> u64 {
        if self.is_literal() { self.value.digest() } else { digest(self.source) }
    }
}

/// The constant first, if there is one.
fn ordered<'t>(first: &'t Term, second: &'t Term) -> (&'t Term, &'t Term) {
    let key = |term: &Term| (!term.is_literal(), !matches!(term.form, Form::Other), term.source);
    if key(second) < key(first) { (second, first) } else { (first, second) }
}

impl Checks {
    pub fn add(&mut self, subject: Source, demand: Demand) {
        self.all.push(Check { subject, demand });
    }

    /// A demand that has no other spelling.
    pub fn compare(&mut self, how: impl std::hash::Hash, terms: &[&Term]) {
        let subject = terms.iter().map(|term| term.source).max().unwrap_or(Source::Test);
        let terms = terms.iter().fold(0, |others, term| digest((others, term.digest())));
        self.add(subject, Demand::Comparison(digest((how, terms))));
    }

    fn relate(&mut self, how: &str, first: &Term, second: &Term) {
        self.compare(how, &[first, second]);
        self.relations.extend(self.all.pop().map(|check| (check, [first.source, second.source])));
    }

    /// That the term is what it was in this run.
    pub fn pin(&mut self, term: &Term) {
        match &term.form {
            Form::Test(test) => self.answer(test),
            // The compiler may have copied it from the code under test.
            _ if term.is_literal() => {
                if term.value.number().is_some() || matches!(term.value.plain(), Some(Value::String(_))) {
                    self.add(Source::Test, Demand::Constant(term.value.digest()));
                }
            }
            form => {
                if let Form::Length(array) = form {
                    self.lengths.push((term.source, *array));
                }
                self.add(term.source, Demand::Value);
            }
        }
    }

    /// That the question has the answer that it had in this run.
    pub fn answer(&mut self, test: &Test) {
        match test {
            Test::Relation(relation, first, second) => self.relation(*relation, first, second),
            Test::Equals(first, second, true) => self.equal(first, second, 0),
            Test::Equals(first, second, false) => self.unequal(first, second),
            Test::EqualObjects => {}
            Test::IsNan(term) if term.value.number().is_some_and(f64::is_nan) => self.pin(term),
            Test::IsNan(term) => self.compare("is a number", &[term]),
            Test::InstanceOf(term, class) => self.instance_of(term.source, *class),
            Test::ArrayText(array, after) => self.items(array, *after),
            Test::EqualArrays(first, second, after) => self.equal_arrays(first, second, *after),
        }
    }

    pub fn instance_of(&mut self, subject: Source, class: Ustr) {
        if class != "java.lang.Throwable" && subject != Source::Test {
            self.add(subject, Demand::InstanceOf(class));
        }
    }

    pub fn nullness(&mut self, term: &Term) {
        match (term.is_literal(), term.value.is_null()) {
            (true, _) => {}
            (false, true) => self.add(term.source, Demand::Value),
            (false, false) => self.add(term.source, Demand::NotNull),
        }
    }

    pub fn cannot_be_null(&mut self, source: Source) {
        self.never_null.push(source);
    }

    fn relation(&mut self, relation: Relation, first: &Term, second: &Term) {
        let (constant, subject) = ordered(first, second);
        let (left, right) = (first.value.number(), second.value.number());
        match relation {
            Relation::Same if constant.is_literal() && constant.value.is_null() => self.nullness(subject),
            Relation::Same if subject.is_literal() && subject.value.is_null() => {}
            Relation::Same => {
                let number = |term: &Term| term.value.object().map(|object| object.number);
                let are_same = number(first) == number(second) && first.value.plain() == second.value.plain();
                match constant.value.plain() {
                    Some(Value::Enum { .. } | Value::Class(_)) if are_same && constant.is_literal() => {
                        self.pin(subject)
                    }
                    _ if are_same && !constant.is_literal() && constant.source != subject.source => {
                        let pair = [constant.source, subject.source];
                        let known = self.same.extract_if(.., |set| pair.iter().any(|it| set.contains(it)));
                        let joined = known.flatten().chain(pair).collect();
                        self.same.push(joined);
                    }
                    _ => self.compare(("same", are_same), &[constant, subject]),
                }
            }
            Relation::Equal if left == right && first.value.integer() == second.value.integer() => {
                self.within(first, second, 0.0);
            }
            Relation::Equal => self.unequal(first, second),
            Relation::Less => self.compare(("less", left < right), &[first, second]),
            Relation::Greater => self.compare(("less", right < left), &[second, first]),
        }
    }

    fn unequal(&mut self, first: &Term, second: &Term) {
        let (constant, subject) = ordered(first, second);
        let is_flag = match &subject.form {
            Form::Test(test) => !matches!(**test, Test::ArrayText(..)),
            form => matches!(form, Form::Flag),
        };
        if constant.is_literal() && is_flag {
            self.pin(subject);
        } else if subject.is_literal() {
            // The JVM compares a flag with zero, which is the second here.
            self.pin(first);
        } else {
            self.relate("unequal", constant, subject);
        }
    }

    /// That two numbers differ by this much at most.
    pub fn within(&mut self, first: &Term, second: &Term, tolerance: f64) {
        let (constant, subject) = ordered(first, second);
        // Two zeros are equal and yet differ.
        let is_zero = subject.value.is_floating() && subject.value.number() == Some(0.0);
        if tolerance != 0.0 || is_zero && !constant.is_literal() {
            self.compare(("within", tolerance.to_bits()), &[constant, subject]);
        } else if is_zero && !subject.is_literal() {
            self.compare("zero", &[subject]);
        } else {
            self.equal(first, second, 0);
        }
    }

    /// That `first.equals(second)` after this many calls.
    pub fn equal(&mut self, first: &Term, second: &Term, after: u32) {
        let (constant, subject) = ordered(first, second);
        if first.value.object().is_some() {
            self.compare(("equals", after), &[first, second]);
            if constant.is_literal() && !constant.value.is_null() {
                self.cannot_be_null(subject.source);
            }
        } else if constant.is_literal() {
            self.pin(subject);
        } else {
            self.relate("equal", constant, subject);
        }
    }

    pub fn equal_arrays(&mut self, first: &Term, second: &Term, after: u32) {
        let (constant, subject) = ordered(first, second);
        if !first.value.is_plain_array() {
            self.compare(("equal items", after), &[first, second]);
            if constant.is_literal() && !constant.value.is_null() {
                self.cannot_be_null(subject.source);
            }
        } else if constant.is_literal() {
            self.items(subject, after);
        } else {
            self.compare(("equal items", after), &[constant, subject]);
        }
    }

    fn items(&mut self, array: &Term, after: u32) {
        match array.source {
            Source::Test => {}
            // Nothing can change it.
            Source::Input(_) if array.is_empty() => {}
            subject if array.value.is_null() => self.add(subject, Demand::Value),
            subject => self.add(subject, Demand::Items { after }),
        }
    }

    /// Sorted, each once, and without those that fail only where something else does.
    pub fn finish(mut self, calls: &[Call]) -> Vec<Check> {
        let is_pinned = |subject: &Source| self.all.contains(&Check { subject: *subject, demand: Demand::Value });
        self.relations.retain(|(_, operands)| !operands.iter().all(is_pinned));
        self.all.extend(self.relations.drain(..).map(|(check, _)| check));
        for set in std::mem::take(&mut self.same) {
            set.iter().skip(1).for_each(|it| self.add(*it, Demand::Comparison(digest(("same", set.first())))));
        }
        let mut arrays = Vec::new();
        for check in &self.all {
            if matches!(check.demand, Demand::Value | Demand::Items { .. } | Demand::InstanceOf(_)) {
                self.never_null.push(check.subject);
            }
            arrays.extend(matches!(check.demand, Demand::Items { .. }).then_some(check.subject));
        }
        for (index, call) in calls.iter().enumerate().filter(|(_, call)| !matches!(call.outcome, Outcome::Threw(_))) {
            self.never_null.extend(call.receiver.as_ref().map(|receiver| receiver.source));
            self.never_null.extend((call.method.name == "<init>").then_some(Source::Result(index as u32)));
        }
        self.never_null.sort_unstable();
        self.lengths.retain(|(_, array)| arrays.contains(array) || matches!(array, Source::Input(_)));
        let texts = calls.iter().flat_map(|call| &call.arguments).filter(|it| matches!(it.value, Value::String(_)));
        let is_an_input = |text: u64| texts.clone().any(|it| it.source == Source::Test && digest(&it.value) == text);
        self.all.retain(|check| match check.demand {
            // DSpot checks the test's own inputs, and compiled code does not tell those from copied constants.
            Demand::Constant(value) => !is_an_input(value),
            Demand::NotNull => {
                !matches!(check.subject, Source::Input(_) | Source::Caught(_))
                    && self.never_null.binary_search(&check.subject).is_err()
            }
            Demand::Value => !self.lengths.iter().any(|(length, _)| *length == check.subject),
            _ => true,
        });
        self.all.sort_unstable();
        self.all.dedup();
        self.all
    }
}
