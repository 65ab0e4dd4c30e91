//! What one instruction of test code does. The other side is `Site.java`.

use anyhow::{Context, bail};
use ustr::{Ustr, ustr};

use super::assertions::{Assertion, is_junit};
use super::exempt::Exempt;
use crate::model::record::Method;

#[derive(Clone, Copy)]
pub enum Site {
    Call {
        method: Method,
        has_receiver: bool,
        exempt: Option<Exempt>,
    },
    Assertion(Assertion),
    /// A concatenation turns its operands into text.
    Text,
    /// Reads a field that may change.
    Field {
        name: Ustr,
        is_boolean: bool,
    },
    /// Reads a `static final` field that holds an object.
    Constant(Ustr),
    Length,
    Item,
    StoreItem,
    Operator(Ustr),
    /// A comparison whose result is a value.
    Condition(Relation),
    /// A comparison that decides what the test does next.
    Branch(Relation),
    InstanceOf(Ustr),
    Try,
    Catch {
        types: Ustr,
        must_throw: bool,
    },
    /// A value that other code has handed to a method of the tests.
    Parameter,
    /// A theory begins again, with its next values.
    Row,
}

/// A relation and its opposite are one. With a single operand, the other is zero or null.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Relation {
    Equal,
    Same,
    Less,
    Greater,
}

impl Site {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let mut parts = text.split('.');
        let [kind, class, name, descriptor, caller] = [(); 5].map(|()| parts.next().unwrap_or_default());
        let class = ustr(&class.replace('/', "."));
        let relation = || {
            let relations = [
                ("equal", Relation::Equal),
                ("same", Relation::Same),
                ("less", Relation::Less),
                ("greater", Relation::Greater),
            ];
            relations.into_iter().find(|(known, _)| *known == name).map(|it| it.1).context("an unknown relation")
        };
        let method = Method { class, name: ustr(name), descriptor: ustr(descriptor) };
        Ok(match kind {
            "call" | "static" if is_junit(method) => Self::Assertion(Assertion::of(method)),
            "call" | "static" => {
                Self::Call { method, has_receiver: kind == "call", exempt: Exempt::of(method, caller) }
            }
            "text" => Self::Text,
            "field" => Self::Field { name: ustr(&format!("{class}.{name}")), is_boolean: descriptor == "Z" },
            "constant" => Self::Constant(ustr(&format!("{class}.{name}"))),
            "length" => Self::Length,
            "item" => Self::Item,
            "storeItem" => Self::StoreItem,
            "operator" => Self::Operator(method.name),
            "condition" => Self::Condition(relation()?),
            "branch" => Self::Branch(relation()?),
            "instanceOf" => Self::InstanceOf(class),
            "try" => Self::Try,
            "catch" | "mustCatch" => Self::Catch { types: class, must_throw: kind == "mustCatch" },
            "parameter" => Self::Parameter,
            "row" => Self::Row,
            _ => bail!("a step of unknown kind {kind}"),
        })
    }
}
