//! What a test covers and shows, as the numbered goals of a reduction.

use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use ustr::{Ustr, ustr};

use crate::execute::executor::Run;
use crate::jvm::{Execution, ProbeSet, ProbeTable};
use crate::model::record::{Call, Method, Outcome, Value};
use crate::pipeline::rerun::stability::{Stability, probes_of};
use crate::reduce::Goal;

pub struct Goals {
    /// The classes that have probes. What the JDK or a library of assertions returns and throws is no goal.
    under_test: FxHashSet<Ustr>,
    /// A method, and what it threw if it did not return.
    outcomes: IndexSet<(Method, Option<Ustr>)>,
    known: FxHashMap<(ProbeSet, Vec<u32>), Arc<[Goal]>>,
}

impl Goals {
    pub fn new(table: &ProbeTable) -> Self {
        let under_test = table.classes().map(|(_, class)| ustr(&class.vm_name.replace('/', "."))).collect();
        Self { under_test, outcomes: IndexSet::new(), known: FxHashMap::default() }
    }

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
            _ if !runs_code_in(&self.under_test, call) => None,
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
    run.tests.values().flatten().flat_map(calls).filter_map(receiver).collect::<FxHashSet<_>>().into_iter()
}

fn calls(execution: &Execution) -> impl Iterator<Item = &Call> {
    execution.records.iter().flat_map(|record| &record.calls).map(Arc::as_ref)
}

/// A store, a method reference, a call on null and a final method of `Object` run none.
fn runs_code_in(classes: &FxHashSet<Ustr>, call: &Call) -> bool {
    let Method { class, name, .. } = call.method;
    (classes.contains(&class) || receiver(call).is_some_and(|class| classes.contains(&class)))
        && !name.contains(['=', ':'])
        && !["getClass", "notify", "notifyAll", "wait"].contains(&name.as_str())
        && call.receiver.as_ref().is_none_or(|receiver| receiver.value != Value::Null)
}

fn receiver(call: &Call) -> Option<Ustr> {
    match &call.receiver.as_ref()?.value {
        Value::Object(object) => Some(object.class),
        Value::Enum { class, .. } => Some(*class),
        _ => None,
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
