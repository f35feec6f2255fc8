//! Same Game boards, each under its own scoring. An action is a cell.

use tilefall_checker::reference::same::closing_points;
use tilefall_model::same::{Board, Cell, Scoring, Size};
use tilefall_solver::Backend;
use tilefall_solver::engine::same::{clusters, play, points};

use super::Rules;

pub(super) struct Same {
    size: Size,
    backend: Backend,
}

impl Same {
    pub(super) fn new(size: Size, backend: Backend) -> Self {
        Self { size, backend }
    }

    fn cell(&self, action: usize) -> Cell {
        Cell { row: action % self.size.height() + 1, column: action / self.size.height() + 1 }
    }
}

impl Rules for Same {
    type State = (Board, Scoring);

    fn size(&self) -> (usize, usize) {
        (self.size.width(), self.size.height())
    }

    fn actions(&self) -> Vec<Vec<i64>> {
        let cells = (0..self.size.cells()).map(|action| self.cell(action));
        cells.map(|cell| vec![cell.row as i64, cell.column as i64]).collect()
    }

    /// The last move also earns the bonus or the penalty, so that rewards add up to the score.
    fn step(&self, state: &mut Self::State, action: usize) -> i32 {
        let Some((after, gone)) = play(self.backend, &state.0, self.cell(action)) else { return 0 };
        state.0 = after;
        let mut reward = points(state.1.formula, gone.balls as u32);
        if self.is_over(state) {
            let left: Vec<u8> = state.0.columns().flatten().copied().collect();
            reward += closing_points(&left, state.1);
        }
        reward as i32
    }

    fn cells(&self, (board, _): &Self::State, cells: &mut [u8]) {
        cells.copy_from_slice(board.cells());
    }

    fn mask(&self, (board, _): &Self::State, mask: &mut [u8]) {
        for Cell { row, column } in clusters(self.backend, board).iter().map(|it| it.cell) {
            mask[(column - 1) * self.size.height() + row - 1] = 1;
        }
    }

    fn is_cleared(&self, (board, _): &Self::State) -> bool {
        board.balls() == 0
    }

    fn is_over(&self, (board, _): &Self::State) -> bool {
        clusters(self.backend, board).is_empty()
    }
}
