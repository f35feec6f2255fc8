//! Showing and playing puzzles. Every picture comes from the reference rules.

mod frame;
mod session;
mod steps;

pub use frame::Frame;
pub use session::{Reply, Session};
pub use steps::frames;
