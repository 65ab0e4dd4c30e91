use std::fs;

use crate::module::{self, ADDED, CHANGED, DELETED, Module, failure, originals, rewrite};
use cu2pt::apply::{self, Change};
use cu2pt::report::Report;

#[test]
fn each_undo_takes_back_one_apply() {
    let module = Module::new();
    module.apply().unwrap();
    assert_eq!(module.files(), rewrite());
    let second = Change { path: module.path(CHANGED), before: rewrite().remove(CHANGED), after: Some(b"2".into()) };
    apply::apply(module.root(), &[second], &Report::default()).unwrap();

    assert_eq!(module.undo().unwrap(), ["Restored 1 file."]);
    assert_eq!(module.files(), rewrite());
    module.undo().unwrap();
    assert_eq!(module.files(), originals());
    assert!(failure(module.undo()).starts_with("There is no apply to undo"));
}

#[test]
fn an_apply_without_changes_leaves_no_record() {
    let module = Module::new();
    apply::apply(module.root(), &[], &Report::default()).unwrap();
    assert!(!module.path(".cu2pt").exists());
}

#[test]
fn a_file_that_changed_since_it_was_read_stops_the_whole_apply() {
    for path in [CHANGED, DELETED, ADDED] {
        let module = Module::new();
        module.write(path, b"mine");
        let edited = module.files();
        assert!(failure(module.apply()).contains("changed after cu2pt read"));
        assert_eq!(module.files(), edited);
    }
}

#[test]
fn a_read_only_file_stops_the_whole_apply() {
    let module = Module::new();
    let mut mode = fs::metadata(module.path(DELETED)).unwrap().permissions();
    mode.set_readonly(true);
    fs::set_permissions(module.path(DELETED), mode).unwrap();
    let message = failure(module.apply());
    assert!(message.contains("read-only") && message.contains("Test1.java"), "{message}");
    assert_eq!(module.files(), originals());
}

#[test]
fn a_failure_after_the_last_file_was_replaced_puts_all_back() {
    let module = Module::new();
    module.write(".cu2pt/applied", b"a file where the record's folder belongs");
    assert!(failure(module.apply()).contains("Nothing was changed"));
    assert_eq!(module.files(), originals());
}

#[test]
fn undo_keeps_later_edits_and_works_once_its_advice_is_followed() {
    for path in [CHANGED, DELETED, ADDED] {
        let module = Module::new();
        module.apply().unwrap();
        module.write(path, b"a row added by hand");
        let edited = module.files();
        assert!(failure(module.undo()).contains("would overwrite"));
        assert_eq!(module.files(), edited);

        match fs::read(module.path(&format!(".cu2pt/applied/1/originals/{path}.orig"))) {
            Ok(original) => module.write(path, &original),
            Err(_) => fs::remove_file(module.path(path)).unwrap(),
        }
        module.undo().unwrap();
        assert_eq!(module.files(), originals());
    }
}

#[test]
fn undo_changes_nothing_if_the_record_cannot_be_trusted() {
    let damages = [
        (format!("originals/{DELETED}.orig"), "other text", "missing or was changed"),
        ("record.json".to_owned(), "{\"version\": 1", "is damaged"),
        ("record.json".to_owned(), "{\"version\": 2}", "has format 2"),
    ];
    for (path, text, expected) in damages {
        let module = Module::new();
        module.apply().unwrap();
        module.write(&format!(".cu2pt/applied/1/{path}"), text.as_bytes());
        assert!(failure(module.undo()).contains(expected), "{expected}");
        assert!(apply::recover(module.root()).unwrap().is_empty());
        assert_eq!(module.files(), rewrite());
    }
}

#[test]
fn undo_follows_a_module_that_moved_below_the_given_folder() {
    let (module, project) = (Module::new(), Module::new());
    module.apply().unwrap();
    fs::create_dir(project.path("libs")).unwrap();
    fs::rename(module.root(), project.path("libs/one")).unwrap();
    assert_eq!(project.undo().unwrap(), ["Restored 12 files in libs/one."]);
    fs::rename(project.path("libs/one"), module.root()).unwrap();
    assert_eq!(module.files(), originals());
}

#[test]
fn of_two_applies_at_once_one_wins_and_one_is_refused() {
    let module = Module::new();
    let results = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| module::apply(module.root()).is_ok())).map(|thread| thread.join().unwrap())
    });
    assert_ne!(results[0], results[1]);
    assert_eq!(module.files(), rewrite());
}
