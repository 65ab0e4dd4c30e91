//! What an exception's message says of its cause, as words for a name.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::words::{self, capitalised};

/// A message by the kind of thing that it says. All words are capitalised and joined.
#[derive(Debug, PartialEq, Eq)]
pub enum Complaint {
    /// A thing has a fault, as in "key must not be null". The thing is empty where the message is vague about it.
    Fault {
        faults: Vec<String>,
        thing: String,
    },
    WrongType,
    /// The rest of a name, as in `RequiresRadixToBeEven`.
    Statement(String),
    /// The same, but its subject was a value, so a condition on the arguments would say more.
    Comparison(String),
}

const FAULTS: &str = "null|empty|blank|zero|negative|missing|invalid|illegal|unknown|unsupported|unrecogni[sz]ed|\
                      unexpected|undefined|unterminated|unparseable|malformed|bad|wrong|incorrect|duplicate|odd|\
                      ambiguous|insufficient|infinite";
/// A phrase cannot end with one of these.
const LINKS: &str = "and as at be because between but by for from got in into is least most must near not of on or than that to was \
                     when which while with";
const VAGUE: [&str; 9] = ["validated", "object", "argument", "parameter", "input", "value", "given", "provided", "it"];
const UNABLE: &str = "ThrowsWhenItCannot";
const MOST_WORDS: usize = 7;

type Reading = fn(&str, &str) -> Option<Complaint>;

/// The first that matches decides. Each reading gets the pattern's groups `a` and `b`.
static PATTERNS: LazyLock<Vec<(Regex, Reading)>> = LazyLock::new(|| {
    let forbids = "(?:must not|cannot|can not|cant|may not|should not|must never) be";
    let faults = format!("(?:{FAULTS})(?: (?:or |nor |and )?(?:{FAULTS}))*");
    let patterns: [(String, Reading); 21] = [
        ("cannot be cast|(?:is not|not) (?:of type|instance of)".into(), |_, _| Some(Complaint::WrongType)),
        (format!("^(?<b>.*?) ?(?:{forbids}|is|are|was) (?<a>{faults})(?: |$)"), fault),
        ("^(?<b>.*?) ?must be (?:non|not) ?(?<a>null|empty|negative|zero)".into(), fault),
        ("^(?<b>.*?) ?(?:must|should) be positive".into(), |_, thing| fault("nonPositive", thing)),
        (
            format!("^(?<b>.*?) ?(?:{forbids} (?:less|smaller|lower) than|must be (?:at least|greater than))$"),
            |_, thing| fault("tooSmall", thing),
        ),
        (
            format!("^(?<b>.*?) ?(?:{forbids} (?:more|greater|larger) than|must be (?:at most|less than))$"),
            |_, thing| fault("tooLarge", thing),
        ),
        (format!("^(?<a>.+?) {forbids} (?<b>.+)"), |thing, state| statement("Rejects", &format!("{thing} {state}"))),
        ("^(?:did not|could not|cannot|unable to) find (?<b>.+)".into(), |_, thing| fault("missing", thing)),
        ("^(?<b>.+) (?:missing|not (?:provided|specified|given))$".into(), |_, thing| fault("missing", thing)),
        ("^(?<b>.*?) ?(?:(?:is )?out of (?:bounds|range)|must be (?:between|in range|within))".into(), |_, thing| {
            fault("outOfRange", thing)
        }),
        ("^(?<b>.*?) ?(?:is )?not (?:supported|implemented)".into(), |_, thing| fault("unsupported", thing)),
        ("^(?<b>.*?) ?(?:is )?not valid(?<a>.*)".into(), |after, thing| fault("invalid", &format!("{thing} {after}"))),
        (format!("^(?<a>{faults}) (?<b>.+)"), fault),
        ("^no such (?<b>.+)".into(), |_, thing| fault("unknown", thing)),
        ("^(?:cannot|can not|cant|could not|unable to|failed to) (?<a>.+)".into(), |act, _| statement(UNABLE, act)),
        ("overflow".into(), |_, _| statement("ThrowsOn", "overflow")),
        ("^(?:division |divide )?by zero".into(), |_, _| statement("ThrowsOn", "division by zero")),
        ("^(?<a>.+?) (?:must|should) (?<b>.+)".into(), |thing, duty| {
            statement("Requires", &format!("{thing} to {duty}"))
        }),
        ("^(?<a>(?:is|exceeds) .+)".into(), |clause, _| {
            Some(Complaint::Comparison(phrase("ThrowsWhenValue", clause)?))
        }),
        ("^(?<a>no .+|.+ (?:is|are|was|has|have|does|contains|exceeds|not|already|too) .+)".into(), |clause, _| {
            let has_verb = clause.split(' ').any(|word| words::is_in("is are was has have does do did can will", word));
            statement("ThrowsWhen", &if has_verb { clause.to_owned() } else { clause.replacen(" not ", " is not ", 1) })
        }),
        ("^(?<a>.+) (?:expected|required)$".into(), |thing, _| statement("Requires", thing)),
    ];
    patterns.into_iter().map(|(pattern, reading)| (Regex::new(&pattern).expect("valid"), reading)).collect()
});

