//! The calls of a body that a name may speak of, and what kind of call each is.

use std::sync::LazyLock;

use regex::Regex;

use super::words::{self, capitalised, lowered};
use crate::java::code::{CallKind, Node, Op};
use crate::java::overloads::CONSTRUCTOR;
use crate::java::types::Type;
use crate::rewrite::frameworks::{assertion, assertj};
use crate::rewrite::tidy::is_watcher_call;

/// The words of Mockito, AssertJ and Hamcrest, for where their classes are not known.
static TEST_LIBRARY: LazyLock<Regex> = LazyLock::new(|| {
    let prefixes = "assert|assume|verify|expect|any|isEqual|isInstanceOf|hasSize|hasMessage|equalTo|containsString";
    Regex::new(&format!("^({prefixes})|^(is|eq|fail|when|mock|do(Return|Throw|Nothing))$")).expect("valid")
});

const CHANGING_VERBS: &str = "add append clear close decrement delete increment insert load offer poll pop prepend push put register \
                              remove replace reset retain set toggle update write";
/// Such a method gives a value, but moves its object on.
const ADVANCING_VERBS: &str = "advance chomp consume next read take";

fn is_plumbing(node: &Node) -> bool {
    let Some(callee) = node.callee() else { return true };
    let owner = callee.owner.class_name().map_or("", |name| name.as_str());
    let is_bare = matches!(callee.kind, CallKind::Imported | CallKind::Member);
    assertion(node).is_some()
        || assertj::is_chain(node)
        || is_watcher_call(node)
        || callee.name == "getClass"
        || ["org/evosuite/", "org/hamcrest/", "org/mockito/", "org/junit/"].iter().any(|it| owner.starts_with(it))
        || is_bare && TEST_LIBRARY.is_match(&callee.name)
        || callee.name.starts_with("then") && node.receiver().is_some_and(|it| it.callee().is_some() && is_plumbing(it))
}

/// Whether a call goes to the code under test, and not to the JDK or to the test's own class.
pub fn is_under_test(call: &Node) -> bool {
    let is_of_jdk =
        |owner: Type| owner.element().is_some() || owner.class_name().is_some_and(|it| it.starts_with("java/"));
    call.callee().is_some_and(|it| !matches!(it.kind, CallKind::Member | CallKind::Helper) && !is_of_jdk(it.owner))
}

/// In the order in which they run.
pub fn all(code: &Node) -> Vec<&Node> {
    fn collect<'a>(node: &'a Node, found: &mut Vec<&'a Node>) {
        node.args.iter().for_each(|child| collect(child, found));
        found.extend(Some(node).filter(|node| !is_plumbing(node)));
    }
    let mut found = Vec::new();
    collect(code, &mut found);
    found
}

/// A call or a field as the start of a name.
pub fn word(node: &Node) -> String {
    match &node.op {
        Op::Call(callee) if callee.kind == CallKind::New => format!("new{}", capitalised(callee.owner.simple_name())),
        Op::Call(callee) => lowered(&callee.name),
        Op::Field { name, .. } => lowered(name),
        _ => "code".to_owned(),
    }
}

pub fn is_constructor(call: &Node) -> bool {
    call.calls(CONSTRUCTOR)
}

/// Whether it is there to change its receiver.
pub fn is_change(call: &Node) -> bool {
    let Some(callee) = call.callee().filter(|it| it.kind == CallKind::OnObject && !is_pure(call)) else { return false };
    call.ty == Type::Void
        || callee.name.starts_with("getAnd")
        || words::is_in(CHANGING_VERBS, words::first(&callee.name))
        || setting(call).is_some()
}

/// Whatever its name suggests. An empty method may be there to be overridden.
fn is_pure(call: &Node) -> bool {
    call.ty != Type::Void && call.callee().and_then(|it| it.method).is_some_and(|it| it.is_pure)
}

