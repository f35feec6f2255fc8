//! Looks for a solution whose last move takes less than half of the blocks.
//!
//! Most long candidates have one, and it is mostly the plotted solution in another order, or nearly.
//! So those moves go first, and a candidate is refused for a small part of the cost of a study.

use rustc_hash::FxHashSet;
use tilefall_model::OutOfBudget;
use tilefall_model::mayan::Move;
use tilefall_solver::engine::mayan::{Cells, Position};
use tilefall_solver::mayan::{Searchable, Solver};

/// The study has the last word, so the search may stop after so many boards.
const MOST_BOARDS: usize = 2000;

pub(super) struct Anticlimax<'a, L: Searchable> {
    start: Position<L>,
    turns: &'a [Move],
    seen: FxHashSet<(Position<L>, u32)>,
    solver: &'a mut Solver,
}

impl<'a, L: Searchable> Anticlimax<'a, L> {
    /// `turns` clear `start`.
    pub(super) fn new(start: Position<L>, turns: &'a [Move], solver: &'a mut Solver) -> Self {
        Self { start, turns, seen: FxHashSet::default(), solver }
    }

    /// Whether one is close to the turns, in some order.
    pub(super) fn lurks_nearby(mut self) -> Result<bool, OutOfBudget> {
        self.reorder(self.start, 0, &mut FxHashSet::default())
    }

    /// Whether there is any. The tables keep what this refutes, and so spare the study its work.
    pub(super) fn exists(mut self) -> Result<bool, OutOfBudget> {
        self.search(self.start, self.turns.len() as u32)
    }

    fn is_small(&self, position: Position<L>) -> bool {
        2 * position.blocks().count() < self.start.blocks().count()
    }

    /// `made` has a bit for each turn.
    fn reorder(
        &mut self,
        position: Position<L>,
        made: u32,
        seen: &mut FxHashSet<u32>,
    ) -> Result<bool, OutOfBudget> {
        let left = self.turns.len() as u32 - made.count_ones();
        if self.is_small(position) {
            return self.solver.clears_within(position, left);
        }
        if left < 2 || seen.len() >= MOST_BOARDS {
            return Ok(false);
        }
        if self.turns.len() > 3 && self.follows_a_match(position, left)? {
            return Ok(true);
        }
        for (step, pair) in position.moves() {
            let turn =
                (0..self.turns.len()).find(|&at| self.turns[at] == step && made >> at & 1 == 0);
            if let Some(made) = turn.map(|at| made | 1 << at)
                && seen.insert(made)
                && self.reorder(position.play(pair), made, seen)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries the matches after which little is left to search.
    fn follows_a_match(&mut self, position: Position<L>, left: u32) -> Result<bool, OutOfBudget> {
        for pair in (position.clearing_swaps() & position.distinct() | position.drags()).each() {
            let next = position.play(pair);
            let is_match = next.blocks().count() < position.blocks().count();
            if is_match
                && (left <= 3 || self.is_small(next))
                && self.solver.clears_within(next, left - 1)?
                && self.search(next, left - 1)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `position` can be cleared in `left` moves.
    fn search(&mut self, position: Position<L>, left: u32) -> Result<bool, OutOfBudget> {
        if self.is_small(position) || left < 2 || self.seen.len() >= MOST_BOARDS {
            return Ok(self.is_small(position));
        }
        for is_plotted in [true, false] {
            for (step, pair) in position.moves() {
                if self.turns.contains(&step) != is_plotted {
                    continue;
                }
                let next = position.play(pair);
                if (left > 2 || self.is_small(next))
                    && self.solver.clears_within(next, left - 1)?
                    && self.seen.insert((next, left))
                    && self.search(next, left - 1)?
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
