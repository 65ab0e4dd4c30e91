//! The situation in which a test makes its call: what it passes, and what has happened to the object before.

use itertools::Itertools;

use super::conditions::{self, Experiment, argument_name};
use super::seen::{Seen, Trait};
use super::trace::Trace;
use super::words::{self, capitalised};
use super::{calls, inputs};
use crate::java::code::Node;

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
    /// It tells overloads apart, and no reader takes it for a cause.
    Overload,
    /// It only serves to tell tests apart.
    Incidental,
}

impl Detail {
    fn new(link: Link, words: impl Into<String>, weight: Weight) -> Self {
        Self { link, words: words.into(), argument: None, weight }
    }

    pub fn says_the_same(&self, other: &Self) -> bool {
        (self.link, &self.words) == (other.link, &other.words)
    }
}

/// The weightiest first.
pub fn all<'a>(trace: &Trace<'a>, experiment: &Experiment, call: &'a Node) -> Vec<Detail> {
    let deciding = experiment.deciding(trace, call).map(|it| conditions::words(call, it));
    let mut details = Vec::new();
    for index in 0..call.arguments().len() {
        for (words, weight) in inputs::describe(trace, call, index) {
            let weight = if Some(&words) == deciding.as_ref() { Weight::Deciding } else { weight };
            let link = if weight == Weight::Deciding || call.arguments().len() == 1 { Link::For } else { Link::With };
            details.push(Detail { link, words, argument: Some(index), weight });
        }
    }
    details.extend(of_object(trace, call));
    details.extend(by_meaning(trace, call));
    if trace.recorded(call).is_some_and(|it| experiment.has_overloads(it.method)) {
        details.extend(of_overload(call));
    }
    let earlier = trace.before(call).iter().rev().filter(|it| calls::is_under_test(it) && !calls::is_constructor(it));
    details.extend(earlier.map(|it| step(it, call, Weight::Incidental)));
    details.sort_by_key(|it| it.weight);
    details.into_iter().unique_by(|it| it.words.clone()).collect()
}

/// What a result says of the input, by the meaning of the method.
fn by_meaning<'a>(trace: &Trace<'a>, call: &'a Node) -> Option<Detail> {
    let (method, count) = (words::split(&calls::word(call)), call.arguments().len());
    let (link, words) = match (&method[..], trace.value(call)) {
        _ if count == 0 => return None,
        ([is, kind], Seen::Flag(holds)) if is == "is" => {
            let kind = match (holds, &**kind) {
                (true, kind) => capitalised(kind),
                (false, "valid") => "Invalid".to_owned(),
                (false, kind) => format!("Non{}", capitalised(kind)),
            };
            (Link::For, kind + &argument_name(call, 0))
        }
        (_, Seen::Real(number)) if number.is_nan() => {
            (Link::For, format!("Invalid{}", if count > 1 { "Arguments" } else { "Input" }))
        }
        _ if trace.finds_nothing(call)
            && method.iter().any(|it| words::is_in("match find search select filter by", it)) =>
        {
            (Link::When, "NothingMatches".to_owned())
        }
        _ => return None,
    };
    Some(Detail { argument: (link == Link::For).then_some(0), ..Detail::new(link, words, Weight::Notable) })
}

fn step(earlier: &Node, call: &Node, weight: Weight) -> Detail {
    let is_same = calls::word(earlier) == calls::word(call);
    Detail::new(
        Link::After,
        if is_same { "EarlierCall".to_owned() } else { capitalised(&calls::word(earlier)) },
        weight,
    )
}

