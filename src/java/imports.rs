//! Chooses how a file spells each class and constant, and lists the imports that this takes.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use ustr::Ustr;

use super::outline::Import;

#[derive(Clone, Default)]
pub struct Imports {
    package: String,
    /// What each simple name stands for, as a dotted path. An empty path is a name that is not free.
    classes: FxHashMap<String, String>,
    methods: FxHashMap<String, String>,
    /// Simple names of classes in the package, which hide those of `java.lang`.
    neighbours: Arc<FxHashSet<String>>,
    on_demand: Vec<String>,
    spelled: FxHashMap<Ustr, String>,
    added: BTreeSet<(bool, String)>,
    /// The strings that go by a name in the class that is being written.
    pub constants: FxHashMap<Arc<[u16]>, String>,
    /// The letters beyond ASCII that the file holds, and that its encoding thus has.
    pub letters: FxHashSet<char>,
}

impl Imports {
    pub fn new(package: &str, existing: &[Import], neighbours: Arc<FxHashSet<String>>) -> Self {
        let mut imports = Self { package: package.to_owned(), neighbours, ..Self::default() };
        for import in existing {
            match import.path.rsplit_once('.').unwrap_or_default() {
                (from, "*") => imports.on_demand.push(from.to_owned()),
                (_, name) if import.is_static => drop(imports.methods.insert(name.to_owned(), import.path.clone())),
                (_, name) => drop(imports.classes.insert(name.to_owned(), import.path.clone())),
            }
        }
        imports
    }

    /// Keeps new imports away from a name that the file declares.
    pub fn declare(&mut self, name: &str) {
        self.classes.insert(name.to_owned(), String::new());
        self.methods.insert(name.to_owned(), String::new());
    }

    /// Keeps a simple name bound to the class that the file's old code means by it, which may be unknown.
    pub fn bind(&mut self, name: &str, class: Option<Ustr>) {
        self.classes.entry(name.to_owned()).or_insert_with(|| class.map_or_else(String::new, |it| dotted(&it)));
    }

    /// Lets a name without a package stand for the class of that name inside `outer`.
    pub fn nest(&mut self, name: &str, outer: Ustr) {
        let nested = format!("{outer}${name}");
        let spelling = if outer.contains('/') { self.import(&nested) } else { dotted(&nested) };
        self.spelled.insert(name.into(), spelling);
    }

    pub fn is_free(&self, name: &str) -> bool {
        !self.classes.contains_key(name)
    }

    /// Spells a nested class through its outer one, as in `Map.Entry`, unless the file imports it.
    pub fn class(&mut self, vm_name: Ustr) -> &str {
        if !self.spelled.contains_key(&vm_name) {
            let (outer, nested) = vm_name.split_at(vm_name.find('$').unwrap_or(vm_name.len()));
            let own_name = vm_name.rsplit('$').next().unwrap_or_default();
            let is_imported = !nested.is_empty() && self.classes.get(own_name) == Some(&dotted(&vm_name));
            let spelling = if is_imported { own_name.to_owned() } else { self.import(outer) + &dotted(nested) };
            self.spelled.insert(vm_name, spelling);
        }
        &self.spelled[&vm_name]
    }

    /// Imports a class by its own name, even if it is nested.
    pub fn import(&mut self, vm_name: &str) -> String {
        let path = dotted(vm_name);
        let (from, name) = path.rsplit_once('.').unwrap_or(("", &path));
        if let Some(known) = self.classes.get(name) {
            return if *known == path { name.to_owned() } else { path };
        }
        if from == "java.lang" && self.neighbours.contains(name) {
            return path;
        }
        self.classes.insert(name.to_owned(), path.clone());
        if from != self.package && from != "java.lang" {
            self.added.insert((false, path.clone()));
        }
        name.to_owned()
    }

    pub fn static_method(&mut self, owner: Ustr, name: &str) -> String {
        let from = dotted(&owner);
        let path = format!("{from}.{name}");
        match self.methods.get(name) {
            // Nothing can be imported from the default package.
            _ if !owner.contains('/') => return format!("{}.{name}", self.class(owner)),
            Some(known) if *known != path => return format!("{}.{name}", self.class(owner)),
            None if !self.on_demand.contains(&from) => {
                self.methods.insert(name.to_owned(), path.clone());
                self.added.insert((true, path));
            }
            _ => {}
        }
        name.to_owned()
    }

    pub fn all_static_methods(&mut self, owner: Ustr) {
        if owner.contains('/') {
            self.added.insert((true, format!("{}.*", dotted(&owner))));
            self.on_demand.extend([dotted(&owner)]);
        }
    }

    /// The new imports, as whether each is static, and its path.
    pub fn added(&self) -> impl Iterator<Item = (bool, &str)> {
        self.added.iter().map(|(is_static, path)| (*is_static, path.as_str()))
    }
}

fn dotted(vm_name: &str) -> String {
    vm_name.replace(['/', '$'], ".")
}
