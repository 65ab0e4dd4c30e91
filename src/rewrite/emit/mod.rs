//! Writes the files that change.

mod as_written;
mod editor;
mod file;
mod groups;
mod import_list;
mod row_title;
mod support;

use rayon::prelude::*;

use crate::model::Style;
use crate::rewrite::place::Plan;
use crate::rewrite::{Group, Placement, Rewrite, share};
use crate::support::wording::count;

pub fn write(mut plan: Plan<'_>) -> Rewrite {
    let helpers = share::extract_helpers(&mut plan);
    let (suite, gists) = (plan.suite, plan.gists);
    let mut rewrite = Rewrite { remarks: remarks(&plan), ..Rewrite::default() };
    for (test, kept_because) in suite.tests().iter().zip(plan.kept) {
        rewrite.placements.push(Placement { kept_because, ..Placement::unchanged(test.id.clone()) });
    }
    let written: Vec<_> = plan
        .files
        .into_par_iter()
        .filter_map(|(index, plan)| file::write(suite, gists, &helpers, index, plan))
        .collect();
    for file::Written { output, groups, placements } in written {
        for (test, placement) in placements {
            rewrite.placements[test] =
                Placement { group: placement.group.map(|it| it + rewrite.groups.len()), ..placement };
        }
        let file = rewrite.files.len();
        rewrite.groups.extend(groups.into_iter().map(|group| Group { file, ..group }));
        rewrite.files.push(output);
    }
    rewrite.placements.iter_mut().zip(plan.duplicates).for_each(|(placement, first)| placement.duplicate_of = first);
    rewrite
}

fn remarks(plan: &Plan<'_>) -> Vec<String> {
    let mut remarks = Vec::new();
    if plan.tables_without_library > 0 {
        let tables = count(plan.tables_without_library, "table");
        remarks.push(format!("With junit-jupiter-params as a test dependency, cu2pt would write {tables}."));
    }
    if plan.tables_without_class > 0 && plan.suite.settings.style != Style::Auto {
        let groups = count(plan.tables_without_class, "group");
        remarks.push(format!(
            "No table for {groups}: in JUnit 4 a table cannot share a fixture or a runner with other tests."
        ));
    }
    remarks
}
