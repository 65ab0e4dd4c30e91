//! Names that say which method a test calls, with what outcome, and under what condition.

use itertools::{Itertools, iproduct};

pub use super::conditions::Rows;
use super::variables::parameter_name;
use super::words::{self, capitalised, lowered};
use super::{circumstances, conditions, goals};
use crate::java::code::{CallKind, Check, Node, Op};
use crate::java::overloads::CONSTRUCTOR;
use crate::java::types::Type;
use crate::java::value::Value;
use crate::rewrite::Goal;
use crate::rewrite::frameworks::assertion;
use crate::rewrite::tidy::is_watcher_call;

const LONGEST: usize = 59;
const MOST_CANDIDATES: usize = 64;

/// The call or field that a test is about.
#[derive(Clone, Copy)]
pub struct Focus<'a> {
    action: &'a Node,
    /// The check or the expected exception, if there is one.
    verdict: Option<&'a Node>,
    /// The check is of the result's length.
    by_length: bool,
}

/// The last thing that the test checks, unless only an earlier one adds coverage.
pub fn focus<'a>(rows: Rows<'a>, goals: &[&Goal]) -> Option<Focus<'a>> {
    let visible = &rows.template.args[rows.template.args.len().saturating_sub(rows.visible)..];
    let checked: Vec<_> = visible.iter().filter_map(|statement| checked(rows, statement)).collect();
    let throwing = checked.iter().rfind(|it| it.throws());
    let gains = |focus: &&Focus<'_>| goals.iter().any(|goal| focus.action.calls(&goal.method));
    let unchecked = || Some(Focus { action: actions(rows.template).pop()?, verdict: None, by_length: false });
    throwing.or_else(|| checked.iter().rfind(gains)).or(checked.last()).copied().or_else(unchecked)
}

fn checked<'a>(rows: Rows<'a>, statement: &'a Node) -> Option<Focus<'a>> {
    let (mut action, mut by_length) = match statement.op {
        Op::Repeat => return checked(rows, &statement.args[0]),
        Op::Throws(_) => (actions(&statement.args[0]).pop()?, false),
        Op::Check(_) => (rows.origin(&statement.args[1]), false),
        _ => return None,
    };
    if is_length(action) {
        (action, by_length) = (rows.origin(&action.args[0]), true);
    }
    // Through a comparison or a formatter, the check says less about the result than its own kind would.
    let is_indirect = matches!(action.op, Op::Binary(_)) || is_plumbing(action);
    if is_indirect {
        action = rows.origin(action.args.first()?);
    }
    is_action(action).then_some(Focus { action, verdict: Some(statement).filter(|_| !is_indirect), by_length })
}

fn is_length(node: &Node) -> bool {
    matches!(node.op, Op::Field { .. }) && node.args.first().is_some_and(|array| array.ty.element().is_some())
}

fn is_plumbing(node: &Node) -> bool {
    let is_tool = |owner: Type| matches!(owner.simple_name(), "Arrays" | "EvoAssertions");
    assertion(node).is_some()
        || node.ty == Type::object() && node.calls(CONSTRUCTOR)
        || is_watcher_call(node)
        || node.callee().is_some_and(|it| is_tool(it.owner) && it.kind != CallKind::OnObject)
}

fn is_action(node: &Node) -> bool {
    matches!(node.op, Op::Call(_) | Op::Field { .. }) && !is_plumbing(node) && !is_length(node)
}

/// The calls in the order in which they run. Code without calls has its fields instead.
pub fn actions(code: &Node) -> Vec<&Node> {
    fn collect<'a>(node: &'a Node, found: &mut Vec<&'a Node>) {
        node.args.iter().for_each(|child| collect(child, found));
        found.extend(Some(node).filter(|node| is_action(node)));
    }
    let mut found = Vec::new();
    collect(code, &mut found);
    if found.iter().any(|action| action.callee().is_some()) {
        found.retain(|action| action.callee().is_some());
    }
    found
}