/// Whatever is quoted or bracketed is a value.
static VALUES: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(^|\W)'.*'|".*"|\[.*\]|\(.*\)|\{.*\}|<.*>"#).expect("valid"));

static CLAUSE_END: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[:;,!?\n]|\.(\s|$)| - ").expect("valid"));

/// `inputs` are the texts that the test passed, which are values wherever the message repeats them.
pub fn read(message: &str, inputs: &[&str], method: &str) -> Option<Complaint> {
    let mut text = VALUES.replace_all(message, "$1 ").into_owned();
    // Generators also pass the messages that they find in the code.
    for input in inputs.iter().filter(|input| !input.trim().is_empty() && **input != message) {
        let is_whole = |(at, _): &(usize, &str)| {
            !text[..*at].ends_with(char::is_alphanumeric)
                && !text[at + input.len()..].starts_with(char::is_alphanumeric)
        };
        if let Some((at, _)) = text.rmatch_indices(input).find(is_whole) {
            text.replace_range(at..at + input.len(), " ");
        }
    }
    let text = text.replace('\'', "").replace("non-", "non ");
    CLAUSE_END.split(&text).take(2).find_map(|clause| {
        let is_word = |word: &&str| word.len() > 1 && word.bytes().all(|it| it.is_ascii_alphabetic());
        let words = clause.split([' ', '/']).filter(is_word).flat_map(words::split);
        let clause = words.filter(|word| !matches!(&**word, "the" | "an")).join(" ");
        let (groups, reading) = PATTERNS.iter().find_map(|(pattern, it)| Some((pattern.captures(&clause)?, it)))?;
        let group = |name| groups.name(name).map_or("", |it| it.as_str());
        reading(group("a"), group("b")).map(|it| without_verb(it, &words::split(method)[0]))
    })
}

/// What a type such as `AlreadySelectedException` or `MissingOptionException` says by its name.
pub fn of_type(exception: &str) -> Option<Complaint> {
    let name = words::split(exception.strip_suffix("Exception")?).join(" ");
    match name.rsplit_once(' ')? {
        (_, "argument" | "state" | "pointer" | "operation") => None,
        (_, last) if last.ends_with("ed") || last == "found" => statement("ThrowsWhen", &name),
        _ => read(&name, &[], ""),
    }
}

/// `parseThrowsWhenItCannotParseQuery` says its verb twice, and what it cannot handle it rejects.
fn without_verb(complaint: Complaint, verb: &str) -> Complaint {
    let Complaint::Statement(claim) = &complaint else { return complaint };
    let after = |verb: &&str| words::after(claim, &format!("{UNABLE}{}", capitalised(verb)));
    let Some(rest) = [verb, "handle", "accept"].iter().find_map(after) else { return complaint };
    let rest_words = words::split(rest);
    Complaint::Statement(match () {
        () if is_link(&rest_words[0]) || rest_words[0] == "after" => format!("Fails{rest}"),
        () if rest_words.len() > 1 || FAULTS.split('|').any(|it| it == rest_words[0]) => format!("Rejects{rest}"),
        () => format!("RejectsInvalid{rest}"),
    })
}

fn is_link(word: &str) -> bool {
    words::is_in(LINKS, word)
}

fn fault(faults: &str, thing: &str) -> Option<Complaint> {
    let faults = faults.split(' ').filter(|word| !matches!(*word, "or" | "nor" | "and")).map(capitalised).collect();
    // "Number of characters" is one thing, and "character at index" a thing and its place.
    let words = thing.split_whitespace().take_while(|word| *word == "of" || !is_link(word)).collect_vec();
    let words = &words[..words.iter().rposition(|word| !is_link(word)).map_or(0, |last| last + 1)];
    let words = words.iter().skip_while(|word| VAGUE.contains(word) || is_link(word)).collect_vec();
    (words.len() <= 4)
        .then(|| Complaint::Fault { faults, thing: words.into_iter().map(|it| capitalised(it)).collect() })
}

fn statement(start: &str, clause: &str) -> Option<Complaint> {
    phrase(start, clause).map(Complaint::Statement)
}

/// A clause that is too long, or that ended with a value, is cut before a word that only adds a detail.
fn phrase(start: &str, clause: &str) -> Option<String> {
    let words = clause.split_whitespace().collect_vec();
    let ends_well = |length: &usize| {
        let adds_detail =
            |next: &&str| ["at", "because", "but", "for", "from", "in", "on", "to", "with"].contains(next);
        // In "cannot convert value to type X", `type` only introduced a value.
        !is_link(words[length - 1])
            && !(words.contains(&"to") && words::is_in("type class", words[length - 1]))
            && words.get(*length).is_none_or(adds_detail)
    };
    let length = (1..=words.len().min(MOST_WORDS)).rev().find(ends_well)?;
    Some(start.to_owned() + &words[..length].iter().map(|word| capitalised(word)).join(""))
}
