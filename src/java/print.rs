//! Prints typed nodes as Java. A node that has a spelling is printed as it was written.

use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use ustr::{Ustr, ustr};

use super::code::{CallKind, Check, Local, Node, Op};
use super::imports::Imports;
use super::literal::{Literal, quoted};
use super::text;
use super::types::Type;
use super::value::Value;
use super::wrap::{Lines, WIDTH};

/// The framework and language that the code is printed for.
#[derive(Clone, Copy, Debug)]
pub struct Idiom {
    /// The class that holds the assertions.
    pub assertions: &'static str,
    /// Whether a class holds any framework's assertions.
    pub is_assertions: fn(&str) -> bool,
    pub throws: ThrowsForm,
    pub has_diamond: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThrowsForm {
    /// The framework's `assertThrows`.
    Native,
    /// An `assertThrows` of our own: in this class, or else in the test class.
    Helper(Option<Ustr>),
    TryCatch,
}

/// The names in one body.
#[derive(Clone, Debug, Default)]
pub struct Variables {
    pub locals: FxHashMap<Local, String>,
    pub columns: Vec<String>,
    /// A loop's counter.
    pub index: String,
    /// The variable of each loop, in order.
    pub items: Vec<String>,
}

pub struct Printer<'a> {
    imports: &'a mut Imports,
    idiom: Idiom,
    names: &'a Variables,
    loops: usize,
    /// The variable of the enclosing for-each loop. A loop with a counter has none.
    item: Option<&'a str>,
    /// No lines, for blocks inside a node's text.
    margin: Lines,
    /// How much further a body that keeps its text is indented than it was.
    shift: usize,
}

impl<'a> Printer<'a> {
    pub fn new(imports: &'a mut Imports, idiom: Idiom, names: &'a Variables) -> Self {
        Self { imports, idiom, names, loops: 0, item: None, margin: Lines::new("", "    "), shift: 0 }
    }

    pub fn statements(&mut self, block: &Node, out: &mut Lines) {
        self.margin = out.at("");
        if let Some(before) = block.gaps().first() {
            self.shift = out.depth().saturating_sub(text::indentation(before, before.len()).len());
        }
        let Some(body) = self.as_written(block) else {
            return block.args.iter().for_each(|statement| self.statement(statement, out));
        };
        match body[..body.len() - body.trim_start().len()].rfind('\n') {
            Some(blank) => out.moved(body[blank + 1..].trim_end()),
            None => out.unwrapped(body.trim()),
        }
    }

    /// None for a node without a spelling, and for one whose text implied a value that has become a variable.
    fn as_written(&mut self, node: &Node) -> Option<String> {
        let is_variable = |node: &Node| matches!(node.op, Op::Column(_) | Op::CopyOfColumn(_) | Op::Each { .. });
        let spelling = node.spelling().filter(|_| !is_variable(node))?;
        if node.args.iter().any(|child| is_variable(child) && child.gaps() == [""]) {
            return None;
        }
        let mut code = spelling.gaps[0].clone();
        for (child, gap) in node.args.iter().zip(&spelling.gaps[1..]) {
            let inner = match self.as_written(child) {
                Some(inner) => inner,
                None if node.op == Op::Block || child.op == Op::Block => {
                    let mut lines = self.margin.fresh();
                    match self.simple_statement(child) {
                        Some(line) => lines.raw(&line),
                        None => self.statement(child, &mut lines),
                    }
                    lines.text.trim_end().to_owned()
                }
                None => self.expression(child),
            };
            let inner = if node.op == Op::Block { self.within_width(child, inner, &code) } else { inner };
            let is_relative = spelling.is_relative || child.op == Op::Repeat;
            code += &text::indented(&inner, if is_relative { text::indentation(&code, code.len()) } else { "" });
            code += gap;
        }
        Some(code)
    }

