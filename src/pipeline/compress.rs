//! The stages that need a JDK, from sources to a verified rewrite and its report.

use std::path::Path;

use itertools::Itertools;

use super::build_reports::BuildReports;
use super::confirm::{Confirm, Confirmation};
use super::goals::baseline::{self, Baseline};
use super::outcome::Outcome;
use super::rerun::classify::Findings;
use super::rerun::shared_state::SharedState;
use super::rerun::stability::Stability;
use super::rerun::{INSTRUMENTED_RUNS, Reruns, Runs, polluters};
use super::verify::{Originals, Verifier};
use super::{Rewriter, confirm, goals, limits, reduce, report};
use crate::execute::compile::{self, Javac, classes_in};
use crate::execute::context::Context;
use crate::execute::executor::Executor;
use crate::execute::schedule::Schedule;
use crate::execute::selection::Selection;
use crate::execute::sources::Sources;
use crate::execute::test_jvm::TestJvm;
use crate::java::ClassBytes;
use crate::jvm::{ClassPath, Modules, Tools};
use crate::model::Names;
use crate::rewrite::{Evidence, Note, Settings, Suite};
use crate::support::files;

/// The tests' class path, and behind it the JDK.
struct Classes<'a>(&'a ClassPath, Tools<'a>);

impl ClassBytes for Classes<'_> {
    fn class_bytes(&self, vm_name: &str) -> Option<Vec<u8>> {
        // If the JVM has died, the compilation that is under way reports it.
        self.0.class_bytes(vm_name).or_else(|| self.1.jdk_class(vm_name).ok()?)
    }
}

pub fn compress(
    context: &Context<'_>,
    sources: &Sources,
    reports: &BuildReports,
    rewriter: Rewriter<'_>,
) -> anyhow::Result<Outcome> {
    let scratch = context.state_folder().join("work");
    // A job that was killed may have left it.
    files::remove(&scratch)?;
    std::fs::create_dir_all(&scratch)?;
    let outcome = with_suite(context, sources, reports, &scratch, None, |work, verifier| {
        if context.job.options.reduces() {
            reduce::reduce_and_compress(&work, verifier, rewriter)
        } else {
            work.run(verifier, rewriter, &confirm::confirm)
        }
    });
    files::remove(&scratch).unwrap_or_else(|error| context.detail(format!("{} stays: {error}", scratch.display())));
    outcome
}

/// Parses and compiles the tests, and hands them to `then` if any is in scope. `earlier` is the compiler and the
/// findings of the suite that these tests were reduced from.
pub(super) fn with_suite(
    context: &Context<'_>,
    sources: &Sources,
    reports: &BuildReports,
    scratch: &Path,
    earlier: Option<(Tools<'_>, &Findings)>,
    then: impl FnOnce(Work<'_>, &Verifier<'_>) -> anyhow::Result<Outcome>,
) -> anyhow::Result<Outcome> {
    let (job, pool) = (context.job, &context.machine.tools);
    let (project, options) = (&job.project, &job.options);
    let given_baseline = baseline::from_option(options)?;
    let class_path = ClassPath::open(&project.compiler.classpath);
    let runs_processors = compile::runs_processors(&project.compiler, &class_path);
    // Reading a test's categories may initialise a class of the user's.
    let lease = || {
        if runs_processors || project.filter.has_groups() {
            let flags = project.compiler.arguments.iter().filter_map(|argument| argument.strip_prefix("-J"));
            pool.private(&project.java_home, &job.environment, &project.root, &flags.map(String::from).collect_vec())
        } else {
            pool.shared(&project.java_home, &job.environment)
        }
    };
    let jvm;
    let tools = match earlier {
        Some((tools, _)) => tools,
        None => {
            jvm = lease()?;
            Tools { jvm: &jvm, cancel: context.cancel }
        }
    };
    let version = tools.version()?;
    let language_level = compile::language_level(&project.compiler, version);
    let descriptor = sources.decoded.iter().find(|file| file.path == "module-info.java").map(|file| &*file.text);
    let modular = language_level > 8 && (project.test_jvm.module_path || descriptor.is_some());
    let all_libraries =
        modular.then(|| ClassPath::open(&[&project.compiler.classpath[..], &project.test_jvm.classpath].concat()));
    let modules = all_libraries.and_then(|libraries| Modules::find(&libraries, &project.main_classes, descriptor));
    let javac = Javac { context, tools, sources, modules: modules.as_ref(), version, runs_processors };
    let settings = Settings {
        scope: options.scope,
        style: options.style,
        names: options.names,
        language_level,
        replaces_originals: !context.writes_output(),
    };
    let originals = scratch.join("originals");
    std::fs::create_dir_all(classes_in(&originals))?;
    let (compiled, prepared, suite) = std::thread::scope(|scope| {
        let compiled = scope.spawn(|| context.stage("compile", || javac.originals(&originals)));
        let suite = context.time("parse", || Suite::read(&sources.decoded, &settings, &Classes(&class_path, tools)));
        let prepared = (!suite.tests().is_empty()).then(|| -> anyhow::Result<_> {
            let executor =
                Executor::new(context, TestJvm::new(context, tools, version, modules.as_ref(), scratch)?, tools)?;
            let spares = (options.reruns as usize).min(INSTRUMENTED_RUNS);
            let test_classes = executor.test_classes(&classes_in(&originals), true, spares)?;
            Ok((test_classes, executor, Selection::new(project, tools, suite.tests())?))
        });
        (compiled.join().expect("compiling does not panic"), prepared, suite)
    });
    let notes = [&sources.notes[..], suite.notes()].concat();
    // Tests that do not compile may not even be recognised as tests.
    let compiled = compiled?;
    let Some(prepared) = prepared else {
        return Ok(Outcome::NoTests { notes, clones_out_of_scope: suite.clones_out_of_scope() });
    };
    let (test_classes, executor, selection) = prepared?;
    let schedule = Schedule::new(&compiled, &selection, suite.tests().iter().map(|test| &test.id))?;
    let verifier = Verifier {
        executor: &executor,
        javac: &javac,
        selection: &selection,
        tests: suite.tests(),
        in_scope: suite.tests().iter().enumerate().map(|(index, test)| (&test.id, index)).collect(),
        compiled: &compiled,
        schedule: &schedule,
        test_classes: &test_classes,
        scratch,
    };
    let baseline = given_baseline.map_or_else(|| baseline::for_natic(&verifier, reports), Ok)?;
    let known = earlier.map(|(_, findings)| findings);
    then(Work { executor: &executor, javac: &javac, suite: &suite, baseline, reports, notes, known }, &verifier)
}

/// A suite that is parsed and compiled.
pub(super) struct Work<'a> {
    executor: &'a Executor<'a>,
    javac: &'a Javac<'a>,
    pub suite: &'a Suite,
    baseline: Baseline,
    reports: &'a BuildReports,
    pub notes: Vec<Note>,
    /// What was found out about these tests before the suite was reduced to them.
    known: Option<&'a Findings>,
}

