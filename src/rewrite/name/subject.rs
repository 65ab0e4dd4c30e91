//! The call that a test exists for.

use super::trace::{Demand, Trace};
use super::{calls, words};
use crate::java::code::{Node, Op};
use crate::java::value::Value;
use crate::rewrite::Goal;
use crate::rewrite::read::Body;

/// The call that the generator wrote last, or that a person checks, unless only an earlier one adds coverage.
pub fn aimed_at<'a>(
    trace: &Trace<'a>,
    body: &Body,
    test_name: &str,
    goals: &[Goal],
    copies_people: bool,
) -> Option<&'a Node> {
    let end = match body.aim {
        Some((name, earlier)) => trace.calls.iter().filter(|call| call.calls(&name)).nth(earlier).copied(),
        None => named_in(trace, test_name).or_else(|| last_checked(trace)),
    };
    let calls = end.and_then(|end| trace.position(end)).map_or(&trace.calls[..], |end| &trace.calls[..=end]);
    let under_test = || calls.iter().copied().filter(|call| calls::is_under_test(call));
    let gains = |call: &&Node| !calls::is_constructor(call) && goals.iter().any(|goal| call.calls(&goal.method));
    let last = under_test().next_back();
    let is_checked = |it: &&Node| trace.demands_on(it).next().is_some();
    let stands = |last: &Node| calls::is_constructor(last) || !last.arguments().is_empty() && is_checked(&last);
    let gainful = under_test().rfind(gains).filter(|_| !last.is_some_and(stands));
    let later = || trace.calls.iter().copied().find(|call| calls::is_under_test(call));
    let call = gainful.or(last).or_else(later).or(calls.last().copied())?;
    // An object may only be made for the JDK to work on, and what the test checks is then the subject.
    let is_unasked = calls::is_constructor(call)
        && !trace.checks.iter().any(|it| trace.is_same(it.actual, call) || trace.is_on(it.actual, call));
    let is_passed = || trace.calls.iter().flat_map(|it| it.arguments()).any(|it| trace.is_same(it, call));
    let user = last_checked(trace).filter(|_| is_unasked && is_passed());
    let call = user.unwrap_or(call);
    // DSpot leaves a getter's call in place, and checks a second one.
    let from = if copies_people { 0 } else { trace.position(call)? };
    let mut again = trace.calls[from..].iter().copied().filter(|it| calls::word(it) == calls::word(call));
    // DSpot's copy of a person's test may end by only looking at an object, as its checks do.
    let is_idle = calls::is_observer(call) && (call.calls("toString") || call.calls("hashCode") || !is_checked(&call));
    let works = |it: &&Node| !calls::is_observer(it) && calls::is_under_test(it);
    let worker = || trace.history(call).into_iter().chain(trace.before(call).iter().rev().copied()).find(works);
    let worker = (is_idle && copies_people).then(worker).flatten();
    let is_bare = !is_checked(&call) && (calls::is_observer(call) || copies_people && call.receiver().is_none());
    Some(worker.or(again.find(is_checked).filter(|_| is_bare)).unwrap_or(call))
}

/// Randoop may end a test with a call of which it checks nothing. The test then shows what the last checked one does.
pub fn checked_before<'a>(trace: &Trace<'a>, call: &'a Node) -> Option<&'a Node> {
    let earlier = trace.before(call);
    let is_pinned = |it: &&'a Node| trace.demands_on(it).any(|it| matches!(it, Demand::Value(_)));
    let is_ignored = trace.checks.iter().all(|it| trace.before(it.actual).len() < earlier.len());
    earlier.iter().rev().copied().take(2).filter(|it| is_ignored && calls::is_under_test(it)).find(is_pinned)
}

/// DSpot changes a literal in a person's test, so of a method's calls the one with the rarest literal is the new one.
pub fn rarest<'a>(trace: &Trace<'a>, call: &'a Node, users: impl Fn(&Value) -> usize) -> &'a Node {
    let rank = |it: &&'a Node| {
        let literals = it.arguments().iter().filter_map(|it| trace.origin(it).value());
        (
            trace.demands_on(it).next().is_none(),
            literals.map(&users).min().unwrap_or(usize::MAX),
            !std::ptr::eq(*it, call),
        )
    };
    let is_alike =
        |it: &&'a Node| it.callee().map(|it| (it.owner, it.name)) == call.callee().map(|it| (it.owner, it.name));
    trace.calls.iter().rev().copied().filter(is_alike).min_by_key(rank).unwrap_or(call)
}

fn named_in<'a>(trace: &Trace<'a>, test_name: &str) -> Option<&'a Node> {
    let name = words::split(test_name);
    let is_named = |call: &&Node| {
        let method = words::split(&calls::word(call));
        calls::is_under_test(call) && name.windows(method.len()).any(|words| words == method)
    };
    trace.calls.iter().copied().filter(is_named).max_by_key(|call| !calls::is_observer(call))
}

fn last_checked<'a>(trace: &Trace<'a>) -> Option<&'a Node> {
    let checked = trace.checks.iter().map(|check| check.actual).filter(|it| trace.position(it).is_some());
    // What is expected may be made by a constructor too.
    checked.max_by_key(|call| (!calls::is_constructor(call), calls::is_under_test(call)))
}

/// The call whose work a getter shows: the last that changed its object, or else the one that gave it.
pub fn observed_by<'a>(trace: &Trace<'a>, observer: &'a Node) -> Option<&'a Node> {
    let maker = trace.origin(observer.receiver().filter(|_| calls::is_observer(observer))?);
    let does_work = trace.position(maker).is_some() && !calls::is_observer(maker) && !calls::is_constructor(maker);
    trace.last_change(observer).or(does_work.then_some(maker)).filter(|call| calls::is_under_test(call))
}

/// The last code that must throw, and the simple name of its exception.
pub fn attempt(code: &Node) -> Option<(&Node, &'static str)> {
    let mut found = None;
    code.visit(&mut |node| match node.op {
        Op::Throws(_) => found = Some((&node.args[0], node.ty.simple_name())),
        Op::Call(callee) if matches!(&*callee.name, "assertThrows" | "assertThatThrownBy" | "isThrownBy") => {
            let mut class = None;
            node.visit(&mut |it| {
                class = class.or(if let Some(Value::Class(ty)) = it.value().and_then(Value::meaning) {
                    Some(ty.simple_name())
                } else {
                    None
                })
            });
            found = Some((node, class.unwrap_or("Exception")));
        }
        _ => {}
    });
    found
}
