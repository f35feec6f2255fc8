//! Mayan boards stay in the engine's bit planes from step to step.

use tilefall_model::mayan::{Board, Grid, MAX_HEIGHT, MAX_WIDTH, Move, STONE};
use tilefall_solver::engine::mayan::{Cells, Layout, Moves, Position};

use super::{Boards, Rules};

pub(super) struct Mayan<L: Layout> {
    layout: L,
    moves: Vec<Move>,
    /// The two cells of each move.
    pairs: Vec<Moves<L>>,
    /// By column, row and heading.
    actions: [[[u16; 3]; MAX_HEIGHT]; MAX_WIDTH],
}

impl<L: Layout> Mayan<L>
where
    Position<L>: Send + Sync,
{
    pub(super) fn load(layout: L, boards: &[Board]) -> Boards {
        let moves: Vec<Move> = layout.variant().moves().collect();
        let mut actions = [[[0; 3]; MAX_HEIGHT]; MAX_WIDTH];
        for (step, action) in moves.iter().zip(0..) {
            actions[step.x()][step.y()][step.heading() as usize] = action;
        }
        let mut full = Grid::default();
        layout.variant().places().for_each(|(x, y)| full[x][y] = 1);
        let full = Position::new(layout, &Board::from_resting(layout.variant(), full));
        let mut pairs = vec![Moves::NONE; moves.len()];
        for (swap, pair) in full.named(full.swaps()) {
            let cells = [(swap.x(), swap.y()), swap.target()];
            let is_on =
                |it: &Move| cells.contains(&(it.x(), it.y())) && cells.contains(&it.target());
            moves.iter().zip(&mut pairs).filter(|it| is_on(it.0)).for_each(|it| it.1.add(pair));
        }
        let positions = boards.iter().map(|board| Position::new(layout, board)).collect();
        Boards::of(Self { layout, moves, pairs, actions }, positions)
    }
}

impl<L: Layout> Rules for Mayan<L>
where
    Position<L>: Send + Sync,
{
    type State = Position<L>;

    fn size(&self) -> (usize, usize) {
        (self.layout.variant().width(), self.layout.variant().height())
    }

    fn actions(&self) -> Vec<Vec<i64>> {
        self.moves.iter().map(|step| step.numbers().into()).collect()
    }

    fn step(&self, position: &mut Position<L>, action: usize) -> i32 {
        let (step, before) = (self.moves[action], *position);
        let has_block = step.y() < before.height(step.x()) && !before.is_cleared();
        // A swap of two alike is not distinct, and changes nothing.
        let pairs = (before.distinct() & self.pairs[action]).each();
        *position = pairs.filter(|_| has_block).fold(before, Position::play);
        (before.blocks().count() - position.blocks().count()) as i32
    }

    fn cells(&self, position: &Position<L>, cells: &mut [u8]) {
        let board = position.to_board();
        for (cells, column) in cells.chunks_exact_mut(self.size().1).zip(board.grid()) {
            cells.copy_from_slice(&column[..cells.len()]);
        }
        if L::IS_WIDE {
            cells.iter_mut().filter(|it| **it == STONE).for_each(|it| *it = (-1i8).cast_unsigned());
        }
    }

    fn mask(&self, position: &Position<L>, mask: &mut [u8]) {
        for (step, _) in position.moves() {
            mask[usize::from(self.actions[step.x()][step.y()][step.heading() as usize])] = 1;
        }
    }

    fn is_cleared(&self, position: &Position<L>) -> bool {
        position.is_cleared()
    }

    fn is_over(&self, position: &Position<L>) -> bool {
        position.is_cleared()
    }
}
