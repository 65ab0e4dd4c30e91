//! Static types. They are interned, so they are cheap to copy and to compare.

use std::sync::LazyLock;

use internment::Intern;
use ustr::{Ustr, ustr};

/// The numeric ones are in the order of widening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

const PRIMITIVES: [(Primitive, &str, &str); 8] = [
    (Primitive::Boolean, "boolean", "java/lang/Boolean"),
    (Primitive::Byte, "byte", "java/lang/Byte"),
    (Primitive::Short, "short", "java/lang/Short"),
    (Primitive::Char, "char", "java/lang/Character"),
    (Primitive::Int, "int", "java/lang/Integer"),
    (Primitive::Long, "long", "java/lang/Long"),
    (Primitive::Float, "float", "java/lang/Float"),
    (Primitive::Double, "double", "java/lang/Double"),
];

impl Primitive {
    pub fn named(keyword: &str) -> Option<Self> {
        PRIMITIVES.iter().find(|entry| entry.1 == keyword).map(|entry| entry.0)
    }

    pub(crate) fn of_descriptor(letter: char) -> Option<Self> {
        Some(PRIMITIVES["ZBSCIJFD".find(letter)?].0)
    }

    pub(crate) fn keyword(self) -> &'static str {
        PRIMITIVES[self as usize].1
    }

    pub(crate) fn boxed(self) -> Type {
        Type::class(PRIMITIVES[self as usize].2)
    }

    pub(crate) fn widens_to(self, other: Self) -> bool {
        self == other || self < other && self != Self::Boolean && other != Self::Char
    }

    pub(crate) fn is_floating(self) -> bool {
        self >= Self::Float
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Primitive(Primitive),
    /// By its name in VM form.
    Class(Ustr),
    /// A class with type arguments.
    Generic(Intern<(Ustr, Vec<Type>)>),
    Array(Intern<Type>),
    /// `?`, or `?` with `extends` or `super` and a bound.
    Wildcard(Option<Intern<(&'static str, Type)>>),
    /// The type of a bare `null`.
    Null,
    Void,
    /// Only javac's inference could tell.
    Unknown,
}

impl Type {
    pub const BOOLEAN: Self = Self::Primitive(Primitive::Boolean);
    pub const INT: Self = Self::Primitive(Primitive::Int);

    pub fn class(vm_name: &str) -> Self {
        Self::Class(ustr(vm_name))
    }

    pub fn generic(vm_name: &str, arguments: Vec<Type>) -> Self {
        Self::Generic(Intern::new((ustr(vm_name), arguments)))
    }

    pub fn string() -> Self {
        static STRING: LazyLock<Type> = LazyLock::new(|| Type::class("java/lang/String"));
        *STRING
    }

    pub fn object() -> Self {
        static OBJECT: LazyLock<Type> = LazyLock::new(|| Type::class("java/lang/Object"));
        *OBJECT
    }

    pub fn array(self) -> Self {
        Self::Array(Intern::new(self))
    }

    pub fn element(self) -> Option<Self> {
        if let Self::Array(element) = self { Some(*element) } else { None }
    }

    pub fn class_name(self) -> Option<Ustr> {
        match self {
            Self::Class(name) => Some(name),
            Self::Generic(generic) => Some(generic.0),
            _ => None,
        }
    }

    pub fn arguments(self) -> &'static [Type] {
        if let Self::Generic(generic) = self { &Intern::as_ref(generic).1 } else { &[] }
    }

    pub fn erased(self) -> Self {
        match self {
            Self::Generic(generic) => Self::Class(generic.0),
            Self::Array(element) if element.erased() != *element => element.erased().array(),
            other => other,
        }
    }

    /// Whether an array of this type can be created without an unchecked conversion.
    pub fn is_reifiable(self) -> bool {
        match self.element() {
            Some(element) => element.is_reifiable(),
            None => self.arguments().iter().all(|argument| *argument == Self::Wildcard(None)),
        }
    }

    pub fn is_known(self) -> bool {
        match self {
            Self::Unknown | Self::Null => false,
            Self::Array(element) => element.is_known(),
            Self::Wildcard(Some(bound)) => bound.1.is_known(),
            _ => self.arguments().iter().all(|argument| argument.is_known()),
        }
    }

    pub fn with_unknown_arguments(self) -> Self {
        match self {
            Self::Generic(generic) => Self::generic(&generic.0, vec![Self::Unknown; generic.1.len()]),
            other => other,
        }
    }

    /// The type that both stand for, where each may fill in what the other leaves unknown.
    pub fn unified(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Unknown, known) | (known, Self::Unknown) => Some(known),
            (Self::Array(a), Self::Array(b)) => Some(a.unified(*b)?.array()),
            (Self::Generic(a), Self::Generic(b)) if a.0 == b.0 && a.1.len() == b.1.len() => {
                let arguments = a.1.iter().zip(&b.1).map(|(a, b)| a.unified(*b));
                Some(Self::generic(&a.0, arguments.collect::<Option<_>>()?))
            }
            _ => (self == other).then_some(self),
        }
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Self::Class(_) | Self::Generic(_) | Self::Array(_) | Self::Null)
    }

    pub fn primitive(self) -> Option<Primitive> {
        if let Self::Primitive(primitive) = self { Some(primitive) } else { None }
    }

    /// The primitive that this type is, or that it boxes.
    pub fn unboxed(self) -> Option<Primitive> {
        match self {
            Self::Class(name) => PRIMITIVES.iter().find(|entry| entry.2 == name.as_str()).map(|entry| entry.0),
            other => other.primitive(),
        }
    }

    /// Values of these types never change, and their `equals` and `toString` are the JDK's own.
    pub fn is_scalar(self) -> bool {
        self == Self::string() || self.unboxed().is_some()
    }

    /// The name without its package and outer classes. An array goes by its element's.
    pub fn simple_name(self) -> &'static str {
        match self.erased() {
            Self::Primitive(primitive) => primitive.keyword(),
            Self::Class(name) => name.as_str().rsplit(['/', '$']).find(|part| !part.is_empty()).unwrap_or("Object"),
            Self::Array(element) => element.simple_name(),
            _ => "Object",
        }
    }
}
