//! Names for the groups of tests that keep their text: what the tests' own names share, in their own style.

use heck::ToSnakeCase;
use itertools::Itertools;

use super::details::{Detail, Link, Weight};
use super::gist::{Gists, Statement};
use super::wording;
use super::words::{self, capitalised, is_in};
use crate::java::literal::Literal;
use crate::java::value::Value;
use crate::rewrite::Form;
use crate::rewrite::group::CloneGroup;
use crate::rewrite::read::Suite;

/// These say nothing by themselves, and cannot end a name.
const FILLERS: &str = "a an and are as at be by can case cases for from given gives has have if in is it must not of on only or return \
                       returns should test tests than that the then to when with";
/// With one of these, a name says what happens, and not only to what.
const VERBS: &str =
    "accept accepts are can cannot does fails has have is reject rejects return returns should throw throws";

pub fn candidates(suite: &Suite, gists: &Gists<'_>, group: &CloneGroup) -> Vec<String> {
    let names = group.tests.iter().map(|test| &*suite.member(*test).name).collect_vec();
    let Statement { method, claim, .. } = gists.statements(&group.tests).swap_remove(0);
    let (subject, shared) = (words::split(&method), shared_words(&names));
    let topic = shared.iter().filter(|word| !subject.contains(word) && !is_in(FILLERS, word)).cloned().collect_vec();
    let gist = gists.of(group.tests[0]);
    if group.form == Form::Calls {
        let outcome = if gist.cause.is_some() { "Throws" } else { "" };
        let names = [format!("{method}{outcome}")]
            .into_iter()
            .chain(topic.first().map(|it| format!("{method}{}", capitalised(it))));
        return names.map(|name| format!("check{}", capitalised(&name))).collect();
    }
    let all_start_with = |word: &str| names.iter().all(|name| words::split(name)[0] == word);
    let run = longest_run(&names);
    let phrase = gist.phrase.as_ref().filter(|_| claim.contains("Expected") && !claim.contains("And"));
    let mut stated = match phrase {
        // People write a table of faults to list the inputs that are refused.
        None if gist.cause.is_some() && !wording::states_condition(&claim) => {
            let claim = if claim.contains("IllegalArgument") { "Rejects".to_owned() } else { format!("{claim}For") };
            [subject.clone(), words::split(&format!("{claim}InvalidInput"))].concat()
        }
        Some(phrase) => {
            // Each row has its own names for its locals, and the shortest is the least likely to be true of it alone.
            let topic = run.iter().skip_while(|it| is_in(FILLERS, it)).join(" ");
            let all = group.tests.iter().map(|test| gists.of(*test).phrase.as_ref().unwrap_or(phrase));
            all.map(|it| it.sentence(&topic, None)).min_by_key(Vec::len).unwrap_or_default()
        }
        None => {
            let details = gists.details(&group.tests);
            let is_wanted = |it: &Detail<'_>| {
                it.weight <= Weight::Notable && it.link >= Link::With && !wording::states_condition(&claim)
            };
            let detail = details.into_iter().find(is_wanted).map(|it| Detail { link: it.link.max(Link::For), ..it });
            match claim.strip_prefix("CreatesExpected") {
                // Both sides of the check are made anew.
                Some(noun) => {
                    [subject.clone(), words::split(&format!("CreatesEqual{}FromEquivalentInput", words::plural(noun)))]
                        .concat()
                }
                None => words::split(&wording::compose(&method, &claim, detail.iter().collect())),
            }
        }
    };
    if all_start_with("should") {
        let verb = if phrase.is_some() && method != "toString" { 0 } else { subject.len() };
        stated.splice(verb..=verb, after_should(&stated[verb]));
    }
    // The shared words are a sentence only if nothing has dropped out of their middle.
    let says_what_happens = !topic.is_empty()
        && shared == run
        && !is_in("is are", &shared[0])
        && shared.iter().any(|word| is_in(VERBS, word));
    let is_new = |word: &String| !is_in(FILLERS, word) && !stated.iter().any(|it| words::are_akin(word, it));
    let situation = run.iter().filter(|it| is_new(it)).cloned().collect_vec();
    let with_topic = (!situation.is_empty()).then(|| [&stated[..], &["for".to_owned()], &situation].concat());
    // An outcome wants its condition. One word is too often a fragment.
    let lacks_condition = phrase.is_none() && !wording::states_condition(&words::join(&stated)) && situation.len() > 1;
    // A second table of one method is best known by one of its rows.
    let row = names.iter().map(|it| words::split(it)).min_by_key(Vec::len).unwrap_or_default();
    let row = row.into_iter().skip_while(|it| !is_new(it)).collect_vec();
    let is_told = row.iter().any(|it| is_new(it) && it.bytes().all(|it| it.is_ascii_alphabetic()));
    let with_example = is_told.then(|| [&stated[..], &["such".to_owned(), "as".to_owned()], &row].concat());
    let mut names_by_evidence = [Some(stated), with_topic, with_example];
    names_by_evidence[..2].rotate_left(lacks_condition.into());
    let in_style = |words: Vec<String>| {
        let words = all_start_with("test").then(|| "test".to_owned()).into_iter().chain(words).collect_vec();
        let is_snake = names.iter().all(|name| name.contains('_') && !name.contains(char::is_uppercase));
        if is_snake { words.join("_").to_snake_case() } else { words::join(&words) }
    };
    says_what_happens
        .then_some(shared)
        .into_iter()
        .chain(names_by_evidence.into_iter().flatten())
        .map(in_style)
        .collect()
}

