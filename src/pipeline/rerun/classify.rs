//! Sorts each test as stable, or says why it must stay as it is.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::shared_state::SharedState;
use super::{INSTRUMENTED_RUNS, Runs, passes, varies, varies_in_one_order};
use crate::execute::executor::Executor;
use crate::jvm::{Execution, Verdict};
use crate::model::{Flaky, TestId};
use crate::report::{Cause, Reason};
use crate::rewrite::{Evidence, Restriction, Test};

/// All that is known about the tests. Restrictions only ever tighten.
#[derive(Default)]
pub struct Findings {
    pub evidence: Evidence,
    pub causes: HashMap<TestId, Cause>,
    /// Tests whose outcome says nothing about a rewrite, such as flaky ones.
    pub unreliable: HashSet<TestId>,
    /// Tests whose outcome depends on what runs before them.
    pub victims: BTreeSet<TestId>,
    pub shared_state: SharedState,
}

impl Findings {
    pub fn of(executor: &Executor<'_>, runs: &Runs<'_>, tests: &[Test]) -> Self {
        let mut findings = Self::default();
        for id in tests.iter().map(|test| &test.id) {
            let Some(cause) = classify(executor, runs, id) else { continue };
            match cause.reason {
                Reason::Flaky => findings.mark_flaky(id, cause.detail, executor.context.job.options.flaky),
                Reason::OrderDependent => findings.mark_victim(id, cause.detail),
                _ => _ = findings.restrict(id, Restriction::AsWritten, cause),
            }
        }
        findings
    }

    /// `shares_jvm` says whether the build runs tests beside these that cu2pt has not run.
    pub fn hold_for_shared_state(&mut self, state: SharedState, runs: &Runs<'_>, tests: &[Test], shares_jvm: bool) {
        let victims = self.victims.clone();
        // The build's order runs again wherever a record varies.
        let is_repeated = runs[1..].iter().any(|(plan, run)| *plan == 0 && !run.only_outcomes);
        let disturbed = if is_repeated { SharedState::disturbed(runs) } else { Vec::new() };
        state.hold_around(&Vec::from_iter(victims.iter().chain(disturbed.iter().copied())), tests, self);
        for id in disturbed {
            let cause = Cause::new(Reason::OrderDependent, "its calls have other values in another order");
            self.restrict(id, Restriction::InPlace, cause);
        }
        if shares_jvm {
            state.hold_writers(tests, self);
        }
        self.shared_state = state;
    }

    /// Returns whether the test had more freedom before.
    pub fn restrict(&mut self, id: &TestId, restriction: Restriction, cause: Cause) -> bool {
        let tightens = self.evidence.restrictions.get(id).is_none_or(|present| *present < restriction);
        if tightens {
            self.evidence.restrictions.insert(id.clone(), restriction);
            self.causes.insert(id.clone(), cause);
        }
        tightens
    }

    pub fn mark_flaky(&mut self, id: &TestId, detail: String, policy: Flaky) {
        let restriction = match policy {
            Flaky::Keep => Restriction::AsWritten,
            Flaky::Disable => Restriction::Disabled(format!("Flaky: {detail}")),
        };
        self.restrict(id, restriction, Cause::new(Reason::Flaky, detail));
        self.unreliable.insert(id.clone());
    }

    pub fn mark_victim(&mut self, id: &TestId, detail: String) {
        self.restrict(id, Restriction::AsWritten, Cause::new(Reason::OrderDependent, detail));
        self.victims.insert(id.clone());
    }

    /// Takes over what an earlier look at the same tests has found.
    pub fn inherit(&mut self, earlier: &Self) {
        for (id, restriction) in &earlier.evidence.restrictions {
            self.restrict(id, restriction.clone(), earlier.causes[id].clone());
            self.causes.insert(id.clone(), earlier.causes[id].clone());
        }
        self.victims.extend(earlier.victims.iter().cloned());
        self.unreliable.extend(earlier.unreliable.iter().cloned());
    }

    pub fn is_free(&self, id: &TestId) -> bool {
        !self.evidence.restrictions.contains_key(id)
    }
}

fn classify(executor: &Executor<'_>, runs: &Runs<'_>, id: &TestId) -> Option<Cause> {
    let reference = runs[0].1;
    if let Some(execution) = executor.ban_of(id) {
        let reason = if execution.verdict == Verdict::Hung { Reason::Hangs } else { Reason::EndsJvm };
        return Some(Cause::new(reason, evidence(&execution)));
    }
    if varies(runs, id) {
        if varies_in_one_order(runs, id) {
            return Some(Cause::new(Reason::Flaky, format!("passed {} of {} runs", passes(runs, id), runs.len())));
        }
        let in_the_build = runs.iter().find(|(plan, _)| *plan == INSTRUMENTED_RUNS).map(|(_, run)| run);
        if let Some(run) = in_the_build.filter(|run| !run.agrees_with(reference, id)) {
            let detail = format!("{} under instrumentation, and {} without", reference.describe(id), run.describe(id));
            return Some(Cause::new(Reason::Unruly, detail));
        }
        let (_, other) = runs.iter().find(|(_, run)| !run.agrees_with(reference, id))?;
        let detail = format!("{} in the build's order, and {} in another", reference.describe(id), other.describe(id));
        return Some(Cause::new(Reason::OrderDependent, detail));
    }
    let of_class = reference.executions(&TestId { class: id.class.clone(), method: String::new() }).first();
    let own = reference.executions(id).iter().map(|execution| ("", execution));
    let mut all = own.chain(of_class.map(|execution| ("its class ", execution)));
    if let Some((subject, execution)) = all.find(|(_, execution)| execution.verdict != Verdict::Passed) {
        let reason = if execution.verdict == Verdict::Skipped { Reason::Skipped } else { Reason::Failing };
        return Some(Cause::new(reason, format!("{subject}{}", evidence(execution))));
    }
    if reference.executions(id).is_empty() {
        return Some(Cause::new(Reason::NotRun, ""));
    }
    if reference.executions(id).iter().any(|execution| execution.records.is_empty()) {
        return Some(Cause::new(
            Reason::NotUnderstood,
            "it does too much to be recorded, so no rewrite could be proved",
        ));
    }
    let side_effect =
        runs.iter().flat_map(|(_, run)| run.executions(id)).find_map(|execution| execution.side_effect)?;
    Some(Cause::new(Reason::Unruly, side_effect.to_string()))
}

fn evidence(execution: &Execution) -> String {
    match &*execution.message {
        "" => execution.verdict.to_string(),
        message => format!("{}: {message}", execution.verdict),
    }
}
