//! Writes once what a body, the bodies of a class, or the classes of a package would repeat.

pub mod column_locals;
mod helper;
pub mod origins;
mod package_helpers;
pub mod repeated_text;
mod runs;
mod series;
mod set_up;
mod support;
pub mod text_constants;

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

pub use helper::Helper;
pub use support::{FEWEST_FOR_THROWS_HELPER, Support, lacks_assert_throws};

use crate::java::code::Node;
use crate::java::types::Type;
use crate::rewrite::frameworks::{Framework, JUPITER, parameterized};
use crate::rewrite::group::group_by;
use crate::rewrite::name::Registry;
use crate::rewrite::place::Plan;
use helper::Template;

/// The index of a file, and of a class in it.
type Class = (usize, usize);

/// The helpers of one class.
pub struct Helpers {
    pub framework: &'static dyn Framework,
    pub own: Vec<Helper>,
    /// The names of all that it calls.
    pub names: Vec<String>,
    /// The bodies of the groups that arrive in it, with calls in the place of what the helpers do.
    pub templates: Vec<Node>,
    /// The package's class of helpers, and the supporting members that this class finds there.
    pub home: Option<(Type, Vec<Support>)>,
    /// The supporting members that it holds for other classes.
    pub offered: Vec<Support>,
}

/// A test that keeps its place may be one that failed verification, so it gets no more than it needs.
pub fn extract_helpers(plan: &mut Plan<'_>) -> BTreeMap<Class, Helpers> {
    let suite = plan.suite;
    let classes = plan.files.iter().flat_map(|(file, it)| it.classes.keys().map(|class| (*file, *class)));
    let is_tidied = |(file, class): &Class| {
        plan.files[file].classes[class].arrivals.first().is_some_and(|it| suite.cases[it.tests[0]].is_tidied())
    };
    let packages = group_by(classes.filter(is_tidied), |class| package_helpers::key(plan, *class));
    // Only a generator's numbered classes are parts of one suite. Any other class is read by itself.
    let is_series = |class: &Class| plan.files[&class.0].file.generator.is_some_and(|it| it.numbers_classes());
    let pools = packages.iter().flat_map(|it| it.chunks(if is_series(&it[0]) { it.len() } else { 1 })).collect_vec();
    let mut all = pools.into_par_iter().flat_map_iter(|pool| extract(plan, pool)).collect();
    packages.iter().for_each(|classes| package_helpers::gather(plan, classes, &mut all));
    all
}

fn framework(plan: &Plan<'_>, (file, class): Class) -> &'static dyn Framework {
    let class = &plan.files[&file].classes[&class];
    if class.converts { JUPITER } else { plan.suite.cases[class.arrivals[0].tests[0]].framework }
}

/// A name means the same helper in all these classes. Each class gets a copy of those that it needs.
fn extract(plan: &Plan<'_>, classes: &[Class]) -> Vec<(Class, Helpers)> {
    let (mut names, mut templates) = (Registry::default(), Vec::new());
    parameterized::OWN_METHODS.into_iter().for_each(|name| _ = names.reserve(name));
    for (number, (index, class)) in classes.iter().enumerate() {
        let (file, groups) = (&plan.files[index].file, &plan.files[index].classes[class]);
        let members = file.outline.classes[*class].members.iter().map(|member| &member.name);
        let inherited = plan.suite.inherited.get(*index).into_iter().flat_map(|it| &it.methods);
        members.chain(inherited).chain(&file.mentions.methods).for_each(|name| _ = names.reserve(name));
        for group in groups.arrivals.iter().chain(&groups.in_place) {
            group.table.template.visit(&mut |node| node.member().iter().for_each(|name| _ = names.reserve(name)));
        }
        templates.extend(groups.arrivals.iter().map(|group| Template::new(&group.table.template, number)));
    }
    let mut helpers = series::extract(&mut templates, &mut names);
    helpers.extend(set_up::extract(&mut templates, &mut names));
    let by_class = group_by(templates, |template| template.class).into_par_iter().zip(classes);
    let of_class = |(templates, class): (Vec<Template<'_>>, &Class)| {
        let templates = templates.into_iter().map(Template::finish).collect_vec();
        let own = helper::needed_by(&templates, &helpers);
        let names = own.iter().map(|helper| helper.name.clone()).collect();
        let framework = framework(plan, *class);
        (*class, Helpers { framework, own, names, templates, home: None, offered: Vec::new() })
    };
    by_class.map(of_class).collect()
}
