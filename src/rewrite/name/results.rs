//! What a test demands of a call's result. Each claim follows the method in a name, and the most telling comes first.

use itertools::Itertools;

use super::calls;
use super::conditions::{self, Experiment, argument_name};
use super::seen::{Seen, Trait};
use super::trace::{Demand, Trace};
use super::words::{self, capitalised};
use crate::java::code::Node;
use crate::java::types::Type;
use crate::model::record;

/// Empty unless the test checks more of the result than that it is there.
pub fn claims<'a>(trace: &Trace<'a>, experiment: &Experiment, call: &'a Node) -> Vec<String> {
    let mut claims = Vec::new();
    for demand in trace.demands_on(call) {
        match demand {
            Demand::Value(value) => claims.extend(about_value(trace, experiment, call, value)),
            Demand::Same(other) if trace.is_on(call, other) => {
                claims.insert(0, format!("ReturnsSame{}", noun(trace, call)))
            }
            Demand::Same(other) if call.arguments().iter().any(|it| trace.is_same(it, other)) => {
                claims.insert(0, "ReturnsItsArgument".to_owned());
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
    match Some(call.ty).filter(|ty| ty.class_name().is_some() || ty.element().is_some()).or_else(run_time) {
        Some(ty) if ty == Type::object() => run_time().map_or("Value".to_owned(), |it| capitalised(&words::noun(it))),
        Some(ty) if ty.unboxed().is_none() => capitalised(&words::noun(ty)),
        _ => "Value".to_owned(),
    }
}

fn about_value<'a>(trace: &Trace<'a>, experiment: &Experiment, call: &'a Node, value: &Seen) -> Vec<String> {
    let (arguments, noun) = (trace.arguments(call), noun(trace, call));
    if calls::is_constructor(call) {
        return vec![format!("CreatesExpected{noun}")];
    }
    let exact = match value {
        Seen::Text(_) => value.spelled().map(|it| format!("Returns{it}String")),
        Seen::Items(..) if call.ty.element().is_some() => value.spelled().map(|it| format!("Returns{it}Array")),
        Seen::Items(..) => value.spelled().map(|it| format!("Returns{it}{noun}")),
        _ => value.spelled().map(|it| format!("Returns{it}")),
    };
    let circumstance = circumstance(trace, experiment, call, value);
    let relation = relation(trace, call, &arguments, value);
    let mut claims = Vec::from_iter(rule(trace, call, &arguments, value));
    claims.extend(exact.iter().zip(&circumstance).map(|(exact, circumstance)| format!("{exact}{circumstance}")));
    claims.extend(relation.clone().filter(|it| value.is_distinctive() || it.starts_with("Parses")));
    // A call that is spelled out whole is an example, and blames no argument.
    let inputs = arguments.iter().map(Seen::spelled).collect::<Option<Vec<_>>>();
    let is_example = call.receiver().is_none()
        && matches!(arguments.len(), 1 | 2)
        && call.arguments().iter().all(|it| it.ty.primitive().is_some());
    claims.extend(
        inputs.filter(|_| is_example).zip(exact.clone()).map(|(it, exact)| format!("{exact}For{}", it.join("And"))),
    );
    claims.extend(exact);
    claims.extend(relation);
    claims.extend(shape(call, value, &noun));
    let classifies =
        matches!(value, Seen::Flag(_)) && arguments.len() == 1 && words::starts_with(&calls::word(call), "is");
    claims.extend(classifies.then(|| format!("ClassifiesEach{}", argument_name(call, 0))));
    let is_repeated = calls::word(call).ends_with(&noun);
    claims.push(format!("ReturnsExpected{}", if is_repeated { "Value" } else { &noun }));
    claims.push("ReturnsExpectedValue".to_owned());
    claims
}

/// Under what condition the call gives this value.
fn circumstance<'a>(trace: &Trace<'a>, experiment: &Experiment, call: &'a Node, value: &Seen) -> Option<String> {
    if let ([other], Some(object), true) = (call.arguments(), call.receiver(), call.calls("equals")) {
        return compared_with(trace, call, object, other, value);
    }
    let is_untouched = |maker: &&'a Node| {
        calls::is_constructor(maker)
            && trace.before(call).iter().all(|it| calls::is_observer(it) || !is_involved(trace, it, maker))
    };
    let maker = call.receiver().map(|it| trace.origin(it)).filter(is_untouched);
    let on_new = maker.map(|maker| capitalised(&words::noun(maker.ty)));
    let is_bare = maker.is_some_and(|maker| maker.arguments().is_empty());
    match call.arguments() {
        [] if is_bare => Some("ByDefault".to_owned()),
        [] => on_new.map(|noun| format!("ForNew{noun}")),
        _ => {
            // Nothing is found in an object that nothing was put in.
            let finds_nothing = matches!(value.remarkable(), Some(Trait::Null | Trait::Empty | Trait::False));
            let looks_up =
                ["get", "has", "contains", "find"].iter().any(|it| words::starts_with(&calls::word(call), it));
            let state = on_new.filter(|_| is_bare && finds_nothing && looks_up).map(|noun| format!("OnNew{noun}"));
            state.or_else(|| deciding_argument(trace, experiment, call, value))
        }
    }
}

