//! What an argument is, in the words that a tester would use: `EmptyKey`, `UnknownKey`, `StartBeyondLength`.

use super::calls;
use super::conditions::{self, argument_name};
use super::details::Weight;
use super::seen::{Seen, Trait};
use super::trace::Trace;
use super::words::{self, capitalised};
use crate::java::code::{Node, Op};
use crate::java::types::Type;
use crate::java::value::Value;

const POSITIONS: &str = "index start begin from end pos position offset";
const CASINGS: &str = "case capitalize uncapitalize";
const LOOKUPS: &str = "get has contains find remove select index lookup";
const SEARCHES: &str = "index contains count split to until before after replace remove";

/// Each is true of the argument. The weightiest comes first.
pub fn describe<'a>(trace: &Trace<'a>, call: &'a Node, index: usize) -> Vec<(String, Weight)> {
    let (values, name) = (trace.arguments(call), argument_name(call, index));
    let (node, value) = (trace.origin(&call.arguments()[index]), &values[index]);
    let mut found = Vec::from_iter(relation(trace, call, values, index).map(|it| (it, Weight::Deciding)));
    let is_sole = values.len() == 1;
    // An example blames nothing about itself, but an object may have more of a part in the outcome.
    let weight = if call.receiver().is_none() { Weight::Notable } else { Weight::Neutral };
    let example = example(value).filter(|_| is_sole).map(|it| (it, weight));
    if let Some(property) = value.as_input() {
        let weight = match property {
            _ if is_sole && call.receiver().is_none() => Weight::Notable,
            Trait::Constant(_) | Trait::NaN => Weight::Notable,
            // An object that comes back has more in it than one argument explains.
            Trait::Null | Trait::Empty if index == 0 && !matches!(trace.value(call), Seen::Object(_)) => {
                Weight::Notable
            }
            Trait::Null if trace.finds_nothing(call) => Weight::Notable,
            Trait::True | Trait::False | Trait::Character(_) if !is_sole => Weight::Incidental,
            Trait::True | Trait::False | Trait::Zero | Trait::Character(_) => Weight::Ordinary,
            _ => Weight::Unusual,
        };
        let kind = Some((conditions::words(call, (index, property)), weight));
        let in_order = if property == Trait::Character("Punctuation") { [example, kind] } else { [kind, example] };
        found.extend(in_order.into_iter().flatten());
        return found;
    }
    let ordinary = if index == 0 { Weight::Ordinary } else { Weight::Incidental };
    found.extend(constant_name(node).map(|it| (it, Weight::Notable)));
    if conditions::takes_any_object(call, index) && node.printed_type().is_scalar() {
        let ty = node.printed_type();
        let words = words::type_word(ty.primitive().map_or(ty, |it| it.boxed())) + "Value";
        found.push((words, if is_sole { Weight::Notable } else { Weight::Ordinary }));
    }
    found.extend(example.filter(|_| !call.calls("equals")));
    match value {
        Seen::Text(text) => {
            // What a method does to a text, or leaves undone, goes by the kind of text.
            let is_about_it = |kind: &str| {
                let is_kept = trace.value(call) == *value && kind != "Arbitrary";
                index == 0 && (is_kept || kind.ends_with("Case") && has(CASINGS, &calls::word(call)))
                    || is_sole && call.receiver().is_none() && matches!(kind, "Numeric" | "SingleCharacter")
            };
            let weight = |kind| if is_about_it(kind) { Weight::Notable } else { ordinary };
            found.extend(text_kind(text).map(|kind| (format!("{kind}{name}"), weight(kind))));
        }
        Seen::Whole(_) | Seen::Real(_) => found.extend(is_sole.then(|| (format!("Positive{name}"), ordinary))),
        Seen::Items(length, items) => {
            let odd =
                items.iter().flatten().filter_map(Seen::remarkable).find(|it| matches!(it, Trait::Null | Trait::NaN));
            found.extend(odd.map(|it| (format!("{name}Containing{}", it.word()), Weight::Notable)));
            let size = Seen::Whole(*length as i64).spelled().filter(|_| *length > 1).unwrap_or("Single".to_owned());
            found.push((format!("{size}Element{name}"), if *length == 1 { ordinary } else { Weight::Incidental }));
        }
        _ => found.extend(object_kind(trace, call, node)),
    }
    let is_plain =
        found.iter().all(|(_, weight)| *weight == Weight::Incidental) && index == 0 && value.length().is_some();
    found.extend(is_plain.then(|| (format!("NonEmpty{name}"), Weight::Ordinary)));
    found
}

fn example(value: &Seen) -> Option<String> {
    match value {
        Seen::Text(text) if (2..12).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_lowercase()) => {
            Some(format!("Word{}", capitalised(text)))
        }
        Seen::Letter(_) | Seen::Whole(_) | Seen::Real(_) => value.spelled(),
        _ => None,
    }
}

