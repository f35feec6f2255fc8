//! Same Game candidates.

mod backward;
mod recipe;

pub use recipe::SameRecipe;

use crate::dice::Dice;
use crate::model::same::{Board, MAX_COLORS, Size};
use crate::{Error, Result};

pub(crate) fn check_colors(colors: usize) -> Result<usize> {
    if (2..=MAX_COLORS).contains(&colors) {
        return Ok(colors);
    }
    Err(Error::Invalid(format!("a board has 2 to {MAX_COLORS} colours, not {colors}")))
}

/// A full board with every ball's colour drawn uniformly.
pub(crate) fn random_board(size: Size, colors: usize, dice: &mut Dice) -> Board {
    Board::from_resting(size, (0..size.cells()).map(|_| dice.between(1, colors) as u8).collect())
}
