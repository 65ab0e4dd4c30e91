//! Clones among tests that keep their own words: only literals are lifted, and all other text stays as it is.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::java::lexer::{Kind, Token};
use crate::java::literal::Literal;
use crate::java::outline::{Method, Tokens};
use crate::java::syntax::{self, Syntax};
use crate::java::types::Type;

/// A body's text, with what may differ between clones picked out.
#[derive(Debug)]
pub struct Verbatim {
    /// The tokens, with liftable literals masked and locals numbered.
    pub shape: String,
    pub holes: Vec<Hole>,
    /// Each comment, with the number of tokens before it.
    pub comments: Vec<(usize, Range<usize>)>,
}

#[derive(Debug)]
pub struct Hole {
    pub span: Range<usize>,
    pub ty: Type,
    /// None for a text block.
    pub literal: Option<Literal>,
    pub role: Role,
}

#[derive(Debug)]
pub enum Role {
    /// The whole of `T name = literal;`, where a parameter can take the local's place.
    Local {
        name: String,
        statement: Range<usize>,
    },
    Named(String),
}

/// Suggests a name for an argument, from the call's receiver or class, its method, its arity and the position.
pub type ArgumentNamer<'a> = &'a dyn Fn(&str, &str, usize, usize) -> Option<String>;

struct Reader<'a> {
    body: Range<usize>,
    name_argument: ArgumentNamer<'a>,
    holes: Vec<Hole>,
    /// Each local's name, and where it is visible.
    locals: Vec<(String, Range<usize>)>,
    declares_class: bool,
}

impl Verbatim {
    pub fn read(tokens: &Tokens<'_>, method: &Method, name_argument: ArgumentNamer<'_>) -> Option<Self> {
        let code = tokens.code_in(&method.body);
        let mut reader = Reader {
            body: method.body.clone(),
            name_argument,
            holes: Vec::new(),
            locals: Vec::new(),
            declares_class: false,
        };
        syntax::statements(code, |statement| {
            reader.walk(statement, &mut Vec::new());
            Some(())
        })?;
        reader.holes.sort_by_key(|hole| hole.span.start);
        for hole in &mut reader.holes {
            // A parameter would hide a field of that name in the code before, and has no place for a comment.
            if let Role::Local { name, statement } = &hole.role
                && (tokens.code_in(&(method.body.start..statement.start)).iter().any(|token| token.text == name)
                    || !tokens.comments_in(statement).is_empty())
            {
                hole.role = Role::Named(name.clone());
            }
        }
        let throws = method.throws.iter().flat_map(|throws| tokens.code_in(throws)).map(|token| token.text).join(" ");
        let position =
            |comment: &Token<'_>| (code.partition_point(|token| token.start < comment.start), comment.span());
        Some(Self {
            shape: throws + &reader.shape(code),
            comments: tokens.comments_in(&method.body).iter().map(position).collect(),
            holes: reader.holes,
        })
    }
}