    /// Wraps a statement that has grown too long for its line, through its depth or the names of columns.
    fn within_width(&self, statement: &Node, code: String, before: &str) -> String {
        let indentation = text::indentation(before, before.len());
        let was_short = statement.spelling().is_some_and(|it| indentation.len() + it.span.len() <= WIDTH);
        if !was_short || statement.has_comments() || code.contains('\n') {
            return code;
        }
        let mut lines = self.margin.at(&(" ".repeat(self.shift) + indentation));
        lines.line(&code);
        text::outdented(lines.text.trim(), self.shift)
    }

    /// A statement that is printed whole, with no block of its own to open.
    pub fn simple_statement(&mut self, node: &Node) -> Option<String> {
        if let Some(code) = self.as_written(node) {
            return Some(code);
        }
        match node.op {
            Op::Block | Op::Comment(_) | Op::Try(_) | Op::Repeat => None,
            Op::Throws(_) => match &node.args[0].args[..] {
                [call] if call.callee().is_some() && node.args[1].args.is_empty() && self.has_lambdas() => {
                    Some(format!("{} {});", self.throws_head(node), self.expression(call)))
                }
                _ => None,
            },
            Op::Declare(local) => {
                let (ty, value) = (type_name(node.ty, self.imports), self.initializer(node));
                Some(format!("{ty} {} = {value};", self.names.locals[&local]))
            }
            Op::Return => Some(format!("return {};", self.expression(&node.args[0]))),
            _ => Some(self.expression(node) + ";"),
        }
    }

    fn statement(&mut self, node: &Node, out: &mut Lines) {
        if let Some(line) = self.simple_statement(node) {
            return out.line(&line);
        }
        match &node.op {
            Op::Comment(text) => out.unwrapped(text),
            Op::Throws(_) if self.has_lambdas() => {
                let head = self.throws_head(node);
                match &node.args[0].args[..] {
                    [call] if call.callee().is_some() => out.line(&format!("{head} {});", self.expression(call))),
                    _ => self.braced(&head, &node.args[0], "});", out),
                }
                self.statements(&node.args[1], out);
            }
            Op::Try(local) | Op::Throws(local) => {
                let caught = type_name(node.ty, self.imports);
                out.open("try");
                self.statements(&node.args[0], out);
                if matches!(node.op, Op::Throws(_)) {
                    out.line(&format!("{}(\"Expected {}\");", self.assertion("fail"), node.ty.simple_name()));
                }
                out.outdent();
                self.braced(&format!("}} catch ({caught} {})", self.names.locals[local]), &node.args[1], "}", out);
            }
            Op::Repeat => self.repeat(node, out),
            _ => self.braced("", node, "}", out),
        }
    }

    fn braced(&mut self, head: &str, block: &Node, tail: &str, out: &mut Lines) {
        out.open(head);
        self.statements(block, out);
        out.close(tail);
    }

    fn has_lambdas(&self) -> bool {
        self.idiom.throws != ThrowsForm::TryCatch
    }

    pub fn assert_throws(&mut self) -> String {
        match self.idiom.throws {
            ThrowsForm::Helper(Some(owner)) => self.imports.static_method(owner, "assertThrows"),
            ThrowsForm::Helper(None) => "assertThrows".to_owned(),
            _ => self.assertion("assertThrows"),
        }
    }

    fn throws_head(&mut self, node: &Node) -> String {
        let ty = type_name(node.ty, self.imports);
        let helper = node.args.get(2).and_then(Node::callee);
        let call = helper.map_or_else(|| self.assert_throws(), |helper| helper.name.to_string());
        match node.declared().filter(|local| node.args[1].uses(*local)) {
            Some(local) => {
                // The class need not be spelled twice for an exception that is only handed on.
                let throwable = Type::class("java/lang/Throwable");
                let needs_class = |user: &Node| {
                    let parameters = user.callee().and_then(|it| it.method).map(|it| it.parameters.clone());
                    user.args.iter().enumerate().any(|(at, child)| {
                        let parameter =
                            parameters.as_ref().filter(|_| user.receiver().is_none()).and_then(|it| it.get(at));
                        child.local() == Some(local) && parameter != Some(&throwable)
                    })
                };
                let declared =
                    if node.args[1].any(&needs_class) { ty.clone() } else { type_name(throwable, self.imports) };
                format!("{declared} {} = {call}({ty}.class, () ->", self.names.locals[&local])
            }
            None => format!("{call}({ty}.class, () ->"),
        }
    }

