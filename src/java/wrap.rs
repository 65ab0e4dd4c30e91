//! Lines of code within the column limit.

use super::{lexer, text};

pub const WIDTH: usize = 120;

/// Lines under construction, at some depth of indentation.
#[derive(Clone, Debug)]
pub struct Lines {
    pub text: String,
    pub count: usize,
    indent: String,
    unit: String,
}

impl Lines {
    pub fn new(indent: &str, unit: &str) -> Self {
        Self { text: String::new(), count: 0, indent: indent.to_owned(), unit: unit.to_owned() }
    }

    /// No lines yet, at the same depth.
    pub fn fresh(&self) -> Self {
        Self::new(&self.indent, &self.unit)
    }

    pub fn depth(&self) -> usize {
        self.indent.len()
    }

    pub fn fits(&self, line: &str) -> bool {
        self.indent.len() + line.chars().count() <= WIDTH && !line.contains('\n')
    }

    pub fn blank(&mut self) {
        self.raw("");
    }

    /// Adds text that brings its own indentation.
    pub fn raw(&mut self, text: &str) {
        self.text.extend([text, "\n"]);
        self.count += 1 + memchr::memchr_iter(b'\n', text.as_bytes()).count();
    }

    pub fn unwrapped(&mut self, line: &str) {
        self.text.push_str(&self.indent);
        if line.contains('\n') { self.raw(&text::indented(line, &self.indent)) } else { self.raw(line) }
    }

    /// Adds lines that bring their own indentation. They stay byte for byte where that is the present one.
    pub fn moved(&mut self, lines: &str) {
        let own = text::indentation(lines, lines.len() - lines.trim_start().len());
        if own == self.indent {
            return self.raw(lines);
        }
        self.unwrapped(&text::excerpt(lines, &(own.len()..lines.len())));
    }

    /// No lines yet, at another depth.
    pub fn at(&self, indent: &str) -> Self {
        Self::new(indent, &self.unit)
    }

    pub fn line(&mut self, line: &str) {
        self.wrapped(line, &self.hanging());
    }

    /// Adds a line, and continues it under `hanging` where it is too long.
    pub fn wrapped(&mut self, line: &str, hanging: &str) {
        if self.fits(line) || line.contains('\n') {
            return self.unwrapped(line);
        }
        let breaks = breaks(line);
        let (mut start, mut prefix) = (0, "");
        loop {
            let room = |prefix: &str| WIDTH.saturating_sub(self.indent.len() + prefix.len());
            let end = best_break(line, &breaks, start, room(prefix), room(hanging));
            self.text.extend([&self.indent, prefix]);
            self.raw(line[start..end].trim_end());
            if end == line.len() {
                return;
            }
            (start, prefix) = (end, hanging);
        }
    }

    /// Adds a list, and breaks it between its items before it breaks one of them.
    pub fn list(&mut self, head: &str, items: &[&str], tail: &str, hanging: &str) {
        // A text block, or a list that closes on a line of its own, stands out without a break around it.
        let is_block = |item: &str| {
            item.starts_with("\"\"\"") || item.lines().next_back().is_some_and(|last| last.starts_with([')', '}']))
        };
        let (mut text, mut is_open) = (head.to_owned(), true);
        for (at, item) in items.iter().enumerate() {
            let whole = format!("{item}{}", if at + 1 < items.len() { "," } else { tail });
            let (last, first) =
                (text.rsplit('\n').next().unwrap_or_default(), whole.lines().next().unwrap_or_default());
            let gap = if at > 0 { " " } else { "" };
            if is_open && self.fits(&format!("{last}{gap}{first}")) && (!item.contains('\n') || is_block(item)) {
                text += &format!("{gap}{}", text::indented(&whole, text::indentation(last, last.len())));
            } else {
                let mut own = self.at(&format!("{}{hanging}", self.indent));
                own.wrapped(&whole, &self.unit);
                text += &text::outdented(&format!("\n{}", own.text.trim_end()), self.indent.len());
                is_open = own.count == 1 || is_block(item);
            }
        }
        self.unwrapped(&if items.is_empty() { text + tail } else { text });
    }

    /// The indentation of a statement's later lines.
    pub fn hanging(&self) -> String {
        self.unit.repeat(2)
    }

    /// Adds `head {`, and goes one level deeper.
    pub fn open(&mut self, head: &str) {
        self.line(format!("{head} {{").trim_start());
        self.indent();
    }

    pub fn close(&mut self, tail: &str) {
        self.outdent();
        self.line(tail);
    }

    pub fn indent(&mut self) {
        self.indent.push_str(&self.unit);
    }

    pub fn outdent(&mut self) {
        self.indent.truncate(self.indent.len() - self.unit.len());
    }
}

/// Where a new line may start, and how deep in brackets that is. A chain of calls lies deeper than its commas.
fn breaks(line: &str) -> Vec<(usize, i32)> {
    let (mut depth, mut type_depth, mut found) = (0, 0, Vec::new());
    for token in lexer::tokens(line) {
        depth += token.nesting();
        let spaced = line[token.end()..].starts_with(' ');
        match token.text {
            "<" if !spaced => type_depth += 1,
            ">" if type_depth > 0 => type_depth -= 1,
            "," | "=" | ":" if spaced && type_depth == 0 => found.push((token.end() + 1, 2 * depth)),
            ")" if line[token.end()..].starts_with('.') => found.push((token.end(), 2 * depth + 1)),
            _ => {}
        }
    }
    found
}

fn best_break(line: &str, breaks: &[(usize, i32)], start: usize, room: usize, next_room: usize) -> usize {
    if line.len() - start <= room {
        return line.len();
    }
    let ahead = &breaks[breaks.partition_point(|(at, _)| *at <= start)..];
    let fitting = ahead.partition_point(|(at, _)| line[start..*at].trim_end().len() <= room);
    let after = ahead.get(fitting).map_or(line.len(), |(at, _)| *at);
    match ahead[..fitting].last() {
        // A literal that overflows any line gains nothing from one of its own.
        Some(&(last, _)) if after - last <= next_room => {
            let costs_no_line =
                |at: usize| (line.len() - at).div_ceil(next_room) == (line.len() - last).div_ceil(next_room);
            let outermost =
                ahead[..fitting].iter().rev().filter(|(at, _)| costs_no_line(*at)).min_by_key(|(_, depth)| *depth);
            outermost.map_or(last, |(at, _)| *at)
        }
        _ => {
            let wrapped_lines = |end: usize| (end - start).saturating_sub(room).div_ceil(WIDTH);
            let ends = ahead[fitting..].iter().map(|(at, _)| *at).chain([line.len()]);
            ends.take_while(|end| wrapped_lines(*end) == wrapped_lines(after)).last().unwrap_or(after)
        }
    }
}
