//! A test's body as one kind of typed tree, for statements and expressions alike.
//!
//! Locals are assigned once, and a node's children are in the order in which they run. A variable that is assigned
//! again, or that opaque code declares, goes by its name, as a field of the test class does.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use internment::Intern;
use ustr::{Ustr, ustr};

use super::classes::Method;
use super::literal::Literal;
use super::types::Type;
use super::value::Value;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub op: Op,
    /// The static type of an expression, the declared type of a local, or the type that a `try` catches.
    pub ty: Type,
    pub args: Vec<Node>,
    /// An opaque node has one, and so has each node of a test that keeps its text.
    pub spelling: Ignored<Option<Arc<Spelling>>>,
}

/// How a node was written.
#[derive(Clone, Debug, Default)]
pub struct Spelling {
    pub span: Range<usize>,
    /// The text before each child and after the last, with its space and its comments.
    pub gaps: Vec<String>,
    /// Later lines are indented from the node's first line, and not from the file's margin.
    pub is_relative: bool,
}

impl Spelling {
    pub fn around<'a>(text: &str, span: Range<usize>, children: impl Iterator<Item = &'a Range<usize>>) -> Self {
        let (mut gaps, mut copied) = (Vec::new(), span.start);
        for child in children.cloned().chain(Some(span.end..span.end)) {
            gaps.push(text[copied..child.start].replace("\r\n", "\n"));
            copied = child.end;
        }
        Self { span, gaps, is_relative: false }
    }
}

/// A part that has no say in whether two things are equal.
#[derive(Clone, Debug, Default)]
pub struct Ignored<T>(pub T);

impl<T> PartialEq for Ignored<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Ignored<T> {}

impl<T> Hash for Ignored<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