/// A call or a field as the start of a name.
pub fn subject(action: &Node) -> String {
    match &action.op {
        Op::Call(callee) if callee.kind == CallKind::New => match callee.owner.simple_name() {
            class if class.len() > 18 => "constructor".to_owned(),
            class => format!("new{}", capitalised(class)),
        },
        Op::Call(callee) => lowered(&callee.name),
        Op::Field { name, .. } => lowered(name),
        _ => "code".to_owned(),
    }
}

impl Focus<'_> {
    pub fn subject(&self) -> String {
        subject(self.action)
    }

    pub fn throws(&self) -> bool {
        self.verdict.is_some_and(|verdict| matches!(verdict.op, Op::Throws(_)))
    }
}

/// Names that are true of every row, the simplest first.
pub fn candidates(rows: Rows<'_>, goals: &[&Goal]) -> Vec<String> {
    let Some(focus) = focus(rows, goals) else { return vec![about_constant(rows.template)] };
    let all = actions(rows.template);
    let earlier = &all[..all.iter().position(|it| std::ptr::eq(*it, focus.action)).unwrap_or_default()];
    let thrown = focus.verdict.filter(|_| focus.throws());
    let attempted = thrown.map_or_else(Vec::new, |verdict| actions(&verdict.args[0]));
    // Any call of the attempt may be the one that throws. Those of the JDK only make its arguments.
    let is_of_jdk =
        |call: &Node| call.callee().and_then(|it| it.owner.class_name()).is_some_and(|it| it.starts_with("java/"));
    let start = match attempted.iter().find(|call| !is_of_jdk(call)) {
        Some(first) if subject(first) != focus.subject() => {
            format!("{}Then{}", subject(first), capitalised(&focus.subject()))
        }
        _ => focus.subject(),
    };
    let earlier = &earlier[..earlier.len().saturating_sub(attempted.len().saturating_sub(1))];
    let outcomes = outcomes(rows, focus);
    let exception = thrown.map(|verdict| verdict.ty.simple_name());
    let conditions = match attempted[..] {
        [_, _, ..] => circumstances::all(rows, None, &attempted, exception),
        _ => {
            let receiver = focus.action.receiver().map(|it| rows.origin(it)).filter(|it| it.callee().is_some());
            let preparing = receiver.into_iter().chain(earlier.last().copied()).collect_vec();
            circumstances::all(rows, Some(focus.action), &preparing, exception)
        }
    };
    let contexts = contexts(rows, focus, earlier, goals);
    // An exception's name adds something, but another wording of the same outcome does not.
    let weight = if thrown.is_some() { 1 } else { 4 };
    let ranked = iproduct!(0..outcomes.len(), 0..conditions.len(), 0..contexts.len())
        .sorted_by_key(|(a, b, c)| weight * a + b + 2 * c);
    let parts =
        |(a, b, c): (usize, usize, usize)| [&*start, &conditions[b].0, &outcomes[a], &conditions[b].1, &contexts[c]];
    let fitting = ranked.map(parts).filter(|parts| parts.iter().map(|part| part.len()).sum::<usize>() <= LONGEST);
    let names: Vec<_> = fitting.take(MOST_CANDIDATES).map(|parts| parts.concat()).unique().collect();
    if names.is_empty() { vec![start + &outcomes[0]] } else { names }
}

/// Generators also write tests that call nothing, and only check a constant.
fn about_constant(template: &Node) -> String {
    let mut last = None;
    template.visit(&mut |node| last = Some(node).filter(|it| it.ty.is_reference()).or(last));
    let constant = match last.map(|node| (node.ty, node.value())) {
        Some((ty, Some(Value::Enum(_, name)))) => lowered(ty.simple_name()) + &capitalised(name),
        Some((ty, _)) => lowered(&circumstances::type_word(ty)),
        None => "constant".to_owned(),
    };
    constant + "Exists"
}

