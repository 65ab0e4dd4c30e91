//! Follows a test's steps, to find its calls, where each value came from, and what it demanded.

use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use ustr::{Ustr, ustr};

use super::assertions::{Assertion, Meaning};
use super::checks::{Checks, Form, Term, Test};
use super::exempt::{ASSERTJ_EQUALITY, Exempt, assertj_emptiness, assertj_equality};
use super::site::{Relation, Site};
use super::values::{Seen, digest};
use crate::model::record::{
    Call, Check, Content, Demand, Method, Object, Operand, Outcome, Place, Source, Thrown, Value,
};

pub enum End {
    /// With the step that produced what test code last returned during the call, or 0.
    Returned(Seen, u32),
    Finished,
    Threw(Arc<Thrown>),
}

#[derive(Default)]
pub struct Replay {
    /// What each step produced.
    steps: Vec<Origin>,
    /// The steps that have yet to end, with their numbers.
    open: Vec<(u32, Open)>,
    calls: Vec<Call>,
    /// How many objects each call has been the first to show.
    objects_shown: Vec<u32>,
    checks: Checks,
    /// The result of each operator, with its operands.
    computations: Vec<(Source, Vec<Source>)>,
    /// By the shim's number for each object.
    places: FxHashMap<u32, Place>,
    /// The arrays that the watcher has been given, each with its origin.
    watched: Vec<Term>,
    /// The objects that earlier rows of a theory have handed out.
    earlier_objects: Vec<u32>,
}

#[derive(Clone, Default)]
struct Origin {
    /// None for what the test has made itself.
    source: Option<Source>,
    form: Form,
    constant: Option<Ustr>,
}

enum Open {
    /// With the source of its receiver, which the call itself does not keep for a named constant.
    Call(usize, Option<Source>),
    /// With the number of calls before it.
    Assertion(Assertion, Vec<Term>, u32),
    /// What it is depends on its result.
    Exempt(Exempt, Method, Vec<Term>),
}

impl Replay {
    /// Each operand comes with the number of the step that produced it, or 0.
    pub fn step(&mut self, site: Site, operands: Vec<(u32, Seen)>) {
        let terms: Vec<Term> = operands.into_iter().map(|(origin, value)| self.term(origin, value)).collect();
        let now = self.now();
        let origin = match (site, &terms[..]) {
            (Site::Call { method, exempt: Some(exempt), .. }, _) if is_exempt(exempt, &terms) => {
                self.open(Open::Exempt(exempt, method, terms))
            }
            (Site::Call { method, has_receiver, .. }, _) => {
                let call = self.call(method, has_receiver, &terms);
                self.open(Open::Call(call, receiver_of(has_receiver, &terms)))
            }
            (Site::Assertion(assertion), _) => self.open(Open::Assertion(assertion, terms, now)),
            (Site::Text, _) => {
                for term in terms.iter().filter(|term| term.value.object().is_some()) {
                    let method = jdk_method("java.lang.String", "valueOf", "(Ljava/lang/Object;)Ljava/lang/String;");
                    self.call(method, false, std::slice::from_ref(term));
                }
                Origin::default()
            }
            (Site::Field { name, is_boolean }, _) => {
                terms.iter().for_each(|object| self.checks.cannot_be_null(object.source));
                Origin { form: if is_boolean { Form::Flag } else { Form::Other }, ..self.changing(name, &terms) }
            }
            (Site::Constant(name), _) => Origin { constant: Some(name), ..Origin::default() },
            (Site::Length, [array]) => {
                self.checks.cannot_be_null(array.source);
                Origin { form: Form::Length(array.source), ..derived("length", &terms) }
            }
            (Site::Item, [array, _]) if !array.is_literal() => {
                self.checks.cannot_be_null(array.source);
                let is_flag = array.value.object().is_some_and(|array| array.class == "[Z");
                Origin { form: if is_flag { Form::Flag } else { Form::Other }, ..self.changing("item", &terms) }
            }
            // What the test puts into an array of its own shows when it hands that out.
            (Site::StoreItem, [array, ..]) if !array.is_literal() => {
                let call = self.call(jdk_method("java.lang.Object", "[]=", "(ILjava/lang/Object;)V"), true, &terms);
                self.calls[call].outcome = Outcome::Finished;
                Origin::default()
            }
            (Site::Operator(name), _) => {
                let origin = derived(name, &terms);
                self.computations.extend(origin.source.map(|it| (it, terms.iter().map(|term| term.source).collect())));
                origin
            }
            (Site::Condition(relation), [first, rest @ ..]) => test(relation, &terms, compared(relation, first, rest)),
            (Site::Branch(relation), [first, rest @ ..]) => {
                if terms.iter().any(|term| !term.is_literal()) {
                    self.checks.answer(&compared(relation, first, rest));
                }
                Origin::default()
            }
            (Site::InstanceOf(class), [term]) => test(class, &terms, Test::InstanceOf(term.clone(), class)),
            (Site::Try, _) => Origin { form: Form::Try(now), ..Origin::default() },
            (Site::Catch { types, must_throw }, [attempt]) => {
                let from = if let Form::Try(from) = attempt.form { from } else { now };
                self.caught(types, must_throw.then_some(from))
            }
            (Site::Parameter, _) => self.changing("parameter", &[]),
            _ => Origin::default(),
        };
        self.steps.push(origin);
    }

