//! Writes once what a body, the bodies of a class, or the classes of a package would repeat.

pub mod column_locals;
mod package_helpers;
pub mod repeated_text;
pub mod set_up;
pub mod text_constants;

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::java::code::Node;
use crate::rewrite::frameworks::{Framework, JUPITER, parameterized};
use crate::rewrite::name::Registry;
use crate::rewrite::place::Plan;
use set_up::Helper;

/// The helpers of one class.
pub struct Helpers {
    pub framework: &'static dyn Framework,
    pub own: Vec<Helper>,
    /// The names of all that it calls.
    pub names: Vec<String>,
    /// The bodies of the groups that arrive in it, with calls in the place of what the helpers do.
    pub templates: Vec<Node>,
}

/// By the index of the file, and of the class in it.
///
/// A test that keeps its place may be one that failed verification, so it gets no more than it needs.
pub fn extract_helpers(plan: &mut Plan<'_>) -> BTreeMap<(usize, usize), Helpers> {
    let suite = plan.suite;
    let by_file = plan.files.par_iter_mut().flat_map_iter(|(&index, plan)| {
        let file = plan.file.clone();
        plan.classes.iter_mut().filter_map(move |(&class, plan)| {
            let case = Some(&suite.cases[plan.arrivals.first()?.tests[0]]).filter(|case| case.is_tidied())?;
            let mut names = Registry::default();
            let members = file.outline.classes[class].members.iter().map(|member| &member.name);
            let inherited = suite.inherited.get(index).into_iter().flat_map(|it| &it.methods);
            members.chain(inherited).chain(&file.mentions.methods).for_each(|name| _ = names.reserve(name));
            parameterized::OWN_METHODS.into_iter().for_each(|name| _ = names.reserve(name));
            for group in plan.arrivals.iter().chain(&plan.in_place) {
                group.table.template.visit(&mut |node| node.member().iter().for_each(|name| _ = names.reserve(name)));
            }
            let (own, templates) = set_up::extract(&plan.arrivals, &mut names);
            let framework = if plan.converts { JUPITER } else { case.framework };
            let names = own.iter().map(|helper| helper.name.clone()).collect();
            Some(((index, class), Helpers { framework, own, names, templates }))
        })
    });
    let mut helpers = by_file.collect();
    package_helpers::gather(plan, &mut helpers);
    helpers
}
