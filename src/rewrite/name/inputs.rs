//! What an argument is, in the words that a tester would use: `EmptyKey`, `UnknownKey`, `StartBeyondLength`.

use itertools::Itertools;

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
    let mut found = Vec::from_iter(relation(trace, call, values, index, &name).map(|it| (it, Weight::Deciding)));
    let (is_sole, is_static) = (values.len() == 1, call.receiver().is_none());
    let ty = node.printed_type();
    let is_generic = call.callee().and_then(|it| it.method).is_some_and(|it| it.takes_type_variable);
    let kind = (conditions::takes_any_object(call, index) && ty.is_scalar() && !is_generic)
        .then(|| words::type_word(ty.primitive().map_or(ty, |it| it.boxed())));
    let example = match value {
        Seen::Text(text) if (2..10).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_alphabetic()) => {
            Some(format!("Word{}", capitalised(text)))
        }
        Seen::Letter(_) | Seen::Whole(_) | Seen::Real(_) if calls::is_constructor(call) => features(&name, value).pop(),
        Seen::Letter(_) | Seen::Whole(_) | Seen::Real(_) => value.spelled(),
        _ => None,
    };
    let is_whole = is_sole && value.length().is_none();
    if let (Some(kind), None) = (&kind, value.remarkable().filter(|it| it.is_absence())) {
        // Where anything may be passed, the type of a value says more than the value.
        let name =
            conditions::told_name(call, index).filter(|_| !is_sole).map_or("Value".to_owned(), |it| capitalised(&it));
        found.push((format!("{kind}{name}"), if is_sole { Weight::Notable } else { Weight::Ordinary }));
        found.extend(
            features(kind, value).into_iter().map(|it| (it, if is_whole { Weight::Exact } else { Weight::Incidental })),
        );
        return found;
    }
    let example = example.filter(|_| is_sole).map(|it| match value.number() {
        _ if is_static => (it, Weight::Notable),
        Some(_) if calls::setting(call).is_none() => (format!("{name}{it}"), Weight::Unusual),
        _ => (it, Weight::Exact),
    });
    if let Some(property) = value.as_input() {
        let weight = match property {
            _ if is_sole && is_static => Weight::Notable,
            Trait::Constant(_) | Trait::NaN | Trait::Null => Weight::Notable,
            Trait::True | Trait::False | Trait::Character(_) if !is_sole => Weight::Incidental,
            Trait::True | Trait::False | Trait::Zero if is_sole => Weight::Unusual,
            Trait::Zero | Trait::Character(_) => Weight::Ordinary,
            _ => Weight::Unusual,
        };
        let kind = Some((conditions::words(call, (index, property)), weight));
        let in_order = if property == Trait::Character("Punctuation") { [example, kind] } else { [kind, example] };
        found.extend(in_order.into_iter().flatten());
        found.extend(features(&name, value).into_iter().filter(|_| !is_sole).map(|it| (it, Weight::Incidental)));
        return found;
    }
    let ordinary = if index == 0 { Weight::Ordinary } else { Weight::Incidental };
    found.extend(constant_name(node).map(|it| (it, Weight::Notable)));
    found.extend(example);
    let mut rest = features(&name, value).into_iter();
    match value {
        Seen::Text(text) => {
            // What a method does to a text, or leaves undone, goes by the kind of text.
            let is_about_it = |kind: &&str| {
                index == 0
                    && (trace.value(call) == *value || kind.ends_with("Case") && has(CASINGS, &calls::word(call)))
                    || is_sole && is_static && matches!(*kind, "Numeric" | "SingleCharacter")
            };
            found.extend(text_kind(text).filter(is_about_it).map(|kind| (format!("{kind}{name}"), Weight::Notable)));
            // A method that is named for a sign, as `indexOfEqual` is, cares where the text has it.
            let leading = text.chars().next().and_then(words::sign).filter(|sign| {
                let method = words::split(&calls::word(call));
                words::split(sign)
                    .iter()
                    .any(|word| word != "sign" && method.iter().any(|it| words::are_akin(word, it)))
            });
            found.extend(leading.map(|sign| (format!("{name}StartingWith{sign}"), Weight::Notable)));
        }
        Seen::Whole(_) | Seen::Real(_) if is_sole => found.push((format!("Positive{name}"), ordinary)),
        Seen::Whole(_) | Seen::Real(_) => found.extend(rest.next().map(|it| (it, Weight::Incidental))),
        Seen::Items(_, items) => {
            let odd =
                items.iter().flatten().filter_map(Seen::remarkable).find(|it| matches!(it, Trait::Null | Trait::NaN));
            found.extend(odd.map(|it| (format!("{name}Containing{}", it.word()), Weight::Unusual)));
            let weight = if is_sole { Weight::Exact } else { Weight::Incidental };
            found.extend(rest.next().map(|it| (it, weight)));
        }
        _ => found.extend(object_kind(trace, call, node)),
    }
    let is_plain = found.iter().all(|(_, weight)| *weight > Weight::Ordinary) && index == 0 && value.length().is_some();
    found.extend(is_plain.then(|| (format!("NonEmpty{name}"), Weight::Ordinary)));
    // The signs in a text are random unless the text is all that there is.
    if let (Seen::Text(text), true) = (value, is_sole && is_static) {
        let signs = text.chars().filter(|it| *it != ' ').filter_map(words::sign).unique().take(4).collect_vec();
        let few = signs.iter().filter(|_| signs.len() < 4);
        found.extend(few.map(|it| (format!("{name}Containing{it}"), Weight::Incidental)));
    }
    found.extend(rest.filter(|_| value.number().is_none()).map(|it| (it, Weight::Incidental)));
    found
}

