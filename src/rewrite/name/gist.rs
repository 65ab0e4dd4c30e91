//! What each test shows, as names that are true of it. A table takes those that are true of all its rows.

use std::sync::OnceLock;

use itertools::Itertools;

use super::conditions::{Experiment, argument_name};
use super::goals::Goals;
use super::seen::Seen;
use super::trace::{Demand, Trace};
use super::words::{self, capitalised, lowered};
use super::{calls, effects, exceptions, results, subject};
use crate::java::code::{Node, Op};
use crate::java::types::Type;
use crate::java::value::Value;
use crate::rewrite::Evidence;
use crate::rewrite::read::Suite;

const LONGEST: usize = 64;
const UNSPECIFIC: &str = "GivesExpectedResult";
/// Alone, these do not say what they belong to.
const VAGUE_METHODS: [&str; 9] = ["get", "of", "from", "apply", "run", "call", "value", "create", "valueOf"];

/// A name in its parts.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Statement {
    /// The simple name of the class under test. It is empty for a class of the JDK or of the tests.
    pub class: &'static str,
    pub method: String,
    /// As in `ReturnsNullForEmptyKey`.
    pub claim: String,
}

#[derive(Default)]
pub struct Gist {
    /// The most telling first. There is at least one.
    statements: Vec<Statement>,
    /// Endings that tell it from other tests of the same claim, as in `AfterClear`.
    settings: Vec<String>,
    /// Equal for tests that throw for one reason. None for a test that expects no exception.
    pub cause: Option<String>,
    /// The name of what the subject takes first, or else of what its object was made from.
    pub input: Option<String>,
}

pub struct Gists<'a> {
    suite: &'a Suite,
    evidence: &'a Evidence,
    pub goals: Goals<'a>,
    experiment: Experiment,
    by_test: Vec<OnceLock<Gist>>,
}

impl<'a> Gists<'a> {
    pub fn new(suite: &'a Suite, evidence: &'a Evidence) -> Self {
        let goals = suite.tests().iter().map(|test| evidence.goals.get(&test.id).map_or(&[][..], AsRef::as_ref));
        Self {
            suite,
            evidence,
            goals: Goals::new(goals.collect()),
            experiment: Experiment::new(evidence.records.values().map(AsRef::as_ref)),
            by_test: suite.tests().iter().map(|_| OnceLock::new()).collect(),
        }
    }

    pub fn of(&self, test: usize) -> &Gist {
        self.by_test[test].get_or_init(|| self.find(test))
    }

    /// What is true of all these tests, the most telling first. There is at least one.
    pub fn statements(&self, tests: &[usize]) -> Vec<Statement> {
        let all = &self.of(tests[0]).statements;
        let is_shared = |it: &&Statement| tests[1..].iter().all(|test| self.of(*test).statements.contains(it));
        let mut shared = all.iter().filter(is_shared).cloned().collect_vec();
        shared.sort_by_key(|it| it.method.len() + it.claim.len() > LONGEST);
        if shared.is_empty() {
            shared.push(Statement { claim: UNSPECIFIC.to_owned(), ..all[0].clone() });
        }
        shared
    }

    /// The best name, and then the same with what could tell it apart. A weaker claim would only hide a likeness.
    pub fn names(&self, tests: &[usize]) -> Vec<String> {
        let Statement { method, claim, .. } = self.statements(tests).swap_remove(0);
        let is_shared = |it: &&String| tests[1..].iter().all(|test| self.of(*test).settings.contains(it));
        let has_condition = ["For", "Accepts", "With"].iter().any(|link| claim.contains(link));
        let is_new = |it: &&String| !(it.ends_with(&capitalised(&method)) || has_condition && it.starts_with("For"));
        let settings = self.of(tests[0]).settings.iter().filter(is_shared).filter(is_new);
        let longer = settings.map(|setting| format!("{method}{claim}{setting}")).filter(|it| it.len() <= LONGEST);
        [format!("{method}{claim}")].into_iter().chain(longer).collect()
    }

