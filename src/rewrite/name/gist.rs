//! What each test shows, as names that are true of it. A table takes those that are true of all its rows.

use std::sync::OnceLock;

use itertools::Itertools;

use super::conditions::Experiment;
use super::details::{self, Detail, Weight};
use super::goals::Goals;
use super::results::PLAIN;
use super::seen::Seen;
use super::sentence::Phrase;
use super::trace::{Demand, Trace};
use super::wording::{self, LONGEST};
use super::words::{self, capitalised, lowered};
use super::{Candidates, calls, effects, exceptions, results, subject};
use crate::java::code::{Node, Op};
use crate::java::types::Type;
use crate::java::value::Value;
use crate::model::record::{Outcome, Record};
use crate::rewrite::Evidence;
use crate::rewrite::read::{Body, Suite};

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
    /// The weightiest first.
    details: Vec<Detail>,
    /// Equal for tests that throw for one reason. None for a test that expects no exception.
    pub cause: Option<String>,
    /// None where the subject is no method under test.
    pub phrase: Option<Phrase>,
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
            shared.push(Statement {
                claim: if self.of(tests[0]).cause.is_some() { "Throws" } else { PLAIN }.to_owned(),
                ..all[0].clone()
            });
        }
        shared
    }

    /// Those that are true of all these tests, each with the least weight that it has for one.
    pub fn details(&self, tests: &[usize]) -> Vec<Detail> {
        let shared = |detail: &Detail| {
            let weigh =
                |test: &usize| self.of(*test).details.iter().find(|it| it.says_the_same(detail)).map(|it| it.weight);
            let weight = tests.iter().try_fold(detail.weight, |least, test| Some(least.max(weigh(test)?)))?;
            Some(Detail { weight, ..detail.clone() })
        };
        self.of(tests[0]).details.iter().filter_map(shared).sorted_by_key(|it| it.weight).collect()
    }

    /// The best name, and then the same with what could tell it apart. A weaker claim would only hide a likeness.
    pub fn names(&self, tests: &[usize]) -> Candidates {
        let Statement { method, claim, .. } = self.statements(tests).swap_remove(0);
        let details = self.details(tests);
        // One example is better named by its input than by a sentence that only repeats the method.
        let is_apt = |phrase: &&Phrase| claim == PLAIN && (tests.len() > 1 || phrase.says_what_happens());
        let Some(phrase) = self.of(tests[0]).phrase.as_ref().filter(is_apt) else {
            return wording::candidates(&method, &claim, details);
        };
        // A sentence has a place of its own for the input.
        let (inputs, others): (Vec<_>, Vec<_>) = details.into_iter().partition(|it| it.argument == Some(0));
        let inputs = inputs.iter().filter(|it| it.weight <= Weight::Notable).map(|it| Some(&*it.words));
        let mut sentences = inputs.chain([None]).map(|input| words::join(&phrase.sentence("", input))).collect_vec();
        let Candidates { near, far } = wording::candidates(&sentences[0], "", others);
        sentences.splice(..1, near);
        Candidates { near: sentences, far }
    }

    fn find(&self, test: usize) -> Gist {
        let (id, body) = (&self.suite.tests()[test].id, self.suite.body(test));
        let record = self.evidence.records.get(id).map(AsRef::as_ref);
        let trace = Trace::new(&body.code, record);
        let goals = self.evidence.goals.get(id).map_or(&[][..], AsRef::as_ref);
        let file = &self.suite.files[self.suite.tests()[test].file];
        let generator = file.generator;
        let noted = generator.and_then(|it| it.noted_message(&file.source.text[self.suite.member(test).span.clone()]));
        let aims_at_getters = body.as_written.is_none() && generator.is_some_and(|it| it.aims_at_getters());
        let copies_people = generator.is_some_and(|it| it.name() == "DSpot");
        let returning = || {
            let call = subject::aimed_at(&trace, body, &id.method, goals, copies_people)?;
            Some(self.returning(&trace, call, body, aims_at_getters, copies_people))
        };
        let unseen = body.as_written.as_ref().and_then(|_| thrown_unseen(&trace, record?));
        let mut gist = unseen
            .or_else(|| self.throwing(&trace, noted.as_deref()))
            .or_else(returning)
            .unwrap_or_else(|| without_calls(&trace));
        // People check in more ways than a trace shows.
        for it in gist.statements.iter_mut().filter(|it| body.as_written.is_some() && it.claim == "DoesNotThrow") {
            it.claim = PLAIN.to_owned();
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
            Some((call, thrown)) => (call, simple_name(&thrown.class)),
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
        // Without a known cause, a name must not seem to give one.
        let mut details = details::all(trace, &self.experiment, call);
        let claim = &statements[0].claim;
        let blames_input =
            claim.starts_with("Rejects") && !claim.starts_with("RejectsInvalid") || claim.contains("Null");
        details.retain(|it| it.argument.is_none() || blames_input && call.arguments().len() > 1);
        details.retain(|it| !it.words.strip_prefix("Null").is_some_and(|name| claim.contains(name)));
        for detail in &mut details {
            detail.link = detail.link.max(details::Link::With);
            // A call without arguments can only fail by the state of its object, and so does one on an object that is not ready.
            let is_unready = detail.link == details::Link::On
                && matches!(exception, "NullPointerException" | "IllegalStateException");
            let least = if call.arguments().is_empty() || is_unready && !trace.arguments(call).contains(&Seen::Null) {
                Weight::Deciding
            } else {
                Weight::Unusual
            };
            detail.weight = detail.weight.max(least);
        }
        Some(Gist { statements, details, cause, phrase: None })
    }

    fn returning<'t>(
        &self,
        trace: &Trace<'t>,
        call: &'t Node,
        body: &Body,
        aims_at_getters: bool,
        copies_people: bool,
    ) -> Gist {
        let observed = subject::observed_by(trace, call).filter(|_| !aims_at_getters);
        let shown = observed.map(|it| (it, effects::claims(trace, it).specific)).filter(|(_, it)| !it.is_empty());
        let (own, mut effects) = (results::claims(trace, call), effects::claims(trace, call));
        let (mut own, plain): (Vec<_>, Vec<_>) = own.into_iter().partition(|it| it != PLAIN);
        let differs = |it: &&'t Node| it.callee() == call.callee() && trace.arguments(it) != trace.arguments(call);
        // A person who checks several results of one method means them all, also in DSpot's copy.
        let is_series = (body.as_written.is_some() || copies_people && call.receiver().is_none())
            && (trace.is_repeated(call) || trace.recorded(call).is_none() && trace.calls.iter().any(differs))
            && !calls::is_constructor(call);
        if is_series {
            own.clear();
            effects.specific.clear();
        }
        let claims = match calls::is_change(call) {
            true => [effects.specific, own, plain, effects.general],
            false => [own, plain, effects.specific, effects.general],
        };
        let claims = claims.into_iter().flatten().chain(results::unchecked(trace, call));
        let of_observed = shown.iter().flat_map(|(call, claims)| claims.iter().map(|it| statement(call, it)));
        let statements = of_observed.chain(claims.map(|it| statement(call, &it))).collect();
        let mut details = details::all(trace, &self.experiment, shown.map_or(call, |(call, _)| call));
        details.retain(|it| !is_series || it.argument.is_none());
        // A person who asks a result for its parts tests the method that gave it.
        let maker = subject::observed_by(trace, call)
            .filter(|it| body.as_written.is_some() && trace.leads_to(it, call) && !calls::is_factory(it));
        Gist { statements, details, cause: None, phrase: Phrase::of(trace, maker.unwrap_or(call), &body.names) }
    }
}

