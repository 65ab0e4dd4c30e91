//! Why a call throws, from the exception's type and message and from the suite's other calls.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::conditions::{self, Condition, Experiment, argument_name};
use super::inputs;
use super::message::{self, Complaint};
use super::seen::{Seen, Trait};
use super::trace::Trace;
use super::words::{self, capitalised};
use crate::java::code::Node;
use crate::model::record::Thrown;

/// From Java 14 on, the JVM says what was null.
static NULL_THING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"^Cannot .* because (the return value of )?"(.*)" is null$"#).expect("valid"));

pub struct Cause {
    /// What follows the method in a name, the most telling first.
    pub claims: Vec<String>,
    /// Equal for calls that throw for one reason.
    pub key: String,
}

/// `exception` is a simple name, and `noted` the message for where the record has none.
pub fn cause<'a>(
    trace: &Trace<'a>,
    experiment: &Experiment,
    call: &'a Node,
    exception: &str,
    noted: Option<&str>,
) -> Cause {
    let thrown = trace.thrown(call);
    let text = thrown.and_then(|it| it.message.as_deref()).or(noted).unwrap_or_default();
    // An object that was made from a null may fail whatever it gets.
    let maker = call.receiver().map(|it| trace.origin(it)).filter(|it| super::calls::is_constructor(it));
    let is_broken =
        exception != "NullPointerException" && maker.is_some_and(|it| trace.arguments(it).contains(&Seen::Null));
    let suspects = if is_broken { Vec::new() } else { experiment.suspects(trace, call) };
    let (stated, mut claims) =
        if exception == "NullPointerException" && (text.is_empty() || text.starts_with("Cannot ")) {
            (None, null_claims(trace, call, text, &suspects))
        } else {
            let inputs = trace.calls.iter().flat_map(|call| trace.arguments(call)).collect_vec();
            let inputs = inputs.iter().filter_map(|it| if let Seen::Text(text) = it { Some(&**text) } else { None });
            let complaint = complaint(exception, text, &inputs.collect_vec(), &super::calls::word(call));
            let suspects = thrown.map_or(&[][..], |_| &suspects);
            let mut claims = out_of_range(trace, call, exception, text);
            claims.extend(self::claims(trace, call, complaint.as_ref(), suspects));
            claims.extend(invalid_input(call, exception));
            (complaint, claims)
        };
    // What is odd about an argument says more than that it is invalid.
    let sharper = |(index, value): (usize, &Seen)| {
        let (claim, name) = (claims.first()?, argument_name(call, index));
        let fault =
            claim.strip_prefix("Rejects")?.strip_suffix(&name).filter(|it| words::is_in("Invalid Missing", it))?;
        match (value.remarkable(), value) {
            (Some(odd @ (Trait::Null | Trait::Empty | Trait::Blank)), _) => {
                Some(format!("Rejects{}{name}", odd.word()))
            }
            (_, Seen::Text(text)) if fault == "Invalid" => {
                Some(format!("Rejects{name}Containing{}", experiment.strange_sign(trace.recorded(call)?.method, text)?))
            }
            _ => None,
        }
    };
    let sharper = trace.arguments(call).iter().enumerate().find_map(sharper);
    claims.splice(..0, sharper);
    if call.arguments().iter().any(|it| trace.origin(it).ty.simple_name() == exception) {
        claims = vec![format!("RethrowsGiven{exception}")];
    } else if exception == "UnsupportedOperationException" {
        // It is the method that is refused, whatever it gets.
        claims = vec!["IsUnsupported".to_owned()];
    }
    claims.push(format!("Throws{}", capitalised(exception)));
    claims.push("Throws".to_owned());
    let reason = stated.map_or_else(|| format!("{:?}", thrown.and_then(|it: &Thrown| it.site)), |it| format!("{it:?}"));
    Cause { claims, key: format!("{exception} {reason}") }
}

/// For a call that the test's own text does not show, since a helper makes it.
pub fn claims_without_call(method: &str, exception: &str, message: Option<&str>) -> Vec<String> {
    let stated = match complaint(exception, message.unwrap_or_default(), &[], method) {
        Some(Complaint::Fault { faults, thing }) if !thing.is_empty() => {
            Some(format!("Rejects{}{thing}", faults.join("Or")))
        }
        Some(Complaint::Statement(claim) | Complaint::Comparison(claim)) => Some(claim),
        _ => None,
    };
    stated.into_iter().chain([format!("Throws{exception}")]).collect()
}

