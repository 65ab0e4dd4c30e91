//! What stands around the body of a test that keeps its text: its declaration and its comments.

use std::ops::Range;

use itertools::Itertools;

use crate::java::lexer::{self, Kind};
use crate::java::text;
use crate::rewrite::Form;
use crate::rewrite::frameworks::Head;
use crate::rewrite::group::CloneGroup;
use crate::rewrite::read::Suite;

pub fn head(suite: &Suite, test: usize) -> Head {
    let (member, source) = (suite.member(test), &*suite.file_of(test).source.text);
    let Some(method) = &member.method else { return Head::default() };
    let is_annotation = |byte: usize| member.annotations.iter().any(|it| it.span.contains(&(member.span.start + byte)));
    let modifiers = lexer::tokens(&source[member.span.start..method.name_span.start]);
    let code = |span: &Range<usize>| text::without_comments(&text::excerpt(source, span), |_| true);
    Head {
        annotations: member.annotations.iter().map(|annotation| code(&annotation.span)).collect(),
        modifiers: modifiers.filter(|it| it.kind == Kind::Word && !is_annotation(it.start)).map(|it| it.text).join(" "),
        throws: method.throws.as_ref().map_or_else(String::new, |span| format!(" {}", code(span))),
    }
}

/// The text that goes when a test is written anew.
///
/// A call takes its method's place, under the comments that stand there. A row takes its comments along, and also a
/// heading that stands between it and the row before.
pub fn replaced_span(suite: &Suite, group: &CloneGroup, row: usize, stays: bool) -> Range<usize> {
    let (test, member) = (group.tests[row], suite.member(group.tests[row]));
    let follows = |before: &usize| {
        suite.tests()[*before].id.class == suite.tests()[test].id.class
            && suite.cases[*before].member + 1 == suite.cases[test].member
    };
    match group.tests[..row].last().filter(|before| follows(before)) {
        _ if !stays => member.commented.clone(),
        _ if group.form == Form::Calls => member.span.clone(),
        Some(before) => {
            let rest = &suite.file_of(test).source.text[suite.member(*before).commented.end..member.commented.end];
            member.commented.end - rest.trim_start().len()..member.commented.end
        }
        None => member.commented.clone(),
    }
}

/// The comments of a row: those in the span but outside the body, and those that only its body had.
pub fn comments(suite: &Suite, group: &CloneGroup, row: usize, span: Range<usize>) -> Vec<String> {
    let (test, source) = (group.tests[row], &suite.file_of(group.tests[row]).source.text);
    let body = suite.member(test).method.as_ref().map_or(span.clone(), |method| method.body.clone());
    let inside = group.comments.iter().filter(|(owner, _)| *owner == test).map(|(_, comment)| &**comment);
    let (before, after) =
        (text::comments(&source[span.start..body.start]), text::comments(&source[body.end..span.end]));
    before.chain(inside).chain(after).map(str::to_owned).collect()
}
