//! Puts a claim and details together, and tells tests of one name apart.
//!
//! A reader takes a situation for the cause of the outcome, above all one that follows it. So only a cause follows, an odd
//! value comes first to set the scene, as in `padWithNegativeWidthReturnsFour`, and what is merely true is left out
//! unless one of those is told too.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::details::{Detail, Link, Weight};
use super::{Registry, words};

pub const LONGEST: usize = 76;
/// How many details are tried alone, and how many in pairs, to tell tests apart.
const SINGLE_DETAILS: usize = 8;
const PAIRED_DETAILS: usize = 4;

/// What can be said of a test, or of all rows of a table.
pub struct Wording<'a> {
    start: String,
    /// Empty where `start` is a sentence.
    claim: String,
    /// Those that its name has even if no other test is like it.
    usual: Vec<Detail<'a>>,
    others: Vec<Detail<'a>>,
}

impl<'a> Wording<'a> {
    /// The weightiest details come first.
    pub fn new(start: String, claim: String, mut others: Vec<Detail<'a>>) -> Self {
        let is_complete = states_condition(&claim);
        let is_safe = is_complete
            || !invites_cause(&claim)
            || others.first().is_some_and(|it| it.weight <= Weight::Unusual && it.link != Link::After);
        others.retain(|it| (is_safe || it.is_harmless()) && !is_filler(&claim, is_complete, it));
        let mut usual = Vec::<Detail<'a>>::new();
        for detail in others.iter().take_while(|it| it.weight <= Weight::Ordinary && !is_complete) {
            let is_wanted = match &usual[..] {
                [] => !claim.is_empty() || detail.weight <= Weight::Unusual || !detail.is_input(),
                // To name one odd value of two would be to blame it.
                [first] => first.weight > Weight::Deciding && detail.weight <= Weight::Unusual && detail.adds_to(first),
                _ => break,
            };
            if is_wanted && compose(&start, &claim, usual.iter().chain([detail]).collect()).len() <= LONGEST {
                usual.push(detail.clone());
            }
        }
        others.retain(|it| !usual.iter().any(|other| it.says_the_same(other)));
        Self { start, claim, usual, others }
    }

    fn plain(&self) -> String {
        compose(&self.start, &self.claim, self.usual.iter().collect())
    }

    /// Another word for an argument takes the place of the usual one.
    fn with(&self, more: &[&Detail<'_>]) -> Option<String> {
        let hides_cause = |it: &&Detail<'_>| {
            it.weight > Weight::Exact
                && self.usual.iter().any(|usual| usual.weight <= Weight::Notable && !it.adds_to(usual))
        };
        if more.iter().any(hides_cause) {
            return None;
        }
        let placed = |it: &&Detail<'_>| match self.usual.iter().find(|usual| !it.adds_to(usual)) {
            Some(usual) if usual.link == Link::For => Link::For,
            _ => it.link,
        };
        let more = more.iter().map(|it| Detail { link: placed(it), ..it.borrowed() }).collect_vec();
        // `NonEmptyKey` was only there for want of anything better.
        let stays = |usual: &&Detail<'_>| {
            more.iter().all(|it| it.adds_to(usual)) && !(usual.is_input() && usual.weight == Weight::Ordinary)
        };
        let details = self.usual.iter().filter(stays).chain(&more).collect_vec();
        // An exception's type is the first thing that a long name can spare.
        let brief = (self.claim.starts_with("Throws") && self.claim.ends_with("Exception")).then_some("Throws");
        let length = details.iter().map(|it| it.words.len()).sum::<usize>() + self.start.len();
        let claims = [&*self.claim].into_iter().chain(brief).filter(|claim| length + claim.len() <= LONGEST + 10);
        claims.map(|claim| compose(&self.start, claim, details.clone())).find(|it| it.len() <= LONGEST)
    }
}

