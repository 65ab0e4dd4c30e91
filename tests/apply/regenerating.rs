//! Four generated files of one test each become three: R0 holds tests 0 and 3, R1 test 2, and R2 test 1.

use std::fs;
use std::path::Path;

use crate::module::Module;
use cu2pt::apply::{self, Change, Regeneration, TestFile};
use cu2pt::report::{GroupEntry, OriginalFile, Place, Report, RewrittenFile, TestEntry};
use cu2pt::rewrite::Form;

const HOLDERS: [usize; 4] = [0, 2, 1, 0];

#[test]
fn nothing_happens_without_a_generator_or_when_it_replaces_every_original() {
    let module = applied();
    module.write(&path("R1"), b"a rewrite that lost its opening comment");
    module.write(
        &path("R0"),
        format!("{}generated, and kept as written", rewritten(0).split_once('\n').unwrap().1).as_bytes(),
    );
    assert_eq!(outcome(&module), "");
    generate(&module, 5);
    assert_eq!(outcome(&module), "");
}

#[test]
fn what_a_smaller_suite_no_longer_lists_is_deleted_and_named() {
    let module = applied();
    generate(&module, 1);
    expect_test::expect![[r#"
        R1: None
        R2: None
        A generator has written over R0.java since the last apply.
        Apply deletes R1.java, R2.java, which the new suite replaces.
        The new suite lacks 3 old tests from R1.java, R2.java, R3.java. To keep them, copy them from .cu2pt/applied/1/originals and list them in the suite class."#]].assert_eq(&outcome(&module));

    // The next apply settles it for good.
    let mut changes = find(&module).changes;
    changes.push(change(&module, "R0", Some(rewritten(0))));
    apply::apply(module.root(), &changes, &Report::default()).unwrap();
    assert_eq!(outcome(&module), "");
}

#[test]
fn the_helpers_of_a_series_go_with_its_tests() {
    let module = applied_with([0, 1, 2].map(|number| format!("R{number}")), Some("RHelpers"));
    assert_eq!(outcome(&module), "");
    generate(&module, 4);
    assert!(outcome(&module).starts_with("RHelpers: None\n"), "{}", outcome(&module));
}

#[test]
fn one_file_put_back_under_the_same_suite_brings_back_all_originals() {
    let module = applied();
    module.write(&path("R0"), b"generated 0");
    expect_test::expect![[r#"
        R: Some("R0.class R1.class R2.class R3.class ")
        R1: Some("generated 1")
        R2: Some("generated 2")
        R3: Some("generated 3")
        A generator has written over R0.java since the last apply.
        Apply compresses the originals of R1.java, R2.java afresh, since they shared rows."#]]
    .assert_eq(&outcome(&module));
}

#[test]
fn an_edited_file_is_never_deleted_or_left_unlisted() {
    let module = applied();
    module.write(&path("R2"), (rewritten(2) + "a row added by hand").as_bytes());
    generate(&module, 1);
    expect_test::expect![[r#"
        A generator has written over R0.java since the last apply.
        After edits, R1.java, R2.java will stay, and may repeat some of the new tests.
        The new suite lacks 1 old test from R3.java. To keep them, copy them from .cu2pt/applied/1/originals and list them in the suite class.
        The regenerated suite class no longer lists what an earlier apply wrote: src/g/R1.java, src/g/R2.java."#]].assert_eq(&outcome(&module));

    module.write(&path("R"), suite(3).as_bytes());
    let found = find(&module);
    assert!(found.changes.is_empty() && found.obstacle.is_none(), "{found:?}");
}

#[test]
fn a_checkout_without_the_record_is_told_what_would_not_run() {
    let module = applied();
    fs::remove_dir_all(module.path(".cu2pt")).unwrap();
    generate(&module, 2);
    assert_eq!(
        outcome(&module),
        "The regenerated suite class no longer lists what an earlier apply wrote: src/g/R2.java."
    );
}

#[test]
fn a_class_that_is_named_for_its_subject_belongs_to_the_series_in_its_header() {
    let regenerated = |classes| {
        let module = applied_as(["ShopCases", "ShopPriceCases", "TillCases"].map(str::to_owned));
        generate(&module, classes);
        module
    };
    let module = regenerated(4);
    expect_test::expect![[r#"
        ShopPriceCases: None
        TillCases: None
        ShopCases: None
        A generator has written over R0.java, R1.java, R2.java and 1 more since the last apply.
        Apply deletes ShopPriceCases.java, TillCases.java, ShopCases.java, which the new suite replaces."#]]
    .assert_eq(&outcome(&module));

    let is_refused = |module: &Module| {
        let found = find(module);
        found.changes.is_empty() && found.obstacle.is_some_and(|it| it.cause.contains("TillCases.java"))
    };
    module.write(&path("TillCases"), (rewritten(2) + "a row added by hand").as_bytes());
    assert!(is_refused(&module));
    let module = regenerated(1);
    fs::remove_dir_all(module.path(".cu2pt")).unwrap();
    assert!(is_refused(&module));
}

fn path(class: &str) -> String {
    format!("src/g/{class}.java")
}

fn suite(classes: usize) -> String {
    (0..classes).map(|number| format!("R{number}.class ")).collect()
}

fn rewritten(number: usize) -> String {
    format!("// Tests of R, compressed by cu2pt\ntable {number}\nrows\n")
}

fn generate(module: &Module, classes: usize) {
    (0..classes)
        .for_each(|number| module.write(&path(&format!("R{number}")), format!("generated {number}").as_bytes()));
    module.write(&path("R"), suite(classes).as_bytes());
}

fn change(module: &Module, class: &str, after: Option<String>) -> Change {
    let path = module.path(&path(class));
    Change { before: fs::read(&path).ok(), after: after.map(String::into_bytes), path }
}

fn applied() -> Module {
    applied_as([0, 1, 2].map(|number| format!("R{number}")))
}

fn applied_as(classes: [String; 3]) -> Module {
    applied_with(classes, None)
}

/// `helpers` names a further class, which holds no test.
fn applied_with(classes: [String; 3], helpers: Option<&str>) -> Module {
    let module = Module::new();
    generate(&module, 4);
    let mut changes = vec![change(&module, "R", Some(classes.iter().map(|class| format!("{class}.class ")).collect()))];
    changes.extend(helpers.map(|class| change(&module, class, Some("// compressed by cu2pt\n".to_owned()))));
    let mut report = Report::default();
    for (number, class) in classes.iter().enumerate() {
        changes.push(change(&module, class, Some(rewritten(number))));
        report.rewritten.push(RewrittenFile { path: path(class), text: Some(rewritten(number)) });
    }
    for (number, holder) in HOLDERS.into_iter().enumerate() {
        let class = format!("R{number}");
        changes.extend((!classes.contains(&class)).then(|| change(&module, &class, None)));
        report.originals.push(OriginalFile {
            path: path(&class),
            hash: String::new(),
            is_input: false,
            text: "".into(),
        });
        report.groups.push(GroupEntry {
            name: String::new(),
            form: Form::Single,
            tests: vec![number],
            original: String::new(),
            file: holder,
            lines: Vec::new(),
            columns: Vec::new(),
            rows: Vec::new(),
            coverage_gain: Vec::new(),
        });
        let now =
            Place { class: "".into(), method: String::new(), row: None, label: None, group: Some(number), line: 1 };
        report.tests.push(TestEntry {
            class: class.into(),
            method: String::new(),
            file: number,
            lines: 1..2,
            now,
            cause: None,
            duplicate_of: None,
        });
    }
    apply::apply(module.root(), &changes, &report).unwrap();
    module
}

fn find(module: &Module) -> Regeneration {
    let files: Vec<_> = module.files().into_iter().map(|(path, bytes)| (module.path(&path), bytes)).collect();
    let files: Vec<_> = files.iter().map(|(path, bytes)| TestFile { path, bytes }).collect();
    Regeneration::find(module.root(), &files, &ByWords).unwrap()
}

/// Each file says what it is.
struct ByWords;

impl apply::Facts for ByWords {
    fn is_generated(&self, path: &Path) -> bool {
        fs::read_to_string(path).is_ok_and(|text| text.contains("generated"))
    }

    fn runs_by_itself(&self, _: &Path) -> anyhow::Result<bool> {
        Ok(false)
    }

    fn shows_handwork(&self, _: &Path, _: &[u8]) -> bool {
        false
    }
}

fn outcome(module: &Module) -> String {
    let found = find(module);
    let changes = found.changes.iter().map(|change| {
        format!(
            "{}: {:?}",
            change.path.file_stem().unwrap().display(),
            change.after.as_deref().map(String::from_utf8_lossy)
        )
    });
    changes.chain(found.notes).chain(found.obstacle.map(|failure| failure.cause)).collect::<Vec<_>>().join("\n")
}
