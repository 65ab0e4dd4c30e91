//! Names the groups of one class and their rows, in the mode that the user chose.

use itertools::Itertools;

use super::gist::Gists;
use super::{Registry, goals, helpers, wording, written};
use crate::model::Names;
use crate::rewrite::Form;
use crate::rewrite::group::CloneGroup;
use crate::rewrite::read::Suite;

pub struct Titles {
    /// The test's name, or in the `calls` style the helper's.
    pub method: String,
    /// In the `calls` style, each row's.
    pub rows: Vec<String>,
}

/// The first `in_place` groups keep the names of their tests.
pub fn choose(
    suite: &Suite,
    gists: &Gists<'_>,
    groups: &[CloneGroup],
    in_place: usize,
    names: &mut Registry,
) -> Vec<Titles> {
    let is_tidied = |group: &CloneGroup| suite.cases[group.tests[0]].is_tidied();
    let helper = |group: &CloneGroup| {
        (group.form == Form::Calls && is_tidied(group)).then(|| names.take(&helpers::row_candidates(gists, group)))
    };
    let helpers = groups.iter().map(helper).collect_vec();
    let renamed = groups[in_place..].iter().filter(|group| is_tidied(group)).flat_map(methods);
    let mut prescribe = |tests| (tests, prescribed(suite, gists, tests).map(|name| names.take(&[name])));
    let renamed = renamed.map(&mut prescribe).collect_vec();
    let open = renamed.iter().filter(|(_, name)| name.is_none()).map(|(tests, _)| gists.wording(tests));
    let mut dealt = wording::deal(&open.collect_vec(), names).into_iter();
    let mut chosen = renamed.into_iter().filter_map(|(_, name)| name.or_else(|| dealt.next()));
    let title = |(index, (group, helper)): (usize, (&CloneGroup, Option<String>))| {
        if !is_tidied(group) {
            return as_written(suite, gists, group, names);
        }
        let name = |tests: &[usize]| match index < in_place {
            true => suite.member(tests[0]).name.clone(),
            false => chosen.next().expect("each method was dealt a name"),
        };
        let mut rows = methods(group).map(name).collect_vec();
        Titles { method: helper.unwrap_or_else(|| rows.remove(0)), rows }
    };
    groups.iter().zip(helpers).enumerate().map(title).collect()
}

/// The tests that each of a group's test methods runs.
fn methods(group: &CloneGroup) -> impl Iterator<Item = &[usize]> {
    group.tests.chunks(if group.form == Form::Calls { 1 } else { group.tests.len() })
}

fn prescribed(suite: &Suite, gists: &Gists<'_>, tests: &[usize]) -> Option<String> {
    match suite.settings.names {
        Names::Behaviour => None,
        Names::Natic => goals::natic_name(&gists.goals.of(tests)),
        Names::Keep => Some(suite.member(tests[0]).name.clone()),
    }
}

/// Tests that keep their text keep their names, unless one comes from a sibling class and its name is taken.
fn as_written(suite: &Suite, gists: &Gists<'_>, group: &CloneGroup, names: &mut Registry) -> Titles {
    let own = |test: usize| suite.member(test).name.clone();
    let row = |&test: &usize| match &suite.class(test).name {
        class if *class == suite.class(group.tests[0]).name => own(test),
        class => names.take(&[own(test), format!("{}In{class}", own(test))]),
    };
    let rows = group.tests.iter().filter(|_| group.form == Form::Calls).map(row).collect();
    let method = match group.form {
        Form::Single => own(group.tests[0]),
        _ => names.take(&written::candidates(suite, gists, group)),
    };
    Titles { method, rows }
}
