//! What a test demands of a call's result. Each claim follows the method in a name, and the most telling comes first.

use itertools::Itertools;

use super::conditions::{self, argument_name};
use super::seen::{Seen, Trait};
use super::trace::{Demand, Trace};
use super::words::{self, capitalised};
use super::{calls, texts};
use crate::java::code::Node;
use crate::java::types::Type;
use crate::model::record;

/// For results that are checked, but of which nothing more can be said.
pub const PLAIN: &str = "ReturnsExpectedValue";

/// Empty unless the test checks more of the result than that it is there.
pub fn claims<'a>(trace: &Trace<'a>, call: &'a Node) -> Vec<String> {
    let mut claims = Vec::new();
    for demand in trace.demands_on(call) {
        match demand {
            Demand::Value(value) => claims.extend(about_value(trace, call, value)),
            Demand::Same(other) if trace.is_on(call, other) => {
                claims.insert(0, format!("ReturnsSame{}", noun(trace, call)))
            }
            Demand::Same(other) => {
                let index = call.arguments().iter().position(|it| trace.is_same(it, other));
                let takes_it = |it: &&'a Node| it.arguments().iter().any(|it| trace.is_same(it, other));
                let taker = || trace.sources(call).into_iter().find(takes_it);
                let held = || taker().map(|it| format!("Returns{}GivenTo{}", noun(trace, call), taker_word(it)));
                claims.splice(..0, index.map(|it| format!("ReturnsGiven{}", argument_name(call, it))).or_else(held));
            }
            _ => {}
        }
    }
    claims
}

/// What to call the result, as in `Text`, `Bytes` or `Element`.
pub fn noun(trace: &Trace<'_>, call: &Node) -> String {
    let run_time = || match trace.result(call)? {
        record::Value::Object(object) if !object.class.starts_with(['[', '(']) => {
            Some(Type::class(&object.class.replace('.', "/")))
                .filter(|it| it.simple_name().starts_with(char::is_uppercase))
        }
        _ => None,
    };
    if let Some(record::Value::Class(class)) = trace.result(call) {
        return capitalised(class.rsplit(['.', '$']).next().unwrap_or_default()) + "Class";
    }
    match Some(call.ty).filter(|ty| ty.class_name().is_some() || ty.element().is_some()).or_else(run_time) {
        Some(ty) if ty == Type::object() => run_time().map_or("Value".to_owned(), |it| capitalised(&words::noun(it))),
        Some(ty) if ty.unboxed().is_none() => capitalised(&words::noun(ty)),
        _ => "Value".to_owned(),
    }
}

fn about_value<'a>(trace: &Trace<'a>, call: &'a Node, value: &Seen) -> Vec<String> {
    let (arguments, noun) = (trace.arguments(call), noun(trace, call));
    if calls::is_constructor(call) {
        return vec![format!("CreatesExpected{noun}")];
    }
    let exact = match value {
        Seen::Text(text) => value.spelled().map(|it| format!("Returns{it}String")).or_else(|| quoted(text)),
        Seen::Items(..) if call.ty.element().is_some() => value.spelled().map(|it| format!("Returns{it}Array")),
        Seen::Items(..) => value.spelled().map(|it| format!("Returns{it}{noun}")),
        _ => value.spelled().map(|it| format!("Returns{it}")),
    };
    let relations = relations(trace, call, arguments, value);
    let mut claims = Vec::from_iter(rule(trace, call, arguments, value));
    claims.extend(relations.iter().filter(|it| value.is_distinctive() || it.starts_with("Parses")).cloned());
    claims.extend(exact);
    claims.extend(relations);
    claims.extend(shape(call, value, &noun));
    claims.push(PLAIN.to_owned());
    claims
}

/// A text that is short and plain enough to stand in a name.
fn quoted(text: &str) -> Option<String> {
    let is_plain = text.len() <= 12 && text.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_ ".contains(&it));
    let is_value = words::is_in("true false null", text) || !text.starts_with(char::is_alphabetic);
    let parts = text.split(['-', '_', ' ']);
    let part = |it: &str| it.split_at_checked(1).map(|(first, rest)| first.to_ascii_uppercase() + rest);
    let spelled = parts.filter(|_| is_plain).map(part).collect::<Option<String>>().filter(|it| !it.is_empty())?;
    Some(format!("Returns{}{spelled}", if is_value { "Text" } else { "" }))
}