fn deciding_argument<'a>(trace: &Trace<'a>, experiment: &Experiment, call: &'a Node, value: &Seen) -> Option<String> {
    let own = value.remarkable()?;
    let mut suspects = experiment.suspects(trace, call);
    // Of several suspects, null gives null and nothing gives nothing.
    if suspects.len() > 1 && own.is_absence() {
        suspects.retain(|(_, it)| *it == own);
    }
    let (index, property) = suspects.into_iter().exactly_one().ok()?;
    // Among several arguments, a few calls can single out any by chance.
    let is_plain = call.arguments().len() == 1
        || property.is_absence() && (index == 0 || property == own || matches!(value, Seen::Flag(_)));
    is_plain.then(|| format!("For{}", conditions::words(call, (index, property))))
}

fn is_involved<'a>(trace: &Trace<'a>, call: &'a Node, object: &'a Node) -> bool {
    !call.calls("equals") && call.args.iter().any(|operand| trace.is_same(operand, object))
}

fn compared_with<'a>(
    trace: &Trace<'a>,
    call: &'a Node,
    object: &'a Node,
    other: &'a Node,
    value: &Seen,
) -> Option<String> {
    let class =
        |operand: &record::Operand| if let record::Value::Object(it) = &operand.value { Some(it.class) } else { None };
    let noun = capitalised(&words::noun(object.ty));
    Some(match trace.recorded(call) {
        _ if trace.arguments(call) == [Seen::Null] => "ForNull".to_owned(),
        _ if trace.is_same(object, other) => "ForSameInstance".to_owned(),
        Some(it) if it.receiver.as_ref().map(class)? != class(it.arguments.first()?) => "ForOtherType".to_owned(),
        Some(_) if *value == Seen::Flag(true) => format!("ForEqual{noun}"),
        Some(_) => format!("ForDifferent{noun}"),
        None => return None,
    })
}

/// A relation that the names in the code vouch for, so that it is no coincidence even of a null or a zero.
fn rule<'a>(trace: &Trace<'a>, call: &'a Node, arguments: &[Seen], value: &Seen) -> Option<String> {
    let method = calls::word(call);
    if arguments.is_empty() {
        let setter = format!("set{}", words::after(&method, "get").or(words::after(&method, "is"))?);
        let last = trace.before(call).iter().copied().rfind(|it| it.calls(&setter))?;
        return trace.arguments(last).first()?.is(value).then(|| format!("ReturnsValueFrom{}", capitalised(&setter)));
    }
    if let [first, .., last] = arguments
        && let Some(absence) = first.remarkable().filter(|it| it.is_absence())
        && argument_name(call, arguments.len() - 1).starts_with("Default")
        && last.is(value)
    {
        return Some(format!("ReturnsDefaultFor{}", conditions::words(call, (0, absence))));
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

/// How the result follows from what the test put in.
fn relation<'a>(trace: &Trace<'a>, call: &'a Node, arguments: &[Seen], value: &Seen) -> Option<String> {
    if matches!(value, Seen::Flag(_) | Seen::Null) {
        return None;
    }
    let inner = call.arguments().first().map(|it| trace.origin(it)).filter(|it| calls::is_under_test(it));
    if let Some(inner) = inner.filter(|it| it.callee().map(|it| it.name) != call.callee().map(|it| it.name))
        && !calls::is_constructor(inner)
        && trace.arguments(inner).first().is_some_and(|input| input.is(value) && !arguments[0].is(value))
    {
        return Some(format!("Reverses{}", capitalised(&calls::word(inner))));
    }
    if let Some(index) = arguments.iter().position(|argument| argument.is(value)) {
        return Some(match (index, value) {
            (0, Seen::Text(_) | Seen::Items(..)) => "ReturnsInputUnchanged".to_owned(),
            _ => format!("ReturnsIts{}", argument_name(call, index)),
        });
    }
    let maker = call.receiver().map(|it| trace.origin(it)).filter(|it| calls::is_constructor(it));
    let maker = maker.filter(|_| arguments.is_empty() && trace.last_change(call).is_none());
    let given = maker.map(|maker| trace.arguments(maker)).unwrap_or_default();
    if given.iter().any(|argument| argument.is(value)) {
        return Some("ReturnsConstructorArgument".to_owned());
    }
    let result = match (arguments.first(), value) {
        (_, Seen::Text(result)) => result,
        (Some(Seen::Text(input)), Seen::Letter(unit)) => {
            return (input.encode_utf16().next() == Some(*unit)).then(|| "ReturnsFirstCharacterOfInput".to_owned());
        }
        (Some(Seen::Text(input)), _) => {
            return (input.parse::<f64>().ok()? == value.number()?).then(|| "ParsesNumberFromText".to_owned());
        }
        _ => return None,
    };
    let is_part = |(_, part): &(usize, &Seen)| matches!(part, Seen::Text(it) if it.len() > 1 && result.contains(it));
    let parts = given.iter().enumerate().filter(is_part).filter_map(|(index, _)| Some(argument_name(maker?, index)));
    match (arguments.first(), &parts.collect_vec()[..]) {
        (Some(Seen::Text(input)), _) => text_relation(input, result).map(str::to_owned),
        (_, parts @ ([_] | [_, _])) => Some(format!("Includes{}", parts.join("And"))),
        _ => None,
    }
}

