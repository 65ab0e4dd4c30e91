//! Finds few tests that kill every mutant, without running each test against each.
//!
//! Tests are chosen for their coverage first. Only a mutant that survives them is tried against other tests, and from
//! then on it has a say in the choice.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cover::{Goal, Offer, cover};
use super::{Mutant, TestRuns, Trial};

/// Each round knows more kills than the last, and may choose otherwise.
const MOST_ROUNDS: usize = 8;
const KILLERS_TO_CHOOSE_FROM: usize = 3;

/// A test, or some of its statements, that has passed.
pub struct Candidate {
    pub cost: u64,
    pub goals: Arc<[Goal]>,
    /// The sites of mutants that it reaches, in rising order.
    pub sites: Vec<u32>,
    /// The candidate that it was cut from.
    pub cut_from: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Kills {
    by_failure: Vec<usize>,
    /// Slow is not always endless, so these count only for a mutant that makes no test fail.
    by_timeout: Vec<usize>,
    tried: FxHashSet<usize>,
    /// It has survived some choice of tests.
    is_hard: bool,
    /// The time ran out before it was tried on all tests that may kill it.
    is_undecided: bool,
}

impl Kills {
    pub fn killers(&self) -> &[usize] {
        if self.by_failure.is_empty() { &self.by_timeout } else { &self.by_failure }
    }

    pub fn is_undecided(&self) -> bool {
        self.is_undecided && self.killers().is_empty()
    }
}

/// How many of `tests` are in `chosen`, which is in rising order.
pub fn among(tests: &[usize], chosen: &[usize]) -> usize {
    tests.iter().filter(|test| chosen.binary_search(test).is_ok()).count()
}

pub struct Search<'a> {
    pub mutants: &'a [Mutant],
    pub candidates: FxHashMap<usize, Candidate>,
    /// Beside `mutants`.
    pub kills: Vec<Kills>,
    pub is_out_of_time: bool,
}

impl<'a> Search<'a> {
    pub fn new(mutants: &'a [Mutant]) -> Self {
        let kills = vec![Kills::default(); mutants.len()];
        Self { mutants, candidates: FxHashMap::default(), kills, is_out_of_time: false }
    }

    /// The few of `pool` that have all its goals, and kill all that it kills of `targets`.
    pub fn choose(&mut self, pool: &[usize], targets: &[usize], runs: &mut dyn TestRuns) -> anyhow::Result<Vec<usize>> {
        let pool = self.cheapest_first(pool);
        let (mut searched, mut exhausted) = (FxHashSet::default(), FxHashSet::default());
        let mut chosen = Vec::new();
        for round in 0.. {
            let hard =
                targets.iter().copied().filter(|&it| self.kills[it].is_hard && searched.insert(it)).collect_vec();
            exhausted.extend(self.search_pool(&pool, &hard, runs)?);
            let last = std::mem::replace(&mut chosen, self.cover(&pool, |kills| kills.is_hard));
            if round > 0 && chosen == last || round == MOST_ROUNDS {
                break;
            }
            // A hard mutant may have forced a test in that the others make needless, so it meets all of them.
            let open = |kills: &Kills| kills.is_hard || among(&kills.by_failure, &chosen) == 0;
            let open =
                targets.iter().copied().filter(|&it| !exhausted.contains(&it) && open(&self.kills[it])).collect_vec();
            self.try_on(&chosen, &open, |kills| if kills.is_hard { KILLERS_TO_CHOOSE_FROM } else { 1 }, runs)?;
            for mutant in open {
                let kills = &mut self.kills[mutant];
                kills.is_hard |= among(&kills.by_failure, &chosen) == 0;
            }
        }
        // Where the rounds ran out, some easy mutants are known to be killed only by tests of an earlier round.
        let all_killed = |kills: &Kills| kills.killers().is_empty() || among(kills.killers(), &chosen) > 0;
        if targets.iter().all(|&it| all_killed(&self.kills[it])) { Ok(chosen) } else { Ok(self.cover(&pool, |_| true)) }
    }

