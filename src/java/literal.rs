//! Literals: reading them as javac does, converting them, and printing them so that javac reads the same value.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

pub use super::types::Primitive;
use super::types::Type;

/// Floating-point values are held as bits, so that `-0.0` and `0.0` differ, and NaN equals itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Literal {
    Boolean(bool),
    Byte(i8),
    Short(i16),
    Char(u16),
    Int(i32),
    Long(i64),
    Float(u32),
    Double(u64),
    /// UTF-16, since Java text may hold lone surrogates.
    String(Arc<[u16]>),
}

/// The constants that generators write where Java has no literal, or no readable one.
const NAMED: [(&str, Literal); 12] = [
    ("Integer.MAX_VALUE", Literal::Int(i32::MAX)),
    ("Integer.MIN_VALUE", Literal::Int(i32::MIN)),
    ("Long.MAX_VALUE", Literal::Long(i64::MAX)),
    ("Long.MIN_VALUE", Literal::Long(i64::MIN)),
    ("Float.NaN", Literal::Float(f32::NAN.to_bits())),
    ("Float.POSITIVE_INFINITY", Literal::Float(f32::INFINITY.to_bits())),
    ("Float.NEGATIVE_INFINITY", Literal::Float(f32::NEG_INFINITY.to_bits())),
    ("Float.MAX_VALUE", Literal::Float(f32::MAX.to_bits())),
    ("Double.NaN", Literal::Double(f64::NAN.to_bits())),
    ("Double.POSITIVE_INFINITY", Literal::Double(f64::INFINITY.to_bits())),
    ("Double.NEGATIVE_INFINITY", Literal::Double(f64::NEG_INFINITY.to_bits())),
    ("Double.MAX_VALUE", Literal::Double(f64::MAX.to_bits())),
];

impl Literal {
    /// Reads one token. Text blocks, hexadecimal floats and anything invalid give none.
    pub fn read(token: &str) -> Option<Self> {
        match token.as_bytes().first()? {
            b'"' => Some(Self::String(unescape(token.strip_prefix('"')?.strip_suffix('"')?, '"')?.into())),
            b'\'' => match unescape(token.strip_prefix('\'')?.strip_suffix('\'')?, '\'')?[..] {
                [unit] => Some(Self::Char(unit)),
                _ => None,
            },
            b'0'..=b'9' | b'.' => number(&token.replace('_', "").to_ascii_lowercase()),
            _ => token.parse().ok().map(Self::Boolean),
        }
    }

    /// The value of a constant of `java.lang`, such as `Double.NaN`.
    pub(crate) fn named(class: &str, field: &str) -> Option<Self> {
        NAMED.into_iter().find(|(name, _)| name.split_once('.') == Some((class, field))).map(|(_, value)| value)
    }

    pub(crate) fn ty(&self) -> Type {
        Type::Primitive(match self {
            Self::Boolean(_) => Primitive::Boolean,
            Self::Byte(_) => Primitive::Byte,
            Self::Short(_) => Primitive::Short,
            Self::Char(_) => Primitive::Char,
            Self::Int(_) => Primitive::Int,
            Self::Long(_) => Primitive::Long,
            Self::Float(_) => Primitive::Float,
            Self::Double(_) => Primitive::Double,
            Self::String(_) => return Type::string(),
        })
    }

    pub(crate) fn text(&self) -> Option<String> {
        if let Self::String(units) = self { Some(String::from_utf16_lossy(units)) } else { None }
    }

