//! Puzzles near a draft, nearest first.

use tilefall_model::mayan::{Board, Puzzle, check_moves};
use tilefall_model::{Certificate, Origin, OutOfBudget, Result};
use tilefall_solver::Resources;
use tilefall_solver::engine::mayan::{Position, with_tight_layout};
use tilefall_solver::mayan::Gist;

use super::draft::Draft;
use super::neighbours::Neighbours;
use crate::generate::Filter;
use crate::generate::tools::Tools;

pub(super) const MOST_CHANGED_CELLS: usize = 6;

/// A puzzle near a draft.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Suggestion {
    /// Its line for a set.
    pub puzzle: Certificate,
    /// Each `(x, y)` in which its board differs from the draft.
    pub changed: Vec<(usize, usize)>,
}

/// Other boards near `draft` that take exactly so many `moves` and pass `filter`, each as soon as it
/// is found. It fails if no puzzle may have that many moves.
///
/// They come by the number of changed cells, counted once floating blocks have fallen, and in the
/// same order on any machine. The list ends when the search has gone six cells far, which does not
/// prove that there are no more. If `resources` run out first, its last item says so.
///
/// ```
/// # use tilefall_levels::generate::{Draft, Filter, suggest};
/// # use {tilefall_model::mayan::Variant, tilefall_solver::Resources};
/// // Colour 2 has only two blocks.
/// let draft = Draft::new(Variant::CLASSIC, &[&[1, 2][..], &[1], &[2], &[1], &[]])?;
/// let draft = draft.locking(&[(0, 0), (0, 1)])?;
/// for found in suggest(draft, 2, &Filter::default(), &Resources::default())?.take(3) {
///     assert!(!found?.changed.contains(&(0, 1)));
/// }
/// # Ok::<(), tilefall_model::Error>(())
/// ```
pub fn suggest(
    draft: Draft,
    moves: usize,
    filter: &Filter,
    resources: &Resources,
) -> Result<Suggestions> {
    let order = Order { draft, moves: check_moves(moves)?, filter: filter.clone(), ordinal: 1 };
    Ok(Suggestions { nearby: Some(order.neighbours(0)), order, tools: Tools::new(resources) })
}

/// What [`suggest`] finds. It searches only while it is asked for the next.
pub struct Suggestions {
    order: Order,
    nearby: Option<Neighbours>,
    tools: Tools,
}

impl Iterator for Suggestions {
    type Item = Result<Suggestion, OutOfBudget>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let nearby = self.nearby.as_mut()?;
            match self.order.next_among(nearby, &mut self.tools) {
                Ok(Some((puzzle, gist))) => {
                    let changed = self.order.draft.changes(gist.analysis.puzzle.board());
                    if !changed.is_empty() {
                        return Some(Ok(Suggestion { puzzle, changed }));
                    }
                }
                Ok(None) => {
                    let further = Some(nearby.cells + 1).filter(|&it| it <= MOST_CHANGED_CELLS);
                    self.nearby = further.map(|cells| self.order.neighbours(cells));
                }
                Err(limit) => {
                    self.nearby = None;
                    return Some(Err(limit));
                }
            }
        }
    }
}

/// What is wanted near a draft.
pub(super) struct Order {
    pub(super) draft: Draft,
    pub(super) moves: usize,
    pub(super) filter: Filter,
    /// The draft's number in its input.
    pub(super) ordinal: u64,
}

impl Order {
    pub(super) fn neighbours(&self, cells: usize) -> Neighbours {
        // A proof costs about six times as much with each move.
        let deep_moves = self.moves.saturating_sub(3).min(3);
        Neighbours::new(&self.draft, cells, 30_000 / 5usize.pow(deep_moves as u32))
    }

    pub(super) fn next_among(
        &self,
        nearby: &mut Neighbours,
        tools: &mut Tools,
    ) -> Result<Option<(Certificate, Gist)>, OutOfBudget> {
        for board in nearby {
            tools.resources.check()?;
            if let Some(found) = board.map_or(Ok(None), |board| self.met_by(board, tools))? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn met_by(
        &self,
        board: Board,
        tools: &mut Tools,
    ) -> Result<Option<(Certificate, Gist)>, OutOfBudget> {
        let Ok(puzzle) = Puzzle::new(board, self.moves) else { return Ok(None) };
        let (solver, moves) = (&mut tools.solver, self.moves as u32);
        solver.begin_puzzle()?;
        let takes_its_moves = if moves > 4 {
            // A deep search may stray for long before it meets a short solution.
            solver.shortest(&puzzle)? == Some(self.moves)
        } else {
            with_tight_layout!(&board, layout => {
                let position = Position::new(layout, &board);
                solver.clears_within(position, moves)? && !solver.clears_within(position, moves - 1)?
            })
        };
        if !takes_its_moves {
            return Ok(None);
        }
        let Some(gist) = solver.gist(&puzzle)? else { return Ok(None) };
        let mut certificate = gist.analysis.certificate();
        let command = if *board.grid() == self.draft.grid { "certify" } else { "repair" };
        certificate.origin = Origin::user_board(command, self.ordinal);
        if let Some(level) = self.draft.level.clone() {
            certificate = level.pass_on(certificate);
        }
        let certificate = Certificate::Mayan(certificate);
        Ok(self.filter.passes(&certificate, tools)?.then_some((certificate, gist)))
    }
}
