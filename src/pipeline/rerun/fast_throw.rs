//! Tests that check the message of an exception which the JVM itself throws.
//!
//! Once optimised code has thrown such an exception, HotSpot reuses one without a message. So these tests race the
//! compiler, and which of them run early decides who wins.

use std::collections::HashSet;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::classify::Findings;
use crate::model::TestJvm;
use crate::model::record::{Outcome, Record, ThrowSite};
use crate::report::{Cause, Reason};
use crate::rewrite::{Restriction, Test};

/// A class and its message, in the JVM's own words.
static BY_THE_JVM: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = [
        r"NullPointerException: Cannot ",
        r"ArrayIndexOutOfBoundsException: (Index )?-?\d+( out of bounds|$)",
        r"ArithmeticException: / by zero",
        r"ClassCastException: .* cannot be cast to",
        r"ArrayStoreException: ",
    ];
    Regex::new(&format!(r"^java\.lang\.(?:{})", kinds.join("|"))).unwrap()
});

/// Keeps in order all tests that throw where one of them reads the message.
pub fn hold(jvm: &TestJvm, tests: &[Test], findings: &mut Findings) {
    if jvm.arguments.iter().any(|argument| argument == "-XX:-OmitStackTraceInFastThrow") {
        return;
    }
    let records = &findings.evidence.records;
    let with_records = || tests.iter().filter_map(|test| Some((&test.id, records.get(&test.id)?)));
    let reads_message = |record: &Record| record.calls.iter().any(|call| call.method.name.contains("Message"));
    let read: HashSet<ThrowSite> =
        with_records().filter(|(_, record)| reads_message(record)).flat_map(|(_, record)| sites(record)).collect();
    if read.is_empty() {
        return;
    }
    let throwers = with_records().flat_map(|(id, record)| sites(record).unique().map(move |site| (site, id)));
    let throwers = throwers.filter(|(site, _)| read.contains(site)).into_group_map();
    for (site, ids) in throwers.into_iter().filter(|(_, ids)| ids.len() > 1).sorted() {
        let why =
            format!("a test reads a message that the JVM drops once {}.{} has thrown before", site.class, site.method);
        for id in ids {
            findings.restrict(id, Restriction::InPlace, Cause::new(Reason::OrderDependent, &why));
        }
    }
}

fn sites(record: &Record) -> impl Iterator<Item = ThrowSite> {
    record.calls.iter().filter_map(|call| {
        let Outcome::Threw(thrown) = &call.outcome else { return None };
        thrown.site.filter(|_| {
            thrown.message.as_ref().is_some_and(|it| BY_THE_JVM.is_match(&format!("{}: {it}", thrown.class)))
        })
    })
}
