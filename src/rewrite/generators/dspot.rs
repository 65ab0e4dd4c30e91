//! DSpot, which amplifies copies of tests that people wrote.

use std::sync::LazyLock;

use regex::Regex;

use super::Generator;
use crate::java::lexer::{Kind, Token};
use crate::java::lower::Dialect;

pub struct DSpot;

static MARKS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"__DSPOT_[A-Za-z]|\so_[A-Za-z0-9_]+__[0-9]+ =|_(failAssert|assSep|literalMutation[A-Za-z]+|(mg|add)[0-9]+_ass)[0-9]+[_(]")
        .expect("valid")
});

static AMPLIFIED_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(_(literalMutation[A-Za-z]*|add|remove|cf|mg|rv|sd|ass|assSep|failAssert)|lit[A-Z][a-z]+|null)[0-9]+$")
        .expect("valid")
});

/// An amplifier signs what it changed, in a few words.
static BOILERPLATE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^// *\w*(Amplifier|Assert(ion)?Generator|Adder(OnAssert|Method)?):?( (add|build|change|cloned|create|duplicate|generate|remove|replace)\b.*)?$")
        .expect("valid")
});

/// A value that it took from a check goes by its type, and a nested handler's exception by a number.
static NUMBERED_LOCAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([A-Z]\w*|boolean|byte|short|char|int|long|float|double|expected|([a-z]+_)?vc)_[0-9]+$")
        .expect("valid")
});

fn is_mark(name: &str) -> bool {
    name.starts_with("__DSPOT_") || name.starts_with("o_") && name.contains("__")
}

impl Generator for DSpot {
    fn name(&self) -> &'static str {
        "DSpot"
    }

    fn wrote(&self, text: &str) -> bool {
        MARKS.is_match(text)
    }

    fn wrote_test(&self, name: &str) -> bool {
        AMPLIFIED_NAME.is_match(name)
    }

    fn unchanged_seed<'a>(&self, name: &'a str) -> Option<&'a str> {
        let (seed, marks) = name.split_once('_')?;
        let only_adds =
            |mark: &str| matches!(mark.trim_end_matches(char::is_numeric), "ass" | "cf" | "mg" | "rv" | "sd");
        (!AMPLIFIED_NAME.is_match(seed) && marks.split('_').all(only_adds)).then_some(seed)
    }

    fn added_to(&self, test: &[Token<'_>]) -> bool {
        test.iter().any(|token| token.kind == Kind::Word && is_mark(token.text))
    }

    fn made_up_local(&self, name: &str) -> bool {
        is_mark(name) || NUMBERED_LOCAL.is_match(name)
    }

    fn is_boilerplate(&self, comment: &str) -> bool {
        BOILERPLATE.is_match(comment.trim_end())
    }

    /// It copies the code and the annotations of the test that it amplifies.
    fn writes_word(&self, _word: &str) -> bool {
        true
    }

    fn writes_annotation(&self, _name: &str) -> bool {
        true
    }

    /// It copies the comments of the test that it amplifies.
    fn is_remark(&self, _comment: &str) -> bool {
        true
    }
}

impl Dialect for DSpot {}
