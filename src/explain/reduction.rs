//! What a reduction says of one test: why it stays, or what stands in for it.

use super::answer::{labelled, labelled_list};
use crate::report::{DroppedTest, KeptTest, MutantEntry, Report, why_kept};

pub fn of_kept(kept: &KeptTest) -> Vec<String> {
    let remarks = [
        Some(why_kept(kept.why)),
        kept.is_shortened.then_some("It was shortened, so it does only a part of what its original does."),
        kept.adds_nothing.then_some("It adds no coverage, kill or outcome, so it could go."),
    ];
    let kill = |MutantEntry { class, line, method, change }: &_| format!("kills {class}:{line} in {method}: {change}");
    let alone = (kept.only_kills.iter().map(kill))
        .chain(kept.only_covers.iter().map(|line| format!("covers code in {line}")))
        .chain(kept.only_shows.iter().map(|outcome| format!("shows that {outcome}")));
    [labelled_list("Stays", remarks.into_iter().flatten()), labelled_list("Only it", alone)].concat()
}

pub fn of_dropped(report: &Report, test: &DroppedTest) -> Vec<String> {
    let kept = test.stand_ins.iter().map(|&index| &report.tests[index]);
    let kept = kept.map(|test| format!("{}#{} -> {}", test.class, test.method, report.new_name(test)));
    let stand_ins = labelled_list("Stand-ins", kept.chain(test.other_stand_ins.iter().cloned()));
    let now = match stand_ins.is_empty() {
        true => "dropped: it has no coverage or outcome that needs a stand-in",
        false => "dropped: its stand-ins have all its coverage and outcomes",
    };
    [vec![labelled("Now", now)], stand_ins].concat()
}
