//! A reduction from start to end: choose tests, shorten them, add a margin, and check the result.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cover::{Goal, Offer, cover, spare};
use super::search::{Candidate, Search, among};
use super::variants::Variants;
use super::{Edit, Input, Kept, Observed, Reduced, Role, TestRuns, Why, edit, margin, shorten};
use crate::model::{Failure, TestId};

/// Each round compiles, and starts JVMs.
const MOST_ROUNDS_OF_CUTS: usize = 5;
const MOST_REPAIRS: usize = 4;

pub fn reduce(mut input: Input<'_>, runs: &mut dyn TestRuns) -> anyhow::Result<Reduced> {
    let numbers = 0..input.roles.len() + input.others.len();
    let counted = numbers.filter(|&number| input.roles.get(number) != Some(&Role::Stays)).collect_vec();
    let mut observed = Vec::new();
    for (&number, result) in counted.iter().zip(runs.observe(&counted)?) {
        match (result, input.roles.get_mut(number)) {
            (Some(result), _) => observed.push((number, result)),
            (None, Some(role)) => *role = Role::Stays,
            (None, None) => {}
        }
    }
    keep_a_test_in_each_class_that_needs_one(&mut input);
    let (variants, search) = (Variants::new(&input), Search::new(input.mutants));
    let mut reduction = Reduction { input: &input, runs, variants, search, originals: Vec::new() };
    for (number, result) in observed {
        reduction.originals.push(number);
        reduction.admit(number, result, None);
    }
    reduction.run()
}

fn keep_a_test_in_each_class_that_needs_one(input: &mut Input<'_>) {
    let tests = input.suite.tests();
    for class in (0..tests.len()).into_group_map_by(|&test| &tests[test].id.class).into_values() {
        if class.iter().all(|&test| input.roles[test].may_go()) && !edit::may_be_emptied(input.suite, class[0]) {
            input.roles[class[0]] = Role::Counts;
        }
    }
}

struct Reduction<'a> {
    input: &'a Input<'a>,
    runs: &'a mut dyn TestRuns,
    variants: Variants<'a>,
    search: Search<'a>,
    /// The tests that passed, in rising order, as all lists of tests here are.
    originals: Vec<usize>,
}

