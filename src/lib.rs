//! Certified puzzles, fast solvers and differential fuzzing for Mayan and Same Game.

#[cfg(feature = "contest")]
pub mod contest;
mod dice;
pub mod engine;
mod error;
pub mod formats;
pub mod fuzzing;
pub mod generate;
#[doc(hidden)]
pub mod microbench;
pub mod model;
mod pipeline;
pub mod reference;
pub mod report;
mod resources;
pub mod solve;
pub mod verify;
pub mod view;

pub use engine::Backend;
pub use error::{Error, OutOfBudget, Result};
pub use resources::Resources;
