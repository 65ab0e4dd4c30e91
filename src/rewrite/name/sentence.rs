//! Says what a method does, from the names in its call, for tests whose results have nothing else in common.

use itertools::Itertools;
use ustr::Ustr;

use super::calls;
use super::conditions::told_name;
use super::seen::Seen;
use super::trace::Trace;
use super::words::{self, is_in, split};
use crate::java::code::Node;
use crate::java::types::Type;

const VERBS: &str = "abbreviate add allocate annotate append apply build calculate capitalize check chomp choose classify \
    clean combine compare compress compute concatenate consume convert copy count create decode decompress decrypt \
    deserialize detect determine divide draw encode encrypt escape evaluate execute expand extract fill filter find flatten \
    format generate hash insert interpolate invert join list locate map match measure merge move multiply negate normalize \
    pad parse pick pop print process read recite reduce remove render repeat replace resolve reverse rotate round scale \
    score search select serialize shift simulate sing solve sort split strip subtract sum swap transcribe transform translate \
    transpose trim truncate unescape validate verify wrap write";
/// Alone, these have the matter of their class as their object.
const MAKING_VERBS: &str = "build calculate compute create draw find generate print recite render sing";
/// These need a word that says what they measure.
const MEASURES: &str = "count date day distance length number product score size sum total";
/// Such a word says nothing of what a variable holds.
const VAGUE: &str =
    "input string text value candidate data other that object source result output test actual expected";

/// The words of a call, in lower case and apart by spaces.
pub struct Phrase {
    method: String,
    /// What the class is about: `isbn` for `IsbnVerifier`. Empty for a class of utilities.
    matter: String,
    /// What the method takes, or else what its object was made from. Each is empty where its name does not tell.
    inputs: Vec<String>,
    /// The object is all that the method works on.
    is_of_object: bool,
    /// The object is only the means by which the method works on its arguments, as a `TextStyle` is.
    is_tool: bool,
    /// It joins two objects of its class, as in `a.add(b)`.
    is_operator: bool,
    is_void: bool,
    result: Seen,
    /// What the test's author calls the result: `product` for `expectedProduct`.
    result_name: Option<String>,
}

