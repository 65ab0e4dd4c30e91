//! What has happened before the test makes its call: `ByDefault`, `WithEmptyName`, `AfterClear`.

use std::ptr;

use itertools::Itertools;

use super::conditions::argument_name;
use super::details::{Detail, Link, Weight};
use super::seen::{Seen, Trait};
use super::trace::Trace;
use super::words::{self, capitalised};
use super::{calls, inputs};
use crate::java::code::Node;

/// A name can only look so many calls back.
const MOST_CALLS: usize = 6;

pub fn details<'a>(trace: &Trace<'a>, call: &'a Node) -> Vec<Detail<'static>> {
    let sources = trace.sources(call);
    let is_step = |it: &&'a Node| calls::is_change(it) || calls::is_advance(it) || trace.leads_to(it, call);
    let history = trace.history(call).into_iter().filter(is_step).filter(|it| !calls::is_getter(it));
    let (makers, mut steps): (Vec<_>, Vec<_>) = history.partition(|it| it.receiver().is_none());
    // A change that answers `false` has changed nothing.
    steps.retain(|it| !calls::is_factory(it) && !(calls::is_change(it) && trace.value(it) == Seen::Flag(false)));
    steps.extend(sources.iter().filter(|it| calls::changes_class_of(it, call)));
    let stores = trace.stores(call);
    let is_untouched = steps.is_empty() && stores.is_empty();
    let takes_nothing = call.arguments().is_empty();
    // An object that holds nothing finds nothing, and is not ready for all calls.
    let fails = trace.finds_nothing(call) || trace.thrown(call).is_some();
    let decides = |name: &str| takes_nothing && calls::touches(call, name);

    let (mut details, mut set) = (Vec::new(), Vec::new());
    let mut give = |name: String, value: &Seen, about, weight, link| {
        // Only the last value that was given still holds.
        if set.contains(&name) {
            return;
        }
        let mut features = inputs::features(&name, value).into_iter();
        let remarkable = value.remarkable().map(Trait::word);
        let (link, words, weight) = match link {
            Link::When if decides(&name) => {
                (link, Some(format!("{name}Is{}", remarkable.as_deref().unwrap_or("Set"))), Weight::Deciding)
            }
            Link::When if remarkable.is_none() => (Link::With, Some(format!("{name}Set")), weight),
            Link::WhenCreatedWith if remarkable.is_some() && is_untouched && decides(&name) => {
                (link, features.next(), Weight::Deciding)
            }
            _ => (Link::With, features.next(), weight),
        };
        details.extend(words.map(|it| Detail::new(link, it, weight).about(about)));
        details.extend(features.map(|it| Detail::new(Link::With, it, Weight::Incidental).about(about)));
        set.push(name);
    };
    for (index, (field, value)) in stores.iter().enumerate() {
        give(calls::property(field), value, (usize::MAX, index), Weight::Ordinary, Link::When);
    }
    let mut acts = Vec::new();
    for (back, source) in (1..).zip(&sources).take(MOST_CALLS) {
        let is_among = |all: &[&Node]| all.iter().any(|it| ptr::eq(*it, *source));
        let (values, word) = (trace.arguments(source), calls::word(source));
        if source.callee().map(|it| it.name) == call.callee().map(|it| it.name) && !calls::is_constructor(call) {
            continue;
        } else if let Some(property) = calls::setting(source) {
            let weight = if is_among(&steps) || decides(&property) { Weight::Ordinary } else { Weight::Incidental };
            give(property, &values[0], (back, 0), weight, Link::When);
        } else if is_among(&makers) {
            // What an untouched object was made from is a part of the input, and worth telling if all of that can be.
            let has_one_null = values.iter().filter(|it| **it == Seen::Null).count() == 1;
            let own = trace.arguments(call);
            let is_brief = values.len() + own.len() <= 2 && own.iter().all(|it| it.number().is_some());
            let is_input = is_untouched && is_brief && !trace.checks.is_empty();
            for (index, value) in values.iter().enumerate() {
                let weight = match value.remarkable() {
                    Some(it) if it.is_absence() && is_untouched && fails && values.len() == 1 => Weight::Notable,
                    Some(Trait::Null) if trace.thrown(call).is_some() && has_one_null => Weight::Notable,
                    _ if is_input && value.spelled().is_some() => Weight::Unusual,

                    _ => Weight::Incidental,
                };
                give(argument_name(source, index), value, (back, index), weight, Link::WhenCreatedWith);
            }
        } else if !calls::is_constructor(source)
            && !calls::is_factory(source)
            && (calls::is_under_test(source) || calls::is_change(source))
        {
            let weight = match steps.first() {
                _ if is_among(&steps) && decides(&word) => Weight::Deciding,
                _ if is_among(&steps) && trace.leads_to(source, call) => Weight::Ordinary,
                Some(last) if ptr::eq(*last, *source) && stands_out(trace, &steps, call) => Weight::Notable,
                _ => Weight::Incidental,
            };
            acts.push(Detail::new(Link::After, capitalised(&word), weight).about((back, 0)));
        }
    }
    details.extend(acts);
    details.extend(earlier_calls(trace, call));

    let Some(object) = call.receiver() else { return details };
    let (origin, noun) = (trace.origin(object), capitalised(&words::noun(object.ty)));
    let takes_no_data = |call: &Node| call.arguments().is_empty();
    let is_new = calls::is_constructor(origin)
        || calls::is_factory(origin)
            && takes_no_data(origin)
            && !makers.is_empty()
            && makers.iter().all(|it| takes_no_data(it));
    let is_bare = is_new && origin.arguments().is_empty() && is_untouched;
    let is_unset = match trace.value(call).remarkable() {
        // The null may be one that the test put in.
        Some(Trait::Null) => !trace.arguments(origin).contains(&Seen::Null),
        other => matches!(other, Some(Trait::False | Trait::Zero)),
    };
    let is_unset = is_unset
        && stores.is_empty()
        && details.iter().all(|it| it.weight != Weight::Deciding)
        && steps.iter().all(|it| calls::setting(it).is_some())
        && !trace.arguments(origin).iter().any(|it| it.number().is_some());
    let link = if takes_nothing && call.ty.is_scalar() && !calls::is_advance(call) { Link::Of } else { Link::On };
    if calls::is_getter(call) && trace.demands_on(call).next().is_some() && (is_bare || is_new && is_unset) {
        details.push(Detail::new(Link::By, "Default", Weight::Deciding));
    } else if is_bare {
        let is_asked = trace.thrown(call).is_some() || inputs::is_lookup(call);
        let weight = if takes_nothing || fails && is_asked { Weight::Notable } else { Weight::Incidental };
        details.push(Detail::new(Link::On, format!("New{noun}"), weight));
    } else if let Some(constant) = inputs::constant_name(origin) {
        let words = if words::is_in("Default Empty Instance", &constant) { constant + &noun } else { constant };
        details.push(Detail::new(link, words, Weight::Notable));
    } else if let Some(made) = inputs::made_by(origin, &noun) {
        details.retain(|it| it.words != capitalised(&calls::word(origin)));
        let weight = if steps.len() < 2 && takes_nothing { Weight::Notable } else { Weight::Ordinary };
        details.push(Detail::new(link, made, weight));
    }
    details
}

