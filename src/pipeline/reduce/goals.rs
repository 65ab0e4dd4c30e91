//! What a test covers and shows, as the numbered goals of a reduction.

use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use ustr::Ustr;

use crate::execute::executor::Run;
use crate::jvm::{Execution, ProbeSet};
use crate::model::record::{Call, Method, Outcome, Value};
use crate::pipeline::rerun::stability::{Stability, probes_of};
use crate::reduce::Goal;

#[derive(Default)]
pub struct Goals {
    /// A method, and what it threw if it did not return.
    outcomes: IndexSet<(Method, Option<Ustr>)>,
    known: FxHashMap<(ProbeSet, Vec<u32>), Arc<[Goal]>>,
}

impl Goals {
    /// A probe that moves from test to test is no goal of any one. The check of the reduced suite looks after those.
    pub fn of(&mut self, executions: &[Execution], stability: &Stability) -> Arc<[Goal]> {
        let key = (probes_of(executions), self.outcomes_of(executions));
        let list = |(probes, outcomes): &(ProbeSet, Vec<u32>)| {
            let probes = probes.iter().copied().filter(|&probe| stability.is_stable(probe)).map(Goal::Probe);
            probes.chain(outcomes.iter().copied().map(Goal::Outcome)).collect()
        };
        Arc::clone(self.known.entry(key).or_insert_with_key(list))
    }

    /// In rising order.
    pub fn outcomes_of(&mut self, executions: &[Execution]) -> Vec<u32> {
        let kind = |call: &Call| match &call.outcome {
            _ if is_of_the_jdk(call) => None,
            Outcome::Finished | Outcome::Returned(_) => Some((call.method, None)),
            Outcome::Threw(thrown) => Some((call.method, Some(thrown.class))),
            Outcome::Unknown => None,
        };
        let kinds = executions.iter().flat_map(calls).filter_map(kind);
        kinds.map(|kind| self.outcomes.insert_full(kind).0 as u32).sorted_unstable().dedup().collect()
    }

    /// As in `Shop.price(int) throws IllegalArgumentException`.
    pub fn describe(&self, outcome: u32) -> String {
        let (Method { class, name, descriptor }, thrown) = &self.outcomes[outcome as usize];
        let parameters = parameters(descriptor).join(", ");
        let end = thrown.map_or("returns".to_owned(), |thrown| format!("throws {}", simple(&thrown)));
        match name.as_str() {
            "<init>" => format!("new {}({parameters}) {end}", simple(class)),
            _ => format!("{}.{name}({parameters}) {end}", simple(class)),
        }
    }
}

/// The binary names of the classes whose objects the tests call.
pub fn receivers(run: &Run) -> impl Iterator<Item = Ustr> {
    let class = |call: &Call| match &call.receiver.as_ref()?.value {
        Value::Object(object) => Some(object.class),
        Value::Enum { class, .. } => Some(*class),
        _ => None,
    };
    run.tests.values().flatten().flat_map(calls).filter_map(class).collect::<FxHashSet<_>>().into_iter()
}

fn calls(execution: &Execution) -> impl Iterator<Item = &Call> {
    execution.records.iter().flat_map(|record| &record.calls).map(Arc::as_ref)
}

/// What the JDK does with its own objects says nothing about the code under test. Nor does a store or `getClass`.
fn is_of_the_jdk(call: &Call) -> bool {
    let is_jdk = |class: &str| ["java.", "javax.", "jdk.", "sun.", "["].iter().any(|start| class.starts_with(start));
    let is_final_in_object = ["getClass", "notify", "notifyAll", "wait"].contains(&call.method.name.as_str());
    match call.receiver.as_ref().map(|receiver| &receiver.value) {
        _ if is_final_in_object || call.method.name.contains(['=', ':']) => true,
        Some(Value::Null) => true,
        Some(Value::Object(object)) => is_jdk(&object.class),
        _ => is_jdk(&call.method.class),
    }
}

fn simple(class: &str) -> &str {
    class.rsplit(['.', '/', '$']).next().unwrap_or(class)
}

/// The simple names of the types in a method's descriptor.
fn parameters(descriptor: &str) -> Vec<String> {
    const PRIMITIVES: [(char, &str); 8] = [
        ('Z', "boolean"),
        ('B', "byte"),
        ('C', "char"),
        ('S', "short"),
        ('I', "int"),
        ('J', "long"),
        ('F', "float"),
        ('D', "double"),
    ];
    let (mut rest, mut types) = (descriptor.trim_start_matches('('), Vec::new());
    loop {
        let element = rest.trim_start_matches('[');
        let primitive = PRIMITIVES.iter().find_map(|(code, name)| Some((*name, element.strip_prefix(*code)?)));
        let Some((name, after)) = primitive.or_else(|| element.strip_prefix('L')?.split_once(';')) else {
            return types;
        };
        types.push(format!("{}{}", simple(name), "[]".repeat(rest.len() - element.len())));
        rest = after;
    }
}
