//! Which tests may end as skipped. Inside Jupiter's `assertAll` a broken assumption would be a failure.

use rustc_hash::{FxHashMap, FxHashSet};
use ustr::{Ustr, ustr};

use super::{File, Suite};
use crate::java::classes::Classes;
use crate::java::code::{CallKind, Callee};
use crate::rewrite::frameworks::JUPITER;

/// The ends of the names of the classes with which code skips a test.
const SKIPPERS: [&str; 4] = ["/Assume", "Assumptions", "/TestAbortedException", "/AssumptionViolatedException"];
/// These skip a test only through a method whose name says so.
const KNOWN: [&str; 5] = ["java/", "org/junit/", "org/assertj/", "org/hamcrest/", "org/mockito/"];
/// A library's helper may leave the assumption to another class.
const DEPTH: usize = 2;

pub fn mark(suite: &mut Suite, classes: &Classes<'_>) {
    let assumes = |file: &File| file.mentions.methods.iter().any(|name| name.starts_with("assum") || name == "abort");
    let assuming: Vec<_> = suite.files.iter().map(|file| assumes(file)).collect();
    let files = suite.files.iter().zip(&assuming).filter(|(_, assumes)| **assumes);
    let suspects: FxHashSet<_> = files.flat_map(|(file, _)| members(file)).collect();
    let mut known = FxHashMap::default();
    for test in 0..suite.cases.len() {
        let (case, file) = (&suite.cases[test], suite.tests()[test].file);
        let Some(body) = case.body.as_ref().filter(|_| case.framework == JUPITER && !case.is_tidied()) else {
            continue;
        };
        let mut is_suspect = |callee: &Callee| {
            suspects.contains(&callee.name)
                || callee.kind == CallKind::Member && members(&suite.files[file]).all(|name| name != callee.name)
                || callee.owner.class_name().is_some_and(|class| skips(class, DEPTH, classes, &mut known))
        };
        let mut may_assume = assuming[file];
        body.code.visit(&mut |node| may_assume = may_assume || node.callee().is_some_and(&mut is_suspect));
        suite.cases[test].may_assume = may_assume;
    }
}

fn members(file: &File) -> impl Iterator<Item = Ustr> {
    file.outline.classes.iter().flat_map(|class| &class.members).map(|member| ustr(&member.name))
}

fn skips(class: Ustr, depth: usize, classes: &Classes<'_>, known: &mut FxHashMap<(Ustr, usize), bool>) -> bool {
    if depth == 0 || KNOWN.iter().any(|package| class.starts_with(package)) {
        return SKIPPERS.iter().any(|end| class.ends_with(end));
    }
    known.get(&(class, depth)).copied().unwrap_or_else(|| {
        let answer = classes.named_by(class).into_iter().any(|other| skips(other, depth - 1, classes, known));
        *known.entry((class, depth)).or_insert(answer)
    })
}
