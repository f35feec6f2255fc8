//! What suites, stress runs and grading need to know of a game.

use std::hash::Hash;

use tilefall_model::formats::Input;
use tilefall_model::{Dice, Limits, OutOfBudget, Result};
use tilefall_solver::Resources;
use tilefall_solver::mayan::Solver;

pub(super) type Searched<T> = Result<T, OutOfBudget>;

/// What a test can be for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    pub(super) name: &'static str,
    /// Whether it is a faulty solver to catch, rather than a kind of input to have.
    pub(super) is_fault: bool,
}

/// The content of one input file.
pub(super) trait TestInput: Sized + Clone + Eq + Hash + Send + Sync {
    /// A small input whose answer has moves.
    fn sample() -> Result<Self>;
    fn read(input: Input) -> Result<Self>;
    fn text(&self) -> String;
    fn picture(&self) -> String;
    /// Shrinking lowers this.
    fn weight(&self) -> (usize, usize, usize);
    /// Grows with the time that a plain program needs.
    fn effort(&self) -> u64;
    /// Inputs much like this one, of any size.
    fn variations(&self) -> Vec<Self>;
}

/// A contest problem under one set of rules.
pub(super) trait Problem: Sync {
    type Input: TestInput;

    /// The catalogue's faults, and then the kinds of input.
    fn aims(&self) -> Vec<Aim>;
    /// Small inputs that together show every fault, smallest first.
    fn witnesses(&self) -> &[Self::Input];
    /// An input within the contest's limits that may serve aim number `aim`.
    fn draw(
        &self,
        aim: usize,
        dice: &mut Dice,
        solver: &mut Solver,
    ) -> Searched<Option<Self::Input>>;
    /// An input that even a slow program answers at once.
    fn draw_small(&self, dice: &mut Dice, solver: &mut Solver) -> Searched<Option<Self::Input>>;
    /// Which of `aims` the input is sure to serve.
    fn serves(
        &self,
        input: &Self::Input,
        aims: &[usize],
        solver: &mut Solver,
    ) -> Searched<Vec<usize>>;

    fn answer(&self, input: &Self::Input, solver: &mut Solver) -> Searched<String>;
    /// The same by the checker, which shares no rule code with the solver.
    fn checked_answer(&self, input: &Self::Input, limits: &Limits) -> Searched<String>;
    /// What a solver with all of `faults` prints. It may run out of work.
    fn faulty_answer(
        &self,
        input: &Self::Input,
        faults: &[usize],
        solver: &mut Solver,
    ) -> Searched<String>;
    /// What is wrong with `actual`. Both outputs are tidied, and they differ.
    fn describe(&self, input: &Self::Input, expected: &str, actual: &str) -> String;
}

/// A part of a suite.
pub(super) struct Subtask {
    /// What its inputs promise, in the statement's LaTeX.
    pub(super) limits: &'static str,
    /// Its share of the tests. The last subtask gets the rest.
    pub(super) percent: usize,
}

/// What it takes to make a suite for a problem.
pub(super) trait Setter: Problem {
    /// From easy to hard.
    const SUBTASKS: &[Subtask];
    /// How many inputs are drawn for each aim, to choose the first tests from.
    const CANDIDATES_PER_AIM: usize;
    /// How often a better input is sought for each test, and how many proposals one climb tries.
    const CLIMBS_PER_TEST: usize;
    const PROPOSALS: usize;

    /// The first subtask whose limits the input keeps.
    fn subtask(&self, input: &Self::Input) -> usize;
    /// An input that may belong to `subtask`.
    fn draw_for(
        &self,
        subtask: usize,
        dice: &mut Dice,
        solver: &mut Solver,
    ) -> Searched<Option<Self::Input>>;
    /// What catching each mutant counts for.
    fn mutant_weights(&self) -> &[u64];
    /// The mutants that the input is sure to catch. Those whose `worth` is 0 may be left out.
    fn mutants_caught(
        &self,
        input: &Self::Input,
        worth: &[u64],
        solver: &mut Solver,
    ) -> Searched<Vec<usize>>;
    /// An input that may catch mutants of more `worth` than `parent` does.
    fn propose(
        &self,
        parent: &Self::Input,
        worth: &[u64],
        dice: &mut Dice,
        solver: &mut Solver,
    ) -> Searched<Option<Self::Input>>;
}

pub(super) fn aims<F, K>(faults: &[(&'static str, F)], kinds: &[(&'static str, K)]) -> Vec<Aim> {
    let faults = faults.iter().map(|&(name, _)| Aim { name, is_fault: true });
    faults.chain(kinds.iter().map(|&(name, _)| Aim { name, is_fault: false })).collect()
}

/// Bounds the search for a rare kind of input.
pub(super) const MOST_DRAWS: usize = 4000;

/// The first input on these dice that serves `aim`, or failing that, the last one drawn.
pub(super) fn seek<P: Problem>(
    problem: &P,
    aim: usize,
    dice: &mut Dice,
    solver: &mut Solver,
) -> Searched<Option<P::Input>> {
    let mut last = None;
    for _ in 0..MOST_DRAWS {
        solver.begin_puzzle()?;
        if let Some(input) = problem.draw(aim, dice, solver)?
            && !problem.serves(last.insert(input), &[aim], solver)?.is_empty()
        {
            break;
        }
    }
    Ok(last)
}

pub(super) fn solver_for_thread(resources: &Resources) -> Solver {
    Solver::new(&resources.per_thread())
}
