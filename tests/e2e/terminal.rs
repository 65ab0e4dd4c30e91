//! What the command line prints, on a terminal and in a log.

use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::support::{Pom, Project};

const RED: &str = "\x1b[31m";

/// All that a terminal gets.
fn on_terminal(project: &Project, arguments: &[&str], variables: &[(&str, &str)]) -> String {
    let plain = project.cu2pt_command();
    let mut command = CommandBuilder::new(plain.get_program());
    command.args(arguments);
    command.cwd(project.path(""));
    command.env("TERM", "xterm");
    ["CI", "NO_COLOR"].iter().for_each(|name| command.env_remove(name));
    plain.get_envs().for_each(|(name, value)| command.env(name, value.unwrap()));
    variables.iter().for_each(|(name, value)| command.env(name, value));

    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let mut screen = String::new();
    terminal.master.try_clone_reader().unwrap().read_to_string(&mut screen).unwrap();
    child.wait().unwrap();
    screen
}

#[test]
fn a_terminal_gets_bars_and_a_log_gets_lines() {
    let project = Project::empty();
    project.write_maven_sample("", Pom::junit4());
    let screen = on_terminal(&project, &["compress"], &[]);
    assert!(screen.contains("ask Maven") && !screen.contains("ask Maven..."), "{screen}");
    assert!(screen.contains("\x1b[2K") && screen.contains("Merged"), "{screen}");

    let in_ci = on_terminal(&project, &["compress"], &[("CI", "true")]);
    assert!(in_ci.contains("ask Maven...") && !in_ci.contains('\x1b'), "{in_ci}");

    let piped =
        project.cu2pt(&["compress", "--verbose"]).succeeds().says("process-test-resources").does_not_say("\x1b");
    assert!(piped.stdout.starts_with("Merged"), "{}", piped.stdout);
    let quiet = project.cu2pt(&["compress", "--quiet"]).succeeds();
    assert_eq!((quiet.stdout.as_str(), quiet.stderr.as_str()), ("", ""));
}

#[test]
fn errors_are_red_unless_no_color_is_set() {
    let project = Project::empty();
    assert!(on_terminal(&project, &["compress"], &[]).contains(RED));
    let plain = on_terminal(&project, &["compress"], &[("NO_COLOR", "1")]);
    assert!(plain.contains("error: ") && !plain.contains('\x1b'), "{plain}");
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    let project = Project::empty();
    project.cu2pt(&["--help"]).succeeds().says("Examples:").says("Exit status");
    project.cu2pt(&["--version"]).succeeds().says(xtask::VERSION);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        project.cu2pt(&["completions", shell]).succeeds().says("coverage-baseline");
    }
}

#[test]
fn the_table_of_options_matches_all_three_interfaces() {
    use heck::{ToKebabCase, ToUpperCamelCase};

    let read = |path: &str| std::fs::read_to_string(xtask::checkout().join(path)).unwrap();
    let maven = ["JobMojo", "CompressNoForkMojo"]
        .map(|class| read(&format!("maven-plugin/src/main/java/io/github/cu2pt/maven/{class}.java")))
        .concat();
    let gradle = read("gradle-plugin/src/main/java/io/github/cu2pt/gradle/Cu2ptExtension.java");
    let command_line = Project::empty().cu2pt(&["completions", "bash"]).stdout;
    let manual = read("docs/options.md");

    let options = serde_json::to_value(cu2pt::model::Options::default()).unwrap();
    for name in options.as_object().unwrap().keys().map(String::as_str).chain(["skip", "strict"]) {
        assert!(manual.contains(&format!("\n| `{name}` |")), "the manual lacks {name}");
        assert!(maven.contains(&format!("\"cu2pt.{name}\"")), "Maven lacks {name}");
        assert!(gradle.contains(&format!(" get{}()", name.to_upper_camel_case())), "Gradle lacks {name}");
        assert!(command_line.contains(&format!("--{}", name.to_kebab_case())), "the command line lacks {name}");
    }
}