    fn repeat(&mut self, node: &Node, out: &mut Lines) {
        let (names, index) = (self.names, &self.names.index);
        let counted = |limit: String| format!("for (int {index} = 0; {index} < {limit}; {index}++)");
        let head = match series(node)[..] {
            [] => counted(self.expression(&node.args[1])),
            [each] => {
                self.item = Some(&names.items[self.loops]);
                let ty = type_name(each.ty, self.imports);
                format!("for ({ty} {} : {})", names.items[self.loops], self.expression(&each.args[0]))
            }
            [first, ..] => counted(self.operand(&first.args[0]) + ".length"),
        };
        out.open(&head);
        self.statement(&node.args[0], out);
        out.close("}");
        self.item = None;
        self.loops += 1;
    }

    fn initializer(&mut self, declaration: &Node) -> String {
        let node = &declaration.args[0];
        let has_declared_type = node.ty == declaration.ty;
        match &node.op {
            Op::Value { value: array @ Value::Array(..), .. } if array.ty() == declaration.ty => {
                item_text(array, declaration.ty, self.imports)
            }
            Op::Value { value, .. } if has_declared_type => item_text(value, node.ty, self.imports),
            Op::ArrayOf if has_declared_type => format!("{{{}}}", self.items(node)),
            Op::Call(callee) if callee.kind == CallKind::New && has_declared_type && self.may_infer(node) => {
                format!("new {}<>()", type_name(node.ty.erased(), self.imports))
            }
            _ => self.expression(node),
        }
    }

    /// With arguments, the diamond could infer something else or choose another constructor.
    fn may_infer(&self, creation: &Node) -> bool {
        self.idiom.has_diamond && !creation.ty.arguments().is_empty() && creation.args.is_empty()
    }

    fn items(&mut self, array: &Node) -> String {
        let element = array.ty.element().unwrap_or(Type::Unknown);
        let text = |item: &Node| match item.value() {
            Some(value) => item_text(value, element, self.imports),
            None => self.expression(item),
        };
        array.args.iter().map(text).join(", ")
    }

