use tilefall_model::{Certificate, Id};
use tilefall_solver::mayan::{Study, Themes, themes_of};

use super::trick::Trick;

/// A level of the pool.
pub(super) struct Level {
    pub(super) puzzle: Certificate,
    pub(super) ids: Ids,
    pub(super) moves: usize,
    /// Blocks and stones.
    pub(super) size: usize,
    pub(super) ideas: usize,
    pub(super) needs: Themes,
    /// Those of the solution that hints and booklets show, which include what it needs.
    pub(super) shows: Themes,
    pub(super) rating: f64,
    pub(super) trick: Trick,
    /// Whether it is plain, in a crafted campaign. No crafted level is simple enough for some lessons.
    pub(super) is_rough: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Ids {
    pub(super) board: Id,
    pub(super) pile: Id,
}

impl Ids {
    pub(super) fn of(puzzle: &Certificate) -> Self {
        Self { board: puzzle.board_id(), pile: puzzle.pile_id() }
    }
}

impl Level {
    pub(super) fn new(
        Study { analysis, ideas, themes, rating, .. }: Study,
        is_rough: bool,
    ) -> Self {
        let (board, puzzle) = (analysis.puzzle.board(), Certificate::Mayan(analysis.certificate()));
        Self {
            ids: Ids::of(&puzzle),
            puzzle,
            moves: analysis.puzzle.moves(),
            size: board.blocks() + board.stones(),
            ideas: ideas.len(),
            needs: themes,
            shows: themes_of(board, &analysis.solution),
            rating,
            trick: Trick::of(board, &analysis.solution),
            is_rough,
        }
    }
}
