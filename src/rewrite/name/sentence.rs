//! Says what a method does, from its name, for a table whose rows have no outcome in common.

use super::words;

const VERBS: &str = "abbreviate add apply build calculate classify compare compute convert count decode decrypt divide \
                     encode encrypt escape evaluate filter find format generate join map merge multiply normalize parse \
                     remove render replace resolve reverse rotate round score solve sort split subtract translate trim";
/// Such a parameter says less than its class may.
const VAGUE: [&str; 7] = ["input", "string", "text", "value", "candidate", "data", "other"];

/// As in `detects whether year is leap year` and `encodes text with cipher`. All are lower-case words.
///
/// `input` is what the method takes, or else what its object was made from.
pub fn about(class: &str, method: &[String], input: Option<&str>) -> Option<Vec<String>> {
    let (verb, rest) = method.split_first().filter(|_| !class.is_empty())?;
    let class = words::split(class);
    let is_said = |word: &String| method.iter().any(|it| it.get(..4).is_some_and(|stem| word.starts_with(stem)));
    // An `IsbnVerifier` is about ISBNs.
    let matter = match class.split_last() {
        Some((last, before)) if !before.is_empty() && (last.ends_with("er") || last.ends_with("or")) => before,
        _ => &class[..],
    };
    let is_new = !matter.iter().any(is_said);
    // In `numberToCheck` only the first word names the thing.
    let input = input.map(|it| words::split(it).into_iter().take_while(|word| word != "to").collect::<Vec<_>>());
    let input = input.filter(|it| !it.is_empty());
    let is_vague = input.as_ref().is_none_or(|it| it.iter().all(|word| VAGUE.contains(&&**word)));
    let text = |words: &[String]| words.join(" ");
    let thing = match &input {
        _ if is_vague && is_new && matter.len() < class.len() => text(matter),
        Some(input) => text(input),
        None => "input".to_owned(),
    };
    let sentence = match (&**verb, rest) {
        ("are" | "can", [noun, rest @ ..]) if noun.ends_with('s') && !rest.is_empty() => {
            format!("detects whether {noun} {verb} {}", text(rest))
        }
        ("is" | "has" | "can", [_, ..]) if input.is_some() => format!("detects whether {thing} {}", text(method)),
        ("get", [_, ..]) if input.is_some() => format!("derives {} from {thing}", text(rest)),
        _ if !VERBS.split_whitespace().any(|it| it == verb) => return None,
        (_, []) if is_new && !is_vague => format!("{} {thing} with {}", third_person(verb), text(&class)),
        (_, []) if is_new && matter.len() == class.len() => format!("{} with {}", third_person(verb), text(&class)),
        (_, []) => format!("{} {thing}", third_person(verb)),
        (_, [.., last]) if matches!(&**last, "of" | "for" | "from" | "to") => {
            format!("{} {} {thing}", third_person(verb), text(rest))
        }
        _ => format!("{} {}", third_person(verb), text(rest)),
    };
    Some(sentence.split(' ').map(str::to_owned).collect())
}

fn third_person(verb: &str) -> String {
    verb.strip_suffix('y').map_or_else(|| format!("{verb}s"), |stem| format!("{stem}ies"))
}
