//! Surefire's `includes`, `excludes` and `test`.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{Pattern, Selection, ant, whole};
use crate::model::TestFilter;

const DEFAULT_INCLUDES: &str = "**/Test*.java, **/*Test.java, **/*Tests.java, **/*TestCase.java";
const DEFAULT_EXCLUDES: &str = "**/*$*";

pub fn read(filter: &TestFilter, selection: &mut Selection) -> Result<(), regex::Error> {
    // One entry may list several patterns.
    static ITEM: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"!?\s*%regex\[.*?\]\s*(?:,|$)|[^,\s][^,]*").unwrap());
    let or_default = |given: &[String], default: &str| if given.is_empty() { default.into() } else { given.join(",") };
    // `test` replaces both lists, and with them their defaults.
    let (includes, excludes) = match filter.included_tests.is_empty() {
        true => (or_default(&filter.includes, DEFAULT_INCLUDES), or_default(&filter.excludes, DEFAULT_EXCLUDES)),
        false => (filter.included_tests.join(","), String::new()),
    };
    let excludes = format!("{excludes},{}", filter.excluded_tests.join(","));
    let mut included = Vec::new();
    for (list, excluding) in [(includes, false), (excludes, true)] {
        for item in ITEM.find_iter(&list).map(|item| item.as_str().trim_end_matches(',').trim()) {
            let (path, method) = parse(item.trim_start_matches('!').trim())?;
            match (excluding || item.starts_with('!'), method) {
                (true, None) => selection.class_excludes.push(Pattern::File { path, method: None }),
                (true, method) => selection.test_excludes.push(Pattern::File { path, method }),
                (false, method) => included.push((path, method)),
            }
        }
    }
    selection.class_includes =
        included.iter().map(|(path, _)| Pattern::File { path: path.clone(), method: None }).collect();
    if included.iter().any(|(_, method)| method.is_some()) {
        selection.test_includes = included.into_iter().map(|(path, method)| Pattern::File { path, method }).collect();
    }
    Ok(())
}

/// The pattern of the class file, and of the method if there is one.
fn parse(item: &str) -> Result<(Regex, Option<Regex>), regex::Error> {
    let expression = item.strip_prefix("%regex[").and_then(|rest| rest.strip_suffix(']'));
    let text = expression.unwrap_or(item);
    let (class, methods) = text.split_once('#').map_or((text, None), |(class, methods)| (class, Some(methods.trim())));
    if expression.is_some() {
        return Ok((whole(if class.is_empty() { ".*" } else { class })?, methods.map(whole).transpose()?));
    }
    let wildcards = |method: &str| regex::escape(method.trim()).replace(r"\*", ".*").replace(r"\?", ".");
    let methods =
        methods.filter(|methods| !methods.is_empty()).map(|methods| methods.split('+').map(wildcards).join("|"));
    Ok((ant(&class_file_pattern(class.trim()))?, methods.as_deref().map(whole).transpose()?))
}

fn class_file_pattern(class: &str) -> String {
    let stem = [".java", ".class", ".*"].iter().find_map(|extension| class.strip_suffix(extension)).unwrap_or(class);
    let path = stem.replace(['.', '\\'], "/");
    let extension = if path.is_empty() || path.ends_with('/') || path.ends_with("**") { "" } else { ".class" };
    format!("**/{path}{extension}")
}
