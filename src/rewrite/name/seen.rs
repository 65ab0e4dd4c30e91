//! A value as a name can speak of it, be it a constant of the source or a value of the record.

use ustr::Ustr;

use super::words::{self, capitalised};
use crate::java::literal::Literal;
use crate::java::value::Value;
use crate::model::record::{self, Place};

#[derive(Clone, Debug, PartialEq)]
pub enum Seen {
    Null,
    Flag(bool),
    Whole(i64),
    Real(f64),
    Letter(u16),
    Text(String),
    /// An array or a collection, by its length, and by its items where all are known.
    Items(usize, Option<Vec<Seen>>),
    Constant(Ustr),
    Object(Place),
    Unknown,
}

/// What is remarkable about a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trait {
    Null,
    Empty,
    Blank,
    Zero,
    Negative,
    NaN,
    Infinite,
    True,
    False,
    Constant(Ustr),
    /// As in `Digit`.
    Character(&'static str),
}

impl Trait {
    pub fn word(self) -> String {
        match self {
            Self::Constant(name) => capitalised(&name),
            Self::Character(kind) => kind.to_owned(),
            other => format!("{other:?}"),
        }
    }

    /// Code nearly always has a path of its own for such a value.
    pub fn is_absence(self) -> bool {
        matches!(self, Self::Null | Self::Empty)
    }
}

impl Seen {
    pub fn written(value: &Value) -> Self {
        match value.meaning() {
            Some(Value::Null) => Self::Null,
            Some(Value::Literal(Literal::Boolean(flag))) => Self::Flag(*flag),
            Some(Value::Literal(Literal::Char(unit))) => Self::Letter(*unit),
            Some(Value::Literal(Literal::String(text))) => Self::Text(String::from_utf16_lossy(text)),
            Some(Value::Literal(number)) => {
                number.integer().map(Self::Whole).or(number.number().map(Self::Real)).unwrap_or(Self::Unknown)
            }
            Some(Value::Enum(_, name)) => Self::Constant(*name),
            Some(Value::Array(_, items)) => Self::Items(items.len(), Some(items.iter().map(Self::written).collect())),
            _ => Self::Unknown,
        }
    }

    pub fn recorded(value: &record::Value) -> Self {
        use record::Value::*;
        match value {
            Null => Self::Null,
            Boolean(flag) => Self::Flag(*flag),
            Byte(number) => Self::Whole((*number).into()),
            Short(number) => Self::Whole((*number).into()),
            Int(number) => Self::Whole((*number).into()),
            Long(number) => Self::Whole(*number),
            Char(unit) => Self::Letter(*unit),
            Float(bits) => Self::Real(f32::from_bits(*bits).into()),
            Double(bits) => Self::Real(f64::from_bits(*bits)),
            String(text) if text.start.encode_utf16().count() == text.length as usize => {
                Self::Text(text.start.to_string())
            }
            Enum { name, .. } => Self::Constant(*name),
            // A value class has its text as its one item, which does not make it a collection.
            Object(object) => {
                match object.content.as_ref().filter(|it| it.length != 1 || object.class.starts_with('[')) {
                    Some(content) => {
                        let length = content.length as usize;
                        let items = || content.items.iter().map(Self::recorded).collect();
                        Self::Items(length, (content.items.len() == length).then(items))
                    }
                    None => Self::Object(object.identity),
                }
            }
            String(_) | Class(_) | Varies => Self::Unknown,
        }
    }

    pub fn remarkable(&self) -> Option<Trait> {
        Some(match self {
            Self::Null => Trait::Null,
            Self::Flag(true) => Trait::True,
            Self::Flag(false) => Trait::False,
            Self::Items(0, _) => Trait::Empty,
            Self::Text(text) if text.is_empty() => Trait::Empty,
            Self::Text(text) if text.trim().is_empty() => Trait::Blank,
            Self::Constant(name) => Trait::Constant(*name),
            Self::Whole(0) => Trait::Zero,
            Self::Whole(..0) => Trait::Negative,
            Self::Real(number) if number.is_nan() => Trait::NaN,
            Self::Real(number) if number.is_infinite() => Trait::Infinite,
            Self::Real(number) if *number < 0.0 => Trait::Negative,
            Self::Real(number) if *number == 0.0 => Trait::Zero,
            _ => return None,
        })
    }

    /// What may decide the outcome of a call that gets it.
    pub fn as_input(&self) -> Option<Trait> {
        let Self::Letter(unit) = self else { return self.remarkable() };
        Some(Trait::Character(match u8::try_from(*unit).unwrap_or(u8::MAX) {
            b'a'..=b'z' => "LowerCaseLetter",
            b'A'..=b'Z' => "UpperCaseLetter",
            b'0'..=b'9' => "Digit",
            b' ' => "Space",
            0..32 | 127 => "ControlCharacter",
            128.. => "NonAsciiCharacter",
            _ => "Punctuation",
        }))
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Whole(number) => Some(*number as f64),
            Self::Real(number) => Some(*number).filter(|it| !it.is_nan()),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Letter(unit) => String::from_utf16(&[*unit]).ok(),
            _ => None,
        }
    }

    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Text(text) => Some(text.encode_utf16().count()),
            Self::Items(length, _) => Some(*length),
            _ => None,
        }
    }

    /// Whether both are known to be the same value.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Items(_, Some(a)), Self::Items(_, Some(b))) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is(b))
            }
            (Self::Unknown | Self::Items(..), _) => false,
            _ => self == other,
        }
    }

    /// Whether it is unlikely to equal another value by chance.
    pub fn is_distinctive(&self) -> bool {
        match self {
            Self::Whole(number) => number.unsigned_abs() > 1,
            Self::Real(number) => number.abs() != 1.0 && *number != 0.0,
            Self::Null | Self::Flag(_) | Self::Unknown => false,
            other => other.remarkable() != Some(Trait::Empty),
        }
    }

    /// The value itself as words, if these could not be mistaken for another value.
    pub fn spelled(&self) -> Option<String> {
        match self {
            Self::Whole(number) if *number == i64::from(i32::MAX) || *number == i64::MAX => Some("MaxValue".to_owned()),
            Self::Whole(number) if *number == i64::from(i32::MIN) || *number == i64::MIN => Some("MinValue".to_owned()),
            Self::Whole(number) => words::number(*number).filter(|_| number.abs() <= 10).or_else(|| {
                let sign = if *number < 0 { "Minus" } else { "" };
                (number.abs() < 100_000).then(|| format!("{sign}{}", number.abs()))
            }),
            Self::Real(number) if number.fract() == 0.0 && number.abs() < 1e5 => Self::Whole(*number as i64).spelled(),
            Self::Real(number) if number.is_infinite() => {
                Some(if *number < 0.0 { "NegativeInfinity" } else { "Infinity" }.to_owned())
            }
            Self::Real(number) if number.is_finite() => Some(number.to_string())
                .filter(|it| it.len() <= 5)
                .map(|it| it.replace('-', "Minus").replace('.', "Point")),
            Self::Letter(unit) => match char::from_u32((*unit).into())? {
                sign if let Some(name) = words::sign(sign) => Some(name.to_owned()),
                letter @ 'a'..='z' => Some(format!("LowerCase{}", letter.to_ascii_uppercase())),
                letter @ 'A'..='Z' => Some(format!("UpperCase{letter}")),
                digit => Some(format!("Digit{}", words::number(digit.to_digit(10)?.into())?)),
            },
            other => other.remarkable().filter(|it| *it != Trait::Negative).map(Trait::word),
        }
    }
}
