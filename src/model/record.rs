//! The record of one test's run: what it called, with which values and to what end, and what it checked.
//!
//! It is taken from the compiled test as it runs, and owes nothing to the rewriter. Equal calls share their memory,
//! and long values are kept as their start and a digest.

use std::sync::Arc;

use ustr::Ustr;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Record {
    /// From test code into other code, in the order in which they began, fixtures included. JUnit's assertions are
    /// `checks` instead, and what only builds a value from constants, such as `List.of(1)`, is left out.
    pub calls: Vec<Arc<Call>>,
    /// Sorted, each once.
    pub checks: Arc<[Check]>,
    /// False where runs of the test differ in their calls or checks. It then holds what they have in common.
    pub is_complete: bool,
}

impl Record {
    /// Whether runs of the test differ in their calls, their checks, or the values of calls.
    pub fn varies(&self) -> bool {
        let varies = |call: &Arc<Call>| {
            call.outcome == Outcome::Returned(Value::Varies)
                || call.receiver.iter().chain(&call.arguments).any(|operand| operand.value == Value::Varies)
        };
        !self.is_complete || self.calls.iter().any(varies)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub method: Method,
    /// None for a static method and a constructor.
    pub receiver: Option<Operand>,
    /// As they were before the call.
    pub arguments: Vec<Operand>,
    pub outcome: Outcome,
}

/// What the compiler bound a call to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Method {
    /// A binary name such as `a.b.Outer$Inner`: the receiver's declared type, which may only inherit the method.
    pub class: Ustr,
    /// `<init>` for a constructor. Storing into a field is `name=`, and into an array `[]=`. Taking a method reference
    /// is `::name`.
    pub name: Ustr,
    /// Such as `(ILjava/lang/String;)V`.
    pub descriptor: Ustr,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    pub value: Value,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// A `void` method returned.
    Finished,
    /// For a constructor, the new object.
    Returned(Value),
    Threw(Arc<Thrown>),
    /// It did not return, and test code never saw why.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thrown {
    pub class: Ustr,
    /// Its first 300 characters. None if it has none, if only the user's code could say it, or if it varies.
    pub message: Option<Box<str>>,
    /// The innermost frame outside the JDK. None if that is test code, if there is no stack trace, or if it varies.
    pub site: Option<ThrowSite>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ThrowSite {
    pub class: Ustr,
    pub method: Ustr,
    /// 0 without debug information.
    pub line: u32,
}

/// A value by its run-time type. A primitive and its box are the same here: the method's descriptor tells them apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Null,
    Boolean(bool),
    Byte(i8),
    Short(i16),
    Char(u16),
    Int(i32),
    Long(i64),
    /// Its bits.
    Float(u32),
    /// Its bits.
    Double(u64),
    String(Arc<Text>),
    /// As `Class.getName` gives it.
    Class(Ustr),
    Enum {
        class: Ustr,
        name: Ustr,
    },
    Object(Arc<Object>),
    /// It differs between runs of the same test.
    Varies,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Text {
    /// At most 80 characters.
    pub start: Box<str>,
    pub length: u32,
    pub digest: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    /// As `Class.getName` gives it, or [`Object::TEST_CODE`].
    pub class: Ustr,
    /// Where the record first shows it. Two values are the same object if this is equal, so a call returns its input
    /// if the result has the identity of its receiver or of an argument.
    pub identity: Place,
    /// The `static final` field from which the test took it, such as `java.util.Locale.ROOT`.
    pub constant: Option<Ustr>,
    /// The test brought it along, it can be changed, and an earlier test has used it too.
    pub is_reused: bool,
    /// Known for arrays, and for the JDK's own collections and value classes, unless it varies.
    pub content: Option<Content>,
}

impl Object {
    /// Stands for a lambda or a class of the tests, whose names change with the class around them.
    pub const TEST_CODE: &str = "(test code)";
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Content {
    /// The items of an array or a collection. A value class such as `BigDecimal` has one, its text.
    pub length: u32,
    /// The first few. None of a set or a map.
    pub items: Vec<Value>,
    pub digest: u64,
}

/// A value's position in a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    /// An index into `Record::calls`.
    pub call: u32,
    /// Counts that call's objects: the receiver, the arguments and then the result, each before those that it holds.
    pub object: u32,
}

/// Where the test got a value. Calls go by their index in `Record::calls`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Source {
    /// A literal, a constant or a row's value, or a result that a check has pinned to one value.
    Test,
    Result(u32),
    /// The exception that the test caught after this many calls.
    Caught(u32),
    /// An object that the test made and handed to other code, which may have changed it.
    Input(Place),
    /// A field, an item or a computation. The digest says which, and `call` is the last that it depends on.
    Derived {
        call: u32,
        digest: u64,
    },
}

/// One thing that a test demands, in a normal form: all ways to write it give the same check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Check {
    pub subject: Source,
    pub demand: Demand,
}

/// A record is of a run that passed, so "equals a constant" need not say which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Demand {
    /// To be what it was in this run, be that a value or null.
    Value,
    NotNull,
    /// That an array has the items that it had after this many calls.
    Items {
        after: u32,
    },
    /// Any other comparison, such as with another result or within a tolerance. The digest says which.
    Comparison(u64),
    InstanceOf(Ustr),
    /// That one of the calls from this one on throws.
    Thrown {
        from: u32,
    },
    /// That a constant which the compiler has copied into the test has the value with this digest.
    Constant(u64),
}
