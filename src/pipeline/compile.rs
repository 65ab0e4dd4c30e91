//! Parses and compiles the tests, and gets the JVMs ready that will run them.

use std::path::Path;

use itertools::Itertools;

use super::build_reports::BuildReports;
use super::compress::Work;
use super::goals::baseline;
use super::limits;
use super::outcome::Outcome;
use super::rerun::INSTRUMENTED_RUNS;
use super::rerun::classify::Findings;
use super::verify::Verifier;
use crate::execute::compile::{self, Compiled, Javac, classes_in};
use crate::execute::context::Context;
use crate::execute::executor::Executor;
use crate::execute::schedule::Schedule;
use crate::execute::selection::Selection;
use crate::execute::sources::Sources;
use crate::execute::test_jvm::TestJvm;
use crate::java::ClassBytes;
use crate::jvm::{ClassPath, Modules, Tools};
use crate::rewrite::{Settings, Suite};

/// The tests' class path, and behind it the JDK.
struct Classes<'a>(&'a ClassPath, Tools<'a>);

impl ClassBytes for Classes<'_> {
    fn class_bytes(&self, vm_name: &str) -> Option<Vec<u8>> {
        // If the JVM has died, the compilation that is under way reports it.
        self.0.class_bytes(vm_name).or_else(|| self.1.jdk_class(vm_name).ok()?)
    }
}

/// What a compilation can build on.
#[derive(Clone, Copy)]
pub(super) enum Earlier<'a> {
    /// The folder in which the last job may have kept its compiled tests, and in which this one will.
    Job(Option<&'a Path>),
    /// The compiler and the findings of the suite that these tests were reduced from.
    WholeSuite(Tools<'a>, &'a Findings),
}

/// Hands the tests to `then` if any is in scope.
pub(super) fn with_suite(
    context: &Context<'_>,
    sources: &Sources,
    reports: &BuildReports,
    scratch: &Path,
    earlier: Earlier<'_>,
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
    let (tools, kept, known) = match earlier {
        Earlier::WholeSuite(tools, findings) => (tools, None, Some(findings)),
        Earlier::Job(kept) => {
            jvm = lease()?;
            (Tools { jvm: &jvm, cancel: context.cancel }, kept, None)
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
    let base = kept.and_then(|folder| Compiled::kept_in(folder, &sources.files));
    std::fs::create_dir_all(classes_in(&originals))?;
    let (compiled, prepared, suite) = std::thread::scope(|scope| {
        let compiled = scope.spawn(|| context.stage("compile", || javac.originals(base.as_ref(), &originals)));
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
    let (test_classes, executor, mut selection) = prepared?;
    selection.avoids_junit4_tables = limits::prefers_calls(job, &sources.decoded, suite.tests());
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
    let outcome = then(Work { suite: &suite, baseline, reports, notes, known }, &verifier);
    if let Some(Err(error)) = kept.filter(|_| outcome.is_ok()).map(|folder| compiled.keep_in(folder)) {
        context.detail(format!("The compiled tests cannot be kept: {error}"));
    }
    outcome
}
