//! Which tests may end as skipped. Inside Jupiter's `assertAll` a broken assumption would be a failure.

use rustc_hash::{FxHashMap, FxHashSet};
use ustr::{Ustr, ustr};

use super::case::Case;
use super::{File, Suite};
use crate::java::classes::Classes;
use crate::java::code::{CallKind, Callee};
use crate::java::outline::Class;
use crate::rewrite::frameworks::JUPITER;

/// The ends of the names of the classes with which code skips a test.
const SKIPPERS: [&str; 4] = ["/Assume", "Assumptions", "/TestAbortedException", "/AssumptionViolatedException"];
/// These skip a test only through a method whose name says so.
const KNOWN: [&str; 5] = ["java/", "org/junit/", "org/assertj/", "org/hamcrest/", "org/mockito/"];
/// A library's helper may leave the assumption to another class.
const DEPTH: usize = 2;

pub fn mark(suite: &mut Suite, classes: &Classes<'_>) {
    let is_concerned = |case: &Case| case.framework == JUPITER && !case.is_tidied();
    if !suite.cases.iter().any(is_concerned) {
        return;
    }
    let mut known = FxHashMap::default();
    let assuming = assuming_files(suite, &mut |class| skips(class, DEPTH, classes, &mut known));
    let files = suite.files.iter().zip(&assuming).filter(|(_, assumes)| **assumes);
    let suspects: FxHashSet<_> = files.flat_map(|(file, _)| members(file)).collect();
    for test in 0..suite.cases.len() {
        let (case, file) = (&suite.cases[test], suite.tests()[test].file);
        let Some(body) = case.body.as_ref().filter(|_| is_concerned(case)) else {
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

/// For each file, whether it makes assumptions, or names a class that does, however indirectly among the tests.
fn assuming_files(suite: &Suite, skips: &mut dyn FnMut(Ustr) -> bool) -> Vec<bool> {
    let assumes = |file: &File, skips: &mut dyn FnMut(Ustr) -> bool| {
        file.mentions.methods.iter().any(|name| name.starts_with("assum") || name == "abort")
            || file.mentions.classes.iter().any(|name| SKIPPERS.iter().any(|end| format!("/{name}").ends_with(end)))
            || named_classes(file).any(skips)
    };
    let mut assuming: Vec<_> = suite.files.iter().map(|file| assumes(file, skips)).collect();
    let mut pending: Vec<_> = (0..assuming.len()).filter(|&file| assuming[file]).collect();
    while let Some(file) = pending.pop() {
        for (other, user) in suite.files.iter().enumerate() {
            let is_named = |class: &Class| user.mentions.classes.contains(&class.name);
            if !assuming[other] && suite.files[file].outline.classes.iter().any(is_named) {
                assuming[other] = true;
                pending.push(other);
            }
        }
    }
    assuming
}

/// The VM names that the file's imports and simple names may stand for.
fn named_classes(file: &File) -> impl Iterator<Item = Ustr> {
    let imports = file.outline.imports.iter().map(|import| match import.path.rsplit_once('.') {
        Some((class, _)) if import.is_static => class,
        _ => &import.path,
    });
    let packages = imports.clone().filter_map(|path| path.strip_suffix(".*")).chain([&*file.outline.package]);
    let members =
        packages.flat_map(|package| file.mentions.classes.iter().map(move |name| format!("{package}.{name}")));
    imports.map(String::from).chain(members).map(|name| ustr(&name.trim_start_matches('.').replace('.', "/")))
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
