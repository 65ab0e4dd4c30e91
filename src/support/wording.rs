//! Numbers, paths and users' text as they appear in messages.

use std::fmt::Display;
use std::path::Path;

use itertools::Itertools;

const NAMES_LISTED: usize = 3;

/// "1 test", "25,000 tests".
pub fn count(amount: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(amount), if amount == 1 { "" } else { "s" })
}

pub fn number(amount: usize) -> String {
    let digits = amount.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// The first few of some names: "a, b, c and 4 more".
pub fn listed(names: &[impl Display]) -> String {
    let unnamed = names.len().saturating_sub(NAMES_LISTED);
    let more = if unnamed > 0 { format!(" and {} more", number(unnamed)) } else { String::new() };
    format!("{}{more}", printable(&names.iter().take(NAMES_LISTED).join(", ")))
}

/// A path from the module's folder, with `/` between names. A path outside that folder stays whole.
pub fn relative(root: &Path, path: &Path) -> String {
    match path.strip_prefix(root) {
        Ok(inside) => inside.iter().map(|name| name.to_string_lossy()).join("/"),
        Err(_) => path.display().to_string(),
    }
}

/// One line of a user's text, with every character that could steer a terminal written as a Java escape.
pub fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || (character.is_control() && character != '\t') {
            line.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            line.push(character);
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_have_separators_and_plurals() {
        assert_eq!(
            [0, 1, 999, 1_234_567].map(|n| count(n, "test")),
            ["0 tests", "1 test", "999 tests", "1,234,567 tests"]
        );
    }

    #[test]
    fn terminal_escapes_are_spelled_out() {
        assert_eq!(printable("é\t\u{1b}[2J\r\n\u{9b}\u{202e}"), "é\t\\u001b[2J\\u000d\\u000a\\u009b\\u202e");
    }
}