/// Whether the last of these steps, which comes first, has more to do with the call's outcome than the others.
fn stands_out<'a>(trace: &Trace<'a>, steps: &[&'a Node], call: &'a Node) -> bool {
    let shares_value =
        || trace.arguments(call).first().is_some_and(|own| trace.arguments(steps[0]).iter().any(|it| it.is(own)));
    let changes = steps.iter().filter(|it| !trace.leads_to(it, call));
    words::is_in("clear reset close", &calls::word(steps[0]))
        || shares_value()
        || call.arguments().is_empty()
            && (trace.value(call).number().is_some()
                || changes.map(|it| calls::word(it)).all_equal() && !calls::is_getter(call))
}

/// Generators vary a test by calls that have no part in its outcome, and by making one again.
fn earlier_calls<'a>(trace: &Trace<'a>, call: &'a Node) -> Vec<Detail<'static>> {
    let is_work = |it: &&'a Node| calls::is_under_test(it) && !calls::is_factory(it) && !calls::is_constructor(it);
    let is_same = |it: &&'a Node| {
        it.callee() == call.callee()
            && trace.arguments(it).iter().zip(trace.arguments(call)).all(|(a, b)| a.is(b))
            && call.receiver().is_none_or(|object| trace.is_on(it, object))
    };
    let earlier = || trace.before(call).iter().rev().copied();
    let times = match earlier().take_while(is_same).count() {
        0 => None,
        1 => Some("Twice".to_owned()),
        more => words::number(more as i64 + 1).map(|it| it + "Times"),
    };
    // What worked once and then throws, throws for being repeated.
    let weight = if trace.thrown(call).is_some() { Weight::Notable } else { Weight::Exact };
    let mut details =
        Vec::from_iter(times.filter(|_| !calls::is_constructor(call)).map(|it| Detail::new(Link::Called, it, weight)));

    for other in earlier().filter(is_work).unique_by(|it| it.callee().map(|it| it.name)).take(MOST_CALLS) {
        let word = capitalised(&calls::word(other));
        let once = if calls::word(other) == calls::word(call) { format!("Earlier{word}Call") } else { word.clone() };
        let odd = trace.arguments(other).iter().position(|it| it.spelled().is_some());
        let feature = odd.and_then(|at| inputs::features(&argument_name(other, at), &trace.arguments(other)[at]).pop());
        let with = feature.map(|it| format!("{word}With{it}"));

        details.push(Detail::new(Link::After, once, Weight::Remote));
        details.extend(with.map(|it| Detail::new(Link::After, it, Weight::Trivial)));
    }
    details
}
