//! A source file's declarations, each with its place in the text.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::lexer::{self, Kind, Token};
use super::syntax::{self, MAX_DEPTH, Syntax, Unreadable};

#[derive(Debug, Default)]
pub struct Outline {
    pub package: String,
    pub package_span: Option<Range<usize>>,
    pub imports: Vec<Import>,
    /// Outer classes come before the classes that they hold.
    pub classes: Vec<Class>,
    /// Where the code starts, after any opening comments.
    pub code_start: usize,
}

#[derive(Clone, Debug)]
pub struct Import {
    pub is_static: bool,
    /// Dotted, and ending in `.*` for an import on demand.
    pub path: String,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub struct Class {
    pub name: String,
    /// As in `a.b.Outer$Inner`.
    pub binary_name: String,
    pub is_nested: bool,
    pub is_static: bool,
    /// It extends or implements something, or is not an ordinary concrete class.
    pub has_relatives: bool,
    /// The dotted names in its `extends` and `implements` clauses.
    pub supertypes: Vec<String>,
    pub annotations: Box<[Annotation]>,
    pub span: Range<usize>,
    /// Between the braces.
    pub body: Range<usize>,
    pub members: Vec<Member>,
}

#[derive(Debug)]
pub struct Member {
    pub name: String,
    pub annotations: Box<[Annotation]>,
    pub span: Range<usize>,
    /// The span with the comments that belong to it: those right above, and one after it on its last line.
    pub commented: Range<usize>,
    pub method: Option<Method>,
    pub is_static: bool,
    pub is_final: bool,
    /// A field's type, or what a method takes and then what it gives, as written. An action has none.
    pub types: Box<[String]>,
}

#[derive(Debug)]
pub struct Method {
    /// It returns nothing and takes nothing.
    pub is_action: bool,
    pub name_span: Range<usize>,
    pub parameter_names: Box<[String]>,
    pub throws: Option<Range<usize>>,
    /// Between the braces.
    pub body: Range<usize>,
}

#[derive(Debug)]
pub struct Annotation {
    /// As written, which may be qualified.
    pub name: String,
    pub span: Range<usize>,
    /// Between the parentheses.
    pub arguments: Option<Range<usize>>,
}

impl Annotation {
    pub fn simple_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }
}

/// javac decodes these escapes first, so they would end a comment where the lexer sees no end.
static COMMENT_ENDING_ESCAPE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(^|[^\\])(\\\\)*\\u+00(0[aAdD]|2[aAfF])").expect("valid"));

/// A file's tokens, with the comments set apart.
pub struct Tokens<'a> {
    pub code: Vec<Token<'a>>,
    pub comments: Vec<Token<'a>>,
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Self {
        let (comments, code) = lexer::tokens(text).partition(|token| token.kind == Kind::Comment);
        Self { code, comments }
    }

    pub fn code_in(&self, span: &Range<usize>) -> &[Token<'a>] {
        within(&self.code, span)
    }

    pub fn comments_in(&self, span: &Range<usize>) -> &[Token<'a>] {
        within(&self.comments, span)
    }
}

fn within<'t, 'a>(tokens: &'t [Token<'a>], span: &Range<usize>) -> &'t [Token<'a>] {
    let index = |byte| tokens.partition_point(|token| token.start < byte);
    &tokens[index(span.start)..index(span.end)]
}

impl Outline {
    /// The error says why the file cannot be read.
    pub fn read(text: &str, tokens: &Tokens<'_>) -> Result<Self, String> {
        let at = |byte: usize| format!("the parser cannot read line {}", text[..byte].matches('\n').count() + 1);
        let stray = tokens.code.iter().find(|token| token.kind == Kind::Stray);
        let escaped =
            || tokens.comments.iter().find(|it| it.text.contains('\\') && COMMENT_ENDING_ESCAPE.is_match(it.text));
        if let Some(token) = stray.or_else(escaped) {
            return Err(at(token.start));
        }
        let tree = syntax::declarations(&tokens.code).map_err(|problem| match problem {
            Unreadable::At(index) => at(tokens.code.get(index).map_or(text.len(), |token| token.start)),
            Unreadable::TooDeep => format!("its code nests more than {MAX_DEPTH} levels deep"),
        })?;
        let mut outline = Self { code_start: tokens.code.first().map_or(0, |token| token.start), ..Self::default() };
        for node in Syntax::new(&tree, &tokens.code).children() {
            match node.kind() {
                "package_declaration" => {
                    outline.package = node.children().next_back().map(Syntax::compact).unwrap_or_default();
                    outline.package_span = Some(node.span());
                }
                "import_declaration" => outline.imports.push(import(node)),
                _ => outline.add_class(node, None, text, tokens),
            }
        }
        Ok(outline)
    }

    /// The binary name of a top-level class in this file's package.
    pub fn qualify(&self, name: &str) -> String {
        if self.package.is_empty() { name.to_owned() } else { format!("{}.{name}", self.package) }
    }

