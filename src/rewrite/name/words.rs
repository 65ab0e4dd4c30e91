//! English for use in identifiers.

use heck::{ToLowerCamelCase, ToSnakeCase};

use crate::java::types::Type;
use crate::rewrite::tidy::WATCHED_ARRAYS;

const SMALL: [&str; 21] = [
    "Zero",
    "One",
    "Two",
    "Three",
    "Four",
    "Five",
    "Six",
    "Seven",
    "Eight",
    "Nine",
    "Ten",
    "Eleven",
    "Twelve",
    "Thirteen",
    "Fourteen",
    "Fifteen",
    "Sixteen",
    "Seventeen",
    "Eighteen",
    "Nineteen",
    "Twenty",
];
const TENS: [&str; 8] = ["Twenty", "Thirty", "Forty", "Fifty", "Sixty", "Seventy", "Eighty", "Ninety"];
const ORDINALS: [&str; 20] = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
    "fourteenth",
    "fifteenth",
    "sixteenth",
    "seventeenth",
    "eighteenth",
    "nineteenth",
    "twentieth",
];

/// A whole number from -100 to 100.
pub fn number(value: i64) -> Option<String> {
    match usize::try_from(value) {
        Err(_) => Some(format!("Minus{}", number(value.checked_neg()?)?)),
        Ok(small @ 0..=20) => Some(SMALL[small].to_owned()),
        Ok(round @ 21..100) if round % 10 == 0 => Some(TENS[round / 10 - 2].to_owned()),
        Ok(other @ 21..100) => Some(format!("{}{}", TENS[other / 10 - 2], SMALL[other % 10])),
        Ok(100) => Some("Hundred".to_owned()),
        Ok(_) => None,
    }
}

/// The name of one of several alike, counted from 0.
pub fn nth(name: &str, index: usize) -> String {
    match ORDINALS.get(index) {
        Some(ordinal) => format!("{ordinal}{}", capitalised(name)),
        None => format!("{name}{}", index + 1),
    }
}

/// An identifier as a later word of a camel-case name.
pub fn capitalised(name: &str) -> String {
    let name = lowered(name);
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// An identifier as the start of a camel-case name.
pub fn lowered(name: &str) -> String {
    if name.starts_with(char::is_lowercase) && !name.contains('_') {
        return name.to_owned();
    }
    Some(name.to_lower_camel_case())
        .filter(|it| it.starts_with(char::is_alphabetic))
        .unwrap_or_else(|| "value".to_owned())
}

/// The name of a constant, from the words that its text starts with.
pub fn constant(text: &str) -> String {
    const LONGEST: usize = 20;
    if text.bytes().all(|it| it.is_ascii_hexdigit()) {
        return "HEX_TEXT".to_owned();
    }
    let plain = text.replace(|it: char| !it.is_ascii_alphabetic(), " ");
    let mut length = 0;
    let fits = |word: &String| {
        length += word.len() + 1;
        length <= LONGEST
    };
    let words: Vec<_> = split(&plain).into_iter().filter(|word| word.len() > 2).take(3).take_while(fits).collect();
    if words.is_empty() { "TEXT".to_owned() } else { words.join("_").to_uppercase() }
}

pub fn split(name: &str) -> Vec<String> {
    name.to_snake_case().split('_').map(str::to_owned).collect()
}

pub fn join(words: &[String]) -> String {
    words.join("_").to_lower_camel_case()
}

pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        Some(stem) if !stem.is_empty() && !stem.ends_with(['a', 'e', 'o']) => format!("{stem}ies"),
        _ if noun.len() < 3 || noun.ends_with(|it: char| it == 's' || it == 'x' || it.is_numeric()) => {
            format!("{noun}Values")
        }
        _ if noun.ends_with("ch") || noun.ends_with("sh") => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

/// What a person would call a variable of this type, knowing nothing else.
pub fn noun(ty: Type) -> String {
    const LONGEST: usize = 14;
    if let Some(element) = ty.element() {
        return match element.primitive() {
            Some(primitive) => plural(primitive.keyword()),
            None if element == Type::string() => "strings".to_owned(),
            None if element.simple_name() == "Class" => "types".to_owned(),
            None => plural(&noun(element)),
        };
    }
    match ty.simple_name() {
        "String" | "CharSequence" => "text".to_owned(),
        "Class" => "type".to_owned(),
        WATCHED_ARRAYS => "inputs".to_owned(),
        "boolean" | "Boolean" => "flag".to_owned(),
        "char" | "Character" => "character".to_owned(),
        _ if ty.unboxed().is_some() => "number".to_owned(),
        name if name.len() <= LONGEST => lowered(name),
        name => split(name)
            .into_iter()
            .rfind(|word| word.len() > 2 && word.starts_with(char::is_alphabetic))
            .unwrap_or_else(|| lowered(name)),
    }
}