impl Phrase {
    /// `locals` are the names that the test gave them.
    pub fn of<'a>(trace: &Trace<'a>, call: &'a Node, locals: &[Option<Ustr>]) -> Option<Self> {
        let owner = call.callee().filter(|_| calls::is_under_test(call) && !calls::is_constructor(call))?.owner;
        // The source does not show what a generic method gives.
        let recorded = || trace.recorded(call)?.method.class.as_str().rsplit(['.', '$']).next();
        let class = split(owner.class_name().map(|_| owner.simple_name()).or_else(recorded)?);
        let matter = match class.split_last()? {
            (last, _) if is_in("util utils utilities helper helpers tools", last) && call.receiver().is_none() => &[],
            (last, []) if is_in("solution impl main app", last.trim_end_matches(char::is_numeric)) => &[],
            (last, before @ [_, ..]) if is_agent(last) => before,
            _ => &class[..],
        };
        let maker = call.receiver().map(|it| trace.origin(it)).filter(|it| it.receiver().is_none());
        let taker = [call].into_iter().chain(maker).find(|it| it.callee().is_some() && !it.arguments().is_empty());
        let input = |taker: &Node, index: usize| {
            let local = taker.arguments()[index].local().and_then(|it| *locals.get(it)?);
            let names = [local.map(|it| it.to_string()), told_name(taker, index)];
            let name = names.into_iter().flatten().map(|it| thing(&it)).find(|it| !it.is_empty()).unwrap_or_default();
            match taker.arguments()[index].ty.element().filter(|it| it.is_scalar()) {
                Some(element) if name == "array" => format!("{} array", element.simple_name().to_lowercase()),
                _ => name,
            }
        };
        // A flag is a setting, and not what the method works on.
        let inputs = |taker: &'a Node| {
            let data = trace.arguments(taker).iter().positions(|it| !matches!(it, Seen::Flag(_)));
            data.map(|index| input(taker, index)).collect_vec()
        };
        let named_results =
            locals.iter().flatten().filter_map(|it| words::after(it, "expected").or(words::after(it, "actual")));
        Some(Self {
            method: split(&calls::word(call)).join(" "),
            matter: matter.join(" "),
            inputs: taker.into_iter().flat_map(inputs).collect(),
            is_of_object: call.receiver().is_some() && call.arguments().is_empty(),
            is_tool: call.receiver().is_some()
                && !call.arguments().is_empty()
                && matter.len() == class.len()
                && matter.len() > 1,
            is_operator: call.receiver().is_some()
                && matches!(call.arguments(), [it] if it.ty.erased() == owner.erased()),
            is_void: call.ty == Type::Void,
            result: trace.value(call),
            result_name: named_results.map(thing).find(|it| !it.is_empty()),
        })
    }

    /// Whether the method's name has a verb and an object, as `stripLeadingHyphens` does.
    pub fn says_what_happens(&self) -> bool {
        let is_circular = |rest| self.inputs.iter().any(|it| is_said(it, rest));
        self.method
            .split_once(' ')
            .is_some_and(|(verb, rest)| (verb == "to" || is_in(VERBS, verb)) && !is_circular(rest))
    }

    /// As in `detects whether year is leap year`. `topic` is what the names of people's tests share, and
    /// `known_input` what is true of all the first arguments.
    pub fn sentence(&self, topic: &str, known_input: Option<&str>) -> Vec<String> {
        let (method, matter) = (&*self.method, &*self.matter);
        let (verb, rest) = method.split_once(' ').unwrap_or((method, ""));
        let input = match &self.inputs[..] {
            _ if let Some(known) = known_input => Some(split(known).join(" ")),
            // Letters name the parts of something that the class may know.
            [first, second]
                if first.len() == 1 && second.len() == 1 && matter.len() > 1 && !is_said(matter, method) =>
            {
                None
            }
            [first, second] if first.len() > 1 && second.len() > 1 && !is_said(second, method) => {
                Some(pair(verb, rest, first, second))
            }
            [first, second] if first.len() == 1 && second.len() > 1 => Some(second.clone()),
            // The tests' names may say more of it: `small limit`.
            [only]
                if topic.split_once(' ').is_some_and(|(kind, noun)| {
                    noun == only && !is_in(VERBS, kind) && !is_in(VAGUE, kind) && !is_said(kind, method)
                }) =>
            {
                Some(topic.to_owned())
            }
            [first] | [first, _] if first.len() > 1 => Some(first.clone()),
            _ => None,
        };
        // An `SgfParsing` parses SGF.
        let object = matter.rsplit_once(' ').filter(|(_, last)| is_said(last.trim_end_matches("ing"), verb));
        let object = object.map_or(matter, |(before, _)| before).to_owned();
        let object = Some(object).filter(|it| !it.is_empty() && !is_said(it, method));
        // Several arguments are only the parts of an object.
        let is_whole = self.is_of_object
            && (self.inputs.len() > 1 && !input.as_ref().is_some_and(|it| it.starts_with("two")) || input.is_none());
        let input = if is_whole { object.clone().or(input) } else { input };
        let object = object.filter(|it| !input.as_ref().is_some_and(|input| is_said(it, input)));
        let thing = input.as_deref().unwrap_or("input");
        let does = third_person(verb);
        let sentence = match (verb, rest, &object) {
            _ if matches!(self.result, Seen::Flag(_)) => self.question(verb, rest, thing),
            _ if method == "to string" => {
                format!("to string describes {}", if self.is_of_object { matter } else { thing })
            }
            // However a search or a sort is called, it does the same.
            _ if let Some(found) = self.finding() => found,
            (_, _, _) if method.ends_with(" sort") => format!("sorts {thing} with {method}"),
            _ if rest.starts_with("of ") => self.about_noun(topic, input.as_deref(), object.as_deref()),
            _ if self.is_operator && is_in(VERBS, verb) && !rest.contains(' ') => {
                format!("{does} two {}", words::plural(matter))
            }
            ("to" | "as", _, _) if !rest.is_empty() => format!("converts {thing} to {rest}"),
            ("convert" | "compute", "", _) if matter.contains(" to ") => format!("converts {matter}"),
            _ if !is_in(VERBS, verb) && verb != "get" && rest.starts_with("to ") => {
                format!("converts {method}")
            }
            ("with", _, _) => format!("returns {thing} {method}"),
            _ if self.is_void && !is_in(VERBS, verb) => format!("applies {method} to {thing}"),
            _ if !is_in(VERBS, verb) => self.about_noun(topic, input.as_deref(), object.as_deref()),
            ("translate" | "convert", "", Some(object)) => format!("{does} {thing} to {object}"),
            ("sort", "", Some(_)) => format!("sorts {thing} with {matter}"),
            ("encode" | "decode" | "encrypt" | "decrypt" | "hash", "", Some(object)) => {
                format!("{does} {thing} with {object}")
            }
            (_, "", Some(object)) if is_in(MAKING_VERBS, verb) => {
                format!("{does} {}", about(object, "from", input.as_deref()))
            }
            ("select" | "choose" | "pick", "", _) => format!("{does} element from {thing}"),
            ("pop" | "remove" | "read", "", Some(object)) => format!("{does} {thing} from {object}"),
            (_, "", Some(object)) if input.is_none() && !self.is_tool => format!("{does} {object}"),
            (_, "", _) => format!(
                "{does} {thing}{}",
                self.result_name
                    .as_ref()
                    .filter(|it| !is_said(it, thing))
                    .map(|it| format!(" to {it}"))
                    .unwrap_or_default()
            ),
            _ if rest.starts_with("to ") && is_in(MAKING_VERBS, verb) && !matter.is_empty() => {
                format!("{does} {}", about(matter, "for", input.as_deref()))
            }
            _ if rest.starts_with("to ") && is_said(thing, rest) => format!("{does} to {thing}"),
            _ if rest.starts_with("to ") || rest.starts_with("from ") => format!("{does} {thing} {rest}"),
            _ if rest.split(' ').all(|word| is_said(word, thing)) => format!("{does} {thing}"),
            (_, "first" | "last" | "next" | "all", _) => {
                format!("{does} {rest} {} of {thing}", self.result_name.as_deref().unwrap_or("match"))
            }
            _ => format!("{does} {}", about(rest, "for", input.as_deref())),
        };
        sentence.split_whitespace().map(str::to_owned).collect()
    }

    fn finding(&self) -> Option<String> {
        let is_sought = |it: &&String| is_in("target key pattern needle element item", it);
        let is_search =
            self.method.split(' ').any(|it| it == "search") || self.method == "find" && self.matter.contains("search");
        let sought = self.inputs.iter().find(is_sought).map_or("value", |it| it);
        let place = self.inputs.iter().find(|it| it.len() > 1 && !is_sought(it) && !is_said(it, "search"));
        let what = if matches!(self.result, Seen::Whole(_)) { "index" } else { "position" };
        let is_position = matches!(self.result, Seen::Whole(_) | Seen::Items(2, _));
        (is_search && is_position)
            .then(|| format!("finds {}", about(&format!("{what} of {sought}"), "in", place.map(|it| &**it))))
    }

    /// For a method that is named for its result.
    fn about_noun(&self, topic: &str, input: Option<&str>, object: Option<&str>) -> String {
        let own = self.method.strip_prefix("get ").unwrap_or(&self.method);
        let noun = match &self.result_name {
            _ if is_said(topic, own)
                && !is_in(VERBS, topic.split(' ').next().unwrap_or_default())
                && topic.len() > own.len()
                && !input.is_some_and(|it| is_said(topic, it)) =>
            {
                topic
            }
            Some(name) if !self.method.starts_with("get ") && !is_said(name, own) => name,
            // A class may spell out what its method only hints at, as `HeronsFormula` does for `herons`.
            _ if self.matter.len() > own.len()
                && own.split(' ').all(|it| is_said(it, &self.matter))
                && !self.is_of_object =>
            {
                &self.matter
            }
            // `WordCount.phrase` counts the words of a phrase.
            _ if let Some(object) =
                object.filter(|it| it.rsplit_once(' ').is_some_and(|(_, last)| is_in(MEASURES, last)))
                && !self.method.contains(' ') =>
            {
                object
            }
            _ if is_in("get of apply value call run", own) => object.unwrap_or(own),
            _ => own,
        };
        // One word says little without its class, as `score` does without `scrabble`.
        let owner = object.filter(|it| !it.contains(' ') && !is_said(it, noun));
        let noun = match owner {
            Some(owner) if is_in(MEASURES, noun) => format!("{owner} {noun}"),
            Some(owner) if is_in("nth next previous max min", noun) => format!("{noun} {owner}"),
            _ => noun.to_owned(),
        };
        // `verse` of `verse` would say nothing.
        let input = input.filter(|it| !it.split(' ').all(|word| noun.contains(word)));
        let verb =
            if self.result.number().is_some() || matches!(self.result, Seen::Real(_)) { "computes" } else { "returns" };
        let link = if self.is_of_object { "of" } else { "for" };
        let is_bare = input.is_none() && !noun.contains(' ') && verb == "returns";
        format!("{verb} {}{}", if is_bare { "expected " } else { "" }, about(&noun, link, input))
    }

    fn question(&self, verb: &str, rest: &str, thing: &str) -> String {
        let (method, matter) = (&self.method, &self.matter);
        let both = || if self.is_operator { words::plural(matter) } else { "inputs".to_owned() };
        // An `IsbnVerifier` says whether an ISBN is valid.
        let subject = if thing == "input" && rest == "valid" && !matter.is_empty() { matter } else { thing };
        match (verb, rest.split_once(' ')) {
            ("equals", _) => format!("detects whether {} are equal", both()),
            ("are" | "can", Some((noun, rest))) if noun.ends_with('s') => {
                format!("detects whether {noun} {verb} {rest}")
            }
            ("are", _) => format!("detects whether {} {method}", both()),
            ("is", _) if rest.ends_with('s') && self.inputs.len() == 2 => {
                format!("detects whether {} are {rest}", both())
            }
            ("contains", _) if rest.is_empty() => format!("detects whether {matter} contains {thing}"),
            _ if is_in("to of with in", rest.rsplit(' ').next().unwrap_or_default()) && !matter.is_empty() => {
                format!("detects whether {matter} {method} {thing}")
            }
            ("is", _) if thing.contains(" and ") => format!("detects {rest} for {thing}"),
            _ if is_in("is has can", verb) || verb.ends_with('s') => format!("detects whether {subject} {method}"),
            _ if is_in(VERBS, verb) => {
                format!("{} {}", third_person(verb), if rest.is_empty() { matter } else { rest })
            }
            _ if rest.is_empty() && !is_said(matter, method) => format!("decides whether to {method} {thing}"),
            _ => format!("detects {method}"),
        }
    }
}

