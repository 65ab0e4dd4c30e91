//! The situation in which a test makes its call: what it passes, and what has happened to the object before.

use std::borrow::Cow;

use itertools::Itertools;

use super::conditions::{self, Experiment, argument_name, told_name};
use super::seen::{Seen, Trait};
use super::trace::Trace;
use super::words::{self, capitalised};
use super::{calls, inputs, state};
use crate::java::code::Node;
use crate::model::record::{Operand, Value};

/// In the order in which they follow one another in a name. Those before `For` precede its outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Link {
    On,
    Of,
    Called,
    With,
    For,
    By,
    When,
    WhenCreatedWith,
    After,
    Before,
}

/// Something true of a test that its name can add, as in `ForEmptyKey` or `AfterClear`.
#[derive(Clone, Debug)]
pub struct Detail<'a> {
    pub link: Link,
    pub words: Cow<'a, str>,
    /// The value that it describes: how many calls back it was given, and its index there. A name has one detail for each.
    pub about: Option<(usize, usize)>,
    pub weight: Weight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// It accounts for the outcome, by the suite's other calls or by the names in the code.
    Deciding,
    /// It is all the input that there is, or the last that happened to the object.
    Notable,
    /// Code often has a path of its own for it. From here on, a detail may have no part in the outcome.
    Unusual,
    /// Better than no situation at all.
    Ordinary,
    /// It spells out all the input, or the overload. From here on, a detail only serves to tell tests apart.
    Exact,
    /// Anything else of the call, and of what it can reach.
    Incidental,
    /// Any other call.
    Remote,
    /// What one of those took, which is only better than a number.
    Trivial,
}

impl Detail<'_> {
    pub fn new(link: Link, words: impl Into<String>, weight: Weight) -> Self {
        Self { link, words: words.into().into(), about: None, weight }
    }

    pub fn about(self, value: (usize, usize)) -> Self {
        Self { about: Some(value), ..self }
    }

    pub fn borrowed(&self) -> Detail<'_> {
        Detail { words: Cow::Borrowed(&self.words), ..*self }
    }

    /// Whether it describes an argument of the call itself.
    pub fn is_input(&self) -> bool {
        matches!(self.about, Some((0, _)))
    }

    /// Whether it can stand beside an outcome of unknown cause.
    pub fn is_harmless(&self) -> bool {
        self.weight <= Weight::Exact && !(self.weight == Weight::Ordinary && self.link == Link::With)
    }

    pub fn says_the_same(&self, other: &Self) -> bool {
        (self.link, &self.words) == (other.link, &other.words)
    }

    pub fn adds_to(&self, other: &Detail<'_>) -> bool {
        let covers = |a: &Detail<'_>, b: &Detail<'_>| {
            a.about == Some(ALL_ARGUMENTS) && b.is_input() || a.link == b.link && a.words.contains(&*b.words)
        };
        (self.about.is_none() || self.about != other.about) && !covers(self, other) && !covers(other, self)
    }
}

pub const ALL_ARGUMENTS: (usize, usize) = (0, usize::MAX);

/// The weightiest first.
pub fn all<'a>(trace: &Trace<'a>, experiment: &Experiment, call: &'a Node) -> Vec<Detail<'static>> {
    let deciding =
        experiment.deciding(trace, call).filter(|_| !call.calls("equals")).map(|it| conditions::words(call, it));
    let (values, state) = (trace.arguments(call), state::details(trace, call));
    // Nothing but its arguments can account for what such a call gives.
    let is_function =
        call.receiver().is_none() && !trace.before(call).iter().any(|it| calls::changes_class_of(it, call));
    let mut details = Vec::from_iter(by_meaning(trace, call));
    for index in 0..values.len() {
        for (words, weight) in inputs::describe(trace, call, index) {
            let is_odd = || values[index].remarkable().is_some() && matches!(weight, Weight::Notable | Weight::Unusual);
            let weight = match weight {
                _ if Some(&words) == deciding.as_ref() => Weight::Deciding,
                _ if values.len() > 1 && is_odd() && experiment.is_unexplained(trace, call) => Weight::Incidental,
                weight => weight,
            };
            let is_all = is_function && values.len() == 1 && matches!(weight, Weight::Notable | Weight::Exact);
            let link = if weight == Weight::Deciding || is_all { Link::For } else { Link::With };
            details.push(Detail::new(link, words, weight).about((0, index)));
        }
    }
    // A call that is spelled out whole is an example, and blames no argument.
    let spelled = values.iter().map(|it| it.spelled().filter(|_| it.length().is_none()));
    let is_example = matches!(values.len(), 2 | 3)
        && !conditions::takes_any_object(call, 0)
        && values.iter().any(|it| it.number().is_some() || it.text().is_some());
    if let Some(spelled) = spelled.collect::<Option<Vec<_>>>().filter(|_| is_example) {
        let has_sign = values.iter().any(|it| it.remarkable() == Some(Trait::Negative));
        let weight =
            if is_function && !has_sign && !calls::is_constructor(call) { Weight::Notable } else { Weight::Exact };
        let link = if is_function { Link::For } else { Link::With };
        details.insert(0, Detail::new(link, spelled.join("And"), weight).about(ALL_ARGUMENTS));
    }
    let overloads = trace.recorded(call).map(|it| experiment.overloads(it.method)).unwrap_or_default();
    details.extend(overload(call, overloads).into_iter().map(|it| Detail::new(Link::With, it, Weight::Exact)));
    details.extend(state);
    let type_arguments = call.callee().and_then(|it| it.type_arguments).map(|it| it.to_vec());
    let type_arguments = type_arguments.unwrap_or_else(|| call.receiver().unwrap_or(call).ty.arguments().to_vec());
    if !type_arguments.is_empty() && type_arguments.iter().all(|it| it.is_known()) {
        let words = type_arguments.iter().map(|it| words::type_word(*it)).join("And");
        let kind = if type_arguments.len() > 1 { "Types" } else { "AsType" };
        details.push(Detail::new(Link::With, words + kind, Weight::Exact));
    }
    details.sort_by_key(|it| it.weight);
    let mut distinct = Vec::<Detail<'_>>::with_capacity(details.len());
    for detail in details {
        distinct.extend(distinct.iter().all(|it| it.words != detail.words).then_some(detail));
    }
    distinct
}

