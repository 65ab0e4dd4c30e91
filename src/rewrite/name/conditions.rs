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

/// The ways in which the suite calls a method, and how each ends.
#[derive(Default)]
struct Trials {
    arguments: usize,
    /// How many arguments each of the suite's other methods of this name takes.
    overloads: Vec<usize>,
    /// A bit for each ASCII character of a text that it took without throwing.
    accepted: u128,
    endings: FxHashSet<(Vec<Condition>, Ending)>,
}

pub struct Experiment(FxHashMap<Method, Trials>);

impl Experiment {
    pub fn new<'a>(records: impl Iterator<Item = &'a Record>) -> Self {
        let (mut methods, mut known) = (FxHashMap::<Method, Trials>::default(), FxHashSet::default());
        for call in records.flat_map(|record| &record.calls).filter(|call| known.insert(Arc::as_ptr(call))) {
            let arguments = call.arguments.iter().map(|it| Seen::recorded(&it.value)).collect_vec();
            let trials = methods.entry(call.method).or_default();
            trials.arguments = arguments.len();
            if matches!(call.outcome, Outcome::Returned(_) | Outcome::Finished) {
                let texts = arguments.iter().filter_map(Seen::text).join("");
                trials.accepted |= texts.bytes().filter(u8::is_ascii).fold(0, |all, it| all | 1 << it);
            }
            trials.endings.extend(ending(call).map(|it| (met_by(&arguments), it)));
        }
        let by_name =
            methods.iter().map(|(it, trials)| ((it.class, it.name), (*it, trials.arguments))).into_group_map();
        for (method, trials) in &mut methods {
            let others = by_name[&(method.class, method.name)].iter().filter(|(other, _)| other != method);
            trials.overloads = others.map(|(_, arguments)| *arguments).collect();
        }
        Self(methods)
    }

    pub fn overloads(&self, method: Method) -> &[usize] {
        self.0.get(&method).map_or(&[], |it| &it.overloads)
    }

    /// The one sign in a text that no text has which this method has accepted.
    pub fn strange_sign(&self, method: Method, text: &str) -> Option<&'static str> {
        let accepted = self.0.get(&method).map(|it| it.accepted).filter(|it| *it != 0)?;
        let strange = text.bytes().filter(|it| it.is_ascii() && accepted & 1 << it == 0).unique();
        strange.filter_map(|it| words::sign(it.into())).exactly_one().ok()
    }

    /// The conditions that this call meets and that separate its outcome from the others.
    ///
    /// One that never fails to give the outcome still needs a call without it that ends otherwise. Only a null or an
    /// empty value does without, as long as no call without it ends the same way.
    pub fn suspects<'a>(&self, trace: &Trace<'a>, call: &'a Node) -> Vec<Condition> {
        let Some((recorded, own)) = trace.recorded(call).and_then(|it| Some((it, ending(it)?))) else {
            return met_by(trace.arguments(call)).into_iter().filter(|(_, it)| it.is_absence()).collect();
        };
        let others = self.0.get(&recorded.method).into_iter().flat_map(|it| &it.endings).collect_vec();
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

    /// Whether another call has arguments that are odd in just the same way, and returns something else.
    pub fn is_unexplained<'a>(&self, trace: &Trace<'a>, call: &'a Node) -> bool {
        let Some((recorded, own)) = trace.recorded(call).and_then(|it| Some((it, ending(it)?))) else { return false };
        let odd = met_by(trace.arguments(call));
        let mut others = self.0.get(&recorded.method).into_iter().flat_map(|it| &it.endings);
        others.any(|(met, other)| matches!(other, Ending::Gave(_)) && *other != own && *met == odd)
    }

    /// The one condition behind a remarkable result.
    pub fn deciding<'a>(&self, trace: &Trace<'a>, call: &'a Node) -> Option<Condition> {
        let own = trace.value(call).remarkable()?;
        let mut suspects = self.suspects(trace, call);
        // Of several suspects, null gives null and nothing gives nothing.
        if suspects.len() > 1 && own.is_absence() {
            suspects.retain(|(_, it)| *it == own);
        }
        // Among several arguments, or several objects, a few calls can single out any by chance.
        suspects.into_iter().exactly_one().ok().filter(|(index, it)| {
            call.arguments().len() == 1 && call.receiver().is_none()
                || it.is_absence() && (*index == 0 || *it == own || matches!(own, Trait::True | Trait::False))
        })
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
        Trait::True | Trait::False if call.arguments().len() == 1 => property.word(),
        Trait::True | Trait::False => argument_name(call, index) + &property.word(),
        Trait::Zero | Trait::NaN if call.arguments().len() == 1 && call.receiver().is_none() => property.word(),
        Trait::Null | Trait::Zero if super::calls::setting(call).is_some() => property.word(),
        _ => property.word() + &argument_name(call, index),
    }
}

pub fn takes_any_object(call: &Node, index: usize) -> bool {
    call.callee().and_then(|it| it.method).is_some_and(|it| it.parameters.get(index) == Some(&Type::object()))
}

/// The parameter's name with its abbreviations spelled out, unless it is as terse as `s`, `cs` or `o1`.
pub fn told_name(call: &Node, index: usize) -> Option<String> {
    let is_number = call.arguments()[index].ty.unboxed().is_some_and(|it| it.keyword() != "char");
    let name = words::without_prefix(&parameter_name(call, index)?);
    let (start, last) = name.split_at(name.rfind(char::is_uppercase).unwrap_or(0));
    let last = last.to_ascii_lowercase();
    let long = match &*last {
        "n" if is_number && start.is_empty() && call.arguments().len() == 1 => "number",
        "c" if !is_number && start.is_empty() && call.arguments()[index].ty.unboxed().is_some() => "character",
        word => words::spelled_out(word),
    };
    let name = match long {
        _ if long == last => name.clone(),
        _ if start.is_empty() => long.to_owned(),
        _ => start.to_owned() + &capitalised(long),
    };
    // Formulas have terse names for good reason.
    let is_terse = name.len() <= 2 && name != "id" && !(is_number && call.arguments().len() > 1);
    (!is_terse && !name.ends_with(char::is_numeric) && !matches!(&*name, "string" | "obj" | "arg")).then_some(name)
}

pub fn argument_name(call: &Node, index: usize) -> String {
    let (argument, all) = (&call.arguments()[index], call.arguments());
    // A setter's name already says what it takes.
    if super::calls::setting(call).is_some() {
        return "Value".to_owned();
    }
    let has_twin = all.iter().any(|other| !ptr::eq(other, argument) && other.ty == argument.ty);
    capitalised(&told_name(call, index).unwrap_or_else(|| match all.len() {
        1 if argument.ty.element().is_some() => "array".to_owned(),
        1 if argument.ty.is_known()
            && !argument.ty.is_scalar()
            && argument.ty.class_name().is_some()
            && !takes_any_object(call, 0) =>
        {
            words::noun(argument.ty)
        }
        1 => "input".to_owned(),
        _ if index == 0 && matches!(argument.ty.simple_name(), "String" | "CharSequence") => "input".to_owned(),
        _ if has_twin || !argument.ty.is_known() => words::nth("argument", index),
        _ => words::noun(argument.ty),
    }))
}