    fn find(&self, test: usize) -> Gist {
        let (id, body) = (&self.suite.tests()[test].id, self.suite.body(test));
        let trace = Trace::new(&body.code, self.evidence.records.get(id).map(AsRef::as_ref));
        let goals = self.evidence.goals.get(id).map_or(&[][..], AsRef::as_ref);
        let file = &self.suite.files[self.suite.tests()[test].file];
        let generator = file.generator;
        let noted = generator.and_then(|it| it.noted_message(&file.source.text[self.suite.member(test).span.clone()]));
        let aims_at_getters = body.as_written.is_none() && generator.is_some_and(|it| it.aims_at_getters());
        let returning = || {
            let call = subject::aimed_at(&trace, body, &id.method, goals)?;
            Some(self.returning(&trace, call, aims_at_getters))
        };
        let mut gist =
            self.throwing(&trace, noted.as_deref()).or_else(returning).unwrap_or_else(|| without_calls(&trace));
        // People check in more ways than a trace shows.
        for it in gist.statements.iter_mut().filter(|it| body.as_written.is_some() && it.claim == "DoesNotThrow") {
            it.claim = UNSPECIFIC.to_owned();
        }
        gist.statements = gist.statements.into_iter().unique().collect();
        gist
    }

    fn throwing(&self, trace: &Trace<'_>, noted: Option<&str>) -> Option<Gist> {
        let attempt = subject::attempt(trace.code);
        let attempted = attempt.map(|(code, _)| calls::all(code)).unwrap_or_default();
        let lacks_object = |call: &&Node| call.receiver().is_some_and(|it| trace.value(it) == Seen::Null);
        // The exception then comes from the test itself, and what it shows is that an earlier call gave nothing.
        let maker = attempted.iter().copied().find(lacks_object).and_then(Node::receiver).map(|it| trace.origin(it));
        if let Some(maker) = maker.filter(|it| it.callee().is_some()) {
            let statements = vec![statement(maker, "ReturnsNull")];
            return Some(Gist { statements, cause: Some(calls::word(maker)), ..Gist::default() });
        }
        let seen = trace.calls.iter().rev().find_map(|call| Some((*call, trace.thrown(call)?)));
        let (call, exception) = match seen {
            Some((call, thrown)) => (call, thrown.class.rsplit(['.', '$']).next().unwrap_or_default()),
            None => (*attempted.last()?, attempt?.1),
        };
        // EvoSuite's runtime stands in for the JDK's exceptions.
        let exception = words::after(exception, "Mock").unwrap_or(exception);
        let mut cause = exceptions::cause(trace, &self.experiment, call, exception, noted);
        if attempt.is_none() && exception == "TooManyResourcesException" {
            // EvoSuite's runtime stopped the call, and lets the test pass.
            cause.claims = vec!["ExceedsResourceLimit".to_owned()];
        }
        let mut statements = cause.claims.iter().map(|claim| statement(call, claim)).collect_vec();
        let first = attempted.iter().find(|it| calls::is_under_test(it)).filter(|it| !std::ptr::eq(**it, call));
        if let Some(first) = first.filter(|_| seen.is_none()) {
            // Without a record, any call of the attempt may be the one that throws.
            let claim = format!("Then{}Throws", capitalised(&calls::word(call)));
            statements = vec![statement(first, &claim)];
        }
        let cause = Some(format!("{} {}", calls::word(call), cause.key));
        Some(Gist { statements, cause, ..Gist::default() })
    }

