//! Says what keeps a test from merging with the one that is most like it.

use itertools::Itertools;

use crate::java::lexer::{self, Kind, Token};
use crate::java::text;

/// A longer difference is no near miss.
const MOST_TOKENS: usize = 6;
/// Only so many neighbours on each side are compared, which keeps a huge class quick.
const REACH: usize = 100;

/// For each test, given by its name and its body, how it differs from its nearest neighbour. It may be empty.
pub fn explain(tests: &[(String, &str)], is_asked: impl Fn(usize) -> bool) -> Vec<String> {
    let code = |body| lexer::tokens(body).filter(|token| token.kind != Kind::Comment).collect_vec();
    let tokens = tests.iter().map(|(_, body)| code(body)).collect_vec();
    let explain = |test: usize| {
        let others = (test.saturating_sub(REACH)..tests.len().min(test + REACH)).filter(|other| *other != test);
        let differences = others.map(|other| (other, difference(&tokens[test], &tokens[other])));
        let (other, [own, theirs]) = differences.min_by_key(|(_, [own, theirs])| own.len().max(theirs.len()))?;
        let quoted = |test: usize, part: &[Token<'_>]| {
            Some(format!("`{}`", text::one_line(&tests[test].1[part.first()?.start..part.last()?.end()])))
        };
        let is_near = own.len().max(theirs.len()) <= MOST_TOKENS.min(tokens[test].len() / 2);
        let difference = match (quoted(test, own), quoted(other, theirs)) {
            _ if !is_near => return None,
            (Some(own), Some(theirs)) => format!("{own} against {theirs}"),
            (Some(own), None) => format!("having {own}"),
            (None, Some(theirs)) => format!("lacking {theirs}"),
            (None, None) => "its values".to_owned(),
        };
        Some(format!("it differs from {} only in {difference}", tests[other].0))
    };
    (0..tests.len()).map(|test| is_asked(test).then(|| explain(test)).flatten().unwrap_or_default()).collect()
}

/// What is left of both without the start and the end that they share. All literals count as one.
fn difference<'t, 'a>(a: &'t [Token<'a>], b: &'t [Token<'a>]) -> [&'t [Token<'a>]; 2] {
    let is_same = |(a, b): &(&Token<'_>, &Token<'_>)| a.text == b.text || a.kind == Kind::Literal && b.kind == a.kind;
    let start = a.iter().zip(b).take_while(is_same).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(is_same).count();
    [a, b].map(|tokens| &tokens[start..tokens.len() - end])
}
