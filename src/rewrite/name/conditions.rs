//! Which property of a call's arguments decides its outcome. The suite's other calls of that method are the experiment.

use std::ptr;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use ustr::Ustr;

use super::seen::{Seen, Trait};
use super::trace::Trace;
use super::variables::parameter_name;
use super::words::{self, capitalised};
use crate::java::code::Node;
use crate::java::types::Type;
use crate::model::record::{Call, Method, Outcome, Record, ThrowSite};

/// Something remarkable about the argument of this index.
pub type Condition = (usize, Trait);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Ending {
    Threw(Ustr, Option<ThrowSite>),
    Gave(Option<Trait>),
}

/// For each method, the ways in which the suite calls it, and how each ends.
pub struct Experiment(FxHashMap<Method, FxHashSet<(Vec<Condition>, Ending)>>);

impl Experiment {
    pub fn new<'a>(records: impl Iterator<Item = &'a Record>) -> Self {
        let (mut methods, mut known) = (FxHashMap::<_, FxHashSet<_>>::default(), FxHashSet::default());
        let calls = records.flat_map(|record| &record.calls).filter(|call| !call.arguments.is_empty());
        for call in calls.filter(|call| known.insert(Arc::as_ptr(call))) {
            let arguments = call.arguments.iter().map(|it| Seen::recorded(&it.value)).collect_vec();
            methods.entry(call.method).or_default().extend(ending(call).map(|it| (met_by(&arguments), it)));
        }
        Self(methods)
    }

    /// Whether the suite calls another method of this name.
    pub fn has_overloads(&self, method: Method) -> bool {
        self.0.keys().any(|other| (other.class, other.name) == (method.class, method.name) && *other != method)
    }

    /// The conditions that this call meets and that separate its outcome from the others.
    ///
    /// One that never fails to give the outcome still needs a call without it that ends otherwise. Only a null or an
    /// empty value does without, as long as no call without it ends the same way.
    pub fn suspects<'a>(&self, trace: &Trace<'a>, call: &'a Node) -> Vec<Condition> {
        let Some((recorded, own)) = trace.recorded(call).and_then(|it| Some((it, ending(it)?))) else {
            return met_by(&trace.arguments(call)).into_iter().filter(|(_, it)| it.is_absence()).collect();
        };
        let others = self.0.get(&recorded.method).into_iter().flatten().collect_vec();
        // An earlier check may have thrown first, which says nothing against a condition.
        let contradicts = |other: Ending| other != own && !matches!(other, Ending::Threw(..));
        // With no other input, there is nothing else to blame.
        let is_all = recorded.receiver.is_none() && recorded.arguments.len() == 1;
        let separates = |condition: &Condition| {
            let (with, without): (Vec<_>, Vec<_>) =
                others.iter().copied().partition(|(met, _)| met.contains(condition));
            let has_contrast = without.iter().any(|(_, other)| contradicts(*other));
            let is_needed = without.iter().all(|(_, other)| *other != own);
            !with.iter().any(|(_, other)| contradicts(*other))
                && if condition.1.is_absence() {
                    has_contrast || is_needed
                } else {
                    has_contrast && (is_needed || is_all)
                }
        };
        let arguments = recorded.arguments.iter().map(|it| Seen::recorded(&it.value)).collect_vec();
        let is_aligned = arguments.len() == call.arguments().len();
        met_by(&arguments).into_iter().filter(|it| is_aligned && separates(it)).collect()
    }
}

fn ending(call: &Call) -> Option<Ending> {
    match &call.outcome {
        Outcome::Threw(thrown) => Some(Ending::Threw(thrown.class, thrown.site)),
        Outcome::Returned(value) => Some(Ending::Gave(Seen::recorded(value).remarkable())),
        Outcome::Finished => Some(Ending::Gave(None)),
        Outcome::Unknown => None,
    }
}

pub fn met_by(arguments: &[Seen]) -> Vec<Condition> {
    arguments.iter().enumerate().filter_map(|(index, value)| Some((index, value.as_input()?))).collect()
}

/// As in `NullKey`.
pub fn words(call: &Node, (index, property): Condition) -> String {
    match property {
        Trait::Constant(_) | Trait::Character(_) => property.word(),
        Trait::True | Trait::False => argument_name(call, index) + &property.word(),
        Trait::Zero | Trait::NaN if call.arguments().len() == 1 => property.word(),
        // A setter's name already says what it takes.
        Trait::Null if super::calls::word(call) == format!("set{}", argument_name(call, index)) => property.word(),
        _ => property.word() + &argument_name(call, index),
    }
}

/// The parameter's name, unless that is as terse as `n`, `cs` or `o1`.
pub fn argument_name(call: &Node, index: usize) -> String {
    let is_telling = |name: &String| {
        name.len() > 2 && !name.ends_with(char::is_numeric) && !matches!(&**name, "str" | "obj" | "arg" | "val")
    };
    let declared = parameter_name(call, index).map(|name| words::without_prefix(&name)).filter(is_telling);
    let (argument, all) = (&call.arguments()[index], call.arguments());
    let has_twin = all.iter().any(|other| !ptr::eq(other, argument) && other.ty == argument.ty);
    capitalised(&declared.unwrap_or_else(|| match all.len() {
        1 => "input".to_owned(),
        _ if index == 0 && argument.ty == Type::string() => "input".to_owned(),
        _ if has_twin || !argument.ty.is_known() => words::nth("argument", index),
        _ => words::noun(argument.ty),
    }))
}
