//! The patterns in `rules.json`. They keep to what Rust and JavaScript read alike, with `\w` only inside brackets.

use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Deserializer};

pub const RULES_JSON: &str = include_str!("rules.json");
pub static RULES: LazyLock<Rules> = LazyLock::new(|| serde_json::from_str(RULES_JSON).expect("the rules are valid"));

#[derive(Deserialize)]
pub struct Rules {
    /// These take away what a console prints around a name.
    pub console: Vec<Rule>,
    /// These have the groups `class`, `name`, `row` and `label`, as far as a spelling gives them.
    pub spellings: Vec<Rule>,
    /// These make a row's values the same text, be they written in Java or printed in a report.
    pub values: Vec<Rule>,
}

#[derive(Deserialize)]
pub struct Rule {
    #[serde(deserialize_with = "compiled")]
    pub pattern: Regex,
    #[serde(default)]
    to: String,
}

pub fn rewritten(rules: &[Rule], text: &str) -> String {
    rules.iter().fold(text.to_owned(), |text, rule| rule.pattern.replace_all(&text, &rule.to).into_owned())
}

fn compiled<'de, D: Deserializer<'de>>(source: D) -> Result<Regex, D::Error> {
    let pattern = String::deserialize(source)?;
    RegexBuilder::new(&pattern).dot_matches_new_line(true).build().map_err(serde::de::Error::custom)
}
