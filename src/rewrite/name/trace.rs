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
    receivers: Vec<Option<Thing>>,
    /// The reads of objects' fields and the stores into them, in order, each with how many calls come before it.
    accesses: Vec<(&'a Node, usize)>,
    record: &'a [Arc<Call>],
    locals: FxHashMap<Local, &'a Node>,
    /// Those of the test class that the test itself sets.
    fields: FxHashMap<Ustr, &'a Node>,
    pub checks: Vec<Checked<'a>>,
}

/// Equal for expressions that give one object.
#[derive(Clone, Copy, PartialEq)]
enum Thing {
    Recorded(Place),
    Field(Option<Type>, Ustr),
    Expression(usize),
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
            receivers: Vec::new(),
            accesses: Vec::new(),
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
        trace.receivers = trace.calls.iter().map(|call| call.receiver().map(|it| trace.thing(it))).collect();
        trace.add_accesses(code, &mut 0);
        let empty: Vec<_> = trace.checks.iter().filter_map(|check| trace.shown_empty(check)).collect();
        let nothing = || Demand::Value(Seen::Items(0, Some(Vec::new())));
        trace.checks.extend(empty.into_iter().map(|actual| Checked { actual, demand: nothing() }));
        trace
    }

    fn add_accesses(&mut self, node: &'a Node, calls: &mut usize) {
        node.args.iter().for_each(|child| self.add_accesses(child, calls));
        match node.op {
            Op::Field { .. } | Op::Assign if !node.args.is_empty() => self.accesses.push((node, *calls)),
            _ => *calls += usize::from(self.calls.get(*calls).is_some_and(|next| ptr::eq(*next, node))),
        }
    }

    /// The call whose array or collection a check finds empty by asking for its size.
    fn shown_empty(&self, check: &Checked<'a>) -> Option<&'a Node> {
        let says_so = match check.demand {
            Demand::Value(Seen::Whole(0)) => matches!(&*calls::word(check.actual), "length" | "size"),
            Demand::Value(Seen::Flag(true)) => check.actual.calls("isEmpty"),
            _ => false,
        };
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
                "assertSame" if other().value().is_some() => Demand::Value(self.value(other())),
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

    fn thing(&self, node: &'a Node) -> Thing {
        let origin = self.origin(node);
        match (&origin.op, origin.callee().and_then(|_| self.result(origin))) {
            (_, Some(record::Value::Object(object))) => Thing::Recorded(object.identity),
            (Op::Field { owner, name, .. }, _) if origin.args.is_empty() => Thing::Field(*owner, *name),
            _ => Thing::Expression(ptr::from_ref(origin).addr()),
        }
    }

    /// Whether two expressions give one object.
    pub fn is_same(&self, a: &'a Node, b: &'a Node) -> bool {
        self.thing(a) == self.thing(b)
    }

    pub fn is_on(&self, call: &'a Node, object: &'a Node) -> bool {
        call.receiver().is_some_and(|receiver| self.is_same(receiver, object))
    }

    /// The calls before a call, or before a read of a field.
    pub fn before(&self, node: &Node) -> &[&'a Node] {
        let access = || self.accesses.iter().find(|(it, _)| ptr::eq(*it, node)).map(|(_, calls)| *calls);
        &self.calls[..self.position(node).or_else(access).unwrap_or_default()]
    }

    /// The same with their receivers, the latest first.
    fn back_from(&self, node: &Node) -> impl Iterator<Item = (&'a Node, Option<Thing>)> {
        self.before(node).iter().copied().zip(self.receivers.iter().copied()).rev()
    }

    /// The last call before this one that changes its receiver.
    pub fn last_change(&self, call: &'a Node) -> Option<&'a Node> {
        let object = Some(self.thing(call.receiver()?));
        let changes = |it: &Node| calls::is_change(it) || calls::is_advance(it);
        self.back_from(call).find(|(earlier, receiver)| *receiver == object && changes(earlier)).map(|(it, _)| it)
    }

    /// What the test has stored in the fields of this call's or read's receiver. The latest comes first.
    pub fn stores(&self, node: &'a Node) -> Vec<(&'a Node, Seen)> {
        let Some(object) = node.receiver().filter(|_| !self.accesses.is_empty()) else { return Vec::new() };
        let calls = self.before(node).len();
        let earlier = self.accesses.iter().take_while(|(it, at)| *at <= calls && !ptr::eq(*it, node));
        let stores = earlier.filter(|(it, _)| it.op == Op::Assign && matches!(it.args[0].op, Op::Field { .. }));
        let own = stores.filter(|(it, _)| self.is_on(&it.args[0], object));
        own.map(|(it, _)| (&it.args[0], self.value(&it.args[1]))).collect::<Vec<_>>().into_iter().rev().collect()
    }

    /// The calls that made this call's receiver or were made on it, and on what it came from. The latest comes first.
    pub fn history(&self, call: &'a Node) -> Vec<&'a Node> {
        let objects: Vec<_> = self.receivers(call).map(|it| (it, Some(self.thing(it)))).collect();
        let is_part =
            |(it, receiver): &(&Node, _)| objects.iter().any(|(made, is)| ptr::eq(*made, *it) || is == receiver);
        self.back_from(call).filter(is_part).map(|(it, _)| it).collect()
    }

    /// The calls that made or changed whatever this call can reach. The latest comes first.
    pub fn sources(&self, call: &'a Node) -> Vec<&'a Node> {
        let operands = |call: &'a Node| call.args.iter().map(|it| (self.origin(it), Some(self.thing(it))));
        let mut reached: Vec<_> = operands(call).collect();
        let mut is_source = vec![false; self.before(call).len()];
        // An object may change after another has taken hold of it, which only a second pass sees.
        for at in (0..is_source.len()).rev().cycle().take(2 * is_source.len()) {
            let earlier = self.calls[at];
            let works_on =
                |thing| self.receivers[at] == thing && (calls::is_change(earlier) || calls::is_advance(earlier));
            let is_reached = || reached.iter().any(|(made, thing)| ptr::eq(*made, earlier) || works_on(*thing));
            if !is_source[at] && (is_reached() || calls::changes_class_of(earlier, call)) {
                is_source[at] = true;
                reached.extend(operands(earlier));
            }
        }
        self.calls.iter().zip(is_source).rev().filter_map(|(call, is_source)| is_source.then_some(*call)).collect()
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

fn is_call_of(call: &Call, node: &Node) -> bool {
    let Some(callee) = node.callee().filter(|callee| callee.name == call.method.name) else { return false };
    // javac names `Object` for its methods, and the source does not always show the class.
    let is_open = call.method.class == "java.lang.Object" || callee.method.is_none() && !calls::is_constructor(node);
    is_open || callee.owner == Type::Unknown || call.method.class.ends_with(callee.owner.simple_name())
}
