//! Turns the syntax of a test into typed nodes. What has no node of its own becomes an opaque one.

mod constants;
mod opaque;

use std::ops::Range;

use internment::Intern;
use rustc_hash::{FxHashMap, FxHashSet};
use ustr::{Ustr, ustr};

use super::classes::Field;
use super::code::{CallKind, Callee, Checked, Local, Node, Op};
use super::lexer::{Kind, Token};
use super::literal::Literal;
use super::overloads::CONSTRUCTOR;
use super::scope::Scope;
use super::syntax::{self, Syntax};
use super::text;
use super::types::{Primitive, Type};
use super::value::Value;

/// What one generator's code holds besides ordinary Java.
pub trait Dialect {
    /// Whether a statement does nothing for the test, given the generator's own members that nobody has edited.
    fn is_noise(&self, _statement: &[Token<'_>], _support: &[&str]) -> bool {
        false
    }

    /// For a block that only fails the test in the generator's words, the assertion that stands for its `if`.
    fn failure_unless_false(&self, _block: &[Token<'_>]) -> Option<Callee> {
        None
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

/// What a name in a body stands for.
#[derive(Clone, Copy)]
enum Name {
    Local {
        local: Local,
        ty: Type,
        depth: usize,
    },
    /// A local that an inner block has assigned, so that its value is not known any more.
    Stale(Type),
    /// A variable that keeps its name.
    Fixed(Type),
}

/// Lowers the bodies of one file.
pub struct Lowerer<'a> {
    text: &'a str,
    scope: &'a Scope<'a>,
    dialect: Option<&'a dyn Dialect>,
    support: &'a [&'static str],
    callees: FxHashMap<(CallKind, Type, Ustr, Vec<Type>), Callee>,
    /// Generators repeat long strings, which thus share their memory.
    literals: FxHashMap<&'a str, Option<Literal>>,
    static_owners: FxHashMap<&'a str, Option<Type>>,
    keeps_text: bool,
    has_fixture: bool,
    /// The tests may depend on an object being collected.
    watches_memory: bool,
    visible: FxHashMap<&'a str, Name>,
    /// The names that the open blocks have declared.
    declared: Vec<&'a str>,
    /// The locals that keep their name and declaration, on the next attempt.
    pinned: FxHashSet<&'a str>,
    names: Vec<Ustr>,
    /// Those that are not yet statements, the last one first.
    comments: Vec<Token<'a>>,
    /// How many blocks, and how many loops, enclose the code at hand.
    depth: usize,
    loops: usize,
}

impl<'a> Lowerer<'a> {
    /// With a dialect, the code is to be printed anew. Without one, each node keeps its text and its comments.
    pub fn new(
        text: &'a str,
        scope: &'a Scope<'a>,
        dialect: Option<&'a dyn Dialect>,
        support: &'a [&'static str],
    ) -> Self {
        let (callees, literals, static_owners, visible, declared, pinned, names, comments, depth, loops) =
            Default::default();
        let keeps_text = dialect.is_none();
        Self {
            text,
            scope,
            dialect,
            support,
            callees,
            literals,
            static_owners,
            keeps_text,
            has_fixture: scope.has_fixture(),
            watches_memory: keeps_text && ["gc(", "java.lang.ref.", "WeakHashMap"].iter().any(|it| text.contains(it)),
            visible,
            declared,
            pinned,
            names,
            comments,
            depth,
            loops,
        }
    }

    /// `comments` become statements. None if the parser cannot read the body.
    pub fn lower(&mut self, code: &[Token<'a>], body: Range<usize>, comments: &[Token<'a>]) -> Option<Lowered> {
        self.pinned.clear();
        loop {
            let (pinned, mut statements) = (self.pinned.len(), Vec::new());
            self.visible.clear();
            self.declared.clear();
            self.names.clear();
            self.comments = comments.iter().rev().copied().collect();
            syntax::statements(code, |statement| self.statement(statement, &mut statements))?;
            if self.pinned.len() == pinned {
                self.comments_before(usize::MAX, &mut statements);
                let body = self.spelled(Node::block(statements), body);
                return Some(Lowered { body, names: std::mem::take(&mut self.names) });
            }
        }
    }

    fn comments_before(&mut self, byte: usize, out: &mut Vec<Node>) {
        while let Some(comment) = self.comments.pop_if(|comment| comment.start < byte) {
            out.push(Node::new(Op::Comment(text::excerpt(self.text, &comment.span()).into()), Type::Void, Vec::new()));
        }
    }

    fn statement(&mut self, node: Syntax<'_, 'a>, out: &mut Vec<Node>) -> Option<()> {
        self.comments_before(node.span().start, out);
        if self.dialect.is_some_and(|dialect| dialect.is_noise(node.tokens(), self.support)) {
            return Some(());
        }
        let statement = match node.kind() {
            "expression_statement" => Some(self.expression_statement(node, node.children().next()?)),
            "local_variable_declaration" => self.declaration(node),
            "block" => self.block(node),
            "if_statement" if node.children().len() == 2 => self.guard(node),
            "try_statement" if node.children().len() == 2 => self.attempt(node),
            _ => None,
        };
        out.push(statement.unwrap_or_else(|| self.opaque(node)));
        Some(())
    }

    fn expression_statement(&mut self, node: Syntax<'_, 'a>, expression: Syntax<'_, 'a>) -> Node {
        let mut statement = self.new_value_of_local(expression).unwrap_or_else(|| self.expression(expression));
        if statement.is_opaque() || statement.value().is_some() {
            return self.opaque_around(node.kind(), node.span(), vec![(expression.span(), statement)]);
        }
        if let Some(spelling) = &mut statement.spelling.0 {
            let spelling = std::sync::Arc::make_mut(spelling);
            spelling
                .gaps
                .last_mut()
                .into_iter()
                .for_each(|last| *last += &self.text[spelling.span.end..node.span().end]);
            spelling.span.end = node.span().end;
        }
        statement
    }

    fn guard(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        let assertion = self.dialect?.failure_unless_false(node.field("consequence")?.tokens())?;
        Some(Node::call(assertion, Type::Void, vec![self.expression(node.field("condition")?)]))
    }

    fn attempt(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        let clause = node.child("catch_clause")?;
        let parameter = clause.child("catch_formal_parameter")?;
        let (caught, name) = (self.ty(parameter.child("catch_type")?)?, parameter.field("name")?.word());
        if self.pinned.contains(name) {
            return None;
        }
        let attempt = self.block(node.field("body")?)?;
        let local = self.declare(name, caught);
        let handler = self.block(clause.field("body")?)?;
        self.visible.remove(name);
        Some(self.spelled(Node::new(Op::Try(local), caught, vec![attempt, handler]), node.span()))
    }

    fn block(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        let (outer, mut statements) = (self.declared.len(), Vec::new());
        self.depth += 1;
        let lowered = node.children().try_for_each(|statement| self.statement(statement, &mut statements));
        self.depth -= 1;
        self.comments_before(node.span().end, &mut statements);
        self.declared.drain(outer..).for_each(|name| _ = self.visible.remove(name));
        lowered.map(|()| self.spelled(Node::block(statements), node.span()))
    }

    fn declaration(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        let declarator = node.field("declarator")?;
        let (name, initial, written) =
            (declarator.field("name")?.word(), declarator.field("value")?, node.field("type")?);
        let declared = if written.word() == "var" { Type::Unknown } else { self.ty(written)? };
        let brackets = declarator.field("dimensions").map_or(&[][..], Syntax::tokens);
        let declared = brackets.iter().filter(|it| it.text == "[").fold(declared, |ty, _| ty.array());
        // A final local may be a constant, which changes how the code that uses it compiles.
        let is_final = node.child("modifiers").is_some_and(|it| it.tokens().iter().any(|it| it.text == "final"));
        let is_constant = is_final && declared.is_scalar() && !initial.tokens().iter().any(|it| it.text == "(");
        if !self.keeps_text && (is_constant || declared == Type::Unknown)
            || node.children().filter(|child| child.is_field("declarator")).count() > 1
        {
            return None;
        }
        let value = self.assigned(initial, declared)?;
        let ty = if declared == Type::Unknown { value.ty } else { declared };
        if self.pinned.contains(name) {
            self.keep_name(name, ty);
            let value = if value.ty == ty { value } else { self.as_text(value, initial) };
            return Some(self.opaque_around(node.kind(), node.span(), vec![(initial.span(), value)]));
        }
        let declaration = Node::new(Op::Declare(self.declare(name, ty)), ty, vec![value]);
        Some(self.spelled(declaration, node.span()))
    }

    /// In code that is printed anew, a local's next value is a new local.
    fn new_value_of_local(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        let [name, operator, ..] = node.tokens() else { return None };
        if node.kind() != "assignment_expression" || operator.text != "=" || self.keeps_text {
            return None;
        }
        let (ty, is_beside_declaration) = match *self.visible.get(name.text)? {
            Name::Local { ty, depth, .. } => (ty, depth == self.depth),
            Name::Stale(ty) => (ty, false),
            Name::Fixed(_) => return None,
        };
        if !is_beside_declaration && self.loops > 0 {
            return None;
        }
        let value = self.assigned(node.field("right")?, ty)?;
        let local = self.declare(name.text, ty);
        if !is_beside_declaration {
            self.declared.pop();
            self.visible.insert(name.text, Name::Stale(ty));
        }
        Some(Node::new(Op::Declare(local), ty, vec![value]))
    }

    fn declare(&mut self, name: &'a str, ty: Type) -> Local {
        self.visible.insert(name, Name::Local { local: self.names.len(), ty, depth: self.depth });
        self.declared.push(name);
        self.names.push(ustr(name));
        self.names.len() - 1
    }

    fn keep_name(&mut self, name: &'a str, ty: Type) {
        self.visible.insert(name, Name::Fixed(ty));
        self.declared.push(name);
    }

    /// An expression where Java narrows or widens a constant by itself. Doing so here keeps a column's type exact.
    fn assigned(&mut self, node: Syntax<'_, 'a>, to: Type) -> Option<Node> {
        if node.kind() == "array_initializer" {
            let array = self.items(node, to)?;
            return Some(self.spelled(array, node.span()));
        }
        let node = self.expression(node);
        let is_narrowable = |to: &Primitive| node.ty.primitive().is_some_and(|from| from != *to) && !self.keeps_text;
        Some(match to.unboxed().filter(is_narrowable) {
            Some(to) if !node.any(&|it| !matches!(it.op, Op::Value { .. } | Op::Cast)) => {
                Node::new(Op::Cast, Type::Primitive(to), vec![node])
            }
            _ => node,
        })
    }

    fn items(&mut self, initializer: Syntax<'_, 'a>, array: Type) -> Option<Node> {
        let items = initializer.children().map(|item| self.assigned(item, array.element()?));
        Some(Node::new(Op::ArrayOf, array, items.collect::<Option<_>>()?))
    }

    fn expression(&mut self, node: Syntax<'_, 'a>) -> Node {
        match (node.kind(), node.children().next()) {
            ("parenthesized_expression", Some(inner)) => self.expression(inner),
            (_, None) if self.keeps_text && node.word().starts_with("\"\"\"") => self.text_block(node.span()),
            _ => match self.understood(node) {
                Some(lowered) if lowered.is_opaque() => lowered,
                Some(lowered) => self.spelled(lowered, node.span()),
                None => self.opaque(node),
            },
        }
    }

    /// It declines before it lowers a child, so that no code is lowered twice.
    fn understood(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        Some(match node.kind() {
            "null_literal" => Node::constant(Value::Null),
            "class_literal" => Node::constant(Value::Class(self.ty(node.children().next()?)?)),
            _ if matches!(node.tokens(), [only] if only.kind == Kind::Literal || matches!(only.text, "true" | "false")) =>
            {
                let literal = self.literals.entry(node.word()).or_insert_with(|| Literal::read(node.word()));
                Node::constant(Value::Literal(literal.clone()?))
            }
            "identifier" => self.name(node.word()),
            "cast_expression" if node.children().len() == 2 => {
                Node::new(Op::Cast, self.ty(node.field("type")?)?, vec![self.expression(node.field("value")?)])
            }
            "unary_expression" => {
                let operand = self.expression(node.field("operand")?);
                let literal = operand.literal().filter(|_| node.word() == "-");
                match literal.and_then(Literal::negated) {
                    Some(negated) => Node::constant(Value::Literal(negated)),
                    None if node.word() == "!" => Node::new(Op::Unary(ustr("!")), Type::BOOLEAN, vec![operand]),
                    None => Node::new(Op::Unary(ustr(node.word())), promoted(operand.ty, operand.ty), vec![operand]),
                }
            }
            "binary_expression" | "assignment_expression" => self.operation(node)?,
            "array_access" => {
                let (array, index) = (node.field("array")?, node.field("index")?);
                let array = self.expression(array);
                let ty = array.ty.element().unwrap_or(Type::Unknown);
                Node::new(Op::Index, ty, vec![array, self.expression(index)])
            }
            "array_creation_expression" => self.array(node)?,
            "field_access" => {
                let name = node.field("field").filter(|it| it.kind() == "identifier")?.word();
                let (ty, object) = self.qualifier(node.field("object")?);
                self.field(ty, object, name)
            }
            "method_invocation" | "object_creation_expression" => self.call(node)?,
            _ => return None,
        })
    }

    fn name(&mut self, name: &'a str) -> Node {
        let variable = |ty| Field { name: ustr(name), ty, is_static: false, is_final: false, is_enum_constant: false };
        let field = match self.visible.get(name) {
            Some(&Name::Local { local, ty, .. }) => return Node::new(Op::Local(local), ty, Vec::new()),
            Some(&Name::Fixed(ty)) => variable(ty),
            Some(&Name::Stale(ty)) => {
                self.pinned.insert(name);
                variable(ty)
            }
            None => match self.scope.static_owner(name, false) {
                Some(owner) => return self.field(owner, Vec::new(), name),
                None => self.scope.own_field(name).unwrap_or(variable(Type::Unknown)),
            },
        };
        let Field { name, ty, is_static, is_final, .. } = field;
        Node::new(Op::Field { owner: None, name, is_static, is_final }, ty, Vec::new())
    }

    fn operation(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        let (left, right) = (node.field("left")?, node.field("right")?);
        let symbols = &node.tokens()[left.tokens().len()..node.tokens().len() - right.tokens().len()];
        let operator: String = symbols.iter().map(|token| token.text).collect();
        if operator == "=" {
            self.note_assignment(Some(left).filter(|left| left.tokens().len() == 1));
            let left = self.expression(left);
            let right = self.assigned(right, left.ty)?;
            let right = if left.ty == Type::Unknown { self.as_text(right, node.field("right")?) } else { right };
            return Some(Node::new(Op::Assign, left.ty, vec![left, right]));
        }
        // These may skip their right side, or assign.
        if matches!(&*operator, "&&" | "||") || node.kind() == "assignment_expression" {
            return None;
        }
        let (left, right) = (self.expression(left), self.expression(right));
        let is_constant = |operand: &Node| operand.without_casts().value().is_some();
        let is_text = [left.ty, right.ty].contains(&Type::string());
        let ty = match operator.as_str() {
            "==" | "!=" | "<" | "<=" | ">" | ">=" => Type::BOOLEAN,
            // javac folds two constants, and interns the result.
            "+" if is_text && !self.keeps_text && is_constant(&left) && is_constant(&right) => {
                return Some(Node { ty: Type::string(), ..self.opaque_around(node.kind(), node.span(), Vec::new()) });
            }
            "+" if is_text => Type::string(),
            "<<" | ">>" | ">>>" => promoted(left.ty, left.ty),
            _ => promoted(left.ty, right.ty),
        };
        Some(Node::new(Op::Binary(ustr(&operator)), ty, vec![left, right]))
    }

    /// Keeps a constant from becoming a column, which Java would not narrow.
    fn as_text(&self, node: Node, written: Syntax<'_, 'a>) -> Node {
        let is_number = node.value().is_some() && node.ty.primitive().is_some();
        if is_number { self.opaque_around("constant", written.span(), Vec::new()) } else { node }
    }

    fn array(&mut self, node: Syntax<'_, 'a>) -> Option<Node> {
        let dimensions = || node.children().filter(|child| child.is_field("dimensions"));
        let is_size = |dimension: &Syntax<'_, 'a>| dimension.kind() == "dimensions_expr";
        let depth = |it: Syntax<'_, 'a>| if is_size(&it) { 1 } else { it.tokens().len() / 2 };
        let ty = (0..dimensions().map(depth).sum()).fold(self.ty(node.field("type")?)?, |ty, _: usize| ty.array());
        match node.field("value") {
            Some(initializer) => self.items(initializer, ty),
            None => {
                let sizes = dimensions().filter(is_size).filter_map(|it| it.children().next());
                Some(Node::new(Op::ArraySized, ty, sizes.map(|size| self.expression(size)).collect()))
            }
        }
    }

    /// What stands before a dot: a class, or else an object.
    fn qualifier(&mut self, node: Syntax<'_, 'a>) -> (Type, Vec<Node>) {
        let is_name = node.tokens().iter().all(|token| token.kind == Kind::Word || token.text == ".");
        if is_name
            && !self.visible.contains_key(node.word())
            && let Some(class) = self.scope.class(&node.compact())
        {
            return (class, Vec::new());
        }
        let object = self.expression(node);
        // A constant's type arguments have no bearing on which method it has.
        (if object.value().is_some() { object.ty.with_unknown_arguments() } else { object.ty }, vec![object])
    }

    fn field(&self, ty: Type, object: Vec<Node>, name: &str) -> Node {
        let (name, owner) = (ustr(name), object.is_empty().then_some(ty));
        if ty.element().is_some() {
            return Node::new(Op::Field { owner, name, is_static: false, is_final: true }, Type::INT, object);
        }
        // A class in the test sources has no class file yet.
        let Some(field) = self.scope.classes.field(ty, &name) else {
            let op = Op::Field { owner, name, is_static: owner.is_some(), is_final: false };
            return Node::new(op, Type::Unknown, object);
        };
        // A table's rows are made before any fixture has run, which is too early to initialise such a class.
        let may_be_lifted = field.is_enum_constant || self.keeps_text && field.is_final;
        if owner.is_some() && may_be_lifted && self.has_fixture && self.scope.classes.runs_code_on_read(ty, &name) {
            let op = Op::Field { owner, name, is_static: true, is_final: !self.keeps_text };
            return Node::new(op, field.ty, object);
        }
        if owner.is_some() {
            if let Some(literal) = Literal::named(ty.simple_name(), &name).filter(|_| ty.is_scalar()) {
                return Node::constant(Value::Literal(literal));
            }
            if field.is_enum_constant && (self.keeps_text || !self.has_own_text(ty)) {
                return Node::constant(Value::Enum(field.ty, name));
            }
        }
        Node::new(Op::Field { owner, name, is_static: field.is_static, is_final: field.is_final }, field.ty, object)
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
                let (owner, receiver) = self.qualifier(object);
                let kind = if receiver.is_empty() { CallKind::OnClass } else { CallKind::OnObject };
                (kind, owner, node.field("name")?.word(), receiver)
            }
            (None, None, 2) => match self.library_method(node.word()) {
                Some((class, name)) => (CallKind::Imported, Type::class(class), name, Vec::new()),
                None => {
                    let owner = self.static_owners.entry(node.word());
                    let owner = *owner.or_insert_with(|| self.scope.static_owner(node.word(), true));
                    let kind = if owner.is_some() { CallKind::Imported } else { CallKind::Member };
                    (kind, owner.unwrap_or(Type::Unknown), node.word(), Vec::new())
                }
            },
            _ => return None,
        };
        let receivers = args.len();
        for argument in node.field("arguments")?.children() {
            args.push(self.expression(argument));
        }
        let key = (kind, owner, ustr(name), args[receivers..].iter().map(|argument| argument.ty).collect());
        let (scope, keeps_text) = (self.scope, self.keeps_text);
        let callee = *self.callees.entry(key).or_insert_with_key(|(_, _, name, types)| {
            let own = || scope.own_method(name).filter(|_| kind == CallKind::Member && keeps_text);
            let own = || own().filter(|method| method.is_varargs || method.parameters.len() == types.len());
            let method = scope.classes.bind(owner, *name, types).or_else(own);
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
            self.dialect?.library_method(helper).filter(|_| self.support.contains(&helper))?;
        self.scope.classes.bind(Type::class(class), ustr(name), &parameters).map(|_| (class, name))
    }

    fn ty(&self, node: Syntax<'_, 'a>) -> Option<Type> {
        self.scope.ty(node.tokens())
    }
}

/// The type of an operator's result.
fn promoted(left: Type, right: Type) -> Type {
    match left.unboxed().zip(right.unboxed()) {
        Some((Primitive::Boolean, _)) => Type::BOOLEAN,
        Some((left, right)) => Type::Primitive(left.max(right).max(Primitive::Int)),
        None => Type::Unknown,
    }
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