    /// Runs mutants against those of `tests` that they have not met, until `wanted` more have killed each.
    pub fn try_on(
        &mut self,
        tests: &[usize],
        mutants: &[usize],
        wanted: impl Fn(&Kills) -> usize + Sync,
        runs: &mut dyn TestRuns,
    ) -> anyhow::Result<()> {
        let tests = self.cheapest_first(tests);
        let trials = mutants.iter().map(|&mutant| {
            let kills = &self.kills[mutant];
            let is_open = |test: &&usize| !kills.tried.contains(test) && self.may_kill(**test, mutant);
            (mutant, Trial { tests: tests.iter().filter(is_open).copied().collect(), kills_wanted: wanted(kills) })
        });
        let (mutants, trials): (Vec<_>, Vec<_>) = trials.filter(|(_, trial)| !trial.tests.is_empty()).unzip();
        let results = runs.try_mutants(&mutants, &|index| trials[index].clone())?;
        for ((mutant, trial), result) in mutants.into_iter().zip(trials).zip(results) {
            let Some(found) = result else {
                self.is_out_of_time = true;
                continue;
            };
            let failures = found.iter().filter(|kill| !kill.by_timeout).map(|kill| kill.test).collect_vec();
            let last = failures.last().filter(|_| failures.len() >= trial.kills_wanted);
            self.kills[mutant].tried.extend(trial.tests.into_iter().take_while_inclusive(|test| Some(test) != last));
            self.note(mutant, &found);
        }
        Ok(())
    }

    /// Tries mutants on a whole pool, cheapest first. A cut test is tried only on what its original kills. Answers
    /// the mutants that have now met all of the pool.
    fn search_pool(
        &mut self,
        pool: &[usize],
        mutants: &[usize],
        runs: &mut dyn TestRuns,
    ) -> anyhow::Result<Vec<usize>> {
        if mutants.is_empty() {
            return Ok(Vec::new());
        }
        let mut reachers: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
        for (rank, test) in pool.iter().enumerate() {
            self.candidates[test].sites.iter().for_each(|&site| reachers.entry(site).or_default().push(rank));
        }
        let lists = |mutant: usize| self.mutants[mutant].telling_sites().filter_map(|site| reachers.get(&site));
        // If the time runs out, all tests that reach an undecided mutant stay. So those with many go first.
        let by_reach = mutants.iter().copied().sorted_by_key(|&it| Reverse(lists(it).map(Vec::len).sum::<usize>()));
        let mutants = by_reach.filter(|&it| lists(it).next().is_some()).collect_vec();
        let has_cuts = pool.iter().any(|test| self.candidates[test].cut_from.is_some());
        let trial = |index: usize| {
            let kills = &self.kills[mutants[index]];
            let is_open = |test: &usize| {
                let original_kills = |original: usize| kills.killers().contains(&original);
                !kills.tried.contains(test) && (!has_cuts || self.candidates[test].cut_from.is_none_or(original_kills))
            };
            let tests = lists(mutants[index]).kmerge().dedup().map(|&rank| pool[rank]).filter(is_open).collect_vec();
            Trial { kills_wanted: if has_cuts { tests.len() } else { KILLERS_TO_CHOOSE_FROM }, tests }
        };
        let results = runs.try_mutants(&mutants, &trial)?;
        let mut exhausted = Vec::new();
        for (mutant, result) in mutants.into_iter().zip(results) {
            self.is_out_of_time |= result.is_none();
            self.kills[mutant].is_undecided = result.is_none();
            let found = result.unwrap_or_default();
            exhausted.extend((!has_cuts && found.len() < KILLERS_TO_CHOOSE_FROM).then_some(mutant));
            self.note(mutant, &found);
        }
        Ok(exhausted)
    }

    fn note(&mut self, mutant: usize, found: &[super::Kill]) {
        let kills = &mut self.kills[mutant];
        for kill in found {
            let list = if kill.by_timeout { &mut kills.by_timeout } else { &mut kills.by_failure };
            list.extend((!list.contains(&kill.test)).then_some(kill.test));
            kills.tried.insert(kill.test);
        }
    }

    pub fn may_kill(&self, test: usize, mutant: usize) -> bool {
        self.mutants[mutant].telling_sites().any(|site| self.candidates[&test].sites.binary_search(&site).is_ok())
    }

    /// What each test has, with the known kills of the mutants that count.
    pub fn offers(&self, tests: &[usize], counts: impl Fn(&Kills) -> bool) -> Vec<Offer> {
        let killed = self.killed_by_test(counts);
        tests.iter().map(|&id| self.offer(id, &killed)).collect()
    }

    pub fn hard_offers(&self, tests: &[usize]) -> Vec<Offer> {
        self.offers(tests, |kills| kills.is_hard)
    }

    /// `pool` has the cheapest first.
    fn cover(&self, pool: &[usize], counts: impl Fn(&Kills) -> bool) -> Vec<usize> {
        let killed = self.killed_by_test(counts);
        // Of thousands of tests with the same coverage, only the cheapest and those with a kill can be chosen.
        let mut seen = FxHashSet::default();
        let has_chance = |id: &&usize| {
            let candidate = &self.candidates[id];
            seen.insert(Arc::as_ptr(&candidate.goals)) || candidate.cost == 0 || killed.contains_key(id)
        };
        cover(&pool.iter().filter(has_chance).map(|&id| self.offer(id, &killed)).collect_vec(), |_| true)
    }

