//! Which files must be compiled, and which of them together.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Compiled, mentions};
use crate::execute::sources::{File, FileKey};

/// Files above this size are generated ones, which seldom refer to each other.
pub const LARGE_FILE: usize = 32 << 10;

/// javac holds the trees of a whole batch, so a small batch spares its collector, and a large one its set-up.
const SMALLEST_BATCH: usize = 200 << 10;
const LARGEST_BATCH: usize = 3 << 20;

/// Splits the files into those that differ from `base` or name one that does, however indirectly, and the rest.
pub fn affected<'f>(files: &'f [File], base: &'f Compiled) -> (Vec<&'f File>, Vec<&'f File>) {
    let (mut current, mut stale): (Vec<&File>, Vec<&File>) =
        files.iter().partition(|&file| base.files.get(&file.key()) == Some(file));
    let kept: HashSet<FileKey> = current.iter().map(|file| file.key()).collect();
    let mut news = base.files.values().filter(|file| !kept.contains(&file.key())).chain(stale.clone()).collect_vec();
    while !news.is_empty() && !current.is_empty() {
        let classes = news.iter().flat_map(|file| base.classes_of(file));
        let names = classes.filter(|class| !class.contains('$')).filter_map(|class| class.rsplit('.').next());
        (news, current) = mentions::split(&current, names.chain(news.iter().map(|file| file.stem())));
        stale.extend(&news);
    }
    (stale, current)
}

/// Batches of about equal size, as many for each core.
pub fn batches(mut files: Vec<&File>, cores: usize) -> Vec<Vec<&File>> {
    let total: usize = files.iter().map(|file| file.bytes.len()).sum();
    let count = (total.div_ceil(LARGEST_BATCH * cores) * cores).min(total / SMALLEST_BATCH).min(files.len());
    let mut batches = vec![(0, Vec::new()); count];
    files.sort_by_key(|file| std::cmp::Reverse(file.bytes.len()));
    for file in files {
        if let Some((size, batch)) = batches.iter_mut().min_by_key(|(size, _)| *size) {
            *size += file.bytes.len();
            batch.push(file);
        }
    }
    batches.into_iter().map(|(_, batch)| batch).collect()
}
