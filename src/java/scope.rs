//! What the names in one file refer to.

use std::cell::RefCell;

use internment::Intern;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use ustr::{Ustr, ustr};

use super::classes::{ClassInfo, Classes, Field, Method};
use super::lexer::{self, Kind, Token};
use super::outline::{Member, Outline};
use super::types::{Primitive, Type};

pub struct Scope<'a> {
    pub classes: &'a Classes<'a>,
    outline: &'a Outline,
    /// The VM names of the test sources' own classes. They have no class file yet, so nothing is known of their members.
    sources: &'a FxHashSet<String>,
    known: RefCell<FxHashMap<String, Option<Ustr>>>,
}

impl<'a> Scope<'a> {
    pub fn new(classes: &'a Classes<'a>, outline: &'a Outline, sources: &'a FxHashSet<String>) -> Self {
        Self { classes, outline, sources, known: RefCell::default() }
    }

    /// The class that a dotted name stands for, unless this file declares it.
    pub fn class(&self, dotted: &str) -> Option<Type> {
        let known = self.known.borrow().get(dotted).copied();
        let name = known.unwrap_or_else(|| {
            let (first, rest) = dotted.split_once('.').unwrap_or((dotted, ""));
            let found = match self.simple(first) {
                Some(outer) => outer.and_then(|outer| self.nested(outer, rest)),
                None => self.qualified(dotted),
            };
            *self.known.borrow_mut().entry(dotted.to_owned()).or_insert(found)
        });
        name.map(Type::Class)
    }

