//! Picks cheap tests that together reach every goal.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// Something that the suite does, and that the reduced suite must do too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Goal {
    Probe(u32),
    /// A method that a test calls, with what it throws or with the fact that it returns.
    Outcome(u32),
    Kill(u32),
}

#[derive(Clone, Debug)]
pub struct Offer {
    pub id: usize,
    /// 0 for a test that stays in any case.
    pub cost: u64,
    /// Each only once.
    pub goals: Vec<Goal>,
}

/// The ids of offers that have all of `wanted` that any has, in rising order. Apart from the free ones, none is spare.
pub fn cover(offers: &[Offer], wanted: impl Fn(Goal) -> bool) -> Vec<usize> {
    let (mut chosen, others): (Vec<usize>, Vec<usize>) = (0..offers.len()).partition(|&it| offers[it].cost == 0);
    let mut reached: FxHashSet<Goal> = chosen.iter().flat_map(|&it| &offers[it].goals).copied().collect();
    let value = |index: usize, reached: &FxHashSet<Goal>| {
        let gain = offers[index].goals.iter().filter(|&&goal| wanted(goal) && !reached.contains(&goal)).count();
        (Value { gain: gain as u64, cost: offers[index].cost }, Reverse(index))
    };
    // An offer's value only falls, so the best is known once its new value beats all old ones.
    let mut queue: BinaryHeap<_> = others.into_iter().map(|index| value(index, &reached)).collect();
    while let Some((_, Reverse(index))) = queue.pop() {
        let now = value(index, &reached);
        if now.0.gain == 0 {
            continue;
        } else if queue.peek().is_some_and(|next| *next > now) {
            queue.push(now);
        } else {
            chosen.push(index);
            reached.extend(&offers[index].goals);
        }
    }
    let chosen = chosen.into_iter().map(|index| &offers[index]).collect_vec();
    let spare = spare(&chosen, |offer| offer.cost > 0, wanted);
    chosen.iter().map(|offer| offer.id).filter(|id| !spare.contains(id)).sorted().collect()
}

/// The ids of offers that can all go together without the loss of a goal. The dearest and latest go first.
pub fn spare(offers: &[&Offer], may_go: impl Fn(&Offer) -> bool, wanted: impl Fn(Goal) -> bool) -> Vec<usize> {
    let mut holders: FxHashMap<Goal, usize> = FxHashMap::default();
    offers.iter().flat_map(|offer| &offer.goals).for_each(|&goal| *holders.entry(goal).or_default() += 1);
    let mut spare = Vec::new();
    for offer in offers.iter().filter(|offer| may_go(offer)).sorted_by_key(|offer| Reverse((offer.cost, offer.id))) {
        if offer.goals.iter().all(|&goal| holders[&goal] > 1 || !wanted(goal)) {
            offer.goals.iter().for_each(|goal| *holders.get_mut(goal).expect("it was counted") -= 1);
            spare.push(offer.id);
        }
    }
    spare
}

/// New goals for each unit of cost.
#[derive(Clone, Copy)]
struct Value {
    gain: u64,
    cost: u64,
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.gain * other.cost).cmp(&(other.gain * self.cost))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cover_has_every_goal_every_free_offer_and_nothing_spare() {
        let mut random = fastrand::Rng::with_seed(19);
        for _ in 0..500 {
            let offer = |id| {
                let goals = (0..20).filter(|_| random.u8(..5) == 0).map(Goal::Probe).collect();
                Offer { id, goals, cost: random.u64(..9) }
            };
            let offers = (0..25).map(offer).collect_vec();
            let goals_of = |ids: &[usize]| ids.iter().flat_map(|&id| &offers[id].goals).unique().count();
            let chosen = cover(&offers, |_| true);
            assert_eq!(goals_of(&chosen), goals_of(&(0..25).collect_vec()));
            for Offer { id, cost, .. } in &offers {
                let others = chosen.iter().copied().filter(|other| other != id).collect_vec();
                assert_eq!(chosen.contains(id), *cost == 0 || goals_of(&others) < goals_of(&chosen));
            }
        }
    }
}