/// Whether both are static calls of one class, and the first is there to change what the class holds.
pub fn changes_class_of(earlier: &Node, call: &Node) -> bool {
    let class = |it: &Node| it.callee().filter(|it| it.kind == CallKind::OnClass).map(|it| it.owner);
    class(call).is_some() && class(earlier) == class(call) && (is_building(earlier) || word(earlier).starts_with("set"))
}

/// Whether it only shows something of its receiver, as a getter or a field does.
pub fn is_observer(node: &Node) -> bool {
    let Some(callee) = node.callee() else { return matches!(node.op, Op::Field { .. }) && node.receiver().is_some() };
    let asks = ["get", "is", "has", "to"].iter().any(|verb| words::starts_with(&callee.name, verb));
    callee.kind == CallKind::OnObject
        && node.arguments().is_empty()
        && !is_change(node)
        && !is_building(node)
        && (asks || node.ty.is_scalar() && !is_advance(node))
}

pub fn is_advance(call: &Node) -> bool {
    // `next(x)` looks ahead, as `nextIndexOf` and `nextPrime` do.
    let verb = call.callee().map_or("", |it| words::first(it.name.as_str()));
    words::is_in(ADVANCING_VERBS, verb) && !is_pure(call) && (verb != "next" || call.arguments().is_empty())
}

/// Whether it changes only some of the texts that it gets.
pub fn is_edit(call: &Node) -> bool {
    words::is_in(
        "abbreviate capitalize chomp escape normalize pad remove replace strip trim truncate uncapitalize unescape wrap",
        words::first(&word(call)),
    )
}

pub fn is_getter(call: &Node) -> bool {
    is_observer(call) && ["get", "is", "has"].iter().any(|verb| words::after(&word(call), verb).is_some())
}

/// Whether it is there to make an object, and does nothing else that a name could tell.
pub fn is_factory(call: &Node) -> bool {
    let Some(verb) = call.callee().map(|it| words::first(it.name.as_str())) else { return false };
    matches!(verb, "build" | "builder" | "create" | "of" | "new" | "from")
        || call.calls("get") && call.arguments().is_empty()
        || verb == "get" && (call.receiver().is_none() || call.calls("getInstance"))
}

/// As in `Name` for `getName`.
pub fn property(observer: &Node) -> String {
    match word(observer) {
        name if name == "toString" => "Text".to_owned(),
        name if name.strip_suffix("Value").is_some_and(|it| words::is_in("double float int long boolean", it)) => {
            "Value".to_owned()
        }
        name if matches!(observer.op, Op::Field { .. }) => capitalised(&name),
        name => capitalised(["get", "is", "has"].iter().find_map(|it| words::after(&name, it)).unwrap_or(&name)),
    }
}

fn is_building(call: &Node) -> bool {
    call.callee().is_some_and(|it| call.ty == it.owner && it.owner.simple_name().ends_with("Builder"))
}

/// The property that a setter or a builder's method sets.
pub fn setting(call: &Node) -> Option<String> {
    let callee =
        call.callee().filter(|it| it.kind == CallKind::OnObject && call.arguments().len() == 1 && !is_pure(call))?;
    let is_verb = || words::is_in(CHANGING_VERBS, words::first(&callee.name));
    words::after(&callee.name, "set").or((is_building(call) && !is_verb()).then_some(&callee.name)).map(capitalised)
}

/// Whether a name speaks of all that this call asks for, as `setTitle` does for `hasTitle`.
pub fn concerns(call: &Node, name: &str) -> bool {
    let name = words::split(name);
    words::split(&property(call)).iter().all(|word| name.iter().any(|it| words::are_akin(word, it)))
}

/// Whether a name is mostly about what this call asks for, as `hasArgs` is for `requiresArg`.
pub fn touches(call: &Node, name: &str) -> bool {
    let asked = words::split(&property(call));
    let is_asked =
        |word: &String| words::is_in("set add has with is", word) || asked.iter().any(|it| words::are_akin(word, it));
    concerns(call, name)
        || words::split(name).iter().all(is_asked)
            && words::split(name).len() > usize::from(words::is_in("set add", name))
}
