//! Where an order's piles come from.

use serde_json::{Value, json};
use tilefall_model::mayan::{Board, Puzzle, Variant};
use tilefall_model::{Certificate, Dice, Error, MayanCertificate, Piles, Result};

use super::mould::placed;
use super::pile::Heights;

pub(in crate::generate::mayan) enum Basis {
    /// Any outline that people might draw.
    Free,
    /// The heights of all columns.
    Outline(Vec<usize>),
    /// At least one level, and their piles.
    Like(Vec<Puzzle>, Piles),
}

/// Only a line of a set has a pile.
fn as_line(puzzle: Puzzle) -> Certificate {
    let (id, solution, origin, user_fields) = Default::default();
    Certificate::Mayan(MayanCertificate { id, puzzle, solution, solutions: 0, origin, user_fields })
}

impl Basis {
    /// Fewer heights than the board has columns stand in its middle.
    pub(in crate::generate::mayan) fn outline(heights: &[usize], variant: Variant) -> Result<Self> {
        let Some(spare) = variant.width().checked_sub(heights.len()) else {
            let (columns, size) = (heights.len(), variant.size());
            return Err(Error::Invalid(format!(
                "--outline has {columns} columns, too many for a {size} board"
            )));
        };
        if let Some(height) = heights.iter().find(|&&height| height > variant.height()) {
            let size = variant.size();
            return Err(Error::Invalid(format!(
                "--outline has a column of {height}, too high for a {size} board"
            )));
        }
        Ok(Self::Outline([&vec![0; spare / 2], heights, &vec![0; spare.div_ceil(2)]].concat()))
    }

    pub(in crate::generate::mayan) fn like(levels: &[Puzzle], variant: Variant) -> Result<Self> {
        let mut piles = Piles::default();
        for (number, level) in (1..).zip(levels) {
            let board = level.board();
            if board.variant() != variant {
                let cause = format!(
                    "level {number} of --like is {}, and the order is for {variant}",
                    board.variant()
                );
                return Err(Error::Invalid(cause));
            }
            if board.blocks() < 3 {
                return Err(Error::Invalid(format!(
                    "level {number} of --like has fewer than three blocks"
                )));
            }
            piles.insert(&as_line(*level));
        }
        Ok(Self::Like(levels.to_vec(), piles))
    }

    pub(in crate::generate::mayan) fn is_free(&self) -> bool {
        matches!(self, Self::Free)
    }

    /// For an origin.
    pub(in crate::generate::mayan) fn parameter(&self) -> Option<(&'static str, Value)> {
        match self {
            Self::Free => None,
            Self::Outline(heights) => Some(("outline", json!(heights))),
            Self::Like(_, piles) => Some(("like", json!(piles.digest()))),
        }
    }

    pub(super) fn heights(&self) -> Option<Heights> {
        let Self::Outline(heights) = self else { return None };
        Some(placed(heights, 0))
    }

    /// One of the levels of this length, or of all if there is none.
    pub(super) fn draw_level(&self, moves: usize, dice: &mut Dice) -> Option<&Board> {
        let Self::Like(levels, _) = self else { return None };
        let as_long: Vec<_> = levels.iter().filter(|level| level.moves() == moves).collect();
        dice.pick(&as_long).copied().or_else(|| dice.pick(levels)).map(Puzzle::board)
    }

    /// Whether the pile is one of those to take after, and so is not new.
    pub(super) fn has(&self, puzzle: Puzzle) -> bool {
        matches!(self, Self::Like(_, piles) if piles.contains(&as_line(puzzle)))
    }
}
