use std::process::Command;

use crate::module::{CHANGED, Module, changes, rewrite};
use cu2pt::apply::{self, Change};
use cu2pt::model::{Action, BuildTool, Job, Project};

#[test]
fn git_applies_the_patch_to_the_very_bytes() {
    let module = Module::new();
    module.write("apply.patch", &apply::patch(module.root(), &changes(module.root())));
    git(&module, &["apply", "apply.patch"]);
    assert_eq!(module.files(), rewrite());
}

#[test]
fn git_does_not_see_the_record() {
    let module = Module::new();
    module.apply().unwrap();
    git(&module, &["init", "--quiet"]);
    assert_eq!(git(&module, &["status", "--porcelain"]), "?? src/\n");
}

#[test]
fn check_shows_a_short_and_harmless_diff_and_the_fixing_command() {
    let module = Module::new();
    let project = Project { root: module.root().to_owned(), build_tool: BuildTool::Gradle, ..Project::default() };
    let job = Job {
        action: Action::Check,
        interface: project.build_tool,
        project,
        options: Default::default(),
        environment: Default::default(),
    };
    let line = format!("\u{1b}[2J{}\n", "x".repeat(1000));
    let change =
        Change { path: module.path(CHANGED), before: Some(line.repeat(1000).into()), after: Some(b"row\n".into()) };

    let lines = apply::check_lines(&job, &[change]);
    assert!(lines.len() <= 50 && lines.iter().all(|line| line.len() < 200 && !line.contains('\u{1b}')), "{lines:?}");
    assert!(lines.contains(&"+row".to_owned()), "{lines:?}");
    assert!(lines.last().unwrap().contains("./gradlew applyCompressedTests"));
}

fn git(module: &Module, arguments: &[&str]) -> String {
    let output = Command::new("git").args(arguments).current_dir(module.root()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
