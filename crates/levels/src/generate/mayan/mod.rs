//! Mayan candidates.

mod assorted;
pub mod backward;
mod campaign;
mod climb;
mod crafted;
mod ground;
mod hunt;
mod maker;
pub mod random;
mod recipe;
mod repair;
mod shape;
mod stock;

pub(super) use assorted::maker;
pub(crate) use ground::Ground;
pub use hunt::{Goal, Hunt, hunt};
pub use recipe::{MayanRecipe, Strategy, Style};
pub use repair::{Draft, Repaired, Suggestion, Suggestions, repair_around, repair_each, suggest};
pub use stock::Stock;
