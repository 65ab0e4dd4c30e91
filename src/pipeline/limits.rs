//! What a job may do, given the build, and above all those of its settings that cu2pt does not know.

use itertools::Itertools;

use super::rerun::classify::Findings;
use crate::execute::context::Context;
use crate::execute::schedule::Schedule;
use crate::model::{Action, Affects, BuildTool, Job, Project, Style, outermost};
use crate::project::describe;
use crate::report::{Cause, Reason};
use crate::rewrite::{Restriction, SourceFile, Test};

/// Gradle writes a page of its report for each row of a JUnit 4 table. For 25,000 rows that is 200 MB, and takes longer
/// than the rewrite saves.
const MOST_TESTS_FOR_GRADLES_TABLES: usize = 5000;

/// Has the build do what it does before its tests, and describe them then. The automatic phase starts no build.
pub fn prepare(context: &Context<'_>) -> anyhow::Result<Option<Project>> {
    let (job, project) = (context.job, &context.job.project);
    let is_needed = !project.is_prepared && job.action != Action::Automatic && project.skipped_by.is_none();
    let Some(command) = project.command.as_ref().filter(|_| is_needed && unknown(job, Affects::Preparation).is_some())
    else {
        return Ok(None);
    };
    let arguments = describe::arguments_for(&job.options, project.source_set.as_slice());
    context.stage("ask the build", || context.with_build(&arguments, |build| build.prepare(project, command))).map(Some)
}

/// Why cu2pt may not even run the tests.
pub fn obstacle(job: &Job) -> Option<String> {
    if let Some(setting) = &job.project.skipped_by {
        return Some(format!("the build does not run them, because of {setting}"));
    }
    if let Some(settings) = unknown(job, Affects::Anything) {
        return Some(format!("cu2pt does not know what {settings} does to them"));
    }
    let unprepared = unknown(job, Affects::Preparation).filter(|_| !job.project.is_prepared);
    let settings = unprepared.or_else(|| unknown(job, Affects::Compilation).filter(|_| !asks_the_build(job)))?;
    Some(format!("only a run of the build shows what {settings} does to them. Use apply, which has the build confirm"))
}

/// Whether the build's own test task must confirm the rewrite.
pub fn asks_the_build(job: &Job) -> bool {
    job.project.command.is_some()
        && match job.action {
            Action::Automatic | Action::Undo => false,
            Action::Compress => job.project.unknown_settings.iter().any(|setting| setting.affects != Affects::Names),
            Action::Apply | Action::DryRun | Action::Check => true,
        }
}

/// Whether JUnit 4's tables would slow the build down. A style that the user has chosen stands.
pub fn prefers_calls(job: &Job, files: &[SourceFile], tests: &[Test]) -> bool {
    let by_file = tests.iter().counts_by(|test| test.file).into_iter();
    let in_junit4 = by_file.filter(|(file, _)| !files[*file].text.contains("org.junit.jupiter"));
    job.project.build_tool == BuildTool::Gradle
        && job.options.style == Style::Auto
        && in_junit4.map(|(_, tests)| tests).sum::<usize>() > MOST_TESTS_FOR_GRADLES_TABLES
}

/// Keeps in place each test whose name or class the build may depend on.
pub fn hold(job: &Job, schedule: &Schedule, tests: &[Test], findings: &mut Findings) {
    let unconfirmed = || unknown(job, Affects::Results).filter(|_| !asks_the_build(job));
    let settings = unknown(job, Affects::Names).or_else(unconfirmed);
    let elsewhere = job.project.other_filters.iter().flat_map(|filter| &filter.unknown_settings).unique().join(" or ");
    let elsewhere = (!elsewhere.is_empty()).then(|| format!("a further execution's {elsewhere}"));
    for test in tests {
        let settings = settings.as_ref().or(elsewhere.as_ref().filter(|_| schedule.is_run_elsewhere(&test.id)));
        let is_used = job.project.classes_used_elsewhere.iter().any(|class| class == outermost(&test.id.class));
        let used = || is_used.then(|| "code outside its source folder names its class".to_owned());
        if let Some(detail) = settings.map(|it| format!("cu2pt does not know what {it} does")).or_else(used) {
            findings.restrict(&test.id, Restriction::InPlace, Cause::new(Reason::HeldByBuild, detail));
        }
    }
}

/// The names of the unknown settings of one kind, if there are any.
fn unknown(job: &Job, kind: Affects) -> Option<String> {
    let settings = job.project.unknown_settings.iter().filter(|setting| setting.affects == kind);
    Some(settings.map(|setting| &setting.name).join(" or ")).filter(|names| !names.is_empty())
}
