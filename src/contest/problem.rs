use std::hash::Hash;

use crate::dice::Dice;
use crate::solve::mayan::Solver;
use crate::{OutOfBudget, Resources};

pub(super) type Searched<T> = Result<T, OutOfBudget>;

/// What a test can be for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    pub(super) name: &'static str,
    /// Whether it is a faulty solver to catch, rather than a kind of input to have.
    pub(super) is_fault: bool,
}

/// A contest problem, as test suites and stress runs see it.
pub(super) trait Problem: Sized + Clone + Eq + Hash + Send + Sync {
    /// Shrinking lowers this.
    type Size: Ord + Send + Sync;

    fn aims() -> Vec<Aim>;
    /// An input within the contest's limits that may serve aim number `aim`.
    fn draw(aim: usize, dice: &mut Dice, solver: &mut Solver) -> Searched<Option<Self>>;
    /// A small input, for the start of a stress run.
    fn draw_small(dice: &mut Dice, solver: &mut Solver) -> Searched<Option<Self>>;
    /// Which of `aims` this input is sure to serve.
    fn serves(&self, aims: &[usize], solver: &mut Solver) -> Searched<Vec<usize>>;

    fn input(&self) -> String;
    fn answer(&self, solver: &mut Solver) -> Searched<String>;
    fn reference_answer(&self) -> Searched<String>;

    fn size(&self) -> Self::Size;
    /// Inputs much like this one, of any size.
    fn variations(&self) -> Vec<Self>;
    fn picture(&self) -> String;
    /// What is wrong with `actual`. Both outputs are tidied, and they differ.
    fn diagnose(&self, expected: &str, actual: &str) -> String;
    /// The known faults whose solver prints `actual`, which is tidied.
    fn explain(&self, actual: &str, solver: &mut Solver) -> Vec<&'static str>;
}

/// Bounds the search for a rare kind of input.
const DRAWS_PER_AIM: usize = 4000;

/// The first input on these dice that serves `aim`, or failing that, the last one drawn.
pub(super) fn seek<P: Problem>(
    aim: usize,
    dice: &mut Dice,
    solver: &mut Solver,
) -> Searched<Option<P>> {
    let mut last = None;
    for _ in 0..DRAWS_PER_AIM {
        solver.begin_puzzle()?;
        if let Some(input) = P::draw(aim, dice, solver)?
            && !last.insert(input).serves(&[aim], solver)?.is_empty()
        {
            break;
        }
    }
    Ok(last)
}

pub(super) fn solver_for_thread(resources: &Resources) -> Solver {
    Solver::new(&resources.per_thread())
}

/// Without what judges overlook: a byte order mark, carriage returns and trailing white space.
pub(super) fn tidy(output: &str) -> String {
    let lines: Vec<&str> =
        output.trim_start_matches('\u{feff}').trim_end().lines().map(str::trim_end).collect();
    lines.join("\n")
}
