//! Choosing a few tests that catch much.

mod cover;
mod search;

use rustc_hash::FxHashSet;
use tilefall_model::pipeline::try_map_in_order;
use tilefall_model::{Error, Game, Result};
use tilefall_solver::Resources;
use tilefall_solver::mayan::Solver;

use self::cover::Candidate;
use super::RuleSet;
use super::mayan::{CONTEST_MOVES, Mayan};
use super::problem::{Aim, Setter, TestInput, solver_for_thread};
use super::same::Same;

/// The most tests in a suite or a package.
pub const MAX_CASES: usize = 100_000;
/// Choosing among the inputs takes time with the square of this.
const MAX_GENERATED_CASES: usize = 1000;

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
    /// Its subtask, from 1 for the easiest.
    pub subtask: usize,
    /// How many mutants are sure to fail it.
    pub mutants: usize,
    /// How many are sure to fail it or an earlier test.
    pub(super) mutants_so_far: usize,
}

/// Tests for one of the two contest problems.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suite {
    rules: RuleSet,
    cases: Vec<Case>,
    missed: Vec<&'static str>,
    mutants: usize,
    subtasks: Vec<&'static str>,
}

impl Suite {
    /// Picks `count` tests that catch each known fault and as many mutants as they can, and that
    /// differ widely. Every answer comes from the checker.
    pub fn generate(game: Game, count: usize, seed: u64, resources: &Resources) -> Result<Self> {
        Self::with_rules(game.into(), count, seed, resources)
    }

    /// Like [`Suite::generate`], under other rules than the contest's.
    pub fn with_rules(
        rules: RuleSet,
        count: usize,
        seed: u64,
        resources: &Resources,
    ) -> Result<Self> {
        if !(1..=MAX_GENERATED_CASES).contains(&count) {
            return Err(Error::Invalid(format!("a suite has 1 to {MAX_GENERATED_CASES} tests")));
        }
        match rules {
            RuleSet::Mayan(mayan) => {
                build(&Mayan::new(mayan, CONTEST_MOVES, resources)?, rules, count, seed, resources)
            }
            RuleSet::Same(judge) => build(&Same::new(judge), rules, count, seed, resources),
        }
    }

    /// The rules of its answers.
    pub fn rules(&self) -> RuleSet {
        self.rules
    }

    /// The tests by subtask, and in each the smallest input first.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The known faults that no test is sure to catch, because there are too few tests.
    pub fn missed(&self) -> &[&'static str] {
        &self.missed
    }

    /// The number of mutants: faulty solvers that are each wrong at one place or value.
    pub fn mutants(&self) -> usize {
        self.mutants
    }

    /// How many of them some test is sure to catch.
    pub fn mutants_caught(&self) -> usize {
        self.cases.last().map_or(0, |case| case.mutants_so_far)
    }

    /// What the inputs of each subtask promise.
    pub(super) fn subtasks(&self) -> &[&'static str] {
        &self.subtasks
    }
}

/// The inputs of a suite, without their answers.
pub(super) fn inputs<P: Setter>(
    problem: &P,
    count: usize,
    seed: u64,
    resources: &Resources,
) -> Result<Vec<P::Input>> {
    let mut inputs: Vec<_> = search::choose(problem, count, seed, resources)?
        .into_iter()
        .map(|test| test.input)
        .collect();
    inputs.sort_by_cached_key(P::Input::effort);
    Ok(inputs)
}

fn build<P: Setter>(
    problem: &P,
    rules: RuleSet,
    count: usize,
    seed: u64,
    resources: &Resources,
) -> Result<Suite> {
    let mut chosen = search::choose(problem, count, seed, resources)?;
    chosen.sort_by_cached_key(|test| (test.subtask, test.input.weight()));
    let confirm = |solver: &mut Solver, Candidate { input, .. }: &Candidate<P::Input>| {
        resources.check()?;
        let (answer, fast_answer) =
            (problem.checked_answer(input, solver.resources())?, problem.answer(input, solver)?);
        assert_eq!(answer, fast_answer, "the engine and the checker disagree on\n{}", input.text());
        Ok(answer)
    };
    let mut answers = Vec::new();
    try_map_in_order(resources, chosen.iter(), solver_for_thread, confirm, |answer: Result<_>| {
        answer.map(|answer| answers.push(answer))
    })?;

    let (aims, mut caught) = (problem.aims(), FxHashSet::<usize>::default());
    let to_case = |(test, answer): (&Candidate<P::Input>, String)| {
        let names = |is_fault| {
            let served = test.aims.iter().map(|&aim| aims[aim]);
            served.filter(|aim| aim.is_fault == is_fault).map(|aim| aim.name).collect()
        };
        caught.extend(&test.mutants);
        Case {
            input: test.input.text(),
            answer,
            catches: names(true),
            covers: names(false),
            subtask: test.subtask + 1,
            mutants: test.mutants.len(),
            mutants_so_far: caught.len(),
        }
    };
    let cases: Vec<Case> = chosen.iter().zip(answers).map(to_case).collect();
    let is_missed =
        |aim: &&Aim| aim.is_fault && !cases.iter().any(|case| case.catches.contains(&aim.name));
    Ok(Suite {
        rules,
        missed: aims.iter().filter(is_missed).map(|aim| aim.name).collect(),
        cases,
        mutants: problem.mutant_weights().len(),
        subtasks: P::SUBTASKS.iter().map(|subtask| subtask.limits).collect(),
    })
}
