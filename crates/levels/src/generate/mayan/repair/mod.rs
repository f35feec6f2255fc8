//! Mending a user's level with as few changed cells as can be found.

mod draft;
mod neighbours;
mod sketch;
mod suggest;
#[cfg(test)]
mod tests;

pub use draft::Draft;
pub use suggest::{Suggestion, Suggestions, suggest};
use tilefall_model::formats::Located;
use tilefall_model::mayan::Board;
use tilefall_model::pipeline::try_map_in_order;
use tilefall_model::{Certificate, Level, OutOfBudget, Result};
use tilefall_solver::Resources;
use tilefall_solver::mayan::Gist;

use self::suggest::{MOST_CHANGED_CELLS, Order};
use crate::generate::Filter;
use crate::generate::tools::Tools;

/// Of the boards that are equally near, so many are compared, if so many more tries find them.
const RIVALS: usize = 6;
const TRIES_FOR_RIVALS: usize = 48;

/// What became of a level that was to take exactly its moves.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Repaired {
    /// It was as wanted already.
    Sound(Certificate),
    /// The nearest board found that is, and the user's own.
    Mended(Certificate, Board),
    /// No such board was found nearby. That does not prove that there is none.
    NotMended,
    /// Its locked cells cannot be read, or are off its board, for this reason.
    BadLocks(String),
    /// The search was cut short.
    OutOfBudget(OutOfBudget),
}

/// Makes each level take exactly its n moves and pass `filter`, without changing a cell that its
/// field `locked` lists. The result depends on the level alone. `sink` also gets its name.
pub fn repair_each(
    levels: impl Iterator<Item = Result<Located<Level>>> + Send,
    filter: &Filter,
    resources: &Resources,
    sink: impl FnMut(Located<Repaired>, Option<String>) -> Result<()> + Send,
) -> Result<()> {
    repair_around(&[], levels, filter, resources, sink)
}

/// [`repair_each`], with each of these `(x, y)` locked in every level too.
pub fn repair_around(
    locked: &[(usize, usize)],
    levels: impl Iterator<Item = Result<Located<Level>>> + Send,
    filter: &Filter,
    resources: &Resources,
    mut sink: impl FnMut(Located<Repaired>, Option<String>) -> Result<()> + Send,
) -> Result<()> {
    let work = |tools: &mut Tools, (level, ordinal): (Result<Located<Level>>, u64)| -> Result<_> {
        let level = level?;
        let puzzle = level.value.puzzle();
        let repaired = match Draft::of(&level.value).and_then(|draft| draft.locking(locked)) {
            Ok(draft) => {
                let order = Order { draft, moves: puzzle.moves(), filter: filter.clone(), ordinal };
                repair(puzzle.board(), &order, tools).unwrap_or_else(Repaired::OutOfBudget)
            }
            Err(cause) => Repaired::BadLocks(cause.to_string()),
        };
        Ok((level.with(repaired), level.value.user_fields().text("name")))
    };
    try_map_in_order(resources, levels.zip(1..), Tools::new, work, |level| {
        level.and_then(|(level, name)| sink(level, name))
    })
}

fn repair(board: &Board, order: &Order, tools: &mut Tools) -> Result<Repaired, OutOfBudget> {
    // The cleanest level is the best, and then the one that keeps most of the blocks.
    let flaws = |(_, gist): &(Certificate, Gist)| {
        let blocks = gist.analysis.puzzle.board().blocks();
        let greedy_can_win = gist.analysis.greedy_win_probability > 0.0;
        (gist.ideas - 1, blocks.abs_diff(board.blocks()), greedy_can_win)
    };
    for cells in 0..=MOST_CHANGED_CELLS {
        let (mut nearby, mut rivals) = (order.neighbours(cells), Vec::new());
        while rivals.len() < RIVALS
            && rivals.last().is_none_or(|last| flaws(last) != (0, 0, false))
            && let Some(found) = order.next_among(&mut nearby, tools)?
        {
            rivals.push(found);
            nearby.cut_to(TRIES_FOR_RIVALS);
        }
        match rivals.into_iter().min_by_key(flaws) {
            Some((puzzle, _)) if cells == 0 => return Ok(Repaired::Sound(puzzle)),
            Some((puzzle, _)) => return Ok(Repaired::Mended(puzzle, *board)),
            None => {}
        }
    }
    Ok(Repaired::NotMended)
}
