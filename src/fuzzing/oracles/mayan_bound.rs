//! The bound's shortcuts, against counting each board afresh.
//!
//! Answers alone would hide most faults here: a wrong bound seldom prunes the only solution.

use crate::Backend;
use crate::engine::mayan::Position;
use crate::engine::with_cpu;
use crate::fuzzing::Mismatch;
use crate::model::mayan::Puzzle;
use crate::solve::mayan::Tallies;

pub(super) fn check(puzzle: &Puzzle) -> Result<(), Mismatch> {
    let (position, left) = (Position::new(puzzle.board()), puzzle.moves() as u32 - 1);
    let (tallies, mut allowed) = (Tallies::new(position), 0);
    for (step, pair) in position.moves() {
        let shifted = position.shift(pair);
        allowed |= u64::from(Tallies::new(shifted).allow(left)) << pair;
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
    for backend in Backend::available() {
        let promising =
            with_cpu!(backend, cpu => tallies.promising(position.on(cpu), position.pairs(), left));
        Mismatch::unless_equal(
            format_args!("the promising moves of {backend}"),
            puzzle,
            position.named(allowed).collect::<Vec<_>>(),
            position.named(promising).collect(),
        )?;
    }
    Ok(())
}
