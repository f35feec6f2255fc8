//! Solving a stream of inputs on all threads, in order.

use super::Solver;
use crate::formats::Located;
use crate::model::mayan::{Answer, Puzzle, Rules};
use crate::model::{Certificate, Origin};
use crate::pipeline::try_map_in_order;
use crate::{OutOfBudget, Resources, Result};

/// What became of a board that a user wanted certified.
#[derive(Clone, Debug, PartialEq)]
pub enum Certified {
    /// Its certificate, for the length of its shortest solution.
    Solved(Certificate),
    /// It is proven that n moves are not enough.
    Unsolvable,
    /// Nothing is known.
    OutOfBudget(OutOfBudget),
}

/// Answers each input. It stops at the first bad one, after the answers before it.
pub fn solve_each(
    inputs: impl Iterator<Item = Result<Located<Puzzle>>> + Send,
    rules: Rules,
    resources: &Resources,
    sink: impl FnMut(Located<Result<Answer, OutOfBudget>>) -> Result<()> + Send,
) -> Result<()> {
    each(inputs, resources, |solver, puzzle, _| solver.solve(puzzle, rules), sink)
}

/// Certifies each input for its shortest length, searching up to its n.
pub fn certify_each(
    inputs: impl Iterator<Item = Result<Located<Puzzle>>> + Send,
    resources: &Resources,
    sink: impl FnMut(Located<Certified>) -> Result<()> + Send,
) -> Result<()> {
    let certify = |solver: &mut Solver, puzzle: &Puzzle, ordinal| match solver.analyze(puzzle) {
        Ok(Some(analysis)) => {
            let certificate = Certificate::Mayan(analysis.certificate());
            Certified::Solved(certificate.with_origin(Origin::user_board("certify", ordinal)))
        }
        Ok(None) => Certified::Unsolvable,
        Err(limit) => Certified::OutOfBudget(limit),
    };
    each(inputs, resources, certify, sink)
}

fn each<R: Send>(
    inputs: impl Iterator<Item = Result<Located<Puzzle>>> + Send,
    resources: &Resources,
    work: impl Fn(&mut Solver, &Puzzle, u64) -> R + Sync,
    mut sink: impl FnMut(Located<R>) -> Result<()> + Send,
) -> Result<()> {
    let first = std::sync::OnceLock::new();
    try_map_in_order(
        resources,
        inputs.zip(1..),
        |resources| first.get_or_init(|| Solver::new(resources)).clone(),
        |solver, (input, ordinal)| {
            input.map(|input| input.with(work(solver, &input.value, ordinal)))
        },
        |result| sink(result?),
    )
}
