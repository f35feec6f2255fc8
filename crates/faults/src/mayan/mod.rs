//! Mayan as wrong programs have it.

mod fault;
mod physics;
mod runs;

pub use fault::{Act, Fault, Length, Order, Sequel};
pub use physics::{clear_with, play, play_with};
pub use runs::{Axis, Run, crosses, is_block, runs};