    fn expression(&mut self, node: &Node) -> String {
        if let Some(code) = self.as_written(node) {
            return code;
        }
        match &node.op {
            Op::Value { value, cast: false } => value_text(value, self.imports),
            Op::Value { value, cast: true } => {
                let (ty, text) = (type_name(node.ty, self.imports), value_text(value, self.imports));
                if text.starts_with('-') { format!("({ty}) ({text})") } else { format!("({ty}) {text}") }
            }
            Op::Local(local) => self.names.locals[local].clone(),
            Op::Column(column) => self.names.columns[*column].clone(),
            Op::CopyOfColumn(column) => format!("{}.clone()", self.names.columns[*column]),
            Op::Each { .. } => match self.item {
                Some(item) => item.to_owned(),
                None => format!("{}[{}]", self.operand(&node.args[0]), self.names.index),
            },
            Op::Field { owner: Some(owner), name, .. } => format!("{}.{name}", type_name(*owner, self.imports)),
            Op::Field { name, .. } if node.args.is_empty() => name.to_string(),
            Op::Field { name, .. } => format!("{}.{name}", self.operand(&node.args[0])),
            Op::Call(callee) => {
                let name = match callee.type_arguments {
                    Some(types) => {
                        format!("<{}>{}", types.iter().map(|ty| type_name(*ty, self.imports)).join(", "), callee.name)
                    }
                    None => callee.name.to_string(),
                };
                let head = match (callee.kind, callee.owner.class_name()) {
                    (CallKind::New, _) => format!("new {}", type_name(callee.owner, self.imports)),
                    (CallKind::OnObject, _) => format!("{}.{name}", self.operand(&node.args[0])),
                    (_, Some(owner)) if (self.idiom.is_assertions)(&owner) => self.assertion(&callee.name),
                    (CallKind::Imported, Some(owner)) => self.imports.static_method(owner, &callee.name),
                    (CallKind::OnClass, _) => format!("{}.{name}", type_name(callee.owner, self.imports)),
                    _ => name,
                };
                format!("{head}({})", self.list(node.arguments()))
            }
            Op::ArrayOf => format!("new {} {{{}}}", type_name(node.ty, self.imports), self.items(node)),
            Op::ArraySized => {
                node.args.iter().fold(format!("new {}", type_name(node.ty, self.imports)), |text, size| {
                    text.replacen("[]", &format!("[{}]", self.expression(size)), 1)
                })
            }
            Op::Spread(_) => match node.args[0].value().and_then(Value::items) {
                // A lone null would be taken for the array.
                Some(items) if !matches!(items, [] | [Value::Null]) => {
                    items.iter().map(|item| value_text(item, self.imports)).join(", ")
                }
                _ => self.expression(&node.args[0]),
            },
            Op::Index => format!("{}[{}]", self.operand(&node.args[0]), self.expression(&node.args[1])),
            Op::Cast if node.args[0].op == Op::Cast => {
                format!("({}) {}", type_name(node.ty, self.imports), self.expression(&node.args[0]))
            }
            Op::Cast => format!("({}) {}", type_name(node.ty, self.imports), self.operand(&node.args[0])),
            Op::Unary(operator) => format!("{operator}{}", self.operand(&node.args[0])),
            Op::Binary(operator) => {
                let is_chain = node.args[0].op == node.op && *operator == "+";
                let left = if is_chain { self.expression(&node.args[0]) } else { self.term(&node.args[0]) };
                format!("{left} {operator} {}", self.term(&node.args[1]))
            }
            Op::Assign => format!("{} = {}", self.expression(&node.args[0]), self.expression(&node.args[1])),
            Op::Check(check) => self.check(*check, &node.args),
            Op::Declare(_)
            | Op::Try(_)
            | Op::Throws(_)
            | Op::Block
            | Op::Comment(_)
            | Op::Repeat
            | Op::Return
            | Op::Opaque(_) => {
                unreachable!("a statement stands where an expression belongs")
            }
        }
    }

    fn list(&mut self, nodes: &[Node]) -> String {
        nodes.iter().map(|node| self.expression(node)).join(", ")
    }

    /// An expression beside a binary operator.
    fn term(&mut self, node: &Node) -> String {
        let text = self.expression(node);
        if matches!(node.op, Op::Binary(_) | Op::Assign) || is_loose_text(node) { format!("({text})") } else { text }
    }

    /// An expression before a dot or a bracket, or after a unary operator or a cast.
    fn operand(&mut self, node: &Node) -> String {
        let text = self.expression(node);
        let is_loose = match node.op {
            Op::Value { .. } => text.starts_with(['-', '(', 'n']),
            Op::Binary(_) | Op::Unary(_) | Op::Assign | Op::Cast | Op::ArrayOf | Op::ArraySized => true,
            _ => is_loose_text(node),
        };
        if is_loose { format!("({text})") } else { text }
    }

    fn assertion(&mut self, name: &str) -> String {
        self.imports.static_method(ustr(self.idiom.assertions), name)
    }

    fn check(&mut self, check: Check, args: &[Node]) -> String {
        let (name, arguments) = match (check, args[0].value()) {
            (Check::Holds | Check::IsNull, Some(flag)) => {
                let names =
                    if check == Check::Holds { ["assertFalse", "assertTrue"] } else { ["assertNotNull", "assertNull"] };
                (names[usize::from(*flag == Value::boolean(true))], self.expression(&args[1]))
            }
            (Check::IsNull, None) => {
                ("assertEquals", format!("{}, {} == null", self.expression(&args[0]), self.term(&args[1])))
            }
            (Check::Equal, Some(Value::Null)) => ("assertNull", self.expression(&args[1])),
            (Check::Equal | Check::Holds, _) => ("assertEquals", self.list(args)),
            (Check::EqualByActual, _) => {
                ("assertEquals", format!("{}, {}", self.expression(&args[1]), self.expression(&args[0])))
            }
            (Check::ArrayEqual, _) => ("assertArrayEquals", self.list(args)),
        };
        format!("{}({arguments})", self.assertion(name))
    }
}

