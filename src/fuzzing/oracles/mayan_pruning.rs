//! The search's shortcuts, one by one.
//!
//! Answers alone would hide most faults here: a wrong shortcut seldom prunes the only solution.

use super::ONE_THREAD;
use crate::Backend;
use crate::engine::mayan::{Position, bits};
use crate::engine::with_cpu;
use crate::fuzzing::{Mismatch, Reach};
use crate::model::mayan::Puzzle;
use crate::solve::mayan::{Solver, Tallies};

const DEEPEST_REFUTATION: u32 = 4;

/// What is updated or predicted for a move, against counting the next board afresh.
pub(super) fn check_predictions(puzzle: &Puzzle) -> Result<(), Mismatch> {
    let (position, left) = (Position::new(puzzle.board()), puzzle.moves() as u32 - 1);
    let (tallies, mut allowed, mut clearing) = (Tallies::new(position), 0, 0);
    for (step, pair) in position.moves() {
        let shifted = position.shift(pair);
        allowed |= u64::from(Tallies::new(shifted).allow(left)) << pair;
        clearing |= u64::from(shifted.runs() != 0) << pair;
        let mut followed = tallies;
        followed.shift(position, pair);
        followed.remove(shifted, shifted.runs());
        Mismatch::unless_equal(
            format_args!("the bound after move {step} and its first runs"),
            puzzle,
            Tallies::new(shifted.remove(shifted.runs())).allow(left),
            followed.allow(left),
        )?;
    }
    let named = |pairs| position.named(pairs).map(|(step, _)| step).collect::<Vec<_>>();
    for backend in Backend::available() {
        let (promising, swaps) = with_cpu!(backend, cpu => {
            let position = position.on(cpu);
            let promising = tallies.promising(position, position.pairs(), left);
            (promising, position.clearing_swaps() & position.pairs())
        });
        for (kind, expected, found) in [
            ("promising moves", allowed, promising),
            ("swaps that make a run", clearing & position.full_pairs(), swaps),
        ] {
            let question = format_args!("the {kind} on {backend}");
            Mismatch::unless_equal(question, puzzle, named(expected), named(found))?;
        }
    }
    Ok(())
}

/// If r moves are too few for a board, r - 1 are too few after each move. That takes no reference,
/// so it is cheap enough to ask of all the boards one move from the puzzle's.
pub(super) fn check_refutations(puzzle: &Puzzle, reach: &mut Reach) -> Result<(), Mismatch> {
    let (start, mut solver) = (Position::new(puzzle.board()), Solver::new(&ONE_THREAD));
    let mut clears = |position, moves| solver.clears_within(position, moves) == Ok(true);
    for position in bits(start.pairs()).map(|pair| start.play(pair)).chain([start]) {
        let too_few = (1..=DEEPEST_REFUTATION).take_while(|&moves| !clears(position, moves));
        let Some(moves) = too_few.last() else { continue };
        reach.note_level("refutation followed at depth", moves as usize);
        let mut steps = position.moves();
        if let Some((step, _)) = steps.find(|&(_, pair)| clears(position.play(pair), moves - 1)) {
            let case = Puzzle::new(position.to_board(), moves as usize).unwrap_or(*puzzle);
            let expected = format!("a solution that starts with {step}");
            return Err(Mismatch::new("a refutation", &case, expected, "none"));
        }
    }
    Ok(())
}
