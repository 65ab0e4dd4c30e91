//! What is peculiar to each test generator. To add one, implement `Generator` and list it in `ALL`.

mod diffblue;
mod dspot;
mod evosuite;
mod randoop;

use std::ops::Range;

use itertools::Itertools;

use crate::java::lexer::{self, Token};
use crate::java::lower::Dialect;
use crate::java::outline::{Outline, Tokens};

const ALL: [&dyn Generator; 4] = [&randoop::Randoop, &evosuite::EvoSuite, &dspot::DSpot, &diffblue::Diffblue];

pub trait Generator: Dialect + Sync {
    fn name(&self) -> &'static str;

    /// Whether it wrote this file. A false alarm would rewrite a person's tests, so the marks must be its own.
    fn wrote(&self, text: &str) -> bool;

    /// Whether it wrote the test of this name. The file's other tests are a person's.
    fn wrote_test(&self, name: &str) -> bool;

    /// The name of the person's test that this one is a copy of, if the generator only added statements to it.
    fn unchanged_seed<'a>(&self, _name: &'a str) -> Option<&'a str> {
        None
    }

    /// Whether it added to a person's test and left that its name.
    fn added_to(&self, _test: &[Token<'_>]) -> bool {
        false
    }

    /// Whether its tests are readable as they are, so that they are only merged.
    fn writes_for_people(&self) -> bool {
        false
    }

    /// Whether it calls a getter outside an assertion in order to test that getter, and not just by chance.
    fn aims_at_getters(&self) -> bool {
        true
    }

    /// The message of the exception that a test expects, where it notes that in the test's text.
    fn noted_message(&self, _test: &str) -> Option<String> {
        None
    }

    fn made_up_local(&self, _name: &str) -> bool {
        true
    }

    /// Whether a comment says nothing that the code does not.
    fn is_boilerplate(&self, _comment: &str) -> bool {
        false
    }

    /// Whether a comment is its own, and worth keeping. Any other comment marks a test that a person edited.
    fn is_remark(&self, _comment: &str) -> bool {
        false
    }

    /// The comments in a test that are more than boilerplate.
    fn telling_comments<'a>(&self, tokens: &Tokens<'a>, test: &Range<usize>) -> Vec<Token<'a>> {
        tokens.comments_in(test).iter().filter(|comment| !self.is_boilerplate(comment.text)).copied().collect()
    }

    /// Whether its tests may hold this token. Any other marks a test that a person edited.
    fn writes_word(&self, word: &str) -> bool {
        !matches!(word, "for" | "while" | "switch" | "return" | "throw" | "finally" | "var")
    }

    /// Whether it puts an annotation of this simple name on its tests.
    fn writes_annotation(&self, name: &str) -> bool {
        matches!(name, "Test" | "Timeout")
    }

    /// Whether it writes a member of this name that is neither a test nor `support`, such as a fixture.
    fn writes_member(&self, _name: &str) -> bool {
        true
    }

    /// The members that it writes only to serve its own statements, each by its name and its text.
    fn support(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// Whether it deals one suite out over numbered classes, so that tests may move between them.
    fn numbers_classes(&self) -> bool {
        false
    }

    /// Whether this file runs inside a runtime of its own, which needs test methods without parameters, and unwrapped exceptions.
    fn has_runtime(&self, _text: &str) -> bool {
        false
    }
}

/// The names of the supporting members that stand in this file as the generator wrote them, and in no other form.
pub fn unedited_support(generator: &dyn Generator, text: &str, outline: &Outline) -> Vec<&'static str> {
    let is_unedited = |(name, original): &&(&str, &str)| {
        let words = |text| lexer::tokens(text).map(|token| token.text);
        let members = outline.classes.iter().flat_map(|class| &class.members).filter(|member| member.name == *name);
        members.map(|member| words(&text[member.commented.clone()]).eq(words(original))).all_equal_value() == Ok(true)
    };
    generator.support().iter().filter(is_unedited).map(|(name, _)| *name).collect()
}

pub fn recognise(text: &str) -> Option<&'static dyn Generator> {
    ALL.into_iter().find(|generator| generator.wrote(text))
}

fn is_numbered_test(name: &str) -> bool {
    name.strip_prefix("test").is_some_and(|number| !number.is_empty() && number.bytes().all(|it| it.is_ascii_digit()))
}