/// Whether opaque code has an operator, or ends in a body that would take in whatever follows.
fn is_loose_text(node: &Node) -> bool {
    let Op::Opaque(key) = &node.op else { return false };
    key.split(' ').next().is_some_and(|kind| kind.ends_with("_expression") && kind != "object_creation_expression")
}

/// The distinct arrays that a loop walks.
pub fn series(repeat: &Node) -> Vec<&Node> {
    let mut found = Vec::new();
    repeat.visit(&mut |node| {
        if node.is_each() && found.iter().all(|known: &&Node| known.args != node.args) {
            found.push(node);
        }
    });
    found
}

pub fn type_name(ty: Type, imports: &mut Imports) -> String {
    match ty {
        Type::Class(name) => imports.class(name).to_owned(),
        Type::Generic(generic) => {
            let (name, arguments) = (generic.0, &generic.1);
            let arguments = arguments.iter().map(|argument| type_name(*argument, imports)).join(", ");
            format!("{}<{arguments}>", imports.class(name))
        }
        Type::Array(element) => type_name(*element, imports) + "[]",
        Type::Wildcard(Some(bound)) => format!("? {} {}", bound.0, type_name(bound.1, imports)),
        Type::Wildcard(None) | Type::Unknown => "?".to_owned(),
        Type::Void => "void".to_owned(),
        Type::Primitive(_) | Type::Null => ty.simple_name().to_owned(),
    }
}

/// An expression of the value's own type.
pub fn value_text(value: &Value, imports: &mut Imports) -> String {
    match value {
        Value::Null => "null".to_owned(),
        Value::Literal(Literal::String(text)) if imports.constants.contains_key(text) => {
            imports.constants[text].clone()
        }
        Value::Literal(Literal::String(text)) => quoted(text, '"', |it| imports.letters.contains(&it)),
        Value::Literal(literal) => literal.to_string(),
        Value::Written(_) => cell_text(value, value.ty(), imports),
        Value::Class(ty) => type_name(*ty, imports) + ".class",
        Value::Enum(ty, name) => format!("{}.{name}", type_name(*ty, imports)),
        Value::Array(element, _) => {
            let created = if element.is_reifiable() { *element } else { element.erased() };
            format!("new {}[] {}", type_name(created, imports), item_text(value, value.ty(), imports))
        }
    }
}

/// A value in a column of the given type, which an array takes that was written as its items alone.
pub fn cell_text(value: &Value, column: Type, imports: &mut Imports) -> String {
    let Some(written) = value.written() else { return value_text(value, imports) };
    let array = if written.ty.is_known() { written.ty } else { column };
    match &written.text.0 {
        items if written.is_spread => format!("new {} {{{items}}}", type_name(array.erased(), imports)),
        items if items.starts_with('{') => format!("new {} {items}", type_name(array.erased(), imports)),
        code => code.clone(),
    }
}

/// A value where the type is declared, so that it needs neither a cast nor `new`.
fn item_text(value: &Value, declared: Type, imports: &mut Imports) -> String {
    match value {
        Value::Literal(small @ (Literal::Byte(_) | Literal::Short(_))) if declared == small.ty() => {
            small.integer().unwrap_or_default().to_string()
        }
        Value::Array(element, items) if declared == value.ty() => {
            let mut text = String::from("{");
            for (index, item) in items.iter().enumerate() {
                let _ = write!(text, "{}{}", if index > 0 { ", " } else { "" }, item_text(item, *element, imports));
            }
            text + "}"
        }
        _ => value_text(value, imports),
    }
}
