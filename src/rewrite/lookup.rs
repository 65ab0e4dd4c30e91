//! What a reduction needs to know of the tests that were read.

use super::read::SuiteList;
use super::{SourceFile, Suite};
use crate::java::outline::Outline;

impl Suite {
    pub(crate) fn file_count(&self) -> usize {
        self.files.len()
    }

    pub(crate) fn source(&self, file: usize) -> &SourceFile {
        &self.files[file].source
    }

    /// The method, with its annotations.
    pub(crate) fn text_of(&self, test: usize) -> &str {
        let test = &self.tests()[test];
        &self.source(test.file).text[test.span.clone()]
    }

    pub(crate) fn outline(&self, file: usize) -> &Outline {
        &self.files[file].outline
    }

    pub(crate) fn suite_lists(&self, file: usize) -> &[SuiteList] {
        &self.files[file].suites
    }

    /// A generator wrote it, and nothing shows that a person has edited it.
    pub fn is_as_generated(&self, test: usize) -> bool {
        self.cases[test].is_generated && (self.cases[test].is_tidied() || self.is_written_for_people(test))
    }

    /// Its generator arranges and comments a test as a person would.
    pub fn is_written_for_people(&self, test: usize) -> bool {
        self.file_of(test).generator.is_some_and(|generator| generator.writes_for_people())
    }

    /// Whether code other than a suite list may call the test, inherit it or name it.
    pub fn is_referred_to(&self, test: usize) -> bool {
        let found = &self.tests()[test];
        self.files[found.file].mentions.methods.contains(&found.id.method) || self.is_used(found.file, self.class(test))
    }
}
