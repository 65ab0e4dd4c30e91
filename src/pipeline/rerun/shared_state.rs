//! Static fields that tests change, and the tests that must therefore keep their order.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use cafebabe::attributes::AttributeData;
use cafebabe::bytecode::Opcode;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use ustr::Ustr;

use super::Runs;
use super::classify::Findings;
use super::expected::Expected;
use crate::execute::executor::{Executor, Run};
use crate::jvm::{MeasuredClass, ProbeSet};
use crate::model::TestId;
use crate::model::record::Call;
use crate::report::{Cause, Reason};
use crate::rewrite::{Restriction, Test};

/// By a name such as `a/b/C.field`.
#[derive(Clone, Default)]
pub struct SharedState(BTreeMap<Ustr, Field>);

#[derive(Clone, Default)]
struct Field {
    /// Those that were seen to change it, or that ran a method which may.
    writers: BTreeSet<TestId>,
    /// The writers, and those that ran a method which reads it.
    users: BTreeSet<TestId>,
    /// No probe shows that, so nothing else would find its writers.
    is_used_by_test_code: bool,
    /// Some test did more than give it its first object.
    is_changed_again: bool,
    /// Like a cache, a counter or a pool: no method is there to ask what it holds.
    is_internal: bool,
}

/// A method that names a field.
struct Access {
    /// The binary name of its class, and its own.
    method: (Ustr, Ustr),
    probes: Vec<u32>,
    stores: bool,
    changes_a_collection: bool,
    may_return_it: bool,
}

/// How the methods that change a collection begin.
const MUTATORS: [&str; 9] = ["add", "clear", "compute", "offer", "poll", "pop", "push", "put", "remove"];

impl SharedState {
    pub fn of(executor: &Executor<'_>, runs: &Runs<'_>) -> Self {
        let (mut fields, reference) = (BTreeMap::<Ustr, Field>::new(), runs[0].1);
        for (id, executions) in runs.iter().flat_map(|(_, run)| &run.tests) {
            let seen = executions.iter().flat_map(|it| &it.statics.writes).map(|write| (write.field, !write.was_null));
            let calls = executions.iter().flat_map(|it| &it.records).flat_map(|record| &record.calls);
            let stored = calls.filter_map(|call| stored_field(call));
            for (name, is_again) in seen.chain(stored.clone().map(|name| (name, true))) {
                let field = fields.entry(name).or_default();
                field.writers.insert(id.clone());
                field.is_changed_again |= is_again;
            }
            let read = executions.iter().flat_map(|it| &it.statics.reads).copied();
            for name in read.chain(stored) {
                fields.entry(name).and_modify(|field| field.is_used_by_test_code = true);
            }
        }
        if fields.is_empty() {
            return Self::default();
        }
        let called = called_methods(reference);
        // Tests that were generated for a library do not test the libraries that it uses, such as a logger.
        if executor.jvm.own_code().is_empty() {
            let package = |class: Ustr| class[..class.rfind('.').map_or(0, |dot| dot + 1)].replace('.', "/");
            let own = reference.tests.keys().map(|id| &*id.class).dedup().map(Ustr::from);
            let packages: BTreeSet<String> = called.iter().map(|(class, _)| *class).chain(own).map(package).collect();
            fields.retain(|name, _| packages.iter().any(|package| name.starts_with(package)));
        }
        let (table, mut accesses) = (executor.probes.lock().unwrap(), BTreeMap::<Ustr, Vec<Access>>::new());
        for (first, class) in table.classes() {
            find_accesses(class, *first, &fields, &mut accesses);
        }
        for (name, field) in &mut fields {
            let accesses = accesses.remove(name).unwrap_or_default();
            let is_of_a_pool = |it: &Access| {
                it.changes_a_collection && !it.stores && !it.may_return_it && !called.contains(&it.method)
            };
            field.is_internal = match &accesses[..] {
                [] => false,
                [only] => !only.may_return_it || !field.is_changed_again,
                several => several.iter().all(is_of_a_pool),
            };
            // Any method may change the objects that it gets from the field.
            let changes_objects = accesses.iter().all(|access| !access.stores || access.may_return_it);
            let probes = |wanted: &dyn Fn(&Access) -> bool| -> HashSet<u32> {
                accesses.iter().filter(|it| wanted(it)).flat_map(|access| access.probes.iter().copied()).collect()
            };
            field.users = field.writers.iter().cloned().chain(tests_that_hit(reference, &probes(&|_| true))).collect();
            if !field.is_used_by_test_code && is_set_up_by_first_test(*name, runs) {
                field.writers.clear();
            }
            field.writers.extend(tests_that_hit(reference, &probes(&|access| access.stores || changes_objects)));
        }
        for (id, executions) in &reference.tests {
            for name in executions.iter().flat_map(|execution| &execution.statics.reads) {
                fields.entry(*name).and_modify(|field| _ = field.users.insert(id.clone()));
            }
        }
        Self(fields)
    }

