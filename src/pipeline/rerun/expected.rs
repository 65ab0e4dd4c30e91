//! The record that each original has in every run, and so the record that its rewrite must have.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::execute::executor::Run;
use crate::jvm::{Execution, Verdict};
use crate::model::TestId;
use crate::model::record::{Call, Content, Method, Object, Operand, Outcome, Record, Thrown, Value};
use crate::rewrite::Test;

/// For each test that passed, a record for each of its rows.
#[derive(Clone)]
pub struct Expected(FxHashMap<TestId, Vec<Arc<Record>>>);

impl Expected {
    pub fn of(reference: &Run) -> Self {
        Self(reference.tests.iter().filter_map(|(id, all)| Some((id.clone(), records_of(all)?))).collect())
    }

    /// Takes in one more run of the originals. What differs in it is no longer expected of that test.
    pub fn learn(&mut self, run: &Run) {
        for (id, executions) in &run.tests {
            let (Some(expected), Some(records)) = (self.0.get_mut(id), records_of(executions)) else { continue };
            for (expected, record) in expected.iter_mut().zip(records).filter(|(it, record)| !Arc::ptr_eq(it, record)) {
                let common = common_record(expected, &record);
                if common != **expected {
                    *expected = Arc::new(common);
                }
            }
        }
    }

    /// None if the test did not pass, or did too much to record.
    pub fn get(&self, id: &TestId) -> Option<&[Arc<Record>]> {
        self.0.get(id).map(Vec::as_slice)
    }

    /// Whether something of this test varies here that does not in `earlier`, from which this has learnt on.
    pub fn expects_less(&self, earlier: &Self, id: &TestId) -> bool {
        let mut rows = self.get(id).into_iter().flatten().zip(earlier.get(id).into_iter().flatten());
        rows.any(|(now, before)| !Arc::ptr_eq(now, before) && facts(now) < facts(before))
    }

    pub fn of_tests(&self, tests: &[Test]) -> HashMap<TestId, Arc<Record>> {
        tests.iter().filter_map(|test| Some((test.id.clone(), Arc::clone(self.get(&test.id)?.first()?)))).collect()
    }
}

/// In the order of the rows. None unless each has passed and has a record.
pub fn records_of(executions: &[Execution]) -> Option<Vec<Arc<Record>>> {
    let is_whole = executions.iter().all(|it| it.verdict == Verdict::Passed && !it.records.is_empty());
    let rows = executions.iter().sorted_by_key(|execution| execution.row);
    is_whole.then(|| rows.flat_map(|execution| execution.records.iter().cloned()).collect())
}

/// How much a record says. Which test happens to use an object first does not count.
fn facts(record: &Record) -> usize {
    fn in_value(value: &Value) -> usize {
        match value {
            Value::Varies => 0,
            Value::Object(object) => {
                1 + object.content.as_ref().map_or(0, |it| 1 + it.items.iter().map(in_value).sum::<usize>())
            }
            _ => 1,
        }
    }
    let in_call = |call: &Arc<Call>| {
        let in_outcome = match &call.outcome {
            Outcome::Returned(value) => in_value(value),
            Outcome::Threw(thrown) => usize::from(thrown.message.is_some()) + usize::from(thrown.site.is_some()),
            Outcome::Finished | Outcome::Unknown => 0,
        };
        1 + in_outcome + call.receiver.iter().chain(&call.arguments).map(|it| in_value(&it.value)).sum::<usize>()
    };
    usize::from(record.is_complete) + record.checks.len() + record.calls.iter().map(in_call).sum::<usize>()
}

fn common_record(expected: &Record, other: &Record) -> Record {
    let common = |(expected, other): (&Arc<Call>, &Arc<Call>)| match Arc::ptr_eq(expected, other) {
        true => Some(Arc::clone(expected)),
        false => common_call(expected, other).map(Arc::new),
    };
    let calls = expected.calls.iter().zip(&other.calls).map_while(common).collect_vec();
    let checks: Arc<[_]> =
        expected.checks.iter().filter(|it| other.checks.binary_search(it).is_ok()).copied().collect();
    let is_whole = |record: &Record| record.calls.len() == calls.len() && record.checks.len() == checks.len();
    Record { is_complete: expected.is_complete && is_whole(expected) && is_whole(other), calls, checks }
}

/// What two runs of one call have in common, or none if they are not the same call.
/// It equals `expected` exactly if `other` meets all that is expected.
pub fn common_call(expected: &Call, other: &Call) -> Option<Call> {
    if !bind_alike(expected, other) || expected.arguments.len() != other.arguments.len() {
        return None;
    }
    let operand = |(expected, other): (&Operand, &Operand)| {
        let value = common_value(&expected.value, &other.value);
        (expected.source == other.source).then_some(Operand { value, source: expected.source })
    };
    let outcome = match (&expected.outcome, &other.outcome) {
        (Outcome::Returned(expected), Outcome::Returned(other)) => Outcome::Returned(common_value(expected, other)),
        (Outcome::Threw(expected), Outcome::Threw(other)) if expected.class == other.class => {
            let message = expected.message.clone().filter(|_| expected.message == other.message);
            let site = expected.site.filter(|_| expected.site == other.site);
            Outcome::Threw(Arc::new(Thrown { class: expected.class, message, site }))
        }
        (expected, other) => (expected == other).then(|| expected.clone())?,
    };
    let receiver = match expected.receiver.as_ref().zip(other.receiver.as_ref()) {
        Some(receivers) => Some(operand(receivers)?),
        None => None,
    };
    let arguments = expected.arguments.iter().zip(&other.arguments).map(operand).collect::<Option<_>>()?;
    Some(Call { method: expected.method, receiver, arguments, outcome })
}

/// A receiver's own class chooses among methods of one name and the same parameters, whatever its declared type.
pub fn bind_alike(first: &Call, second: &Call) -> bool {
    let signature = |method: Method| (method.name, method.descriptor.as_str().split(')').next());
    match (&first.receiver, &second.receiver) {
        (Some(_), Some(_)) => signature(first.method) == signature(second.method),
        (None, None) => first.method == second.method,
        _ => false,
    }
}

fn common_value(expected: &Value, other: &Value) -> Value {
    match (expected, other) {
        (Value::Object(expected), Value::Object(other)) => {
            common_object(expected, other).map_or(Value::Varies, |object| Value::Object(Arc::new(object)))
        }
        _ if expected == other => expected.clone(),
        _ => Value::Varies,
    }
}

fn common_object(expected: &Object, other: &Object) -> Option<Object> {
    let names_differ = expected.constant.zip(other.constant).is_some_and(|(ours, theirs)| ours != theirs);
    if expected.class != other.class || expected.identity != other.identity || names_differ {
        return None;
    }
    let content = expected.content.as_ref().zip(other.content.as_ref()).filter(|(it, other)| it.digest == other.digest);
    let content = content.map(|(expected, other)| Content {
        items: expected.items.iter().zip(&other.items).map(|(it, other)| common_value(it, other)).collect(),
        ..*expected
    });
    Some(Object { is_reused: expected.is_reused || other.is_reused, content, ..*expected })
}
