//! The stages that need a JDK, from sources to a verified rewrite and its report.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::existing::BuildReports;
use super::rerun::classify::Findings;
use super::rerun::stability::{Stability, total};
use super::rerun::{Reruns, Runs, polluters};
use super::verify::{Originals, Verified, Verifier};
use super::{Rewriter, coverage, goals};
use crate::execute::compile::{self, Compiled, Javac, classes_in};
use crate::execute::context::Context;
use crate::execute::executor::{Executor, Run, TestClasses};
use crate::execute::schedule::{Schedule, outermost};
use crate::execute::sources::{FileKey, Sources};
use crate::execute::test_jvm::TestJvm;
use crate::java::ClassBytes;
use crate::jvm::{ClassPath, Modules, Tools, Verdict};
use crate::model::{BuildTool, Failure, Names, TestId};
use crate::project::selection::Selection;
use crate::project::xml::CoverageReport;
use crate::report::{Facts, Measured, Outcomes, Report, Summary};
use crate::rewrite::{Evidence, Form, Group, Note, Settings, Suite, Test};
use crate::support::files;

pub enum Outcome {
    NoTests { notes: Vec<Note>, clones_out_of_scope: usize },
    Compressed(Box<Compressed>),
}

pub struct Compressed {
    /// The new bytes of each file that changes, or none if it goes.
    pub changes: Vec<(FileKey, Option<Arc<[u8]>>)>,
    pub summary: Summary,
    pub warnings: Vec<String>,
    /// None for a result from the cache.
    pub report: Option<Report>,
}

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
    let outcome = compress_in(context, sources, reports, rewriter, &scratch);
    files::remove(&scratch).unwrap_or_else(|error| context.detail(format!("{} stays: {error}", scratch.display())));
    outcome
}

fn compress_in(
    context: &Context<'_>,
    sources: &Sources,
    reports: &BuildReports,
    rewriter: Rewriter<'_>,
    scratch: &Path,
) -> anyhow::Result<Outcome> {
    let (job, pool) = (context.job, &context.machine.tools);
    let (project, options) = (&job.project, &job.options);
    let baseline = goals::read_baseline(options)?;
    let class_path = ClassPath::open(&project.compiler.classpath);
    let runs_processors = compile::runs_processors(&project.compiler, &class_path);
    let jvm = if runs_processors {
        let flags = project.compiler.arguments.iter().filter_map(|argument| argument.strip_prefix("-J"));
        pool.private(&project.java_home, &job.environment, &project.root, &flags.map(String::from).collect_vec())?
    } else {
        pool.shared(&project.java_home, &job.environment)?
    };
    let tools = Tools { jvm: &jvm, cancel: context.cancel };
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
            let executor = Executor::new(context, TestJvm::new(context, tools, version, modules.as_ref(), scratch)?)?;
            let spares = (options.reruns as usize).min(context.machine.cores.count + 1);
            Ok((executor.test_classes(&classes_in(&originals), true, spares)?, executor))
        });
        (compiled.join().expect("compiling does not panic"), prepared, suite)
    });
    let notes = [&sources.notes[..], suite.notes()].concat();
    let Some(prepared) = prepared else {
        crate::jvm::check(context.cancel)?;
        return Ok(Outcome::NoTests { notes, clones_out_of_scope: suite.clones_out_of_scope() });
    };
    let (compiled, (test_classes, executor)) = (compiled?, prepared?);
    let baseline = baseline.as_ref().or_else(|| reports.coverage_of_others(suite.tests()));
    let work = Work { executor: &executor, javac: &javac, suite: &suite, baseline, reports, notes };
    work.run(&compiled, &test_classes, scratch, rewriter).map(|compressed| Outcome::Compressed(Box::new(compressed)))
}

/// A suite that is parsed and compiled.
struct Work<'a> {
    executor: &'a Executor<'a>,
    javac: &'a Javac<'a>,
    suite: &'a Suite,
    baseline: Option<&'a CoverageReport>,
    reports: &'a BuildReports,
    notes: Vec<Note>,
}

