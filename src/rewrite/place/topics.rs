//! Sorts a generator's groups into classes by what they test: a class, or one method of a large class.

use itertools::Itertools;

use super::classes::{FILE_LINES, is_enclosed, size};
use crate::rewrite::group::{CloneGroup, group_by};
use crate::rewrite::name::gist::Gists;
use crate::rewrite::name::words::capitalised;

/// With fewer lines, a file's header and imports would be much of it.
const FEWEST_LINES_OF_CLASS: usize = 60;
const FEWEST_LINES_OF_METHOD: usize = 150;
/// For the few tests each of many classes.
const MIXED: &str = "Assorted";

/// What one class will hold.
pub struct Topic {
    /// As in `Primes` or `PrimesNextPrime`. Topics that were too long for one class share a title.
    pub title: String,
    /// Indexes into the groups, in their order.
    pub groups: Vec<usize>,
    pub has_tables: bool,
}

/// None if the groups test no class but the JDK's.
pub fn find(groups: &[CloneGroup], gists: &Gists<'_>) -> Option<Vec<Topic>> {
    let subjects = groups.iter().map(|group| gists.statements(&group.tests).swap_remove(0)).collect_vec();
    let lines = |part: &[usize]| part.iter().map(|at| size(&groups[*at])).sum::<usize>();
    let classes = group_by((0..groups.len()).filter(|at| !subjects[*at].class.is_empty()), |at| subjects[*at].class);
    let largest = classes.iter().min_by_key(|part| std::cmp::Reverse(lines(part)))?;
    let own = classes.iter().filter(|part| lines(part) >= FEWEST_LINES_OF_CLASS);
    let own = own.map(|part| subjects[part[0]].class).collect_vec();
    let prevails = 2 * lines(largest) >= classes.iter().map(|part| lines(part)).sum();
    let rest = if prevails { subjects[largest[0]].class } else { MIXED };
    let class_of = |at: usize| Some(subjects[at].class).filter(|class| own.contains(class)).unwrap_or(rest);
    let mut titles = (0..groups.len()).map(|at| class_of(at).to_owned()).collect_vec();
    for class in group_by(0..groups.len(), |at| class_of(*at)).into_iter().filter(|part| lines(part) > FILE_LINES) {
        let at_home = class.into_iter().filter(|at| subjects[*at].class == class_of(*at));
        let methods = group_by(at_home, |at| &subjects[*at].method);
        for at in methods.into_iter().filter(|part| lines(part) >= FEWEST_LINES_OF_METHOD).flatten() {
            titles[at] += &capitalised(&subjects[at].method);
        }
    }
    let mut topics = Vec::new();
    for part in group_by(0..groups.len(), |at| &titles[*at]).into_iter().sorted_by_key(|part| &titles[part[0]]) {
        let (share, mut filled) = (lines(&part).div_ceil(lines(&part).div_ceil(FILE_LINES)), 0);
        let file_of = |at: &&usize| {
            filled += size(&groups[**at]);
            (filled - size(&groups[**at]).div_ceil(2)) / share
        };
        for (_, members) in &part.iter().chunk_by(file_of) {
            let members = members.copied().collect_vec();
            let has_tables = members.iter().any(|at| is_enclosed(&groups[*at]));
            topics.push(Topic { title: titles[part[0]].clone(), groups: members, has_tables });
        }
    }
    Some(topics)
}
