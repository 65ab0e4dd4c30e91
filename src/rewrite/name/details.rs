//! The situation in which a test makes its call: what it passes, and what has happened to the object before.

use itertools::Itertools;

use super::conditions::{self, Experiment, argument_name, told_name};
use super::seen::Seen;
use super::trace::Trace;
use super::words::{self, capitalised};
use super::{calls, inputs, state};
use crate::java::code::Node;
use crate::model::record::{Operand, Value};

/// In the order in which they follow one another in a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    For,
    With,
    By,
    On,
    When,
    WhenCreatedWith,
    After,
}

/// Something true of a test that can end its name, as in `ForEmptyKey` or `AfterClear`.
#[derive(Clone, Debug)]
pub struct Detail {
    pub link: Link,
    pub words: String,
    /// The argument that it describes. A name has one detail for each.
    pub argument: Option<usize>,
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
    /// It tells overloads or examples apart, and no reader takes it for a cause.
    Neutral,
    /// It only serves to tell tests apart.
    Incidental,
}

impl Detail {
    pub fn new(link: Link, words: impl Into<String>, weight: Weight) -> Self {
        Self { link, words: words.into(), argument: None, weight }
    }

    pub fn after(earlier: &Node, call: &Node, weight: Weight) -> Self {
        let word = Some(calls::word(earlier)).filter(|it| *it != calls::word(call));
        Self::new(Link::After, word.map_or("EarlierCall".to_owned(), |it| capitalised(&it)), weight)
    }

    pub fn says_the_same(&self, other: &Self) -> bool {
        (self.link, &self.words) == (other.link, &other.words)
    }
}

/// The weightiest first.
pub fn all<'a>(trace: &Trace<'a>, experiment: &Experiment, call: &'a Node) -> Vec<Detail> {
    let deciding =
        experiment.deciding(trace, call).filter(|_| !call.calls("equals")).map(|it| conditions::words(call, it));
    let mut details = Vec::new();
    for index in 0..call.arguments().len() {
        for (words, weight) in inputs::describe(trace, call, index) {
            let weight = if Some(&words) == deciding.as_ref() { Weight::Deciding } else { weight };
            let link = if weight == Weight::Deciding || call.arguments().len() == 1 { Link::For } else { Link::With };
            details.push(Detail { link, words, argument: Some(index), weight });
        }
    }
    details.extend(by_meaning(trace, call));
    details.extend(state::details(trace, call));
    let overloads = trace.recorded(call).map(|it| experiment.overloads(it.method)).unwrap_or_default();
    details.extend(overload(call, &overloads).into_iter().map(|it| Detail::new(Link::With, it, Weight::Neutral)));
    // A call that is spelled out whole is an example, and blames no argument.
    let values = trace.arguments(call);
    let spelled =
        values.iter().map(|it| it.spelled().filter(|_| it.number().is_some() || matches!(it, Seen::Letter(_))));
    if let Some(spelled) = spelled.collect::<Option<Vec<_>>>().filter(|it| matches!(it.len(), 2 | 3)) {
        let is_all = call.receiver().is_none() && spelled.len() == 2 && trace.value(call).spelled().is_some();
        details.push(Detail::new(
            Link::For,
            spelled.join("And"),
            if is_all { Weight::Notable } else { Weight::Neutral },
        ));
    }
    let type_arguments = call.callee().and_then(|it| it.type_arguments).map(|it| it.to_vec());
    let type_arguments = type_arguments.unwrap_or_else(|| call.receiver().unwrap_or(call).ty.arguments().to_vec());
    if !type_arguments.is_empty() && type_arguments.iter().all(|it| it.is_known()) {
        let words = type_arguments.iter().map(|it| words::type_word(*it)).join("And");
        details.push(Detail::new(
            Link::With,
            words + if type_arguments.len() > 1 { "Types" } else { "Type" },
            Weight::Neutral,
        ));
    }
    let is_other = |it: &&&Node| {
        calls::is_under_test(it)
            && !calls::is_factory(it)
            && it.callee().map(|it| it.name) != call.callee().map(|it| it.name)
    };
    details
        .extend(trace.before(call).iter().rev().filter(is_other).map(|it| Detail::after(it, call, Weight::Incidental)));
    details.sort_by_key(|it| it.weight);
    details.into_iter().unique_by(|it| it.words.clone()).collect()
}

/// What a result says of the input, by the meaning of the method.
fn by_meaning<'a>(trace: &Trace<'a>, call: &'a Node) -> Option<Detail> {
    let (method, arguments, value) = (words::split(&calls::word(call)), trace.arguments(call), trace.value(call));
    let input = arguments.first()?;
    let nothing = |rest: &str| Some(Detail::new(Link::When, format!("Nothing{rest}"), Weight::Deciding));
    let words = match (&method.iter().map(String::as_str).collect_vec()[..], &value) {
        (["equals"], Seen::Flag(is_equal)) => other(trace, call, if *is_equal { "Equal" } else { "Different" })?,
        (["compare", "to"], Seen::Whole(sign)) => {
            other(trace, call, ["Larger", "Equal", "Smaller"][(sign.signum() + 1) as usize])?
        }
        (["is", kind], Seen::Flag(true)) => capitalised(kind) + &argument_name(call, 0),
        (["is", "valid"], Seen::Flag(false)) => format!("Invalid{}", argument_name(call, 0)),
        (["is", kind], Seen::Flag(false)) => format!("Non{}{}", capitalised(kind), argument_name(call, 0)),
        (_, Seen::Real(it)) if it.is_nan() => {
            format!("Invalid{}", if arguments.len() > 1 { "Arguments" } else { "Input" })
        }
        (["to", form @ ..], Seen::Text(_)) if input.is(&value) && form != ["string"] => {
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
                && all.iter().any(|it| words::is_in("match find search select filter by", it)) =>
        {
            return nothing("Matches");
        }
        _ => return None,
    };
    Some(Detail { argument: Some(0), ..Detail::new(Link::For, words, Weight::Deciding) })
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
