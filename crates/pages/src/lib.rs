//! Puzzles for people: a game for the browser, booklets, pictures, the report page, and frames for
//! the terminal.

#![forbid(unsafe_code)]

mod booklet;
mod level;
mod markup;
mod pack;
mod picture;
mod play;
mod report;
mod studio;
pub mod view;

pub use pack::Pack;
pub use picture::draft_picture;
pub use report::Page;
pub use studio::studio_file;
