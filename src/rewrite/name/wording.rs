//! Puts a claim and details together. A detail that may have no part in an outcome never follows it, since a reader
//! would take it for the cause.

use itertools::Itertools;

use super::details::{Detail, Link, Weight};
use super::{Candidates, words};

pub const LONGEST: usize = 72;
/// How many details are tried alone, and how many in pairs, to tell tests apart.
const SINGLE_DETAILS: usize = 10;
const PAIRED_DETAILS: usize = 5;

/// The best name, and then the same with what could tell it apart. The claim is empty where `start` is a sentence.
pub fn candidates(start: &str, claim: &str, mut details: Vec<Detail>) -> Candidates {
    let name = |details: &[&Detail]| format!("{start}{}", append(claim, details));
    let is_complete = states_condition(claim);
    let has_cause = details.first().is_some_and(|it| it.weight == Weight::Deciding);
    let is_safe = has_cause || is_complete || !invites_cause(claim);
    details.retain(|it| {
        let is_harmless = is_safe || it.weight <= Weight::Notable || it.weight == Weight::Neutral;
        is_harmless && !is_filler(claim, it) && name(&[it]).len() <= LONGEST
    });
    let is_wanted = |it: &&Detail| {
        it.weight <= if claim.is_empty() && it.argument.is_some() { Weight::Notable } else { Weight::Ordinary }
    };
    let first = details.first().filter(is_wanted).filter(|_| !is_complete);
    let others = || details.iter().skip(usize::from(first.is_some()));
    // Another word for the same argument says as much, and so does any detail in place of a weak one.
    let stands_in = |it: &&Detail| match first {
        Some(first) if first.weight >= Weight::Unusual => it.weight <= Weight::Ordinary,
        Some(first) => first.argument.is_some() && it.argument == first.argument && it.weight <= Weight::Notable,
        None => it.weight <= Weight::Notable || it.weight == Weight::Neutral,
    };
    let near = [name(first.as_slice())].into_iter().chain(others().filter(stands_in).map(|it| name(&[it]))).collect();
    let singles = others().take(SINGLE_DETAILS).map(|it| vec![it]);
    let longer = singles.chain(others().take(PAIRED_DETAILS).combinations(2));
    let longer = longer.map(|more| first.into_iter().chain(more).collect_vec());
    let longer = longer.filter(|it| {
        // An example already gives every argument.
        let has_example =
            it.iter().any(|it| it.link == Link::For && it.weight == Weight::Neutral && it.argument.is_none());
        it.iter().filter_map(|it| it.argument).all_unique()
            && !(has_example && it.iter().any(|it| it.argument.is_some()))
    });
    Candidates { near, far: longer.map(|it| name(&it)).filter(|it| it.len() <= LONGEST).collect() }
}

/// Whether a detail would add only words to a claim.
fn is_filler(claim: &str, detail: &Detail) -> bool {
    let words = &detail.words;
    let is_setting = claim.contains("GivenTo") && words.ends_with("IsSet");
    let is_object =
        detail.link == Link::On && (states_condition(claim) || claim.is_empty() && detail.weight > Weight::Notable);
    claim.contains(words.strip_prefix("Explicit").unwrap_or(words)) || is_setting || is_object
}

/// A claim with details after it.
pub fn append(claim: &str, details: &[&Detail]) -> String {
    let details = details.iter().sorted_by_key(|it| (it.link, it.weight)).collect_vec();
    let accepts =
        matches!(claim, "DoesNotThrow" | "CreatesInstance") && details.first().is_some_and(|it| it.argument.is_some());
    let (mut text, mut last) = (if accepts { "Accepts" } else { claim }.to_owned(), None);
    for (index, detail) in details.iter().enumerate() {
        let link = match detail.link {
            Link::For if claim.contains("For") => Link::With,
            Link::With if claim.contains("With") && !claim.contains("For") => Link::For,
            link => link,
        };
        let is_accepted = accepts && detail.argument.is_some();
        if !is_accepted && last != Some(link) {
            text += &format!("{link:?}");
        } else if index > 0 {
            text += "And";
        }
        text += &detail.words;
        last = (!is_accepted).then_some(link);
    }
    text
}

/// Not so where the test checks no value, or where the outcome is the same whatever the input.
fn invites_cause(claim: &str) -> bool {
    const MODEST: &str = "DoesNotThrow CreatesInstance ReturnsNonNull ReturnsCopy ReturnsAnother ReturnsExpected";
    let is_unmoved = claim.starts_with("Leaves") && claim.ends_with("Unchanged");
    !(claim.is_empty()
        || claim.ends_with("HexString")
        || is_unmoved
        || MODEST.split_whitespace().any(|it| claim.starts_with(it)))
}

/// Whether a claim needs no situation, since it has one or holds in any.
pub fn states_condition(claim: &str) -> bool {
    const WORDS: &str = "for when on after from given rejects requires fails reverses includes stores adds unsupported \
                         parses collapses largest smallest";
    words::split(claim).iter().any(|word| words::is_in(WORDS, word))
}
