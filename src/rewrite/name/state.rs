//! What has happened to an object before the test makes its call on it: `ByDefault`, `WhenKeyIsEmpty`, `AfterClear`.

use std::ptr;

use super::conditions::argument_name;
use super::details::{Detail, Link, Weight};
use super::seen::Trait;
use super::trace::Trace;
use super::words::{self, capitalised};
use super::{calls, inputs};
use crate::java::code::Node;

pub fn details<'a>(trace: &Trace<'a>, call: &'a Node) -> Vec<Detail> {
    let Some(object) = call.receiver() else { return Vec::new() };
    let is_step = |it: &&'a Node| calls::is_change(it) || calls::is_advance(it) || trace.leads_to(it, call);
    let history = trace.history(call).into_iter().filter(is_step).filter(|it| !calls::is_getter(it));
    let (makers, mut steps): (Vec<_>, Vec<_>) = history.partition(|it| it.receiver().is_none());
    steps.retain(|it| !calls::is_factory(it));
    let change = trace.last_change(call).filter(|it| calls::setting(it).is_none());
    let takes_nothing = call.arguments().is_empty();
    let weigh =
        |name: &str, weight| if takes_nothing && calls::touches(call, name) { Weight::Deciding } else { weight };
    let (mut details, mut set) = (Vec::new(), Vec::new());
    for step in &steps {
        let is_last = calls::is_change(step) && change.is_some_and(|it| ptr::eq(it, *step));
        let weight = weigh(&calls::word(step), if is_last { Weight::Notable } else { Weight::Ordinary });
        match calls::setting(step).filter(|_| calls::word(step) != calls::word(call)) {
            // Only the last value that a setter gave still holds.
            Some(property) if set.contains(&property) => {}
            Some(property) => {
                let value = trace.arguments(step)[0].remarkable().map_or("Set".to_owned(), Trait::word);
                details.push(Detail::new(Link::When, format!("{property}Is{value}"), weight));
                set.push(property);
            }
            None => details.push(Detail::after(step, call, weight)),
        }
    }
    for maker in makers.iter().filter(|it| trace.is_on(call, it) || calls::is_factory(it)) {
        let values = trace.arguments(maker);
        for (index, property) in values.iter().enumerate().filter_map(|(index, it)| Some((index, it.remarkable()?))) {
            let name = argument_name(maker, index);
            let is_all = values.len() == 1 && steps.is_empty() && takes_nothing;
            let weight = match change {
                _ if is_all && property.is_absence() => Weight::Notable,
                Some(_) => Weight::Incidental,
                None => weigh(&name, if property.is_absence() { Weight::Ordinary } else { Weight::Incidental }),
            };
            let words = if matches!(property, Trait::True | Trait::False) {
                format!("{name}{property:?}")
            } else {
                property.word() + &name
            };
            details.extend((!set.contains(&name)).then(|| Detail::new(Link::WhenCreatedWith, words, weight)));
        }
    }
    let (origin, noun) = (trace.origin(object), capitalised(&words::noun(object.ty)));
    let takes_no_data = |call: &Node| call.arguments().is_empty();
    let is_new = calls::is_constructor(origin)
        || calls::is_factory(origin)
            && takes_no_data(origin)
            && !makers.is_empty()
            && makers.iter().all(|it| takes_no_data(it));
    let is_bare = is_new && origin.arguments().is_empty() && steps.is_empty();
    let is_unset = matches!(trace.value(call).remarkable(), Some(Trait::Null | Trait::False | Trait::Zero))
        && details.iter().all(|it| it.weight != Weight::Deciding)
        && steps.iter().all(|it| calls::setting(it).is_some());
    if calls::is_getter(call) && trace.demands_on(call).next().is_some() && (is_bare || is_new && is_unset) {
        // What else was set only clouds that.
        details.retain(|it| it.link != Link::WhenCreatedWith);
        details.push(Detail::new(Link::By, "Default", Weight::Deciding));
    } else if is_new && steps.is_empty() {
        // An object that holds nothing finds nothing, and is not ready for all calls.
        let is_cause = is_bare && (takes_nothing || trace.finds_nothing(call) || trace.thrown(call).is_some());
        let weight = if is_cause { Some(Weight::Notable) } else { takes_nothing.then_some(Weight::Ordinary) };
        details.extend(weight.map(|weight| Detail::new(Link::On, format!("New{noun}"), weight)));
    } else if let Some(constant) = inputs::constant_name(origin) {
        let words = if words::is_in("Default Empty Instance", &constant) { constant + &noun } else { constant };
        details.push(Detail::new(if takes_nothing { Link::For } else { Link::On }, words, Weight::Notable));
    } else if let Some(made) = inputs::made_by(origin, &noun) {
        details.retain(|it| it.words != capitalised(&calls::word(origin)));
        details.push(Detail::new(
            Link::On,
            made,
            if steps.len() < 2 && takes_nothing { Weight::Notable } else { Weight::Ordinary },
        ));
    }
    details
}
