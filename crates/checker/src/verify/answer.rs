//! A contest answer by the reference's moves, entering only boards that the checker can clear.

use tilefall_model::mayan::{Answer, Board, Heading, Move, Puzzle, Rules};
use tilefall_model::{Limits, OutOfBudget};

use super::bound::Bound;
use super::mayan::{LONGEST_KEY, Search};
use super::memo::Memo;
use super::{Checked, Meter, Verdict};
use crate::reference::mayan::play;

/// What [`solve`](crate::reference::mayan::solve) answers, but with the checker's shortcuts.
#[doc(hidden)]
pub fn answer(puzzle: &Puzzle, rules: Rules, limits: &Limits) -> Result<Answer, OutOfBudget> {
    let (memo, bound) = (&Memo::new(1), Some(&mut Bound::default()));
    let meter = &mut Meter { work_left: u64::MAX, limits };
    let mut walk = Walk { search: Search { memo, bound, meter }, rules, path: Vec::new() };
    let fewest = if rules == Rules::Shortest { 1 } else { puzzle.moves() };
    for moves in fewest..=puzzle.moves() {
        match walk.finish(puzzle.board(), moves as u8) {
            Ok(true) => return Ok(Answer::Solved(walk.path)),
            Ok(false) => {}
            Err(Verdict::Unverified(limit)) => return Err(limit),
            Err(_) => unreachable!("a search refutes no claim"),
        }
    }
    Ok(Answer::Unsolvable)
}

struct Walk<'a, 'b> {
    search: Search<'a, 'b, LONGEST_KEY>,
    rules: Rules,
    path: Vec<Move>,
}

impl Walk<'_, '_> {
    fn finish(&mut self, board: &Board, moves: u8) -> Checked<bool> {
        let is_editorial = self.rules == Rules::Editorial;
        if board.is_empty() {
            return Ok(moves == 0 || is_editorial);
        }
        // Asking at the start would search all of the first moves, and one may do.
        if !self.path.is_empty() && self.search.shortest(board, moves, &[])?.is_none() {
            return Ok(false);
        }
        let mut headings = [Heading::Right, Heading::Left, Heading::Up];
        headings.swap(0, is_editorial.into());
        for (x, y) in board.variant().places() {
            for step in headings.iter().filter_map(|&heading| board.variant().step(x, y, heading)) {
                let (to_x, to_y) = step.target();
                let target = board.color(to_x, to_y);
                // A swap to the left is the neighbour's swap to the right, which came earlier.
                let is_skipped = step.heading() == Heading::Left && target.is_some()
                    || is_editorial && target == board.color(x, y);
                let Some(next) = play(board, step).filter(|_| !is_skipped) else { continue };
                self.search.meter.count_move()?;
                self.path.push(step);
                if self.finish(&next, moves - 1)? {
                    return Ok(true);
                }
                self.path.pop();
            }
        }
        Ok(false)
    }
}
