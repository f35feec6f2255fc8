//! Mayan boards stay in the engine's bit planes from step to step.

use tilefall_model::mayan::{Board, MAX_HEIGHT, MAX_WIDTH, Move, STONE};
use tilefall_solver::Backend;
use tilefall_solver::engine::mayan::{Cells, Layout, Position, play_in};

use super::{Boards, Rules};

pub(super) struct Mayan<L> {
    layout: L,
    moves: Vec<Move>,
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
        let positions = boards.iter().map(|board| Position::new(layout, board)).collect();
        Boards::of(Self { layout, moves, actions }, positions)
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
        *position = match before.moves().find(|&(named, _)| named == step) {
            Some((_, pair)) => before.play(pair),
            // It may still be a swap that is named by its right block.
            None => play_in(self.layout, Backend::PORTABLE, &before.to_board(), step)
                .map_or(before, |board| Position::new(self.layout, &board)),
        };
        (before.blocks().count() - position.blocks().count()) as i32
    }

    fn cells(&self, position: &Position<L>, cells: &mut [u8]) {
        let board = position.to_board();
        for (cells, column) in cells.chunks_mut(self.size().1).zip(board.grid()) {
            for (cell, &content) in cells.iter_mut().zip(column) {
                *cell = if content == STONE { (-1i8).cast_unsigned() } else { content };
            }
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
