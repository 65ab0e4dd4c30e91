//! What a user should know about how the build runs the generated tests, with or without cu2pt.

use itertools::Itertools;

use crate::execute::executor::Run;
use crate::model::{BuildTool, outermost};
use crate::pipeline::verify::Verifier;
use crate::rewrite::Test;
use crate::support::wording::{count, number};

pub fn about_the_build(verifier: &Verifier<'_>, reference: &Run) -> Vec<String> {
    let generated = verifier.tests.iter().filter(|test| test.generator.is_some()).collect_vec();
    let unrun = why_none_runs(verifier, reference, &generated);
    let unrun =
        unrun.map(|why| format!("The build runs none of the generated tests, so they stay as they are: {why}."));
    let repeated = generated.iter().filter(|test| verifier.schedule.times_run(&test.id) > 1).count();
    let repeated = (repeated > 0).then(|| {
        format!(
            "The build runs {} of {} twice or more, since it selects their classes and a suite class that lists them. \
             Exclude the suite class to run each once.",
            number(repeated),
            count(generated.len(), "generated test"),
        )
    });
    unrun.into_iter().chain(repeated).collect()
}

fn why_none_runs(verifier: &Verifier<'_>, reference: &Run, generated: &[&Test]) -> Option<String> {
    let (first, selection) = (generated.first()?, verifier.selection);
    if !reference.tests.is_empty() && generated.iter().any(|test| verifier.schedule.times_run(&test.id) > 0) {
        return None;
    }
    let is_maven = selection.project().build_tool == BuildTool::Maven;
    let is_jupiter = verifier.javac.sources.decoded[first.file].text.contains("org.junit.jupiter");
    Some(if !is_jupiter && !selection.runs_junit4 {
        "they are JUnit 4 tests, which its provider or engines do not run. On the JUnit Platform, add \
         org.junit.vintage:junit-vintage-engine"
            .to_owned()
    } else if is_jupiter && !selection.runs_jupiter {
        let remedy = if is_maven { "Use Surefire's provider for the JUnit Platform" } else { "Add useJUnitPlatform()" };
        format!("they are Jupiter tests, which its provider or engines do not run. {remedy}")
    } else if generated.iter().any(|test| verifier.schedule.is_run_elsewhere(&test.id)) {
        "only a further execution or task runs them, in surroundings of its own".to_owned()
    } else if selection.project().filter.has_groups() {
        "its patterns, tags or categories select none of them".to_owned()
    } else {
        let class = outermost(&first.id.class).rsplit('.').next()?.trim_end_matches(|it: char| it.is_ascii_digit());
        let place = if is_maven { "Surefire's <includes>" } else { "the test task's includes" };
        format!("its patterns select none of their classes. Add **/{class}* to {place}, or add a suite class")
    })
}
