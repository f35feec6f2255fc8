//! Reading users' text, and writing results. Files are for the caller to open.

mod cell;
mod lines;
mod located;
mod mayan;
mod plural;
pub mod same;
mod set;
mod sink;
mod sniff;
mod title;

pub use cell::inert;
pub use lines::{Input, MAX_LINE, MAX_TITLE_LINES, encoding_hint, excerpt};
pub use located::Located;
pub(crate) use mayan::drawn_board;
pub use mayan::{LevelReader, MayanReader};
pub use plural::plural;
pub use set::{SetLines, SetReader};
pub use sink::Sink;
