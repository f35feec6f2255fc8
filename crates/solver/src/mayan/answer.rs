//! The rules' own search in the rules' own order, entering only boards that can still be cleared.

use rustc_hash::FxHashSet;
use tilefall_model::OutOfBudget;
use tilefall_model::mayan::{Answer, Heading, Move, Rules};
use tilefall_model::sort;

use super::{Bounded, Solver};
use crate::engine::mayan::{Moves, Position};

pub(super) fn answer<L: Bounded>(
    solver: &mut Solver,
    position: Position<L>,
    moves: u32,
    rules: Rules,
) -> Result<Answer, OutOfBudget> {
    let mut walk = Walk { rules, path: Vec::new(), dead_ends: FxHashSet::default() };
    let is_solved = walk.finish(solver, position, moves)?;
    Ok(if is_solved { Answer::Solved(walk.path) } else { Answer::Unsolvable })
}

struct Walk<L: Bounded> {
    rules: Rules,
    path: Vec<Move>,
    /// Boards that can be cleared in fewer moves than are left, but not in exactly so many.
    dead_ends: FxHashSet<(Position<L>, u32)>,
}

impl<L: Bounded> Walk<L> {
    fn finish(
        &mut self,
        solver: &mut Solver,
        position: Position<L>,
        moves: u32,
    ) -> Result<bool, OutOfBudget> {
        if position.is_cleared() {
            return Ok(moves == 0 || self.rules == Rules::Editorial);
        }
        // The first move is tried in order at once: asking first would search the board twice.
        let is_start = self.path.is_empty();
        if self.dead_ends.contains(&(position, moves))
            || !is_start && !solver.ask(position, moves)?
        {
            return Ok(false);
        }
        let of_equals = position.swaps() & !position.distinct();
        let wasted = if self.rules == Rules::Contest { of_equals } else { Moves::NONE };
        let hopeful = solver.search.hopeful(position, moves);
        let mut choices: Vec<_> = position.named(hopeful | wasted).collect();
        if self.rules == Rules::Editorial {
            sort::by_key(&mut choices, |(step, _)| {
                (step.x(), step.y(), step.heading() != Heading::Left)
            });
        }
        for (step, pair) in choices {
            self.path.push(step);
            if self.finish(solver, position.play(pair), moves - 1)? {
                return Ok(true);
            }
            self.path.pop();
        }
        solver.team.resources.check()?;
        if self.dead_ends.len() < solver.most_remembered::<(Position<L>, u32)>() {
            self.dead_ends.insert((position, moves));
        }
        Ok(false)
    }
}
