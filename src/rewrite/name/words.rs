//! English for use in identifiers.

use std::sync::LazyLock;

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
const ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];

/// As in `Colon`.
pub fn sign(sign: char) -> Option<&'static str> {
    const SIGNS: &str = " \t\n\r\0!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    const NAMES: &str = "Space Tab LineFeed CarriageReturn NulCharacter ExclamationMark DoubleQuote HashSign DollarSign \
        PercentSign Ampersand Apostrophe OpeningParenthesis ClosingParenthesis Asterisk PlusSign Comma Hyphen Dot Slash \
        Colon Semicolon LessThanSign EqualsSign GreaterThanSign QuestionMark AtSign OpeningBracket Backslash \
        ClosingBracket Caret Underscore Backtick OpeningBrace VerticalBar ClosingBrace Tilde";
    static ALL: LazyLock<Vec<&str>> = LazyLock::new(|| NAMES.split_whitespace().collect());
    Some(ALL[SIGNS.find(Some(sign).filter(|it| !it.is_alphanumeric())?)?])
}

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
        None => numbered(name, index + 1),
    }
}

/// A number right after another would change what the name says.
pub fn numbered(name: &str, number: usize) -> String {
    format!("{name}{}{number}", if name.ends_with(char::is_numeric) { "Case" } else { "" })
}

/// Names for this many alike. Only a few can be told apart by their ordinals.
pub fn one_of(name: &str, index: usize, count: usize) -> String {
    if count <= ORDINALS.len() { nth(name, index) } else { numbered(name, index + 1) }
}

/// The rest of a camel-case name that has this first word.
pub fn after<'a>(name: &'a str, word: &str) -> Option<&'a str> {
    name.strip_prefix(word).filter(|rest| rest.starts_with(char::is_uppercase))
}

pub fn starts_with(name: &str, word: &str) -> bool {
    name == word || after(name, word).is_some()
}

/// Some styles start each parameter with a letter, as in `pArray`.
pub fn without_prefix(name: &str) -> String {
    lowered(["p", "a", "an", "the"].iter().find_map(|prefix| after(name, prefix)).unwrap_or(name))
}

/// As in `String` and `ByteArray`.
pub fn type_word(ty: Type) -> String {
    ty.element().map_or_else(|| capitalised(ty.simple_name()), |element| type_word(element) + "Array")
}

/// What a method that starts with a verb gives, as in `encoded` for `encodeHex`.
pub fn participle(method: &str) -> Option<String> {
    const REGULAR: &str = "abbreviate append capitalize clone compress convert decode decrypt encode encrypt escape \
                           filter join merge negate normalize parse quote reduce remove render replace resolve \
                           reverse rotate round scale select sort transform translate unescape";
    const OTHERS: [(&str, &str); 7] = [
        ("copy", "copy"),
        ("find", "found"),
        ("format", "formatted"),
        ("split", "parts"),
        ("strip", "stripped"),
        ("trim", "trimmed"),
        ("wrap", "wrapped"),
    ];
    let regular = Some(first(method)).filter(|verb| is_in(REGULAR, verb));
    let other = || OTHERS.iter().find(|(verb, _)| starts_with(method, verb)).map(|(_, it)| (*it).to_owned());
    regular.map(|verb| format!("{}ed", verb.trim_end_matches('e'))).or_else(other)
}

/// An identifier as a later word of a camel-case name.
pub fn capitalised(name: &str) -> String {
    if name.bytes().all(|it| it.is_ascii_alphanumeric()) && name.starts_with(char::is_lowercase) {
        let mut name = name.to_owned();
        name[..1].make_ascii_uppercase();
        return name;
    }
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

pub fn is_in(list: &str, word: &str) -> bool {
    let is_edge = |at: Option<usize>| at.and_then(|at| list.as_bytes().get(at)).is_none_or(|it| *it == b' ');
    let is_whole = |at: usize| is_edge(at.checked_sub(1)) && is_edge(Some(at + word.len()));
    !word.is_empty() && list.contains(word) && list.match_indices(word).any(|(at, _)| is_whole(at))
}

/// The first word of a camel-case name.
pub fn first(name: &str) -> &str {
    &name[..name.char_indices().skip(1).find(|(_, it)| it.is_uppercase()).map_or(name.len(), |(at, _)| at)]
}

/// The word that programmers shorten to this one.
pub fn spelled_out(word: &str) -> &str {
    match word {
        "algo" => "algorithm",
        "arr" => "array",
        "buf" => "buffer",
        "ch" | "chr" => "character",
        "cls" | "clazz" => "class",
        "coll" => "collection",
        "func" => "function",
        "idx" => "index",
        "len" => "length",
        "num" => "number",
        "nums" => "numbers",
        "opt" => "option",
        "pat" => "pattern",
        "pos" => "position",
        "seq" => "sequence",
        "str" => "string",
        "strs" => "strings",
        "txt" => "text",
        "val" => "value",
        _ => word,
    }
}

/// Whether two words have one stem, as `encode` and `encoding` do.
pub fn are_akin(a: &str, b: &str) -> bool {
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    shared >= 5 || shared >= 3 && shared == a.len().min(b.len()) || a == b && !a.is_empty()
}

pub fn split(name: &str) -> Vec<String> {
    if name.bytes().all(|it| it.is_ascii_lowercase()) {
        return vec![name.to_owned()];
    }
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
        WATCHED_ARRAYS => "arrays".to_owned(),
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
