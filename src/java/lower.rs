//! Turns the syntax of straight-line test code into typed nodes. Anything else is not understood, and gives none.

use std::ops::Range;

use internment::Intern;
use rustc_hash::FxHashMap;
use ustr::{Ustr, ustr};

use super::code::{CallKind, Callee, Checked, Local, Node, Op};
use super::lexer::{Kind, Token};
use super::literal::Literal;
use super::outline::Tokens;
use super::overloads::CONSTRUCTOR;
use super::print::JUNIT4_ASSERT;
use super::scope::Scope;
use super::syntax::{self, Syntax};
use super::types::{Primitive, Type};
use super::value::Value;

/// What one generator's code holds besides plain Java.
pub trait Dialect {
    /// Whether a statement does nothing for the test, given the generator's own members that nobody has edited.
    fn is_noise(&self, _statement: &[Token<'_>], _support: &[&str]) -> bool {
        false
    }

    /// Whether a block does nothing but fail the test in the generator's own words.
    fn only_fails(&self, _block: &[Token<'_>]) -> bool {
        false
    }

    /// The static method, as class, name and parameters, that means the same as a helper that the generator writes.
    fn library_method(&self, _helper: &str) -> Option<(&'static str, &'static str, Vec<Type>)> {
        None
    }
}

pub struct Lowered {
    pub body: Node,
    /// The names of the locals, by number.
    pub names: Vec<Ustr>,
}

/// Lowers the bodies of one file.
pub struct Lowerer<'a> {
    scope: &'a Scope<'a>,
    dialect: &'a dyn Dialect,
    support: &'a [&'static str],
    callees: FxHashMap<(CallKind, Type, Ustr, Vec<Type>), Callee>,
    /// Generators repeat long strings, which thus share their memory.
    literals: FxHashMap<&'a str, Option<Literal>>,
    static_owners: FxHashMap<Ustr, Option<Type>>,
    visible: FxHashMap<&'a str, (Local, Type)>,
    names: Vec<Ustr>,
    comments: &'a [Token<'a>],
}

