//! Test data that catches wrong programs, judge packages, and stress runs that shrink what fails.
//!
//! ```
//! use tilefall::Resources;
//! use tilefall::contest::Suite;
//! use tilefall::model::Game;
//!
//! let suite = Suite::generate(Game::Same, 5, 42, &Resources::default())?;
//! assert!(suite.cases().iter().all(|case| case.answer.starts_with("Game 1:")));
//! # Ok::<(), tilefall::Error>(())
//! ```

mod export;
mod mayan;
mod package;
mod problem;
mod program;
mod same;
mod stress;
mod suite;

pub use export::export;
pub use package::{Destination, Format};
pub use program::{Program, Verdict};
pub use stress::{Failure, Stress};
pub use suite::{Case, MAX_CASES, Suite};
