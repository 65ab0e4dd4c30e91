//! Constants that can stand in a table's cell.

use std::cmp::Ordering;
use std::sync::Arc;

use ustr::Ustr;

use super::code::Ignored;
use super::literal::Literal;
use super::types::Type;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Null,
    Literal(Literal),
    Class(Type),
    Enum(Type, Ustr),
    /// A new array, by its element type.
    Array(Type, Arc<[Value]>),
    Written(Arc<Written>),
}

/// A constant in its author's words, such as `60 * 60`, `Locale.ROOT` or `List.of(1, 2)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Written {
    pub text: Ignored<String>,
    pub tokens: String,
    pub ty: Type,
    /// The literal, the enum constant or the null that it is.
    pub meaning: Option<Value>,
    /// An enum constant's place among its fellows.
    pub ordinal: Option<usize>,
    /// Each evaluation makes a new object.
    pub has_identity: bool,
    /// It is a list of objects that are constructed, so it must be evaluated in its test's run, and in its turn.
    pub runs_code: bool,
    /// It is the variable arguments of a call, which stand for an array.
    pub is_spread: bool,
    /// The only one of those arguments.
    pub sole: Option<Value>,
}

impl Written {
    pub fn of(ty: Type) -> Self {
        let (text, tokens, meaning, ordinal, has_identity, runs_code, is_spread, sole) = Default::default();
        Self { text, tokens, ty, meaning, ordinal, has_identity, runs_code, is_spread, sole }
    }
}

impl Value {
    pub fn boolean(value: bool) -> Self {
        Self::Literal(Literal::Boolean(value))
    }

    /// The static type of the value as it is printed.
    pub fn ty(&self) -> Type {
        match self {
            Self::Null => Type::Null,
            Self::Literal(literal) => literal.ty(),
            Self::Class(class) => {
                Type::generic("java/lang/Class", vec![class.primitive().map_or(*class, |it| it.boxed())])
            }
            Self::Enum(ty, _) => *ty,
            Self::Array(element, _) => element.array(),
            Self::Written(written) => written.ty,
        }
    }

    pub fn written(&self) -> Option<&Written> {
        if let Self::Written(written) = self { Some(written) } else { None }
    }

    pub fn runs_code(&self) -> bool {
        self.written().is_some_and(|written| written.runs_code)
    }

    /// The value behind its spelling, where that is known.
    pub fn meaning(&self) -> Option<&Self> {
        self.written().map_or(Some(self), |written| written.meaning.as_ref())
    }

    pub fn literal(&self) -> Option<&Literal> {
        if let Self::Literal(literal) = self.meaning()? { Some(literal) } else { None }
    }

    pub fn items(&self) -> Option<&[Value]> {
        if let Self::Array(_, items) = self { Some(items) } else { None }
    }

    /// Whether each evaluation as this type may give another object, so that one copy cannot stand for two.
    pub fn has_identity_as(&self, ty: Type) -> bool {
        match self {
            Self::Array(..) => true,
            Self::Literal(literal) => ty.is_reference() && literal.ty().primitive().is_some(),
            Self::Written(written) => written.has_identity || ty.is_reference() && written.ty.primitive().is_some(),
            _ => false,
        }
    }

    /// How many values it takes to build this one.
    pub fn value_count(&self) -> usize {
        let written = self.written().map_or(0, |written| written.tokens.matches(',').count());
        1 + written + self.items().map_or(0, |items| items.iter().map(Self::value_count).sum())
    }

    pub fn natural_order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Literal(a), Self::Literal(b)) => a.natural_order(b),
            (Self::Class(a), Self::Class(b)) => a.simple_name().cmp(b.simple_name()),
            (Self::Enum(_, a), Self::Enum(_, b)) => a.cmp(b),
            (Self::Array(_, a), Self::Array(_, b)) => Self::row_order(a, b),
            _ => self.rank().cmp(&other.rank()),
        }
    }

    pub fn row_order(a: &[Self], b: &[Self]) -> Ordering {
        let first_difference = || a.iter().zip(b).map(|(a, b)| a.natural_order(b)).find(|order| order.is_ne());
        a.len().cmp(&b.len()).then_with(|| first_difference().unwrap_or(Ordering::Equal))
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Null => 0,
            Self::Literal(_) => 1,
            Self::Class(_) => 2,
            Self::Enum(..) => 3,
            Self::Array(..) | Self::Written(_) => 4,
        }
    }
}