/// People also make the call that must throw in a helper, or by a method reference.
fn thrown_unseen(trace: &Trace<'_>, record: &Record) -> Option<Gist> {
    let (attempt, expected) =
        subject::attempt(trace.code).filter(|_| trace.calls.iter().all(|it| trace.thrown(it).is_none()))?;
    let threw = record
        .calls
        .iter()
        .rev()
        .find_map(|it| if let Outcome::Threw(thrown) = &it.outcome { Some((it, Some(thrown))) } else { None });
    let referred = || Some((record.calls.iter().rfind(|it| it.method.name.starts_with("::"))?, None));
    let (call, thrown) = threw.or_else(referred).filter(|_| {
        !calls::all(attempt)
            .iter()
            .any(|it| calls::is_under_test(it) && it.callee().is_some_and(|it| it.name != "<init>"))
    })?;
    let method = call.method.name.trim_start_matches("::").replace("<init>", "constructor");
    let exception = thrown.map_or(expected, |it| simple_name(&it.class));
    let claims = exceptions::claims_without_call(&method, exception, thrown.and_then(|it| it.message.as_deref()));
    let class = simple_name(call.method.class.as_str());
    let statements = claims.into_iter().map(|claim| Statement { class, method: method.clone(), claim }).collect();
    Some(Gist { statements, cause: Some(method), ..Gist::default() })
}

fn simple_name(class: &str) -> &str {
    class.rsplit(['.', '$']).next().unwrap_or_default()
}

fn statement(call: &Node, claim: &str) -> Statement {
    let owner = call.callee().map_or(Type::Unknown, |callee| callee.owner);
    let class = if calls::is_under_test(call) && owner.class_name().is_some() { owner.simple_name() } else { "" };
    let method = match calls::word(call) {
        _ if calls::is_constructor(call) && !class.is_empty() && call.arguments().is_empty() => {
            "defaultConstructor".to_owned()
        }
        _ if calls::is_constructor(call) && !class.is_empty() => "constructor".to_owned(),
        word if VAGUE_METHODS.contains(&&*word) && !class.is_empty() => words::noun(owner) + &capitalised(&word),
        word => word,
    };
    Statement { class, method, claim: claim.to_owned() }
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