fn complaint(exception: &str, text: &str, inputs: &[&str], method: &str) -> Option<Complaint> {
    by_type(exception, text).or_else(|| message::read(text, inputs, method)).or_else(|| message::of_type(exception))
}

/// An exception that is about a position or a size points to the one number that cannot be one.
fn out_of_range<'a>(trace: &Trace<'a>, call: &'a Node, exception: &str, text: &str) -> Vec<String> {
    let is_position = exception.ends_with("IndexOutOfBoundsException");
    let is_wrong = |words: &String| words.starts_with("Negative") || is_position && words.ends_with("BeyondLength");
    let numbers = trace.arguments(call).iter().enumerate();
    let numbers =
        numbers.filter_map(|(index, it)| if let Seen::Whole(it) = it { Some((index, it)) } else { None }).collect_vec();
    // Of many numbers any may be out of range, unless the message repeats one.
    let suspects =
        numbers.iter().filter(|(_, it)| numbers.len() < 3 || text.split([' ', ',']).contains(&*it.to_string()));
    let described = suspects.map(|(index, _)| *index).flat_map(|index| inputs::describe(trace, call, index));
    let wrong = described.map(|(words, _)| words).filter(is_wrong).exactly_one().ok();
    let wrong = wrong.filter(|_| is_position || exception == "NegativeArraySizeException");
    let arguments = trace.arguments(call);
    let only = arguments.iter().positions(|it| matches!(it, Seen::Whole(_))).exactly_one().ok();
    let only = only.filter(|it| is_position && (wrong.is_some() || inputs::is_position(&argument_name(call, *it))));
    wrong
        .into_iter()
        .chain(only.map(|it| format!("OutOfRange{}", argument_name(call, it))))
        .map(|it| format!("Rejects{it}"))
        .collect()
}

/// Such a type says that the input is at fault, though not how.
fn invalid_input(call: &Node, exception: &str) -> Option<String> {
    let is_parser = ["pars", "create", "read", "decode"].iter().any(|it| super::calls::word(call).starts_with(it));
    ["IllegalArgument", "Syntax", "Format"]
        .into_iter()
        .chain(is_parser.then_some("Pars"))
        .find(|it| exception.contains(it))?;
    (call.arguments().len() == 1).then(|| format!("RejectsInvalid{}", argument_name(call, 0)))
}

/// The JDK words these messages differently from release to release.
fn by_type(exception: &str, text: &str) -> Option<Complaint> {
    let (fault, thing) = match exception {
        "ClassCastException" => return Some(Complaint::WrongType),
        "NoSuchElementException" => return Some(Complaint::Statement("ThrowsWhenNoElementIsLeft".to_owned())),
        "NumberFormatException" if text.starts_with("For input") => ("NonNumeric", "Text"),
        "NegativeArraySizeException" => return Some(Complaint::Comparison("ThrowsNegativeArraySize".to_owned())),
        "ArrayIndexOutOfBoundsException" | "StringIndexOutOfBoundsException" => {
            return Some(Complaint::Comparison("ThrowsIndexOutOfBounds".to_owned()));
        }
        _ => return None,
    };
    Some(Complaint::Fault { faults: vec![fault.to_owned()], thing: thing.to_owned() })
}