impl Work<'_> {
    pub fn run(
        &self,
        verifier: &Verifier<'_>,
        rewriter: Rewriter<'_>,
        confirm: Confirm<'_>,
    ) -> anyhow::Result<Outcome> {
        let Verifier { executor, tests, compiled, test_classes, schedule, selection, .. } = *verifier;
        let context = executor.context;
        let rewrite = |evidence: &Evidence| context.time("rewrite", || rewriter(self.suite, evidence, selection));
        // Most suites are steady, so the rewrite is tried while the last reruns confirm that.
        let try_early = |runs: &Runs<'_>| {
            let (findings, _) = self.classify(verifier, runs);
            let steady = findings.victims.is_empty() && runs.iter().all(|(_, run)| !run.lacks_probes);
            let rewrite = steady.then(|| rewrite(&findings.evidence)).filter(|rewrite| !rewrite.files.is_empty());
            rewrite.map(|rewrite| Ok((findings.evidence, verifier.attempt(rewrite, compiled)?))).transpose()
        };
        let (mut reruns, early) =
            context.stage("rerun", || Reruns::run(executor, test_classes, schedule, tests, try_early))?;
        let (mut findings, stability) = self.classify(verifier, &reruns.view());
        // The others have said all that they can, and take much memory.
        reruns.runs.truncate(1);
        let reference = &reruns.runs[0].1;
        let verify = |findings: &mut Findings, early| {
            verifier.verify(Originals { reruns: &reruns, findings, stability: stability.clone() }, &rewrite, early)
        };
        let mut verified = context.stage("verify", || {
            polluters::pin(executor, test_classes, reference, tests, &mut findings)?;
            verify(&mut findings, early)
        })?;
        let verify = &|findings: &mut Findings| verify(findings, None);
        let witness =
            confirm(Confirmation { verifier, reference, verified: &mut verified, findings: &mut findings, verify })?;
        let read = report::Read {
            notes: &self.notes,
            clones_out_of_scope: self.suite.clones_out_of_scope(),
            baseline: &self.baseline,
        };
        let compressed =
            context.stage("report", || report::write(verifier, read, reference, &findings, verified, witness))?;
        Ok(Outcome::Compressed(Box::new(compressed)))
    }

    pub fn classify(&self, verifier: &Verifier<'_>, runs: &Runs<'_>) -> (Findings, Stability) {
        let mut findings = Findings::of(self.executor, runs, verifier.tests);
        self.known.iter().for_each(|known| findings.inherit(known));
        self.reports.compare_with_reruns(self.executor, self.javac, runs, verifier.tests, &mut findings);
        limits::hold(self.executor.context.job, verifier.schedule, verifier.tests, &mut findings);
        let state = SharedState::of(self.executor, runs);
        let shares_jvm = verifier.schedule.shares_jvm_with_other_tests();
        // Dropping tests moves none. What stays of a reduced suite is held when it is compressed.
        let is_to_be_reduced = self.executor.context.job.options.reduces() && self.known.is_none();
        if !is_to_be_reduced {
            findings.hold_for_shared_state(state, runs, verifier.tests, shares_jvm);
        } else if shares_jvm {
            state.hold_writers(verifier.tests, &mut findings);
        }
        let stability =
            Stability::of(runs, &|id| verifier.in_scope.contains_key(id) && verifier.is_reliable(id, &findings));
        findings.evidence.records = stability.records.of_tests(verifier.tests);
        if self.executor.context.job.options.names != Names::Keep {
            let table = self.executor.probes.lock().unwrap();
            findings.evidence.goals = goals::of_tests(verifier.tests, runs[0].1, &stability, &table, &self.baseline);
        }
        (findings, stability)
    }
}
