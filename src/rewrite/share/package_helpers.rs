//! What several of a generator's classes in one package need is written once, in a class of its own.

use std::collections::BTreeMap;
use std::hash::Hash;

use itertools::Itertools;

use super::helper::{self, Helper};
use super::{Class, FEWEST_FOR_THROWS_HELPER, Helpers, Support, lacks_assert_throws};
use crate::java::code::{CallKind, Callee, Op};
use crate::java::types::Type;
use crate::rewrite::group::group_by;
use crate::rewrite::place::{FilePlan, Plan};
use crate::rewrite::read::HELPERS_SUFFIX;

/// With fewer copies to spare, another file is not worth opening.
const FEWEST_COPIES: usize = 4;

/// Equal for classes that may share a class of helpers.
pub fn key(plan: &Plan<'_>, class: Class) -> impl Hash + Eq + use<> {
    let file = &plan.files[&class.0].file;
    let alone = (!plan.may_add_classes).then_some(class);
    (stem(plan, class), file.source.root, file.sibling_path(""), super::framework(plan, class).assertions(), alone)
}

/// A generator writes each series of numbered classes anew by itself, so each has helpers of its own.
fn stem(plan: &Plan<'_>, class: Class) -> String {
    let FilePlan { file, series, .. } = &plan.files[&class.0];
    let own = match file.generator {
        Some(generator) if !generator.numbers_classes() => generator.name(),
        _ => file.outline.classes[class.1].name.trim_end_matches(char::is_numeric),
    };
    format!("{}{HELPERS_SUFFIX}", series.as_deref().unwrap_or(own))
}

pub fn gather(plan: &mut Plan<'_>, classes: &[Class], all: &mut BTreeMap<Class, Helpers>) {
    let first = plan.files[&classes[0].0].file.clone();
    let is_series = first.generator.is_some_and(|it| it.numbers_classes());
    let helpers = classes.iter().filter(|_| is_series).flat_map(|class| &all[class].own);
    let copies = group_by(helpers, |helper| &helper.name).into_iter().filter(|it| it.len() > 1).collect_vec();
    let support = Support::ALL.map(|it| (it, users(plan, classes, it)));
    let offered = support.iter().filter(|(_, users)| !users.is_empty()).map(|(it, _)| *it).collect_vec();
    if offered.is_empty() && copies.iter().map(|it| it.len() - 1).sum::<usize>() < FEWEST_COPIES {
        return;
    }
    let own = copies.iter().map(|it| Helper { callers: Vec::new(), ..it[0].clone() });
    let own = own.sorted_by(|a, b| a.name.cmp(&b.name)).collect_vec();
    let stem = stem(plan, classes[0]);
    let files = || plan.suite.files.iter().chain(plan.files.values().map(|it| &it.file));
    let is_free = |name: &String| files().all(|it| !it.source.path.eq_ignore_ascii_case(&first.sibling_path(name)));
    let name = [stem.clone()].into_iter().chain((2..).map(|n| format!("{stem}{n}"))).find(is_free).unwrap_or(stem);
    let owner = Type::class(&first.outline.qualify(&name).replace('.', "/"));
    let is_moved = |name: &str| own.binary_search_by(|it| it.name.as_str().cmp(name)).is_ok();
    for (class, helpers) in all.iter_mut().filter(|(class, _)| classes.contains(class)) {
        let used = support.iter().filter(|(_, users)| users.contains(class)).map(|(it, _)| *it);
        helpers.home = Some((owner, used.collect()));
        helpers.own.retain(|helper| !is_moved(&helper.name));
        for body in helpers.templates.iter_mut().chain(helpers.own.iter_mut().map(|helper| &mut helper.body)) {
            body.edit(&mut |node| {
                if let Some(&callee) = node.callee().filter(|_| helper::called(node).is_some_and(is_moved)) {
                    node.op = Op::Call(Callee { kind: CallKind::Imported, owner, ..callee }.into());
                }
            });
        }
    }
    let index = plan.add_file(first.sibling(&name));
    plan.class(index, 0);
    let (framework, names, templates) = (all[&classes[0]].framework, Vec::new(), Vec::new());
    all.insert((index, 0), Helpers { framework, own, names, templates, home: None, offered });
}

/// The classes that would share this member. None if it is better off in the one class that needs it.
fn users(plan: &Plan<'_>, classes: &[Class], support: Support) -> Vec<Class> {
    let may_use = |class: &&Class| {
        let file = &plan.files[&class.0].file;
        support != Support::AssertThrows
            || lacks_assert_throws(plan.suite, file, super::framework(plan, **class))
                && !file.source.text.contains("assertThrows")
    };
    let uses = |class: &Class| {
        let groups = &plan.files[&class.0].classes[&class.1];
        (
            *class,
            groups.arrivals.iter().chain(&groups.in_place).map(|group| support.uses(plan.suite, group)).sum::<usize>(),
        )
    };
    let (users, counts): (Vec<_>, Vec<_>) = classes.iter().filter(may_use).map(uses).filter(|it| it.1 > 0).unzip();
    let pays = support != Support::AssertThrows || counts.iter().sum::<usize>() >= 2 * FEWEST_FOR_THROWS_HELPER;
    if users.len() > 1 && pays { users } else { Vec::new() }
}
