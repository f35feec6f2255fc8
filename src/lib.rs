//! Certified puzzles, fast solvers and differential fuzzing for Mayan and Same Game.

mod dice;
pub mod engine;
mod error;
pub mod formats;
pub mod generate;
pub mod model;
mod pipeline;
pub mod reference;
mod resources;
pub mod solve;
pub mod verify;

pub use engine::Backend;
pub use error::{Error, OutOfBudget, Result};
pub use resources::Resources;
