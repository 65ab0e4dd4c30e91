//! Names for the groups of tests that keep their text: what the tests' own names share, in their own style.

use heck::ToSnakeCase;
use itertools::Itertools;

use super::gist::{Gists, Statement};
use super::sentence;
use super::words::{self, capitalised};
use crate::java::literal::Literal;
use crate::java::value::Value;
use crate::rewrite::Form;
use crate::rewrite::group::CloneGroup;
use crate::rewrite::read::Suite;

/// These say nothing by themselves, and cannot end a name.
const FILLERS: &str = "a an and are as at be by can case cases for from given gives has have if in is it must not of on or return \
                       returns should test tests than that the then to when with";
/// With one of these, a name says what happens, and not only to what.
const VERBS: &str =
    "accept accepts are can cannot does fails has have is reject rejects return returns should throw throws";

pub fn candidates(suite: &Suite, gists: &Gists<'_>, group: &CloneGroup) -> Vec<String> {
    let names = group.tests.iter().map(|test| &*suite.member(*test).name).collect_vec();
    let Statement { class, method, claim } = gists.statements(&group.tests).swap_remove(0);
    let (subject, shared) = (words::split(&method), shared_words(&names));
    let topic = shared.iter().filter(|word| !subject.contains(word) && !is_in(FILLERS, word)).cloned().collect_vec();
    if group.form == Form::Calls {
        let names =
            [method.clone(), method + &claim].into_iter().chain((!topic.is_empty()).then(|| words::join(&shared)));
        return names.map(|name| format!("check{}", capitalised(&name))).collect();
    }
    let all_start_with = |word: &str| names.iter().all(|name| words::split(name)[0] == word);
    let gist = gists.of(group.tests[0]);
    let says_little = ["ReturnsExpected", "Classifies", "GivesExpected"].iter().any(|it| claim.starts_with(it));
    let sentence = sentence::about(class, &subject, gist.input.as_deref());
    let sentence = sentence.filter(|_| says_little && !all_start_with("should"));
    let claim = words::split(&claim);
    let claim = if all_start_with("should") { after_should(claim) } else { claim };
    let lacks_subject = shared.first().is_some_and(|word| matches!(&**word, "is" | "are"));
    let says_what_happens = !topic.is_empty() && !lacks_subject && shared.iter().any(|word| is_in(VERBS, word));
    // A name that opens with a verb, as `billsDays` does, has no words that could follow `for`.
    let opens_with_verb = shared.first().is_some_and(|word| word.ends_with('s') && *word == words::split(names[0])[0]);
    let said = [&subject[..], &claim, &words::split(class)].concat();
    let is_new = |word: &String| word.len() > 3 && !said.iter().any(|it| it.len() > 2 && word.starts_with(it));
    let topic = if opens_with_verb || gist.cause.is_some() || !topic.iter().any(is_new) { Vec::new() } else { topic };
    let link = if claim.iter().any(|word| word == "for") { "in" } else { "for" };
    let stated = [&subject[..], &claim].concat();
    // One word is too often a fragment.
    let with_topic = (topic.len() > 1).then(|| [&stated[..], &[link.to_owned()], &topic].concat());
    let in_style = |words: Vec<String>| {
        let words = all_start_with("test").then(|| "test".to_owned()).into_iter().chain(words).collect_vec();
        let is_snake = names.iter().all(|name| name.contains('_') && !name.contains(char::is_uppercase));
        if is_snake { words.join("_").to_snake_case() } else { words::join(&words) }
    };
    says_what_happens
        .then_some(shared)
        .into_iter()
        .chain(sentence)
        .chain(with_topic)
        .chain([stated])
        .map(in_style)
        .collect()
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().contains(&word)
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

/// `returns null` becomes `should return null`.
fn after_should(mut claim: Vec<String>) -> Vec<String> {
    claim[0] = match &*claim[0] {
        "is" => "be",
        "has" => "have",
        "does" => "",
        verb => verb.strip_suffix('s').unwrap_or(verb),
    }
    .to_owned();
    ["should".to_owned()].into_iter().chain(claim).filter(|word| !word.is_empty()).collect()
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
