//! What a method has done to a text.

use itertools::Itertools;

use super::words;

/// The most telling first. The name of a method that edits a text says better which part it leaves.
pub fn relations(input: &str, result: &str, is_edit: bool) -> Vec<String> {
    let differs = input != result && !result.is_empty();
    let is_title = |word: &str| word.chars().next().is_none_or(|it| !it.is_lowercase());
    let is_recased = differs && result.eq_ignore_ascii_case(input);
    let changes = [
        (differs && result == input.trim(), "TrimsInput"),
        (differs && result == input.to_uppercase(), "ConvertsInputToUpperCase"),
        (differs && result == input.to_lowercase(), "ConvertsInputToLowerCase"),
        (is_recased && result.split(' ').all(is_title), "StartsEachWordInUpperCase"),
        (is_recased, "ChangesOnlyLetterCase"),
        (differs && result.chars().eq(input.chars().rev()), "ReversesInput"),
    ];
    let parts = [
        (!is_edit && input.starts_with(result), "ReturnsStartOfInput"),
        (!is_edit && input.ends_with(result), "ReturnsEndOfInput"),
        (!is_edit && input.contains(result), "ReturnsPartOfInput"),
    ];
    let holding = |all: &[(bool, &str)]| all.iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect_vec();
    let edit = || added(input, result).or_else(|| removed(input, result)).or_else(|| replaced(input, result));
    [holding(&changes), Vec::from_iter((differs && !input.is_empty()).then(edit).flatten()), holding(&parts)].concat()
}

/// As in `Hyphens`, if they are all the same.
fn signs(all: &[char]) -> Option<String> {
    let sign = words::sign(*all.iter().all_equal_value().ok()?)?;
    Some(if all.len() > 1 { words::plural(sign) } else { sign.to_owned() })
}

fn added(input: &str, result: &str) -> Option<String> {
    let (before, after) = result.split_once(input)?;
    let place = if before.is_empty() {
        "After"
    } else if after.is_empty() {
        "Before"
    } else {
        "Around"
    };
    let more = format!("{before}{after}");
    let brackets = words::is_in("() [] {} <>", &more).then(|| "Brackets".to_owned());
    Some(format!("Adds{}{place}Input", brackets.or_else(|| signs(&more.chars().collect_vec()))?))
}

fn removed(input: &str, result: &str) -> Option<String> {
    let mut kept = result.chars().peekable();
    let gone = input.chars().filter(|it| kept.next_if_eq(it).is_none()).collect_vec();
    Some(format!("Removes{}", signs(&gone).filter(|_| kept.peek().is_none())?))
}

fn replaced(input: &str, result: &str) -> Option<String> {
    let (old, new): (Vec<_>, Vec<_>) = input.chars().zip(result.chars()).filter(|(old, new)| old != new).unzip();
    let new = signs(&new).filter(|_| input.chars().count() == result.chars().count())?;
    Some(format!("Replaces{}With{new}", signs(&old).as_deref().unwrap_or("SomeCharacters")))
}
