//! One test's body, with each call tied to what the record shows of it, and each check to what it checks.

use std::cell::OnceCell;
use std::ptr;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use ustr::Ustr;

use super::calls;
use super::seen::Seen;
use crate::java::code::{Check, Local, Node, Op};
use crate::java::types::Type;
use crate::model::record::{self, Call, Outcome, Place, Record, Thrown};
use crate::rewrite::frameworks::{assertion, assertj};

pub struct Trace<'a> {
    pub code: &'a Node,
    /// In the order in which they run.
    pub calls: Vec<&'a Node>,
    /// Beside `calls`, index for index.
    recorded: Vec<Option<&'a Call>>,
    arguments: Vec<OnceCell<Vec<Seen>>>,
    record: &'a [Arc<Call>],
    locals: FxHashMap<Local, &'a Node>,
    /// Those of the test class that the test itself sets.
    fields: FxHashMap<Ustr, &'a Node>,
    pub checks: Vec<Checked<'a>>,
}

pub struct Checked<'a> {
    /// Behind its casts and locals.
    pub actual: &'a Node,
    pub demand: Demand<'a>,
}

pub enum Demand<'a> {
    Value(Seen),
    NotNull,
    Same(&'a Node),
    NotSame,
}

impl<'a> Trace<'a> {
    pub fn new(code: &'a Node, record: Option<&'a Record>) -> Self {
        let calls = calls::all(code);
        let record = record.map_or(&[][..], |record| &record.calls);
        let mut rest = record;
        let tie = |node: &&Node| {
            let at = rest.iter().position(|call| is_call_of(call, node))?;
            let call = &*rest[at];
            rest = &rest[at + 1..];
            Some(call)
        };
        let recorded = calls.iter().map(tie).collect();
        let arguments = vec![OnceCell::new(); calls.len()];
        let mut trace = Self {
            code,
            calls,
            recorded,
            arguments,
            record,
            locals: FxHashMap::default(),
            fields: FxHashMap::default(),
            checks: Vec::new(),
        };
        code.visit(&mut |node| match (&node.op, node.args.first()) {
            (Op::Declare(local), Some(value)) => _ = trace.locals.insert(*local, value),
            // What is made from the field itself would lead round in a circle.
            (Op::Assign, Some(field))
                if let Some(name) = field.member()
                    && calls::is_constructor(&node.args[1]) =>
            {
                trace.fields.insert(name, &node.args[1]);
            }
            _ => trace.add_checks(node),
        });
        let empty: Vec<_> = trace.checks.iter().filter_map(|check| trace.shown_empty(check)).collect();
        let nothing = || Demand::Value(Seen::Items(0, Some(Vec::new())));
        trace.checks.extend(empty.into_iter().map(|actual| Checked { actual, demand: nothing() }));
        trace
    }

    /// The call whose array or collection a check finds empty by asking for its size.
    fn shown_empty(&self, check: &Checked<'a>) -> Option<&'a Node> {
        let says_so = matches!(
            (&*calls::word(check.actual), &check.demand),
            ("length" | "size", Demand::Value(Seen::Whole(0))) | ("isEmpty", Demand::Value(Seen::Flag(true)))
        );
        let maker = self.origin(check.actual.receiver().filter(|_| says_so)?);
        let is_of_jdk =
            maker.ty.element().is_some() || maker.ty.class_name().is_some_and(|it| it.starts_with("java/util/"));
        let is_as_made = self.position(maker).is_some() && self.last_change(check.actual).is_none();
        (is_of_jdk && is_as_made && !calls::is_constructor(maker)).then_some(maker)
    }

    fn add_checks(&mut self, node: &'a Node) {
        if let Op::Check(check) = node.op {
            let demand = match (check, self.value(&node.args[0])) {
                (Check::IsNull, Seen::Flag(true)) => Demand::Value(Seen::Null),
                (Check::IsNull, _) => Demand::NotNull,
                (_, expected) => Demand::Value(expected),
            };
            return self.checks.push(Checked { actual: self.origin(&node.args[1]), demand });
        }
        let matches = || node.calls("assertThat").then_some("assertThat");
        let Some(name) = assertion(node).map(|(name, _)| name).or(assertj::entry_point(node)).or_else(matches) else {
            return;
        };
        for (index, operand) in node.args.iter().enumerate().filter(|(_, it)| it.value().is_none()) {
            let actual = self.origin(operand);
            let other = || node.args.iter().enumerate().rfind(|(at, _)| *at != index).map_or(operand, |(_, it)| it);
            let demand = match name {
                "assertNotNull" => Demand::NotNull,
                "assertSame" => Demand::Same(other()),
                "assertNotSame" => Demand::NotSame,
                "assertTrue" | "assertFalse" => Demand::Value(Seen::Flag(name == "assertTrue")),
                "assertNull" => Demand::Value(Seen::Null),
                // The test passed, so the value that it found is the one that it expects.
                "assertEquals" | "assertArrayEquals" | "assertThat" => Demand::Value(self.value(actual)),
                _ => Demand::Value(Seen::Unknown),
            };
            self.checks.push(Checked { actual, demand });
        }
    }

    /// The expression behind casts and locals.
    pub fn origin(&self, node: &'a Node) -> &'a Node {
        let node = node.without_casts();
        let field = || self.fields.get(&node.member().filter(|_| node.callee().is_none())?);
        node.local().and_then(|local| self.locals.get(&local)).or_else(field).map_or(node, |value| self.origin(value))
    }

    pub fn position(&self, node: &Node) -> Option<usize> {
        self.calls.iter().position(|call| ptr::eq(*call, node))
    }

    pub fn recorded(&self, call: &Node) -> Option<&'a Call> {
        self.recorded[self.position(call)?]
    }

    /// Whether the test calls this method again with another result, be it in a loop.
    pub fn is_repeated(&self, call: &Node) -> bool {
        self.recorded(call)
            .is_some_and(|own| self.record.iter().any(|it| it.method == own.method && it.outcome != own.outcome))
    }

    pub fn result(&self, call: &Node) -> Option<&'a record::Value> {
        if let Outcome::Returned(value) = &self.recorded(call)?.outcome { Some(value) } else { None }
    }

