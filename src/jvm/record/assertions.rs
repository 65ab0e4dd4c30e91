//! What each of JUnit's assertions demands, by its documented meaning.

use std::ops::Range;

use ustr::Ustr;

use crate::model::record::Method;

const MESSAGE_FIRST: [&str; 4] =
    ["org.junit.Assert", "org.junit.Assume", "junit.framework.Assert", "junit.framework.TestCase"];
const MESSAGE_LAST: [&str; 2] = ["org.junit.jupiter.api.Assertions", "org.junit.jupiter.api.Assumptions"];

#[derive(Clone, Copy)]
pub struct Assertion {
    pub meaning: Meaning,
    pub name: Ustr,
    message: Message,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// That its operand is true, or false.
    Flag,
    /// That its operand is null, or is not.
    Null,
    /// A third operand is a tolerance.
    Equal,
    /// A third operand is a tolerance.
    ArrayEqual,
    /// That two references are the same, or are not.
    Same,
    Throws,
    /// Only what the assertions inside it demand.
    All,
    /// Only the very same assertion demands the same.
    Other,
}

/// Where a message stands, if there are more operands than the meaning needs.
#[derive(Clone, Copy)]
enum Message {
    First,
    Last,
    Nowhere,
}

pub fn is_junit(method: Method) -> bool {
    let is_check = method.name.starts_with("ass") || method.name == "fail";
    is_check && MESSAGE_FIRST.iter().chain(&MESSAGE_LAST).any(|class| method.class == *class)
}

impl Assertion {
    pub fn of(Method { class, name, descriptor }: Method) -> Self {
        let meaning = match name.as_str() {
            "assertTrue" | "assertFalse" if !descriptor.contains("BooleanSupplier") => Meaning::Flag,
            "assertNull" | "assertNotNull" => Meaning::Null,
            "assertEquals" if descriptor.contains('[') => Meaning::ArrayEqual,
            "assertEquals" => Meaning::Equal,
            "assertArrayEquals" => Meaning::ArrayEqual,
            "assertSame" | "assertNotSame" => Meaning::Same,
            "assertThrows" | "assertThrowsExactly" => Meaning::Throws,
            "assertAll" => Meaning::All,
            _ => Meaning::Other,
        };
        let ends_with = |parameter: &str| descriptor.contains(&format!("{parameter};)"));
        let message = match MESSAGE_FIRST.contains(&class.as_str()) {
            true if descriptor.starts_with("(Ljava/lang/String;") => Message::First,
            false if ends_with("/String") || ends_with("/Supplier") => Message::Last,
            _ => Message::Nowhere,
        };
        Self { meaning, name, message }
    }

    /// Which of this many operands are not the message.
    pub fn checked(self, operands: usize) -> Range<usize> {
        let needed = if matches!(self.meaning, Meaning::Flag | Meaning::Null | Meaning::Other) { 1 } else { 2 };
        match self.message {
            Message::First if operands > needed => 1..operands,
            Message::Last if operands > needed => 0..operands - 1,
            _ => 0..operands,
        }
    }
}