    fn add_class(&mut self, node: Syntax<'_, '_>, outer: Option<&str>, text: &str, tokens: &Tokens<'_>) {
        let (Some(name), Some(body)) = (node.field("name"), node.field("body")) else { return };
        if !body.kind().ends_with("_body") || body.kind() == "constructor_body" {
            return;
        }
        let name = name.word();
        let binary_name = outer.map_or_else(|| self.qualify(name), |outer| format!("{outer}${name}"));
        let inside = inside(body);
        let mut members: Vec<_> = body.children().map(member).collect();
        attach_comments(&mut members, &inside, text, tokens);
        self.classes.push(Class {
            name: name.to_owned(),
            binary_name: binary_name.clone(),
            is_nested: outer.is_some(),
            is_static: is_modified(node, "static"),
            has_relatives: node.kind() != "class_declaration"
                || is_modified(node, "abstract")
                || ["superclass", "interfaces", "type_parameters"].iter().any(|field| node.field(field).is_some()),
            supertypes: supertypes(node),
            annotations: annotations(node),
            span: node.span(),
            body: inside,
            members,
        });
        body.children().for_each(|child| self.add_class(child, Some(&binary_name), text, tokens));
    }
}

fn import(node: Syntax<'_, '_>) -> Import {
    let is_static = node.tokens()[1].text == "static";
    let path = &node.tokens()[1 + usize::from(is_static)..node.tokens().len() - 1];
    Import { is_static, path: path.iter().map(|token| token.text).collect(), span: node.span() }
}

fn is_modified(node: Syntax<'_, '_>, word: &str) -> bool {
    node.child("modifiers").is_some_and(|it| it.tokens().iter().any(|it| it.text == word))
}

fn inside(brackets: Syntax<'_, '_>) -> Range<usize> {
    brackets.span().start + 1..brackets.span().end - 1
}

fn supertypes(class: Syntax<'_, '_>) -> Vec<String> {
    let clauses =
        class.children().filter(|it| matches!(it.kind(), "superclass" | "super_interfaces" | "extends_interfaces"));
    let types = clauses.flat_map(|clause| clause.child("type_list").unwrap_or(clause).children());
    types.map(|ty| ty.tokens().iter().map(|it| it.text).take_while(|it| *it != "<").collect()).collect()
}

fn annotations(node: Syntax<'_, '_>) -> Box<[Annotation]> {
    let annotation = |node: Syntax<'_, '_>| {
        let arguments = node.field("arguments").map(inside);
        Some(Annotation { name: node.field("name")?.compact(), span: node.span(), arguments })
    };
    node.child("modifiers").into_iter().flat_map(Syntax::children).filter_map(annotation).collect()
}

fn member(node: Syntax<'_, '_>) -> Member {
    let name = node.field("declarator").unwrap_or(node).field("name");
    let method = || {
        Some(Method {
            is_action: node.field("type")?.word() == "void" && node.field("parameters")?.children().len() == 0,
            name_span: name?.span(),
            parameter_names: node
                .field("parameters")?
                .children()
                .filter_map(|it| Some(it.tokens().last()?.text.to_owned()))
                .collect(),
            throws: node.child("throws").map(Syntax::span),
            body: inside(node.field("body")?),
        })
    };
    let method = method();
    let parameters = node.field("parameters").into_iter().flat_map(Syntax::children);
    let types = parameters.map(|it| it.tokens().split_last().map_or(&[][..], |(_, ty)| ty));
    let types = types.chain(node.field("type").map(Syntax::tokens));
    let types = types.filter(|_| !method.as_ref().is_some_and(|method| method.is_action));
    Member {
        is_static: is_modified(node, "static"),
        is_final: is_modified(node, "final"),
        types: types.map(|ty| ty.iter().map(|it| it.text).filter(|it| *it != "final").join(" ")).collect(),
        name: name.map_or("", Syntax::word).to_owned(),
        annotations: annotations(node),
        span: node.span(),
        commented: node.span(),
        method,
    }
}

fn attach_comments(members: &mut [Member], body: &Range<usize>, text: &str, tokens: &Tokens<'_>) {
    let line_breaks = |gap: Range<usize>| text[gap].matches('\n').count();
    let mut free_from = body.start;
    for index in 0..members.len() {
        let next = members.get(index + 1).map_or(body.end, |next| next.span.start);
        let span = &mut members[index].commented;
        for comment in tokens.comments_in(&(free_from..span.start)).iter().rev() {
            if line_breaks(comment.end()..span.start) > 1 || line_breaks(free_from..comment.start) == 0 {
                break;
            }
            span.start = comment.start;
        }
        for comment in tokens.comments_in(&(span.end..next)) {
            if line_breaks(span.end..comment.start) > 0 {
                break;
            }
            span.end = comment.end();
        }
        free_from = span.end;
    }
}
