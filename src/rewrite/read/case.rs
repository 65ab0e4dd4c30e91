//! One test method as a tree: a generator's to be printed anew, and any other with the text that it has.

use std::ops::Range;

use ustr::{Ustr, ustr};

use super::{aim, handwork, implied_values};
use crate::java::code::Node;
use crate::java::literal::Literal;
use crate::java::lower::Lowerer;
use crate::java::outline::{Annotation, Member, Method, Outline, Tokens};
use crate::java::scope::Scope;
use crate::java::text;
use crate::rewrite::Size;
use crate::rewrite::frameworks::{self, Framework, assertion};
use crate::rewrite::generators::Generator;

pub struct Case {
    /// Indexes into the file's outline.
    pub class: usize,
    pub member: usize,
    pub framework: &'static dyn Framework,
    pub is_generated: bool,
    /// Known only for Jupiter tests that keep their text.
    pub may_assume: bool,
    /// None if the parser cannot read it.
    pub body: Option<Body>,
}

pub struct Body {
    pub code: Node,
    /// The original names of the locals, by number.
    pub names: Vec<Option<Ustr>>,
    pub timeouts: Timeouts,
    /// A generator's last call outside the assertions: its name, and how many calls of that name come before it.
    pub aim: Option<(Ustr, usize)>,
    /// None for a test that is tidied, renamed and printed anew.
    pub as_written: Option<Box<AsWritten>>,
}

/// Those of a test that is printed anew, which must be the same for all rows of a group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Timeouts {
    /// JUnit 4's, in milliseconds.
    pub limit: Option<u64>,
    /// Jupiter's `@Timeout`, as written.
    pub annotation: Option<Ustr>,
}

/// The declaration of a test that keeps its name and its text.
pub struct AsWritten {
    /// What reports call it. None if a table's row could not stand for it.
    pub label: Option<Literal>,
    pub has_display_name: bool,
    /// Those that a table carries for all its rows.
    pub annotations: Vec<String>,
    pub size: Size,
    pub annotations_width: usize,
    pub signature_width: usize,
}

impl Timeouts {
    pub fn annotations_width(&self) -> usize {
        "@Test ".len() + self.limit.map_or(0, |_| 16) + self.annotation.map_or(0, |text| text.len())
    }
}

impl Body {
    /// What its name adds to a table's row.
    pub fn label_width(&self) -> usize {
        match self.as_written.as_ref().and_then(|written| written.label.as_ref()) {
            Some(Literal::String(label)) => label.len() + 4,
            _ => 0,
        }
    }
}

impl Case {
    pub fn member<'a>(&self, outline: &'a Outline) -> &'a Member {
        &outline.classes[self.class].members[self.member]
    }

    pub fn is_tidied(&self) -> bool {
        self.body.as_ref().is_some_and(|body| body.as_written.is_none())
    }
}

