//! Small operations on Java text that leave its meaning alone.

use std::ops::Range;

use super::lexer::{self, Kind};

/// The space that opens the line on which a byte stands.
pub fn indentation(text: &str, byte: usize) -> &str {
    let line = &text[text[..byte].rfind('\n').map_or(0, |end| end + 1)..byte];
    &line[..line.len() - line.trim_start().len()]
}

/// How far all later lines of a span can move left, at most as far as the line on which it starts.
pub fn margin(text: &str, span: &Range<usize>) -> usize {
    let later = text[span.clone()].lines().skip(1).filter(|line| !line.trim().is_empty());
    later.map(|line| line.len() - line.trim_start().len()).fold(indentation(text, span.start).len(), usize::min)
}

/// Moves each line but the first to the left. A text block keeps its value, since its lines all move alike.
pub fn outdented(text: &str, margin: usize) -> String {
    let mut lines = text.split('\n');
    let first = lines.next().unwrap_or_default().to_owned();
    let space = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    lines.fold(first, |text, line| text + "\n" + &line[space(line).min(margin)..])
}

/// Moves each line but the first to the right.
pub fn indented(text: &str, indentation: &str) -> String {
    let mut lines = text.split('\n');
    let first = lines.next().unwrap_or_default().to_owned();
    lines.fold(first, |text, line| text + "\n" + if line.trim().is_empty() { "" } else { indentation } + line)
}

/// A span as it would stand at the start of a line.
pub fn excerpt(text: &str, span: &Range<usize>) -> String {
    outdented(&text[span.clone()], margin(text, span)).replace("\r\n", "\n")
}

pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    lexer::tokens(text).filter(|token| token.kind == Kind::Comment).map(|token| token.text)
}

/// A comment that has a line to itself takes that line with it.
pub fn without_comments(text: &str, is_unwanted: impl Fn(&str) -> bool) -> String {
    let (mut code, mut copied) = (String::new(), 0);
    for comment in lexer::tokens(text).filter(|token| token.kind == Kind::Comment && is_unwanted(token.text)) {
        code.push_str(&text[copied..comment.start]);
        let rest = text[comment.end()..].trim_start_matches([' ', '\t']);
        if rest.starts_with(['\r', '\n', ')', ',', ';']) || rest.is_empty() && comment.end() == text.len() {
            code.truncate(code.trim_end_matches([' ', '\t']).len());
            if rest.starts_with(['\r', '\n']) && code.ends_with('\n') {
                code.truncate(code.trim_end_matches(['\r', '\n']).len().max(code.len() - 1));
            }
        } else if code.ends_with(char::is_alphanumeric) {
            code.push(' ');
        }
        copied = text.len() - rest.len();
    }
    code + &text[copied..]
}

/// Code without comments or text blocks, on one line.
pub fn one_line(code: &str) -> String {
    code.lines().map(str::trim).fold(String::new(), |text, line| {
        let is_tight = text.is_empty() || text.ends_with(['(', '{']) || line.starts_with([')', '}', '.']);
        text + if is_tight { "" } else { " " } + line
    })
}

/// The tokens, whatever space stands between them.
pub fn tokens_only(code: &str) -> String {
    lexer::tokens(code).fold(String::new(), |text, token| text + token.text + " ")
}