    fn returning<'t>(&self, trace: &Trace<'t>, call: &'t Node, aims_at_getters: bool) -> Gist {
        let mut statements = Vec::new();
        let mut add = |call: &Node, claims: Vec<String>| statements.extend(claims.iter().map(|it| statement(call, it)));
        let (own, after) = (results::claims(trace, &self.experiment, call), after_change(trace, call));
        if let Some(observed) = subject::observed_by(trace, call).filter(|_| !aims_at_getters) {
            let (specific, general) = effects::claims(trace, observed, Some(call));
            add(observed, [specific, general].concat());
        }
        let (specific, general) = effects::claims(trace, call, None);
        if calls::is_change(call) {
            add(call, specific.iter().filter(|it| it.starts_with("Stores")).cloned().collect());
        }
        // What a getter gives is only half the story without the change before it.
        if let Some(after) = after.as_ref().filter(|_| calls::is_observer(call)) {
            let in_context = |claim: &String| {
                if claim.ends_with(&after["After".len()..]) { claim.clone() } else { format!("{claim}{after}") }
            };
            add(call, own.iter().map(in_context).collect());
        }
        add(call, [own, specific, general, results::unchecked(trace, call)].concat());
        let overload =
            overload(call).filter(|_| trace.recorded(call).is_some_and(|it| self.experiment.has_overloads(it.method)));
        let settings = overload.into_iter().chain(after.filter(|_| !calls::is_observer(call)));
        let source = call.receiver().map(|it| trace.origin(it));
        let source = source.filter(|it| calls::is_under_test(it) && it.receiver().is_some());
        let settings = settings.chain(source.map(|it| format!("After{}", capitalised(&calls::word(it)))));
        let maker = call.receiver().map(|it| trace.origin(it)).filter(|it| calls::is_constructor(it));
        let taker = [call].into_iter().chain(maker).find(|it| !it.arguments().is_empty());
        let input = taker.map(|it| lowered(&argument_name(it, 0)));
        Gist { statements, settings: settings.unique().collect(), cause: None, input }
    }
}

fn statement(call: &Node, claim: &str) -> Statement {
    let owner = call.callee().map_or(Type::Unknown, |callee| callee.owner);
    let class = if calls::is_under_test(call) && owner.class_name().is_some() { owner.simple_name() } else { "" };
    let method = match calls::word(call) {
        _ if calls::is_constructor(call) && !class.is_empty() => "constructor".to_owned(),
        word if VAGUE_METHODS.contains(&&*word) && !class.is_empty() => words::noun(owner) + &capitalised(&word),
        word => word,
    };
    Statement { class, method, claim: claim.to_owned() }
}

fn after_change<'a>(trace: &Trace<'a>, call: &'a Node) -> Option<String> {
    Some(format!("After{}", capitalised(&calls::word(trace.last_change(call)?))))
}

/// The type that chooses the overload, if all parameters have it.
fn overload(call: &Node) -> Option<String> {
    let method = call.callee()?.method?;
    let ty = method.parameters.iter().all_equal_value().ok().filter(|ty| **ty != Type::object())?;
    Some(format!("For{}", words::type_word(*ty)))
}

/// Generators also write tests that call nothing, and only check a constant.
fn without_calls(trace: &Trace<'_>) -> Gist {
    let mut last = None;
    trace.code.visit(&mut |node| {
        let is_constant = matches!(node.op, Op::Field { .. }) || matches!(node.value(), Some(Value::Enum(..)));
        last = Some(node).filter(|it| is_constant || it.ty.is_reference() && last.is_none()).or(last);
    });
    let (class, method) = match last.map(|node| (&node.op, node.ty)) {
        Some((Op::Field { owner, name, .. }, _)) => (owner.map_or("", Type::simple_name), lowered(name)),
        Some((Op::Value { value: Value::Enum(_, name), .. }, ty)) => (ty.simple_name(), lowered(name) + "Constant"),
        Some((_, ty)) => ("", lowered(&words::type_word(ty))),
        None => ("", "constant".to_owned()),
    };
    let value = last.into_iter().flat_map(|node| trace.demands_on(node)).find_map(|demand| match demand {
        Demand::Value(value) => Some(value),
        _ => None,
    });
    let claims = match value {
        Some(value) => {
            value.spelled().map(|it| format!("Is{it}")).into_iter().chain(["HasExpectedValue".into()]).collect()
        }
        None => vec!["IsDefined".to_owned()],
    };
    let statements = claims.into_iter().map(|claim| Statement { class, method: method.clone(), claim }).collect();
    Gist { statements, ..Gist::default() }
}