    pub fn end(&mut self, step: u32, end: End) {
        let Some(position) = self.open.iter().rposition(|(number, _)| *number == step) else { return };
        let origin = match (self.open.remove(position).1, end) {
            (Open::Call(call, receiver), end) => self.end_call(call, receiver, end),
            (Open::Assertion(assertion, ..), End::Threw(_)) => {
                self.checks.compare((assertion.name, "fails"), &[]);
                Origin::default()
            }
            (Open::Assertion(assertion, terms, from), end) => {
                let inner = if let End::Returned(_, origin) = end { self.origin(origin) } else { Origin::default() };
                self.assertion(assertion, &terms[assertion.checked(terms.len())], from).unwrap_or(inner)
            }
            (Open::Exempt(exempt, method, terms), end) => self.end_exempt(exempt, method, &terms, end),
        };
        self.steps[step as usize - 1] = origin;
    }

    /// All since the last call of this.
    pub fn take_record(&mut self) -> (Vec<Call>, Vec<Check>) {
        let mut calls = std::mem::take(&mut self.calls);
        let checks = std::mem::take(&mut self.checks).finish(&calls);
        let values = checks.iter().filter(|check| check.demand == Demand::Value).map(|check| check.subject);
        let mut pinned: FxHashSet<Source> = values.chain([Source::Test]).collect();
        for (result, operands) in self.computations.drain(..) {
            if operands.iter().all(|operand| pinned.contains(operand)) {
                pinned.insert(result);
            }
        }
        for operand in calls.iter_mut().flat_map(|call| call.receiver.iter_mut().chain(&mut call.arguments)) {
            if pinned.contains(&operand.source) && !matches!(operand.value, Value::Object(_)) {
                operand.source = Source::Test;
            }
        }
        self.earlier_objects.extend(self.places.drain().map(|(number, _)| number));
        self.earlier_objects.sort_unstable();
        self.objects_shown.clear();
        self.open.clear();
        self.watched.clear();
        (calls, checks)
    }

    fn now(&self) -> u32 {
        self.calls.len() as u32
    }

    fn origin(&self, step: u32) -> Origin {
        step.checked_sub(1).and_then(|index| self.steps.get(index as usize)).cloned().unwrap_or_default()
    }

    fn term(&self, step: u32, value: Seen) -> Term {
        let Origin { source, form, mut constant } = self.origin(step);
        let object = value.object().filter(|_| source.is_none());
        // The fields of all the rows of a theory share one origin.
        constant = constant.filter(|name| object.is_none_or(|object| object.constants.contains(name)));
        // A row holds the object, and no longer its name.
        if let (None, Some([name])) = (constant, object.map(|object| &object.constants[..])) {
            constant = Some(*name);
        }
        let named = || constant.map(|name| Source::Derived { call: 0, digest: digest(name) });
        let input = || self.places.get(&object?.number).map(|&place| Source::Input(place));
        Term { source: source.or_else(named).or_else(input).unwrap_or(Source::Test), value, form, constant }
    }

