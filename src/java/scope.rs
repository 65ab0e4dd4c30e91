//! What the names in one file refer to.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};
use ustr::{Ustr, ustr};

use super::classes::Classes;
use super::outline::Outline;
use super::types::Type;

pub struct Scope<'a> {
    pub classes: &'a Classes<'a>,
    outline: &'a Outline,
    /// The VM names of the test sources' own classes. They have no class file yet, so nothing is known of their members.
    sources: &'a FxHashSet<String>,
    known: RefCell<FxHashMap<String, Option<Ustr>>>,
}

impl<'a> Scope<'a> {
    pub fn new(classes: &'a Classes<'a>, outline: &'a Outline, sources: &'a FxHashSet<String>) -> Self {
        Self { classes, outline, sources, known: RefCell::default() }
    }

    /// The class that a dotted name stands for, unless this file declares it.
    pub fn class(&self, dotted: &str) -> Option<Type> {
        let known = self.known.borrow().get(dotted).copied();
        let name = known.unwrap_or_else(|| {
            let (first, rest) = dotted.split_once('.').unwrap_or((dotted, ""));
            let found = match self.simple(first) {
                Some(outer) => outer.and_then(|outer| self.nested(outer, rest)),
                None => self.qualified(dotted),
            };
            *self.known.borrow_mut().entry(dotted.to_owned()).or_insert(found)
        });
        name.map(Type::Class)
    }

    /// The class whose static method a bare name calls, where exactly one import offers it.
    pub fn static_owner(&self, method: &str) -> Option<Type> {
        if self.outline.classes.iter().flat_map(|class| &class.members).any(|member| member.name == method) {
            return None;
        }
        let owners = |member: &str| -> Vec<_> {
            let imports = self.outline.imports.iter().filter(|import| import.is_static);
            let owners = imports.filter_map(|it| self.qualified(it.path.strip_suffix(member)?.strip_suffix('.')?));
            let offers = |owner: &Ustr| {
                let lineage = self.classes.lineage(*owner).unwrap_or_default();
                lineage.iter().flat_map(|class| &class.methods).any(|it| it.is_static && it.name == method)
            };
            owners.filter(offers).collect()
        };
        match [owners(method), owners("*")].concat()[..] {
            [owner, ref others @ ..] if others.iter().all(|other| *other == owner) => Some(Type::Class(owner)),
            _ => None,
        }
    }

    /// The outer option says whether the name is a type at all, and the inner one whether that type is known.
    fn simple(&self, name: &str) -> Option<Option<Ustr>> {
        if self.outline.classes.iter().any(|class| class.name == name) {
            return Some(None);
        }
        let imports = || self.outline.imports.iter().filter_map(|import| Some((import, import.path.rsplit_once('.')?)));
        if let Some((import, _)) = imports().find(|(_, (_, last))| *last == name) {
            return Some(self.qualified(&import.path));
        }
        let neighbour = self.outline.qualify(name).replace('.', "/");
        let on_demand = imports().filter(|(_, (_, last))| *last == "*").map(|(_, (from, _))| from).chain(["java.lang"]);
        let mut imported = on_demand.filter_map(|from| self.qualified(&format!("{from}.{name}")));
        let is_public = |name: &Ustr| self.classes.get(*name).is_some_and(|class| class.is_public);
        self.exists(&neighbour).then(|| ustr(&neighbour)).or_else(|| imported.find(is_public)).map(Some)
    }

    fn qualified(&self, dotted: &str) -> Option<Ustr> {
        let ends = dotted.match_indices('.').map(|(at, _)| at).chain([dotted.len()]).skip(1);
        let (outer, end) =
            ends.map(|end| (dotted[..end].replace('.', "/"), end)).find(|(outer, _)| self.exists(outer))?;
        self.nested(ustr(&outer), dotted[end..].trim_start_matches('.'))
    }

    fn nested(&self, outer: Ustr, path: &str) -> Option<Ustr> {
        let name = if path.is_empty() { outer } else { ustr(&format!("{outer}${}", path.replace('.', "$"))) };
        self.exists(&name).then_some(name)
    }

    pub fn exists(&self, vm_name: &str) -> bool {
        self.sources.contains(vm_name) || self.classes.exists(vm_name)
    }
}
