//! The files without which the tests in scope cannot be compiled, run or trusted.

use std::collections::HashSet;
use std::sync::LazyLock;

use itertools::Itertools;
use rayon::prelude::*;
use regex::bytes::Regex;

use super::mentions;
use crate::execute::sources::{File, FileKey};

static TEST: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)@[\w.]*(?:Test|TestFactory|Theory|RunWith)\b|extends\s+[\w.]*TestCase\b").unwrap()
});

/// The files that hold only other tests. Those that name a class in scope stay, since a rewrite could break them, and
/// so do helpers, which may be loaded by a name in any file.
pub fn unneeded(files: &[File], in_scope: &HashSet<FileKey>) -> HashSet<FileKey> {
    let (mut added, rest): (Vec<&File>, Vec<&File>) = files.iter().partition(|file| in_scope.contains(&file.key()));
    let (mut tests, mut needed): (Vec<&File>, Vec<&File>) =
        rest.par_iter().partition(|file| TEST.is_match(&file.bytes));
    while !added.is_empty() && !tests.is_empty() {
        let names = added.iter().map(|file| file.stem()).collect_vec();
        needed.append(&mut added);
        (added, tests) = mentions::split(&tests, names);
    }
    needed.append(&mut added);
    while !needed.is_empty() && !tests.is_empty() {
        let Some(names) = mentions::any_of(tests.iter().map(|file| file.stem())) else { return HashSet::new() };
        let named: HashSet<&[u8]> =
            needed.par_iter().flat_map_iter(|file| names.find_iter(&file.bytes).map(|it| it.as_bytes())).collect();
        (needed, tests) = tests.into_iter().partition(|file| named.contains(file.stem().as_bytes()));
    }
    tests.into_iter().map(File::key).collect()
}