pub type Local = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// With `cast`, the node's type must be spelled out to choose an overload.
    Value {
        value: Value,
        cast: bool,
    },
    Local(Local),
    /// A value that each row of a table gives.
    Column(usize),
    /// A copy of an array column, for code that may change it.
    CopyOfColumn(usize),
    /// A read of `owner.name`, of the first child's field, or else of a field of the test class.
    Field {
        owner: Option<Type>,
        name: Ustr,
        is_static: bool,
        is_final: bool,
    },
    /// Interned, since a large suite holds millions of nodes, each as big as the biggest.
    Call(Intern<Callee>),
    /// `new T[] {children}`.
    ArrayOf,
    /// `new T[child][child]`.
    ArraySized,
    /// Its child, which is an array, as the variable arguments for the parameter of this name.
    Spread(Ustr),
    Index,
    Cast,
    Unary(Ustr),
    Binary(Ustr),
    /// Stores the second child in the first, which is a field or an array's element.
    Assign,
    Declare(Local),
    Check(Check),
    /// Two blocks: the attempt, and the handler that sees the exception as the local.
    Try(Local),
    /// A `Try` whose attempt must throw. A third child names a helper that takes the place of `assertThrows`.
    Throws(Local),
    Return,
    Block,
    Comment(Arc<str>),
    /// Code that is known only by its tokens. Its children may run any number of times, or never.
    Opaque(Arc<str>),
    /// Runs its child once for each item of the `Each` nodes in it. Without any, a second child gives the count.
    Repeat,
    /// The current item of its child, which is an array. `cast` is that of the first item as a constant.
    Each {
        cast: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Callee {
    pub kind: CallKind,
    /// The class that is named, or the receiver's static type.
    pub owner: Type,
    pub name: Ustr,
    /// Known only where overload resolution is certain.
    pub method: Option<Intern<Method>>,
    pub throws: Checked,
    pub type_arguments: Option<Intern<Vec<Type>>>,
}

impl Callee {
    pub fn new(kind: CallKind, owner: Type, name: &str) -> Self {
        Self { kind, owner, name: ustr(name), method: None, throws: Checked::Nothing, type_arguments: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CallKind {
    /// The first child is the receiver.
    OnObject,
    OnClass,
    /// By its bare name, through a static import.
    Imported,
    New,
    /// A method that the test class declares or inherits.
    Member,
    /// A helper that the rewrite adds.
    Helper,
}

/// What a `throws` clause must name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Checked {
    Nothing,
    Exception,
    /// Also where the method is not known.
    Throwable,
}

/// An assertion, apart from any framework. The first child is what is expected, and the second what is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Check {
    /// A third child is the tolerance.
    Equal,
    /// As `Equal`, but the found object's own `equals` decides.
    EqualByActual,
    ArrayEqual,
    /// The second child is a condition, and the first says whether it holds.
    Holds,
    /// The first child says whether the second is null.
    IsNull,
}

impl Node {
    pub fn new(op: Op, ty: Type, args: Vec<Node>) -> Self {
        Self { op, ty, args, spelling: Ignored(None) }
    }

    pub fn spelled(self, spelling: Spelling) -> Self {
        Self { spelling: Ignored(Some(Arc::new(spelling))), ..self }
    }

    pub fn spelling(&self) -> Option<&Spelling> {
        self.spelling.0.as_deref()
    }

    /// Empty for a node without a spelling.
    pub fn gaps(&self) -> &[String] {
        self.spelling().map_or(&[], |spelling| &spelling.gaps)
    }

    pub fn gaps_mut(&mut self) -> Option<&mut Vec<String>> {
        self.spelling.0.as_mut().map(|spelling| &mut Arc::make_mut(spelling).gaps)
    }

    pub fn has_comments(&self) -> bool {
        self.any(&|node| node.gaps().iter().any(|gap| super::text::comments(gap).next().is_some()))
    }

    /// Puts one child in the place of a run of them, and of the text between those.
    pub fn replace_children(&mut self, run: Range<usize>, child: Node) {
        if let Some(gaps) = self.gaps_mut() {
            gaps.drain(run.start + 1..run.end);
        }
        self.args.splice(run, [child]);
    }

    pub fn call(callee: Callee, ty: Type, args: Vec<Node>) -> Self {
        Self::new(Op::Call(Intern::new(callee)), ty, args)
    }

    pub fn constant(value: Value) -> Self {
        let ty = value.ty();
        Self::new(Op::Value { value, cast: false }, ty, Vec::new())
    }

    /// A value that has the given static type, as a cast or a variable would give it.
    pub fn constant_as(value: Value, ty: Type) -> Self {
        let cast = value.ty() != ty;
        Self::new(Op::Value { value, cast }, ty, Vec::new())
    }

    pub fn block(statements: Vec<Node>) -> Self {
        Self::new(Op::Block, Type::Void, statements)
    }

    pub fn check(check: Check, args: Vec<Node>) -> Self {
        Self::new(Op::Check(check), Type::Void, args)
    }

    pub fn flag(check: Check, expected: bool, actual: Node) -> Self {
        Self::check(check, vec![Self::constant(Value::boolean(expected)), actual])
    }

    pub fn value(&self) -> Option<&Value> {
        if let Op::Value { value, .. } = &self.op { Some(value) } else { None }
    }

    pub fn literal(&self) -> Option<&Literal> {
        self.value()?.literal()
    }

    /// The type that javac gives the printed node. A constant without its cast has only its own.
    pub fn printed_type(&self) -> Type {
        if let Op::Value { value, cast: false } = &self.op { value.ty() } else { self.ty }
    }

    pub fn is_each(&self) -> bool {
        matches!(self.op, Op::Each { .. })
    }

    pub fn local(&self) -> Option<Local> {
        if let Op::Local(local) = self.op { Some(local) } else { None }
    }

    /// The local that this statement brings in.
    pub fn declared(&self) -> Option<Local> {
        if let Op::Declare(local) | Op::Try(local) | Op::Throws(local) = self.op { Some(local) } else { None }
    }

    pub fn callee(&self) -> Option<&Callee> {
        if let Op::Call(callee) = &self.op { Some(callee) } else { None }
    }

    pub fn calls(&self, name: &str) -> bool {
        self.callee().is_some_and(|callee| callee.name == name)
    }

    /// The name of the test class's own field or method, if this node uses one.
    pub fn member(&self) -> Option<Ustr> {
        match self.op {
            Op::Field { owner: None, name, .. } if self.args.is_empty() => Some(name),
            Op::Call(callee) if callee.kind == CallKind::Member => Some(callee.name),
            _ => None,
        }
    }

    pub fn is_opaque(&self) -> bool {
        matches!(self.op, Op::Opaque(_))
    }

    /// Such code may mean something else outside its class, and in a static method.
    pub fn uses_members(&self) -> bool {
        self.any(&|node| node.member().is_some() || node.is_opaque())
    }

    /// The names that the code's text gives to variables, or may. A new variable must not take one.
    pub fn fixed_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        self.visit(&mut |node| {
            names.extend(node.member().filter(|_| node.callee().is_none()).map(|name| name.as_str()));
            if node.is_opaque() || node.declared().is_some() {
                names.extend(node.gaps().iter().flat_map(|gap| super::lexer::words(gap)));
            }
        });
        names
    }

    /// The object whose method, field or element is used.
    pub fn receiver(&self) -> Option<&Node> {
        match self.op {
            Op::Call(callee) if callee.kind == CallKind::OnObject => self.args.first(),
            Op::Field { .. } | Op::Index => self.args.first(),
            _ => None,
        }
    }

    /// A call's children without its receiver.
    pub fn arguments(&self) -> &[Node] {
        &self.args[usize::from(self.receiver().is_some())..]
    }

    pub fn without_casts(&self) -> &Self {
        if self.op == Op::Cast { self.args[0].without_casts() } else { self }
    }

    /// Visits parents before their children.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Node)) {
        visit(self);
        self.args.iter().for_each(|child| child.visit(visit));
    }

    /// Visits children before their parents, which is the order in which they run.
    pub fn edit(&mut self, edit: &mut impl FnMut(&mut Node)) {
        self.args.iter_mut().for_each(|child| child.edit(edit));
        edit(self);
    }

    pub fn edit_blocks(&mut self, edit: &mut impl FnMut(&mut Vec<Node>)) {
        if matches!(self.op, Op::Block | Op::Try(_) | Op::Throws(_) | Op::Opaque(_)) {
            self.args.iter_mut().for_each(|child| child.edit_blocks(edit));
        }
        if self.op == Op::Block {
            edit(&mut self.args);
        }
    }

    pub fn any(&self, test: &impl Fn(&Node) -> bool) -> bool {
        test(self) || self.args.iter().any(|child| child.any(test))
    }

    pub fn count(&self, test: &impl Fn(&Node) -> bool) -> usize {
        usize::from(test(self)) + self.args.iter().map(|child| child.count(test)).sum::<usize>()
    }

    pub fn uses(&self, local: Local) -> bool {
        self.any(&|node| node.op == Op::Local(local))
    }

    /// How often each local is read, by its number.
    pub fn use_counts(&self) -> Vec<usize> {
        let mut counts = Vec::new();
        self.visit(&mut |node| {
            if let Some(local) = node.local().or(node.declared()) {
                counts.resize(counts.len().max(local + 1), 0);
                counts[local] += usize::from(node.local().is_some());
            }
        });
        counts
    }

    /// Numbers the locals by first appearance, and returns their old numbers in that order.
    pub fn renumber(&mut self) -> Vec<Local> {
        let mut old = indexmap::IndexSet::<Local, rustc_hash::FxBuildHasher>::default();
        self.edit(&mut |node| {
            if let Op::Local(local) | Op::Declare(local) | Op::Try(local) | Op::Throws(local) = &mut node.op {
                *local = old.insert_full(*local).0;
            }
        });
        old.into_iter().collect()
    }
}
