//! The build command that runs one test again, or its table where a build cannot select a row.

use heck::ToUpperCamelCase;

use crate::model::BuildTool;
use crate::report::{Original, Report, TestEntry};
use crate::rewrite::Form;

/// Before `apply` it names the original, since another compression may name the rewrite otherwise.
/// `now` is none for a test that was dropped.
pub fn command(report: &Report, old: Original<'_>, now: Option<&TestEntry>, is_applied: bool) -> Option<String> {
    let needs_compress = !is_applied && old.file.is_input;
    let now = if is_applied || needs_compress { Some(&now?.now) } else { None };
    let (class, method) = now.map_or((old.class, old.method), |now| (&now.class, &now.method));
    // Each row is a method of its own to JUnit 4, so a table is selected by its class.
    let is_class = now.and_then(|now| now.group).is_some_and(|group| report.groups[group].form == Form::Parameterized);
    let selector = |separator: char| if is_class { class.to_string() } else { format!("{class}{separator}{method}") };
    let first = |step: String| if needs_compress { step + " " } else { String::new() };
    match report.build_tool {
        BuildTool::Maven => Some(format!("mvn {}test '-Dtest={}'", first("cu2pt:compress".into()), selector('#'))),
        BuildTool::Gradle => {
            // Gradle's test suites name a task for its source set.
            let task = report.source_set.as_deref().unwrap_or("test");
            let of_set = report.source_set.as_ref().map(|set| format!("In{}", set.to_upper_camel_case()));
            let compress = first(format!("compressTests{}", of_set.unwrap_or_default()));
            Some(format!("./gradlew {compress}{task} --tests '{}'", selector('.')))
        }
        BuildTool::None => None,
    }
}