    /// The type that these tokens spell.
    pub fn ty(&self, mut tokens: &[Token<'_>]) -> Option<Type> {
        self.first_type(&mut tokens).filter(|_| tokens.is_empty())
    }

    fn first_type(&self, rest: &mut &[Token<'_>]) -> Option<Type> {
        fn take(rest: &mut &[Token<'_>], texts: &[&str]) -> bool {
            let is_next = rest.iter().take(texts.len()).map(|token| token.text).eq(texts.iter().copied());
            *rest = &rest[if is_next { texts.len() } else { 0 }..];
            is_next
        }
        if take(rest, &["?"]) {
            return Some(Type::Wildcard(match ["extends", "super"].into_iter().find(|it| take(rest, &[it])) {
                Some(relation) => Some((relation, self.first_type(rest)?).into()),
                None => None,
            }));
        }
        let dots =
            rest.get(1..)?.as_chunks::<2>().0.iter().take_while(|it| it[0].text == "." && it[1].kind == Kind::Word);
        let name: String = rest.split_off(..1 + 2 * dots.count())?.iter().map(|token| token.text).collect();
        let mut ty = Primitive::named(&name).map(Type::Primitive).or_else(|| self.class(&name))?;
        if take(rest, &["<"]) {
            let mut arguments = Vec::new();
            while !take(rest, &[">"]) {
                arguments.push(self.first_type(rest)?);
                take(rest, &[","]);
            }
            ty = Type::generic(&ty.class_name()?, arguments);
        }
        while take(rest, &["[", "]"]) || take(rest, &[".", ".", "."]) {
            ty = ty.array();
        }
        Some(ty)
    }

    fn members(&self, name: &str, is_method: bool) -> impl Iterator<Item = &Member> {
        let members = self.outline.classes.iter().flat_map(|class| &class.members);
        members.filter(move |member| member.name == name && member.method.is_some() == is_method)
    }

    fn written_type(&self, text: &str) -> Type {
        self.ty(&lexer::tokens(text).collect_vec()).unwrap_or(Type::Unknown)
    }

    /// Whether the file may set something up before each test, by itself or through a supertype or an extension.
    pub fn has_fixture(&self) -> bool {
        self.outline.classes.iter().any(|class| {
            let annotations = class.members.iter().flat_map(|member| &member.annotations).chain(&class.annotations);
            let mut names = annotations.map(|annotation| annotation.simple_name());
            !class.supertypes.is_empty()
                || names.any(|name| ["Before", "Rule", "Exten"].iter().any(|it| name.contains(it)))
        })
    }

    /// The field of this name, if the file declares exactly one.
    pub fn own_field(&self, name: &str) -> Option<Field> {
        let Member { is_static, is_final, types, .. } = self.members(name, false).exactly_one().ok()?;
        let ty = self.written_type(types.first()?);
        Some(Field { name: ustr(name), ty, is_static: *is_static, is_final: *is_final, is_enum_constant: false })
    }

    /// The method of this name, if the file declares exactly one.
    pub fn own_method(&self, name: &str) -> Option<Intern<Method>> {
        let member = self.members(name, true).exactly_one().ok()?;
        let (result, parameters) = member.types.split_last()?;
        let declared_parameters = parameters.iter().map(|it| self.written_type(it)).collect_vec();
        let result = self.written_type(result);
        Some(Intern::new(Method {
            name: ustr(name),
            is_varargs: parameters.last().is_some_and(|last| last.ends_with('.')),
            parameters: declared_parameters.iter().map(|it| it.erased()).collect(),
            declared_parameters,
            parameter_names: member.method.as_ref()?.parameter_names.iter().map(|it| ustr(it)).collect(),
            erased_result: result.erased(),
            result,
            is_static: member.is_static,
            is_public: true,
            is_synthetic: false,
            has_type_parameters: false,
            takes_type_variable: false,
            is_pure: false,
            throws: vec![ustr("java/lang/Throwable")],
        }))
    }

    /// The class whose static member a bare name means, where exactly one import offers it.
    pub fn static_owner(&self, name: &str, is_method: bool) -> Option<Type> {
        if self.members(name, is_method).next().is_some() {
            return None;
        }
        let owners = |member: &str| -> Vec<_> {
            let imports = self.outline.imports.iter().filter(|import| import.is_static);
            let owners = imports.filter_map(|it| self.qualified(it.path.strip_suffix(member)?.strip_suffix('.')?));
            let offers = |owner: &Ustr| {
                let lineage = self.classes.lineage(*owner).unwrap_or_default();
                let has_method = |class: &ClassInfo| class.methods.iter().any(|it| it.is_static && it.name == name);
                let has_field = |class: &ClassInfo| class.fields.iter().any(|it| it.is_static && it.name == name);
                lineage.iter().any(|class| if is_method { has_method(class) } else { has_field(class) })
            };
            owners.filter(offers).collect()
        };
        match [owners(name), owners("*")].concat()[..] {
            [owner, ref others @ ..] if others.iter().all(|other| *other == owner) => Some(Type::Class(owner)),
            _ => None,
        }
    }

    /// The outer option says whether the name is a type at all, and the inner one whether that type is known.
    fn simple(&self, name: &str) -> Option<Option<Ustr>> {
        if self.outline.classes.iter().any(|class| class.name == name) {
            return Some(None);
        }
        let imports = || self.outline.imports.iter().filter_map(|import| Some((import, import.path.rsplit_once('.')?)));
        if let Some((import, _)) = imports().find(|(_, (_, last))| *last == name) {
            return Some(self.qualified(&import.path));
        }
        let neighbour = self.outline.qualify(name).replace('.', "/");
        let on_demand = imports().filter(|(_, (_, last))| *last == "*").map(|(_, (from, _))| from).chain(["java.lang"]);
        let mut imported = on_demand.filter_map(|from| self.qualified(&format!("{from}.{name}")));
        let is_public = |name: &Ustr| self.classes.get(*name).is_some_and(|class| class.is_public);
        self.exists(&neighbour).then(|| ustr(&neighbour)).or_else(|| imported.find(is_public)).map(Some)
    }

    fn qualified(&self, dotted: &str) -> Option<Ustr> {
        let ends = dotted.match_indices('.').map(|(at, _)| at).chain([dotted.len()]).skip(1);
        let (outer, end) =
            ends.map(|end| (dotted[..end].replace('.', "/"), end)).find(|(outer, _)| self.exists(outer))?;
        self.nested(ustr(&outer), dotted[end..].trim_start_matches('.'))
    }

    fn nested(&self, outer: Ustr, path: &str) -> Option<Ustr> {
        let name = if path.is_empty() { outer } else { ustr(&format!("{outer}${}", path.replace('.', "$"))) };
        self.exists(&name).then_some(name)
    }

    pub fn exists(&self, vm_name: &str) -> bool {
        self.sources.contains(vm_name) || self.classes.exists(vm_name)
    }
}
