//! What getters and fields show of a call: of the object that it gave, or of the one that it was made on.

use itertools::Itertools;

use super::seen::{Seen, Trait};
use super::trace::{Demand, Trace};
use super::words::{self, capitalised};
use super::{calls, results};
use crate::java::code::{Node, Op};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Object {
    New,
    Result,
    Receiver,
}

/// A property that the test checks after the call.
struct Observation<'a> {
    observer: &'a Node,
    object: Object,
    value: &'a Seen,
}

/// The claims that single out a property, and then those that speak of the whole object. `only` keeps to one observer.
pub fn claims<'a>(trace: &Trace<'a>, call: &'a Node, only: Option<&Node>) -> (Vec<String>, Vec<String>) {
    let mut all = observations(trace, call);
    all.retain(|it| only.is_none_or(|only| std::ptr::eq(only, it.observer)));
    let Some(last) = all.last() else { return Default::default() };
    let noun = |object: Object| match (object, call.receiver()) {
        (Object::Receiver, Some(receiver)) => capitalised(&words::noun(receiver.ty)),
        _ => results::noun(trace, call),
    };
    let (arguments, method) = (trace.arguments(call), words::split(&calls::word(call)));
    let is_related = |it: &Observation<'_>| {
        !calls::is_constructor(call) && words::split(&property(it.observer)).iter().all(|word| method.contains(word))
    };
    let is_given = |it: &Observation<'_>| {
        (it.value.is_distinctive() || is_related(it)) && arguments.iter().any(|argument| argument.is(it.value))
    };
    let mut specific = Vec::new();
    let given = all.iter().filter(|it| is_given(it)).unique_by(|it| property(it.observer)).collect_vec();
    if let [first, second] = given[..] {
        let both = format!("{}And{}", property(first.observer), property(second.observer));
        specific.push(stored(first.object, &noun(first.object), &both));
    }
    for it in given {
        specific.extend((*it.value == Seen::Null && it.object == Object::Receiver).then(|| "AcceptsNull".to_owned()));
        specific.push(stored(it.object, &noun(it.object), &property(it.observer)));
    }
    // Among many properties that a generator checks, only one that has to do with the call says what the test is for.
    let is_alone = all.iter().map(|it| property(it.observer)).all_equal();
    let telling = all.iter().rev().filter(|it| is_alone || is_related(it) || emptiness(it) == Some(true));
    specific.extend(telling.filter_map(|it| state(it, &noun(it.object))));
    let (noun, property) = (noun(last.object), property(last.observer));
    let of_property = (is_alone && !matches!(&*property, "Text" | "Value")).then(|| match last.object {
        Object::New => format!("Initializes{property}"),
        Object::Result => format!("Returns{noun}WithExpected{property}"),
        Object::Receiver => format!("ResultsInExpected{property}"),
    });
    let of_object = match last.object {
        Object::New => format!("Initializes{noun}"),
        Object::Result => format!("ReturnsExpected{noun}"),
        Object::Receiver if is_alone => format!("ResultsInExpected{noun}"),
        Object::Receiver => format!("Leaves{noun}InExpectedState"),
    };
    (specific, of_property.into_iter().chain([of_object]).collect())
}

fn observations<'t, 'a>(trace: &'t Trace<'a>, call: &'a Node) -> Vec<Observation<'t>> {
    let position = trace.position(call);
    let observation = |check: &'t super::trace::Checked<'a>| {
        let (observer, Demand::Value(value)) = (check.actual, &check.demand) else { return None };
        let holder = observer.receiver().filter(|_| calls::is_observer(observer))?;
        // A later change would have a share in what the observer shows.
        let is_next = trace.position(observer).is_none_or(|it| Some(it) > position)
            && trace.last_change(observer).is_none_or(|change| trace.position(change) <= position);
        let object = match call {
            _ if !is_next => return None,
            _ if calls::is_change(call) && trace.is_on(call, holder) => Object::Receiver,
            _ if !trace.is_same(holder, call) => return None,
            _ if calls::is_constructor(call) => Object::New,
            _ => Object::Result,
        };
        Some(Observation { observer, object, value })
    };
    trace.checks.iter().filter_map(observation).collect()
}

/// As in `Name` for `getName`.
fn property(observer: &Node) -> String {
    match calls::word(observer) {
        name if name == "toString" => "Text".to_owned(),
        name if name == "doubleValue" || name == "floatValue" => "Value".to_owned(),
        name if matches!(observer.op, Op::Field { .. }) => capitalised(&name),
        name => capitalised(["get", "is", "has"].iter().find_map(|it| words::after(&name, it)).unwrap_or(&name)),
    }
}

fn stored(object: Object, noun: &str, property: &str) -> String {
    match object {
        Object::Result => format!("Returns{noun}WithGiven{property}"),
        _ => format!("StoresGiven{property}"),
    }
}

fn emptiness(it: &Observation<'_>) -> Option<bool> {
    match (&*property(it.observer), it.value) {
        ("Empty", Seen::Flag(flag)) => Some(*flag),
        ("Size" | "Length", Seen::Whole(size)) => Some(*size == 0),
        _ => None,
    }
}

fn state(it: &Observation<'_>, noun: &str) -> Option<String> {
    let (name, property) = (calls::word(it.observer), property(it.observer));
    let verb = match it.object {
        Object::New => "Creates",
        Object::Result => "Returns",
        Object::Receiver => "Leaves",
    };
    let adjective = match (it.value, words::starts_with(&name, "is") && words::split(&property).len() == 1) {
        _ if emptiness(it) == Some(true) => Some("Empty".to_owned()),
        (Seen::Flag(true), true) => Some(property.clone()),
        (Seen::Flag(false), true) => Some(format!("Non{property}")),
        _ => None,
    };
    let value = it.value.spelled();
    Some(match (it.object, adjective, it.value) {
        (Object::Receiver, Some(adjective), _) => format!("{verb}{noun}{adjective}"),
        (_, Some(adjective), _) => format!("{verb}{adjective}{noun}"),
        (_, _, Seen::Flag(has)) if words::starts_with(&name, "has") => {
            format!("{verb}{noun}{}{property}", if *has { "With" } else { "Without" })
        }
        (Object::Receiver, _, Seen::Whole(_) | Seen::Real(_)) => format!("{verb}{property}At{}", value?),
        (Object::Receiver, ..) => format!("{verb}{property}{}", value?),
        (_, _, seen) if seen.remarkable().is_some_and(Trait::is_absence) => {
            format!("{verb}{noun}With{}{property}", value?)
        }
        _ => format!("{verb}{noun}With{property}{}", value?),
    })
}
