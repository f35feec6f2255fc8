//! Our own back ends, behind the traits that users' engines have.

use tilefall_fuzzing::{MayanEngine, SameEngine};
use tilefall_model::mayan::{self, Move};
use tilefall_model::same::{self, Cell, Cluster, Playthrough};
use tilefall_solver::engine::mayan::{Compact, Wide};
use tilefall_solver::{Backend, engine};

pub struct Engine(pub Backend);

impl MayanEngine for Engine {
    fn play(&mut self, board: &mayan::Board, step: Move) -> Vec<Vec<u8>> {
        mayan_columns(engine::mayan::play(self.0, board, step))
    }

    fn distinct_moves(&mut self, board: &mayan::Board) -> Option<Vec<Move>> {
        Some(engine::mayan::distinct_moves(self.0, board))
    }

    fn name(&self) -> &str {
        self.0.name()
    }
}

/// A back end in the wide layout, whatever the board.
pub(crate) struct AlwaysWide(pub(crate) Backend);

impl MayanEngine for AlwaysWide {
    fn play(&mut self, board: &mayan::Board, step: Move) -> Vec<Vec<u8>> {
        mayan_columns(engine::mayan::play_in(Wide(board.variant()), self.0, board, step))
    }

    fn distinct_moves(&mut self, board: &mayan::Board) -> Option<Vec<Move>> {
        Some(engine::mayan::distinct_moves_in(Wide(board.variant()), self.0, board))
    }

    fn name(&self) -> &str {
        "the wide layout"
    }
}

/// A back end in the compact layout, for the boards that fit it.
pub(crate) struct CompactIfItFits(pub(crate) Backend);

impl MayanEngine for CompactIfItFits {
    fn play(&mut self, board: &mayan::Board, step: Move) -> Vec<Vec<u8>> {
        match Compact::holding(board) {
            Some(layout) => mayan_columns(engine::mayan::play_in(layout, self.0, board, step)),
            None => MayanEngine::play(&mut Engine(self.0), board, step),
        }
    }

    fn distinct_moves(&mut self, board: &mayan::Board) -> Option<Vec<Move>> {
        Some(engine::mayan::distinct_moves_in(Compact::holding(board)?, self.0, board))
    }

    fn name(&self) -> &str {
        "the compact layout"
    }
}

fn mayan_columns(board: Option<mayan::Board>) -> Vec<Vec<u8>> {
    let columns = board.iter().flat_map(|board| &board.grid()[..board.width()]);
    columns.map(|cells| without_empty_top(cells)).collect()
}

impl SameEngine for Engine {
    fn play(&mut self, board: &same::Board, cell: Cell) -> Vec<Vec<u8>> {
        let after = engine::same::play(self.0, board, cell)
            .map_or_else(|| board.clone(), |(after, _)| after);
        after.cells().chunks(board.size().height()).map(without_empty_top).collect()
    }

    fn clusters(&mut self, board: &same::Board) -> Option<Vec<Cluster>> {
        Some(engine::same::clusters(self.0, board))
    }

    fn greedy(&mut self, board: &same::Board) -> Option<Playthrough> {
        Some(engine::same::greedy(self.0, board))
    }

    fn name(&self) -> &str {
        self.0.name()
    }
}

/// Unlike a board's `columns`, this keeps a block that a faulty engine left floating.
fn without_empty_top(cells: &[u8]) -> Vec<u8> {
    cells[..cells.iter().rposition(|&color| color != 0).map_or(0, |top| top + 1)].to_vec()
}
