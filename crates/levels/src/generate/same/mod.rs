//! Same Game candidates.

mod backward;
mod campaign;
mod maker;
mod recipe;
mod spread;

pub(super) use maker::SameMaker;
pub use recipe::SameRecipe;
use tilefall_model::same::MAX_COLORS;
use tilefall_model::{Error, Result};
pub use tilefall_solver::engine::same::random_board;

pub(crate) fn check_colors(colors: usize) -> Result<usize> {
    if (2..=MAX_COLORS).contains(&colors) {
        return Ok(colors);
    }
    Err(Error::Invalid(format!("a board has 2 to {MAX_COLORS} colours, not {colors}")))
}
