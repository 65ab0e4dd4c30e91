//! A test's statements, and which of them need which.

use std::collections::BTreeSet;
use std::ops::Range;

use itertools::Itertools;

use crate::java::lexer::{Kind, Token};
use crate::java::outline::Tokens;
use crate::java::syntax::{self, Syntax};

/// Some of a body's statements, by their numbers.
pub type Statements = BTreeSet<usize>;

const VALUE_TYPES: [&str; 17] = [
    "boolean",
    "byte",
    "char",
    "short",
    "int",
    "long",
    "float",
    "double",
    "String",
    "Boolean",
    "Byte",
    "Character",
    "Short",
    "Integer",
    "Long",
    "Float",
    "Double",
];

pub struct Body {
    statements: Vec<Statement>,
}

struct Statement {
    /// In the test's text, with the comments and the space before it.
    span: Range<usize>,
    declares: Vec<String>,
    /// What it declares is no number or text, so a later call may change it.
    declares_object: bool,
    /// The statements that declare its variables.
    reads: Vec<usize>,
    /// The `try` that it stands in.
    inside: Option<usize>,
    calls: bool,
    is_check: bool,
}

impl Body {
    /// Reads a method, from its annotations to its last brace. Randoop's line for debugging is no statement here.
    pub fn read(method: &str) -> Option<Self> {
        let tokens = Tokens::of(method).code;
        let mut depth = 0;
        let open = tokens.iter().rposition(|token| {
            depth += token.nesting();
            depth == 0
        })?;
        let (mut body, mut start) = (Self { statements: Vec::new() }, tokens[open].end());
        syntax::statements(tokens.get(open + 1..tokens.len() - 1)?, |node| {
            if !node.tokens().iter().map(|token| token.text).take(4).eq(["if", "(", "debug", ")"]) {
                body.add(node, start, None);
            }
            start = node.span().end;
            Some(())
        })?;
        Some(body)
    }

    fn add(&mut self, node: Syntax<'_, '_>, start: usize, inside: Option<usize>) {
        let block = node.field("body").filter(|_| node.kind() == "try_statement");
        // The last is the `fail`, and one other statement is all that the `try` is about.
        let inner = block.map(|block| block.children().collect_vec()).filter(|all| all.len() > 2).unwrap_or_default();
        let inner = &inner[..inner.len().saturating_sub(1)];
        let is_own = |token: &&Token<'_>| !inner.iter().any(|it| it.span().contains(&token.start));
        let own = node.tokens().iter().filter(is_own).collect_vec();
        let names =
            own.iter().enumerate().filter(|(at, it)| it.kind == Kind::Word && (*at == 0 || own[at - 1].text != "."));
        let declarators = node.children().filter(|it| it.kind() == "variable_declarator");
        let declares = declarators.map(|it| it.word().to_owned()).collect_vec();
        let declarer = |name: &str| {
            let is_in_scope = |it: &Statement| it.inside.is_none() || it.inside == inside;
            self.statements.iter().rposition(|it| is_in_scope(it) && it.declares.iter().any(|it| it == name))
        };
        let called = own.iter().tuple_windows().filter(|(name, next)| name.kind == Kind::Word && next.text == "(");
        let called = called.map(|(name, _)| name.text).collect_vec();
        let is_assertion = |name: &&str| ["assert", "verify", "fail"].iter().any(|start| name.starts_with(start));
        let ty = node.field("type").and_then(|ty| ty.tokens().last()).map_or("", |token| token.text);
        let number = self.statements.len();
        self.statements.push(Statement {
            span: start..node.span().end,
            reads: names.filter_map(|(_, name)| declarer(name.text)).unique().collect(),
            declares_object: !declares.is_empty() && !VALUE_TYPES.contains(&ty),
            declares,
            inside,
            calls: !called.is_empty(),
            is_check: block.is_some() || node.word() == "assert" || called.first().is_some_and(is_assertion),
        });
        let mut start = block.map_or(0, |block| block.span().start + 1);
        for &statement in inner {
            self.add(statement, start, Some(number));
            start = statement.span().end;
        }
    }

    pub fn all(&self) -> Statements {
        (0..self.statements.len()).collect()
    }

    /// The method with only these statements.
    pub fn text(&self, method: &str, kept: &Statements) -> String {
        let (mut text, mut from) = (String::new(), 0);
        for (_, gone) in self.statements.iter().enumerate().filter(|(number, _)| !kept.contains(number)) {
            if gone.span.start >= from {
                text.push_str(&method[from..gone.span.start]);
                from = gone.span.end;
            }
        }
        text + &method[from..]
    }

    pub fn has_check(&self, kept: &Statements) -> bool {
        kept.iter().any(|&number| self.statements[number].is_check)
    }

    /// These statements, but for one and all that need it.
    pub fn without(&self, kept: &Statements, gone: usize) -> Statements {
        let mut left = Statements::new();
        for &number in kept.iter().filter(|&&number| number != gone) {
            if self.needs(number).all(|needed| left.contains(&needed)) {
                left.insert(number);
            }
        }
        left
    }

    /// Groups of statements that share no variable.
    pub fn unrelated_parts(&self, kept: &Statements) -> Vec<Statements> {
        let mut parts: Vec<Statements> = Vec::new();
        for &number in kept {
            let is_needed = |part: &Statements| self.needs(number).any(|needed| part.contains(&needed));
            let joined = parts.extract_if(.., |part| is_needed(part)).flatten().chain([number]).collect();
            parts.push(joined);
        }
        parts
    }

    /// For each call and check, the least that can stand around it. Each comes once with only the declarations that
    /// it needs, and once with the earlier calls that may have changed its objects.
    pub fn slices(&self, kept: &Statements) -> Vec<Statements> {
        let mut slices = Vec::new();
        for &last in kept.iter().filter(|&&number| self.statements[number].calls) {
            let inner = kept.iter().copied().filter(|&number| self.statements[number].inside == Some(last));
            let thin = self.with_needs(inner.chain([last]).collect());
            let mut thick = thin.clone();
            for &earlier in kept.range(..last).rev().filter(|&&number| !self.statements[number].is_check) {
                let is_shared = |read: &usize| self.statements[*read].declares_object && thick.contains(read);
                if self.statements[earlier].reads.iter().any(is_shared) {
                    thick.insert(earlier);
                    thick = self.with_needs(thick);
                }
            }
            for mut slice in [thin, thick] {
                let checks_it = |number: &&usize| {
                    let check = &self.statements[**number];
                    check.is_check && check.reads.contains(&last) && self.needs(**number).all(|it| slice.contains(&it))
                };
                let checks = kept.range(last..).filter(checks_it).copied().collect_vec();
                slice.extend(checks);
                slices.push(slice);
            }
        }
        slices
    }

    fn with_needs(&self, mut statements: Statements) -> Statements {
        for number in (0..self.statements.len()).rev() {
            if statements.contains(&number) {
                statements.extend(self.needs(number));
            }
        }
        statements
    }

    fn needs(&self, number: usize) -> impl Iterator<Item = usize> {
        let statement = &self.statements[number];
        statement.reads.iter().copied().chain(statement.inside)
    }
}
