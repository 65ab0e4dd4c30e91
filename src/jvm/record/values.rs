//! Values as the shim describes them. The other side is `Values.java`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use anyhow::{Context, ensure};
use rustc_hash::FxHasher;
use ustr::Ustr;

use crate::jvm::wire::Fields;
use crate::model::record::{Text, ThrowSite, Thrown, Value};

/// More than the shim ever nests.
const DEEPEST: usize = 8;

#[derive(Clone, Copy)]
enum Tag {
    Null,
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
    String,
    Class,
    Enum,
    Object,
}

const TAGS: [Tag; 13] = {
    use Tag::*;
    [Null, Boolean, Byte, Short, Char, Int, Long, Float, Double, String, Class, Enum, Object]
};

/// A value whose objects still have the shim's numbers.
#[derive(Clone)]
pub enum Seen {
    /// Anything but a `Value::Object`.
    Plain(Value),
    Object(Arc<SeenObject>),
}

pub struct SeenObject {
    pub class: Ustr,
    pub number: u32,
    pub is_reused: bool,
    /// The `static final` fields that have been seen to hold it.
    pub constants: Vec<Ustr>,
    pub content: Option<SeenContent>,
}

pub struct SeenContent {
    pub length: u32,
    pub items: Vec<Seen>,
    pub digest: u64,
}

pub fn digest(parts: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    parts.hash(&mut hasher);
    hasher.finish()
}

impl Seen {
    pub fn read(fields: &mut Fields<'_>, names: &[Ustr]) -> anyhow::Result<Self> {
        Self::read_nested(fields, names, 0)
    }

    fn read_nested(fields: &mut Fields<'_>, names: &[Ustr], depth: usize) -> anyhow::Result<Self> {
        ensure!(depth < DEEPEST, "a value is nested too deeply");
        Ok(Self::Plain(match TAGS.get(fields.number()? as usize).context("a value of unknown type")? {
            Tag::Null => Value::Null,
            Tag::Boolean => Value::Boolean(long(fields)? != 0),
            Tag::Byte => Value::Byte(long(fields)? as i8),
            Tag::Short => Value::Short(long(fields)? as i16),
            Tag::Char => Value::Char(long(fields)? as u16),
            Tag::Int => Value::Int(long(fields)? as i32),
            Tag::Long => Value::Long(long(fields)? as i64),
            Tag::Float => Value::Float(long(fields)? as u32),
            Tag::Double => Value::Double(long(fields)?),
            Tag::String => Value::String(Arc::new(Text {
                start: fields.text()?.into(),
                length: fields.number()?,
                digest: long(fields)?,
            })),
            Tag::Class => Value::Class(name(fields, names)?),
            Tag::Enum => Value::Enum { class: name(fields, names)?, name: name(fields, names)? },
            Tag::Object => {
                let content = |fields: &mut Fields<'_>| -> anyhow::Result<_> {
                    let length = fields.number()?;
                    let items = fields.list(|fields| Self::read_nested(fields, names, depth + 1))?;
                    Ok(SeenContent { length, items, digest: long(fields)? })
                };
                return Ok(Self::Object(Arc::new(SeenObject {
                    class: name(fields, names)?,
                    number: fields.number()?,
                    is_reused: fields.flag()?,
                    constants: fields.list(|fields| name(fields, names))?,
                    content: fields.flag()?.then(|| content(fields)).transpose()?,
                })));
            }
        }))
    }

    pub fn object(&self) -> Option<&SeenObject> {
        match self {
            Self::Object(object) => Some(object),
            Self::Plain(_) => None,
        }
    }

    pub fn plain(&self) -> Option<&Value> {
        match self {
            Self::Plain(value) => Some(value),
            Self::Object(_) => None,
        }
    }

    pub fn items(&self) -> &[Seen] {
        self.object().and_then(|object| object.content.as_ref()).map_or(&[], |content| &content.items)
    }

    pub fn is_null(&self) -> bool {
        self.plain() == Some(&Value::Null)
    }

    pub fn is_floating(&self) -> bool {
        matches!(self.plain(), Some(Value::Float(_) | Value::Double(_)))
    }

    /// Null, or an array on which `equals` and `toString` run only the JDK's code.
    pub fn is_plain_array(&self) -> bool {
        let Some(object) = self.object() else { return self.is_null() };
        let items = object.class.trim_start_matches('[');
        let is_plain = items.len() == 1 || items == "Ljava.lang.String;";
        let is_seen = |content: &SeenContent| content.length as usize == content.items.len();
        object.class.starts_with('[')
            && (is_plain
                || object.content.as_ref().is_some_and(is_seen) && self.items().iter().all(|it| it.plain().is_some()))
    }

    /// To the JVM, a flag and a character are integers.
    pub fn integer(&self) -> Option<i64> {
        Some(match *self.plain()? {
            Value::Boolean(flag) => flag.into(),
            Value::Byte(number) => number.into(),
            Value::Short(number) => number.into(),
            Value::Char(number) => number.into(),
            Value::Int(number) => number.into(),
            Value::Long(number) => number,
            _ => return None,
        })
    }

    pub fn number(&self) -> Option<f64> {
        match *self.plain()? {
            Value::Float(bits) => Some(f32::from_bits(bits).into()),
            Value::Double(bits) => Some(f64::from_bits(bits)),
            _ => self.integer().map(|number| number as f64),
        }
    }

    /// Of what a comparison sees: the same for `1`, `1L` and `1.0`, and for two objects of equal content.
    pub fn digest(&self) -> u64 {
        match (self, self.number()) {
            (_, Some(number)) => digest((number.to_bits(), self.integer().map_or(0, |exact| exact ^ number as i64))),
            (Self::Plain(value), _) => digest(value),
            (Self::Object(object), _) => digest((object.class, object.content.as_ref().map(|content| content.digest))),
        }
    }
}

/// None if it is the one that was thrown last.
pub fn read_thrown(fields: &mut Fields<'_>, names: &[Ustr]) -> anyhow::Result<Option<Thrown>> {
    if !fields.flag()? {
        return Ok(None);
    }
    let (class, has_message, message) = (name(fields, names)?, fields.flag()?, fields.text()?);
    let site = match fields.flag()? {
        true => Some(ThrowSite { class: name(fields, names)?, method: name(fields, names)?, line: fields.number()? }),
        false => None,
    };
    Ok(Some(Thrown { class, message: has_message.then(|| message.into()), site }))
}

fn name(fields: &mut Fields<'_>, names: &[Ustr]) -> anyhow::Result<Ustr> {
    names.get(fields.number()? as usize).copied().context("an unknown name")
}

fn long(fields: &mut Fields<'_>) -> anyhow::Result<u64> {
    Ok(u64::from(fields.number()?) << 32 | u64::from(fields.number()?))
}