    fn offer(&self, id: usize, killed: &FxHashMap<usize, Vec<Goal>>) -> Offer {
        let Candidate { cost, goals, .. } = &self.candidates[&id];
        Offer { id, cost: *cost, goals: goals.iter().chain(killed.get(&id).into_iter().flatten()).copied().collect() }
    }

    fn killed_by_test(&self, counts: impl Fn(&Kills) -> bool) -> FxHashMap<usize, Vec<Goal>> {
        let mut killed: FxHashMap<usize, Vec<Goal>> = FxHashMap::default();
        for (mutant, kills) in self.kills.iter().enumerate().filter(|(_, kills)| counts(kills)) {
            kills.killers().iter().for_each(|&test| killed.entry(test).or_default().push(Goal::Kill(mutant as u32)));
        }
        killed
    }

    fn cheapest_first(&self, tests: &[usize]) -> Vec<usize> {
        tests.iter().copied().sorted_by_cached_key(|id| (self.candidates[id].cost, *id)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Check, Edit, Kill, Observed};
    use super::*;
    use crate::model::TestId;

    const TESTS: usize = 60;
    const SITES: u32 = 12;

    /// Knows the whole matrix, and answers only so many trials.
    struct Matrix {
        killers: Vec<Vec<usize>>,
        trials_left: usize,
        runs: usize,
    }

    impl TestRuns for Matrix {
        fn try_mutants(
            &mut self,
            mutants: &[usize],
            trial: &(dyn Fn(usize) -> Trial + Sync),
        ) -> anyhow::Result<Vec<Option<Vec<Kill>>>> {
            let run = |(index, &mutant): (usize, &usize)| {
                self.trials_left = self.trials_left.checked_sub(1)?;
                let Trial { tests, kills_wanted } = trial(index);
                let tests = tests.into_iter().inspect(|_| self.runs += 1);
                let killers = tests.filter(|test| self.killers[mutant].contains(test)).take(kills_wanted);
                Some(killers.map(|test| Kill { test, by_timeout: false }).collect())
            };
            Ok(mutants.iter().enumerate().map(run).collect())
        }

        fn compile(&mut self, _: &[Edit], _: &[(usize, TestId)]) -> anyhow::Result<Vec<(usize, usize)>> {
            unreachable!("a search only tries mutants")
        }

        fn observe(&mut self, _: &[usize]) -> anyhow::Result<Vec<Option<Observed>>> {
            unreachable!("a search only tries mutants")
        }

        fn check(&mut self, _: &[usize]) -> anyhow::Result<Check> {
            unreachable!("a search only tries mutants")
        }
    }

    #[test]
    fn each_mutant_with_a_killer_is_killed_by_a_chosen_test_or_is_undecided() {
        let mut random = fastrand::Rng::with_seed(19);
        let mutants = (0..5 * SITES).map(|it| Mutant { sites: it % SITES..it % SITES + 1, differs: 1 }).collect_vec();
        let (all_tests, all_mutants) = ((0..TESTS).collect_vec(), (0..mutants.len()).collect_vec());
        for trials_left in (0..200).map(|round| if round % 2 == 0 { usize::MAX } else { round }) {
            let mut search = Search::new(&mutants);
            for test in 0..TESTS {
                let sites = (0..SITES).filter(|_| random.bool()).collect_vec();
                let (cost, goals) = (random.u64(1..9), sites.iter().copied().map(Goal::Probe).collect());
                search.candidates.insert(test, Candidate { cost, goals, sites, cut_from: None });
            }
            let reachers = |mutant| (0..TESTS).filter(|&test| search.may_kill(test, mutant)).collect_vec();
            let pairs: usize = all_mutants.iter().map(|&mutant| reachers(mutant).len()).sum();
            let killers = |&mutant: &usize| {
                let rarity = [1, 1, 2, 3, 40][mutant % 5];
                reachers(mutant).into_iter().filter(|_| random.u8(..rarity) == 0).collect()
            };
            let mut matrix = Matrix { killers: all_mutants.iter().map(killers).collect(), trials_left, runs: 0 };

            let chosen = search.choose(&all_tests, &all_mutants, &mut matrix).unwrap();
            for (killers, kills) in matrix.killers.iter().zip(&search.kills).filter(|(it, _)| !it.is_empty()) {
                assert!(among(killers, &chosen) > 0 || kills.is_undecided() && search.is_out_of_time, "{trials_left}");
            }
            assert!(chosen.len() < TESTS / 3 && matrix.runs < pairs * 2 / 3, "{} of {pairs} runs", matrix.runs);
        }
    }
}
