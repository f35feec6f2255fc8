//! Whether a board that has a solution is the level that was wanted. The cheapest question comes first.

use tilefall_model::mayan::{Board, Move, Outline, Puzzle};
use tilefall_model::{Dice, OutOfBudget};
use tilefall_solver::engine::mayan::{Cells, Position, with_layout};
use tilefall_solver::mayan::{Analysis, Gist, Searchable, Solver};

use super::anticlimax::Anticlimax;

type Found = Result<Option<Analysis>, OutOfBudget>;

pub(super) struct Trial<'a> {
    pub(super) moves: usize,
    pub(super) is_crafted: bool,
    /// Whether moves that are put before the plotted ones must leave the outline alone.
    pub(super) keeps_outline: bool,
    pub(super) dice: &'a mut Dice,
    pub(super) solver: &'a mut Solver,
}

impl Trial<'_> {
    /// The level that `board` is, or ends in if `turns`, which clear it, are too few.
    pub(super) fn level(&mut self, board: &Board, turns: &[Move]) -> Found {
        let mut proofs = 2 * self.moves * (self.moves - turns.len()) + 1;
        with_layout!(board, layout => self.go_on(Position::new(layout, board), turns, &mut proofs))
    }

    /// `turns` clear `position`. The solver must prove that no fewer do.
    fn go_on<L: Searchable>(
        &mut self,
        position: Position<L>,
        turns: &[Move],
        proofs: &mut usize,
    ) -> Found {
        let (moves, is_whole) = (turns.len(), turns.len() == self.moves);
        if self.is_crafted
            && moves > 1
            && (is_whole && !tempts(position, turns[0])
                || Anticlimax::new(position, turns, self.solver).lurks_nearby()?)
        {
            return Ok(None);
        }
        *proofs -= 1;
        if self.solver.clears_within(position, moves as u32 - 1)? {
            return Ok(None);
        }
        if is_whole { self.judge(position, turns) } else { self.lengthen(position, turns, proofs) }
    }

    /// Takes back a quiet move.
    fn lengthen<L: Searchable>(
        &mut self,
        position: Position<L>,
        turns: &[Move],
        proofs: &mut usize,
    ) -> Found {
        let peaks = |position: Position<L>| Outline::of(&position.to_board()).peaks();
        let mut boards: Vec<_> = position.predecessors().collect();
        while !boards.is_empty() && *proofs > 0 {
            let earlier = boards.swap_remove(self.dice.below(boards.len()));
            let keeps_look = filled(earlier) == filled(position)
                || !self.keeps_outline && peaks(earlier) == peaks(position);
            let leads_on = |&(_, pair): &_| earlier.shift(pair) == position;
            if keeps_look
                && let Some((step, _)) = earlier.moves().find(leads_on)
                && let Some(level) = self.go_on(earlier, &[&[step], turns].concat(), proofs)?
            {
                return Ok(Some(level));
            }
        }
        Ok(None)
    }

    /// `turns` are a shortest solution, and another may spoil what it aimed at.
    fn judge<L: Searchable>(&mut self, position: Position<L>, turns: &[Move]) -> Found {
        let Ok(puzzle) = Puzzle::new(position.to_board(), self.moves) else { return Ok(None) };
        if !self.is_crafted {
            return self.solver.analyze(&puzzle);
        }
        if self.can_spare_stones(position)?
            || self.moves > 1 && self.greed_wins(position, self.moves as u32)?
            || self.moves > 3 && Anticlimax::new(position, turns, self.solver).exists()?
        {
            return Ok(None);
        }
        // A longer walk has more ways round.
        let most_ideas = 2 << (2 * self.moves.saturating_sub(3)).min(10);
        let is_crafted =
            |gist: &Gist| 2 * gist.finale >= puzzle.board().blocks() && gist.ideas <= most_ideas;
        Ok(self.solver.gist(&puzzle)?.filter(is_crafted).map(|gist| gist.analysis))
    }

    /// Whether it has stones, and is a puzzle of the same length without them.
    fn can_spare_stones<L: Searchable>(
        &mut self,
        position: Position<L>,
    ) -> Result<bool, OutOfBudget> {
        let (stones, moves) = (filled(position) & !position.blocks(), self.moves as u32);
        let bare = position.remove(stones);
        Ok(!stones.is_empty()
            && bare.runs().is_empty()
            && !self.solver.clears_within(bare, moves - 1)?
            && self.solver.clears_within(bare, moves)?)
    }

    /// Whether a player who takes a biggest match at each move may clear it in time.
    fn greed_wins<L: Searchable>(
        &mut self,
        position: Position<L>,
        moves: u32,
    ) -> Result<bool, OutOfBudget> {
        if position.is_cleared() {
            return Ok(true);
        }
        let boards: Vec<_> = position.distinct().each().map(|pair| position.play(pair)).collect();
        let fewest = boards.iter().map(|board| board.blocks().count()).min();
        for &next in boards.iter().filter(|board| Some(board.blocks().count()) == fewest) {
            if self.solver.clears_within(next, moves - 1)? && self.greed_wins(next, moves - 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The cells of the blocks and the stones.
fn filled<L: Searchable>(position: Position<L>) -> L::Cells {
    let column = |x| L::Cells::of((1 << position.height(x)) - 1) << L::cell(x, 0);
    (0..position.layout.variant().width()).fold(L::Cells::NONE, |cells, x| cells | column(x))
}

/// Whether some move removes more than `first` does.
fn tempts<L: Searchable>(position: Position<L>, first: Move) -> bool {
    let left = |pair| position.play(pair).blocks().count();
    let own = position.moves().find(|&(step, _)| step == first).map_or(0, |(_, pair)| left(pair));
    let mut rivals =
        (position.clearing_swaps() & position.distinct()).each().chain(position.drags().each());
    rivals.any(|pair| left(pair) < own)
}
