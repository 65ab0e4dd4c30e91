//! Signs that a person has worked on a generated file. They are read from the text alone, without a class path.

use crate::java::outline::{Member, Outline, Tokens};
use crate::rewrite::SourceFile;
use crate::rewrite::generators::{self, Generator};

use super::Suite;

impl Suite {
    /// Whether a generated file holds a test or an edit that its generator would not have written.
    ///
    /// A changed value leaves no trace. A file that cannot be parsed counts as edited.
    pub fn shows_handwork(source: &SourceFile) -> bool {
        let Some(generator) = generators::recognise(&source.text) else { return false };
        let tokens = Tokens::of(&source.text);
        let Ok(outline) = Outline::read(&source.text, &tokens) else { return true };
        let support = generators::unedited_support(generator, &source.text, &outline);
        outline.classes.iter().flat_map(|class| &class.members).any(|member| {
            if member.annotations.iter().any(|it| it.simple_name().ends_with("Test")) {
                !(generator.wrote_test(&member.name) || generator.added_to(tokens.code_in(&member.span)))
                    || is_edited(generator, member, &tokens)
            } else {
                !support.contains(&&*member.name) && !generator.writes_member(&member.name)
            }
        })
    }
}

/// Whether a generated test has an annotation, a comment or a kind of statement that its generator never writes.
pub fn is_edited(generator: &dyn Generator, test: &Member, tokens: &Tokens<'_>) -> bool {
    !generator.writes_for_people()
        && (test.annotations.iter().any(|it| !generator.writes_annotation(it.simple_name()))
            || tokens.code_in(&test.span).iter().any(|token| !generator.writes_word(token.text))
            || generator.telling_comments(tokens, &test.commented).iter().any(|it| !generator.is_remark(it.text)))
}
