//! The README and the manual say what is so.

use std::fs;
use std::path::PathBuf;

use regex::Regex;
use walkdir::WalkDir;
use xtask::checkout;

use crate::command_line::run_line;
use crate::support::{Project, docs};

fn texts_in(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let files = WalkDir::new(checkout().join(folder)).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let wanted = files.filter(|file| file.extension().is_some_and(|it| it == extension));
    wanted.map(|file| (file.clone(), fs::read_to_string(file).unwrap())).collect()
}

#[test]
fn the_readmes_first_command_turns_its_before_into_its_after() {
    let readme = fs::read_to_string(checkout().join("README.md")).unwrap();
    let commands = docs::snippet("README.md", "Run, install and test");
    let first = commands.split(" #").next().unwrap().trim().replace("cargo run --release --", "cu2pt");
    let project = Project::empty();
    project.copy_in(&checkout().join("examples/primes"), "examples/primes");
    run_line(&project, &first).succeeds().says("of 65 tests");

    let examples = readme.split("```java\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    for (example, class) in examples
        .zip(["src/test/java/generated/RegressionTest0", "target/generated-test-sources/cu2pt/generated/PrimesCases"])
    {
        let file = project.read(&format!("examples/primes/{class}.java"));
        example.lines().map(str::trim).for_each(|line| assert!(line == "..." || file.contains(line), "{line}"));
    }
    for line in docs::snippet("docs/report.md", "From a failing row to its original").lines() {
        let name = line.split('\'').nth(1).unwrap();
        project.cu2pt(&["explain", name]).succeeds().says("Primes.nextPrime(").says("mvn test");
    }
    assert!(readme.contains(&docs::snippet("docs/maven.md", "Keep the originals")));
    assert!(readme.contains(&docs::snippet("docs/gradle.md", "Keep the originals")));
}

#[test]
fn every_link_leads_somewhere() {
    let link = Regex::new(r"\]\(([^)#]+)(?:#([^)]+))?\)").unwrap();
    let code = Regex::new(r"(?s)```.*?```|`[^`]*`").unwrap();
    for (page, text) in [texts_in("README.md", "md"), texts_in("docs", "md")].concat() {
        for found in link.captures_iter(&code.replace_all(&text, "")) {
            let target = page.with_file_name(&found[1]);
            assert!(target.exists(), "{} in {}", &found[0], page.display());
            if let Some(anchor) = found.get(2) {
                let heading = format!("# {}\n", anchor.as_str().replace('-', " "));
                assert!(fs::read_to_string(target).unwrap().to_lowercase().contains(&heading), "{}", &found[0]);
            }
        }
    }
}

#[test]
fn each_row_of_the_support_table_names_a_test() {
    let tests: String = texts_in("tests", "rs").into_iter().map(|(_, text)| text).collect();
    let page = fs::read_to_string(checkout().join("docs/support.md")).unwrap();
    for last_cell in page.lines().filter_map(|row| row.strip_suffix(" |")?.rsplit("| ").next()) {
        for name in last_cell.split('`').skip(1).step_by(2) {
            assert!(tests.contains(&format!("]\nfn {name}")), "{name}");
        }
    }
}
