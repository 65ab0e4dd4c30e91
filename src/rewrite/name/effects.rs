//! What getters and fields show of a call: of the object that it gave, or of the one that it was made on.

use itertools::Itertools;

use super::conditions::argument_name;
use super::seen::{Seen, Trait};
use super::trace::{Checked, Demand, Trace};
use super::words::{self, capitalised};
use super::{calls, results};
use crate::java::code::Node;

/// A property that the test checks after the call.
struct Observation<'a> {
    observer: &'a Node,
    property: String,
    value: &'a Seen,
    /// What the test found there before the call, if it looked.
    before: Option<&'a Seen>,
}

/// What follows the method in a name, the most telling first.
#[derive(Default)]
pub struct Claims {
    /// These tie a property to the call.
    pub specific: Vec<String>,
    /// These only repeat some of what the test checks.
    pub general: Vec<String>,
}

pub fn claims<'a>(trace: &Trace<'a>, call: &'a Node) -> Claims {
    let is_fluent = call.receiver().is_some_and(|it| trace.is_same(it, call));
    let of_result = observations(trace, call, call);
    match call.receiver() {
        Some(object) if of_result.is_empty() || is_fluent && calls::is_change(call) => {
            of_receiver(trace, call, &observations(trace, call, object), &capitalised(&words::noun(object.ty)))
        }
        _ => of_product(trace, call, &of_result),
    }
}

fn observations<'t, 'a>(trace: &'t Trace<'a>, call: &'a Node, object: &'a Node) -> Vec<Observation<'t>> {
    let position = trace.position(call);
    let shown = |check: &'t Checked<'a>| match &check.demand {
        Demand::Value(value) if calls::is_observer(check.actual) && trace.is_on(check.actual, object) => {
            Some((check.actual, value))
        }
        _ => None,
    };
    let is_later = |(it, _): &(&Node, &Seen)| Some(trace.before(it).len()) > position;
    let (later, earlier): (Vec<_>, Vec<_>) = trace.checks.iter().filter_map(shown).partition(is_later);
    // Another change would have a share in what the observer shows, and so would a store into a field.
    let last_change = |it: &'a Node| trace.last_change(it).and_then(|change| trace.position(change));
    let is_overwritten = |observer: &'a Node| {
        let is_seen = |field: &Node| observer.callee().is_some() || field.op == observer.op;
        trace.stores(observer).iter().any(|(it, _)| is_seen(it) && Some(trace.before(it).len()) > position)
    };
    let observation = |(observer, value): (&'a Node, &'t Seen)| {
        let property = calls::property(observer);
        let before = earlier.iter().rfind(|(it, _)| calls::property(it) == property);
        let before = before.filter(|(it, _)| last_change(call) < Some(trace.before(it).len())).map(|(_, it)| *it);
        let setter = trace.last_change(call).filter(|it| calls::setting(it).as_ref() == Some(&property));
        let before = before.filter(|_| trace.stores(call).is_empty()).or(setter.map(|it| &trace.arguments(it)[0]));
        Observation { observer, property, value, before }
    };
    let later = later.into_iter().filter(|(it, _)| last_change(it) <= position && !is_overwritten(it));
    later.map(observation).unique_by(|it| it.property.clone()).collect()
}

impl Observation<'_> {
    fn is_empty(&self) -> bool {
        matches!((&*self.property, self.value), ("Empty", Seen::Flag(true)) | ("Size" | "Length", Seen::Whole(0)))
    }

    fn is_telling(&self) -> bool {
        self.property != "HashCode"
    }

    /// As in `Empty` and `NonBlank`.
    fn adjective(&self) -> Option<String> {
        let is_one = words::starts_with(&calls::word(self.observer), "is") && words::split(&self.property).len() == 1;
        match self.value {
            _ if self.is_empty() => Some("Empty".to_owned()),
            Seen::Flag(true) if is_one => Some(self.property.clone()),
            Seen::Flag(false) if is_one => Some(format!("Non{}", self.property)),
            _ => None,
        }
    }

    /// What follows `With`, as in `NoParent` and `CountThree`.
    fn feature(&self) -> Option<String> {
        let property = &self.property;
        match self.value {
            _ if self.adjective().is_some() || !self.is_telling() => None,
            Seen::Flag(has) if words::starts_with(&calls::word(self.observer), "has") => {
                Some(format!("{}{property}", if *has { "" } else { "No" }))
            }
            value => match value.remarkable() {
                Some(absence) if absence.is_absence() => Some(absence.word() + property),
                _ if value.spelled().is_some() => Some(format!("{property}{}", value.spelled()?)),
                Some(Trait::Negative) => Some(format!("Negative{property}")),
                _ => None,
            },
        }
    }

    /// As in `LeavesQueueEmpty` and `LeavesCountAtThree`.
    fn as_left(&self, noun: &str) -> Option<String> {
        let property = &self.property;
        Some(match (self.adjective(), self.value) {
            (Some(adjective), _) => format!("Leaves{noun}{}", adjective.replacen("Non", "Not", 1)),
            (_, Seen::Whole(_) | Seen::Real(_)) => format!("Leaves{property}At{}", self.value.spelled()?),
            (_, Seen::Flag(_)) if words::starts_with(&calls::word(self.observer), "has") => {
                format!("Leaves{noun}With{}", self.feature()?).replace("WithNo", "Without")
            }
            _ => format!("Leaves{property}{}", self.value.spelled()?),
        })
    }
}

