//! A child process applies and undoes without pause, and is killed at a random moment.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::module::{self, CHANGED, Files, Module, failure, originals, rewrite};
use cu2pt::apply;

pub const CHILD_ARGUMENTS: [&str; 4] = ["--exact", "crashes::child", "--ignored", "--nocapture"];
pub const MODULE_VARIABLE: &str = "CU2PT_TEST_MODULE";

#[test]
fn a_kill_at_any_moment_leaves_all_originals_or_the_whole_rewrite() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut kills, mut half_done) = (0, 0);
    while kills < 100 || half_done < 5 {
        let module = Module::new();
        half_done += usize::from(kill_child(&module, &mut rng));
        kills += 1;
        assert!(kills < 20_000, "no kill hit the replacing of the files");

        apply::recover(module.root()).unwrap();
        if module.files() == rewrite() {
            module.undo().unwrap();
        }
        assert_eq!(module.files(), originals());
        assert!(apply::history(module.root()).is_empty());
    }
}

#[test]
fn recovery_does_not_overwrite_an_edit_made_after_the_kill() {
    let mut rng = fastrand::Rng::with_seed(2);
    let module = (0..20_000).map(|_| Module::new()).find(|module| kill_child(module, &mut rng)).unwrap();
    module.write(CHANGED, b"mine");
    let edited = java_files(&module);
    assert!(failure(apply::recover(module.root())).contains("would overwrite"));
    assert_eq!(java_files(&module), edited);

    module.write(CHANGED, &originals()[CHANGED]);
    module.apply().unwrap();
    assert_eq!(module.files(), rewrite());
}

#[test]
#[ignore = "the other tests run this as their child process"]
fn child() {
    let root = std::env::var_os(MODULE_VARIABLE).unwrap();
    let root = Path::new(&root);
    loop {
        let start = Instant::now();
        if apply::history(root).is_empty() {
            module::apply(root).unwrap();
        }
        apply::undo(root).unwrap();
        println!("cycle {}", start.elapsed().as_micros());
    }
}

/// Answers whether the kill left some files replaced and others not.
fn kill_child(module: &Module, rng: &mut fastrand::Rng) -> bool {
    let mut child = Command::new(std::env::current_exe().unwrap())
        .args(CHILD_ARGUMENTS)
        .env(MODULE_VARIABLE, module.root())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let cycle: u64 = lines.find_map(|line| line.split_once("cycle ")?.1.parse().ok()).unwrap();
    std::thread::sleep(Duration::from_micros(rng.u64(..=cycle)));
    child.kill().unwrap();
    child.wait().unwrap();
    ![originals(), rewrite()].contains(&java_files(module))
}

fn java_files(module: &Module) -> Files {
    module.files().into_iter().filter(|(path, _)| path.ends_with(".java")).collect()
}
