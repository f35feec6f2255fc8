//! The bound for the last two moves, against trying each move and counting its board afresh.

use tilefall_fuzzing::Mismatch;
use tilefall_model::mayan::{Board, Move};
use tilefall_solver::Backend;
use tilefall_solver::engine::mayan::Position;
use tilefall_solver::engine::with_cpu;
use tilefall_solver::mayan::{Bounded, Ending, Memo, Tallies};

use crate::Reach;

/// Checks the board and, since it may be a move further from its end, one that it leads to.
pub(crate) fn check<L: Bounded>(
    layout: L,
    board: &Board,
    memo: &mut Memo,
    backends: &[Backend],
    reach: &mut Reach,
) -> Result<(), Mismatch> {
    let position = Position::new(layout, board);
    let (tallies, mut hopeful, mut nearer) = (Tallies::new(position), Vec::new(), None);
    for (step, pair) in position.moves() {
        if Ending::new(&Tallies::new(position.shift(pair)), memo).allows_one() {
            hopeful.push(step);
            nearer = Some(position.shift(pair));
        }
    }
    reach.note_if(!hopeful.is_empty(), "two moves from the end");
    for &backend in backends {
        let mut ending = Ending::new(&tallies, memo);
        let promising = with_cpu!(backend, cpu => {
            ending.promising(position.on(cpu), &tallies, position.distinct(), memo)
        });
        let found: Vec<Move> = position.named(promising).map(|(step, _)| step).collect();
        let question = format_args!("the moves that leave hope for one more, on {backend}");
        Mismatch::unless_equal(question, board, &hopeful, &found)?;
    }
    nearer.into_iter().chain([position]).try_for_each(|it| check_last_move(it, memo, reach))
}

/// A move after which the plans' bound lets every colour go must be left to try.
fn check_last_move<L: Bounded>(
    position: Position<L>,
    memo: &mut Memo,
    reach: &mut Reach,
) -> Result<(), Mismatch> {
    let ending = Ending::new(&Tallies::new(position), memo);
    let last_moves = ending.last_moves(position, position.distinct());
    for (step, pair) in position.moves() {
        if Tallies::new(position.shift(pair)).allow(0, memo) {
            reach.note("last moves compared");
            let is_tried =
                ending.allows_one() && last_moves.has(pair) && ending.suits(position, pair);
            let question = format_args!("whether {step} may be the last move");
            Mismatch::unless_equal(question, &position.to_board(), true, is_tried)?;
        }
    }
    Ok(())
}
