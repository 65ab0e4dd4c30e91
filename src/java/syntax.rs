//! Syntax trees over tokens. The only module that knows tree-sitter.
//!
//! Names and literals are masked before parsing. Generated statements then have few distinct texts, so each is
//! parsed once and its tree serves all the others.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::lexer::{Kind, Token, is_keyword};

/// Deeper code is refused, which keeps every recursive walk within the stack.
pub const MAX_DEPTH: usize = 200;
const MAX_CACHED_STATEMENTS: usize = 4_000;

static JAVA: LazyLock<tree_sitter::Language> = LazyLock::new(|| tree_sitter_java_orchard::LANGUAGE.into());

thread_local! {
    static STATEMENTS: RefCell<FxHashMap<String, Result<Rc<Tree>, Unreadable>>> = RefCell::default();
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// The index of the first token that does not fit.
    At(usize),
    TooDeep,
}

/// A named node of the grammar. It refers to tokens by their index.
#[derive(Debug)]
pub struct Tree {
    kind: &'static str,
    field: Option<&'static str>,
    tokens: Range<usize>,
    children: Vec<Tree>,
}

/// A tree together with the tokens that it is read over.
#[derive(Clone, Copy)]
pub struct Syntax<'t, 'a> {
    tree: &'t Tree,
    all: &'t [Token<'a>],
}

impl<'t, 'a> Syntax<'t, 'a> {
    pub fn new(tree: &'t Tree, tokens: &'t [Token<'a>]) -> Self {
        Self { tree, all: tokens }
    }

    pub fn kind(self) -> &'static str {
        self.tree.kind
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        self.tree.children.iter().map(move |tree| Self { tree, all: self.all })
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.is_field(name))
    }

    pub fn is_field(self, name: &str) -> bool {
        self.tree.field == Some(name)
    }

    pub fn child(self, kind: &str) -> Option<Self> {
        self.children().find(|child| child.kind() == kind)
    }

    pub fn tokens(self) -> &'t [Token<'a>] {
        &self.all[self.tree.tokens.clone()]
    }

    /// The text of the first token.
    pub fn word(self) -> &'a str {
        self.tokens().first().map_or("", |token| token.text)
    }

    /// The tokens' text, without the space between them.
    pub fn compact(self) -> String {
        self.tokens().iter().map(|token| token.text).collect()
    }

    pub fn span(self) -> Range<usize> {
        match self.tokens() {
            [] => 0..0,
            tokens => tokens[0].start..tokens[tokens.len() - 1].end(),
        }
    }
}

/// Parses a file's declarations, and leaves the bodies of methods for `statements`. The tokens hold no comments.
pub fn declarations(tokens: &[Token<'_>]) -> Result<Tree, Unreadable> {
    let mut shown = Vec::new();
    let (mut hidden_depth, mut in_throws) = (0, false);
    for (index, token) in tokens.iter().enumerate() {
        if hidden_depth > 0 {
            hidden_depth += token.nesting();
            if hidden_depth > 0 {
                continue;
            }
        } else if token.text == "{" && (in_throws || index > 0 && tokens[index - 1].text == ")") {
            hidden_depth = 1;
        }
        in_throws = token.text == "throws" || in_throws && !matches!(token.text, "{" | ";");
        shown.push(index);
    }
    parse(tokens, &shown)
}

/// Calls `visit` with each statement of a block's content. The tokens hold no comments.
pub fn statements<'a>(mut tokens: &[Token<'a>], mut visit: impl FnMut(Syntax<'_, 'a>) -> Option<()>) -> Option<()> {
    let mut key = String::new();
    while !tokens.is_empty() {
        let (statement, rest) = tokens.split_at(first_statement_length(tokens));
        key.clear();
        (0..statement.len()).for_each(|index| mask(statement, index, &mut key));
        let tree = STATEMENTS.with_borrow_mut(|known| match known.get(&key) {
            Some(tree) => tree.clone(),
            None => {
                if known.len() >= MAX_CACHED_STATEMENTS {
                    known.clear();
                }
                let tree = parse(statement, &(0..statement.len()).collect::<Vec<_>>()).map(Rc::new);
                known.entry(key.clone()).or_insert(tree).clone()
            }
        });
        Syntax::new(&*tree.ok()?, statement).children().try_for_each(&mut visit)?;
        tokens = rest;
    }
    Some(())
}

/// Stops only where a statement surely ends. Taking two statements as one is harmless.
fn first_statement_length(tokens: &[Token<'_>]) -> usize {
    let mut depth = 0;
    let last = tokens.windows(2).position(|pair| {
        depth += pair[0].nesting();
        depth == 0
            && (pair[0].text == ";" || pair[0].text == "}" && tokens[0].text == "try")
            && !matches!(pair[1].text, "else" | "while" | "catch" | "finally")
    });
    last.map_or(tokens.len(), |last| last + 1)
}

fn mask(tokens: &[Token<'_>], index: usize, out: &mut String) {
    let token = tokens[index];
    // A masked literal must not run into its neighbours, as the dot of `"a".length()` would.
    let is_apart =
        |before: &Token<'_>| before.end() < token.start || [before.kind, token.kind].contains(&Kind::Literal);
    if index > 0 && is_apart(&tokens[index - 1]) {
        out.push(' ');
    }
    out.push_str(match token.kind {
        Kind::Literal => "0",
        Kind::Stray => "#",
        Kind::Word if !is_keyword(token.text) && !is_contextual(token.text) => "a",
        _ => token.text,
    });
}

#[rustfmt::skip]
fn is_contextual(word: &str) -> bool {
    matches!(word,
        "exports" | "module" | "non" | "open" | "opens" | "permits" | "provides" | "record" | "requires" | "sealed"
        | "to" | "transitive" | "uses" | "when" | "with" | "yield")
}

fn parse(tokens: &[Token<'_>], shown: &[usize]) -> Result<Tree, Unreadable> {
    let (mut text, mut ends, mut depth) = (String::new(), Vec::with_capacity(shown.len()), 0);
    for &index in shown {
        depth += tokens[index].nesting();
        if depth > MAX_DEPTH as i32 {
            return Err(Unreadable::TooDeep);
        }
        mask(tokens, index, &mut text);
        ends.push(text.len());
    }
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&JAVA).expect("the grammar matches the library");
    let tree = parser.parse(&text, None).expect("parsing has no time limit");
    let token_at = |byte: usize| shown.get(ends.partition_point(|&end| end <= byte)).map_or(tokens.len(), |&at| at);
    copy(&mut tree.walk(), &token_at, 0)
}

fn copy(
    cursor: &mut tree_sitter::TreeCursor<'_>,
    token_at: &dyn Fn(usize) -> usize,
    depth: usize,
) -> Result<Tree, Unreadable> {
    if depth > MAX_DEPTH {
        return Err(Unreadable::TooDeep);
    }
    let node = cursor.node();
    let first = token_at(node.start_byte());
    let mut tree = Tree {
        kind: JAVA.node_kind_for_id(node.kind_id()).unwrap_or_default(),
        field: cursor.field_id().and_then(|id| JAVA.field_name_for_id(id.get())),
        tokens: first..if node.byte_range().is_empty() { first } else { token_at(node.end_byte() - 1) + 1 },
        children: Vec::new(),
    };
    let mut more = cursor.goto_first_child();
    let descended = more;
    while more {
        if cursor.node().is_named() {
            tree.children.push(copy(cursor, token_at, depth + 1)?);
        }
        more = cursor.goto_next_sibling();
    }
    if descended {
        cursor.goto_parent();
    }
    if node.has_error() { Err(Unreadable::At(first)) } else { Ok(tree) }
}