fn outcomes(rows: Rows<'_>, focus: Focus<'_>) -> Vec<String> {
    let Some(verdict) = focus.verdict else { return vec!["Succeeds".to_owned()] };
    let Op::Check(check) = verdict.op else {
        let exception = verdict.ty.simple_name();
        let short = exception.strip_suffix("Exception").filter(|it| it.len() > 2).unwrap_or(exception);
        return vec!["Throws".to_owned(), format!("Throws{}", capitalised(short))];
    };
    let expected = rows.values(&verdict.args[0]).unwrap_or_default();
    let (exact, property) = (conditions::exact(&expected), conditions::remarkable(&expected));
    let is_call = focus.action.callee().is_some_and(|callee| callee.kind != CallKind::New);
    let gives = if is_call { "Returns" } else { "Is" };
    // Within a tolerance, the result need not be the expected value itself.
    let tolerance = verdict.args.get(2).map(|it| rows.values(it).and_then(|values| conditions::remarkable(&values)));
    let about = if tolerance.is_some_and(|it| it != Some("Zero")) && property != Some("NaN") { "About" } else { "" };
    let is = if focus.subject().starts_with("is") { gives } else { "Is" };
    let same_argument = || {
        let is_same =
            |argument: &Node| argument.ty == Type::string() && rows.values(argument).as_ref() == Some(&expected);
        parameter_name(focus.action, focus.action.arguments().iter().position(is_same)?)
    };
    vec![match (check, exact.as_deref()) {
        _ if focus.by_length => {
            exact.map_or_else(|| "HasExpectedLength".to_owned(), |length| format!("HasLength{length}"))
        }
        (Check::IsNull, Some("True")) | (_, Some("Null")) => format!("{is}Null"),
        (Check::IsNull, Some(_)) => format!("{is}NotNull"),
        (Check::IsNull, None) => "MayBeNull".to_owned(),
        (Check::Holds, Some(flag)) => format!("{is}{flag}"),
        (_, Some(value)) => format!("{gives}{about}{value}"),
        _ if property == Some("Empty") => format!("{is}Empty"),
        _ => match same_argument() {
            Some(parameter) => format!("{gives}Its{}", capitalised(&parameter)),
            None => return vec![format!("{gives}ExpectedValue"), "IsAsExpected".to_owned()],
        },
    }]
}

/// What ran before the focus.
fn contexts<'a>(rows: Rows<'a>, focus: Focus<'a>, earlier: &[&Node], goals: &[&Goal]) -> Vec<String> {
    let is_query = |call: &Node| call.arguments().is_empty() && call.ty != Type::Void;
    let steps: Vec<_> = earlier.iter().filter(|it| it.callee().is_some_and(|it| it.kind != CallKind::New)).collect();
    let word = |call: &Node| capitalised(&subject(call));
    let recent = || steps.iter().rev().map(|call| word(call)).unique();
    let own = capitalised(&focus.subject());
    let after = |word: String| if word == own { "WhenCalledAgain".to_owned() } else { format!("After{word}") };
    // A getter says little by itself: the test is about the step that it observes.
    let source = focus.action.receiver().map(|receiver| rows.origin(receiver));
    let cause =
        steps.iter().rfind(|call| !is_query(call) || source.is_some_and(|source| std::ptr::eq(source, ***call)));
    let cause = cause.filter(|_| is_query(focus.action)).map(|call| after(word(call)));
    let gainful = goals.iter().map(|goal| goals::word(goal)).filter(|goal| *goal != own && recent().contains(goal));
    let pair = recent().next_tuple().map(|(last, before)| format!("After{before}And{last}"));
    let count =
        words::number(earlier.len() as i64).filter(|_| earlier.len() > 1).map(|count| format!("After{count}Calls"));
    let peers = earlier
        .iter()
        .filter(|it| it.calls(CONSTRUCTOR) && source.is_some_and(|source| source.ty == it.ty))
        .collect_vec();
    let among = words::number(peers.len() as i64).filter(|_| peers.len() > 1);
    let among = among.map(|count| format!("Among{count}{}", capitalised(&words::plural(&words::noun(peers[0].ty)))));
    let both = among.as_ref().zip(count.as_ref()).map(|(among, count)| format!("{among}{count}"));
    let named = gainful.chain(recent().take(3)).map(after);
    cause
        .into_iter()
        .chain([String::new()])
        .chain(named)
        .chain(among)
        .chain(count)
        .chain(pair)
        .chain(both)
        .unique()
        .collect()
}