/// How it stands to the other arguments and to what the object holds.
fn relation<'a>(trace: &Trace<'a>, call: &'a Node, values: &[Seen], index: usize) -> Option<String> {
    let (name, value) = (argument_name(call, index), &values[index]);
    if trace.is_on(call, &call.arguments()[index]) {
        return Some("SameInstance".to_owned());
    }
    let maker = call.receiver().map(|it| trace.origin(it)).filter(|it| calls::is_constructor(it));
    let held = maker.map(|it| trace.arguments(it)).filter(|it| it.len() == 1).unwrap_or_default();
    let whole = values[..index].first().or(held.first());
    match (value, whole) {
        (Seen::Letter(_), _)
            if let ([_, Seen::Items(1.., Some(items))], Seen::Flag(holds)) = (values, trace.value(call)) =>
        {
            (items.contains(value) == holds).then(|| format!("{}Character", if holds { "Listed" } else { "Unlisted" }))
        }
        // Null gives null, and nothing gives nothing.
        _ if index == 0
            && value.remarkable().is_some_and(|it| it.is_absence() && Some(it) == trace.value(call).remarkable()) =>
        {
            Some(conditions::words(call, (0, value.remarkable()?)))
        }
        (Seen::Whole(at), Some(whole)) if is_position(&name) => {
            (*at > i64::try_from(whole.length()?).ok()?).then(|| format!("{name}BeyondLength"))
        }
        (Seen::Text(_) | Seen::Letter(_), Some(Seen::Text(whole)))
            if has(SEARCHES, calls::word(call).trim_start_matches("to")) =>
        {
            let part = value.text().filter(|it| !it.is_empty() && !whole.is_empty())?;
            (!whole.to_lowercase().contains(&part.to_lowercase())).then(|| format!("Absent{name}"))
        }
        (Seen::Text(key), _) if index == 0 && !key.is_empty() && has(LOOKUPS, &calls::word(call)) => {
            let history = trace.history(call).into_iter().filter(|it| calls::is_change(it));
            let is_known = history.flat_map(|it| trace.arguments(it)).any(|it| it == value);
            match (is_known, trace.finds_nothing(call)) {
                (true, false) => Some(format!("Existing{name}")),
                (false, true) if call.receiver().is_some() => Some(format!("Unknown{name}")),
                _ => None,
            }
        }
        _ => None,
    }
}

pub fn is_position(name: &str) -> bool {
    has(POSITIONS, name)
}

fn has(list: &str, name: &str) -> bool {
    words::split(name).iter().any(|word| words::is_in(list, word))
}

fn text_kind(text: &str) -> Option<&'static str> {
    let all = |test: fn(char) -> bool| text.chars().all(test);
    let is_markup = text.starts_with(['<', '{']) && text.contains(['>', '}']);
    Some(match () {
        () if text.parse::<f64>().is_ok() && text.contains(|it: char| it.is_ascii_digit()) => "Numeric",
        () if text.chars().count() == 1 => "SingleCharacter",
        () if !text.is_ascii() => "NonAscii",
        () if all(char::is_lowercase) => "LowerCase",
        () if all(char::is_uppercase) => "UpperCase",
        () if all(char::is_alphabetic) => "MixedCase",
        () if text.len() >= 8 && all(|it| it.is_ascii_hexdigit()) => "Hex",
        // These may well mean something to the code.
        () if is_markup || all(|it| it.is_alphanumeric() || " .$_-".contains(it)) => return None,
        () => "Arbitrary",
    })
}

fn object_kind<'a>(trace: &Trace<'a>, call: &'a Node, node: &'a Node) -> Option<(String, Weight)> {
    let noun = capitalised(&words::noun(Some(node.ty).filter(|it| it.class_name().is_some())?));
    if !calls::is_constructor(node) {
        return made_by(node, &noun).map(|it| (it, Weight::Ordinary));
    }
    let is_touched = trace.before(call).iter().any(|it| !calls::is_observer(it) && trace.is_on(it, node));
    let kind = match () {
        () if node.ty == Type::object() => "Plain",
        () if is_touched || !node.arguments().is_empty() => return None,
        () if noun.ends_with('s') => "Empty",
        () => "New",
    };
    Some((format!("{kind}{noun}"), if kind == "Empty" { Weight::Unusual } else { Weight::Ordinary }))
}

/// As in `OneFifth` and `IntegerClass`.
pub fn constant_name(node: &Node) -> Option<String> {
    match &node.op {
        Op::Field { name, is_static: true, is_final: true, .. } => Some(capitalised(name)),
        Op::Value { value: Value::Class(class), .. } => Some(words::type_word(*class) + "Class"),
        Op::Value { value: Value::Enum(_, name), .. } => Some(capitalised(name)),
        _ => None,
    }
}

/// As in `ParsedDocument`.
pub fn made_by(origin: &Node, noun: &str) -> Option<String> {
    let participle = words::participle(&origin.callee()?.name).filter(|it| it.ends_with("ed"))?;
    Some(capitalised(&participle) + noun)
}
