use tilefall_model::mayan::{Board, Puzzle};
use tilefall_model::{Certificate, Id, OutOfBudget};
use tilefall_solver::mayan::{Solver, Study, Themes, themes_of};

use super::trick::Trick;

/// A level of the pool.
pub(super) struct Level {
    pub(super) puzzle: Certificate,
    pub(super) ids: Ids,
    pub(super) moves: usize,
    /// Blocks and stones.
    pub(super) size: usize,
    /// Of its tallest column.
    pub(super) height: usize,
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
            height: board.columns().map(<[u8]>::len).max().unwrap_or(0),
            ideas: ideas.len(),
            needs: themes,
            shows: themes_of(board, &analysis.solution),
            rating,
            trick: Trick::of(board, &analysis.solution),
            is_rough,
        }
    }
}

/// The same pile in the middle of its board, where crafted ones stand, if it takes as many moves there.
pub(super) fn centred(study: Study, solver: &mut Solver) -> Result<Option<Study>, OutOfBudget> {
    let (board, moves) = (study.analysis.puzzle.board(), study.analysis.puzzle.moves());
    let mut columns: Vec<&[u8]> = board.columns().collect();
    let left = columns.iter().take_while(|column| column.is_empty()).count();
    let right = columns.iter().rev().take_while(|column| column.is_empty()).count();
    columns.rotate_left(left);
    columns.rotate_right((left + right) / 2);
    let moved =
        Board::with_variant(board.variant(), &columns).and_then(|it| Puzzle::new(it, moves));
    let study = moved.map_or(Ok(None), |moved| solver.study(&moved))?;
    Ok(study.filter(|study| study.analysis.puzzle.moves() == moves))
}