/// The properties that hold an argument of the call, the first two together and then each.
fn given<'a>(trace: &Trace<'a>, call: &'a Node, all: &[Observation<'_>]) -> Vec<String> {
    let arguments = trace.arguments(call);
    let holds = |it: &&Observation<'_>| {
        let is_meant =
            |index| argument_name(call, index) == it.property || calls::concerns(it.observer, &calls::word(call));
        arguments
            .iter()
            .enumerate()
            .any(|(index, value)| value.is(it.value) && (value.is_distinctive() || is_meant(index)))
    };
    let named = all.iter().filter(holds).sorted_by_key(|it| it.observer.calls("toString"));
    let properties = named.unique_by(|it| format!("{:?}", it.value)).map(|it| it.property.clone()).collect_vec();
    (properties.len() > 1).then(|| properties[..2].join("And")).into_iter().chain(properties).collect()
}

fn of_receiver<'a>(trace: &Trace<'a>, call: &'a Node, all: &[Observation<'_>], noun: &str) -> Claims {
    let mut specific = given(trace, call, all).into_iter().map(|it| format!("StoresGiven{it}")).collect_vec();
    specific.retain(|_| !calls::is_observer(call));
    let arguments = trace.arguments(call);
    let appears = |index: &usize| {
        let part = arguments[*index].text().filter(|it| it.len() > 1);
        let shows = |it: &Seen| it.text().zip(part.as_ref()).is_some_and(|(text, part)| text.contains(part));
        all.iter().any(|it| shows(it.value) && !it.before.is_some_and(shows))
    };
    let added = (0..arguments.len()).filter(appears).take(2).map(|index| argument_name(call, index)).join("And");
    specific.extend((calls::is_change(call) && !added.is_empty()).then(|| format!("Adds{added}To{noun}")));
    let is_active = calls::is_change(call) || calls::is_advance(call);
    let is_changed = |it: &&Observation<'_>| it.before.is_some_and(|before| before != it.value);
    let is_related = |it: &&Observation<'_>| calls::concerns(it.observer, &calls::word(call));
    let is_tied = |it: &&Observation<'_>| {
        let is_alone = all.len() == 1 && it.before.is_none();
        it.is_telling() && is_active && (is_changed(it) || is_related(it) || it.is_empty() || is_alone)
    };
    let tied = all.iter().filter(is_tied).collect_vec();
    specific.extend(tied.iter().filter_map(|it| it.as_left(noun)));
    specific
        .extend(tied.iter().filter(|it| is_changed(it) || is_related(it)).map(|it| format!("Updates{}", it.property)));
    let mut general = Vec::new();
    if !all.is_empty() && all.iter().all(|it| it.before == Some(it.value)) {
        general.push(if let [it] = all { format!("Keeps{}", it.property) } else { format!("Leaves{noun}Unchanged") });
    }
    if is_active {
        let features =
            all.iter().filter(|it| *it.value != Seen::Flag(false)).filter_map(Observation::feature).take(2).join("And");
        general.extend((!features.is_empty()).then(|| format!("Leaves{noun}With{features}")));
        general.extend(all.iter().filter(|it| it.is_telling()).filter_map(|it| it.as_left(noun)));
        general.extend(listed(all).map(|it| format!("LeavesExpected{it}")));
    }
    Claims { specific, general }
}

fn of_product<'a>(trace: &Trace<'a>, call: &'a Node, all: &[Observation<'_>]) -> Claims {
    let (noun, is_new) = (results::noun(trace, call), calls::is_constructor(call));
    let verb = if is_new { "Creates" } else { "Returns" };
    let stored = |it: String| if is_new { format!("StoresGiven{it}") } else { format!("Returns{noun}WithGiven{it}") };
    let mut specific = given(trace, call, all).into_iter().map(stored).collect_vec();
    if !all.is_empty() && ["clone", "copy"].iter().any(|it| words::split(&calls::word(call)).contains(&it.to_string()))
    {
        specific.push(format!("ReturnsCopyOf{noun}"));
    }
    specific.extend(all.iter().any(Observation::is_empty).then(|| format!("{verb}Empty{noun}")));
    let size = all.iter().find(|it| matches!(&*it.property, "Size" | "Length") && !is_new && !call.ty.is_scalar());
    let count =
        |size: &Observation<'_>| Some((size.value.spelled()?, if *size.value == Seen::Whole(1) { "" } else { "s" }));
    specific.extend(size.and_then(count).map(|(count, ending)| format!("Returns{count}Element{ending}")));
    // What is absent says less of an object than what it has.
    let all = all
        .iter()
        .sorted_by_key(|it| (!calls::concerns(it.observer, &calls::word(call)), *it.value == Seen::Flag(false)));
    let all = all.collect_vec();
    let adjective = all.iter().find_map(|it| it.adjective()).unwrap_or_default();
    let features = all.iter().filter_map(|it| it.feature()).collect_vec();
    let plain = if adjective.starts_with("Non") { "" } else { &adjective };
    let mut general =
        Vec::from_iter((features.len() > 1).then(|| format!("{verb}{plain}{noun}With{}", features[..2].join("And"))));
    general.extend(features.iter().map(|it| format!("{verb}{plain}{noun}With{it}")));
    general.extend((!adjective.is_empty()).then(|| format!("{verb}{adjective}{noun}")));
    general.extend(listed(all).map(|it| format!("{verb}{noun}WithExpected{it}")));
    Claims { specific, general }
}

fn listed<'t>(all: impl IntoIterator<Item = &'t Observation<'t>>) -> Option<String> {
    Some(all.into_iter().sorted_by_key(|it| !it.is_telling()).take(2).map(|it| &it.property).join("And"))
        .filter(|it| !it.is_empty())
}