/// The most words in a row that all names have.
fn longest_run(names: &[&str]) -> Vec<String> {
    let all = names.iter().map(|name| words::split(name.trim_end_matches(char::is_numeric))).collect_vec();
    let first = all[0].strip_prefix(&["test".to_owned()]).unwrap_or(&all[0]);
    let is_whole = |run: &&[String]| {
        !is_in(FILLERS, &run[run.len() - 1]) && run.iter().all(|it| it.starts_with(char::is_alphabetic))
    };
    let runs = (1..=first.len()).rev().flat_map(|length| first.windows(length));
    runs.filter(is_whole)
        .find(|run| all.iter().all(|name| name.windows(run.len()).contains(run)))
        .unwrap_or_default()
        .to_vec()
}

/// The words of the first name that all have, without numbers, and without a link that has lost what it led to.
fn shared_words(names: &[&str]) -> Vec<String> {
    let split = |name: &&str| words::split(name.trim_end_matches(char::is_numeric));
    let all = names.iter().map(split).collect_vec();
    let is_shared = |word: &String| word.starts_with(char::is_alphabetic) && all.iter().all(|it| it.contains(word));
    let mut shared = Vec::new();
    for run in all[0].split(|word| !is_shared(word)) {
        shared.extend(&run[..run.iter().rposition(|word| !is_in(FILLERS, word)).map_or(0, |last| last + 1)]);
    }
    shared.into_iter().filter(|word| *word != "test").cloned().collect()
}

/// `returns` becomes `should return`.
fn after_should(verb: &str) -> Vec<String> {
    let plain = match verb {
        "is" => "be".to_owned(),
        "has" => "have".to_owned(),
        "does" => return vec!["should".to_owned()],
        _ if verb.ends_with("ies") => verb.replace("ies", "y"),
        _ if ["sses", "shes", "ches"].iter().any(|it| verb.ends_with(it)) => verb[..verb.len() - 2].to_owned(),
        _ => verb.strip_suffix('s').unwrap_or(verb).to_owned(),
    };
    vec!["should".to_owned(), plain]
}

/// Whether the tests' names differ only by spelling out the one value in which the tests differ.
pub fn only_repeat_values(suite: &Suite, group: &CloneGroup) -> bool {
    let rest = |(test, row): (&usize, &Vec<Value>)| {
        let ([value], false) = (&row[..], suite.body(*test).as_written.as_ref()?.has_display_name) else { return None };
        let spellings = match value.meaning()? {
            Value::Null => vec!["null".to_owned()],
            Value::Enum(_, name) => vec![name.to_string()],
            Value::Literal(Literal::String(text)) if text.is_empty() => vec!["empty".to_owned()],
            Value::Literal(Literal::String(text)) => vec![String::from_utf16_lossy(text)],
            Value::Literal(literal) => {
                literal.integer().iter().flat_map(|it| [Some(it.to_string()), words::number(*it)]).flatten().collect()
            }
            _ => return None,
        };
        let letters = |text: &str| text.to_lowercase().replace('_', "");
        let name = letters(&suite.member(*test).name);
        spellings
            .iter()
            .find_map(|it| name.rsplit_once(&letters(it)).map(|(before, after)| format!("{before} {after}")))
    };
    group.tests.iter().zip(&group.table.rows).map(rest).all_equal_value().is_ok_and(|rest| rest.is_some())
}
