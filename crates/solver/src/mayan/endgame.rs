//! The search's last two moves. The last must make a run: only then do blocks go; stones need not.

use super::bound::{Bounded, Ending, Memo, Tallies};
use crate::engine::mayan::{Cells, MayanCpu, Moves, Position};

/// Whether one of `pairs`, and at most one more move, clears the board.
#[inline(always)]
pub(super) fn clears_in_two<L: Bounded, C: MayanCpu>(
    position: Position<L, C>,
    tallies: &Tallies<L>,
    pairs: Moves<L>,
    memo: &mut Memo,
) -> bool {
    let mut ending = Ending::new(tallies, memo);
    for pair in ending.promising(position, tallies, pairs, memo).each() {
        let mut next = position.shift(pair);
        let runs = next.runs();
        let clears = if runs.is_empty() {
            ending.after(
                position,
                tallies,
                pair,
                memo,
                #[inline(always)]
                |ending| clears_in_one(next, ending),
            )
        } else {
            let mut next_tallies = *tallies;
            next_tallies.shift(position, pair);
            next = next_tallies.settle(next, runs);
            let ending = Ending::new(&next_tallies, memo);
            next.is_cleared() || ending.allows_one() && clears_in_one(next, &ending)
        };
        if clears {
            return true;
        }
    }
    false
}

/// `ending` must be the board's, and allow one move.
#[inline(always)]
pub(super) fn clears_in_one<L: Bounded, C: MayanCpu>(
    position: Position<L, C>,
    ending: &Ending,
) -> bool {
    let pairs = ending.last_moves(position, position.clearing_swaps() | position.drags());
    for pair in pairs.each() {
        if ending.suits(position, pair) && position.play(pair).is_cleared() {
            return true;
        }
    }
    false
}
