//! One test method, read either as typed code to tidy or as text to keep.

use rustc_hash::FxHashMap;
use ustr::{Ustr, ustr};

use crate::java::code::{Node, Op};
use crate::java::lexer::{Kind, Token};
use crate::java::lower::Lowerer;
use crate::java::outline::{Annotation, Member, Method, Outline, Tokens};
use crate::java::overloads::CONSTRUCTOR;
use crate::java::print::{JUNIT4_ASSERT, JUPITER_ASSERT};
use crate::java::scope::Scope;
use crate::java::types::Type;
use crate::rewrite::generators::Generator;
use crate::rewrite::group::verbatim::Verbatim;
use crate::rewrite::tidy;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Framework {
    JUnit4,
    Jupiter,
}

impl Framework {
    pub fn test_annotation(self) -> &'static str {
        match self {
            Self::JUnit4 => "org/junit/Test",
            Self::Jupiter => "org/junit/jupiter/api/Test",
        }
    }

    pub fn assertions(self) -> &'static str {
        match self {
            Self::JUnit4 => JUNIT4_ASSERT,
            Self::Jupiter => JUPITER_ASSERT,
        }
    }

    fn of(annotation: &Annotation, scope: &Scope<'_>) -> Option<Self> {
        let class = scope.class(&annotation.name)?.class_name()?;
        [Self::JUnit4, Self::Jupiter].into_iter().find(|framework| class == framework.test_annotation())
    }
}

pub struct Case {
    /// Indexes into the file's outline.
    pub class: usize,
    pub member: usize,
    pub framework: Framework,
    pub is_generated: bool,
    pub content: Content,
}

pub enum Content {
    Tidied(Body),
    Verbatim(Verbatim),
    Unreadable,
}

pub struct Body {
    pub code: Node,
    /// The original names of the locals, by number.
    pub names: Vec<Option<Ustr>>,
    pub harness: Harness,
}

/// What surrounds a generated body, and must be the same for all rows of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Harness {
    /// JUnit 4's, in milliseconds.
    pub timeout: Option<u64>,
    /// Jupiter's `@Timeout`, as written.
    pub timeout_annotation: Option<Ustr>,
}

impl Harness {
    pub fn width(&self) -> usize {
        "@Test ".len() + self.timeout.map_or(0, |_| 16) + self.timeout_annotation.map_or(0, |text| text.len())
    }
}

impl Case {
    pub fn member<'a>(&self, outline: &'a Outline) -> &'a Member {
        &outline.classes[self.class].members[self.member]
    }

    pub fn body(&self) -> Option<&Body> {
        if let Content::Tidied(body) = &self.content { Some(body) } else { None }
    }
}

pub fn read_all<'a>(
    text: &str,
    tokens: &'a Tokens<'a>,
    outline: &Outline,
    scope: &'a Scope<'a>,
    generator: Option<&'static dyn Generator>,
    support: &'a [&'static str],
) -> Vec<Case> {
    let mut tidier = generator.filter(|it| !it.writes_for_people()).map(|generator| Tidier {
        text,
        tokens,
        scope,
        generator,
        lowerer: Lowerer::new(scope, generator, support),
    });
    let variables = std::cell::LazyCell::new(|| variable_types(tokens, scope));
    let name_argument = |owner: &str, method: &str, arity: usize, position: usize| {
        let ty = variables.get(owner).copied().or_else(|| scope.class(owner));
        argument_name(ty, method, arity, position, scope)
    };
    let mut cases = Vec::new();
    for (class, declaration) in outline.classes.iter().enumerate() {
        for (index, member) in declaration.members.iter().enumerate() {
            let Some(method) = member.method.as_ref().filter(|method| method.is_action) else { continue };
            let Some(framework) = member.annotations.iter().find_map(|it| Framework::of(it, scope)) else { continue };
            let is_generated = generator.is_some_and(|generator| generator.wrote_test(&member.name));
            let tidied = tidier.as_mut().filter(|_| is_generated).and_then(|it| it.body(member, method, framework));
            let verbatim =
                || Verbatim::read(tokens, method, &name_argument).map_or(Content::Unreadable, Content::Verbatim);
            let content = tidied.map_or_else(verbatim, Content::Tidied);
            cases.push(Case { class, member: index, framework, is_generated, content });
        }
    }
    cases.sort_by_key(|case| case.member(outline).span.start);
    cases
}

