//! Sets in files: writing one so that it can be resumed, and joining slices.

mod merge;
mod part;
mod run_file;
mod spare;
mod store;

pub use merge::merge;
pub use store::{Advance, unfinished_seed, write_set};