impl Reader<'_> {
    fn walk<'t, 'a>(&mut self, node: Syntax<'t, 'a>, parents: &mut Vec<Syntax<'t, 'a>>) {
        match node.kind() {
            // Inside a class, a name may mean an inherited member. The others need constants.
            "class_body" | "interface_body" | "enum_body" => return self.declares_class = true,
            "annotation" | "switch_label" => return,
            "variable_declarator" | "catch_formal_parameter" | "enhanced_for_statement" | "formal_parameter" => {
                self.declare(node, parents);
            }
            _ => {}
        }
        if let Some((ty, literal)) = constant(node) {
            let role = self.role(node, ty, parents);
            return self.holes.extend(role.map(|role| Hole { span: node.span(), ty, literal, role }));
        }
        parents.push(node);
        node.children().for_each(|child| self.walk(child, parents));
        parents.pop();
    }

    fn declare(&mut self, node: Syntax<'_, '_>, parents: &[Syntax<'_, '_>]) {
        const SCOPES: [&str; 6] =
            ["block", "switch_block", "lambda_expression", "catch_clause", "for_statement", "enhanced_for_statement"];
        let Some(name) = node.field("name") else { return };
        let scope = [&node].into_iter().chain(parents.iter().rev()).find(|it| SCOPES.contains(&it.kind()));
        let start = if node.kind() == "enhanced_for_statement" { node.field("body") } else { Some(name) };
        let end = scope.map_or(self.body.end, |scope| scope.span().end);
        self.locals.push((name.word().to_owned(), start.map_or(end, |it| it.span().start)..end));
    }

    /// None where a variable would not mean what the literal does (narrowing, interning, the type of a ternary).
    fn role(&self, node: Syntax<'_, '_>, ty: Type, parents: &[Syntax<'_, '_>]) -> Option<Role> {
        let (&parent, outer) = parents.split_last()?;
        let is_written = |declared: Syntax<'_, '_>| declared.compact() == ty.simple_name();
        let named = |name: &str| Some(Role::Named(name.to_owned()));
        match parent.kind() {
            "parenthesized_expression" => self.role(parent, ty, outer),
            // A cast to a reference type only boxes. One to a primitive gives a constant again.
            "cast_expression" => {
                let is_argument = outer.last()?.kind() == "argument_list";
                self.role(parent, ty, outer).filter(|_| is_argument)
            }
            "argument_list" => {
                let call = *outer.last()?;
                let owner = call.field("object").or(call.field("type")).map_or("", Syntax::word);
                let method = call.field("name").map_or("", Syntax::word);
                let position = parent.children().position(|argument| argument.span() == node.span())?;
                named(&(self.name_argument)(owner, method, parent.children().len(), position).unwrap_or("value".into()))
            }
            "variable_declarator" => {
                let declaration = *outer.last()?;
                let declared = declaration.field("type").filter(|it| is_written(*it) || it.word() == "var");
                let name =
                    declared.filter(|_| declaration.child("modifiers").is_none()).and(parent.field("name"))?.word();
                if outer.len() == 1 && declaration.children().len() == 2 {
                    return Some(Role::Local { name: name.to_owned(), statement: declaration.span() });
                }
                named(name)
            }
            "array_initializer" => {
                let holder = outer.iter().rev().find_map(|it| it.field("type"))?;
                named("item").filter(|_| holder.word() == ty.simple_name())
            }
            "binary_expression" if ty != Type::string() => {
                let is_call = |operand: Syntax<'_, '_>| operand.kind() == "method_invocation";
                named("operand").filter(|_| parent.children().any(is_call))
            }
            _ => None,
        }
    }

    fn shape(&self, code: &[Token<'_>]) -> String {
        let mut shape = String::new();
        let mut numbers = FxHashMap::default();
        let mut holes = self.holes.iter().peekable();
        for (index, token) in code.iter().enumerate() {
            if let Some(hole) = holes.peek().filter(|hole| hole.span.contains(&token.start)) {
                if hole.span.end == token.end() {
                    shape.extend([" #", hole.ty.simple_name()]);
                    holes.next();
                }
                continue;
            }
            let is_member = index > 0 && code[index - 1].text == "."
                || index > 1 && code[index - 1].text == ":" && code[index - 2].text == ":"
                || code.get(index + 1).is_some_and(|next| next.text == "(");
            let is_local =
                || self.locals.iter().any(|(name, scope)| name == token.text && scope.contains(&token.start));
            if token.kind == Kind::Word && !is_member && !self.declares_class && is_local() {
                let next = numbers.len();
                shape.push_str(&format!(" #{}", numbers.entry(token.text).or_insert(next)));
            } else {
                let is_one_operator =
                    index > 0 && code[index - 1].end() == token.start && is_sign(token) && is_sign(&code[index - 1]);
                shape.extend([if is_one_operator { "" } else { " " }, token.text]);
            }
        }
        shape
    }
}

/// `a - -b` and `a-- b` have the same symbols.
fn is_sign(token: &Token<'_>) -> bool {
    matches!(token.text, "+" | "-")
}

fn constant(node: Syntax<'_, '_>) -> Option<(Type, Option<Literal>)> {
    let literal = match node.tokens() {
        [block] if block.text.starts_with("\"\"\"") => return Some((Type::string(), None)),
        [token] if token.kind == Kind::Literal || matches!(token.text, "true" | "false") => Literal::read(token.text)?,
        [sign, token] if sign.text == "-" && token.kind == Kind::Literal => Literal::read(token.text)?.negated()?,
        _ => return None,
    };
    Some((literal.ty(), Some(literal)))
}