    pub(crate) fn integer(&self) -> Option<i64> {
        match *self {
            Self::Byte(value) => Some(value.into()),
            Self::Short(value) => Some(value.into()),
            Self::Char(value) => Some(value.into()),
            Self::Int(value) => Some(value.into()),
            Self::Long(value) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn number(&self) -> Option<f64> {
        match *self {
            Self::Float(bits) => Some(f32::from_bits(bits).into()),
            Self::Double(bits) => Some(f64::from_bits(bits)),
            _ => self.integer().map(|value| value as f64),
        }
    }

    /// The result of a Java cast. Narrowing from floating point goes through `int`, as the language says.
    pub fn cast(&self, to: Primitive) -> Option<Self> {
        if self.ty() == Type::Primitive(to) {
            return Some(self.clone());
        }
        let (integer, number) = (self.integer(), self.number()?);
        let int = integer.map_or(number as i32, |value| value as i32);
        Some(match to {
            Primitive::Boolean => return None,
            Primitive::Byte => Self::Byte(int as i8),
            Primitive::Short => Self::Short(int as i16),
            Primitive::Char => Self::Char(int as u16),
            Primitive::Int => Self::Int(int),
            Primitive::Long => Self::Long(integer.unwrap_or(number as i64)),
            Primitive::Float if number.is_nan() => Self::Float(f32::NAN.to_bits()),
            Primitive::Float => Self::Float(integer.map_or(number as f32, |value| value as f32).to_bits()),
            Primitive::Double if number.is_nan() => Self::Double(f64::NAN.to_bits()),
            Primitive::Double => Self::Double(number.to_bits()),
        })
    }

    /// The result of a unary minus, which promotes small integers to `int`.
    pub fn negated(&self) -> Option<Self> {
        match *self {
            _ if self.number()?.is_nan() => None,
            Self::Long(value) => Some(Self::Long(value.wrapping_neg())),
            Self::Float(bits) => Some(Self::Float((-f32::from_bits(bits)).to_bits())),
            Self::Double(bits) => Some(Self::Double((-f64::from_bits(bits)).to_bits())),
            _ => Some(Self::Int((self.integer()? as i32).wrapping_neg())),
        }
    }

    /// The order in which a person would list values.
    pub(crate) fn natural_order(&self, other: &Self) -> Ordering {
        match (self, other, self.number(), other.number()) {
            (Self::String(a), Self::String(b), ..) => a.cmp(b),
            (Self::Boolean(a), Self::Boolean(b), ..) => a.cmp(b),
            (.., Some(a), Some(b)) => a.total_cmp(&b),
            _ => self.rank().cmp(&other.rank()),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Boolean(_) => 0,
            Self::String(_) => 2,
            _ => 1,
        }
    }
}

fn number(text: &str) -> Option<Literal> {
    let prefixed = text.strip_prefix("0x").map(|it| (it, 16)).or(text.strip_prefix("0b").map(|it| (it, 2)));
    if prefixed.is_none() && text.contains(['.', 'e', 'f', 'd']) {
        return Some(match text.strip_suffix('f') {
            Some(digits) => Literal::Float(digits.parse::<f32>().ok()?.to_bits()),
            None => Literal::Double(text.trim_end_matches('d').parse::<f64>().ok()?.to_bits()),
        });
    }
    let (digits, radix) = prefixed.unwrap_or((text, if text.starts_with('0') { 8 } else { 10 }));
    // Wrapping is right for hexadecimal, and for the one decimal value that may only follow a minus.
    Some(match digits.strip_suffix('l') {
        Some(digits) => Literal::Long(u64::from_str_radix(digits, radix).ok()? as i64),
        None => Literal::Int(u32::from_str_radix(digits, radix).ok()? as i32),
    })
}

const ESCAPES: [(char, char); 5] = [('b', '\u{8}'), ('t', '\t'), ('n', '\n'), ('f', '\u{c}'), ('r', '\r')];

fn unescape(text: &str, quote: char) -> Option<Vec<u16>> {
    let mut units = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, escape)) = rest.split_once(['\\', quote]) {
        if rest[before.len()..].starts_with(quote) {
            return None;
        }
        units.extend(before.encode_utf16());
        let (unit, length) = match escape.chars().next()? {
            'u' => {
                let digits = escape.trim_start_matches('u');
                let hex = digits.get(..4).filter(|hex| hex.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
                let unit = u16::from_str_radix(hex, 16).ok()?;
                // javac decodes these before it looks for escapes or for the literal's end.
                if [quote, '\\', '\n', '\r'].iter().any(|&special| special as u16 == unit) {
                    return None;
                }
                (unit, escape.len() - digits.len() + 4)
            }
            first @ '0'..='7' => {
                let most = if first <= '3' { 3 } else { 2 };
                let length = escape.bytes().take(most).take_while(|digit| matches!(digit, b'0'..=b'7')).count();
                // A digit that is itself a Unicode escape would belong to the number.
                if length < most && escape[length..].starts_with("\\u") {
                    return None;
                }
                (u16::from_str_radix(&escape[..length], 8).ok()?, length)
            }
            same @ ('"' | '\'' | '\\') => (same as u16, 1),
            's' => (' ' as u16, 1),
            letter => (ESCAPES.iter().find(|(name, _)| *name == letter)?.1 as u16, 1),
        };
        units.push(unit);
        rest = &escape[length..];
    }
    units.extend(rest.encode_utf16());
    Some(units)
}

/// Escapes all that is not ASCII, apart from the characters that the source's encoding is known to have.
pub(crate) fn quoted(units: &[u16], quote: char, is_encodable: impl Fn(char) -> bool) -> String {
    let mut text = String::with_capacity(units.len() + 2);
    text.push(quote);
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok(special) if special == quote || special == '\\' => text.extend(['\\', special]),
            Ok(other) if matches!(other, ' '..='~') || !other.is_ascii() && is_encodable(other) => text.push(other),
            Ok(other) => match ESCAPES.iter().find(|(_, meaning)| *meaning == other) {
                Some((name, _)) => text.extend(['\\', *name]),
                None => text.extend(other.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}"))),
            },
            Err(lone) => text += &format!("\\u{:04x}", lone.unpaired_surrogate()),
        }
    }
    text.push(quote);
    text
}

/// An expression of exactly the literal's type.
impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = NAMED.iter().find(|(_, value)| value == self) {
            return f.write_str(name);
        }
        match self {
            Self::Boolean(value) => write!(f, "{value}"),
            Self::Byte(value) => write!(f, "(byte) {value}"),
            Self::Short(value) => write!(f, "(short) {value}"),
            Self::Char(unit) => f.write_str(&quoted(&[*unit], '\'', |_| false)),
            Self::Int(value) => write!(f, "{value}"),
            Self::Long(value) => write!(f, "{value}L"),
            Self::Float(bits) => write!(f, "{:?}f", f32::from_bits(*bits)),
            Self::Double(bits) => write!(f, "{:?}", f64::from_bits(*bits)),
            Self::String(units) => f.write_str(&quoted(units, '"', |_| false)),
        }
    }
}

impl From<&str> for Literal {
    fn from(text: &str) -> Self {
        Self::String(text.encode_utf16().collect())
    }
}