struct Tidier<'a, 't> {
    text: &'t str,
    tokens: &'a Tokens<'a>,
    scope: &'a Scope<'a>,
    generator: &'static dyn Generator,
    lowerer: Lowerer<'a>,
}

impl Tidier<'_, '_> {
    /// None for a test that is more than its generator writes.
    fn body(&mut self, member: &Member, method: &Method, framework: Framework) -> Option<Body> {
        let harness = self.harness(member)?;
        let lowered = self.lowerer.lower(self.tokens, &method.body)?;
        let mut code = lowered.body;
        let outside = self.tokens.comments_in(&member.commented).iter().filter(|it| !method.body.contains(&it.start));
        code.args.splice(0..0, outside.map(|it| Node::new(Op::Comment(it.text.into()), Type::Void, Vec::new())));
        self.generator.drop_boilerplate(&mut code);
        let is_foreign = |node: &Node| match &node.op {
            Op::Comment(comment) => !self.generator.is_remark(comment),
            _ => tidy::assertion(node).is_some_and(|(_, class)| class != framework.assertions()),
        };
        if code.any(&is_foreign) {
            return None;
        }
        tidy::tidy(&mut code, self.scope.classes);
        code.edit(&mut |node| node.args.shrink_to_fit());
        let names = code.renumber().into_iter().map(|old| lowered.names.get(old).copied()).collect();
        Some(Body { code, names, harness })
    }

    fn harness(&self, member: &Member) -> Option<Harness> {
        let mut harness = Harness { timeout: None, timeout_annotation: None };
        for annotation in &member.annotations {
            let arguments = annotation.arguments.as_ref().map_or(&[][..], |span| self.tokens.code_in(span));
            match (annotation.simple_name(), arguments) {
                ("Test", []) => {}
                // These tests may move to a file without this one's imports.
                _ if self.generator.numbers_classes() => return None,
                ("Test", [name, _, value]) if name.text == "timeout" => {
                    harness.timeout = Some(value.text.trim_end_matches('L').parse().ok()?);
                }
                ("Timeout", _) => harness.timeout_annotation = Some(ustr(&self.text[annotation.span.clone()])),
                _ => return None,
            }
        }
        Some(harness)
    }
}

/// A guess at each variable's class, from `Type name` and `name = new Type`. It serves only to suggest names.
fn variable_types<'a>(tokens: &Tokens<'a>, scope: &Scope<'_>) -> FxHashMap<&'a str, Type> {
    let guess = |window: &[Token<'a>]| match window {
        [name, _, new, class] if new.text == "new" && name.kind == Kind::Word => Some((name.text, class.text)),
        [class, name, ..] if class.text.starts_with(char::is_uppercase) && name.kind == Kind::Word => {
            Some((name.text, class.text))
        }
        _ => None,
    };
    tokens.code.windows(4).filter_map(guess).filter_map(|(name, class)| Some((name, scope.class(class)?))).collect()
}

fn argument_name(
    owner: Option<Type>,
    method: &str,
    arity: usize,
    position: usize,
    scope: &Scope<'_>,
) -> Option<String> {
    const EXPECTING: [&str; 9] = [
        "assertEquals",
        "assertArrayEquals",
        "assertSame",
        "isEqualTo",
        "is",
        "equalTo",
        "hasSize",
        "hasMessage",
        "closeTo",
    ];
    if position == 0 && EXPECTING.contains(&method) {
        return Some("expected".to_owned());
    }
    let name = if method.is_empty() { CONSTRUCTOR } else { method };
    let lineage = scope.classes.lineage(owner?.class_name()?)?;
    let mut methods = lineage.iter().flat_map(|class| &class.methods);
    Some(methods.find(|it| it.name == name && it.parameter_names.len() == arity)?.parameter_names[position].to_string())
}
