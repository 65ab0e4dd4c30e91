//! Code that has no node of its own keeps its text, around the blocks and expressions in it that do.

use std::ops::Range;

use super::{Lowerer, Name};
use crate::java::code::{Node, Op, Spelling};
use crate::java::lexer::Kind;
use crate::java::syntax::Syntax;
use crate::java::text;
use crate::java::types::Type;

type Parts = Vec<(Range<usize>, Node)>;

const LOOPS: [&str; 4] = ["for_statement", "enhanced_for_statement", "while_statement", "do_statement"];

impl<'a> Lowerer<'a> {
    pub(super) fn opaque(&mut self, node: Syntax<'_, 'a>) -> Node {
        let mut parts = Vec::new();
        self.find_parts(node, &mut parts);
        self.opaque_around(node.kind(), node.span(), parts)
    }

    /// Two opaque nodes are equal if they have the same tokens around equal children.
    pub(super) fn opaque_around(&self, kind: &str, span: Range<usize>, parts: Parts) -> Node {
        let mut spelling = Spelling::around(self.text, span.clone(), parts.iter().map(|(span, _)| span));
        let code = || spelling.gaps.iter().map(|gap| text::without_comments(gap, |_| true));
        let key = code().fold(format!("{kind} "), |key, gap| key + &text::tokens_only(&gap) + "# ");
        if !self.keeps_text {
            // Its comments become statements of their own, as all others do.
            let margin = text::margin(self.text, &span);
            spelling.gaps = code().map(|gap| text::outdented(&gap, margin)).collect();
            spelling.is_relative = true;
        }
        let children = parts.into_iter().map(|(_, child)| child).collect();
        Node::new(Op::Opaque(key.into()), Type::Unknown, children).spelled(spelling)
    }

    fn find_parts(&mut self, node: Syntax<'_, 'a>, parts: &mut Parts) {
        let is_loop = usize::from(LOOPS.contains(&node.kind()));
        self.loops += is_loop;
        if node.kind() == "update_expression" || node.kind() == "assignment_expression" {
            self.note_assignment(node.children().next().filter(|target| target.tokens().len() == 1));
        }
        for child in node.children() {
            let is_argument = node.kind() == "argument_list" || is_loop > 0 && child.is_field("value");
            match child.kind() {
                "annotation" | "switch_label" | "modifiers" => {}
                "block" => parts.extend(self.block(child).map(|block| (child.span(), block))),
                "class_body" | "enum_body" | "interface_body" => self.captured_locals(child, parts),
                "identifier" if declares(node, child) => {
                    let ty =
                        node.field("type").filter(|_| node.field("dimensions").is_none()).and_then(|it| self.ty(it));
                    self.keep_name(child.word(), ty.unwrap_or(Type::Unknown));
                }
                "identifier" if !self.visible.contains_key(child.word()) || is_member_name(node, child) => {}
                kind if kind == "identifier" || is_expression(child) => {
                    // Here a variable might not mean what a constant does, as in a ternary or a `return`.
                    let part = self.expression(child);
                    let is_result = self.keeps_text && node.kind() == "lambda_expression" && part.ty.is_scalar();
                    if is_argument || is_result || part.without_casts().value().is_none() {
                        parts.push((child.span(), self.typed_alone(part)));
                    }
                }
                _ => self.find_parts(child, parts),
            }
        }
        self.loops -= is_loop;
    }

    /// Inside a class, a name may mean an inherited member, so only the test's own locals are picked out. They keep
    /// their names, since another might be that of such a member.
    fn captured_locals(&mut self, body: Syntax<'_, 'a>, parts: &mut Parts) {
        for window in body.tokens().windows(3).filter(|it| it[0].text != "." && it[2].text != "(") {
            if window[1].kind == Kind::Word && self.visible.contains_key(window[1].text) {
                self.pin(window[1].text);
                let name = self.name(window[1].text);
                parts.push((window[1].span(), self.spelled(name, window[1].span())));
            }
        }
    }

    /// For a local that is assigned where its value cannot be followed.
    pub(super) fn note_assignment(&mut self, target: Option<Syntax<'_, 'a>>) {
        target.into_iter().for_each(|target| self.pin(target.word()));
    }

    fn pin(&mut self, name: &'a str) {
        if matches!(self.visible.get(name), Some(Name::Local { .. } | Name::Stale(_))) {
            self.pinned.insert(name);
        }
    }
}

fn is_expression(node: Syntax<'_, '_>) -> bool {
    let kind = node.kind();
    kind.ends_with("_expression") && kind != "parenthesized_expression"
        || kind.ends_with("_literal")
        || matches!(kind, "method_invocation" | "field_access" | "array_access")
}

fn declares(parent: Syntax<'_, '_>, name: Syntax<'_, '_>) -> bool {
    match parent.kind() {
        "method_invocation" => false,
        "inferred_parameters" | "type_pattern" | "record_pattern_component" => true,
        _ => name.is_field("name") || name.is_field("parameters"),
    }
}

/// A method, a field or a label may have the name of a local.
fn is_member_name(parent: Syntax<'_, '_>, name: Syntax<'_, '_>) -> bool {
    name.is_field("name")
        || name.is_field("field")
        || parent.kind() == "method_reference" && name.span().start > parent.span().start
        || matches!(parent.kind(), "labeled_statement" | "break_statement" | "continue_statement")
}