    pub fn thrown(&self, call: &Node) -> Option<&'a Thrown> {
        if let Outcome::Threw(thrown) = &self.recorded(call)?.outcome { Some(thrown) } else { None }
    }

    pub fn value(&self, node: &'a Node) -> Seen {
        let origin = self.origin(node);
        let demanded =
            || self.demands_on(origin).find_map(|it| if let Demand::Value(it) = it { Some(it.clone()) } else { None });
        match origin.value() {
            // A cast between primitives changes the value.
            _ if node.op == Op::Cast && node.ty.primitive().is_some() && node.ty != origin.ty => Seen::Unknown,
            Some(value) => Seen::written(value),
            None => self.result(origin).map(Seen::recorded).or_else(demanded).unwrap_or(Seen::Unknown),
        }
    }

    pub fn arguments(&self, call: &'a Node) -> &[Seen] {
        self.position(call).map_or(&[], |at| self.arguments[at].get_or_init(|| self.read_arguments(call)))
    }

    /// The record knows what a value was at the time of the call, and the source knows all of a long one.
    fn read_arguments(&self, call: &'a Node) -> Vec<Seen> {
        let recorded = self.recorded(call).filter(|it| it.arguments.len() == call.arguments().len());
        let is_spread = |index: usize| {
            let method = call.callee().and_then(|it| it.method).filter(|it| it.is_varargs);
            method.is_some_and(|it| index + 1 >= it.parameters.len()) && call.arguments()[index].ty.element().is_none()
        };
        let argument = |(index, node): (usize, &'a Node)| match recorded
            .filter(|_| !is_spread(index))
            .map(|it| Seen::recorded(&it.arguments[index].value))
        {
            None | Some(Seen::Unknown) => self.value(node),
            Some(partly @ Seen::Items(_, None)) if self.origin(node).value().is_none() => partly,
            Some(Seen::Items(_, None)) => self.value(node),
            Some(seen) => seen,
        };
        call.arguments().iter().enumerate().map(argument).collect()
    }

    /// Whether two expressions give one object.
    pub fn is_same(&self, a: &'a Node, b: &'a Node) -> bool {
        let (a, b) = (self.origin(a), self.origin(b));
        let identity = |node: &Node| self.result(node).and_then(identity);
        let is_field = matches!(a.op, Op::Field { .. }) && a.args.is_empty();
        ptr::eq(a, b) || is_field && a == b || identity(a).is_some_and(|it| Some(it) == identity(b))
    }

    pub fn is_on(&self, call: &'a Node, object: &'a Node) -> bool {
        call.receiver().is_some_and(|receiver| self.is_same(receiver, object))
    }

    pub fn before(&self, call: &Node) -> &[&'a Node] {
        &self.calls[..self.position(call).unwrap_or_default()]
    }

    /// The last call before this one that changes its receiver.
    pub fn last_change(&self, call: &'a Node) -> Option<&'a Node> {
        let object = call.receiver()?;
        self.before(call)
            .iter()
            .copied()
            .rfind(|earlier| (calls::is_change(earlier) || calls::is_advance(earlier)) && self.is_on(earlier, object))
    }

    /// The calls that made this call's receiver or were made on it, and on what it came from. The latest comes first.
    pub fn history(&self, call: &'a Node) -> Vec<&'a Node> {
        let objects: Vec<_> = self.receivers(call).collect();
        let is_part = |it: &&'a Node| objects.iter().any(|object| ptr::eq(*object, *it) || self.is_on(it, object));
        self.before(call).iter().rev().copied().filter(is_part).collect()
    }

    /// Whether its result is the one by which a search says that it failed.
    pub fn finds_nothing(&self, call: &'a Node) -> bool {
        let says_empty = |it: &Checked<'a>| {
            it.actual.calls("isEmpty")
                && matches!(it.demand, Demand::Value(Seen::Flag(true)))
                && self.is_on(it.actual, call)
        };
        let value = self.value(call);
        value == Seen::Whole(-1)
            || value == Seen::Flag(false)
            || value == Seen::Null
            || value.length() == Some(0)
            || self.checks.iter().any(says_empty)
    }

    /// Whether one call gives the other its receiver, or what that came from.
    pub fn leads_to(&self, earlier: &Node, call: &'a Node) -> bool {
        self.receivers(call).any(|it| ptr::eq(it, earlier))
    }

    fn receivers(&self, call: &'a Node) -> impl Iterator<Item = &'a Node> {
        std::iter::successors(Some(call), |it| it.receiver().map(|it| self.origin(it))).skip(1)
    }

    pub fn demands_on(&self, node: &Node) -> impl Iterator<Item = &Demand<'a>> {
        self.checks.iter().filter(move |check| ptr::eq(check.actual, node)).map(|check| &check.demand)
    }
}

pub fn identity(value: &record::Value) -> Option<Place> {
    if let record::Value::Object(object) = value { Some(object.identity) } else { None }
}

fn is_call_of(call: &Call, node: &Node) -> bool {
    let Some(callee) = node.callee().filter(|callee| callee.name == call.method.name) else { return false };
    // javac names `Object` for its methods, and the source does not always show the class.
    let is_open = call.method.class == "java.lang.Object" || callee.method.is_none() && !calls::is_constructor(node);
    is_open || callee.owner == Type::Unknown || call.method.class.ends_with(callee.owner.simple_name())
}