    fn open(&mut self, open: Open) -> Origin {
        self.open.push((self.steps.len() as u32 + 1, open));
        Origin::default()
    }

    /// A value that another call could have changed.
    fn changing(&self, how: impl Hash, terms: &[Term]) -> Origin {
        let digest = terms.iter().fold(digest((how, self.now())), |others, term| digest((others, term.digest())));
        Origin { source: Some(Source::Derived { call: self.now().saturating_sub(1), digest }), ..Origin::default() }
    }

    fn call(&mut self, method: Method, has_receiver: bool, terms: &[Term]) -> usize {
        let call = self.calls.len();
        self.objects_shown.push(0);
        let has_no_items = matches!(terms, [_, items] if items.is_literal() && items.is_empty());
        let (method, terms) = assertj_emptiness(method, has_no_items).map_or((method, terms), |it| (it, &terms[..1]));
        let mut operands = terms.iter().map(|term| Operand {
            value: self.value(&term.value, call, term.constant),
            source: if term.constant.is_some() { Source::Test } else { term.source },
        });
        let receiver = if has_receiver { operands.next() } else { None };
        let (method, expected) = assertj_equality(method).unwrap_or((method, None));
        let arguments = operands.chain(expected.map(|value| Operand { value, source: Source::Test })).collect();
        self.calls.push(Call { method, receiver, arguments, outcome: Outcome::Unknown });
        call
    }

    fn end_call(&mut self, call: usize, receiver: Option<Source>, end: End) -> Origin {
        if let Some(receiver) = receiver.filter(|_| !matches!(end, End::Threw(_))) {
            self.checks.cannot_be_null(receiver);
        }
        let outcome = match end {
            End::Returned(..) if self.calls[call].method.descriptor == ASSERTJ_EQUALITY => Outcome::Finished,
            End::Returned(value, _) => Outcome::Returned(self.value(&value, call, None)),
            End::Finished => Outcome::Finished,
            End::Threw(thrown) => Outcome::Threw(thrown),
        };
        let form = if matches!(outcome, Outcome::Returned(Value::Boolean(_))) { Form::Flag } else { Form::Other };
        self.calls[call].outcome = outcome;
        Origin { source: Some(Source::Result(call as u32)), form, constant: None }
    }

    fn value(&mut self, seen: &Seen, call: usize, constant: Option<Ustr>) -> Value {
        let object = match seen {
            Seen::Plain(value) => return value.clone(),
            Seen::Object(object) => object,
        };
        let identity = *self.places.entry(object.number).or_insert_with(|| {
            self.objects_shown[call] += 1;
            Place { call: call as u32, object: self.objects_shown[call] - 1 }
        });
        let content = object.content.as_ref().map(|content| Content {
            length: content.length,
            items: content.items.iter().map(|item| self.value(item, call, None)).collect(),
            digest: content.digest,
        });
        let was_in_a_row = object.class.starts_with('[') && self.earlier_objects.binary_search(&object.number).is_ok();
        let is_reused = (object.is_reused || was_in_a_row) && object.constants.is_empty();
        Value::Object(Arc::new(Object { class: object.class, identity, constant, is_reused, content }))
    }

    fn caught(&mut self, types: Ustr, must_throw_from: Option<u32>) -> Origin {
        let subject = Source::Caught(self.now());
        self.checks.instance_of(subject, types);
        must_throw_from.into_iter().for_each(|from| self.checks.add(subject, Demand::Thrown { from }));
        Origin { source: Some(subject), ..Origin::default() }
    }

