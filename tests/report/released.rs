//! What an `apply` of version 0.1.0 left in a module must still open. Never refresh the fixture.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use cu2pt::apply;
use cu2pt::explain::explain;
use cu2pt::report::Report;
use itertools::Itertools;
use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

const RECORDED: &str = ".cu2pt/applied/1";

/// The fixture keeps `applied` outside `.cu2pt`, which Git ignores.
fn module() -> TempDir {
    let (module, fixture) = (tempfile::tempdir().unwrap(), Path::new("tests/report/fixtures/applied-by-0.1.0"));
    for (from, to) in [("src", "src"), ("applied", ".cu2pt/applied")] {
        for (path, bytes) in files(&fixture.join(from)) {
            let path = module.path().join(to).join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
    }
    module
}

fn files(folder: &Path) -> BTreeMap<PathBuf, String> {
    let paths = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    paths.map(|path| (path.strip_prefix(folder).unwrap().to_owned(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn its_report_is_read_whole() {
    #[track_caller]
    fn assert_holds(read: &Value, written: &Value, place: &str) {
        match written {
            Value::Object(fields) => {
                fields.iter().for_each(|(name, value)| assert_holds(&read[name], value, &format!("{place}.{name}")));
            }
            Value::Array(items) => {
                let pairs = read.as_array().unwrap().iter().zip_eq(items);
                pairs.for_each(|(read, written)| assert_holds(read, written, place));
            }
            _ => assert_eq!(read, written, "{place}"),
        }
    }
    let module = module();
    let folder = module.path().join(RECORDED);
    let written = serde_json::from_slice(&fs::read(folder.join(Report::JSON_FILE)).unwrap()).unwrap();
    assert_holds(&serde_json::to_value(Report::read(&folder).unwrap()).unwrap(), &written, "report");
}

#[test]
fn explain_finds_a_row_of_a_deleted_file_and_a_test_that_was_left_alone() {
    let module = module();
    let answer = |name| explain(module.path(), None, name).unwrap().join("\n");
    let row = answer("withTaxReturnsExpectedValue[11: 1300, 1560](shop.RegressionTest0$WithTaxReturnsExpectedValue)");
    assert_eq!(row, answer("test13"));
    let failing = answer("test15");
    let expected = [
        (&row, "shop.RegressionTest1#test13"),
        (&row, "src/test/java/shop/RegressionTest0.java:39"),
        (&row, "expected = 1560"),
        (&row, "'-Dtest=shop.RegressionTest0$WithTaxReturnsExpectedValue'"),
        (&row, "int int1 = shop.Prices.withTax(1300);"),
        (&failing, "It fails on today's code"),
        (&failing, "int int1 = shop.Prices.withTax(5);"),
    ];
    for (answer, part) in expected {
        assert!(answer.contains(part), "{part} is not in {answer}");
    }
}

#[test]
fn undo_brings_back_every_original() {
    let module = module();
    let sources = module.path().join("src");
    let mut expected = files(&sources);
    let saved = files(&module.path().join(RECORDED).join("originals/src"));
    expected.extend(saved.into_iter().map(|(path, text)| (path.with_extension(""), text)));

    assert_eq!(apply::undo(module.path()).unwrap(), ["Restored 3 files."]);
    assert_eq!(files(&sources), expected);
    assert!(apply::history(module.path()).is_empty());
}
