//! The few members of cu2pt's own that rewritten tests may need, where JUnit has nothing for the job.

use crate::java::code::Op;
use crate::model::Names;
use crate::rewrite::Form;
use crate::rewrite::frameworks::{Framework, parameterized};
use crate::rewrite::group::CloneGroup;
use crate::rewrite::read::{File, Suite};
use crate::rewrite::tidy::is_watcher_call;

/// With fewer expected exceptions, an `assertThrows` of our own costs more lines than it saves.
pub const FEWEST_FOR_THROWS_HELPER: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Support {
    WatchedArrays,
    LabelledTable,
    AssertThrows,
}

impl Support {
    pub const ALL: [Self; 3] = [Self::WatchedArrays, Self::LabelledTable, Self::AssertThrows];

    /// How often a group has a use for it.
    pub fn uses(self, suite: &Suite, group: &CloneGroup) -> usize {
        let table = &group.table;
        match self {
            _ if !suite.cases[group.tests[0]].is_tidied() => 0,
            // Rows that keep their names need no other label.
            Self::LabelledTable if suite.settings.names == Names::Keep => 0,
            Self::WatchedArrays => table.template.count(&is_watcher_call),
            Self::LabelledTable => {
                let rows = table.rows.iter().map(|row| row.iter());
                usize::from(group.form == Form::Parameterized && parameterized::value_pattern(rows).is_none())
            }
            Self::AssertThrows => table.template.count(&|node| matches!(node.op, Op::Throws(_))),
        }
    }
}

/// Whether the tests of this file could use lambdas, but not the framework's own `assertThrows`.
pub fn lacks_assert_throws(suite: &Suite, file: &File, framework: &dyn Framework) -> bool {
    let has_runtime = file.generator.is_some_and(|generator| generator.has_runtime(&file.source.text));
    suite.settings.language_level >= 8 && !framework.has_assert_throws(&suite.libraries, has_runtime)
}
