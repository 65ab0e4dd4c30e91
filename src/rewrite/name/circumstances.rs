//! The part of a name that says what all rows pass to the call, or to the calls that prepare it.

use itertools::Itertools;

use super::conditions::{self, Rows};
use super::variables::parameter_name;
use super::words::{self, capitalised};
use crate::java::code::Node;
use crate::java::literal::Literal;
use crate::java::types::Type;
use crate::java::value::Value;

/// Something true of one argument.
struct Fact<'a> {
    argument: &'a Node,
    /// `For`, `With` or `When`.
    link: &'static str,
    text: String,
    is_remarkable: bool,
}

/// The words before the outcome and after it, the most telling first. One pair is empty.
///
/// `action` is the call that the outcome belongs to, where that is certain. `exception` is what it must throw.
pub fn all<'a>(
    rows: Rows<'a>,
    action: Option<&'a Node>,
    others: &[&'a Node],
    exception: Option<&str>,
) -> Vec<(String, String)> {
    let arguments = action.map_or(&[][..], Node::arguments);
    let own_names: Vec<_> =
        action.iter().flat_map(|call| (0..arguments.len()).map(|index| argument_name(call, index))).collect();
    let nulls_first = exception == Some("NullPointerException");
    let is_null = |argument: &&Node| rows.values(argument).is_some_and(|values| values.contains(&&Value::Null));
    // `ThrowsFor` names a cause, which is known only if there is one suspect.
    let is_cause = |argument: &'a Node| match exception {
        None => true,
        Some(_) if nulls_first => is_null(&argument) && arguments.iter().filter(is_null).count() == 1,
        Some(_) => arguments.len() == 1,
    };
    let mut facts = Vec::new();
    for call in action.iter().chain(others).unique_by(|it| std::ptr::from_ref(**it)) {
        let is_own = action.is_some_and(|action| std::ptr::eq(*call, action));
        for (index, argument) in call.arguments().iter().enumerate() {
            // Said of another call's parameter of the same name, it would seem to be about this call's.
            if is_own || !own_names.contains(&argument_name(call, index)) {
                let link = if is_own && is_cause(argument) { "For" } else { "With" };
                facts.extend(facts_of(rows, call, index, link));
            }
        }
    }
    facts.sort_by_key(|fact| (!fact.is_remarkable, fact.is_remarkable && nulls_first != fact.text.starts_with("Null")));
    let one = |fact: &Fact<'_>| format!("{}{}", fact.link, fact.text);
    let two = |[a, b]: [&Fact<'_>; 2]| {
        (!std::ptr::eq(a.argument, b.argument))
            .then(|| one(a) + if a.link == b.link { "And" } else { b.link } + &b.text)
    };
    let types = arguments.iter().map(|argument| argument_types(rows, argument)).dedup().join("And");
    let link = if arguments.iter().all(is_cause) { "For" } else { "With" };
    let overload = Some(format!("{link}{types}")).filter(|_| !types.is_empty());
    let type_arguments = action.and_then(Node::callee).map_or(&[][..], |callee| callee.owner.arguments());
    let generic = Some(format!("Over{}", type_arguments.iter().map(|it| type_word(*it)).join("And")))
        .filter(|_| !type_arguments.is_empty());
    let mut names: Vec<_> = facts.iter().map(one).chain(generic).chain(overload).collect();
    names.insert(usize::from(facts.first().is_some_and(|fact| fact.is_remarkable)), String::new());
    names.extend(facts.iter().take(6).array_combinations().filter_map(two));
    let mut names: Vec<_> = names.into_iter().map(|after| (String::new(), after)).collect();
    names.splice(1..1, large_number(rows, arguments).map(|before| (before, String::new())));
    names
}

/// A sole argument that is too large to spell, as in `nextPrimeOf2225`.
fn large_number<'a>(rows: Rows<'a>, arguments: &'a [Node]) -> Option<String> {
    let [argument] = arguments else { return None };
    let values = rows.values(argument).filter(|values| conditions::exact(values).is_none())?;
    let number =
        values.iter().all_equal_value().ok()?.literal().filter(|it| !matches!(it, Literal::Char(_)))?.integer()?;
    Some(format!("Of{}{}", if number < 0 { "Minus" } else { "" }, number.unsigned_abs())).filter(|it| it.len() < 12)
}

fn argument_name(call: &Node, index: usize) -> String {
    let name = parameter_name(call, index).unwrap_or_else(|| words::noun(call.arguments()[index].ty));
    // In a test's name, `o1` would look like a counter.
    capitalised(&if name.ends_with(char::is_numeric) { words::nth("argument", index) } else { name })
}

fn facts_of<'a>(rows: Rows<'a>, call: &'a Node, index: usize, link: &'static str) -> Vec<Fact<'a>> {
    let argument = &call.arguments()[index];
    let Some(values) = rows.values(argument).filter(|values| !values.is_empty()) else { return Vec::new() };
    let name = argument_name(call, index);
    let is_sole = call.arguments().len() == 1 && link == "For";
    // `SOfLengthTwo` cannot be read.
    let noun = if (name.len() < 3 || name == "Object") && is_sole {
        capitalised(&words::noun(values[0].ty()))
    } else {
        name.clone()
    };
    let remarkable = conditions::remarkable(&values);
    let property = remarkable.or_else(|| conditions::ordinary(&values));
    let exact = conditions::exact(&values).filter(|exact| Some(&**exact) != remarkable).map(|exact| match values[0] {
        Value::Enum(..) => (link, exact),
        _ if is_sole && argument.ty != Type::BOOLEAN => (link, exact),
        _ => ("When", format!("{name}Is{exact}")),
    });
    let length = || Some((link, format!("{noun}OfLength{}", conditions::length(&values)?)));
    let general = property.map(|property| (link, format!("{property}{name}"), remarkable.is_some()));
    let specific = exact.or_else(length).map(|(link, text)| (link, text, false));
    specific
        .into_iter()
        .chain(general)
        .map(|(link, text, is_remarkable)| Fact { argument, link, text, is_remarkable })
        .collect()
}

/// The class of the values where all share one, or else the static type.
fn argument_types<'a>(rows: Rows<'a>, argument: &'a Node) -> String {
    let shared = rows.values(argument).and_then(|values| values.iter().map(|value| value.ty()).all_equal_value().ok());
    let ty = shared.filter(|ty| *ty != Type::Null).unwrap_or(rows.origin(argument).ty);
    let ty = if ty == Type::Unknown { argument.ty } else { ty };
    if shared == Some(Type::Null) { format!("Null{}", type_word(ty)) } else { type_word(ty) }
}

pub fn type_word(ty: Type) -> String {
    match ty {
        Type::Array(element) => type_word(*element) + "Array",
        _ => {
            ty.arguments().iter().filter(|it| it.is_reference()).map(|it| type_word(*it)).join("")
                + &capitalised(ty.simple_name())
        }
    }
}