impl<'a> Lowerer<'a> {
    pub fn new(scope: &'a Scope<'a>, dialect: &'a dyn Dialect, support: &'a [&'static str]) -> Self {
        let (callees, literals, static_owners, visible) = Default::default();
        Self { scope, dialect, support, callees, literals, static_owners, visible, names: Vec::new(), comments: &[] }
    }

    pub fn lower(&mut self, tokens: &'a Tokens<'a>, body: &Range<usize>) -> Option<Lowered> {
        self.visible.clear();
        self.names.clear();
        self.comments = tokens.comments_in(body);
        let mut statements = Vec::new();
        syntax::statements(tokens.code_in(body), |statement| self.statement(statement, &mut statements))?;
        self.comments_before(body.end, &mut statements);
        Some(Lowered { body: Node::block(statements), names: std::mem::take(&mut self.names) })
    }

    fn comments_before(&mut self, byte: usize, out: &mut Vec<Node>) {
        let (before, rest) = self.comments.split_at(self.comments.partition_point(|comment| comment.start < byte));
        out.extend(before.iter().map(|comment| Node::new(Op::Comment(comment.text.into()), Type::Void, Vec::new())));
        self.comments = rest;
    }

    fn statement(&mut self, node: Syntax<'_, 'a>, out: &mut Vec<Node>) -> Option<()> {
        self.comments_before(node.span().start, out);
        if self.dialect.is_noise(node.tokens(), self.support) {
            return Some(());
        }
        let statement = match node.kind() {
            "expression_statement" => {
                let expression = node.children().next()?;
                self.last_assignment(expression).or_else(|| self.expression(expression))?
            }
            "local_variable_declaration" => self.declaration(node)?,
            "block" => self.block(node)?,
            "if_statement"
                if node.children().len() == 2 && self.dialect.only_fails(node.field("consequence")?.tokens()) =>
            {
                let callee = Callee::new(CallKind::OnClass, Type::class(JUNIT4_ASSERT), "assertFalse");
                Node::call(callee, Type::Void, vec![self.expression(node.field("condition")?)?])
            }
            "try_statement" if node.children().len() == 2 => {
                let attempt = self.block(node.field("body")?)?;
                let clause = node.child("catch_clause")?;
                let parameter = clause.child("catch_formal_parameter")?;
                let caught =
                    self.ty(parameter.child("catch_type").filter(|it| it.children().len() == 1)?.children().next()?)?;
                let name = parameter.field("name")?.word();
                let local = self.declare(name, caught);
                let handler = self.block(clause.field("body")?)?;
                self.visible.remove(name);
                Node::new(Op::Try(local), caught, vec![attempt, handler])
            }
            _ => return None,
        };
        out.push(statement);
        Some(())
    }

    fn block(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        let (outer, mut statements) = (self.names.len(), Vec::new());
        node.children().try_for_each(|statement| self.statement(statement, &mut statements))?;
        self.comments_before(node.span().end, &mut statements);
        for name in &self.names[outer..] {
            self.visible.remove(name.as_str());
        }
        Some(Node::block(statements))
    }

    fn declaration(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        // A final local may be a constant, which changes how the code that uses it compiles.
        let modifiers = node.child("modifiers").map(Syntax::compact);
        let is_plain = modifiers.as_ref().is_none_or(|it| it.starts_with("@SuppressWarnings(") && it.ends_with(')'));
        let declarator = node.field("declarator").filter(|it| it.children().len() == 2)?;
        if !is_plain || node.children().filter(|child| child.is_field("declarator")).count() > 1 {
            return None;
        }
        let ty = self.ty(node.field("type")?)?;
        let value = self.assigned(declarator.field("value")?, ty)?;
        Some(Node::new(Op::Declare(self.declare(declarator.field("name")?.word(), ty)), ty, vec![value]))
    }

    /// A local's new value goes to a local without a name, so any later read of the old one is not understood.
    fn last_assignment(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        let [name, operator, ..] = node.tokens() else { return None };
        let &(_, ty) =
            self.visible.get(name.text).filter(|_| node.kind() == "assignment_expression" && operator.text == "=")?;
        let value = self.assigned(node.field("right")?, ty)?;
        let local = self.declare(name.text, ty);
        self.visible.remove(name.text);
        Some(Node::new(Op::Declare(local), ty, vec![value]))
    }

    fn declare(&mut self, name: &'a str, ty: Type) -> Local {
        self.visible.insert(name, (self.names.len(), ty));
        self.names.push(ustr(name));
        self.names.len() - 1
    }

    /// An expression where Java narrows or widens a constant by itself. Doing so here keeps a column's type exact.
    fn assigned(&mut self, node: Syntax<'_, 'a>, to: Type) -> Option<Node> {
        if node.kind() == "array_initializer" {
            let items = node.children().map(|item| self.assigned(item, to.element()?));
            return Some(Node::new(Op::ArrayOf, to, items.collect::<Option<_>>()?));
        }
        let node = self.expression(node)?;
        let is_narrowable =
            node.ty.primitive().is_some() && to.unboxed().is_some_and(|to| node.ty != Type::Primitive(to));
        Some(match to.unboxed() {
            Some(to) if is_narrowable && !node.any(&|it| !matches!(it.op, Op::Value { .. } | Op::Cast)) => {
                Node::new(Op::Cast, Type::Primitive(to), vec![node])
            }
            _ => node,
        })
    }

    fn expression(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        Some(match node.kind() {
            "parenthesized_expression" => self.expression(node.children().next()?)?,
            "null_literal" => Node::constant(Value::Null),
            "class_literal" => Node::constant(Value::Class(self.ty(node.children().next()?)?)),
            _ if matches!(node.tokens(), [only] if only.kind == Kind::Literal || matches!(only.text, "true" | "false")) =>
            {
                let literal = self.literals.entry(node.word()).or_insert_with(|| Literal::read(node.word()));
                Node::constant(Value::Literal(literal.clone()?))
            }
            "identifier" => match self.visible.get(node.word()) {
                Some(&(local, ty)) => Node::new(Op::Local(local), ty, Vec::new()),
                None if self.names.contains(&ustr(node.word())) => return None,
                None => unknown_field(None, ustr(node.word()), Vec::new()),
            },
            "cast_expression" if node.children().len() == 2 => {
                Node::new(Op::Cast, self.ty(node.field("type")?)?, vec![self.expression(node.field("value")?)?])
            }
            "unary_expression" => {
                let operand = self.expression(node.field("operand")?)?;
                match (node.word(), operand.value().and_then(Value::literal)) {
                    ("-", Some(literal)) => Node::constant(Value::Literal(literal.negated()?)),
                    ("!", _) => Node::new(Op::Unary(ustr("!")), Type::BOOLEAN, vec![operand]),
                    _ => return None,
                }
            }
            "binary_expression" | "assignment_expression" => self.operation(node)?,
            "array_access" => {
                let array = self.expression(node.field("array")?)?;
                let ty = array.ty.element().unwrap_or(Type::Unknown);
                Node::new(Op::Index, ty, vec![array, self.expression(node.field("index")?)?])
            }
            "array_creation_expression" => self.array(node)?,
            "field_access" => self.field(node)?,
            "method_invocation" | "object_creation_expression" => self.call(node)?,
            _ => return None,
        })
    }

    fn operation(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        let (left, right) = (node.field("left")?, node.field("right")?);
        let symbols = &node.tokens()[left.tokens().len()..node.tokens().len() - right.tokens().len()];
        let operator: String = symbols.iter().map(|token| token.text).collect();
        let left = self.expression(left)?;
        if operator == "=" && matches!(left.op, Op::Index | Op::Field { .. }) && left.ty != Type::Unknown {
            let right = self.assigned(right, left.ty)?;
            return Some(Node::new(Op::Assign, left.ty, vec![left, right]));
        }
        let right = self.expression(right)?;
        let is_constant = |operand: &Node| operand.without_casts().value().is_some();
        let ty = match operator.as_str() {
            "==" | "!=" | "<" | "<=" | ">" | ">=" => Type::BOOLEAN,
            // javac would fold two constants, and intern the result.
            "+" if left.ty == Type::string() && !(is_constant(&left) && is_constant(&right)) => Type::string(),
            "+" | "-" | "*" | "/" | "%" => {
                Type::Primitive(left.ty.unboxed()?.max(right.ty.unboxed()?).max(Primitive::Int))
            }
            _ => return None,
        };
        Some(Node::new(Op::Binary(ustr(&operator)), ty, vec![left, right]))
    }

    fn array(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        let mut ty = self.ty(node.field("type")?)?;
        let mut sizes = Vec::new();
        for dimension in node.children().filter(|child| child.is_field("dimensions")) {
            if dimension.kind() == "dimensions_expr" {
                sizes.push(self.expression(dimension.children().next()?)?);
                ty = ty.array();
            } else {
                ty = with_dimensions(ty, dimension);
            }
        }
        match node.field("value") {
            Some(items) => self.assigned(items, ty),
            None => Some(Node::new(Op::ArraySized, ty, sizes)),
        }
    }

    /// What stands before a dot: a class, or else an object.
    fn qualifier(&mut self, node: Syntax<'_, 'a>) -> Option<(Type, Vec<Node>)> {
        let is_name = node.tokens().iter().all(|token| token.kind == Kind::Word || token.text == ".");
        if is_name
            && !self.visible.contains_key(node.word())
            && let Some(class) = self.scope.class(&node.compact())
        {
            return Some((class, Vec::new()));
        }
        self.expression(node).map(|object| (object.ty, vec![object]))
    }

    fn field(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        let (ty, object) = self.qualifier(node.field("object")?)?;
        let (name, owner) = (ustr(node.field("field")?.word()), object.is_empty().then_some(ty));
        if ty.element().is_some() {
            return Some(Node::new(Op::Field { owner, name, is_static: false, is_final: true }, Type::INT, object));
        }
        let Some(field) = self.scope.classes.field(ty, &name) else { return Some(unknown_field(owner, name, object)) };
        if owner.is_some() {
            if let Some(literal) = Literal::named(ty.simple_name(), &name).filter(|_| ty.is_scalar()) {
                return Some(Node::constant(Value::Literal(literal)));
            }
            if field.is_enum_constant && !self.has_own_text(ty) {
                return Some(Node::constant(Value::Enum(field.ty, name)));
            }
        }
        let op = Op::Field { owner, name, is_static: field.is_static, is_final: field.is_final };
        Some(Node::new(op, field.ty, object))
    }

    /// Whether printing this enum, as a row's label does, would run code under test.
    fn has_own_text(&self, ty: Type) -> bool {
        let classes = self.scope.classes;
        let bodies = |name: Ustr| (1..).map(move |n| format!("{name}${n}")).take_while(|body| classes.exists(body));
        ty.class_name().is_some_and(|name| {
            bodies(name).chain([name.to_string()]).any(|class| classes.declares_method(&class, "toString"))
        })
    }

    fn call(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        let type_arguments = match node.field("type_arguments").filter(|_| node.field("object").is_some()) {
            Some(list) => Some(Intern::new(list.children().map(|it| self.ty(it)).collect::<Option<Vec<_>>>()?)),
            None => None,
        };
        let parts = node.children().len() - usize::from(type_arguments.is_some());
        let (kind, owner, name, mut args) = match (node.field("type"), node.field("object"), parts) {
            (Some(ty), _, 2) => (CallKind::New, self.ty(ty)?, CONSTRUCTOR, Vec::new()),
            (None, Some(object), 3) => {
                let (owner, receiver) = self.qualifier(object)?;
                let kind = if receiver.is_empty() { CallKind::OnClass } else { CallKind::OnObject };
                (kind, owner, node.field("name")?.word(), receiver)
            }
            (None, None, 2) => match self.library_method(node.word()) {
                Some((class, name)) => (CallKind::Imported, Type::class(class), name, Vec::new()),
                None => {
                    let owner = self.static_owners.entry(ustr(node.word()));
                    let owner = *owner.or_insert_with(|| self.scope.static_owner(node.word()));
                    let kind = if owner.is_some() { CallKind::Imported } else { CallKind::Member };
                    (kind, owner.unwrap_or(Type::Unknown), node.word(), Vec::new())
                }
            },
            _ => return None,
        };
        let receivers = args.len();
        for argument in node.field("arguments")?.children() {
            args.push(self.expression(argument)?);
        }
        let key = (kind, owner, ustr(name), args[receivers..].iter().map(|argument| argument.ty).collect());
        let scope = self.scope;
        let callee = *self.callees.entry(key).or_insert_with_key(|(_, _, name, types)| {
            let method = scope.classes.bind(owner, *name, types);
            let throws = method.map_or(Checked::Throwable, |method| checked(scope, &method.throws));
            Callee { method, throws, ..Callee::new(kind, owner, name) }
        });
        let ty = match owner {
            _ if kind != CallKind::New => callee.method.map_or(Type::Unknown, |it| it.result),
            Type::Generic(diamond) if diamond.1.is_empty() => Type::generic(&diamond.0, vec![Type::Unknown]),
            _ => owner,
        };
        Some(Node::call(Callee { type_arguments, ..callee }, ty, args))
    }

    fn library_method(&self, helper: &str) -> Option<(&'static str, &'static str)> {
        let (class, name, parameters) =
            self.dialect.library_method(helper).filter(|_| self.support.contains(&helper))?;
        self.scope.classes.bind(Type::class(class), ustr(name), &parameters).map(|_| (class, name))
    }

    fn ty(&self, node: Syntax<'_, 'a>) -> Option<Type> {
        match node.kind() {
            "array_type" => Some(with_dimensions(self.ty(node.field("element")?)?, node.field("dimensions")?)),
            "generic_type" => {
                let arguments = node.child("type_arguments")?.children().map(|argument| self.ty(argument));
                let arguments = arguments.collect::<Option<Vec<_>>>()?;
                Some(Type::generic(&self.ty(node.children().next()?)?.class_name()?, arguments))
            }
            "wildcard" => Some(Type::Wildcard(match node.tokens().get(1) {
                Some(word) => {
                    let relation = if word.text == "super" { "super" } else { "extends" };
                    Some(Intern::new((relation, self.ty(node.children().next_back()?)?)))
                }
                None => None,
            })),
            _ => Primitive::named(node.word()).map(Type::Primitive).or_else(|| self.scope.class(&node.compact())),
        }
    }
}

/// A field of a class in the test sources, which has no class file yet to tell its type.
fn unknown_field(owner: Option<Type>, name: Ustr, object: Vec<Node>) -> Node {
    Node::new(Op::Field { owner, name, is_static: owner.is_some(), is_final: false }, Type::Unknown, object)
}

fn with_dimensions(element: Type, dimensions: Syntax<'_, '_>) -> Type {
    dimensions.tokens().iter().filter(|token| token.text == "[").fold(element, |ty, _| ty.array())
}

fn checked(scope: &Scope<'_>, declared: &[Ustr]) -> Checked {
    let needs = |name: &Ustr| {
        let is = |parent| scope.classes.is_subtype(Type::Class(*name), Type::class(parent));
        match (is("java/lang/RuntimeException") || is("java/lang/Error"), is("java/lang/Exception")) {
            (true, _) => Checked::Nothing,
            (_, true) => Checked::Exception,
            _ => Checked::Throwable,
        }
    };
    declared.iter().map(needs).max().unwrap_or(Checked::Nothing)
}