/// A relation that the names in the code vouch for, so that it is no coincidence even of a null or a zero.
fn rule<'a>(trace: &Trace<'a>, call: &'a Node, arguments: &[Seen], value: &Seen) -> Option<String> {
    let method = calls::word(call);
    if let ("compareTo", Seen::Whole(sign)) = (&*method, value)
        && *sign != 0
    {
        return Some(format!("Returns{}", if *sign < 0 { "Negative" } else { "Positive" }));
    }
    if calls::is_getter(call) {
        let is_meant = |it: &Given<'_>| it.value.is(value) && it.name == calls::property(call);
        let Given { taker, name, value } = given(trace, call).into_iter().find(is_meant)?;
        let value = value.remarkable().filter(|it| it.is_absence()).map(Trait::word).unwrap_or_default();
        let name = if calls::setting(taker).is_some() { "Value" } else { &name };
        return Some(format!("Returns{value}{name}GivenTo{}", taker_word(taker)));
    }
    if let [first, .., last] = arguments
        && last.is(value)
        && argument_name(call, arguments.len() - 1).starts_with("Default")
    {
        let absence = first.remarkable().filter(|it| it.is_absence()).map(|it| conditions::words(call, (0, it)));
        return absence
            .map(|it| format!("ReturnsDefaultFor{it}"))
            .or(value.is_distinctive().then(|| "ReturnsDefault".into()));
    }
    let (items, kind) = match arguments {
        [Seen::Items(_, Some(items))] => (&items[..], "Element"),
        _ => (arguments, "Argument"),
    };
    let (numbers, result) = (items.iter().map(Seen::number).collect::<Option<Vec<_>>>()?, value.number()?);
    let extreme = match words::split(&method) {
        name if name.iter().any(|it| it == "min") && numbers.iter().all(|it| result <= *it) => "Smallest",
        name if name.iter().any(|it| it == "max") && numbers.iter().all(|it| result >= *it) => "Largest",
        _ => return None,
    };
    numbers.contains(&result).then(|| format!("Returns{extreme}{kind}"))
}

/// A value that went into the object before the call.
struct Given<'a> {
    taker: &'a Node,
    name: String,
    value: Seen,
}

/// The latest first, and one for each name.
fn given<'a>(trace: &Trace<'a>, call: &'a Node) -> Vec<Given<'a>> {
    let takes = |it: &&Node| {
        calls::is_constructor(it)
            || calls::is_factory(it)
            || calls::is_change(it)
            || trace.leads_to(it, call) && it.receiver().is_none()
    };
    let takers = trace.sources(call).into_iter().filter(takes);
    let values = |taker: &'a Node| {
        let name = move |index| calls::setting(taker).unwrap_or_else(|| argument_name(taker, index));
        trace.arguments(taker).iter().cloned().enumerate().map(move |(index, value)| Given {
            taker,
            name: name(index),
            value,
        })
    };
    takers.flat_map(values).unique_by(|it| it.name.clone()).collect()
}

fn taker_word(taker: &Node) -> String {
    if calls::is_constructor(taker) { "Constructor".to_owned() } else { capitalised(&calls::word(taker)) }
}