    /// Returns the origin of its result, unless that is what a lambda returned.
    fn assertion(&mut self, assertion: Assertion, terms: &[Term], from: u32) -> Option<Origin> {
        let now = self.now();
        let tolerance = terms.get(2).and_then(|term| term.value.number());
        match (assertion.meaning, terms) {
            (Meaning::All, _) => {}
            (Meaning::Flag, [flag]) => self.checks.pin(flag),
            (Meaning::Null, [term]) => self.checks.nullness(term),
            (Meaning::Equal, [first, second]) => self.checks.equal(first, second, now),
            (Meaning::Equal, [first, second, _]) => self.checks.within(first, second, tolerance?),
            // A tolerance means nothing where the test expects no items.
            (Meaning::ArrayEqual, [first, second, ..])
                if tolerance.is_none_or(|it| it == 0.0)
                    || [first, second].iter().any(|it| it.is_literal() && it.is_empty()) =>
            {
                self.equal_arrays(first, second);
            }
            (Meaning::Same, [first, second]) => {
                self.checks.answer(&Test::Relation(Relation::Same, first.clone(), second.clone()));
            }
            (Meaning::Throws, [Term { value: Seen::Plain(Value::Class(class)), .. }, _]) => {
                if assertion.name != "assertThrows" {
                    self.checks.compare((assertion.name, now), &[]);
                }
                return Some(self.caught(*class, Some(from)));
            }
            (Meaning::ArrayEqual, [first, second, tolerance]) => {
                let (first, second) = if second.is_literal() { (second, first) } else { (first, second) };
                self.checks.compare((assertion.name, now), &[first, second, tolerance]);
                self.checks.cannot_be_null(second.source);
            }
            _ => self.checks.compare((assertion.name, from, now), &Vec::from_iter(terms)),
        }
        None
    }

    /// Two arrays of the test's own are compared item by item, since they may hold its inputs.
    fn equal_arrays(&mut self, first: &Term, second: &Term) {
        if !first.is_literal() || !second.is_literal() {
            return self.checks.equal_arrays(first, second, self.now());
        }
        for (first, second) in first.value.items().iter().zip(second.value.items()) {
            if first.object().is_some_and(|item| item.class.starts_with('[')) {
                let number = |seen: &Seen| seen.object().map(|object| object.number);
                let origins = self.watched.iter().filter(|it| number(&it.value) == number(second));
                let mut origins: Vec<_> = origins.map(|it| Some(it.clone()).filter(|it| !it.is_literal())).collect();
                origins.resize(origins.len().max(1), None);
                for origin in origins {
                    let actual = origin.unwrap_or_else(|| self.term(0, second.clone()));
                    self.equal_arrays(&self.term(0, first.clone()), &actual);
                }
            }
        }
    }

    fn end_exempt(&mut self, exempt: Exempt, method: Method, terms: &[Term], end: End) -> Origin {
        let now = self.now();
        let (holds, inner) = match (&end, exempt) {
            (End::Returned(value, inner), _) => (value.integer() == Some(1), *inner),
            (End::Finished, _) | (_, Exempt::Lambda) => return Origin::default(),
            (End::Threw(_), _) => return self.ordinary(method, exempt, terms, end),
        };
        match (exempt, terms) {
            (Exempt::GetClass, [object]) => {
                self.checks.nullness(object);
                let is_new = |call: u32| self.calls.get(call as usize).is_some_and(|it| it.method.name == "<init>");
                match object.source {
                    Source::Input(_) => Origin::default(),
                    Source::Result(call) if is_new(call) => Origin::default(),
                    _ => {
                        let origin = derived("class", terms);
                        origin.source.into_iter().for_each(|class| self.checks.cannot_be_null(class));
                        origin
                    }
                }
            }
            (Exempt::Equals, [first, second]) if first.value.plain().is_some() => {
                self.checks.cannot_be_null(first.source);
                test("equals", terms, Test::Equals(first.clone(), second.clone(), holds))
            }
            (Exempt::Equals, [first, second]) if holds => {
                self.checks.equal(first, second, now);
                test("equals", terms, Test::EqualObjects)
            }
            (Exempt::IsNan, [number]) => test("NaN", terms, Test::IsNan(number.clone())),
            (Exempt::ValueText, _) => derived("text", terms),
            (Exempt::ArrayText, [array]) => test(("text", now), terms, Test::ArrayText(array.clone(), now)),
            (Exempt::ArrayEquals, [first, second]) if holds => {
                test(("equals", now), terms, Test::EqualArrays(first.clone(), second.clone(), now))
            }
            (Exempt::IsInstance, [Term { value: Seen::Plain(Value::Class(class)), .. }, term]) if holds => {
                test(class, terms, Test::InstanceOf(term.clone(), *class))
            }
            (Exempt::Cast, [_, term]) | (Exempt::Description, [term, ..]) => {
                Origin { source: Some(term.source), ..Origin::default() }
            }
            (Exempt::Lambda, _) => self.origin(inner),
            (Exempt::Bookkeeping, [_, array]) if method.name == "add" => {
                self.watched.push(array.clone());
                Origin::default()
            }
            (Exempt::Builder | Exempt::Bookkeeping, _) => Origin::default(),
            _ => self.ordinary(method, exempt, terms, end),
        }
    }