/// A unique name for each. Of those that would share one, the simplest keeps it, and the others add what sets them apart.
pub fn deal(all: &[Wording<'_>], names: &mut Registry) -> Vec<String> {
    let mut families = indexmap::IndexMap::<_, Vec<_>>::new();
    all.iter().enumerate().for_each(|(index, it)| families.entry(it.plain()).or_default().push(index));
    let mut chosen = vec![None; all.len()];
    for (plain, family) in &families {
        let simplest = family.iter().min_by_key(|index| all[**index].others.len()).expect("a family has a member");
        chosen[*simplest] = names.reserve(plain).then(|| plain.clone());
    }
    for (plain, family) in &families {
        let mut holders = FxHashMap::<_, usize>::default();
        let details = family.iter().flat_map(|index| &all[*index].others);
        details.for_each(|it| *holders.entry((it.link, &*it.words)).or_default() += 1);
        let holders = |it: &Detail<'_>| holders[&(it.link, &*it.words)];
        for &index in family {
            chosen[index].get_or_insert_with(|| {
                let wording = &all[index];
                let telling = wording.others.iter().filter(|it| holders(it) < family.len().max(2));
                let telling = telling.sorted_by_cached_key(|it| (it.weight, holders(it))).collect_vec();
                // Many words for one value must not crowd out the others.
                let varied = || telling.iter().copied().unique_by(|it| it.about.ok_or(&it.words));
                let singles = telling.iter().copied().take(SINGLE_DETAILS).chain(varied().take(SINGLE_DETAILS));
                let singles = singles.unique_by(|it| &it.words).map(|it| vec![it]);
                let pairs = varied().take(PAIRED_DETAILS).combinations(2);
                let tries = singles.chain(pairs).sorted_by_key(|it| it[it.len() - 1].weight.max(Weight::Exact));
                let free = tries.filter_map(|it| wording.with(&it)).find(|name| names.reserve(name));
                // A bare number could pass for a part of the name, as in `Murmur3`.
                free.unwrap_or_else(|| names.numbered(&format!("{plain}Case")))
            });
        }
    }
    chosen.into_iter().flatten().collect()
}

/// Whether a detail would add only words to a claim.
fn is_filler(claim: &str, is_complete: bool, detail: &Detail<'_>) -> bool {
    let words = &*detail.words;
    let is_setting = claim.contains("GivenTo") && (words.ends_with("Set") || detail.link == Link::WhenCreatedWith);
    // It is the method that is refused, whatever it gets.
    let is_refused = claim == "IsUnsupported" && !words.ends_with("Argument");
    let is_new = detail.link == Link::On && words.starts_with("New") && (is_complete || claim.is_empty());
    claim.contains(words.strip_prefix("Explicit").unwrap_or(words)) || is_setting || is_new || is_refused
}

pub fn compose(start: &str, claim: &str, mut details: Vec<&Detail<'_>>) -> String {
    details.sort_by_key(|it| (it.link, it.about.map(|(back, index)| (usize::MAX - back, index))));
    // `isDigitAcceptsLetter` would say that a letter is a digit.
    let accepts = matches!(claim, "DoesNotThrow" | "CreatesInstance")
        && details.iter().any(|it| it.is_input())
        && !words::is_in("is has can contains equals matches", words::first(start));
    let sets_scene = |it: &&&Detail<'_>| it.link < Link::For && !claim.is_empty() && !(accepts && it.is_input());
    let mut name = start.to_owned();
    append(&mut name, details.iter().filter(sets_scene), claim);
    if accepts {
        name += "Accepts";
        name += &details.iter().filter(|it| it.is_input()).map(|it| &it.words).join("And");
    } else {
        name += claim;
    }
    append(&mut name, details.iter().filter(|it| !sets_scene(it) && !(accepts && it.is_input())), claim);
    name
}

fn append<'d>(name: &mut String, details: impl Iterator<Item = &'d &'d Detail<'d>>, claim: &str) {
    let is_cause_told = claim.starts_with("Rejects") || claim.starts_with("ThrowsFor");
    let mut last = None;
    for detail in details {
        let link = match detail.link {
            link if last.replace(link) == Some(link) => "And",
            Link::On => "On",
            Link::Of if !claim.is_empty() => "Of",
            Link::Called => "Called",
            Link::With => "With",
            Link::For if is_cause_told => "SuchAs",
            Link::For if claim.contains("For") => "With",
            Link::For | Link::Of => "For",
            Link::By => "By",
            Link::When => "When",
            Link::WhenCreatedWith => "WhenCreatedWith",
            Link::After => "After",
            Link::Before => "Before",
        };
        *name += link;
        *name += &detail.words;
    }
}

/// Not so where the test checks no value, or does not say which.
fn invites_cause(claim: &str) -> bool {
    const MODEST: [&str; 4] = ["DoesNotThrow", "CreatesInstance", "ReturnsCopy", "ReturnsAnother"];
    !(claim.is_empty()
        || MODEST.iter().any(|it| claim.starts_with(it))
        || ["NonNull", "Expected", "HexString"].iter().any(|it| claim.contains(it))
        || claim.starts_with("Leaves") && claim.ends_with("Unchanged"))
}

/// Whether a claim needs no situation, since it has one or holds in any.
pub fn states_condition(claim: &str) -> bool {
    const WORDS: [&str; 19] = [
        "For",
        "When",
        "On",
        "After",
        "From",
        "Given",
        "Rejects",
        "Requires",
        "Fails",
        "Reverses",
        "Includes",
        "Stores",
        "Adds",
        "Removes",
        "Unsupported",
        "Parses",
        "Collapses",
        "Largest",
        "Smallest",
    ];
    claim.match_indices(char::is_uppercase).any(|(at, _)| WORDS.contains(&words::first(&claim[at..])))
}
