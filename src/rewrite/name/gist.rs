//! What each test shows, as names that are true of it. A table takes those that are true of all its rows.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::conditions::Experiment;
use super::details::{self, Detail, Link, Weight};
use super::goals::Goals;
use super::results::PLAIN;
use super::seen::Seen;
use super::sentence::Phrase;
use super::trace::{Demand, Trace};
use super::wording::{LONGEST, Wording};
use super::words::{self, capitalised, lowered};
use super::{calls, effects, exceptions, results, subject};
use crate::java::code::{Node, Op};
use crate::java::types::Type;
use crate::java::value::Value;
use crate::model::record::{Outcome, Record};
use crate::rewrite::Evidence;
use crate::rewrite::read::{Body, Suite};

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
    details: Vec<Detail<'static>>,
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
    /// For each file of DSpot's, how many tests have each literal.
    literals: Vec<OnceLock<FxHashMap<Value, usize>>>,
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
            literals: suite.files.iter().map(|_| OnceLock::new()).collect(),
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
    pub fn details(&self, tests: &[usize]) -> Vec<Detail<'_>> {
        let mut shared = self.of(tests[0]).details.iter().map(Detail::borrowed).collect_vec();
        for test in &tests[1..] {
            shared.retain_mut(|detail| {
                let same = self.of(*test).details.iter().find(|it| it.words == detail.words);
                // What is the cause in only some rows sets the scene for all.
                same.map(|it| (detail.weight, detail.link) = (detail.weight.max(it.weight), detail.link.min(it.link)))
                    .is_some()
            });
        }
        shared.sort_by_key(|it| it.weight);
        shared
    }

    pub fn wording(&self, tests: &[usize]) -> Wording<'_> {
        let Statement { method, claim, .. } = self.statements(tests).swap_remove(0);
        let mut details = self.details(tests);
        // One example is better named by its input than by a sentence that only repeats the method.
        let is_apt = |phrase: &&Phrase| claim == PLAIN && (tests.len() > 1 || phrase.says_what_happens());
        let Some(phrase) = self.of(tests[0]).phrase.as_ref().filter(is_apt) else {
            return Wording::new(method, claim, details);
        };
        // A sentence has a place of its own for the input, if that is a kind and no number.
        let is_kind = |it: &Detail<'_>| {
            it.about == Some((0, 0)) && it.weight <= Weight::Notable && it.words.starts_with(char::is_alphabetic)
        };
        let input = details.iter().position(is_kind).map(|at| details.remove(at));
        details
            .iter_mut()
            .filter(|it| input.is_some() && it.about == Some((0, 0)))
            .for_each(|it| it.weight = Weight::Remote);
        details.sort_by_key(|it| it.weight);
        Wording::new(words::join(&phrase.sentence("", input.as_ref().map(|it| &*it.words))), String::new(), details)
    }

    fn literals(&self, file: usize) -> &FxHashMap<Value, usize> {
        self.literals[file].get_or_init(|| {
            let mut users = FxHashMap::default();
            let cases = self.suite.tests().iter().zip(&self.suite.cases).filter(|(test, _)| test.file == file);
            for body in cases.filter_map(|(_, case)| case.body.as_ref()) {
                let mut own = FxHashSet::default();
                body.code.visit(&mut |node| own.extend(node.value()));
                own.into_iter().for_each(|value| *users.entry(value.clone()).or_default() += 1);
            }
            users
        })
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
            let users = |value: &Value| self.literals(self.suite.tests()[test].file)[value];
            let call =
                if copies_people && !call.arguments().is_empty() { subject::rarest(&trace, call, users) } else { call };
            let is_random = body.as_written.is_none() && !aims_at_getters && !copies_people;
            let checked = is_random.then(|| subject::checked_before(&trace, call)).flatten();
            let mut gist = self.returning(&trace, checked.unwrap_or(call), body, aims_at_getters);
            gist.details
                .extend(checked.map(|_| Detail::new(Link::Before, capitalised(&calls::word(call)), Weight::Exact)));
            gist.details.sort_by_key(|it| it.weight);
            // A getter is no subject, and the name of the test that it was added to still holds.
            let seed = generator.and_then(|it| it.unchanged_seed(&id.method)).filter(|it| words::split(it).len() > 3);
            if let Some(seed) =
                seed.filter(|_| calls::is_observer(call) && gist.statements[0].method == calls::word(call))
            {
                let claim = format!("AndChecks{}", calls::property(call));
                gist.statements.insert(0, Statement { claim, method: seed.to_owned(), ..gist.statements[0].clone() });
                gist.details.clear();
            }
            Some(gist)
        };
        let unseen = record.and_then(|it| thrown_unseen(&trace, it));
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
        let is_on_null =
            |it: &&Node| lacks_object(it) && it.callee().and_then(|it| it.method).is_none_or(|it| !it.is_static);
        if let Some(call) =
            seen.map_or_else(|| attempted.iter().copied().find(is_on_null), |it| Some(it.0).filter(is_on_null))
        {
            let statements = vec![statement(call, "ThrowsWhenCalledOnNull")];
            return Some(Gist { statements, cause: Some(calls::word(call)), ..Gist::default() });
        }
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
        let statements = cause.claims.iter().map(|claim| statement(call, claim)).collect_vec();
        if seen.is_none() && attempted.iter().filter(|it| calls::is_under_test(it)).count() > 1 {
            // The record shows no call that threw, so any part of the attempt may have.
            let statements = vec![statement(call, &format!("LeadsTo{exception}"))];
            return Some(Gist { statements, cause: Some(exception.to_owned()), ..Gist::default() });
        }
        let cause = Some(format!("{} {}", calls::word(call), cause.key));
        // Without a known cause, a name must not seem to give one.
        let mut details = details::all(trace, &self.experiment, call);
        let claim = &statements[0].claim;
        let is_blamed = |words: &str| {
            ["Null", "Empty", "Negative"]
                .iter()
                .any(|it| words.starts_with(it) && claim.contains(it) && !claim.ends_with("Exception"))
        };
        details.retain(|it| {
            !is_blamed(&it.words) && it.link != Link::By && !(it.link == Link::When && it.about.is_none())
        });
        // Whatever is said of an argument would be taken for what is wrong with it.
        let is_number = |index: usize| trace.arguments(call).get(index).is_some_and(|it| it.length().is_none());
        let is_beside = |index| claim.contains("Null") && !claim.ends_with("Exception") && is_number(index);
        let is_example =
            |it: &Detail<'_>| it.link == Link::For && claim.starts_with("Rejects") && call.arguments().len() == 1;
        let is_fair = |it: &Detail<'_>| {
            it.weight <= Weight::Unusual || it.about == Some(details::ALL_ARGUMENTS) || is_example(it)
        };
        details.retain(|it| is_fair(it) || !matches!(it.about, Some((0, index)) if !is_beside(index)));
        // Of many numbers, a large one is as likely to be at fault as a negative one.
        let numbers = trace.arguments(call).iter().filter(|it| it.number().is_some()).count();
        details.retain(|it| numbers < 3 || !it.is_input() || !it.words.starts_with("Negative"));
        for detail in &mut details {
            // A call without arguments can only fail by the state of its object.
            if !is_example(detail) && !call.arguments().is_empty() {
                detail.link = if detail.link == Link::For { Link::With } else { detail.link };
                detail.weight = match detail.link {
                    Link::On | Link::After if exception.contains("Argument") => detail.weight.max(Weight::Incidental),
                    Link::After => detail.weight.max(Weight::Ordinary),
                    _ => detail.weight.max(Weight::Notable),
                };
            }
        }
        details.sort_by_key(|it| it.weight);
        Some(Gist { statements, details, cause, phrase: None })
    }

    fn returning<'t>(&self, trace: &Trace<'t>, call: &'t Node, body: &Body, aims_at_getters: bool) -> Gist {
        let observed = subject::observed_by(trace, call).filter(|_| !aims_at_getters);
        let shown = observed.map(|it| {
            let effects::Claims { specific, general } = effects::claims(trace, it);
            // A person who asks for several properties means the call that gave or changed them.
            let is_listed = |claim: &String| claim.contains("Expected") && claim.contains("And");
            let listed = general.into_iter().filter(|it| body.as_written.is_some() && is_listed(it));
            (it, specific.into_iter().chain(listed).collect_vec())
        });
        let shown = shown.filter(|(_, it)| !it.is_empty());
        let (own, mut effects) = (results::claims(trace, call), effects::claims(trace, call));
        let (mut own, plain): (Vec<_>, Vec<_>) = own.into_iter().partition(|it| it != PLAIN);
        let differs = |it: &&'t Node| it.callee() == call.callee() && trace.arguments(it) != trace.arguments(call);
        // A person who checks several results of one method means them all.
        let is_series = body.as_written.is_some()
            && (trace.is_repeated(call) || trace.recorded(call).is_none() && trace.calls.iter().any(differs))
            && !calls::is_constructor(call);
        if is_series {
            own.clear();
            effects.specific.clear();
        }
        let claims = match calls::is_change(call) && trace.value(call) != Seen::Flag(false) {
            true => [effects.specific, own, plain, effects.general],
            false => [own, plain, effects.specific, effects.general],
        };
        let claims = claims.into_iter().flatten().chain(results::unchecked(trace, call));
        let of_observed = shown.iter().flat_map(|(call, claims)| claims.iter().map(|it| statement(call, it)));
        let statements = of_observed.chain(claims.map(|it| statement(call, &it))).collect_vec();
        let mut details = details::all(trace, &self.experiment, shown.map_or(call, |(call, _)| call));
        details.retain(|it| !is_series || !it.is_input());
        // What an object has is the work of the step that is named for it, and not of the last.
        if let Some((_, features)) = statements.first().and_then(|it| it.claim.split_once("With")) {
            let features = words::split(features);
            let is_akin = |word: &String| word.len() > 2 && features.iter().any(|it| words::are_akin(word, it));
            for step in details.iter_mut().filter(|it| it.link == Link::After && it.weight <= Weight::Ordinary) {
                step.weight =
                    if words::split(&step.words).iter().any(is_akin) { Weight::Deciding } else { Weight::Ordinary };
            }
            details.sort_by_key(|it| it.weight);
        }
        // A person who asks a result for its parts tests the method that gave it.
        let maker = subject::observed_by(trace, call)
            .filter(|it| body.as_written.is_some() && trace.leads_to(it, call) && !calls::is_factory(it));
        let says_little = body.as_written.is_some() || statements.iter().any(|it| it.claim == PLAIN);
        let phrase = says_little.then(|| Phrase::of(trace, maker.unwrap_or(call), &body.names)).flatten();
        Gist { statements, details, cause: None, phrase }
    }
}

/// The call that must throw may also be made in a helper, or by a method reference.
fn thrown_unseen(trace: &Trace<'_>, record: &Record) -> Option<Gist> {
    let (attempt, expected) =
        subject::attempt(trace.code).filter(|_| trace.calls.iter().all(|it| trace.thrown(it).is_none()))?;
    let threw = record
        .calls
        .iter()
        .rev()
        .find_map(|it| if let Outcome::Threw(thrown) = &it.outcome { Some((it, Some(thrown))) } else { None });
    let is_direct = |it: &&Node| calls::is_under_test(it) && !calls::is_constructor(it);
    let referred = || record.calls.iter().rfind(|it| it.method.name.starts_with("::")).map(|it| (it, None));
    let (call, thrown) = threw.or_else(|| referred().filter(|_| !calls::all(attempt).iter().any(is_direct)))?;
    let method = lowered(&call.method.name.trim_start_matches("::").replace("<init>", "constructor"));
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