fn claims<'a>(trace: &Trace<'a>, call: &'a Node, complaint: Option<&Complaint>, suspects: &[Condition]) -> Vec<String> {
    // Among many arguments, a few calls can single out a flag by chance.
    let is_likely = |(_, it): &&Condition| {
        call.arguments().len() < 3 || !matches!(it, Trait::True | Trait::False | Trait::Character(_))
    };
    let separating = suspects
        .iter()
        .exactly_one()
        .ok()
        .filter(is_likely)
        .map(|it| format!("Rejects{}", conditions::words(call, *it)));
    let arguments = trace.arguments(call);
    // A call without arguments rejects nothing: it is the object's state that is wrong.
    let verb = if arguments.is_empty() { "ThrowsFor" } else { "Rejects" };
    match complaint {
        Some(Complaint::Fault { faults, thing }) => {
            let met = conditions::met_by(arguments).into_iter().filter(|(_, it)| faults.contains(&it.word()));
            let is_meant = |(index, _): &Condition| thing.is_empty() || argument_name(call, *index) == *thing;
            let met = met.collect_vec();
            let meant = met.iter().copied().filter(is_meant).exactly_one().ok();
            let fault = met.iter().map(|(_, it)| it.word()).all_equal_value().unwrap_or_else(|_| faults.join("Or"));
            let thing = if thing.is_empty() { "Argument" } else { thing };
            // "Invalid text" says less than the values of several arguments do.
            let is_empty_talk = arguments.len() > 1 && fault == "Invalid" && words::is_in("Text Argument", thing);
            let stated = [fault, faults.join("Or")].map(|fault| format!("{verb}{fault}{thing}"));
            meant
                .map(|it| format!("Rejects{}", conditions::words(call, it)))
                .into_iter()
                .chain(stated)
                .filter(|_| !is_empty_talk)
                .collect()
        }
        Some(Complaint::WrongType) => {
            let open =
                (0..arguments.len()).filter(|index| conditions::takes_any_object(call, *index)).exactly_one().ok();
            let ty = open.map(|index| trace.origin(&call.arguments()[index]).printed_type());
            let ty = ty.filter(|it| it.is_scalar()).map(|it| it.primitive().map_or(it, |it| it.boxed()));
            let named = ty.map(|ty| format!("Rejects{}Argument", words::type_word(ty)));
            named.into_iter().chain(open.map(|_| "RejectsArgumentOfWrongType".to_owned())).collect()
        }
        Some(Complaint::Statement(claim)) => vec![claim.clone()],
        Some(Complaint::Comparison(claim)) => separating.into_iter().chain([claim.clone()]).collect(),
        None => separating.into_iter().collect(),
    }
}

fn null_claims<'a>(trace: &Trace<'a>, call: &'a Node, text: &str, suspects: &[Condition]) -> Vec<String> {
    let is_null = |(_, it): &Condition| *it == Trait::Null;
    let nulls = conditions::met_by(trace.arguments(call)).into_iter().filter(is_null).collect_vec();
    let blame = |it: &Condition| format!("ThrowsForNull{}", argument_name(call, it.0));
    let stated = NULL_THING.captures(text).map(|groups| (groups.get(1).is_some(), groups[2].to_owned()));
    let is_named = |(index, _): &&Condition| {
        stated.as_ref().is_some_and(|(_, name)| super::variables::parameter_name(call, *index).as_ref() == Some(name))
    };
    if let Some(named) = nulls.iter().find(is_named) {
        return vec![blame(named)];
    }
    // `this.index`, or `a.b.Rule.getDigester()`.
    let field = stated.as_ref().and_then(|(is_call, name)| match is_call {
        true => words::after(name.strip_suffix("()")?.rsplit('.').next()?, "get"),
        false => name.strip_prefix("this."),
    });
    // A constructor has no state yet but what its arguments give it.
    let is_new = super::calls::is_constructor(call);
    let field = field.filter(|name| !is_new && name.bytes().all(|it| it.is_ascii_alphabetic()));
    let mut suspects = suspects.iter().copied().filter(is_null).collect_vec();
    if suspects.is_empty() && nulls.len() == 1 && call.receiver().is_none() {
        suspects = nulls;
    }
    // What the constructor was given may have a better name than a field such as `in`.
    let maker = call.receiver().map(|it| trace.origin(it)).filter(|it| super::calls::is_constructor(it));
    let null = |maker: &'a Node| trace.arguments(maker).iter().positions(|it| *it == Seen::Null).exactly_one().ok();
    let given = maker.filter(|_| trace.last_change(call).is_none()).and_then(|it| Some(argument_name(it, null(it)?)));
    match (field, &suspects[..]) {
        (Some(field), _) if let Some(given) = given.filter(|_| field.len() < 4) => {
            vec![format!("ThrowsWhenCreatedWithNull{given}")]
        }
        (Some(field), _) => vec![format!("ThrowsWhen{}IsNull", capitalised(field))],
        _ if matches!(stated, Some((true, _))) => Vec::new(),
        (_, [only]) => vec![blame(only)],
        (_, [first, second]) => {
            vec![format!("{}And{}", blame(first), argument_name(call, second.0)), "ThrowsForNullArguments".to_owned()]
        }
        (_, [_, _, ..]) => vec!["ThrowsForNullArguments".to_owned()],
        _ => Vec::new(),
    }
}
