//! Which source files name a class. It reads bytes, so a comment or a string counts too.

use itertools::Itertools;
use rayon::prelude::*;
use regex::bytes::Regex;

use crate::execute::sources::File;

/// None where any file may hold one of them: the bytes of a name outside ASCII depend on the encoding.
pub fn any_of<'n>(names: impl IntoIterator<Item = &'n str>) -> Option<Regex> {
    let names = names.into_iter().unique().map(regex::escape).join("|");
    Regex::new(&format!(r"(?-u)\b{{start-half}}(?:{names})\b{{end-half}}")).ok().filter(|_| names.is_ascii())
}

/// The files that may hold one of these names, and the others.
pub fn split<'f, 'n>(files: &[&'f File], names: impl IntoIterator<Item = &'n str>) -> (Vec<&'f File>, Vec<&'f File>) {
    let pattern = any_of(names);
    files.par_iter().partition(|file| pattern.as_ref().is_none_or(|names| names.is_match(&file.bytes)))
}