fn text_relation(input: &str, result: &str) -> Option<&'static str> {
    Some(match result {
        _ if input.is_empty() || result.is_empty() => return None,
        _ if result == input.trim() => "TrimsInput",
        _ if result == input.to_uppercase() => "ConvertsInputToUpperCase",
        _ if result == input.to_lowercase() => "ConvertsInputToLowerCase",
        _ if result.eq_ignore_ascii_case(input) => "ChangesOnlyLetterCase",
        _ if result.chars().eq(input.chars().rev()) => "ReversesInput",
        _ if input.starts_with(result) => "ReturnsStartOfInput",
        _ if input.ends_with(result) => "ReturnsEndOfInput",
        _ => return None,
    })
}

/// What is left to say of a value that cannot be spelled.
fn shape(call: &Node, value: &Seen, noun: &str) -> Option<String> {
    let is_hex = |text: &str| text.len() >= 8 && text.bytes().all(|it| it.is_ascii_hexdigit());
    match value {
        Seen::Text(text) if is_hex(text) && text.contains(char::is_alphabetic) => {
            Some("ReturnsExpectedHexString".to_owned())
        }
        Seen::Items(length @ 2.., _) if call.ty.element().is_some() => {
            Some(format!("Returns{}{noun}", Seen::Whole(*length as i64).spelled()?))
        }
        _ if value.remarkable() == Some(Trait::Negative) => Some("ReturnsNegativeValue".to_owned()),
        _ => None,
    }
}

/// For a call of whose result and effects the test demands no value.
pub fn unchecked<'a>(trace: &Trace<'a>, call: &'a Node) -> Vec<String> {
    let is_notable =
        |(_, it): &conditions::Condition| !matches!(it, Trait::True | Trait::False | Trait::Zero | Trait::Character(_));
    let mut notable = conditions::met_by(&trace.arguments(call)).into_iter().filter(is_notable).collect_vec();
    notable.sort_by_key(|(_, it)| (*it != Trait::Null, !it.is_absence()));
    let accepted = notable.into_iter().map(|it| format!("Accepts{}", conditions::words(call, it)));
    let mut is_there = trace.demands_on(call).next().is_some();
    trace.code.visit(&mut |node| is_there |= node.calls("getClass") && trace.is_on(node, call));
    let noun = noun(trace, call);
    let plain = match call.ty {
        _ if calls::is_constructor(call) => "CreatesInstance".to_owned(),
        _ if trace.demands_on(call).any(|it| matches!(it, Demand::NotSame)) => format!("ReturnsAnother{noun}"),
        ty if is_there && ty.primitive().is_none() => format!("ReturnsNonNull{noun}"),
        _ => "DoesNotThrow".to_owned(),
    };
    accepted.chain([plain, "DoesNotThrow".to_owned()]).collect()
}
