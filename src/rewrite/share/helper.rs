//! A helper method, and a test's body while calls to helpers take the place of its statements.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use ustr::Ustr;

use crate::java::code::{CallKind, Callee, Checked, Node, Op};
use crate::java::types::Type;
use crate::rewrite::tidy;

#[derive(Clone)]
pub struct Helper {
    pub name: String,
    /// Its parameters are its columns.
    pub body: Node,
    pub parameters: Vec<Type>,
    /// The name of its last parameter, if that takes any number of arguments.
    pub variadic: Option<Ustr>,
    pub result: Type,
    /// The indexes of the templates that call it. A helper for the whole package has none.
    pub callers: Vec<usize>,
}

impl Helper {
    pub(super) fn call(&self, mut arguments: Vec<Node>) -> Node {
        let mut throws = Checked::Nothing;
        self.body.visit(&mut |node| throws = throws.max(node.callee().map_or(throws, |callee| callee.throws)));
        if let Some(name) = self.variadic
            && let Some(items) = arguments.pop()
        {
            arguments.push(Node::new(Op::Spread(name), items.ty, vec![items]));
        }
        Node::call(Callee { throws, ..Callee::new(CallKind::Helper, Type::Void, &self.name) }, self.result, arguments)
    }
}

pub(super) struct Template<'a> {
    pub code: Node,
    /// Which of the classes that share their helpers holds it.
    pub class: usize,
    original: &'a Node,
    /// Where each statement, and then the end, was in the original.
    origins: Vec<usize>,
}

impl<'a> Template<'a> {
    pub fn new(original: &'a Node, class: usize) -> Self {
        Self { code: original.clone(), class, original, origins: (0..=original.args.len()).collect() }
    }

    pub fn replace(&mut self, span: Range<usize>, call: Node) {
        self.origins.drain(span.start + 1..span.end);
        self.code.args.splice(span, [call]);
    }

    /// What these statements do, without any helper.
    pub fn spelled_out(&self, span: &Range<usize>) -> &'a [Node] {
        &self.original.args[self.origins[span.start]..self.origins[span.end]]
    }

    pub fn finish(mut self) -> Node {
        if self.code.args.len() < self.original.args.len() {
            tidy::inline_locals(&mut self.code);
        }
        self.code
    }
}

pub(super) fn called(node: &Node) -> Option<&'static str> {
    node.callee().filter(|callee| callee.kind == CallKind::Helper).map(|callee| callee.name.as_str())
}

/// Those that the templates call, or that these call in turn. A helper calls only those before it.
pub(super) fn needed_by(templates: &[Node], helpers: &[Helper]) -> Vec<Helper> {
    let mut callers = FxHashMap::<&str, Vec<usize>>::default();
    for (index, template) in templates.iter().enumerate() {
        template.visit(&mut |node| called(node).into_iter().for_each(|it| callers.entry(it).or_default().push(index)));
    }
    let mut needed = Vec::new();
    for helper in helpers.iter().rev() {
        let Some(own) = callers.remove(&*helper.name) else { continue };
        let own = own.into_iter().sorted().dedup().collect_vec();
        helper
            .body
            .visit(&mut |node| called(node).into_iter().for_each(|it| callers.entry(it).or_default().extend(&own)));
        needed.push(Helper { callers: own, ..helper.clone() });
    }
    needed.reverse();
    needed
}