fn of_object<'a>(trace: &Trace<'a>, call: &'a Node) -> Vec<Detail> {
    let Some(object) = call.receiver() else { return Vec::new() };
    let is_step = |it: &&'a Node| calls::is_change(it) || calls::is_advance(it) || trace.leads_to(it, call);
    let history = trace.history(call).into_iter().filter(is_step).filter(|it| !calls::is_getter(it));
    let (makers, steps): (Vec<_>, Vec<_>) = history.partition(|it| it.receiver().is_none());
    let weigh = |name: &str, otherwise| {
        if call.arguments().is_empty() && calls::touches(call, name) { Weight::Deciding } else { otherwise }
    };
    let (mut details, mut set) = (Vec::new(), Vec::new());
    for earlier in steps.iter().filter(|it| !calls::is_factory(it)) {
        let is_last_change =
            calls::is_change(earlier) && trace.last_change(call).is_some_and(|it| std::ptr::eq(it, *earlier));
        let is_notable = is_last_change && calls::setting(earlier).is_none() && trace.is_on(earlier, object);
        let weight = weigh(&calls::word(earlier), if is_notable { Weight::Notable } else { Weight::Ordinary });
        match calls::setting(earlier).filter(|_| calls::word(earlier) != calls::word(call)) {
            // Only the last value that a setter gave still holds.
            Some(property) if set.contains(&property) => {}
            Some(property) => {
                let value = trace.arguments(earlier)[0].remarkable().map_or("Set".to_owned(), Trait::word);
                details.push(Detail::new(Link::When, format!("{property}Is{value}"), weight));
                set.push(property);
            }
            None => details.push(step(earlier, call, weight)),
        }
    }
    for maker in makers.iter().filter(|it| trace.is_on(call, it) || calls::is_factory(it)) {
        for index in 0..maker.arguments().len() {
            let name = argument_name(maker, index);
            let described = inputs::describe(trace, maker, index).into_iter().take(1).filter(|_| !set.contains(&name));
            details.extend(described.map(|(words, weight)| {
                let is_all = maker.arguments().len() == 1 && steps.is_empty() && call.arguments().is_empty();
                let weight = match trace.arguments(maker)[index].remarkable() {
                    Some(property) if is_all && property.is_absence() => Weight::Notable,
                    Some(_) if trace.last_change(call).is_some_and(|it| calls::setting(it).is_none()) => {
                        Weight::Incidental
                    }
                    Some(_) => weigh(&name, weight.max(Weight::Ordinary)),
                    None => Weight::Incidental,
                };
                Detail::new(Link::WhenCreatedWith, words, weight)
            }));
        }
    }
    let (origin, noun) = (trace.origin(object), capitalised(&words::noun(object.ty)));
    let is_new = calls::is_constructor(origin) || calls::is_factory(origin) && origin.args.is_empty();
    let is_blank = matches!(trace.value(call).remarkable(), Some(Trait::Null | Trait::False | Trait::Zero));
    let is_unset = is_blank && details.iter().all(|it| it.weight != Weight::Deciding);
    let is_bare = is_new && origin.arguments().is_empty() && steps.is_empty();
    if calls::is_getter(call)
        && trace.demands_on(call).next().is_some()
        && (is_bare || is_new && is_unset && steps.iter().all(|it| calls::setting(it).is_some()))
    {
        details.push(Detail::new(Link::By, "Default", Weight::Deciding));
    } else if is_new && steps.is_empty() {
        details.push(Detail::new(
            Link::On,
            format!("New{noun}"),
            match () {
                () if is_bare && (trace.finds_nothing(call) || call.arguments().is_empty()) => Weight::Notable,
                () if call.arguments().is_empty() => Weight::Ordinary,
                () => Weight::Incidental,
            },
        ));
    } else if let Some(constant) = inputs::constant_name(origin) {
        details.push(Detail::new(Link::On, constant, Weight::Notable));
    } else if let Some(made) = inputs::made_by(origin, &noun) {
        details.retain(|it| it.words != capitalised(&calls::word(origin)));
        details.push(Detail::new(
            Link::On,
            made,
            if steps.len() < 2 && call.arguments().is_empty() { Weight::Notable } else { Weight::Ordinary },
        ));
    }
    details
}

/// Overloads differ in the types that they take, or in further parameters.
fn of_overload(call: &Node) -> Vec<Detail> {
    let parameters = call.callee().and_then(|it| it.method).map(|it| it.parameters.clone()).unwrap_or_default();
    let mut words = match &parameters[..] {
        [] => vec!["NoArguments".to_owned()],
        [only] => vec![format!("{}Argument", words::type_word(*only))],
        [.., last] => {
            let name = super::conditions::told_name(call, parameters.len() - 1).filter(|_| parameters.len() > 2);
            name.map(|it| format!("Explicit{}", capitalised(&it)))
                .into_iter()
                .chain([words::type_word(*last) + "Argument"])
                .collect()
        }
    };
    words.extend(words::number(parameters.len() as i64).filter(|_| parameters.len() > 1).map(|it| it + "Arguments"));
    words.into_iter().map(|it| Detail::new(Link::With, it, Weight::Overload)).collect()
}

/// A claim with details after it.
pub fn append(claim: &str, details: &[&Detail]) -> String {
    let details = details.iter().sorted_by_key(|it| (it.link, it.weight)).collect_vec();
    let is_input = |it: &Detail| it.argument.is_some();
    let accepts = matches!(claim, "DoesNotThrow" | "CreatesInstance") && details.first().is_some_and(|it| is_input(it));
    let (mut text, mut last) = if accepts { ("Accepts".to_owned(), None) } else { (claim.to_owned(), None) };
    for (index, detail) in details.iter().enumerate() {
        let link = match detail.link {
            // A cause is followed by no second one.
            Link::For if claim.contains("For") => Link::With,
            Link::With if !states_condition(claim) && (claim.contains("With") || detail.words.contains("With")) => {
                Link::For
            }
            link => link,
        };
        let follows_input = accepts && is_input(detail);
        match () {
            () if accepts && index == 0 => {}
            () if follows_input || last == Some(link) => text += "And",
            () => text += &format!("{link:?}"),
        }
        text += &detail.words;
        last = (!follows_input).then_some(link);
    }
    text
}

/// Whether a reader would take a detail after this claim for its cause.
pub fn invites_cause(claim: &str) -> bool {
    let is_modest = ["DoesNotThrow", "CreatesInstance", "ReturnsNonNull", "ReturnsCopy", "ReturnsAnother"]
        .iter()
        .any(|it| claim.starts_with(it));
    let is_silent =
        claim.is_empty() || claim.ends_with("HexString") || claim.ends_with("Unchanged") && claim.starts_with("Leaves");
    !(is_modest || is_silent || states_condition(claim))
}

/// Whether a claim needs no situation, since it has one or holds in any.
pub fn states_condition(claim: &str) -> bool {
    const WORDS: &str = "for when on after from given rejects requires fails reverses includes stores adds unsupported parses collapses";
    words::split(claim).iter().any(|word| words::is_in(WORDS, word))
}
