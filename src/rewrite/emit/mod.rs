//! Writes the files that change.

mod calls;
mod editor;
mod file;
mod generated;
mod import_list;
mod written;

use rayon::prelude::*;

use super::name::goals::Goals;
use super::{Build, Evidence, Group, Placement, Rewrite, Suite, Test};

pub fn rewrite(suite: &Suite, evidence: &Evidence, build: &dyn Build) -> Rewrite {
    let plan = super::place::Plan::new(suite, evidence, build);
    let goals = Goals::new(
        suite.tests().iter().map(|test| evidence.goals.get(&test.id).map_or(&[][..], AsRef::as_ref)).collect(),
    );
    let unmoved = |(test, kept_because): (&Test, _)| Placement {
        id: test.id.clone(),
        row: None,
        group: None,
        line: 0,
        kept_because,
    };
    let mut rewrite = Rewrite {
        placements: suite.tests().iter().zip(plan.kept_because).map(unmoved).collect(),
        ..Rewrite::default()
    };
    let written: Vec<_> =
        plan.files.into_par_iter().filter_map(|(index, plan)| file::write(suite, &goals, index, plan)).collect();
    for file::Written { output, groups, placements } in written {
        for (test, placement) in placements {
            rewrite.placements[test] =
                Placement { group: placement.group.map(|it| it + rewrite.groups.len()), ..placement };
        }
        let file = rewrite.files.len();
        rewrite.groups.extend(groups.into_iter().map(|group| Group { file, ..group }));
        rewrite.files.push(output);
    }
    rewrite
}
