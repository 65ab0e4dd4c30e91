//! A helper that several of a generator's numbered classes have alike is written once, in a class of its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::Helpers;
use super::set_up::Helper;
use crate::java::code::{CallKind, Callee, Node, Op};
use crate::java::types::Type;
use crate::rewrite::group::group_by;
use crate::rewrite::place::{FilePlan, Plan};
use crate::rewrite::read::HELPERS_SUFFIX;
use crate::rewrite::tidy::is_watcher_call;

/// With fewer copies to spare, another file is not worth opening.
const FEWEST_COPIES: usize = 4;

type Class = (usize, usize);

pub fn gather(plan: &mut Plan<'_>, all: &mut BTreeMap<Class, Helpers>) {
    let is_numbered = |class: &&Class| plan.files[&class.0].file.generator.is_some_and(|it| it.numbers_classes());
    // A generator writes each series anew by itself, and its helpers go with it.
    let series = |class: &Class| {
        let FilePlan { file, series, .. } = &plan.files[&class.0];
        let own = || file.outline.classes[class.1].name.trim_end_matches(char::is_numeric).to_owned();
        let name = series.clone().unwrap_or_else(own);
        (name, file.source.root, file.sibling_path(""), all[class].framework.assertions())
    };
    let suites = group_by(all.keys().filter(is_numbered).filter(|_| plan.may_add_classes).copied(), series);
    for (stem, classes) in suites.into_iter().map(|it| (series(&it[0]).0 + HELPERS_SUFFIX, it)).collect_vec() {
        let (common, users) = common_helpers(&classes, all);
        if users.iter().map(|users| users.len() - 1).sum::<usize>() < FEWEST_COPIES {
            continue;
        }
        let first = plan.files[&classes[0].0].file.clone();
        let files = || plan.suite.files.iter().chain(plan.files.values().map(|it| &it.file));
        let is_free = |name: &String| files().all(|it| !it.source.path.eq_ignore_ascii_case(&first.sibling_path(name)));
        let name = [stem.clone()].into_iter().chain((2..).map(|n| format!("{stem}{n}"))).find(is_free).unwrap_or(stem);
        let owner = Type::class(&first.outline.qualify(&name).replace('.', "/"));
        // Nothing can be imported from the default package.
        let kind = if first.outline.package.is_empty() { CallKind::OnClass } else { CallKind::Imported };
        for (class, helpers) in all.iter_mut() {
            let moved = common.iter().zip(&users).filter(|(_, users)| users.contains(class)).map(|(it, _)| &it.name);
            let moved = moved.collect_vec();
            helpers.own.retain(|helper| !moved.contains(&&helper.name));
            let bodies = helpers.templates.iter_mut().chain(helpers.own.iter_mut().map(|helper| &mut helper.body));
            for body in bodies.filter(|_| !moved.is_empty()) {
                body.edit(&mut |node| {
                    if helper_called(node).is_some_and(|name| moved.iter().any(|it| *it == name)) {
                        node.op = node.callee().map_or(Op::Block, |it| Op::Call(Callee { kind, owner, ..*it }.into()));
                    }
                });
            }
        }
        let index = plan.files.last_key_value().map_or(0, |(last, _)| last + 1).max(plan.suite.files.len());
        plan.files.insert(index, FilePlan::new(Arc::new(first.sibling(&name))));
        plan.class(index, 0);
        let framework = all[&classes[0]].framework;
        all.insert((index, 0), Helpers { framework, own: common, names: Vec::new(), templates: Vec::new() });
    }
}

fn helper_called(node: &Node) -> Option<&'static str> {
    node.callee().filter(|callee| callee.kind == CallKind::Helper).map(|callee| callee.name.as_str())
}

/// For each name, the version that most classes have, and those classes. What a helper calls must be common too.
fn common_helpers(classes: &[Class], all: &BTreeMap<Class, Helpers>) -> (Vec<Helper>, Vec<Vec<Class>>) {
    let copies = classes.iter().flat_map(|class| all[class].own.iter().map(move |helper| (*class, helper)));
    let calls = |helper: &Helper| {
        let mut names = Vec::new();
        helper.body.visit(&mut |node| names.extend(helper_called(node)));
        names
    };
    let copies = copies.filter(|(_, helper)| !helper.body.any(&is_watcher_call));
    let alike = group_by(copies, |(_, helper)| (&helper.name, &helper.body, &helper.parameters, helper.result));
    let (mut common, mut users): (Vec<Helper>, Vec<Vec<Class>>) = Default::default();
    for copies in alike.into_iter().sorted_by_key(|it| (calls(it[0].1).len(), std::cmp::Reverse(it.len()))) {
        let (helper, callees) = (copies[0].1, calls(copies[0].1));
        let shares = |class: &Class, name: &str| {
            common.iter().zip(&users).any(|(it, users)| it.name == name && users.contains(class))
        };
        let holders = copies.iter().map(|(class, _)| *class).filter(|it| callees.iter().all(|name| shares(it, name)));
        let holders = holders.collect_vec();
        if holders.len() > 1 && common.iter().all(|other| other.name != helper.name) {
            common.push(Helper { callers: Vec::new(), ..helper.clone() });
            users.push(holders);
        }
    }
    (common, users)
}