/// Ways to describe a value that goes by this name, the most striking first.
pub fn features(name: &str, value: &Seen) -> Vec<String> {
    let spelled = |length: usize| Seen::Whole(length as i64).spelled().unwrap_or_default();
    match (value, value.remarkable()) {
        (_, Some(constant @ Trait::Constant(_))) => vec![constant.word()],
        (
            Seen::Whole(_) | Seen::Real(_) | Seen::Letter(_) | Seen::Flag(_),
            None | Some(Trait::Negative | Trait::True | Trait::False),
        ) if let Some(spelled) = value.spelled() => {
            vec![format!("{name}{spelled}")]
        }
        (_, Some(property)) => vec![property.word() + name],
        (Seen::Text(text), _) => {
            let kind = text_kind(text).map(|kind| format!("{kind}{name}"));
            let word = Some(text).filter(|it| it.len() < 10 && it.bytes().all(|it| it.is_ascii_alphabetic()));
            let word = word.map(|it| name.to_owned() + &capitalised(it));

            kind.into_iter().chain(word).collect()
        }
        (Seen::Items(length, items), _) => {
            let size = if *length == 1 { "Single".to_owned() } else { spelled(*length) };
            let first = items.iter().flatten().next().and_then(Seen::spelled);
            [format!("{size}Element{name}")]
                .into_iter()
                .chain(first.map(|it| format!("{name}StartingWith{it}")))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// How it stands to the other arguments and to what the object holds.
fn relation<'a>(trace: &Trace<'a>, call: &'a Node, values: &[Seen], index: usize, name: &str) -> Option<String> {
    let value = &values[index];
    if trace.is_on(call, &call.arguments()[index]) {
        return has("equals compare", &calls::word(call)).then(|| "SameInstance".to_owned());
    }
    if let (Some(start), Some(end)) = (value.number(), values.get(index + 1).and_then(Seen::number))
        && start > end
        && has("from start begin lower min", name)
        && let next = argument_name(call, index + 1)
        && has("to end upper max", &next)
    {
        return Some(format!("{name}Above{next}"));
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
            && !values[1..].contains(value)
            && value.remarkable().is_some_and(|it| it.is_absence() && Some(it) == trace.value(call).remarkable()) =>
        {
            Some(conditions::words(call, (0, value.remarkable()?)))
        }
        (Seen::Whole(at), Some(whole)) if is_position(name) => {
            (*at > i64::try_from(whole.length()?).ok()?).then(|| format!("{name}BeyondLength"))
        }
        (Seen::Text(_) | Seen::Letter(_), Some(Seen::Text(whole)))
            if has(SEARCHES, calls::word(call).trim_start_matches("to")) =>
        {
            let part = value.text().filter(|it| !it.is_empty() && !whole.is_empty())?;
            (!whole.to_lowercase().contains(&part.to_lowercase())).then(|| format!("Absent{name}"))
        }
        (Seen::Text(key), _) if index == 0 && !key.is_empty() && is_lookup(call) => {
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

pub fn is_lookup(call: &Node) -> bool {
    has(LOOKUPS, &calls::word(call))
}

pub fn is_position(name: &str) -> bool {
    has(POSITIONS, name)
}

fn has(list: &str, name: &str) -> bool {
    words::split(name).iter().any(|word| words::is_in(list, word))
}

fn text_kind(text: &str) -> Option<&'static str> {
    let all = |test: fn(char) -> bool| text.chars().all(test);
    Some(match () {
        () if text.parse::<f64>().is_ok() && text.contains(|it: char| it.is_ascii_digit()) => "Numeric",
        () if text.chars().count() == 1 => "SingleCharacter",
        () if !text.is_ascii() => "NonAscii",
        () if all(char::is_lowercase) => "LowerCase",
        () if all(char::is_uppercase) => "UpperCase",
        () if all(char::is_alphabetic) => "MixedCase",
        () if text.len() >= 8 && all(|it| it.is_ascii_hexdigit()) => "Hex",
        () => return None,
    })
}

fn object_kind<'a>(trace: &Trace<'a>, call: &'a Node, node: &'a Node) -> Option<(String, Weight)> {
    if trace.is_on(call, node) {
        return Some(("Itself".to_owned(), Weight::Unusual));
    }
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
