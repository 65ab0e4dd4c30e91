//! A module whose apply changes, deletes and adds files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use cu2pt::apply::{self, Change};
use cu2pt::model::Failure;
use cu2pt::report::Report;
use cu2pt::support::wording::relative;

pub type Files = BTreeMap<String, Vec<u8>>;

pub const CHANGED: &str = "src/test/java/a b/Test0.java";
pub const DELETED: &str = "src/test/java/a b/Test1.java";
pub const ADDED: &str = "src/test/java/a b/Test2.java";

pub struct Module {
    folder: tempfile::TempDir,
}

impl Module {
    pub fn new() -> Self {
        let module = Self { folder: tempfile::tempdir().unwrap() };
        originals().iter().for_each(|(path, bytes)| module.write(path, bytes));
        module
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub fn write(&self, path: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn apply(&self) -> anyhow::Result<Vec<String>> {
        apply(self.root())
    }

    pub fn undo(&self) -> anyhow::Result<Vec<String>> {
        apply::undo(self.root())
    }

    /// Every file under `src`, stray ones included.
    pub fn files(&self) -> Files {
        let entries = walkdir::WalkDir::new(self.path("src")).into_iter().map(Result::unwrap);
        let paths = entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file());
        paths.map(|path| (relative(self.root(), &path), fs::read(&path).unwrap())).collect()
    }
}

pub fn apply(root: &Path) -> anyhow::Result<Vec<String>> {
    apply::apply(root, &changes(root), &Report::default())
}

pub fn changes(root: &Path) -> Vec<Change> {
    let change = |number: usize| {
        let text = |side: &str| format!("// {side} {number}\r\nclass T {{\n{}}}", "\trow();\n".repeat(number * 20));
        // The last byte is ISO-8859-1, and no line break follows it.
        let bytes = |side: &str| [text(side).as_bytes(), b" // \xe9"].concat();
        Change {
            path: root.join(format!("src/test/java/a b/Test{number}.java")),
            before: (number % 3 != 2).then(|| bytes("before")),
            after: (number % 3 != 1).then(|| bytes("after")),
        }
    };
    (0..12).map(change).collect()
}

pub fn originals() -> Files {
    side(|change| change.before)
}

pub fn rewrite() -> Files {
    side(|change| change.after)
}

fn side(bytes: fn(Change) -> Option<Vec<u8>>) -> Files {
    let file = |change: Change| Some((change.path.to_str()?.to_owned(), bytes(change)?));
    changes(Path::new("")).into_iter().filter_map(file).collect()
}

/// The text of a failure that is worded for the user.
pub fn failure(result: anyhow::Result<Vec<String>>) -> String {
    result.unwrap_err().downcast::<Failure>().unwrap().to_string()
}
