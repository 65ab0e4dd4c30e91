//! One numbering of probes for all the JVMs of a job.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::record::RecordStore;

/// Probe numbers in rising order.
pub type ProbeSet = Arc<[u32]>;

/// A class of the code under test.
pub struct MeasuredClass {
    pub vm_name: String,
    pub source_file: String,
    pub original: Vec<u8>,
    pub instrumented: Vec<u8>,
    /// The method and line of each probe.
    pub probes: Vec<(Arc<str>, u32)>,
}

impl MeasuredClass {
    /// Its source file as coverage reports name it: `a/b/C.java`.
    pub fn source_path(&self) -> String {
        let package = &self.vm_name[..self.vm_name.rfind('/').map_or(0, |slash| slash + 1)];
        format!("{package}{}", self.source_file)
    }
}

#[derive(Default)]
pub struct ProbeTable {
    /// By the runner's key, each with the number of its first probe.
    classes: IndexMap<String, (u32, MeasuredClass)>,
    probe_count: u32,
    sets: FxHashSet<ProbeSet>,
    /// The classes that ran without probes, each with the reason.
    pub not_instrumented: BTreeMap<String, String>,
    pub(super) records: RecordStore,
}

impl ProbeTable {
    pub fn probe_count(&self) -> usize {
        self.probe_count as usize
    }

    /// Each class with the number of its first probe.
    pub fn classes(&self) -> impl Iterator<Item = &(u32, MeasuredClass)> {
        self.classes.values()
    }

    /// The class, method and line of a probe.
    pub fn locate(&self, probe: u32) -> (&MeasuredClass, &Arc<str>, u32) {
        let (first, class) = &self.classes[self.classes.partition_point(|_, (first, _)| *first <= probe) - 1];
        let (method, line) = &class.probes[(probe - first) as usize];
        (class, method, *line)
    }

    /// As in "line 7 of a.b.C.method".
    pub fn describe(&self, probe: u32) -> String {
        let (class, method, line) = self.locate(probe);
        format!("line {line} of {}.{method}", class.vm_name.replace('/', "."))
    }

    pub fn class(&self, key: &str) -> Option<&(u32, MeasuredClass)> {
        self.classes.get(key)
    }

    pub(super) fn add(&mut self, key: &str, class: MeasuredClass) {
        if !self.classes.contains_key(key) {
            let first = self.probe_count;
            self.probe_count += class.probes.len() as u32;
            self.classes.insert(key.to_owned(), (first, class));
        }
    }

    /// The keys and instrumented bytes of the classes that came after the first `known`.
    pub(super) fn classes_after(&self, known: usize) -> impl ExactSizeIterator<Item = (&str, &[u8])> {
        self.classes[known..].iter().map(|(key, (_, class))| (key.as_str(), class.instrumented.as_slice()))
    }

    /// Equal sets share their memory, across tests and across runs.
    pub(super) fn set_of(&mut self, mut probes: Vec<u32>) -> ProbeSet {
        probes.sort_unstable();
        if let Some(set) = self.sets.get(probes.as_slice()) {
            return Arc::clone(set);
        }
        let set = ProbeSet::from(probes);
        self.sets.insert(Arc::clone(&set));
        set
    }
}
