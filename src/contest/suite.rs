//! Choosing a few tests that catch much.

use rustc_hash::FxHashSet;

use super::problem::{Aim, Problem, Searched, seek, solver_for_thread};
use super::same::Games;
use crate::dice::Dice;
use crate::model::Game;
use crate::model::mayan::Puzzle;
use crate::pipeline::try_map_in_order;
use crate::solve::mayan::Solver;
use crate::{Error, Resources, Result};

/// The most tests in a suite or a package.
pub const MAX_CASES: usize = 100_000;
/// The reference takes up to seconds to confirm one answer.
const MAX_GENERATED_CASES: usize = 1000;
const CANDIDATES_PER_AIM: usize = 12;

/// One test.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// The input file's text.
    pub input: String,
    /// The answer file's text.
    pub answer: String,
    /// The known faults that are sure to fail it.
    pub catches: Vec<&'static str>,
    /// The kinds of input that it is an example of.
    pub covers: Vec<&'static str>,
}

/// Tests for one of the two contest problems.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suite {
    pub(super) game: Game,
    pub(super) cases: Vec<Case>,
    pub(super) missed: Vec<&'static str>,
}

impl Suite {
    /// Picks `count` tests that catch each known fault several times over, and that differ widely.
    /// Every answer comes from the reference.
    pub fn generate(game: Game, count: usize, seed: u64, resources: &Resources) -> Result<Self> {
        if !(1..=MAX_GENERATED_CASES).contains(&count) {
            return Err(Error::Invalid(format!("a suite has 1 to {MAX_GENERATED_CASES} tests")));
        }
        match game {
            Game::Mayan => build::<Puzzle>(game, count, seed, resources),
            Game::Same => build::<Games>(game, count, seed, resources),
        }
    }

    /// The tests, smallest input first.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The known faults that no test is sure to catch, because there are too few tests.
    pub fn missed(&self) -> &[&'static str] {
        &self.missed
    }
}

/// An input, and the aims that it serves.
type Candidate<P> = (P, Vec<usize>);

fn build<P: Problem>(game: Game, count: usize, seed: u64, resources: &Resources) -> Result<Suite> {
    let aims = P::aims();
    let every_aim: Vec<usize> = (0..aims.len()).collect();
    let measure = |solver: &mut Solver, index: usize| -> Searched<Option<Candidate<P>>> {
        let input = seek::<P>(index % aims.len(), &mut Dice::new(seed, index as u64), solver)?;
        input
            .map(|input| input.serves(&every_aim, solver).map(|served| (input, served)))
            .transpose()
    };
    let (mut pool, mut seen) = (Vec::new(), FxHashSet::default());
    let candidates = 0..(CANDIDATES_PER_AIM * aims.len()).max(2 * count);
    try_map_in_order(resources, candidates, solver_for_thread, measure, |candidate| {
        candidate
            .map(|candidate| pool.extend(candidate.filter(|(input, _)| seen.insert(input.clone()))))
    })?;

    let mut chosen = cover(pool, &aims, count);
    chosen.sort_by_cached_key(|(input, _)| input.size());
    let confirm = |solver: &mut Solver, (input, served): &Candidate<P>| -> Result<Case> {
        resources.check()?;
        let (answer, fast_answer) = (input.reference_answer()?, input.answer(solver)?);
        assert_eq!(
            answer,
            fast_answer,
            "the engine and the reference disagree on\n{}",
            input.input()
        );
        let names = |is_fault| {
            served
                .iter()
                .map(|&aim| aims[aim])
                .filter(|aim| aim.is_fault == is_fault)
                .map(|aim| aim.name)
                .collect()
        };
        Ok(Case { input: input.input(), answer, catches: names(true), covers: names(false) })
    };
    let mut cases = Vec::new();
    try_map_in_order(resources, chosen.iter(), solver_for_thread, confirm, |case| {
        case.map(|case| cases.push(case))
    })?;
    let is_missed =
        |aim: &&Aim| aim.is_fault && !cases.iter().any(|case| case.catches.contains(&aim.name));
    let missed = aims.iter().filter(is_missed).map(|aim| aim.name).collect();
    Ok(Suite { game, cases, missed })
}

/// Greedy set cover. The first test for an aim is worth far more than the second, and so on.
fn cover<P>(mut pool: Vec<Candidate<P>>, aims: &[Aim], count: usize) -> Vec<Candidate<P>> {
    let (mut times, mut chosen) = (vec![0; aims.len()], Vec::new());
    while chosen.len() < count {
        let worth = |&aim: &usize| match (aims[aim].is_fault, times[aim]) {
            (true, 0) => 1 << 40,
            (false, 0) => 1 << 34,
            (true, times @ ..3) => 1 << (32 - 3 * times),
            (_, times) => (1u64 << 24) / times / times,
        };
        let Some(best) =
            (0..pool.len()).max_by_key(|&index| pool[index].1.iter().map(worth).sum::<u64>())
        else {
            break;
        };
        pool[best].1.iter().for_each(|&aim| times[aim] += 1);
        chosen.push(pool.remove(best));
    }
    chosen
}