/// What a result says of the input, by the meaning of the method.
fn by_meaning<'a>(trace: &Trace<'a>, call: &'a Node) -> Option<Detail<'static>> {
    let arguments = trace.arguments(call);
    let Some(input) = arguments.first() else {
        let takes_one = words::is_in("next previous peek poll", words::first(&calls::word(call)));
        return (takes_one && trace.value(call) == Seen::Null)
            .then(|| Detail::new(Link::When, "NothingIsLeft", Weight::Deciding));
    };
    let (method, value) = (words::split(&calls::word(call)), trace.value(call));
    let nothing = |rest: &str| Some(Detail::new(Link::When, format!("Nothing{rest}"), Weight::Deciding));
    let words = match (&method.iter().map(String::as_str).collect_vec()[..], &value) {
        (["equals"], Seen::Flag(is_equal)) => other(trace, call, if *is_equal { "Equal" } else { "Different" })?,
        (["compare", "to"], Seen::Whole(sign)) => {
            other(trace, call, ["Larger", "Equal", "Smaller"][(sign.signum() + 1) as usize])?
        }
        (["is", _], _) if arguments.len() > 1 || input.as_input().is_some() && call.receiver().is_none() => {
            return None;
        }
        (["is", kind], Seen::Flag(true)) => capitalised(kind) + &argument_name(call, 0),
        (["validate", ..], Seen::Null) if input.remarkable().is_none() => format!("Invalid{}", argument_name(call, 0)),
        (["is", "valid", ..], Seen::Flag(false)) => {
            format!("Invalid{}", argument_name(call, 0))
        }
        (["is", kind], Seen::Flag(false)) => {
            format!("Non{}{}", capitalised(kind), argument_name(call, 0))
        }
        (["to", form @ ..], Seen::Text(_)) if input.is(&value) && value.is_distinctive() && form != ["string"] => {
            return Some(Detail::new(
                Link::When,
                format!("Already{}", form.iter().map(|it| capitalised(it)).join("")),
                Weight::Deciding,
            ));
        }
        ([verb, ..], _) if calls::is_edit(call) && input.is(&value) && value.is_distinctive() => {
            return nothing(&format!("To{}", capitalised(verb)));
        }
        (all, _)
            if trace.finds_nothing(call)
                && value != Seen::Flag(false)
                && all.iter().any(|it| words::is_in("match find search select filter by", it)) =>
        {
            return nothing("Matches");
        }
        _ => return None,
    };
    Some(Detail::new(Link::For, words, Weight::Deciding).about((0, 0)))
}

/// What an object is compared with, as in `SmallerFraction`.
fn other<'a>(trace: &Trace<'a>, call: &'a Node, relation: &str) -> Option<String> {
    let ([other], Some(object)) = (call.arguments(), call.receiver()) else { return None };
    let class = |operand: &Operand| if let Value::Object(it) = &operand.value { Some(it.class) } else { None };
    Some(match trace.recorded(call) {
        _ if trace.arguments(call) == [Seen::Null] => "Null".to_owned(),
        Some(it) if it.receiver.as_ref().map(class)? != class(it.arguments.first()?) => "OtherType".to_owned(),
        _ if trace.is_same(object, other) => return None,
        _ => format!("{relation}{}", capitalised(&words::noun(object.ty))),
    })
}

/// Overloads differ in the types that they take, or in further parameters. `others` says how many those take.
fn overload(call: &Node, others: &[usize]) -> Vec<String> {
    let Some(method) = call.callee().and_then(|it| it.method) else { return Vec::new() };
    let (types, count) = (&method.parameters, method.parameters.len());
    let by_type = match &types[..] {
        [first, _, ..] if types.iter().all_equal() => {
            words::number(count as i64).map(|it| it + &words::plural(&words::type_word(*first)))
        }
        _ => types.last().map(|last| words::type_word(*last) + "Argument"),
    };
    let is_longer = count == call.arguments().len() && others.iter().any(|it| *it < count);
    let by_name =
        is_longer.then(|| told_name(call, count - 1)).flatten().filter(|it| it.len() > 1 && !it.starts_with("arg"));
    let by_type = by_type.filter(|_| others.contains(&count) || is_longer && by_name.is_none());
    by_name.map(|it| format!("Explicit{}", capitalised(&it))).into_iter().chain(by_type).collect()
}
