//! Puzzles for people: a game for the browser, booklets, pictures, the report page, and frames for
//! the terminal.

#![forbid(unsafe_code)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "the report page is left out"))]

mod booklet;
mod level;
mod markup;
mod pack;
mod picture;
mod play;
#[cfg(not(target_family = "wasm"))]
mod report;
mod studio;
pub mod view;

pub use pack::Pack;
pub use picture::draft_picture;
#[cfg(not(target_family = "wasm"))]
pub use report::Page;
pub use studio::studio_file;