/// `left strand` and `right strand` are `two strands`.
fn pair(verb: &str, rest: &str, first: &str, second: &str) -> String {
    match (first.rsplit(' ').next(), second.rsplit(' ').next()) {
        (Some(a), Some(b)) if a == b => format!("two {}", words::plural(a)),
        _ if !rest.is_empty() || !is_in(VERBS, verb) || is_in("add compare merge join concatenate", verb) => {
            format!("{first} and {second}")
        }
        _ => format!("{first} {} {second}", if is_in("search check", verb) { "for" } else { "by" }),
    }
}

/// A result and what it is of.
fn about(result: &str, link: &str, input: Option<&str>) -> String {
    match input {
        _ if is_in("of for from to in at", result.rsplit(' ').next().unwrap_or_default()) => {
            format!("{result} {}", input.unwrap_or("input"))
        }
        Some(input) if !input.split(' ').all(|word| result.contains(word)) => {
            format!("{result} {} {input}", if result.contains(&format!(" {link} ")) { "in" } else { link })
        }
        _ => result.to_owned(),
    }
}

/// The words of a variable's name that tell what it holds. In `numberToCheck` only the first does.
fn thing(name: &str) -> String {
    let words = split(name).into_iter().take_while(|word| word != "to").collect_vec();
    let is_made_up = name.ends_with(char::is_numeric) || name.contains("__");
    let words = words.iter().map(|it| words::spelled_out(it));
    words.skip_while(|word| is_in(VAGUE, word)).filter(|_| !is_made_up).join(" ")
}

/// Whether the texts have a word in common.
fn is_said(text: &str, other: &str) -> bool {
    text.split(' ').any(|word| other.split(' ').any(|it| words::are_akin(word, it)))
}

/// As in `verifier` and `calculator`.
fn is_agent(word: &str) -> bool {
    let has_ending = word.len() > 5 && (word.ends_with("er") || word.ends_with("or"));
    has_ending && !is_in("number vector cipher buffer letter character integer", word) || is_in("service helper", word)
}

fn third_person(verb: &str) -> String {
    match verb.strip_suffix('y') {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "sh", "ch"].iter().any(|it| verb.ends_with(it)) => format!("{verb}es"),
        None => format!("{verb}s"),
    }
}
