//! Seeded puzzle sets.
//!
//! Candidate i draws from stream i of the seed, and whether it is accepted depends on its board
//! alone. So a [`Plan`] yields the same puzzles on any number of threads, back end and platform.

mod campaign;
mod chapters;
mod filter;
pub mod job;
pub mod mayan;
pub mod options;
mod plan;
mod prepare;
pub mod run;
pub mod same;
mod themes;
mod tools;
pub mod variety;

pub use campaign::Progress;
pub use chapters::PlanFile;
pub use filter::Filter;
pub use mayan::{
    Draft, Goal, Hunt, MayanRecipe, Repaired, Strategy, Style, Suggestion, Suggestions, hunt,
    repair_around, repair_each, suggest,
};
pub use plan::{GENERATOR, MAX_COUNT, Plan, Recipe};
pub use run::{Ending, Outcome, generate};
pub use same::SameRecipe;
