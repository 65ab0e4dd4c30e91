//! Proposes shorter forms of the tests that stay. Whether one will do is found out by running it.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::body::Statements;
use super::cover::Goal;
use super::search::Search;
use super::variants::Variants;

/// Up to this length, trying to do without each statement is cheap enough to start with.
const SHORT: usize = 8;

/// New cuts of the chosen tests, each with the variant that it is cut from.
pub fn propose(variants: &mut Variants<'_>, search: &Search<'_>, chosen: &[usize]) -> Vec<(usize, usize)> {
    let offers = search.hard_offers(chosen);
    let mut holders: FxHashMap<Goal, usize> = FxHashMap::default();
    offers.iter().flat_map(|offer| &offer.goals).for_each(|&goal| *holders.entry(goal).or_default() += 1);
    let passed = chosen.iter().map(|&it| variants.test_of(it)).unique().flat_map(|test| variants.cuts_of(test));
    let passed = search.hard_offers(&passed.filter(|cut| search.candidates.contains_key(cut)).collect_vec());
    let mut proposals = Vec::new();
    for offer in &offers {
        let Some((body, kept)) = variants.statements(offer.id) else { continue };
        let test = variants.test_of(offer.id);
        let needs = offer.goals.iter().filter(|goal| holders[goal] == 1).collect_vec();
        let will_do =
            |cut: &usize| passed.iter().any(|it| it.id == *cut && needs.iter().all(|goal| it.goals.contains(goal)));
        let statements = |cuts: Vec<usize>| cuts.into_iter().filter_map(|cut| Some(variants.statements(cut)?.1));
        let (good, bad): (Vec<usize>, Vec<usize>) = variants.cuts_of(test).into_iter().partition(will_do);
        let is_first_round = good.is_empty() && bad.is_empty();
        let bad = statements(bad).collect_vec();

        let mut cuts: Vec<Statements> = body.unrelated_parts(&kept);
        if is_first_round {
            cuts.extend(body.slices(&kept));
        }
        // What could go one at a time may go together.
        let mut least = kept.clone();
        for other in statements(good) {
            least = &least & &other;
            cuts.push(least.clone());
        }
        if !is_first_round || kept.len() <= SHORT {
            let singles = kept.iter().map(|&gone| body.without(&kept, gone));
            cuts.extend(singles.filter(|single| !bad.iter().any(|bad| single.is_subset(bad))));
        }
        cuts.retain(|cut| *cut != kept);
        proposals.extend(cuts.into_iter().filter_map(|cut| Some((variants.add(test, cut)?, offer.id))));
    }
    proposals
}
