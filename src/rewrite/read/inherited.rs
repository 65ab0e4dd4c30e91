//! What the classes of a file get from their supertypes and their fixtures, which a rewrite must respect.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::File;
use crate::java::code::{CallKind, Node, Op};
use crate::rewrite::frameworks::assertion;

/// Code that uses one of these may order tests, or make values, by their names.
const READERS_OF_NAMES: [&str; 6] =
    ["TestMethodOrder", "TestInfo", "TestName", "getMethodName", "getTestMethod", "getDisplayName"];

const ASSERTIONS: [&str; 7] = ["Equals", "ArrayEquals", "True", "False", "Null", "NotNull", "Throws"];

#[derive(Default)]
pub struct Inherited {
    pub methods: FxHashSet<String>,
    pub reads_test_names: bool,
    /// One of `methods` has the name of an assertion.
    has_assertions: bool,
}

impl Inherited {
    /// One for each file. A supertype goes by its simple name, so every class of that name counts.
    pub fn of_all(files: &[Arc<File>]) -> Vec<Self> {
        let mut declared = FxHashMap::<&str, Vec<_>>::default();
        for (file, class) in files.iter().flat_map(|file| file.outline.classes.iter().map(move |it| (&**file, it))) {
            declared.entry(&class.name).or_default().push((file, class));
        }
        let of = |file: &Arc<File>| {
            let (mut inherited, mut seen) = (Self::default(), FxHashSet::default());
            inherited.add(file);
            let mut pending: Vec<_> = file.outline.classes.iter().flat_map(|class| &class.supertypes).collect();
            while let Some(name) = pending.pop().and_then(|name| name.rsplit('.').next()) {
                for (holder, class) in declared.get(name).filter(|_| seen.insert(name)).into_iter().flatten() {
                    inherited.add(holder);
                    inherited.methods.extend(class.members.iter().map(|member| member.name.clone()));
                    pending.extend(&class.supertypes);
                }
            }
            inherited.has_assertions = inherited.methods.iter().any(|name| is_assertion(name));
            inherited
        };
        files.iter().map(of).collect()
    }

    fn add(&mut self, file: &File) {
        self.methods.extend(file.inherited.iter().map(ToString::to_string));
        let mentions = |name: &&str| file.mentions.classes.contains(*name) || file.mentions.methods.contains(*name);
        self.reads_test_names |= READERS_OF_NAMES.iter().any(mentions);
    }

    /// Whether an inherited method could take a call that is printed by its bare name.
    pub fn captures(&self, code: &Node) -> bool {
        let is_captured = |node: &Node| match &node.op {
            Op::Check(_) | Op::Throws(_) => self.has_assertions,
            Op::Call(callee) => {
                (callee.kind == CallKind::Imported || assertion(node).is_some())
                    && self.methods.contains(callee.name.as_str())
            }
            _ => false,
        };
        !self.methods.is_empty() && code.any(&is_captured)
    }
}

fn is_assertion(name: &str) -> bool {
    name == "fail" || name.strip_prefix("assert").is_some_and(|kind| ASSERTIONS.contains(&kind))
}
