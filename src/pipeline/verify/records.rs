//! Says how the record of a rewrite differs from that of its original.

use std::sync::Arc;

use itertools::{EitherOrBoth, Itertools};

use crate::model::record::{Call, Check, Demand, Object, Outcome, Record, Source, Value};
use crate::pipeline::rerun::expected::{bind_alike, common_call};

/// The first difference, as a clause about the rewrite. The records are those of a test's rows.
pub fn difference(expected: &[Arc<Record>], actual: &[Arc<Record>]) -> Option<String> {
    if expected.len() != actual.len() {
        return Some("its run could not be recorded".into());
    }
    let mut rows = expected.iter().zip(actual).filter(|(expected, actual)| !Arc::ptr_eq(expected, actual));
    rows.find_map(|(expected, actual)| in_calls(expected, actual).or_else(|| in_checks(expected, actual)))
}

fn in_calls(expected: &Record, actual: &Record) -> Option<String> {
    expected.calls.iter().zip_longest(&actual.calls).find_map(|calls| match calls {
        EitherOrBoth::Left(lost) => Some(format!("it no longer calls {}", shown(lost))),
        EitherOrBoth::Right(added) => expected.is_complete.then(|| format!("it also calls {}", shown(added))),
        EitherOrBoth::Both(before, after) if before == after || common_call(before, after).as_ref() == Some(before) => {
            None
        }
        EitherOrBoth::Both(before, after) => Some(match (shown(before), shown(after)) {
            (old, new) if old != new => format!("it calls {new} instead of {old}"),
            (call, _) if !bind_alike(before, after) => format!("{call} binds to {}", after.method.descriptor),
            (call, _) if before.arguments != after.arguments || before.receiver != after.receiver => {
                format!("{call} gets other objects, or one that another row has used")
            }
            (call, _) => format!("{call} {} instead of {}", outcome(&after.outcome), outcome(&before.outcome)),
        }),
    })
}

fn in_checks(expected: &Record, actual: &Record) -> Option<String> {
    let missing_in = |record: &Record, check: &&Check| record.checks.binary_search(check).is_err();
    if let Some(lost) = expected.checks.iter().find(|check| missing_in(actual, check)) {
        return Some(format!("it no longer checks {}", demanded(lost, actual)));
    }
    let added = actual.checks.iter().find(|check| expected.is_complete && missing_in(expected, check))?;
    Some(format!("it also checks {}", demanded(added, actual)))
}

fn demanded(check: &Check, record: &Record) -> String {
    let call = |index: u32| record.calls.get(index as usize).map_or("a call".into(), |call| shown(call));
    let subject = match check.subject {
        Source::Test => "a constant".to_owned(),
        Source::Result(index) => format!("the result of {}", call(index)),
        Source::Caught(calls) => format!("the exception of {}", call(calls.saturating_sub(1))),
        Source::Input(place) => format!("an input of {}", call(place.call)),
        Source::Derived { call: index, .. } => format!("a value after {}", call(index)),
    };
    match check.demand {
        Demand::Value | Demand::Constant(_) => format!("the value of {subject}"),
        Demand::NotNull => format!("that {subject} is not null"),
        Demand::Items { .. } => format!("the items of {subject}"),
        Demand::Comparison(_) => format!("a comparison with {subject}"),
        Demand::InstanceOf(class) => format!("that {subject} is a {class}"),
        Demand::Thrown { .. } => format!("that {subject} is thrown"),
    }
}

fn shown(call: &Call) -> String {
    let arguments = call.arguments.iter().map(|argument| value(&argument.value)).join(", ");
    match call.method.name.as_str() {
        "<init>" => format!("new {}({arguments})", simple_name(&call.method.class)),
        name => format!("{}.{name}({arguments})", simple_name(&call.method.class)),
    }
}

fn outcome(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Returned(result) => format!("gives {}", value(result)),
        Outcome::Threw(thrown) => format!("throws {}({:?})", thrown.class, thrown.message.as_deref().unwrap_or("")),
        Outcome::Finished | Outcome::Unknown => "gives nothing".into(),
    }
}

fn value(shown: &Value) -> String {
    match shown {
        Value::Null => "null".into(),
        Value::Boolean(flag) => flag.to_string(),
        Value::Byte(number) => format!("(byte) {number}"),
        Value::Short(number) => format!("(short) {number}"),
        Value::Char(number) => format!("(char) {number}"),
        Value::Int(number) => number.to_string(),
        Value::Long(number) => format!("{number}L"),
        Value::Float(bits) => format!("{:?}f", f32::from_bits(*bits)),
        Value::Double(bits) => format!("{:?}", f64::from_bits(*bits)),
        Value::String(text) => format!("{:?}", text.start),
        Value::Class(class) => format!("{}.class", simple_name(class)),
        Value::Enum { name, .. } => name.to_string(),
        Value::Object(object) => match &**object {
            Object { constant: Some(field), .. } => simple_name(field).into(),
            Object { content: Some(content), .. } => format!("[{}]", content.items.iter().map(value).join(", ")),
            Object { class, .. } => simple_name(class).into(),
        },
        Value::Varies => "...".into(),
    }
}

fn simple_name(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}