impl Reduction<'_> {
    fn run(&mut self) -> anyhow::Result<Reduced> {
        let reached = self.reached_mutants();
        let whole = self.search.choose(&self.originals, &reached, self.runs)?;
        let (killed, others): (Vec<usize>, Vec<usize>) =
            reached.into_iter().partition(|&mutant| !self.search.kills[mutant].killers().is_empty());
        let (undecided, survivors): (Vec<usize>, Vec<usize>) =
            others.into_iter().partition(|&mutant| self.search.kills[mutant].is_undecided());

        let mut chosen = self.without_spare(whole.clone(), &killed)?;
        if !self.search.is_out_of_time {
            chosen = self.shortened(chosen, &killed)?;
            chosen = self.without_spare(chosen, &killed)?;
        }
        let mut kept: BTreeMap<usize, Why> = chosen.iter().map(|&number| (number, Why::Needed)).collect();
        let may_kill = |test: usize| undecided.iter().any(|&mutant| self.search.may_kill(test, mutant));
        self.originals
            .iter()
            .filter(|&&test| may_kill(test))
            .for_each(|&test| _ = kept.entry(test).or_insert(Why::Undecided));
        self.boundary_rows(&kept).into_iter().for_each(|test| _ = kept.entry(test).or_insert(Why::Boundary));

        let (edits, ids) = self.checked(&mut kept, &whole)?;
        let numbers = kept.keys().copied().collect_vec();
        self.find_second_killers(&numbers, &killed)?;
        let offers = self.search.offers(&numbers, |_| true);
        Ok(Reduced {
            edits,
            kept: self.describe(&kept, &offers, &ids),
            dropped: self.stand_ins(&numbers, &ids),
            adding_nothing: self.adding_nothing(&offers),
            still_killed: killed.iter().filter(|&&it| among(self.search.kills[it].killers(), &numbers) > 0).count(),
            killed,
            survivors,
            undecided,
            ran_out_of_time: self.search.is_out_of_time,
        })
    }

    fn admit(&mut self, number: usize, Observed { goals, sites }: Observed, cut_from: Option<usize>) {
        self.search.candidates.insert(number, Candidate { cost: self.variants.cost(number), goals, sites, cut_from });
    }

    fn reached_mutants(&self) -> Vec<usize> {
        let in_scope = self.originals.iter().filter(|&&test| test < self.input.roles.len());
        let sites: FxHashSet<u32> = in_scope.flat_map(|test| &self.search.candidates[test].sites).copied().collect();
        self.input.mutants.iter().positions(|mutant| mutant.sites.clone().any(|site| sites.contains(&site))).collect()
    }

    /// Drops the tests that prove to be spare once each mutant has met all the others.
    fn without_spare(&mut self, mut chosen: Vec<usize>, killed: &[usize]) -> anyhow::Result<Vec<usize>> {
        loop {
            self.find_second_killers(&chosen, killed)?;
            let offers = self.search.offers(&chosen, |_| true);
            let spare = spare(&offers.iter().collect_vec(), |offer| offer.cost > 0, |_| true);
            if spare.is_empty() {
                return Ok(chosen);
            }
            chosen.retain(|test| !spare.contains(test));
        }
    }

    fn find_second_killers(&mut self, tests: &[usize], killed: &[usize]) -> anyhow::Result<()> {
        let is_open = |mutant: &usize| {
            let killers = self.search.kills[*mutant].killers();
            let is_outside = |test: &usize| self.variants.test_of(*test) >= self.input.roles.len();
            among(killers, tests) < 2 && !killers.iter().any(is_outside)
        };
        let open = killed.iter().copied().filter(is_open).collect_vec();
        self.search.try_on(tests, &open, |_| 1, self.runs)
    }

    fn shortened(&mut self, mut chosen: Vec<usize>, killed: &[usize]) -> anyhow::Result<Vec<usize>> {
        for &number in &chosen {
            self.variants.read(number);
            self.search.candidates.get_mut(&number).expect("it was chosen").cost = self.variants.cost(number);
        }
        for _ in 0..MOST_ROUNDS_OF_CUTS {
            let mut cuts: BTreeMap<usize, usize> =
                shorten::propose(&mut self.variants, &self.search, &chosen).into_iter().collect();
            if !self.compile_cuts(&chosen, &mut cuts)? {
                break;
            }
            let observed = self.runs.observe(&cuts.keys().copied().collect_vec())?;
            let mut pool = chosen.clone();
            for ((cut, from), observed) in cuts.into_iter().zip(observed) {
                let Some(mut observed) = observed else { continue };
                // A cut must not be kept for something that its original never did.
                let of_original = &self.search.candidates[&self.variants.test_of(cut)].goals;
                observed.goals = observed.goals.iter().copied().filter(|goal| of_original.contains(goal)).collect();
                self.admit(cut, observed, Some(from));
                pool.push(cut);
            }
            let next = self.search.choose(&pool, killed, self.runs)?;
            if self.search.is_out_of_time {
                break;
            }
            chosen = next;
        }
        Ok(chosen)
    }

    /// Gives up the cuts that javac refuses. Answers whether any is left, and compiled.
    fn compile_cuts(&mut self, chosen: &[usize], cuts: &mut BTreeMap<usize, usize>) -> anyhow::Result<bool> {
        let mut has_tried = false;
        while !cuts.is_empty() {
            let (edits, _, errors) = self.compile(&chosen.iter().chain(cuts.keys()).copied().collect_vec())?;
            if errors.is_empty() {
                return Ok(true);
            }
            let (refused, count) = (at_lines(&edits, &errors), cuts.len());
            cuts.retain(|cut, _| !refused.contains(cut));
            if cuts.len() == count {
                cuts.clear();
            }
            has_tried = true;
        }
        // The runs that follow need the chosen tests.
        if has_tried {
            self.compile(chosen)?;
        }
        Ok(false)
    }

    fn compile(&mut self, numbers: &[usize]) -> anyhow::Result<(Vec<Edit>, Names, Vec<Place>)> {
        let (replacements, ids) = self.variants.place(numbers);
        let edits = edit::edits(self.input.suite, &replacements);
        let errors = self.runs.compile(&edits, &ids)?;
        Ok((edits, ids.into_iter().collect(), errors))
    }

    fn boundary_rows(&self, kept: &BTreeMap<usize, Why>) -> Vec<usize> {
        let may_go = |number: &usize| self.variants.role(*number).may_go();
        let texts = kept.keys().copied().filter(may_go).map(|number| self.variants.text(number)).collect_vec();
        let used: BTreeSet<usize> = kept.keys().map(|&number| self.variants.test_of(number)).collect();
        let spare = self.originals.iter().copied().filter(|test| may_go(test) && !used.contains(test));
        margin::boundary_rows(&texts, &spare.map(|test| (test, self.variants.original(test))).collect_vec())
    }

    /// Runs the reduced suite by itself, and brings tests back until it passes and has lost nothing.
    fn checked(&mut self, kept: &mut BTreeMap<usize, Why>, whole: &[usize]) -> anyhow::Result<(Vec<Edit>, Names)> {
        let mut problem = String::new();
        for repairs in 0..=MOST_REPAIRS {
            let numbers = kept.keys().copied().collect_vec();
            let (edits, ids, errors) = self.compile(&numbers)?;
            if let Some(&(file, line)) = errors.first() {
                problem = format!("{} does not compile at line {line}", self.input.suite.source(file).path);
                break;
            }
            let check = self.runs.check(&numbers)?;
            let mut comebacks = Vec::new();
            for holders in check.lost.iter().filter(|_| repairs < MOST_REPAIRS) {
                let known =
                    holders.iter().filter(|it| self.search.candidates.contains_key(it) && !kept.contains_key(it));
                if !holders.iter().any(|it| comebacks.contains(it)) {
                    comebacks.extend(known.min_by_key(|&it| (self.search.candidates[it].cost, it)));
                }
            }
            if check.failed.is_empty() && comebacks.is_empty() {
                return Ok((edits, ids));
            }
            kept.extend(comebacks.into_iter().map(|test| (test, Why::Needed)));
            for failed in check.failed {
                let id = ids.get(&failed).unwrap_or_else(|| &self.input.suite.tests()[failed].id);
                problem = format!("{id} comes out otherwise without the tests that were dropped");
                if self.variants.is_cut(failed) {
                    kept.remove(&failed);
                } else {
                    let in_class =
                        |test: &&usize| self.input.suite.tests().get(**test).is_some_and(|it| it.id.class == id.class);
                    self.originals.iter().filter(in_class).for_each(|&test| _ = kept.entry(test).or_insert(Why::Fixed));
                }
            }
            let mut offers = self.search.offers(&kept.keys().chain(whole).copied().unique().collect_vec(), |_| true);
            offers.iter_mut().filter(|offer| kept.contains_key(&offer.id)).for_each(|offer| offer.cost = 0);
            cover(&offers, |_| true).into_iter().for_each(|test| _ = kept.entry(test).or_insert(Why::Needed));
        }
        let next_step = "Name that file in the option excludes, or compress without reduce.";
        Err(Failure::new(format!("The suite cannot be reduced: {problem}."), next_step).into())
    }

    fn describe(&self, kept: &BTreeMap<usize, Why>, offers: &[Offer], ids: &Names) -> Vec<Kept> {
        let tests = self.input.suite.tests();
        let holders = offers.iter().flat_map(|offer| &offer.goals).counts();
        let why = |test: usize, chosen: Why| match self.input.roles[test] {
            role if role.may_go() => chosen,
            _ if !self.input.suite.is_as_generated(test) => Why::Handwritten,
            _ => Why::Fixed,
        };
        let counted = offers.iter().filter(|offer| self.variants.test_of(offer.id) < tests.len()).map(|offer| {
            let original = self.variants.test_of(offer.id);
            Kept {
                id: ids[&offer.id].clone(),
                original,
                is_cut: self.variants.is_cut(offer.id),
                why: why(original, kept[&offer.id]),
                alone: offer.goals.iter().copied().filter(|goal| holders[goal] == 1).collect(),
            }
        });
        let staying = self.input.roles.iter().positions(|&role| role == Role::Stays).map(|original| {
            let (id, why) = (tests[original].id.clone(), why(original, Why::Fixed));
            Kept { id, original, is_cut: false, why, alone: Vec::new() }
        });
        counted.chain(staying).sorted_by_key(|kept| kept.original).collect()
    }

    fn stand_ins(&self, kept: &[usize], ids: &Names) -> Vec<(usize, Vec<TestId>)> {
        let used: BTreeSet<usize> = kept.iter().map(|&number| self.variants.test_of(number)).collect();
        let mut offers = self.search.offers(kept, |_| false);
        offers.iter_mut().for_each(|offer| offer.cost = 1);
        let mut known: FxHashMap<*const [Goal], Vec<TestId>> = FxHashMap::default();
        let dropped = self.originals.iter().copied().filter(|test| !used.contains(test));
        dropped
            .map(|test| {
                let goals = &self.search.candidates[&test].goals;
                let find = || {
                    let wanted: FxHashSet<Goal> = goals.iter().copied().collect();
                    cover(&offers, |goal| wanted.contains(&goal)).iter().map(|number| ids[number].clone()).collect()
                };
                (test, known.entry(Arc::as_ptr(goals)).or_insert_with(find).clone())
            })
            .collect()
    }

    /// Unfinished trials may have missed a kill, so after them nothing is said to add nothing.
    fn adding_nothing(&self, offers: &[Offer]) -> Vec<usize> {
        let is_handwritten =
            |offer: &Offer| offer.id < self.input.roles.len() && !self.input.suite.is_as_generated(offer.id);
        let may_be_named = |offer: &Offer| !self.search.is_out_of_time && is_handwritten(offer);
        spare(&offers.iter().collect_vec(), may_be_named, |_| true).into_iter().sorted().collect()
    }
}

type Names = BTreeMap<usize, TestId>;

/// A file and a line.
type Place = (usize, usize);

/// The numbers of the methods that hold these lines of these files.
fn at_lines(edits: &[Edit], places: &[Place]) -> BTreeSet<usize> {
    let placed = edits.iter().flat_map(|edit| edit.placed.iter().map(|(number, lines)| (edit.file, *number, lines)));
    let is_hit =
        |file: usize, lines: &std::ops::Range<usize>| places.iter().any(|it| it.0 == file && lines.contains(&it.1));
    placed.filter(|(file, _, lines)| is_hit(*file, lines)).map(|(_, number, _)| number).collect()
}