impl Work<'_> {
    fn run(
        &self,
        compiled: &Compiled,
        test_classes: &TestClasses,
        scratch: &Path,
        rewriter: Rewriter<'_>,
    ) -> anyhow::Result<Compressed> {
        let (executor, context, tests) = (self.executor, self.executor.context, self.suite.tests());
        let selection = Selection::new(&context.job.project, tests)?;
        let generated = tests.iter().filter(|test| test.generator.is_some()).map(|test| outermost(&test.id.class));
        let generated = generated.dedup().map(Arc::from).collect();
        let schedule = Schedule::new(compiled, &selection, &generated)?;
        let in_scope = tests.iter().enumerate().map(|(index, test)| (&test.id, index)).collect();
        let verifier = Verifier {
            executor,
            javac: self.javac,
            selection: &selection,
            tests,
            in_scope,
            compiled,
            schedule: &schedule,
            test_classes,
            scratch,
        };
        let rewrite = |evidence: &Evidence| context.time("rewrite", || rewriter(self.suite, evidence, &selection));
        // Most suites are steady, so the rewrite is tried while the last reruns confirm that.
        let try_early = |runs: &Runs<'_>| {
            let (findings, _) = self.classify(&verifier, runs);
            let steady = findings.victims.is_empty() && runs.iter().all(|(_, run)| !run.lacks_probes);
            let rewrite = steady.then(|| rewrite(&findings.evidence)).filter(|rewrite| !rewrite.files.is_empty());
            rewrite.map(|rewrite| Ok((findings.evidence, verifier.attempt(rewrite, compiled)?))).transpose()
        };
        let (mut reruns, early) =
            context.stage("rerun", || Reruns::run(executor, test_classes, &schedule, tests, try_early))?;
        let (mut findings, stability) = self.classify(&verifier, &reruns.view());
        // The others have said all that they can, and take much memory.
        reruns.runs.truncate(1);
        let reference = &reruns.runs[0].1;
        let before = total(reference, &|id| verifier.in_scope.contains_key(id));
        if before.is_empty() && tests.iter().any(|test| findings.is_free(&test.id)) {
            return Err(empty_baseline().into());
        }
        let verified = context.stage("verify", || {
            polluters::pin(executor, test_classes, reference, tests, &mut findings)?;
            verifier.verify(Originals { reruns: &reruns, findings: &mut findings, stability }, &rewrite, early)
        })?;
        let warnings = self.unrun_warning(&verifier, reference).into_iter().collect();
        context.stage("report", || self.report(&verifier, reference, &findings, verified, warnings))
    }

    fn classify(&self, verifier: &Verifier<'_>, runs: &Runs<'_>) -> (Findings, Stability) {
        let mut findings = Findings::of(self.executor, runs, verifier.tests);
        self.reports.compare_with_reruns(self.executor, self.javac, runs, verifier.tests, &mut findings);
        let stability =
            Stability::of(runs, &|id| verifier.in_scope.contains_key(id) && verifier.is_reliable(id, &findings));
        if self.executor.context.job.options.names != Names::Keep {
            let table = self.executor.probes.lock().unwrap();
            findings.evidence.goals = goals::of_tests(verifier.tests, runs[0].1, &stability, &table, self.baseline);
        }
        (findings, stability)
    }

    fn report(
        &self,
        verifier: &Verifier<'_>,
        reference: &Run,
        findings: &Findings,
        verified: Verified,
        warnings: Vec<String>,
    ) -> anyhow::Result<Compressed> {
        let (context, sources) = (self.executor.context, self.javac.sources);
        let runs = [reference, verified.run.as_ref().unwrap_or(reference)];
        let [before, after] = runs.map(|run| total(run, &|id| verifier.in_scope.contains_key(id)));
        let coverage = coverage::count(self.executor, self.javac.tools, &before, &after)?;
        let outcomes =
            [self.outcomes(verifier, runs[0], &[]), self.outcomes(verifier, runs[1], &verified.rewrite.groups)];
        let measured = |side: usize| Measured { outcomes: outcomes[side], coverage: coverage[side] };
        let varied = "Coverage differs only where it also differs between runs of the originals.";
        let report = Report::new(Facts {
            job: context.job,
            roots: &sources.roots,
            encoding: &sources.encoding.name,
            files: &sources.decoded,
            tests: verifier.tests,
            rewrite: &verified.rewrite,
            notes: &self.notes,
            clones_out_of_scope: self.suite.clones_out_of_scope(),
            causes: &findings.causes,
            before: measured(0),
            after: measured(1),
            stages: context.stages(),
            seconds: context.seconds(),
            remarks: (!before.is_subset(&after) && coverage[0] != coverage[1])
                .then(|| varied.into())
                .into_iter()
                .collect(),
        });
        report.write(&context.report_folder())?;
        Ok(Compressed { changes: verified.changes, summary: report.summary.clone(), warnings, report: Some(report) })
    }

    /// Counts as a build does: each run of a test, and a theory once.
    /// A test that hung or ended its JVM runs only once, and counts as failed on both sides.
    fn outcomes(&self, verifier: &Verifier<'_>, run: &Run, groups: &[Group]) -> Outcomes {
        let theories = groups.iter().filter(|group| group.form == Form::Theories);
        let further_rows: BTreeSet<usize> = theories.flat_map(|group| &group.tests[1..]).copied().collect();
        let mut outcomes = Outcomes::default();
        for (_, test) in self.suite.tests().iter().enumerate().filter(|(index, _)| !further_rows.contains(index)) {
            let of_class = || run.executions(&TestId { class: test.id.class.clone(), method: String::new() });
            let executions = Some(run.executions(&test.id)).filter(|own| !own.is_empty()).unwrap_or_else(of_class);
            let ban = self.executor.ban_of(&test.id);
            let executions = ban.as_ref().map_or(executions, std::slice::from_ref);
            // A class that the build reaches twice runs only once here.
            let times = verifier.schedule.times_run(&test.id, verifier.selection).max(executions.len());
            for execution in executions.iter().cycle().take(times) {
                match execution.verdict {
                    Verdict::Passed => outcomes.passed += 1,
                    Verdict::Skipped => outcomes.skipped += 1,
                    _ => outcomes.failed += 1,
                }
            }
        }
        outcomes
    }

    /// Says so if the build passes without running any of the generated tests.
    fn unrun_warning(&self, verifier: &Verifier<'_>, reference: &Run) -> Option<String> {
        let generated: Vec<&Test> = verifier.tests.iter().filter(|test| test.generator.is_some()).collect();
        let (first, jvm) = (generated.first()?, &self.executor.jvm);
        let files: BTreeSet<usize> = generated.iter().map(|test| test.file).collect();
        let jupiter =
            files.iter().map(|&file| self.javac.sources.decoded[file].text.contains("org.junit.jupiter")).collect_vec();
        let is_maven = self.executor.context.job.project.build_tool == BuildTool::Maven;
        let problem = if !jvm.runs_junit4 && !jupiter.contains(&true) {
            let since = if is_maven { " (Surefire adds it by itself from 3.6)" } else { "" };
            format!(
                "they are JUnit 4 tests, and the build uses the JUnit Platform. Add org.junit.vintage:junit-vintage-engine{since}"
            )
        } else if !jvm.runs_platform && !jupiter.contains(&false) {
            "they are Jupiter tests, and the build does not use the JUnit Platform. Add useJUnitPlatform()".to_owned()
        } else if generated.iter().any(|test| verifier.schedule.is_run_elsewhere(&test.id)) {
            return None;
        } else if generated.iter().all(|test| verifier.schedule.times_run(&test.id, verifier.selection) == 0) {
            let class = outermost(&first.id.class).rsplit('.').next()?.trim_end_matches(|it: char| it.is_ascii_digit());
            let place = if is_maven { "Surefire's <includes>" } else { "the test task's includes" };
            format!("its patterns select none of their classes. Add **/{class}* to {place}, or add a suite class")
        } else if generated.iter().all(|test| reference.executions(&test.id).is_empty())
            && !self.executor.context.job.project.filter.included_groups.is_empty()
        {
            "they have none of the tags or categories that it asks for. Tag them, or widen the build's groups"
                .to_owned()
        } else {
            return None;
        };
        Some(format!("The build runs none of the generated tests: {problem}."))
    }
}

fn empty_baseline() -> Failure {
    Failure::new(
        "The tests cover no code, so equal coverage would prove nothing. Most likely they call only the JDK, or a class \
         loader of their own hides the code under test.",
        "Check that the code under test is on the tests' class path, or leave these files out with the option excludes.",
    )
}