    /// The tests that pass with other calls or values in another order.
    /// Only two runs in the same order can tell that from chance.
    pub fn disturbed<'r>(runs: &Runs<'r>) -> Vec<&'r TestId> {
        let mut in_one_order = Expected::of(runs[0].1);
        runs.iter().filter(|(plan, _)| *plan == 0).for_each(|(_, run)| in_one_order.learn(run));
        let mut in_any_order = in_one_order.clone();
        runs.iter().for_each(|(_, run)| in_any_order.learn(run));
        runs[0].1.tests.keys().filter(|id| in_any_order.expects_less(&in_one_order, id)).collect()
    }

    /// Keeps in order all that use a field which these tests use. Returns whether that restricted any test further.
    pub fn hold_around(&self, disturbed: &[&TestId], tests: &[Test], findings: &mut Findings) -> bool {
        let mut any = false;
        for (name, field) in &self.0 {
            // The search for what a test depends on is more exact where the field may be a mere cache.
            let counts = |id: &&&TestId| !field.is_internal || !findings.victims.contains(**id);
            if let Some(id) = disturbed.iter().filter(counts).find(|id| field.users.contains(id)) {
                any |= hold(&field.users, &format!("it shares {} with {id}", shown(*name)), tests, findings);
            }
        }
        any
    }

    /// For a JVM in which the build also runs tests that cu2pt has not seen.
    pub fn hold_writers(&self, tests: &[Test], findings: &mut Findings) {
        for (name, field) in self.0.iter().filter(|(_, field)| !field.is_internal) {
            let why = format!("it may change {}, which the build's other tests may read", shown(*name));
            hold(&field.writers, &why, tests, findings);
        }
    }
}

/// Whether one test changed the field in each order, but not the same one. So a class's initialiser fills a table.
fn is_set_up_by_first_test(field: Ustr, runs: &Runs<'_>) -> bool {
    let writers = runs.iter().map(|(_, run)| {
        let writes =
            |id: &&TestId| run.executions(id).iter().flat_map(|it| &it.statics.writes).any(|it| it.field == field);
        run.tests.keys().filter(writes).at_most_one().ok()
    });
    writers.collect::<Option<Vec<_>>>().is_some_and(|writers| !writers.into_iter().flatten().all_equal())
}

fn hold(ids: &BTreeSet<TestId>, why: &str, tests: &[Test], findings: &mut Findings) -> bool {
    tests.iter().filter(|test| ids.contains(&test.id)).fold(false, |any, test| {
        findings.restrict(&test.id, Restriction::InPlace, Cause::new(Reason::OrderDependent, why)) | any
    })
}

fn shown(field: Ustr) -> &'static str {
    field.as_str().rsplit('/').next().unwrap_or_default()
}

/// A static field into which test code itself stores.
fn stored_field(call: &Call) -> Option<Ustr> {
    let name = call.method.name.strip_suffix('=').filter(|_| call.receiver.is_none())?;
    Some(format!("{}.{name}", call.method.class.replace('.', "/")).into())
}

/// The classes and names of the methods that test code calls, apart from those of arrays.
fn called_methods(run: &Run) -> HashSet<(Ustr, Ustr)> {
    let calls = run.tests.values().flatten().flat_map(|it| &it.records).flat_map(|record| &record.calls);
    calls.map(|call| (call.method.class, call.method.name)).filter(|(class, _)| !class.starts_with('[')).collect()
}

fn is_mutator(opcode: &Opcode<'_>) -> bool {
    let (Opcode::Invokevirtual(method) | Opcode::Invokeinterface(method, _)) = opcode else { return false };
    method.class_name.starts_with("java/util/") && MUTATORS.iter().any(|it| method.name_and_type.name.starts_with(it))
}

fn tests_that_hit(run: &Run, probes: &HashSet<u32>) -> Vec<TestId> {
    // Thousands of tests share a few sets.
    let mut known = FxHashMap::default();
    let mut hits =
        |set: &ProbeSet| *known.entry(set.as_ptr()).or_insert_with(|| set.iter().any(|probe| probes.contains(probe)));
    let tests = run.tests.iter().filter(|(_, executions)| executions.iter().any(|it| hits(&it.probes)));
    tests.map(|(id, _)| id.clone()).collect()
}

/// `first` is the number of the class's first probe.
fn find_accesses(
    class: &MeasuredClass,
    first: u32,
    fields: &BTreeMap<Ustr, Field>,
    accesses: &mut BTreeMap<Ustr, Vec<Access>>,
) {
    let Ok(file) = cafebabe::parse_class(&class.original) else { return };
    for method in file.methods.iter().filter(|method| method.name != "<clinit>") {
        let code = method.attributes.iter().find_map(|attribute| match &attribute.data {
            AttributeData::Code(code) => code.bytecode.as_ref(),
            _ => None,
        });
        let named = code.iter().flat_map(|code| &code.opcodes).filter_map(|(_, opcode)| {
            let (Opcode::Getstatic(field) | Opcode::Putstatic(field)) = opcode else { return None };
            let name = Ustr::from_existing(&format!("{}.{}", field.class_name, field.name_and_type.name))?;
            let descriptor = &field.name_and_type.descriptor;
            let may_return_it = descriptor.len() > 1 && method.descriptor.return_type.to_string() == **descriptor;
            fields.contains_key(&name).then_some((name, (matches!(opcode, Opcode::Putstatic(_)), may_return_it)))
        });
        for (name, uses) in named.into_group_map() {
            let probes = (first..).zip(&class.probes).filter(|(_, (holder, _))| **holder == *method.name);
            accesses.entry(name).or_default().push(Access {
                method: (class.vm_name.replace('/', ".").into(), (*method.name).into()),
                probes: probes.map(|(probe, _)| probe).collect(),
                stores: uses.iter().any(|(stores, _)| *stores),
                changes_a_collection: code.iter().flat_map(|code| &code.opcodes).any(|(_, it)| is_mutator(it)),
                may_return_it: uses[0].1,
            });
        }
    }
}