    /// A call that has turned out not to be exempt.
    fn ordinary(&mut self, method: Method, exempt: Exempt, terms: &[Term], end: End) -> Origin {
        let has_receiver = matches!(exempt, Exempt::GetClass | Exempt::Equals | Exempt::IsInstance | Exempt::Cast);
        let call = self.call(method, has_receiver, terms);
        self.end_call(call, receiver_of(has_receiver, terms), end)
    }
}

fn receiver_of(has_receiver: bool, terms: &[Term]) -> Option<Source> {
    terms.first().filter(|_| has_receiver).map(|receiver| receiver.source)
}

fn is_exempt(exempt: Exempt, terms: &[Term]) -> bool {
    let is_plain = |term: &Term| term.value.plain().is_some();
    match (exempt, terms) {
        (Exempt::Builder, _) => terms.iter().all(|term| term.is_literal() || term.constant.is_some()),
        (Exempt::Equals, [first, second]) => is_plain(first) || is_plain(second) && second.is_literal(),
        (Exempt::ValueText, _) => terms.iter().all(is_plain),
        (Exempt::ArrayText | Exempt::ArrayEquals, _) => terms.iter().all(|term| term.value.is_plain_array()),
        (Exempt::IsInstance | Exempt::Cast, [_, term]) => matches!(term.source, Source::Caught(_)),
        (Exempt::Lambda, [lambda]) => lambda.value.object().is_some_and(|it| it.class == Object::TEST_CODE),
        (Exempt::Lambda, _) => false,
        _ => true,
    }
}

/// A value that depends on nothing but these terms.
fn derived(how: impl Hash, terms: &[Term]) -> Origin {
    let last_call = |term: &Term| match term.source {
        Source::Test => None,
        Source::Result(call) | Source::Derived { call, .. } | Source::Input(Place { call, .. }) => Some(call),
        Source::Caught(calls) => Some(calls.saturating_sub(1)),
    };
    let digest = terms.iter().fold(digest(how), |others, term| digest((others, term.digest())));
    let source = terms.iter().filter_map(last_call).max().map(|call| Source::Derived { call, digest });
    Origin { source, ..Origin::default() }
}

fn test(how: impl Hash, terms: &[Term], test: Test) -> Origin {
    Origin { form: Form::Test(Rc::new(test)), ..derived(how, terms) }
}

fn compared(relation: Relation, first: &Term, rest: &[Term]) -> Test {
    let nothing = || Term::literal(if relation == Relation::Same { Value::Null } else { Value::Int(0) });
    Test::Relation(relation, first.clone(), rest.first().cloned().unwrap_or_else(nothing))
}

fn jdk_method(class: &str, name: &str, descriptor: &str) -> Method {
    Method { class: ustr(class), name: ustr(name), descriptor: ustr(descriptor) }
}
