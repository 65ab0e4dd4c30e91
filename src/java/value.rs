//! Constants that can stand in a table's cell.

use std::cmp::Ordering;
use std::sync::Arc;

use ustr::Ustr;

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
        }
    }

    pub fn literal(&self) -> Option<&Literal> {
        if let Self::Literal(literal) = self { Some(literal) } else { None }
    }

    pub fn items(&self) -> Option<&[Value]> {
        if let Self::Array(_, items) = self { Some(items) } else { None }
    }

    /// Whether each evaluation as this type may give another object, so that one copy cannot stand for two.
    pub fn has_identity_as(&self, ty: Type) -> bool {
        match self {
            Self::Array(..) => true,
            Self::Literal(literal) => ty.is_reference() && literal.ty().primitive().is_some(),
            _ => false,
        }
    }

    /// How many values it takes to build this one.
    pub fn value_count(&self) -> usize {
        1 + self.items().map_or(0, |items| items.iter().map(Self::value_count).sum())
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
            Self::Array(..) => 4,
        }
    }
}