pub struct Reader<'a> {
    text: &'a str,
    tokens: &'a Tokens<'a>,
    scope: &'a Scope<'a>,
    generator: Option<&'static dyn Generator>,
    anew: Lowerer<'a>,
    as_written: Lowerer<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(
        text: &'a str,
        tokens: &'a Tokens<'a>,
        scope: &'a Scope<'a>,
        generator: Option<&'static dyn Generator>,
        support: &'a [&'static str],
    ) -> Self {
        let anew = Lowerer::new(text, scope, generator.map(|it| it as _), support);
        Self { text, tokens, scope, generator, anew, as_written: Lowerer::new(text, scope, None, &[]) }
    }

    pub fn read_all(mut self, outline: &Outline) -> Vec<Case> {
        let mut cases = Vec::new();
        for (class, declaration) in outline.classes.iter().enumerate() {
            for (index, member) in declaration.members.iter().enumerate() {
                let Some(method) = member.method.as_ref().filter(|method| method.is_action) else { continue };
                let Some(framework) = member.annotations.iter().find_map(|it| self.framework(it)) else { continue };
                let author = self
                    .generator
                    .filter(|it| it.wrote_test(&member.name) || it.added_to(self.tokens.code_in(&method.body)));
                let generated = author.and_then(|generator| self.generated(generator, member, method, framework));
                let body = generated.or_else(|| self.written(member, method));
                let is_generated = author.is_some();
                cases.push(Case { class, member: index, framework, is_generated, may_assume: false, body });
            }
        }
        cases.sort_by_key(|case| case.member(outline).span.start);
        cases
    }

    fn framework(&self, annotation: &Annotation) -> Option<&'static dyn Framework> {
        let class = self.scope.class(&annotation.name)?.class_name()?;
        frameworks::ALL.into_iter().find(|framework| class == framework.test_annotation())
    }

    /// None for a test that is more than its generator writes.
    fn generated(
        &mut self,
        generator: &dyn Generator,
        member: &Member,
        method: &Method,
        framework: &'static dyn Framework,
    ) -> Option<Body> {
        if generator.writes_for_people() || handwork::is_edited(generator, member, self.tokens) {
            return None;
        }
        let timeouts = self.timeouts(member, generator)?;
        let comments = generator.telling_comments(self.tokens, &member.commented);
        let lowered = self.anew.lower(self.tokens.code_in(&method.body), method.body.clone(), &comments)?;
        let mixes_frameworks = lowered.body.any(&|node| assertion(node).is_some_and(|(_, other)| other != framework));
        let names = lowered.names.into_iter().map(Some).collect();
        (!mixes_frameworks).then_some(Body {
            aim: aim::find(&lowered.body),
            code: lowered.body,
            names,
            timeouts,
            as_written: None,
        })
    }

    fn timeouts(&self, member: &Member, generator: &dyn Generator) -> Option<Timeouts> {
        let mut timeouts = Timeouts::default();
        for annotation in &member.annotations {
            let arguments = annotation.arguments.as_ref().map_or(&[][..], |span| self.tokens.code_in(span));
            match (annotation.simple_name(), arguments) {
                ("Test", []) => {}
                // These tests may move to a file without this one's imports.
                _ if generator.numbers_classes() => return None,
                ("Test", [name, _, value]) if name.text == "timeout" => {
                    timeouts.limit = Some(value.text.trim_end_matches('L').parse().ok()?);
                }
                ("Timeout", _) => timeouts.annotation = Some(ustr(&self.text[annotation.span.clone()])),
                _ => return None,
            }
        }
        Some(timeouts)
    }

    fn written(&mut self, member: &Member, method: &Method) -> Option<Body> {
        let lowered = self.as_written.lower(self.tokens.code_in(&method.body), method.body.clone(), &[])?;
        let mut code = lowered.body;
        implied_values::spell_out(&mut code, self.scope.classes);
        let names = code.renumber().into_iter().map(|old| lowered.names.get(old).copied()).collect();
        Some(Body {
            code,
            names,
            timeouts: Timeouts::default(),
            aim: None,
            as_written: Some(self.declaration(member, method).into()),
        })
    }

    fn declaration(&self, member: &Member, method: &Method) -> AsWritten {
        let code = |span: &Range<usize>| text::without_comments(&text::excerpt(self.text, span), |_| true);
        let (display_names, others): (Vec<_>, Vec<_>) =
            member.annotations.iter().partition(|it| it.simple_name() == "DisplayName");
        let label = match display_names.first() {
            Some(annotation) => annotation.arguments.as_ref().and_then(|span| Literal::read(code(span).trim())),
            None => Some(member.name.as_str().into()),
        };
        // A table that is switched off would be reported as one skipped test.
        let is_condition = |it: &&Annotation| {
            ["Enabled", "Disabled", "Ignore"].iter().any(|start| it.simple_name().starts_with(start))
        };
        let is_visible = |label: &Literal| !label.to_string().trim_matches(['"', ' ']).is_empty();
        let shared = others.iter().filter(|it| it.simple_name() != "Test" || it.arguments.is_some());
        let annotations_width = member.annotations.iter().map(|it| code(&it.span).chars().count() + 1).sum();
        let head_width = Size::of(&self.text[member.span.start..method.body.start]).chars;
        AsWritten {
            label: label.filter(is_visible).filter(|_| !others.iter().any(is_condition)),
            has_display_name: !display_names.is_empty(),
            annotations: shared.map(|annotation| code(&annotation.span)).collect(),
            size: Size::of(&self.text[member.span.clone()]),
            annotations_width,
            signature_width: head_width.saturating_sub(annotations_width) + 2,
        }
    }
}
