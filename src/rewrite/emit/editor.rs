//! Edits a file's text. Whatever is not edited stays byte for byte, and new text takes the file's line ends.

use std::ops::Range;

use crate::java::outline::Class;
use crate::java::text;
use crate::java::wrap::Lines;

/// New lines, and what they hold.
pub struct Snippet {
    pub lines: Lines,
    /// The groups that fail if these lines do not compile.
    pub groups: Vec<usize>,
    /// Tests, each with its line in the snippet, counted from 0.
    pub tests: Vec<(usize, usize)>,
}

impl Snippet {
    pub fn new(lines: Lines, groups: Vec<usize>) -> Self {
        Self { lines, groups, tests: Vec::new() }
    }
}

/// Where snippets came to stand, in lines counted from 1.
#[derive(Default)]
pub struct Positions {
    pub groups: Vec<(usize, Range<usize>)>,
    pub tests: Vec<(usize, usize)>,
}

struct Edit {
    span: Range<usize>,
    text: String,
    /// The snippet that the text ends with. Its lines have moved into the text.
    snippet: Option<Snippet>,
}

pub struct Editor<'a> {
    text: &'a str,
    line_end: &'a str,
    indent: &'a str,
    edits: Vec<Edit>,
}

impl<'a> Editor<'a> {
    pub fn new(text: &'a str, line_end: &'a str, indent: &'a str) -> Self {
        Self { text, line_end, indent, edits: Vec::new() }
    }

    pub fn is_untouched(&self) -> bool {
        self.edits.is_empty()
    }

    /// Empty lines, indented as the members of this class are.
    pub fn lines_in(&self, class: &Class) -> Lines {
        let outer = text::indentation(self.text, class.span.start);
        let inner = class
            .members
            .iter()
            .map(|member| text::indentation(self.text, member.span.start))
            .find(|it| it.len() > outer.len());
        let unit = inner.and_then(|inner| inner.strip_prefix(outer)).unwrap_or(self.indent);
        Lines::new(&format!("{outer}{unit}"), unit)
    }

    pub fn replace(&mut self, span: Range<usize>, text: &str) {
        self.edits.push(Edit { span, text: text.to_owned(), snippet: None });
    }

    /// Puts a snippet where a member stood.
    pub fn place(&mut self, span: Range<usize>, mut snippet: Snippet) {
        let text = std::mem::take(&mut snippet.lines.text).trim().to_owned();
        self.edits.push(Edit { span, text, snippet: Some(snippet) });
    }

    /// Adds a snippet after a member, with a blank line between.
    pub fn append(&mut self, byte: usize, mut snippet: Snippet) {
        let text = format!("\n\n{}", std::mem::take(&mut snippet.lines.text).trim_end());
        self.edits.push(Edit { span: byte..byte, text, snippet: Some(snippet) });
    }

    /// Where the last member or comment of a class ends.
    pub fn end_of(&self, class: &Class) -> usize {
        class.body.start + self.text[class.body.clone()].trim_end().len()
    }

    /// Removes a member with the space before it.
    pub fn remove(&mut self, span: Range<usize>) {
        // Code that follows on the same line must not slide into a comment above.
        let ends_line = self.text[span.end..].trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
        let start = if ends_line { self.text[..span.start].trim_end().len() } else { span.start };
        self.replace(start..span.end, "");
    }

    /// Removes an annotation or a comment with the space after it.
    pub fn remove_prefix(&mut self, span: Range<usize>) {
        self.replace(span.start..self.text.len() - self.text[span.end..].trim_start().len(), "");
    }

    /// The text from `start` on, as the edits so far leave it.
    pub fn preview(&mut self, start: usize) -> String {
        self.assemble(start).0
    }

    pub fn finish(mut self) -> (String, Positions) {
        self.assemble(0)
    }

    fn assemble(&mut self, start: usize) -> (String, Positions) {
        self.edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        let (mut out, mut positions) = (String::new(), Positions::default());
        let (mut copied, mut line) = (start, 1);
        for edit in self.edits.iter().filter(|edit| edit.span.start >= start) {
            let before = out.len();
            out.push_str(&self.text[copied.min(edit.span.start)..edit.span.start]);
            out.push_str(&edit.text.replace("\r\n", "\n").replace('\n', self.line_end));
            copied = copied.max(edit.span.end);
            line += memchr::memchr_iter(b'\n', &out.as_bytes()[before..]).count();
            if let Some(snippet) = &edit.snippet {
                let first = line + 1 - snippet.lines.count;
                positions.groups.extend(snippet.groups.iter().map(|group| (*group, first..line + 1)));
                positions.tests.extend(snippet.tests.iter().map(|(test, offset)| (*test, first + offset)));
            }
        }
        out.push_str(&self.text[copied..]);
        (out, positions)
    }
}