/// How the result follows from what the test put in.
fn relations<'a>(trace: &Trace<'a>, call: &'a Node, arguments: &[Seen], value: &Seen) -> Vec<String> {
    if matches!(value, Seen::Flag(_) | Seen::Null) {
        return Vec::new();
    }
    let mut found = Vec::new();
    let inner = call.arguments().first().map(|it| trace.origin(it)).filter(|it| calls::is_under_test(it));
    if let Some(inner) = inner.filter(|it| it.callee().map(|it| it.name) != call.callee().map(|it| it.name))
        && !calls::is_constructor(inner)
        && trace.arguments(inner).first().is_some_and(|input| input.is(value) && !arguments[0].is(value))
    {
        found.push(format!("Reverses{}", capitalised(&calls::word(inner))));
    }
    // What an object holds under a key equals that key only by chance.
    let first = usize::from(call.receiver().is_some() && words::starts_with(&calls::word(call), "get"));
    found.extend((first..arguments.len()).find(|index| arguments[*index].is(value)).map(|index| {
        match (index, value) {
            (0, Seen::Text(_) | Seen::Items(..)) => "ReturnsInputUnchanged".to_owned(),
            _ => format!("ReturnsGiven{}", argument_name(call, index)),
        }
    }));
    match (arguments.iter().find(|it| !matches!(it, Seen::Flag(_))).filter(|_| first == 0), value) {
        (Some(Seen::Text(input)), Seen::Text(result)) => {
            found.extend(texts::relations(input, result, calls::is_edit(call)))
        }
        (Some(number), Seen::Text(result)) if number.number().is_some_and(|it| result.parse() == Ok(it)) => {
            found.push("ReturnsGivenNumberAsText".to_owned());
        }
        (Some(Seen::Text(input)), Seen::Letter(unit)) if input.encode_utf16().next() == Some(*unit) => {
            found.push("ReturnsFirstCharacterOfInput".to_owned());
        }
        (Some(Seen::Text(input)), _) if value.number().is_some_and(|it| input.parse() == Ok(it)) => {
            found.push("ParsesNumberFromText".to_owned());
        }
        _ => {}
    }
    let given = given(trace, call);
    // Generators pass one value in many places, and numbers are equal by chance. Only a name can then say where it came from.
    let mut equal = given.iter().filter(|it| it.value.is(value)).collect_vec();
    if equal.len() > 1 || value.number().is_some() && given.len() + arguments.len() > 1 {
        equal.retain(|it| calls::concerns(call, &it.name));
    }
    found.extend(equal.first().map(|it| format!("Returns{}GivenTo{}", it.name, taker_word(it.taker))));
    let Seen::Text(result) = value else { return found };
    let number = given.iter().find(|it| it.value.number().is_some_and(|it| result.parse() == Ok(it)));
    found.extend(number.map(|it| format!("ReturnsGiven{}AsText", it.name)));
    let texts =
        given.iter().filter_map(|it| Some((&it.name, it.value.text().filter(|it| it.len() > 1)?))).collect_vec();
    let is_part =
        |text: &String| text != result && result.contains(text) && texts.iter().filter(|it| it.1 == *text).count() == 1;
    let parts = texts.iter().filter(|(_, it)| is_part(it)).map(|(name, _)| *name).take(3).collect_vec();
    found.extend((1..=parts.len()).rev().map(|count| format!("Includes{}", parts[..count].iter().join("And"))));
    for (name, text) in texts.iter().filter(|_| !result.is_empty()) {
        let property = if calls::is_observer(call) { calls::property(call) } else { "Part".to_owned() };
        found.extend(
            (*result == text.split_whitespace().join(" ") && text != result).then(|| "CollapsesWhitespace".to_owned()),
        );
        found.extend((text != result && text.contains(result)).then(|| format!("Extracts{property}From{name}")));
    }
    found
}

/// What is left to say of a value that cannot be spelled.
fn shape(call: &Node, value: &Seen, noun: &str) -> Option<String> {
    let is_hex = |text: &str| text.len() >= 8 && text.bytes().all(|it| it.is_ascii_hexdigit());
    match value {
        Seen::Text(text) if is_hex(text) && text.contains(char::is_alphabetic) => {
            Some(format!("Returns{}DigitHexString", text.len()))
        }
        Seen::Items(length @ 2.., _) if call.ty.element().is_some() => {
            Some(format!("Returns{}{noun}", Seen::Whole(*length as i64).spelled()?))
        }
        _ => None,
    }
}

/// For a call of whose result and effects the test demands no value.
pub fn unchecked<'a>(trace: &Trace<'a>, call: &'a Node) -> Vec<String> {
    let mut is_there = trace.demands_on(call).next().is_some();
    trace.code.visit(&mut |node| is_there |= node.calls("getClass") && trace.is_on(node, call));
    let noun = noun(trace, call);
    let plain = match call.ty {
        _ if calls::is_constructor(call) => {
            Some(if calls::is_under_test(call) { "CreatesInstance" } else { "IsNotNull" }.to_owned())
        }
        _ if trace.demands_on(call).any(|it| matches!(it, Demand::NotSame)) => Some(format!("ReturnsAnother{noun}")),
        _ if !calls::is_change(call) && trace.checks.iter().any(|it| trace.leads_to(call, it.actual)) => {
            Some(format!("ReturnsExpected{noun}"))
        }
        ty => (is_there && ty.primitive().is_none()).then(|| format!("ReturnsNonNull{noun}")),
    };
    let is_kept = |index: &usize| {
        let (array, value) = (trace.origin(&call.arguments()[*index]), trace.arguments(call).get(*index));
        let is_same = |it: &Demand<'_>| matches!(it, Demand::Value(it) if value.is_some_and(|value| it.is(value)));
        array.ty.element().is_some() && array.callee().is_none() && trace.demands_on(array).any(is_same)
    };
    let kept = match (0..call.arguments().len()).filter(is_kept).collect_vec()[..] {
        [] => None,
        [only] => Some(format!("Leaves{}Unchanged", argument_name(call, only))),
        _ => Some("LeavesArraysUnchanged".to_owned()),
    };
    kept.into_iter().chain(plain).chain(["DoesNotThrow".to_owned()]).collect()
}
