//! One test of a report, be it one that stays or one that a reduction dropped.

use std::ops::Range;

use super::{DroppedTest, OriginalFile, Report, TestEntry};
use crate::rewrite::Form;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meant {
    /// An index into `Report::tests`.
    Staying(usize),
    /// An index into `Report::dropped`.
    Dropped(usize),
}

/// A test as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Original<'a> {
    pub class: &'a str,
    pub method: &'a str,
    pub file: &'a OriginalFile,
    pub lines: &'a Range<usize>,
}

impl Report {
    pub fn dropped(&self) -> &[DroppedTest] {
        self.reduction.as_ref().map_or(&[], |reduction| &reduction.dropped)
    }

    pub fn original(&self, test: Meant) -> Original<'_> {
        let (class, method, file, lines) = match test {
            Meant::Staying(index) => {
                let TestEntry { class, method, file, lines, .. } = &self.tests[index];
                (class, method, file, lines)
            }
            Meant::Dropped(index) => {
                let DroppedTest { class, method, file, lines, .. } = &self.dropped()[index];
                (class, method, file, lines)
            }
        };
        Original { class, method, file: &self.originals[*file], lines }
    }

    /// The number that test reports give to this test's row.
    pub fn reported_row(&self, test: &TestEntry) -> Option<usize> {
        let is_jupiter = test.now.group.is_some_and(|group| self.groups[group].form == Form::Jupiter);
        test.now.row.map(|row| row + usize::from(is_jupiter))
    }

    pub fn new_name(&self, test: &TestEntry) -> String {
        let row = self.reported_row(test).map(|row| format!("[{row}]")).unwrap_or_default();
        format!("{}#{}{row}", test.now.class, test.now.method)
    }
}
